//! Sums and sums of products of scores that were observed together, on one seed.

use serde::{Deserialize, Serialize};

use super::{Confidence, Estimate};

/// A linear combination of scores: the index of each, and a weight of 1 or −1.
pub(crate) type Blend = [(usize, i8)];

/// Enough to give the mean and the variance of a [`Blend`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Moments {
    samples: u64,
    /// How many of the first scores are multiplied with every other.
    references: usize,
    sums: Vec<u128>,
    /// For each score, its products with the references before it, and then its square.
    products: Vec<u128>,
}

impl Moments {
    /// Keeps every product, so any blend can be measured. The work grows with the square of the
    /// number of scores.
    pub fn new(scores: usize) -> Self {
        Self::against_first(scores, scores)
    }

    /// Keeps fewer products: enough for blends with at most one score beyond the first
    /// `references`.
    pub fn against_first(references: usize, scores: usize) -> Self {
        let mut moments =
            Self { samples: 0, references, sums: vec![0; scores], products: Vec::new() };
        moments.products.resize(moments.row_start(scores), 0);
        moments
    }

    #[inline]
    fn row_start(&self, score: usize) -> usize {
        let triangle = score.min(self.references);
        triangle * (triangle + 1) / 2 + (score - triangle) * (self.references + 1)
    }

    fn product_of(&self, earlier: usize, later: usize) -> u128 {
        assert!(earlier == later || earlier < self.references, "this product is not kept");
        self.products[self.row_start(later) + earlier.min(self.references)]
    }

    #[inline]
    pub fn add(&mut self, scores: &[u32]) {
        self.samples += 1;
        for (index, &score) in scores.iter().enumerate().filter(|&(_, &score)| score > 0) {
            self.sums[index] += u128::from(score);
            let (start, earlier) = (self.row_start(index), &scores[..index.min(self.references)]);
            for (product, &other) in
                self.products[start..].iter_mut().zip(earlier.iter().chain([&score]))
            {
                *product += u128::from(u64::from(score) * u64::from(other));
            }
        }
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        let shape =
            |moments: &Self| (moments.references, moments.sums.len(), moments.products.len());
        shape(self) == shape(other)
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
            i128::from(of_a * of_b) * self.product_of(a.min(b), a.max(b)) as i128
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
    fn keeping_only_the_references_changes_no_difference_from_them() {
        let (mut all, mut few) = (Moments::new(5), Moments::against_first(2, 5));
        for scores in [[1, 2, 3, 0, 5], [7, 0, 2, 9, 4]] {
            all.add(&scores);
            few.add(&scores);
        }
        for (reference, other) in (0..2).flat_map(|a| (0..5).map(move |b| (a, b))) {
            let blend = [(other, 1), (reference, -1)];
            assert_eq!(few.product(&blend, &blend), all.product(&blend, &blend));
        }
    }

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
