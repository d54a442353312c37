//! Reading files and flags, and pointing at the mistakes in them.

mod count;
mod document;
mod error;
mod field;
mod names;
mod rolls;
mod rules_file;
mod setting;
mod source;

pub(crate) use count::parse_count;
pub(crate) use document::{Document, FORMAT, check_format};
pub use error::{Error, Result};
pub(crate) use error::{ErrorKind, every, together};
pub use field::Field;
pub(crate) use names::{and_list, counted, grouped, plural, unknown_name};
pub(crate) use rolls::RollTable;
pub(crate) use rules_file::{MOST_TURNS, RulesFile};
pub(crate) use setting::Setting;
pub(crate) use source::{Place, Source};
