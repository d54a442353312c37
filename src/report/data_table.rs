//! A table of a result. A large sweep has tens of millions of cells, so the tables that have rows
//! for each line-up are made a line-up at a time, as they are written.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::{Sheet, SheetRow};
use crate::run::inert;

type MakePart = Arc<dyn Fn(usize) -> Vec<SheetRow> + Send + Sync>;

pub(crate) struct DataTable {
    name: &'static str,
    parts: usize,
    make_part: MakePart,
}

impl DataTable {
    pub(super) fn in_parts(
        name: &'static str,
        parts: usize,
        make_part: impl Fn(usize) -> Vec<SheetRow> + Send + Sync + 'static,
    ) -> Self {
        Self { name, parts, make_part: Arc::new(make_part) }
    }

    pub fn file_name(&self) -> String {
        format!("{}.csv", self.name)
    }

    fn rows(&self) -> impl Iterator<Item = SheetRow> {
        (0..self.parts).flat_map(|part| (self.make_part)(part))
    }

    pub fn is_empty(&self) -> bool {
        self.rows().next().is_none()
    }

    /// Every column of any row, in the order in which they first come.
    fn columns(&self) -> Vec<String> {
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
        Self::in_parts(name, rows.len(), move |row| vec![rows[row].clone()])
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
    tables.iter().try_for_each(|table| object.serialize_entry(table.name, table))?;
    SerializeMap::end(object)?;
    writeln!(out)
}
