//! Whether a policy that was learned or tuned is better than its baseline.

use serde::{Deserialize, Serialize};

use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Verdict {
    #[serde(rename = "better")]
    Better,
    #[serde(rename = "worse")]
    Worse,
    /// It is the baseline.
    #[serde(rename = "unchanged")]
    Unchanged,
    #[serde(rename = "cannot tell")]
    CannotTell,
    /// The games that were cut off could have gone either way.
    #[serde(rename = "too many cut off")]
    TooManyCutOff,
}

impl Verdict {
    /// Played out, the games that were cut off could lower `gain` by `could_fall`, or raise it by `could_rise`.
    pub fn of(gain: Estimate, could_fall: f64, could_rise: f64) -> Self {
        if gain.low - could_fall > 0.0 {
            Self::Better
        } else if gain.high + could_rise < 0.0 {
            Self::Worse
        } else if gain.low > 0.0
            || gain.high < 0.0
            || could_fall + could_rise > gain.high - gain.low
        {
            Self::TooManyCutOff
        } else {
            Self::CannotTell
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::Worse => "worse",
            Self::Unchanged => "unchanged",
            Self::CannotTell => "cannot tell",
            Self::TooManyCutOff => "too many cut off",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_verdict_stands_that_cut_off_games_could_overturn() {
        let gain = Estimate { value: 0.05, low: 0.04, high: 0.06 };
        assert_eq!(Verdict::of(gain, 0.03, 0.5), Verdict::Better);
        assert_eq!(Verdict::of(gain, 0.045, 0.0), Verdict::TooManyCutOff);
        assert_eq!(Verdict::of(gain.negated(), 0.5, 0.03), Verdict::Worse);
        assert_eq!(Verdict::of(gain.negated(), 0.0, 0.045), Verdict::TooManyCutOff);
        assert_eq!(Verdict::of(gain.less(0.05), 0.001, 0.0), Verdict::CannotTell);
        assert_eq!(Verdict::of(gain.less(0.05), 1.0, 1.0), Verdict::TooManyCutOff);
    }
}
