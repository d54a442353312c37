//! What results are made of: named, typed tables, warnings, and descriptions of charts.

mod card_face;
mod cell;
pub(crate) mod columns;
mod diagram;
mod facts;
mod scale;
pub(crate) mod scene;
mod section;
mod sheet;
mod table;
mod warning;

pub(crate) use card_face::CardFace;
pub use cell::Cell;
pub(crate) use cell::inert;
pub use diagram::Diagram;
pub(crate) use diagram::Layout;
pub(crate) use facts::RunFacts;
pub use scale::Scale;
pub(crate) use section::Presentation;
pub use section::{Chart, Column, Listing, Order, Section};
pub(crate) use sheet::free_column;
pub use sheet::{Sheet, SheetRow};
pub use table::DataTable;
pub(crate) use table::write_json;
pub use warning::Warning;
