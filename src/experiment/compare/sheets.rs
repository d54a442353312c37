//! The CSV tables that `compare` adds to those of every run.

use crate::data::columns::{ADVANTAGE, DIFFERENCE, ELO, SHARE, WIN_RATE};
use crate::data::{DataTable, Sheet};
use crate::study::compare::VERDICTS;
use crate::study::{Comparison, SeatTrial};

pub(super) const COMPARISON_SHEETS: [&str; 4] = ["comparisons", "ranking", "cross_table", "seats"];

pub(super) fn comparison_tables(comparisons: &[Comparison], stand_in: bool) -> Vec<DataTable> {
    let mut sheets = COMPARISON_SHEETS.map(Sheet::new);
    let [pairs, ranks, cross_table, seats] = &mut sheets;
    for comparison in comparisons {
        add_pairs(pairs, comparison, stand_in);
        add_ranks(ranks, comparison);
        add_tournament(cross_table, seats, comparison);
    }
    sheets.map(DataTable::from).into()
}

fn add_pairs(sheet: &mut Sheet, comparison: &Comparison, stand_in: bool) {
    let Comparison { difficulty, entrants, differences, .. } = comparison;
    for difference in differences {
        let verdict = VERDICTS.iter().find(|(verdict, _)| *verdict == difference.verdict());
        sheet
            .row()
            .cell("difficulty", &**difficulty)
            .cell("policy_a", &*entrants[difference.a])
            .cell("policy_b", &*entrants[difference.b])
            .estimate(DIFFERENCE, difference.gap.estimate)
            .cell("verdict", verdict.map(|(_, words)| *words))
            .cell("stand_in", stand_in)
            .cell("rests_on_cut_offs", difference.gap.rests_on_cut_offs(difference.margin));
    }
}

fn add_ranks(sheet: &mut Sheet, comparison: &Comparison) {
    let Comparison { difficulty, entrants, ranking, tournament, .. } = comparison;
    for standing in ranking {
        let row = sheet.row();
        row.cell("difficulty", &**difficulty)
            .cell("rank", standing.rank)
            .cell("policy", &*entrants[standing.entrant])
            .estimate(WIN_RATE, standing.win_rate);
        if let Some(tournament) = tournament {
            row.estimate(ELO, tournament.ratings[standing.entrant])
                .estimate(SHARE, tournament.shares[standing.entrant]);
        }
        row.cell("draw_rate", standing.drawn).cell("cut_off_rate", standing.cut_off);
    }
}

fn add_tournament(cross_table: &mut Sheet, seats: &mut Sheet, comparison: &Comparison) {
    let Comparison { difficulty, entrants, tournament: Some(tournament), .. } = comparison else {
        return;
    };
    for (policy, shares) in entrants.iter().zip(&tournament.cross_table) {
        for (opponent, &share) in entrants.iter().zip(shares).filter(|(_, share)| share.is_some()) {
            cross_table
                .row()
                .cell("difficulty", &**difficulty)
                .cell("policy", &**policy)
                .cell("opponent", &**opponent)
                .estimate(SHARE, share);
        }
    }
    let Some(trial @ SeatTrial(row)) = &tournament.seat_trial else { return };
    for (number, seat) in row.seats.iter().enumerate() {
        seats
            .row()
            .cell("difficulty", &**difficulty)
            .cell("seat", &*seat.name)
            .estimate(SHARE, trial.share(number))
            .estimate(ADVANTAGE, trial.advantage(number))
            .cell("policy", &*row.label)
            .cell("games", row.tally.games)
            .cell("wins", row.tally.wins(number))
            .cell("draws", row.tally.draws)
            .cell("cut_off", row.tally.cut_off());
    }
}
