//! A table of results, to be written as a CSV file or as JSON.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::DataTable;
use crate::run::inert;
use crate::stats::Estimate;

/// A named table. A row that lacks one of the columns is blank there.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(super) name: &'static str,
    pub(super) rows: Vec<SheetRow>,
}

/// One observation: a value under each column's name.
#[derive(Clone, Debug, Default)]
pub struct SheetRow(pub(super) Vec<(String, Cell)>);

/// A value in a [`Sheet`], made with `into` from text, a number, a `bool` or an `Option` of one.
#[derive(Clone, Debug)]
pub struct Cell(Value);

#[derive(Clone, Debug)]
enum Value {
    Empty,
    Flag(bool),
    Whole(i128),
    Real(f64),
    Text(String),
}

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

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn file_name(&self) -> String {
        format!("{}.csv", self.name)
    }

    pub(crate) fn to_csv(&self) -> Vec<u8> {
        let mut csv = Vec::new();
        DataTable::from(self.clone()).write_csv(&mut csv).expect("writing to memory cannot fail");
        csv
    }

    /// A list with an object for each row.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self.rows)
    }
}

impl Serialize for SheetRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(column, cell)| (column, cell)))
    }
}

/// A column's name for something that the user has named. If the table has a column of that name
/// already, in any letter case, it gets `prefix` before it.
pub(super) fn free_column(name: &str, prefix: &str, taken: &[&str], others: &[&str]) -> String {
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

    /// Adds a sweep's variant, if the run has any.
    pub(super) fn variant(&mut self, name: &str) -> &mut Self {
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

impl Cell {
    pub(super) fn to_csv(&self) -> Cow<'_, str> {
        match self.0 {
            Value::Empty => "".into(),
            Value::Text(ref text) => inert(text),
            Value::Flag(flag) => flag.to_string().into(),
            Value::Whole(number) => number.to_string().into(),
            Value::Real(number) => rounded(number).to_string().into(),
        }
    }
}

/// To ten significant digits or four decimals, whichever keeps more.
fn rounded(number: f64) -> f64 {
    let text = if number.abs() < 1e6 { format!("{number:.9e}") } else { format!("{number:.4}") };
    // Adding 0 turns −0 into 0.
    text.parse().unwrap_or(number) + 0.0
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Empty => serializer.serialize_none(),
            Value::Text(ref text) => serializer.serialize_str(text),
            Value::Flag(flag) => serializer.serialize_bool(flag),
            Value::Whole(number) => serializer.serialize_i128(number),
            Value::Real(number) => match rounded(number) {
                whole if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                    serializer.serialize_i64(whole as i64)
                }
                number => serializer.serialize_f64(number),
            },
        }
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self(if number.is_finite() { Value::Real(number) } else { Value::Empty })
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self(Value::Text(text.into()))
    }
}

impl From<bool> for Cell {
    fn from(flag: bool) -> Self {
        Self(Value::Flag(flag))
    }
}

macro_rules! cell_from_whole {
    ($($type:ty),*) => {$(
        impl From<$type> for Cell {
            fn from(number: $type) -> Self {
                Self(Value::Whole(number as i128))
            }
        }
    )*};
}
cell_from_whole!(i64, u64, usize);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self(Value::Empty), Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_plain_and_text_is_never_a_formula() {
        let mut sheet = Sheet::new("x");
        sheet
            .row()
            .cell("whole", 3.0)
            .cell("third", -1.0 / 3.0)
            .cell("tiny", 1e-12)
            .cell("shared", 999_999_999_999.5)
            .cell("none", None::<u64>)
            .cell("=name", "=1+1, twice");
        let expected = "whole,third,tiny,shared,none,'=name\n\
                        3,-0.3333333333,0.000000000001,999999999999.5,,\"'=1+1, twice\"\n";
        assert_eq!(String::from_utf8(sheet.to_csv()).unwrap(), expected);
    }
}
