//! A table of results, to be written as a CSV file or as JSON.

use serde_json::Value;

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

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn to_csv(&self) -> Vec<u8> {
        let mut columns: Vec<&str> = Vec::new();
        for row in &self.rows {
            if !row.0.iter().map(|(column, _)| column).eq(&columns) {
                let new: Vec<_> = row
                    .0
                    .iter()
                    .map(|(column, _)| &**column)
                    .filter(|column| !columns.contains(column))
                    .collect();
                columns.extend(new);
            }
        }
        let line = |row: &SheetRow| {
            let cell = |(place, column): (usize, &&str)| {
                row.0
                    .get(place)
                    .into_iter()
                    .chain(&row.0)
                    .find(|(name, _)| name == column)
                    .map_or(String::new(), |(_, cell)| cell.to_text())
            };
            columns.iter().enumerate().map(cell).collect()
        };
        let header: Vec<String> = columns.iter().map(|column| inert(column).into_owned()).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in
            Some(header).into_iter().filter(|_| !self.is_empty()).chain(self.rows.iter().map(line))
        {
            writer.write_record(record).expect("writing to memory cannot fail");
        }
        writer.into_inner().expect("writing to memory cannot fail")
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
        assert_eq!(String::from_utf8(sheet.to_csv()).unwrap(), expected);
    }
}
