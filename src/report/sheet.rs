//! A table of results, to be written as a CSV file or as JSON.

use serde_json::Value;

use crate::run::inert;
use crate::stats::Estimate;

/// A named table. Every row must have the same columns, in the same order.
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

    pub(crate) fn to_csv(&self) -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        if let Some(first) = self.rows.first() {
            writer.write_record(first.0.iter().map(|(column, _)| inert(column).into_owned()))?;
        }
        for row in &self.rows {
            writer.write_record(row.0.iter().map(|(_, cell)| cell.to_text()))?;
        }
        Ok(writer.into_inner().map_err(|error| error.into_error())?)
    }

    /// A list with an object for each row.
    pub(crate) fn to_json(&self) -> Value {
        let object = |row: &SheetRow| -> Value {
            row.0.iter().map(|(column, cell)| (column.clone(), cell.0.clone())).collect()
        };
        self.rows.iter().map(object).collect()
    }
}

impl SheetRow {
    /// Adds the next column's value.
    pub fn cell(&mut self, column: impl Into<String>, value: impl Into<Cell>) -> &mut Self {
        self.0.push((column.into(), value.into()));
        self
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
    fn to_text(&self) -> String {
        match &self.0 {
            Value::Null => String::new(),
            Value::String(text) => inert(text).into_owned(),
            // JSON's own form would write small numbers with an exponent.
            Value::Number(number) if number.is_f64() => {
                number.as_f64().unwrap_or_default().to_string()
            }
            other => other.to_string(),
        }
    }
}

/// Rounded to ten significant digits or four decimals, whichever keeps more.
impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        let text =
            if number.abs() < 1e6 { format!("{number:.9e}") } else { format!("{number:.4}") };
        let rounded: f64 = text.parse().unwrap_or(number);
        let is_whole = rounded.fract() == 0.0 && rounded.abs() < 1e15;
        Self(if is_whole { (rounded as i64).into() } else { rounded.into() })
    }
}

macro_rules! cell_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self(value.into())
            }
        }
    )*};
}
cell_from!(&str, bool, i64, u64, usize);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self(Value::Null), Into::into)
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
        assert_eq!(String::from_utf8(sheet.to_csv().unwrap()).unwrap(), expected);
    }
}
