//! The smallest edit of whole numbers that brings a game to its targets.

mod search;
mod targets;

pub(crate) use search::{Lever, Proving, search};
pub(crate) use targets::{Reading, SideEffect, Targets, Unit};
