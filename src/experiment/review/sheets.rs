//! The CSV tables that `review` adds to those of every run.

use crate::data::columns::{AT_STAKE, LOSS, VALUE};
use crate::data::{DataTable, SheetRow};
use crate::solve::Objective;
use crate::study::review::REVIEW_SHEETS;
use crate::study::review::character::{Character, Stake};
use crate::study::{Loss, Review};

const MAX_LOSSES_WRITTEN: usize = 1000;

/// What a review's figures are about.
pub(super) struct Subject<'a> {
    pub policy: &'a str,
    pub judge: &'a str,
    pub objective: &'a Objective,
    /// The labels of the rows in which the policy sat in each seat.
    pub lineups: &'a [String],
    /// The game's word for one of its parts.
    pub part: &'a str,
    /// The name of the table of losses by part.
    pub parts_table: &'a str,
}

impl Subject<'_> {
    pub fn tables(&self, review: &Review) -> Vec<DataTable> {
        let [decisions, mistakes, total, game, stakes] = REVIEW_SHEETS;
        vec![
            self.losses(decisions, &review.by_decision, &["decision"]),
            self.losses(self.parts_table, &review.by_part, &[self.part]),
            self.losses(mistakes, &review.mistakes, &["decision", "rule", "mistake"]),
            DataTable::from_rows(total, vec![self.total(review)]),
            DataTable::from_rows(game, measures(&review.character)),
            DataTable::from_rows(stakes, review.character.stakes.iter().map(stake).collect()),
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
            .cell("objective", &*self.objective.name)
            .estimate(LOSS, review.gap)
            .cell("undecided", review.is_undecided)
            .cell("exact_judge", review.exact_total.is_some())
            .cell("unjudged_share", review.unjudged_share);
        for (side, performance) in [("policy", &review.policy), ("judge", &review.judge)] {
            row.cell(format!("{side}_value"), self.objective.shown(performance.value))
                .cell(format!("{side}_draws"), performance.endings.draws)
                .cell(format!("{side}_cut_off"), performance.endings.cut_off);
        }
        row
    }
}

fn measures(Character { luck, choices, choice_share, suspense, .. }: &Character) -> Vec<SheetRow> {
    let suspense = suspense.as_ref();
    let measures = [
        ("luck", Some(*luck)),
        ("choices", Some(*choices)),
        ("choice_share", Some(*choice_share)),
        ("open_share", suspense.map(|of| of.open_share)),
        ("decided_turn", suspense.map(|of| of.decided_turn)),
        ("turns", suspense.map(|of| of.turns)),
        ("comebacks", suspense.and_then(|of| of.comebacks)),
        ("lead_changes", suspense.map(|of| of.lead_changes)),
    ];
    let row = |(name, estimate): (&str, Option<_>)| {
        let mut row = SheetRow::default();
        row.cell("measure", name).estimate(VALUE, Some(estimate?));
        Some(row)
    };
    measures.into_iter().filter_map(row).collect()
}

fn stake(stake: &Stake) -> SheetRow {
    let mut row = SheetRow::default();
    row.cell("decision", stake.decision)
        .cell("per_game", stake.per_game)
        .cell("mean_choices", stake.mean_choices)
        .estimate(AT_STAKE, stake.at_stake)
        .cell("no_choice_share", stake.no_choice_share)
        .cell("key_share", stake.key_share);
    row
}
