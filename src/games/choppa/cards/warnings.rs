//! Warnings about parts of a sheet that are read though hidden, or are visible but not read.

use super::card::text;
use super::columns::Column;
use super::reading::Deck;
use crate::input::{Grid, GridCell, and_list};

pub(super) fn warnings(grid: &Grid, deck: &Deck) -> Vec<String> {
    let hidden_rows = deck.rows_read.iter().filter(|row| grid.hidden_rows.contains(row));
    let places = deck.header.places.iter();
    let hidden_columns = places.filter(|(_, place)| grid.hidden_columns.contains(place));
    let last_zone = deck.open.map_or("", |card| text(&deck.cards[card], Column::Zone, 0));
    let findings = [
        ("these columns are not read".into(), ignored_columns(grid, deck)),
        (
            "these hidden rows are read".into(),
            row_ranges(&hidden_rows.copied().collect::<Vec<_>>()),
        ),
        (
            "these hidden columns are read".into(),
            hidden_columns.map(|(column, &place)| column_name(place, column.heading())).collect(),
        ),
        (
            format!("these last rows have no zone or roll, and are read as part of `{last_zone}`"),
            row_ranges(&deck.trailing_rows),
        ),
    ];
    let sentences = findings.into_iter().filter(|(_, items)| !items.is_empty()).map(
        |(what, items): (String, _)| {
            format!("In {}, {what}: {}.", grid.short_name, and_list(items))
        },
    );
    grid.warnings.iter().cloned().chain(sentences).collect()
}

/// Every column that has an unknown heading, or has none but holds something in a card's row.
fn ignored_columns(grid: &Grid, deck: &Deck) -> Vec<String> {
    let width = grid.rows.iter().map(Vec::len).max().unwrap_or(0);
    let unread = (0..width).filter(|place| !deck.header.places.values().any(|read| read == place));
    let named = unread.filter_map(|place| {
        let heading = grid.get((deck.header.row, place)).map(GridCell::tidy).unwrap_or_default();
        let is_filled = |&row: &usize| grid.get((row, place)).is_some_and(|cell| !cell.is_blank());
        (!heading.is_empty() || deck.rows_read.iter().any(is_filled))
            .then(|| column_name(place, &heading))
    });
    named.collect()
}

fn column_name(place: usize, heading: &str) -> String {
    match heading {
        "" => format!("{} (no heading)", Grid::letters(place)),
        _ => format!("{} (`{heading}`)", Grid::letters(place)),
    }
}

/// Numbered as a spreadsheet does: `3` or `8-13`.
fn row_ranges(rows: &[usize]) -> Vec<String> {
    let shown = |run: &[usize]| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    rows.chunk_by(|row, next| row + 1 == *next).map(shown).collect()
}
