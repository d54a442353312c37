//! From a plan to integer tallies, on any number of threads.

mod batch;
mod batched;
mod books;
mod engine;
mod lineup;
mod measured;
mod measures;
mod names;
mod per_game;
mod plan;
mod row;
mod runner;
mod sample;
mod scorecard;
mod tallies;
mod tally;
mod waves;

pub use engine::Engine;
pub(crate) use engine::{Bookkeeper, LaneKernel, LanePlayer};
pub(crate) use lineup::{Lineup, Playable};
pub use measured::Measured;
pub use measures::Measures;
pub(crate) use names::{DEFAULT_DIFFICULTY, RowNames, Seat, Variant};
pub(crate) use per_game::per_game_header;
pub(crate) use plan::{Group, Plan, PlanRow, Scoring, SeatIn};
pub(crate) use row::Row;
pub(crate) use runner::{Runner, thread_pool};
pub(crate) use sample::Sample;
pub use scorecard::Scorecard;
pub(crate) use tallies::Tallies;
pub(crate) use tally::{GroupTally, Tally};
