//! How often each whole number came up.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Confidence, Estimate};

/// Values in this range are counted in an array, and the rare others in a map.
const DENSE: std::ops::Range<i64> = -64..4096;

/// Counts by value. Its size depends on the values, never on how many were counted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(i64, u64)>", into = "Vec<(i64, u64)>")]
pub(crate) struct Histogram {
    dense: Vec<u64>,
    sparse: BTreeMap<i64, u64>,
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: i64, count: u64) {
        match self.dense.get_mut(value.wrapping_sub(DENSE.start) as usize) {
            Some(cell) => *cell += count,
            None => self.add_new(value, count),
        }
    }

    #[cold]
    fn add_new(&mut self, value: i64, count: u64) {
        if DENSE.contains(&value) {
            self.dense.resize((value - DENSE.start) as usize, 0);
            self.dense.push(count);
        } else {
            *self.sparse.entry(value).or_default() += count;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, count)| self.add(value, count));
    }

    /// The values that came up, in rising order, with their counts.
    pub fn iter(&self) -> impl Iterator<Item = (i64, u64)> {
        let copied = |(&value, &count)| (value, count);
        let dense = DENSE.zip(self.dense.iter().copied()).filter(|&(_, count)| count > 0);
        self.sparse.range(..0).map(copied).chain(dense).chain(self.sparse.range(0..).map(copied))
    }

    /// The highest value; 0 if nothing was counted.
    pub fn most(&self) -> i64 {
        self.iter().last().map_or(0, |(value, _)| value)
    }

    pub fn sum(&self) -> i128 {
        self.iter().map(|(value, count)| i128::from(value) * i128::from(count)).sum()
    }

    /// `None` if nothing was counted.
    pub fn mean(&self) -> Option<f64> {
        let total: u64 = self.iter().map(|(_, count)| count).sum();
        (total > 0).then(|| self.sum() as f64 / total as f64)
    }

    /// The mean with its normal interval; 0 if nothing was counted.
    pub fn estimate(&self) -> Estimate {
        Confidence::single().around(self.mean().unwrap_or_default(), self.standard_error())
    }

    /// Of the mean.
    pub fn standard_error(&self) -> f64 {
        let (mean, total) = (
            self.mean().unwrap_or_default(),
            self.iter().map(|(_, count)| count as f64).sum::<f64>(),
        );
        let squared_deviations: f64 =
            self.iter().map(|(value, count)| (value as f64 - mean).powi(2) * count as f64).sum();
        (squared_deviations / (total * (total - 1.0)).max(1.0)).sqrt()
    }
}

impl From<Vec<(i64, u64)>> for Histogram {
    fn from(counts: Vec<(i64, u64)>) -> Self {
        let mut histogram = Self::default();
        BTreeMap::from_iter(counts)
            .into_iter()
            .for_each(|(value, count)| histogram.add(value, count));
        histogram
    }
}

impl From<Histogram> for Vec<(i64, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_any_size_come_back_in_order() {
        let (mut all, mut more) = (Histogram::default(), Histogram::default());
        [5, -2, 1_000_000].into_iter().for_each(|value| all.add(value, 1));
        [0, 5, 7].into_iter().for_each(|value| more.add(value, 2));
        all.merge(&more);
        let expected = [(-2, 1), (0, 2), (5, 3), (7, 2), (1_000_000, 1)];
        assert_eq!(all.iter().collect::<Vec<_>>(), expected);
        assert_eq!(all.mean(), Some(1_000_027.0 / 9.0));
        assert_eq!(Histogram::default().mean(), None);
    }
}
