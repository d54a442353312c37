//! Sums and sums of products of scores that were observed together, on one seed.

use super::{Confidence, Estimate};

/// Scores to be added up, each with a weight of 1 or −1.
pub(crate) type Blend = [(usize, i8)];

/// Enough to give the mean and the variance of any [`Blend`].
#[derive(Clone, Debug)]
pub(crate) struct Moments {
    samples: u64,
    sums: Vec<u128>,
    /// The lower triangle of the matrix of products, row by row.
    products: Vec<u128>,
}

fn row_start(score: usize) -> usize {
    score * (score + 1) / 2
}

impl Moments {
    pub fn new(scores: usize) -> Self {
        Self { samples: 0, sums: vec![0; scores], products: vec![0; row_start(scores)] }
    }

    #[inline]
    pub fn add(&mut self, scores: &[u32]) {
        self.samples += 1;
        for (index, &score) in scores.iter().enumerate().filter(|&(_, &score)| score > 0) {
            self.sums[index] += u128::from(score);
            let row = &mut self.products[row_start(index)..row_start(index + 1)];
            for (product, &other) in row.iter_mut().zip(scores) {
                *product += u128::from(u64::from(score) * u64::from(other));
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.samples += other.samples;
        let theirs = other.sums.iter().chain(&other.products);
        for (ours, theirs) in self.sums.iter_mut().chain(&mut self.products).zip(theirs) {
            *ours += theirs;
        }
    }

    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// The sum of a blend over the samples.
    pub fn sum(&self, blend: &Blend) -> i128 {
        blend.iter().map(|&(score, weight)| i128::from(weight) * self.sums[score] as i128).sum()
    }

    /// The sum of the product of two blends over the samples.
    pub fn product(&self, first: &Blend, second: &Blend) -> i128 {
        let pairs = first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b)));
        let term = |((a, of_a), (b, of_b)): ((usize, i8), (usize, i8))| {
            i128::from(of_a * of_b) * self.products[row_start(a.max(b)) + a.min(b)] as i128
        };
        pairs.map(term).sum()
    }

    /// The mean of a blend that lies within `-whole..=whole`, as a fraction of `whole`.
    pub fn difference(&self, blend: &Blend, whole: f64, confidence: Confidence) -> Estimate {
        let (sum, squares) = (self.sum(blend) as f64, self.product(blend, blend) as f64);
        confidence.paired_difference(sum / whole, squares / (whole * whole), self.samples)
    }

    /// The mean of a blend that lies within `0..=whole`, as a fraction of `whole`.
    pub fn share(&self, blend: &Blend, whole: f64, confidence: Confidence) -> Estimate {
        let (sum, squares) = (self.sum(blend) as f64, self.product(blend, blend) as f64);
        confidence.share(sum / whole, squares / (whole * whole), self.samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differences_are_as_if_tallied_directly() {
        let (mut all, mut more) = (Moments::new(3), Moments::new(3));
        all.add(&[60, 0, 20]);
        more.add(&[0, 60, 30]);
        more.add(&[60, 60, 60]);
        all.merge(&more);
        assert_eq!(all.samples(), 3);
        let (first, second) = ([(0, 1), (2, -1)], [(2, 1), (1, -1)]);
        assert_eq!((all.sum(&first), all.product(&first, &first)), (10, 40 * 40 + 30 * 30));
        assert_eq!((all.sum(&second), all.product(&first, &second)), (-10, 40 * 20 + 30 * 30));
    }
}
