//! A run's manifest and tables, read together.

use crate::data::{DataTable, SheetRow};
use crate::store::{Manifest, RowName};

#[derive(Clone, Copy)]
pub(super) struct StoredRun<'a> {
    pub manifest: &'a Manifest,
    pub tables: &'a [DataTable],
}

impl StoredRun<'_> {
    /// The rows of a table, made as they are asked for. A run keeps no table that is empty.
    pub fn lines(self, table: &str) -> Box<dyn Iterator<Item = SheetRow>> {
        DataTable::rows_of(self.tables, table)
    }
}

/// The policy and any difficulty, as in `balanced on normal`.
pub(super) fn row_title(row: &RowName) -> String {
    match row.difficulty.as_str() {
        "" => row.policy.clone(),
        difficulty => format!("{} on {difficulty}", row.policy),
    }
}
