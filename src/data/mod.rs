//! What results are made of: named, typed tables, and warnings.

mod cell;
mod sheet;
mod table;
mod warning;

pub use cell::Cell;
pub(crate) use cell::inert;
pub(crate) use sheet::free_column;
pub use sheet::{Sheet, SheetRow};
pub use table::DataTable;
pub(crate) use table::write_json;
pub use warning::Warning;
