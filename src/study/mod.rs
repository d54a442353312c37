//! Questions that are answered by playing games: how a policy does, which is better, how fast.

mod bench;
mod compare;
mod gauge;
mod replay;
mod round_robin;
mod rows;
mod trial;

pub(crate) use bench::{Benchmark, benchmark};
pub(crate) use compare::{Comparison, Contest, Difference, Verdict};
pub(crate) use gauge::Gauge;
pub use replay::Narrated;
pub(crate) use replay::{Line, Story, replay};
pub(crate) use round_robin::Tournament;
pub(crate) use rows::Row;
pub(crate) use trial::trial;
