//! A run's manifest and tables, read together.

use crate::data::{DataTable, SheetRow};
use crate::run::DEFAULT_DIFFICULTY;
use crate::store::{Command, Manifest, RowName};

#[derive(Clone, Copy)]
pub(in crate::report) struct StoredRun<'a> {
    pub manifest: &'a Manifest,
    pub tables: &'a [DataTable],
}

impl<'a> StoredRun<'a> {
    /// The first policy at the default difficulty, and the tables with only its lines. Of a `balance` or a
    /// `diff` they are those after the change. The run must have rows.
    pub fn usual_row(self) -> (&'a RowName, Vec<DataTable>) {
        let rows = &self.manifest.rows;
        let place = rows.iter().position(|row| row.difficulty == DEFAULT_DIFFICULTY).unwrap_or(0);
        let row = &rows[place];
        let is_same =
            |other: &&RowName| other.policy == row.policy && other.difficulty == row.difficulty;
        let copies = rows[place..].iter().take_while(is_same).count();
        let is_edited = matches!(self.manifest.run_spec.command, Command::Balance | Command::Diff);
        let kept = if is_edited { 1 } else { 0 };
        (
            row,
            self.tables
                .iter()
                .map(|table| table.of_row(&row.policy, &row.difficulty, (kept, copies)))
                .collect(),
        )
    }

    /// The rows of a table, made as they are asked for. A run keeps no table that is empty.
    pub fn lines(self, table: &str) -> Box<dyn Iterator<Item = SheetRow>> {
        DataTable::rows_of(self.tables, table)
    }
}

/// The policy and any difficulty, as in `balanced on normal`.
pub(in crate::report) fn row_title(row: &RowName) -> String {
    match row.difficulty.as_str() {
        "" => row.policy.clone(),
        difficulty => format!("{} on {difficulty}", row.policy),
    }
}
