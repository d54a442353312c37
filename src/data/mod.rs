//! What results are made of: named, typed tables, warnings, and descriptions of charts.

mod cell;
pub(crate) mod columns;
mod facts;
mod section;
mod sheet;
mod table;
mod warning;

pub use cell::Cell;
pub(crate) use cell::inert;
pub(crate) use facts::RunFacts;
pub(crate) use section::Presentation;
pub use section::{Chart, Column, Listing, Order, Scale, Section};
pub(crate) use sheet::free_column;
pub use sheet::{Sheet, SheetRow};
pub use table::DataTable;
pub(crate) use table::write_json;
pub use warning::Warning;
