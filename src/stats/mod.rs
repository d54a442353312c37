//! Integer tallies, and the intervals and tests made from them.

mod counting;
mod elo;
mod fit;
mod histogram;
mod interval;
mod moments;
mod sequence;

pub(crate) use counting::binomial;
pub(crate) use elo::{Pairing, ratings};
#[cfg(test)]
pub(crate) use fit::assert_fits;
pub(crate) use fit::{MAX_STANDARD_ERRORS, misfit};
pub(crate) use histogram::Histogram;
pub(crate) use interval::{Confidence, Estimate, Leeway};
pub(crate) use moments::{Blend, Moments};
mod gap;
mod stopping;

pub(crate) use gap::{Gap, Verdict};
pub(crate) use stopping::Evidence;
pub use stopping::Stopping;
