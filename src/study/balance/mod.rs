//! The smallest edit of whole numbers that brings a game to its targets.

mod search;
mod targets;

pub(crate) use search::{Lever, TrialPlayer, search};
pub(crate) use targets::{Reading, SideEffect, TargetNames, Targets, Unit};
