//! Finding a small change to the rules that gives the win rates that a designer wants.

mod lever;
mod memory;
mod readings;
mod search;
mod targets;

pub(crate) use lever::{Bound, Lever, Neighbour};
pub(crate) use memory::Remembering;
pub(crate) use readings::{Reading, SideEffect, Unit};
pub(crate) use search::{Found, Obstacle, TrialPlayer, search};
pub(crate) use targets::{Pairing, Target, TargetNames, Targets};
