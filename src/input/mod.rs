//! Reading files and flags, and pointing at the mistakes in them.

mod amounts;
mod confinement;
mod count;
mod decoding;
mod delimited;
mod document;
mod error;
mod field;
mod finding;
pub(crate) mod form;
mod grid;
mod grid_file;
pub(crate) mod leaf;
mod lookalikes;
pub(crate) mod names;
pub(crate) mod quoting;
mod rolls;
pub(crate) mod rules_file;
mod setting;
mod sides;
mod source;
mod vary;
mod workbook;

pub(crate) use amounts::{
    MAX_GAMES, check_fraction, check_games, check_gigabytes, check_seconds, check_steps,
};
pub(crate) use confinement::{check_confinement, confined_to};
pub(crate) use count::{parse_count, parse_share};
pub(crate) use decoding::MAX_MEGABYTES;
pub(crate) use decoding::read_bytes;
pub(crate) use document::{Document, FORMAT, RULES_HEADER, check_format};
pub use error::Mistake;
pub use error::{Error, ErrorKind, ErrorPlace, Result};
pub(crate) use error::{FailedGame, every, together};
pub use field::Field;
pub(crate) use finding::{files_at, read_unless_sheet, real_path};
pub(crate) use grid::{Grid, GridCell};
pub(crate) use leaf::edits::{Edit, edits_between};
pub(crate) use leaf::{Leaf, LeafValue, LeftOut, key_fits, leaves};
pub(crate) use names::{and_list, counted, grouped, interned, nearest, plural, unknown_name};
pub(crate) use rolls::{RollTable, parse_rolls};
pub(crate) use rules_file::{MAX_TURNS, RulesFile};
pub(crate) use setting::Setting;
pub(crate) use sides::Sides;
pub(crate) use source::{Place, Source};
pub(crate) use vary::{MAX_VARIANTS, Vary};
