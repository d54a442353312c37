//! Elo ratings: the Bradley-Terry model, fitted to a round robin.
//!
//! A player of strength `a` wins `a / (a + (seats − 1) b)` of its games at a table of strength
//! `b`. The games of one seed are not independent, so the intervals come from how the seeds'
//! results vary (the sandwich estimator), and hold even where the model fits badly.

use super::{Confidence, Estimate, Moments};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const MAX_ITERATIONS: usize = 500;

/// A match in which the entrant `lone` takes each seat in turn, and copies of the entrant `table`
/// take the other seats.
#[derive(Clone, Copy)]
pub(crate) struct Pairing {
    pub lone: usize,
    pub table: usize,
    /// The index of the lone entrant's score in the [`Moments`].
    pub score: usize,
}

type Matrix = Vec<Vec<f64>>;

/// A rating for each entrant, with a mean of 0. A score of `whole` is a win in every seat.
pub(crate) fn ratings(
    entrants: usize,
    seats: usize,
    pairings: &[Pairing],
    (moments, whole): (&Moments, f64),
) -> Vec<Estimate> {
    // One pseudo-observation of even results keeps the rating of an unbeaten entrant finite.
    let (seeds, even) = (moments.samples() as f64 + 1.0, 1.0 / seats as f64);
    let share =
        |pairing: &Pairing| (moments.sum(&[(pairing.score, 1)]) as f64 / whole + even) / seeds;
    let shares: Vec<f64> = pairings.iter().map(share).collect();
    let (strengths, inverse_information) = fit(entrants, seats, pairings, &shares);

    // An entrant's net result: its scores as the lone player, minus those of lone players against
    // it.
    let net = |entrant: usize| -> Vec<(usize, i8)> {
        let sign = |p: &Pairing| i8::from(p.lone == entrant) - i8::from(p.table == entrant);
        pairings.iter().map(|p| (p.score, sign(p))).filter(|&(_, sign)| sign != 0).collect()
    };
    let nets: Vec<_> = (0..entrants).map(net).collect();
    let cross_products = |a: usize, b: usize| {
        let sums = moments.sum(&nets[a]) as f64 * moments.sum(&nets[b]) as f64;
        (moments.product(&nets[a], &nets[b]) as f64 - sums / seeds) / (whole * whole)
    };
    let cross_products: Matrix =
        (0..entrants).map(|a| (0..entrants).map(|b| cross_products(a, b)).collect()).collect();

    let rating = |(strength, weights): (&f64, &Vec<f64>)| {
        let observed_variance: f64 = cross_products
            .iter()
            .zip(weights)
            .map(|(row, weight)| weight * dot(row, weights))
            .sum();
        // One pseudo-observation of an upset in each pairing keeps the error above 0 when the
        // results never varied.
        let pseudo_variance: f64 =
            pairings.iter().map(|p| (weights[p.lone] - weights[p.table]).powi(2)).sum();
        let error = (observed_variance.max(0.0) + pseudo_variance / 2.0).sqrt() / seeds;
        Confidence::single().around(strength * ELO_PER_LOGIT, error * ELO_PER_LOGIT)
    };
    strengths.iter().zip(&inverse_information).map(rating).collect()
}

/// Fits the model by Newton's method. Gives the log strengths, and the inverse of the information
/// matrix, which says how they change with each net result.
fn fit(entrants: usize, seats: usize, pairings: &[Pairing], shares: &[f64]) -> (Vec<f64>, Matrix) {
    let (mut strengths, mut inverse_information) = (vec![0.0; entrants], Matrix::new());
    for _ in 0..MAX_ITERATIONS {
        let (mut gradient, mut information) =
            (vec![0.0; entrants], vec![vec![0.0; entrants]; entrants]);
        for (&Pairing { lone, table, .. }, share) in pairings.iter().zip(shares) {
            let expected =
                1.0 / (1.0 + (seats - 1) as f64 * f64::exp(strengths[table] - strengths[lone]));
            for (one, other, sign) in [(lone, table, 1.0), (table, lone, -1.0)] {
                gradient[one] += sign * (share - expected);
                information[one][one] += expected * (1.0 - expected);
                information[one][other] -= expected * (1.0 - expected);
            }
        }
        inverse_information = centred_inverse(information);
        let steps: Vec<f64> = inverse_information.iter().map(|row| dot(row, &gradient)).collect();
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        strengths
            .iter_mut()
            .zip(steps)
            .for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-12 {
            break;
        }
    }
    (strengths, inverse_information)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The inverse, among vectors that sum to 0, of a symmetric matrix whose rows sum to 0.
fn centred_inverse(mut matrix: Matrix) -> Matrix {
    let size = matrix.len();
    // Adding a constant makes it positive definite, so that Gauss-Jordan needs no pivoting.
    let offset = (0..size).map(|i| matrix[i][i]).sum::<f64>() / (size * size) as f64;
    matrix.iter_mut().flatten().for_each(|cell| *cell += offset);
    for pivot in 0..size {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|cell| *cell /= divisor);
        let pivot_row = matrix[pivot].clone();
        for row in (0..size).filter(|&row| row != pivot) {
            let factor = std::mem::take(&mut matrix[row][pivot]);
            matrix[row]
                .iter_mut()
                .zip(&pivot_row)
                .for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    matrix.iter_mut().flatten().for_each(|cell| *cell -= 1.0 / (offset * (size * size) as f64));
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use crate::stats::MAX_STANDARD_ERRORS;

    /// Results that follow the model, with the luck of a seed shared by all of its games.
    fn tournament(elos: &[f64], seats: usize, seeds: u32, stream: &mut Stream) -> Vec<Estimate> {
        let pairs = (0..elos.len())
            .flat_map(|a| (0..elos.len()).map(move |b| (a, b)))
            .filter(|(a, b)| a != b);
        let pairings: Vec<_> = pairs
            .enumerate()
            .map(|(score, (lone, table))| Pairing { lone, table, score })
            .collect();
        let mut moments = Moments::new(pairings.len());
        for _ in 0..seeds {
            let shared = Stream::new(stream.pick(u32::MAX).into());
            let play = |p: &Pairing| {
                let chance = 1.0
                    / (1.0
                        + (seats - 1) as f64 * 10_f64.powf((elos[p.table] - elos[p.lone]) / 400.0));
                u32::from(shared.clone().happens(chance)) + u32::from(stream.happens(chance))
            };
            moments.add(&pairings.iter().map(play).collect::<Vec<_>>());
        }
        ratings(elos.len(), seats, &pairings, (&moments, 2.0))
    }

    #[test]
    fn intervals_cover_the_true_ratings_95_times_in_100() {
        const TRIES: u32 = 2000;
        let (elos, mut stream) = ([150.0, 30.0, -180.0], Stream::new(1));
        for seats in [2, 4] {
            let mut covered = [0.0; 3];
            for _ in 0..TRIES {
                for (entrant, rating) in
                    tournament(&elos, seats, 400, &mut stream).iter().enumerate()
                {
                    covered[entrant] +=
                        f64::from((rating.low..=rating.high).contains(&elos[entrant]));
                }
            }
            let tolerance = MAX_STANDARD_ERRORS * (0.95 * 0.05 / f64::from(TRIES)).sqrt();
            let is_right = |count: &f64| (count / f64::from(TRIES) - 0.95).abs() < tolerance;
            assert!(covered.iter().all(is_right), "{seats} seats: {covered:?}");
        }
    }

    #[test]
    fn an_unbeaten_entrant_gets_a_finite_rating_with_a_wide_interval() {
        let found = tournament(&[1e4, -1e4], 2, 1000, &mut Stream::new(1));
        // 1,000½ to ½, counting the imagined seed.
        assert!((found[0].value - found[1].value - 400.0 * 2001_f64.log10()).abs() < 1e-6);
        assert!(found[0].high - found[0].low > 300.0);
    }
}
