//! The CSV tables of a run. Their names and columns are relied on by users' scripts.

use std::sync::Arc;

use crate::data::columns::WIN_RATE;
use crate::data::{DataTable, Sheet, SheetRow, Warning, free_column};
use crate::run::Row;

pub(crate) fn warning_sheet<'a>(warnings: impl IntoIterator<Item = &'a Warning>) -> Sheet {
    let mut sheet = Sheet::new("warnings");
    for Warning { kind, text } in warnings {
        sheet.row().cell("kind", &**kind).cell("warning", &**text);
    }
    sheet
}

/// A table to which `add` adds the lines of each row of a run.
fn by_row(
    name: &'static str,
    rows: &Arc<[Row]>,
    add: impl Fn(&mut Sheet, usize, &Row) + Send + Sync + 'static,
) -> DataTable {
    let rows = rows.clone();
    DataTable::in_parts(name, rows.len(), move |place| {
        let mut sheet = Sheet::new(name);
        add(&mut sheet, place, &rows[place]);
        sheet.rows
    })
}

/// The tables that every game has. `stand_in` is whether any of the rules' data is invented.
pub(crate) fn row_tables(game: &'static str, rows: &Arc<[Row]>, stand_in: bool) -> Vec<DataTable> {
    let mut tables = vec![
        by_row("summary", rows, move |sheet, _, row| add_summary(sheet, game, row, stand_in)),
        by_row("victory_levels", rows, |sheet, _, row| add_victory_levels(sheet, row)),
        by_row("histograms", rows, |sheet, _, row| add_histograms(sheet, row)),
    ];
    if rows.iter().all(|row| row.is_solo() && !row.difficulty.is_empty()) {
        tables.push(by_row("difficulty", rows, move |sheet, _, row| {
            add_difficulty(sheet, row, stand_in)
        }));
    }
    tables
}

fn row_for<'a>(sheet: &'a mut Sheet, row: &Row) -> &'a mut SheetRow {
    sheet.row().cell("difficulty", &*row.difficulty).cell("policy", &*row.label)
}

fn add_summary(sheet: &mut Sheet, game: &str, row @ Row { tally, .. }: &Row, stand_in: bool) {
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
                let name = free_column(metric.name, "own_", &["turns"], &[]);
                line.cell(format!("mean_{name}"), tally.metrics[index].mean());
            }
        }
        line.cell("lineup", &*row.label).cell("stand_in", stand_in).variant(&row.variant);
        if let Some(share) = tally.fallback_share(number) {
            line.cell("fallback_share", share);
        }
    }
}

fn add_victory_levels(sheet: &mut Sheet, row: &Row) {
    for (level, ending) in row.measures.endings.iter().zip(&row.tally.endings) {
        let share = row.tally.rate(ending.count as f64);
        row_for(sheet, row)
            .cell("level", &**level)
            .cell("count", ending.count)
            .cell("share", share.value)
            .cell("example", ending.example)
            .cell("share_low", share.low)
            .cell("share_high", share.high)
            .variant(&row.variant);
    }
}

fn add_difficulty(sheet: &mut Sheet, row @ Row { tally, .. }: &Row, stand_in: bool) {
    let fixed = [&["policy", "difficulty", "games", "stand_in", "variant"][..], &WIN_RATE].concat();
    let levels: Vec<&str> = row.measures.endings.iter().map(String::as_str).collect();
    let line = sheet.row();
    line.cell("policy", &*row.label)
        .cell("difficulty", &*row.difficulty)
        .cell("games", tally.games)
        .estimate(WIN_RATE, tally.win_rate(0));
    for (level, ending) in levels.iter().zip(&tally.endings) {
        let share = tally.rate(ending.count as f64).value;
        line.cell(free_column(level, "level_", &fixed, &levels), share);
    }
    line.cell("stand_in", stand_in).variant(&row.variant);
}

fn add_histograms(sheet: &mut Sheet, row: &Row) {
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

/// The tables that a game makes for the row at a place in the run.
type SheetsOfRow = Arc<dyn Fn(usize, &Row) -> Vec<Sheet> + Send + Sync>;

/// Joins the tables that a game makes for each row, with columns that say whose they are.
pub(crate) fn game_tables(rows: &Arc<[Row]>, sheets_of: SheetsOfRow) -> Vec<DataTable> {
    let table = |Sheet { name, .. }| {
        let sheets_of = sheets_of.clone();
        by_row(name, rows, move |joined, place, row| {
            let sheets = sheets_of(place, row).into_iter();
            sheets.filter(|sheet| sheet.name == name).for_each(|sheet| join(joined, row, sheet));
        })
    };
    sheets_of(0, &rows[0]).into_iter().map(table).collect()
}

/// As [`game_tables`], for tables that have been made already.
pub(crate) fn game_sheets<'a>(made: impl Iterator<Item = (&'a Row, Vec<Sheet>)>) -> Vec<Sheet> {
    let mut joined: Vec<Sheet> = Vec::new();
    for (row, sheets) in made {
        for sheet in sheets {
            let index =
                joined.iter().position(|known| known.name == sheet.name).unwrap_or_else(|| {
                    joined.push(Sheet::new(sheet.name));
                    joined.len() - 1
                });
            join(&mut joined[index], row, sheet);
        }
    }
    joined
}

fn join(joined: &mut Sheet, row: &Row, sheet: Sheet) {
    for cells in sheet.rows {
        let line = row_for(joined, row);
        line.0.extend(cells.0);
        line.variant(&row.variant);
    }
}
