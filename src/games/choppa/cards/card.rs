//! One zone card, between a sheet and a rules file.

use std::collections::BTreeMap;

use super::columns::Column;

/// One zone's values, as a clean sheet would show them. Each is under its column and its line,
/// which is its roll, its path's or its trigger's number from 1, or 0 for what belongs to the whole card.
pub(super) type Card = BTreeMap<(Column, u8), Entry>;

#[derive(Default)]
pub(super) struct Entry {
    pub text: String,
    /// The row and the column of each cell that gave it, or of the blank one that could have.
    pub cells: Vec<(usize, usize)>,
}

/// The key under which a card keeps its first `zone` cell as it was typed. That text is the zone's
/// name if the sheet gives none.
pub(super) const AS_TYPED: (Column, u8) = (Column::Zone, 1);

pub(super) fn text(card: &Card, column: Column, line: u8) -> &str {
    card.get(&(column, line)).map_or("", |entry| &entry.text)
}

pub(super) fn paths(card: &Card) -> u8 {
    lines(card, Column::Spaces)
}

pub(super) fn lines(card: &Card, column: Column) -> u8 {
    card.range((column, 0)..=(column, u8::MAX)).count() as u8
}
