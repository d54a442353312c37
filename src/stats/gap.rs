//! A difference between two rates, and what can be said of it.

use super::{Estimate, Leeway};

/// One rate minus another, measured on the same seeds.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub estimate: Estimate,
    pub leeway: Leeway,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    FirstIsBetter,
    SecondIsBetter,
    NoRealDifference,
    CannotTell,
}

impl Gap {
    /// The verdict that holds however the games that were cut off would have ended.
    pub fn verdict(self, margin: Option<f64>) -> Verdict {
        Verdict::of(self.estimate.widened(self.leeway), margin)
    }

    /// Whether the games that were cut off would prevent a verdict even with no sampling error, so
    /// that playing more games cannot help.
    pub fn rests_on_cut_offs(self, margin: Option<f64>) -> bool {
        let value = self.estimate.value;
        let noiseless = Self { estimate: Estimate { value, low: value, high: value }, ..self };
        !self.leeway.is_none() && noiseless.verdict(margin) == Verdict::CannotTell
    }
}

impl Verdict {
    fn of(Estimate { low, high, .. }: Estimate, margin: Option<f64>) -> Self {
        match margin {
            _ if low > 0.0 => Self::FirstIsBetter,
            _ if high < 0.0 => Self::SecondIsBetter,
            Some(margin) if -margin <= low && high <= margin => Self::NoRealDifference,
            _ => Self::CannotTell,
        }
    }
}
