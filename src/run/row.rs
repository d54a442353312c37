//! A line-up's tally with the names that explain it, free of the game's types.

use std::sync::Arc;

use super::{GroupTally, Measures, Plan, PlanRow, Seat, Tally};
use crate::stats::Histogram;

pub(crate) struct Row {
    pub difficulty: String,
    /// The line-up as `-p` would name it.
    pub label: String,
    /// Empty in a run that varies nothing.
    pub variant: String,
    pub seats: Vec<Seat>,
    pub measures: Measures,
    pub tally: Arc<Tally>,
}

impl Row {
    /// One for each row of the plan, in its order.
    pub fn all(plan: &Plan, tallies: &[GroupTally]) -> Vec<Self> {
        let row = |(row, tally): (&PlanRow, &Arc<Tally>)| Self {
            difficulty: row.difficulty.clone(),
            label: row.label.clone(),
            variant: row.variant.name.clone(),
            seats: row.seats.clone(),
            measures: row.measures.clone(),
            tally: tally.clone(),
        };
        plan.rows().zip(tallies.iter().flat_map(|group| &group.lineups)).map(row).collect()
    }

    /// Each metric's name, seat and counts, beginning with `turns`.
    pub fn histograms(&self) -> impl Iterator<Item = (&'static str, Option<usize>, &Histogram)> {
        let metrics = self.measures.metrics.iter().zip(&self.tally.metrics);
        let metrics = metrics.map(|(metric, counts)| (metric.name, metric.seat, counts));
        [("turns", None, &self.tally.turns)].into_iter().chain(metrics)
    }

    /// For a sentence.
    pub fn name(&self) -> String {
        self.unvaried_name() + &unless_empty(" with ", &self.variant)
    }

    /// The same, without its variant.
    pub fn unvaried_name(&self) -> String {
        self.label.clone() + &unless_empty(" on ", &self.difficulty)
    }

    /// What each seat would win if all were equal.
    pub fn fair_share(&self) -> f64 {
        1.0 / self.seats.len() as f64
    }

    pub fn is_solo(&self) -> bool {
        self.seats.len() == 1
    }
}

fn unless_empty(before: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{before}{text}") }
}
