//! Telling prose that was typed into a sheet from the rows of its cards.

use super::columns::Column;
use super::header::Header;
use super::values::clean;
use crate::input::{Grid, GridCell};

/// Whether the row has a valid roll, firepower and alertness, as no title or note does.
pub(super) fn has_contact(grid: &Grid, header: &Header, row: usize) -> bool {
    [Column::Roll, Column::Firepower, Column::Alertness].iter().all(|column| {
        let value = grid
            .get((row, header.places[column]))
            .map(|cell| clean(cell, column.kind(), grid.delimiter));
        matches!(value, Some(Ok(text)) if !text.is_empty())
    })
}

/// A note begins its row with `#`. Its commas may have split it into neighbouring cells.
pub(super) fn is_note(grid: &Grid, header: &Header, row: usize) -> bool {
    let is_filled = |cell: &GridCell| !cell.is_blank();
    let cells = &grid.rows[row];
    let Some(start) = cells.iter().position(is_filled) else { return false };
    let first = cells[start].tidy();
    if !first.starts_with('#') || cells[start].unusual_content.is_some() {
        return false;
    }
    let is_under_zone = start == header.places[&Column::Zone];
    if !is_under_zone && grid.rows[header.row].iter().take(start).any(is_filled) {
        return false;
    }
    let rest = &cells[start + 1..=cells.iter().rposition(is_filled).unwrap_or(start)];
    // No zone begins with `#`, but under another heading `#1` may number a card or name a path.
    let is_prose = is_under_zone
        || first.starts_with("# ")
        || rest.iter().all(|cell| cell.text.starts_with(' ') || cell.text == cells[start].text);
    is_prose && rest.iter().all(is_filled) && !has_contact(grid, header, row)
}

/// Finds a cell such as `“a, b”` that was split at its comma, which shifts the later data one
/// column to the right.
pub(super) fn curly_quoted_cell(grid: &Grid, header: &Header, row: usize) -> Option<usize> {
    let cells = &grid.rows[row];
    let opens = |cell: &GridCell| {
        cell.text
            .trim_start()
            .strip_prefix(['“', '„'])
            .is_some_and(|rest| !rest.contains(['“', '”']))
    };
    let closes = |cell: &GridCell| {
        cell.text.trim_end().strip_suffix(['“', '”']).is_some_and(|rest| !rest.contains(['“', '„']))
    };
    let start = cells.iter().position(opens)?;
    let is_before_data = header.places.values().any(|&place| place >= start);
    (is_before_data && cells[start + 1..].iter().any(closes)).then_some(start)
}
