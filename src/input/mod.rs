//! Reading files and flags, and pointing at the mistakes in them.

pub(crate) mod count;
pub(crate) mod delimited;
pub(crate) mod document;
pub(crate) mod error;
pub(crate) mod field;
pub(crate) mod grid;
pub(crate) mod leaf;
pub(crate) mod lookalikes;
pub(crate) mod names;
pub(crate) mod rolls;
pub(crate) mod rules_file;
pub(crate) mod setting;
pub(crate) mod source;
pub(crate) mod vary;
pub(crate) mod workbook;

pub(crate) use count::{parse_count, parse_share};
pub(crate) use document::{Document, FORMAT, check_format};
pub use error::{Error, Result};
pub(crate) use error::{ErrorKind, every, together};
pub use field::Field;
pub(crate) use grid::{Grid, GridCell};
pub(crate) use leaf::{Leaf, LeafValue, key_fits, leaves};
pub(crate) use names::{and_list, counted, grouped, nearest, plural, unknown_name};
pub(crate) use rolls::{RollTable, parse_rolls};
pub(crate) use rules_file::{MOST_TURNS, RulesFile};
pub(crate) use setting::Setting;
pub(crate) use source::{Place, Source};
pub(crate) use vary::{MOST_VARIANTS, Vary};
