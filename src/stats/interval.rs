//! Confidence intervals for rates, and for differences measured on shared seeds.

use statrs::distribution::{ContinuousCDF, Normal};

use super::Estimate;
use super::sequence::confidence_sequence;

/// The significance level: the chance that an interval, or any of a family of them, misses the true
/// value.
const ALPHA: f64 = 0.05;

/// How wide intervals are made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Confidence {
    /// A quantile of the normal distribution.
    z: f64,
    /// If set, paired differences use confidence sequences, each with this significance level.
    sequence_alpha: Option<f64>,
}

impl Confidence {
    /// 95% for one interval.
    pub fn single() -> Self {
        Self::family(1)
    }

    /// 95% that this many intervals all hold at once, however they are correlated (Bonferroni).
    pub fn family(intervals: usize) -> Self {
        let z = -Normal::standard().inverse_cdf(ALPHA / 2.0 / intervals.max(1) as f64);
        Self { z, sequence_alpha: None }
    }

    /// As [`Confidence::family`], but paired differences get confidence sequences, which stay valid
    /// however often a run checks them.
    pub fn sequences(intervals: usize) -> Self {
        Self { sequence_alpha: Some(ALPHA / intervals.max(1) as f64), ..Self::family(intervals) }
    }

    /// The difference between two independent rates, by Newcombe's method. Each is given as
    /// successes and trials.
    pub fn gap(self, first: (u64, u64), second: (u64, u64)) -> Option<Estimate> {
        let (a, b) = (self.rate(first.0 as f64, first.1)?, self.rate(second.0 as f64, second.1)?);
        let (value, spread) = (a.value - b.value, |x: f64, y: f64| (x * x + y * y).sqrt());
        Some(Estimate {
            value,
            low: value - spread(a.value - a.low, b.high - b.value),
            high: value + spread(a.high - a.value, b.value - b.low),
        })
    }

    /// Wilson's score interval; `None` without any trials. Shared wins make `successes`
    /// fractional, and the interval then errs on the wide side.
    pub fn rate(self, successes: f64, trials: u64) -> Option<Estimate> {
        let (n, z2) = (trials as f64, self.z * self.z);
        let lower_bound = |k: f64| {
            let spread = self.z * (k * (n - k) / n + z2 / 4.0).sqrt();
            // The usual formula with its numerator rationalised: exactly 0 at no successes.
            k * k / n / (k + z2 / 2.0 + spread)
        };
        (trials > 0).then(|| Estimate {
            value: successes / n,
            low: lower_bound(successes),
            high: 1.0 - lower_bound(n - successes),
        })
    }

    /// The mean of one or more differences in −1..=1, from their sum and sum of squares.
    ///
    /// As in Agresti and Coull's interval, z²/2 pseudo-observations are added at each extreme. That
    /// keeps it sound for few samples, and for policies that hardly ever differ.
    pub fn paired_difference(self, sum: f64, sum_of_squares: f64, samples: u64) -> Estimate {
        if let Some(risk) = self.sequence_alpha {
            return confidence_sequence(sum, sum_of_squares, samples as f64, risk);
        }
        let z2 = self.z * self.z;
        let n = samples as f64 + z2;
        let centre = sum / n;
        let variance = (sum_of_squares + z2) / n - centre * centre;
        let half_width = self.z * (variance / (n - 1.0)).sqrt();
        Estimate {
            value: sum / samples as f64,
            low: (centre - half_width).max(-1.0),
            high: (centre + half_width).min(1.0),
        }
    }

    /// As [`Confidence::paired_difference`], for samples in 0..=1.
    pub fn share(self, sum: f64, sum_of_squares: f64, samples: u64) -> Estimate {
        let n = samples as f64;
        let stretched =
            self.paired_difference(2.0 * sum - n, 4.0 * (sum_of_squares - sum) + n, samples);
        Estimate {
            value: sum / n,
            low: (stretched.low + 1.0) / 2.0,
            high: (stretched.high + 1.0) / 2.0,
        }
    }

    /// The normal interval.
    pub fn around(self, value: f64, standard_error: f64) -> Estimate {
        Estimate {
            value,
            low: value - self.z * standard_error,
            high: value + self.z * standard_error,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wilson(successes: u64, trials: u64) -> (f64, f64) {
        let estimate = Confidence::single().rate(successes as f64, trials).unwrap();
        (estimate.low, estimate.high)
    }

    fn near(found: (f64, f64), expected: (f64, f64)) -> bool {
        (found.0 - expected.0).abs() < 5e-5 && (found.1 - expected.1).abs() < 5e-5
    }

    #[test]
    fn wilson_matches_the_textbook_formula() {
        // (k + z²/2 ± z√(k(n − k)/n + z²/4)) / (n + z²), worked with z = 1.959964.
        assert!(near(wilson(81, 263), (0.2553, 0.3662)));
        assert!(near(wilson(1, 29), (0.0061, 0.1718)));
        assert!(near(wilson(1, 2), (0.0945, 0.9055)));
    }

    #[test]
    fn wilson_is_sound_at_the_ends() {
        assert!(near(wilson(0, 2), (0.0, 0.6576)));
        for trials in [1, 2, 1_000_000_000_000] {
            assert_eq!((wilson(0, trials).0, wilson(trials, trials).1), (0.0, 1.0));
            assert!(wilson(0, trials).1 > 0.0 && wilson(trials, trials).0 < 1.0);
        }
        assert_eq!(Confidence::single().rate(0.0, 0), None);
    }

    #[test]
    fn the_gap_between_two_rates_is_newcombes() {
        // Wilson gives 0.6918 to 0.8770 for 56/70 and 0.4905 to 0.7004 for 48/80.
        let gap = Confidence::single().gap((56, 70), (48, 80)).unwrap();
        assert!(near((gap.low, gap.high), (0.0524, 0.3339)));
    }

    #[test]
    fn a_family_shares_the_risk() {
        assert!((Confidence::single().z - 1.959_964).abs() < 1e-6);
        assert!((Confidence::family(10).z - 2.807_034).abs() < 1e-6);
    }

    /// The exact chance that the interval holds the truth, when each of `n` seeds is won only
    /// by A with chance `a` and only by B with chance `b`.
    fn paired_coverage(n: u32, a: f64, b: f64) -> f64 {
        let ln_factorial = |k: u32| (1..=k).map(|i| f64::from(i).ln()).sum::<f64>();
        let term = |k: u32, p: f64| f64::from(k) * p.ln() - ln_factorial(k);
        let mut covered = 0.0;
        for (i, j) in (0..=n).flat_map(|i| (0..=n - i).map(move |j| (i, j))) {
            let (sum, squares) = (f64::from(i) - f64::from(j), f64::from(i + j));
            let interval = Confidence::single().paired_difference(sum, squares, n.into());
            assert!((interval.low..=interval.high).contains(&interval.value));
            if (interval.low..=interval.high).contains(&(a - b)) {
                let ln_ways = ln_factorial(n) + term(n - i - j, 1.0 - a - b);
                covered += (ln_ways + term(i, a) + term(j, b)).exp();
            }
        }
        covered
    }

    #[test]
    fn paired_intervals_cover_even_with_few_seeds_or_few_disagreements() {
        for n in [1, 2, 5, 20, 100, 200] {
            for (a, b) in [(0.2, 0.2), (0.4, 0.1), (0.01, 0.01), (0.03, 1e-9), (0.9, 0.01)] {
                // Counts are discrete, so coverage wobbles about 95%, as Wilson's does.
                let coverage = paired_coverage(n, a, b);
                assert!(coverage > 0.94, "{n} seeds at {a} and {b}: {coverage}");
            }
        }
        assert!(paired_coverage(200, 0.2, 0.2) < 0.96, "and they are no wider than they need be");
    }

    #[test]
    fn policies_that_never_differed_are_not_called_equal() {
        let interval = Confidence::single().paired_difference(0.0, 0.0, 100);
        assert!(interval.low < -0.03 && interval.high > 0.03);
    }
}
