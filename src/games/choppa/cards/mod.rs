//! The zone cards as a spreadsheet. A card has a row for each die roll, so there is no range for
//! a spreadsheet to turn into a date. What belongs to the whole card may stand in any of its rows.

mod card;
mod columns;
mod effects;
mod header;
mod notes;
mod reading;
mod transcript;
mod values;
mod warnings;
mod writing;

use crate::plugin::Cards;

pub(super) const CARDS: Cards =
    Cards { is_header: header::is_header, read: transcript::read, write: writing::write };
