//! A table of a result. A large sweep has tens of millions of cells, so the tables that have rows
//! for each line-up are made a line-up at a time, as they are written.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::cell::plain;
use super::{Cell, Sheet, SheetRow, inert};
use crate::input::{Error, Result};

type Rows = Box<dyn Iterator<Item = SheetRow>>;

/// A named table of a result, with typed cells. Its CSV file has the same name, columns and rows.
#[derive(Clone)]
pub struct DataTable {
    name: String,
    rows: Arc<dyn Fn() -> Rows + Send + Sync>,
}

impl DataTable {
    pub(crate) fn in_parts(
        name: &str,
        parts: usize,
        make_part: impl Fn(usize) -> Vec<SheetRow> + Send + Sync + 'static,
    ) -> Self {
        let make_part = Arc::new(make_part);
        let rows = move || -> Rows {
            let make_part = make_part.clone();
            Box::new((0..parts).flat_map(move |part| make_part(part)))
        };
        Self { name: name.into(), rows: Arc::new(rows) }
    }

    /// The table that this program wrote to a file. It holds the file's bytes, and parses rows as
    /// they are asked for.
    pub(crate) fn read(path: &Path, name: &str) -> Result<Self> {
        let csv: Arc<[u8]> = std::fs::read(path).map_err(|e| Error::cannot_read(path, e))?.into();
        let rows = move || -> Rows {
            let mut reader = csv::Reader::from_reader(io::Cursor::new(csv.clone()));
            let columns: Vec<String> =
                reader.headers().into_iter().flatten().map(|name| plain(name).into()).collect();
            Box::new(reader.into_records().flatten().map(move |cells| {
                SheetRow(columns.iter().cloned().zip(cells.iter().map(Cell::from_csv)).collect())
            }))
        };
        Ok(Self { name: name.into(), rows: Arc::new(rows) })
    }

    /// The same table, whose rows end as soon as `stops` holds.
    pub(crate) fn until(&self, stops: impl Fn() -> bool + Clone + Send + Sync + 'static) -> Self {
        let all = self.rows.clone();
        let rows = move || -> Rows {
            let stops = stops.clone();
            Box::new(all().take_while(move |_| !stops()))
        };
        Self { name: self.name.clone(), rows: Arc::new(rows) }
    }

    /// Only the rows of one policy at one difficulty. They are next to each other, so the rows
    /// after them are never made. The run played it `copies` times in a row, in variants or not, and
    /// the one at the place `kept` is taken.
    pub(crate) fn of_row(
        &self,
        policy: &str,
        difficulty: &str,
        (kept, copies): (usize, usize),
    ) -> Self {
        let (all, policy, difficulty) = (self.clone(), policy.to_owned(), difficulty.to_owned());
        Self::in_parts(&self.name, 1, move |_| {
            let is_ours = |row: &SheetRow| row.is_of(&policy, &difficulty);
            let rows: Vec<_> =
                all.rows().skip_while(|row| !is_ours(row)).take_while(is_ours).collect();
            let variants: Vec<_> =
                rows.chunk_by(|a, b| a.text("variant") == b.text("variant")).collect();
            match variants.get(kept).filter(|_| variants.len() > 1) {
                Some(variant) => variant.to_vec(),
                None => rows[..rows.len() / copies].to_vec(),
            }
        })
    }

    pub(crate) fn from_rows(name: &str, rows: Vec<SheetRow>) -> Self {
        Self::in_parts(name, rows.len(), move |row| vec![rows[row].clone()])
    }

    /// The rows of the table with this name; none if there is no such table.
    pub(crate) fn rows_of(tables: &[Self], name: &str) -> Rows {
        match tables.iter().find(|table| table.name == name) {
            Some(table) => (table.rows)(),
            None => Box::new(std::iter::empty()),
        }
    }

    /// Such as `summary`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn file_name(&self) -> String {
        format!("{}.csv", self.name)
    }

    /// Its rows, in order.
    pub fn rows(&self) -> impl Iterator<Item = SheetRow> + use<> {
        (self.rows)()
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows().next().is_none()
    }

    /// Every column of any row, in the order in which they first come.
    pub fn columns(&self) -> Vec<String> {
        let mut columns: Vec<String> = Vec::new();
        for row in self.rows() {
            for (place, (column, _)) in row.0.into_iter().enumerate() {
                if columns.get(place) != Some(&column) && !columns.contains(&column) {
                    columns.push(column);
                }
            }
        }
        columns
    }

    /// Writes the bytes of its CSV file.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (columns, mut csv) = (self.columns(), csv::Writer::from_writer(out));
        if !columns.is_empty() {
            csv.write_record(columns.iter().map(|column| inert(column).into_owned()))?;
        }
        for row in self.rows() {
            for (place, column) in columns.iter().enumerate() {
                let cell =
                    row.0.get(place).into_iter().chain(&row.0).find(|(name, _)| name == column);
                csv.write_field(&*cell.map_or(Cow::Borrowed(""), |(_, cell)| cell.to_csv()))?;
            }
            csv.write_record(None::<&[u8]>)?;
        }
        csv.flush()
    }
}

impl From<Sheet> for DataTable {
    fn from(Sheet { name, rows }: Sheet) -> Self {
        Self::from_rows(name, rows)
    }
}

/// A list with an object for each row.
impl Serialize for DataTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        self.rows().try_for_each(|row| list.serialize_element(&row))?;
        list.end()
    }
}

/// Writes one object: the keys of `facts`, and then each table under its name.
pub(crate) fn write_json(
    facts: &serde_json::Value,
    tables: &[DataTable],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut json = serde_json::Serializer::pretty(&mut *out);
    let mut object = json.serialize_map(None)?;
    for (key, value) in facts.as_object().into_iter().flatten() {
        object.serialize_entry(key, value)?;
    }
    tables.iter().try_for_each(|table| object.serialize_entry(&table.name, table))?;
    SerializeMap::end(object)?;
    writeln!(out)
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
        let mut csv = Vec::new();
        DataTable::from(sheet).write_csv(&mut csv).unwrap();
        assert_eq!(String::from_utf8(csv).unwrap(), expected);
    }
}
