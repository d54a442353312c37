//! From a plan to integer tallies, on any number of threads.

mod batch;
mod measures;
mod per_game;
mod plan;
mod progress;
mod runner;
mod sample;
mod tally;

pub use measures::{Measured, Measures, Scorecard};
pub(crate) use per_game::{inert, per_game_header};
pub(crate) use plan::{Group, Lineup, Plan, Scoring, SeatIn, USUAL_DIFFICULTY, Variant};
pub(crate) use progress::Progress;
pub(crate) use runner::{Runner, thread_pool};
pub(crate) use sample::Sample;
pub(crate) use tally::{GroupTally, Tally};
