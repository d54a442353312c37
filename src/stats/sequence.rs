//! An interval for a mean that holds at every sample size at once, so a run may stop on it.
//!
//! For `y ≥ −1` and a stake `0 ≤ λ < 1`, `exp(λy + (ln(1 − λ) + λ) y²) ≤ 1 + λy` (Fan, Grama and
//! Liu's inequality). If `y` has mean 0, the product of these over the samples is a gambler's wealth
//! in a game no better than fair, and by Ville's inequality it ever reaches `1/α` with a chance of
//! at most `α`. So a mean against which that wealth was won can be ruled out.

use super::Estimate;

/// The wealth is spread evenly over stakes of 1/2, 1/4 and so on; the least suits 10¹² samples.
const STAKES: i32 = 20;

/// The interval for the mean of samples in −1..=1. The chance that it ever misses, at any sample
/// size, is at most `risk`.
pub(super) fn confidence_sequence(sum: f64, squares: f64, samples: f64, risk: f64) -> Estimate {
    let lower_end = |sum: f64| {
        let (mut ruled_out, mut possible) = (-1.0, sum / samples);
        // With stakes up to 1/2, the wealth only grows as the mean that is bet against falls.
        for _ in 0..50 {
            let mean = (ruled_out + possible) / 2.0;
            match wealth(sum, squares, samples, mean) >= 2.0 / risk {
                true => ruled_out = mean,
                false => possible = mean,
            }
        }
        ruled_out
    };
    Estimate { value: sum / samples, low: lower_end(sum), high: -lower_end(-sum) }
}

/// The wealth after betting that the samples are above `mean`. Each `y` is half of a sample's
/// excess over `mean`.
fn wealth(sum: f64, squares: f64, samples: f64, mean: f64) -> f64 {
    let excess = (sum - samples * mean) / 2.0;
    let squared_excess = (squares - 2.0 * mean * sum + samples * mean * mean) / 4.0;
    let at_stake =
        |stake: f64| (stake * excess + ((-stake).ln_1p() + stake) * squared_excess).exp();
    (1..=STAKES).map(|halvings| at_stake(0.5_f64.powi(halvings))).sum::<f64>() / f64::from(STAKES)
}
