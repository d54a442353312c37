//! From a plan to integer tallies, on any number of threads.

mod batch;
mod measures;
mod per_game;
mod plan;
mod runner;
mod tally;

pub use measures::{Measured, Measures, Scorecard};
pub(crate) use per_game::inert;
pub(crate) use plan::{Group, Lineup, Plan, SeatIn};
pub(crate) use runner::{Runner, thread_pool};
pub(crate) use tally::{GroupTally, Tally};
