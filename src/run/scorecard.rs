//! The numbers of the game that is being played, and the sums of those before it.

use super::{Measures, Tally};

/// Where a game's numbers are written. Its methods panic at a number that [`Measures`] lacks.
pub struct Scorecard {
    pub(super) totals: Vec<i64>,
    pub(super) tally: Tally,
    /// What a game remembers from one event to another. It is not cleared between games.
    pub(crate) notes: [u16; 160],
}

impl Scorecard {
    pub(crate) fn new(measures: &Measures, seats: usize) -> Self {
        Self {
            totals: vec![0; measures.metrics.len()],
            tally: Tally::new(measures, seats),
            notes: [0; 160],
        }
    }

    /// This game's value of a metric so far.
    pub(crate) fn total(&self, metric: usize) -> i64 {
        self.totals[metric]
    }

    /// Adds to this game's value of a metric.
    #[inline]
    pub fn add(&mut self, metric: usize, amount: impl Into<i64>) {
        self.totals[metric] += amount.into();
    }

    /// Puts one value into a metric's histogram.
    #[inline]
    pub fn observe(&mut self, metric: usize, value: impl Into<i64>) {
        self.tally.metrics[metric].add(value.into(), 1);
    }

    #[inline]
    pub(crate) fn sum(&self, counter: usize) -> u64 {
        self.tally.counters[counter]
    }

    /// For a sum that may fall below 0 in the course of a game.
    #[inline]
    pub(crate) fn count_wrapping(&mut self, counter: usize, amount: u64) {
        self.tally.counters[counter] = self.sum(counter).wrapping_add(amount);
    }

    /// Adds to each of the run's sums.
    pub(crate) fn count_all(&mut self, amounts: &[u64]) {
        self.tally.counters.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
    }

    /// Adds to one of the run's sums.
    #[inline]
    pub fn count(&mut self, counter: usize, amount: impl Into<u64>) {
        self.tally.counters[counter] += amount.into();
    }
}
