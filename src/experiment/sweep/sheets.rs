//! The CSV tables that `sweep` adds to those of every run.

use crate::data::columns::{DIFFERENCE, FAIR_SHARE, KEY_PREFIX, WIN_RATE};
use crate::data::{Cell, DataTable, Sheet, SheetRow, free_column};
use crate::run::Row;
use crate::stats::Verdict;
use crate::study::sweep::is_of_steps;
use crate::study::{Point, Series, ranks};

pub(super) const SWEEP_SHEETS: [&str; 2] = ["sweep", "sensitivity"];

/// The columns of `sweep.csv` that a key must not be taken for.
const FIXED_COLUMNS: &[&str] = &[
    "difficulty",
    "policy",
    "seat",
    "variant",
    "games",
    "win_rate",
    "win_low",
    "win_high",
    "difference",
    "low",
    "high",
    "verdict",
    "mean_turns",
    "stand_in",
    FAIR_SHARE,
];

fn verdict(point: &Point) -> &'static str {
    match point.gap.map(|gap| gap.verdict(None)) {
        Some(Verdict::FirstIsBetter) => "higher",
        Some(Verdict::SecondIsBetter) => "lower",
        Some(_) => "cannot tell",
        None => "",
    }
}

pub(super) fn sweep_tables(all: &[Series], stand_in: bool) -> Vec<DataTable> {
    let [mut sweep, mut steps] = SWEEP_SHEETS.map(Sheet::new);
    let keys =
        || all[0].points[0].change.values.iter().map(|(key, _)| key).filter(|_| !is_of_steps(all));
    let varies_seats = all.iter().any(Series::varies_seats);
    for series @ Series { unchanged, points } in all {
        let mut add = |row: &Row, seat: usize, point: Option<&Point>| {
            let line = begin(&mut sweep, unchanged, row, seat).cell("variant", &*row.variant);
            for (place, key) in keys().enumerate() {
                let value = point.map_or("", |point| &point.change.values[place].1);
                line.cell(free_column(key, KEY_PREFIX, FIXED_COLUMNS, &[]), Cell::typed(value));
            }
            line.cell("games", row.tally.games).estimate(WIN_RATE, row.tally.win_rate(seat));
            end(line, row, point).cell("stand_in", stand_in);
            if varies_seats {
                line.cell(FAIR_SHARE, row.fair_share());
            }
        };
        (0..unchanged.seats.len()).for_each(|seat| add(unchanged, seat, None));
        points.iter().for_each(|point| add(point.row, point.seat, Some(point)));
        let ranked = series.ranked();
        for (rank, point) in ranks(ranked.iter().map(|point| point.size())).into_iter().zip(ranked)
        {
            let (Some(stepped), (key, after)) = (&point.change.stepped, &point.change.values[0])
            else {
                continue;
            };
            let line = begin(&mut steps, unchanged, point.row, point.seat)
                .cell("rank", rank)
                .cell("key", &**key)
                .cell("entry", &*stepped.words);
            line.cell("before", Cell::typed(&stepped.before)).cell("after", Cell::typed(after));
            end(line.estimate(WIN_RATE, point.win_rate()), point.row, Some(point))
                .cell("stand_in", stepped.is_stand_in);
        }
    }
    vec![sweep.into(), steps.into()]
}

fn begin<'a>(sheet: &'a mut Sheet, unchanged: &Row, row: &Row, seat: usize) -> &'a mut SheetRow {
    sheet
        .row()
        .cell("difficulty", &*row.difficulty)
        .cell("policy", &*unchanged.label)
        .cell("seat", &*row.seats[seat].name)
}

fn end<'a>(line: &'a mut SheetRow, row: &Row, point: Option<&Point>) -> &'a mut SheetRow {
    line.estimate(DIFFERENCE, point.and_then(|point| point.difference()))
        .cell("verdict", point.map_or("", verdict))
        .cell("mean_turns", row.tally.turns.mean())
}
