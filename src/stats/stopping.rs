//! When a run has played enough games. The points at which a run is checked depend only on its
//! tallies, so it stops at the same game on any machine.

use serde::{Deserialize, Serialize};

use super::{Estimate, Gap, Verdict};

/// After fewer games than this, an interval that is narrow by luck would stop too many runs.
const FIRST_LOOK_FOR_PRECISION: u64 = 400;
const FIRST_LOOK_FOR_DECISION: u64 = 32;
/// A width that was measured on few games says little about the games that are needed.
const MAX_GROWTH: f64 = 8.0;
const GROWTH_UNTIL_DECIDED: f64 = 1.2;

/// A rule for ending a run as soon as its games are enough.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stopping {
    /// No end of an interval is farther than this from its value.
    Precision(f64),
    /// Each difference is clearly above 0, clearly below 0, or within the margin.
    Decided {
        /// A difference smaller than this counts as none.
        margin: f64,
    },
}

/// What the games so far show.
pub(crate) struct Evidence {
    pub rates: Vec<Estimate>,
    pub gaps: Vec<Gap>,
}

impl Stopping {
    pub(crate) fn check(self) -> Result<(), String> {
        let (Self::Precision(distance) | Self::Decided { margin: distance }) = self;
        crate::input::check_fraction(distance).map(drop)
    }

    pub(crate) fn first_look(self) -> u64 {
        match self {
            Self::Precision(_) => FIRST_LOOK_FOR_PRECISION,
            Self::Decided { .. } => FIRST_LOOK_FOR_DECISION,
        }
    }

    pub(crate) fn margin(self) -> Option<f64> {
        match self {
            Self::Precision(_) => None,
            Self::Decided { margin } => Some(margin),
        }
    }

    /// The number of games at which to check again, or `None` if `games` are enough.
    pub(crate) fn next_look(self, games: u64, Evidence { rates, gaps }: &Evidence) -> Option<u64> {
        let growth = match self {
            Self::Precision(wanted) => {
                let widest = rates
                    .iter()
                    .chain(gaps.iter().map(|gap| &gap.estimate))
                    .map(|e| e.reach())
                    .fold(0.0, f64::max);
                // The games needed grow with the square of the ratio, but the width is only an
                // estimate. A lower power seldom overshoots.
                let ratio = widest / wanted;
                (ratio > 1.0).then(|| (ratio * ratio.sqrt().sqrt()).min(MAX_GROWTH))
            }
            Self::Decided { margin } => {
                // If games that were cut off prevent a verdict, more games will not bring one. Such
                // a gap is measured only as precisely as a verdict would need.
                let is_open = |gap: &Gap| {
                    let closely = margin.max(gap.leeway.up.min(gap.leeway.down) / 10.0);
                    gap.verdict(Some(margin)) == Verdict::CannotTell
                        && (gap.leeway.is_none() || gap.estimate.reach() > closely / 2.0)
                };
                gaps.iter().any(is_open).then_some(GROWTH_UNTIL_DECIDED)
            }
        }?;
        // Round up to two significant digits.
        let wanted = ((games as f64 * growth) as u64).max(games + 1);
        Some(wanted.next_multiple_of(10_u64.pow(wanted.ilog10().saturating_sub(1))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use crate::stats::{Confidence, MAX_STANDARD_ERRORS};

    const RUNS: u32 = 2000;

    /// The last intervals of many runs in which a seed is won by A alone or by B alone with these chances.
    fn runs(
        stopping: Stopping,
        [a, b]: [f64; 2],
        interval: impl Fn(f64, f64, u64) -> Estimate,
    ) -> Vec<Estimate> {
        let mut stream = Stream::new(1);
        let run = |_| {
            let (mut sum, mut squares, mut games, mut look) = (0.0, 0.0, 0, stopping.first_look());
            loop {
                for _ in games..look {
                    let draw = f64::from(stream.pick(1_000_000)) / 1e6;
                    let gap = f64::from(draw < a) - f64::from(draw >= 1.0 - b);
                    (sum, squares) = (sum + gap, squares + gap * gap);
                }
                games = look;
                let estimate = interval(sum, squares, games);
                let gaps = vec![Gap { estimate, leeway: Default::default() }];
                let Some(next) = stopping.next_look(games, &Evidence { rates: Vec::new(), gaps })
                else {
                    return estimate;
                };
                look = next;
            }
        };
        (0..RUNS).map(run).collect()
    }

    fn misses(runs: &[Estimate], truth: f64) -> f64 {
        runs.iter().filter(|run| !(run.low..=run.high).contains(&truth)).count() as f64
            / f64::from(RUNS)
    }

    fn tolerance() -> f64 {
        MAX_STANDARD_ERRORS * (0.05 * 0.95 / f64::from(RUNS)).sqrt()
    }

    #[test]
    fn intervals_that_were_played_to_a_precision_cover_95_times_in_100() {
        let (stopping, single) = (Stopping::Precision(0.01), Confidence::single());
        for rate in [0.02, 0.25, 0.5, 0.9] {
            let runs =
                runs(stopping, [rate, 0.0], |wins, _, games| single.rate(wins, games).unwrap());
            println!("a rate of {rate} is missed {}", misses(&runs, rate));
            assert!((misses(&runs, rate) - 0.05).abs() < tolerance());
            assert!(runs.iter().all(|run| run.reach() <= 0.01));
            // Few runs play on for long after that.
            assert!(runs.iter().filter(|run| run.reach() < 0.008).count() < runs.len() / 10);
        }
        let runs = runs(stopping, [0.1, 0.05], |sum, squares, games| {
            single.paired_difference(sum, squares, games)
        });
        println!("a difference is missed {}", misses(&runs, 0.05));
        assert!((misses(&runs, 0.05) - 0.05).abs() < tolerance());
    }

    #[test]
    fn equals_are_seldom_told_apart_where_a_plain_interval_would_often_do_so() {
        let told_apart = |confidence: Confidence| {
            let interval = |sum, squares, games| confidence.paired_difference(sum, squares, games);
            misses(&runs(Stopping::Decided { margin: 0.02 }, [0.2, 0.2], interval), 0.0)
        };
        let (by_sequence, by_plain) =
            (told_apart(Confidence::sequences(1)), told_apart(Confidence::single()));
        println!("equals are told apart {by_sequence}, or by a plain interval {by_plain}");
        assert!(by_sequence <= 0.05);
        assert!(by_plain > 0.05 + tolerance());
    }

    #[test]
    fn a_real_difference_is_found_and_covered() {
        let interval =
            |sum, squares, games| Confidence::sequences(1).paired_difference(sum, squares, games);
        let runs = runs(Stopping::Decided { margin: 0.02 }, [0.25, 0.2], interval);
        println!("a difference is missed {}", misses(&runs, 0.05));
        assert!(misses(&runs, 0.05) <= 0.05);
        assert!(runs.iter().filter(|run| run.low > 0.0).count() as f64 >= 0.95 * f64::from(RUNS));
    }
}
