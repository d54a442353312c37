//! The CSV tables of a run. Their names and columns are relied on by users' scripts.

use super::{Sheet, SheetRow};
use crate::study::{Row, Warning};

pub(super) const WIN_RATE: [&str; 3] = ["win_rate", "win_low", "win_high"];

/// The names of [`row_sheets`] and of [`warning_sheet`].
pub(crate) const ROW_SHEETS: [&str; 5] =
    ["summary", "victory_levels", "histograms", "difficulty", "warnings"];

pub(crate) fn warning_sheet(warnings: &[Warning]) -> Sheet {
    let mut sheet = Sheet::new("warnings");
    for Warning { kind, text } in warnings {
        sheet.row().cell("kind", *kind).cell("warning", &**text);
    }
    sheet
}

/// The tables that every game has. `stand_in` is whether any of the rules' data is invented.
pub(crate) fn row_sheets(game: &str, rows: &[Row], stand_in: bool) -> Vec<Sheet> {
    let mut sheets = vec![summary(game, rows, stand_in), victory_levels(rows), histograms(rows)];
    if rows.iter().all(|row| row.is_solo() && !row.difficulty.is_empty()) {
        sheets.push(difficulties(rows, stand_in));
    }
    sheets
}

fn row_for<'a>(sheet: &'a mut Sheet, row: &Row) -> &'a mut SheetRow {
    sheet.row().cell("difficulty", &*row.difficulty).cell("policy", &*row.label)
}

fn summary(game: &str, rows: &[Row], stand_in: bool) -> Sheet {
    let mut sheet = Sheet::new("summary");
    for row @ Row { tally, .. } in rows {
        for (number, seat) in row.seats.iter().enumerate() {
            let line = sheet.row();
            line.cell("game", game)
                .cell("difficulty", &*row.difficulty)
                .cell("policy", &*seat.policy)
                .cell("seat", &*seat.name)
                .cell("games", tally.games)
                .cell("wins", tally.wins(number))
                .cell("draws", tally.draws)
                .cell("cut_off", tally.cut_off())
                .estimate(WIN_RATE, tally.win_rate(number))
                .cell("mean_turns", tally.turns.mean());
            for (index, metric) in row.measures.totals() {
                if metric.seat.is_none_or(|of_seat| of_seat == number) {
                    line.cell(format!("mean_{}", metric.name), tally.metrics[index].mean());
                }
            }
            line.cell("lineup", &*row.label).cell("stand_in", stand_in).variant(&row.variant);
        }
    }
    sheet
}

fn victory_levels(rows: &[Row]) -> Sheet {
    let mut sheet = Sheet::new("victory_levels");
    for row in rows {
        for (level, ending) in row.measures.endings.iter().zip(&row.tally.endings) {
            let share = row.tally.rate(ending.count as f64);
            row_for(&mut sheet, row)
                .cell("level", &**level)
                .cell("count", ending.count)
                .cell("share", share.value)
                .cell("example", ending.example)
                .cell("share_low", share.low)
                .cell("share_high", share.high)
                .variant(&row.variant);
        }
    }
    sheet
}

fn difficulties(rows: &[Row], stand_in: bool) -> Sheet {
    let mut sheet = Sheet::new("difficulty");
    for row @ Row { tally, .. } in rows {
        let line = sheet.row();
        line.cell("policy", &*row.label)
            .cell("difficulty", &*row.difficulty)
            .cell("games", tally.games)
            .estimate(WIN_RATE, tally.win_rate(0));
        for (level, ending) in row.measures.endings.iter().zip(&tally.endings) {
            line.cell(level, tally.rate(ending.count as f64).value);
        }
        line.cell("stand_in", stand_in).variant(&row.variant);
    }
    sheet
}

fn histograms(rows: &[Row]) -> Sheet {
    let mut sheet = Sheet::new("histograms");
    for row in rows {
        for (metric, seat, counts) in row.histograms() {
            let seat = seat.map(|seat| &row.seats[seat]);
            for (value, count) in counts.iter() {
                sheet
                    .row()
                    .cell("difficulty", &*row.difficulty)
                    .cell("policy", &**seat.map_or(&row.label, |seat| &seat.policy))
                    .cell("seat", seat.map_or("", |seat| &seat.name))
                    .cell("metric", metric)
                    .cell("value", value)
                    .cell("count", count)
                    .cell("lineup", &*row.label)
                    .variant(&row.variant);
            }
        }
    }
    sheet
}

/// Joins the tables that a game makes for each row, with columns that say whose they are.
pub(crate) fn game_sheets<'a>(made: impl Iterator<Item = (&'a Row, Vec<Sheet>)>) -> Vec<Sheet> {
    let mut joined: Vec<Sheet> = Vec::new();
    for (row, sheets) in made {
        for sheet in sheets {
            let index =
                joined.iter().position(|known| known.name == sheet.name).unwrap_or_else(|| {
                    joined.push(Sheet::new(sheet.name));
                    joined.len() - 1
                });
            for cells in sheet.rows {
                let line = row_for(&mut joined[index], row);
                line.0.extend(cells.0);
                line.variant(&row.variant);
            }
        }
    }
    joined
}
