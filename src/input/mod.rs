//! Reading files and flags, and pointing at the mistakes in them.

mod amounts;
pub(crate) mod count;
mod decoding;
pub(crate) mod delimited;
pub(crate) mod document;
pub(crate) mod error;
pub(crate) mod field;
mod finding;
pub(crate) mod grid;
mod grid_file;
pub(crate) mod leaf;
pub(crate) mod lookalikes;
pub(crate) mod names;
mod quoting;
pub(crate) mod rolls;
pub(crate) mod rules_file;
pub(crate) mod setting;
pub(crate) mod source;
pub(crate) mod vary;
pub(crate) mod workbook;

pub(crate) use amounts::{
    MAX_GAMES, check_fraction, check_games, check_gigabytes, check_seconds, check_steps,
};
pub(crate) use count::{parse_count, parse_share};
pub(crate) use document::{Document, FORMAT, check_format};
pub use error::{Error, ErrorKind, ErrorPlace, Result};
pub(crate) use error::{every, together};
pub use field::Field;
pub(crate) use finding::{files_at, read_unless_sheet, real_path};
pub(crate) use grid::{Grid, GridCell};
pub(crate) use leaf::{Leaf, LeafValue, key_fits, leaves};
pub(crate) use names::{and_list, counted, grouped, nearest, plural, unknown_name};
pub(crate) use rolls::{RollTable, parse_rolls};
pub(crate) use rules_file::{MAX_TURNS, RulesFile};
pub(crate) use setting::Setting;
pub(crate) use source::{Place, Source};
pub(crate) use vary::{MAX_VARIANTS, Vary};
