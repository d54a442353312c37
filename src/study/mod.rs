//! Questions that are answered by playing games: how a policy does, which is better, how fast.

pub(crate) mod advice;
pub(crate) mod balance;
mod bench;
pub(crate) mod compare;
pub(crate) mod evaluator;
pub(crate) mod history;
pub(crate) mod playthrough;
pub(crate) mod replay;
pub(crate) mod review;
pub(crate) mod round_robin;
pub(crate) mod row_tables;
pub(crate) mod sweep;
mod trial;
mod warnings;

pub(crate) use advice::{Advice, Advised, advise_by_oracle, advise_by_rollouts};
pub(crate) use balance::Unit;
pub(crate) use bench::{Benchmark, benchmark};
pub(crate) use compare::{Comparison, Contest, ranks};
pub(crate) use evaluator::Evaluator;
pub(crate) use history::{position_file, read_history};
pub use replay::Narrated;
pub use replay::ReplayLine;
pub(crate) use replay::{Narrator, Story, replay};
pub(crate) use review::{Loss, Review, review};
pub(crate) use round_robin::SeatTrial;
pub(crate) use sweep::{Change, Point, Series, Stepped, UNCHANGED};
pub(crate) use trial::{signatures, trial};
pub(crate) use warnings::{cut_off_warning, fallback_warnings, idle_rule_warnings, seat_warnings};
