//! The CSV tables that `review` adds to those of every run.

use crate::data::columns::LOSS;
use crate::data::{DataTable, SheetRow};
use crate::study::review::REVIEW_SHEETS;
use crate::study::{Loss, Review};

const MAX_LOSSES_WRITTEN: usize = 1000;

/// What a review's figures are about.
pub(super) struct Subject<'a> {
    pub policy: &'a str,
    pub judge: &'a str,
    pub objective: &'a str,
    /// The labels of the rows in which the policy sat in each seat.
    pub lineups: &'a [String],
    /// The game's word for one of its parts.
    pub part: &'a str,
    /// The name of the table of losses by part.
    pub parts_table: &'a str,
}

impl Subject<'_> {
    pub fn tables(&self, review: &Review) -> Vec<DataTable> {
        let [decisions, mistakes, total] = REVIEW_SHEETS;
        vec![
            self.losses(decisions, &review.by_decision, &["decision"]),
            self.losses(self.parts_table, &review.by_part, &[self.part]),
            self.losses(mistakes, &review.mistakes, &["decision", "rule", "mistake"]),
            DataTable::from_rows(total, vec![self.total(review)]),
        ]
    }

    fn losses(&self, table: &str, losses: &[Loss], columns: &[&str]) -> DataTable {
        let mut rows = Vec::new();
        for Loss { names, cost, mistakes, worst } in losses.iter().take(MAX_LOSSES_WRITTEN) {
            let mut row = SheetRow::default();
            for (column, name) in columns.iter().zip(names) {
                row.cell(*column, &**name);
            }
            row.estimate(LOSS, *cost)
                .cell("mistakes_per_game", *mistakes)
                .cell("example", worst.game)
                .cell("example_choice", worst.choice)
                .cell("example_lineup", &*self.lineups[worst.seat]);
            rows.push(row);
        }
        DataTable::from_rows(table, rows)
    }

    /// The one line of `review_total`.
    pub fn total(&self, review: &Review) -> SheetRow {
        let mut row = SheetRow::default();
        row.cell("policy", self.policy)
            .cell("judge", self.judge)
            .cell("objective", self.objective)
            .estimate(LOSS, review.gap)
            .cell("undecided", review.is_undecided)
            .cell("exact_judge", review.exact_total.is_some())
            .cell("unjudged_share", review.unjudged_share);
        for (side, performance) in [("policy", &review.policy), ("judge", &review.judge)] {
            row.cell(format!("{side}_value"), performance.value)
                .cell(format!("{side}_draws"), performance.endings.draws)
                .cell(format!("{side}_cut_off"), performance.endings.cut_off);
        }
        row
    }
}
