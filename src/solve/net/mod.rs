//! Small neural networks, and how they are trained on a policy's own games.
//!
//! Every sum is taken in a fixed order, from operations that IEEE 754 defines to the last bit. So
//! a number of steps gives the same network on every machine.

mod course;
pub(crate) mod math;
mod network;
mod trainer;

pub(crate) use course::{Course, Stage, shuffled, train};
pub(crate) use network::{Activations, Input, Network, Sums};
pub(crate) use trainer::Trainer;
