//! Sums and sums of products of scores that were observed together, on one seed.

/// Enough to give the mean and the variance of any difference between scores.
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

    pub fn sum(&self, score: usize) -> u128 {
        self.sums[score]
    }

    pub fn product(&self, a: usize, b: usize) -> u128 {
        self.products[row_start(a.max(b)) + a.min(b)]
    }

    /// The sum of `a − b` over the samples, and the sum of its square.
    pub fn difference(&self, a: usize, b: usize) -> (i128, u128) {
        let sum = self.sum(a) as i128 - self.sum(b) as i128;
        (sum, self.product(a, a) + self.product(b, b) - 2 * self.product(a, b))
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
        assert_eq!(all.difference(0, 2), (10, 40 * 40 + 30 * 30));
        assert_eq!(all.difference(2, 1), (-10, 20 * 20 + 30 * 30));
    }
}
