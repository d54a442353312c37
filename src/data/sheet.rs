//! A table that is being filled in, row by row.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::Cell;
use crate::stats::Estimate;

/// A named table. A row that lacks one of the columns is blank there.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) name: &'static str,
    pub(crate) rows: Vec<SheetRow>,
}

/// One observation: a value under each column's name.
#[derive(Clone, Debug, Default)]
pub struct SheetRow(pub(crate) Vec<(String, Cell)>);

impl Sheet {
    /// An empty table that will be written to `name.csv`.
    pub fn new(name: &'static str) -> Self {
        Self { name, rows: Vec::new() }
    }

    /// Adds a row, to be filled with [`SheetRow::cell`].
    pub fn row(&mut self) -> &mut SheetRow {
        self.rows.push(SheetRow::default());
        self.rows.last_mut().expect("a row was just added")
    }
}

impl Serialize for SheetRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(column, cell)| (column, cell)))
    }
}

/// A column's name for something that the user has named. If the table has a column of that name
/// already, in any letter case, it gets `prefix` before it.
pub(crate) fn free_column(name: &str, prefix: &str, taken: &[&str], others: &[&str]) -> String {
    let is_in = |names: &[&str], name: &str| names.iter().any(|n| n.eq_ignore_ascii_case(name));
    let mut column = name.to_owned();
    while is_in(taken, &column) || (column != name && is_in(others, &column)) {
        column.insert_str(0, prefix);
    }
    column
}

impl SheetRow {
    /// Adds the next column's value.
    pub fn cell(&mut self, column: impl Into<String>, value: impl Into<Cell>) -> &mut Self {
        self.0.push((column.into(), value.into()));
        self
    }

    /// The value in a column, if the row has that column.
    pub fn get(&self, column: &str) -> Option<&Cell> {
        self.0.iter().find(|(name, _)| name == column).map(|(_, cell)| cell)
    }

    /// The number in a column, if there is one.
    pub fn number(&self, column: &str) -> Option<f64> {
        self.get(column)?.number()
    }

    /// The value in a column as text; empty if there is none.
    pub fn text(&self, column: &str) -> Cow<'_, str> {
        self.get(column).map(Cell::text).unwrap_or_default()
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(column, _)| column.as_str())
    }

    /// The number in a column; 0 if it is blank.
    pub(crate) fn amount(&self, column: &str) -> f64 {
        self.number(column).unwrap_or_default()
    }

    /// The whole number in a column; 0 if it is blank.
    pub(crate) fn count(&self, column: &str) -> u64 {
        self.amount(column) as u64
    }

    pub(crate) fn flag(&self, column: &str) -> bool {
        self.get(column).is_some_and(Cell::is_true)
    }

    /// Reads three columns that [`SheetRow::estimate`] always fills.
    pub(crate) fn interval(&self, columns: [&str; 3]) -> Estimate {
        let [value, low, high] = columns.map(|column| self.amount(column));
        Estimate { value, low, high }
    }

    /// Reads three columns that [`SheetRow::estimate`] may have left blank.
    pub(crate) fn get_estimate(&self, columns: [&str; 3]) -> Option<Estimate> {
        self.number(columns[0]).map(|_| self.interval(columns))
    }

    pub(crate) fn is_of(&self, policy: &str, difficulty: &str) -> bool {
        self.text("policy") == policy && self.text("difficulty") == difficulty
    }

    /// Adds a sweep's variant, if the run has any.
    pub(crate) fn variant(&mut self, name: &str) -> &mut Self {
        if name.is_empty() { self } else { self.cell("variant", name) }
    }

    /// Adds a value and the ends of its interval, or three empty cells.
    pub(crate) fn estimate(
        &mut self,
        [value, low, high]: [&str; 3],
        estimate: impl Into<Option<Estimate>>,
    ) -> &mut Self {
        let estimate = estimate.into();
        self.cell(value, estimate.map(|e| e.value))
            .cell(low, estimate.map(|e| e.low))
            .cell(high, estimate.map(|e| e.high))
    }
}
