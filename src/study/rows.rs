//! A line-up's tally with the names that explain it, free of the game's types.

use crate::run::{GroupTally, Measured, Measures, Plan, Tally};
use crate::stats::Histogram;

pub(crate) struct Row {
    pub difficulty: String,
    /// The line-up as `-p` would name it.
    pub label: String,
    /// Empty in a run that varies nothing.
    pub variant: String,
    pub seats: Vec<Seat>,
    pub measures: Measures,
    pub tally: Tally,
}

pub(crate) struct Seat {
    pub name: String,
    pub policy: String,
}

impl Row {
    /// A row for each line-up, in the plan's order.
    pub fn all<G: Measured>(plan: &Plan<G>, tallies: &[GroupTally]) -> Vec<Self> {
        let tallies = tallies.iter().flat_map(|group| &group.lineups);
        let rows = plan.lineups().zip(tallies).map(|(lineup, tally)| {
            let seats = lineup.seats.iter().enumerate().map(|(seat, strategy)| Seat {
                name: lineup.game.seat_name(seat),
                policy: strategy.label.clone(),
            });
            Self {
                difficulty: lineup.difficulty.clone(),
                label: lineup.label(),
                variant: lineup.variant.name.clone(),
                seats: seats.collect(),
                measures: lineup.game.measures(),
                tally: tally.clone(),
            }
        });
        rows.collect()
    }

    /// Each metric's name, seat and counts, beginning with `turns`.
    pub fn histograms(&self) -> impl Iterator<Item = (&'static str, Option<usize>, &Histogram)> {
        let metrics = self.measures.metrics.iter().zip(&self.tally.metrics);
        let metrics = metrics.map(|(metric, counts)| (metric.name, metric.seat, counts));
        [("turns", None, &self.tally.turns)].into_iter().chain(metrics)
    }

    /// For a sentence.
    pub fn name(&self) -> String {
        let part = |before: &str, text: &str| {
            if text.is_empty() { String::new() } else { format!("{before}{text}") }
        };
        format!("{}{}{}", self.label, part(" on ", &self.difficulty), part(" with ", &self.variant))
    }

    /// What each seat would win if all were equal.
    pub fn fair_share(&self) -> f64 {
        1.0 / self.seats.len() as f64
    }

    pub fn is_solo(&self) -> bool {
        self.seats.len() == 1
    }
}
