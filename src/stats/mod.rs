//! Integer tallies, and the intervals and tests made from them.

mod counting;
mod elo;
mod estimate;
mod fit;
mod gap;
mod histogram;
mod interval;
mod moments;
mod sequence;
mod stopping;

pub(crate) use counting::{binomial, ratio};
pub(crate) use elo::{Pairing, ratings};
pub(crate) use estimate::{Estimate, Leeway};
#[cfg(test)]
pub(crate) use fit::assert_fits;
pub(crate) use fit::{MAX_STANDARD_ERRORS, misfit};
pub(crate) use gap::{Gap, Verdict};
pub(crate) use histogram::Histogram;
pub(crate) use interval::Confidence;
pub(crate) use moments::{Blend, Moments};
pub(crate) use stopping::Evidence;
pub use stopping::Stopping;
