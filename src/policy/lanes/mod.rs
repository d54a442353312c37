//! Deciding in many games at once.

mod decider;
mod files;
mod index;

pub(crate) use decider::{Answers, Decider, Positions};
pub(crate) use files::FileDecider;
