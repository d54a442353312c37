//! The zone cards as a spreadsheet. A card has a row for each die roll, so there is no range for
//! a spreadsheet to turn into a date. What belongs to the whole card may stand in any of its rows.

mod columns;
mod notes;
mod reading;
mod transcript;
mod values;
mod warnings;
mod writing;

use std::collections::BTreeMap;

use crate::plugin::Cards;
use columns::Column;

pub(super) const CARDS: Cards =
    Cards { is_header: columns::is_header, read: transcript::read, write: writing::write };

/// One zone's values, as a clean sheet would show them. Each is under its column and its line,
/// which is its roll or its path's number from 1, or 0 for what belongs to the whole card.
type Card = BTreeMap<(Column, u8), Entry>;

#[derive(Default)]
struct Entry {
    text: String,
    /// The row and the column of each cell that gave it, or of the blank one that could have.
    cells: Vec<(usize, usize)>,
}
