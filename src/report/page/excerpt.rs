//! The part of a result's table that is shown. A page is made from these alone, so it shows what
//! the CSV files hold.

use std::collections::{BTreeMap, HashMap};

use maud::{Markup, html};

use crate::data::{DataTable, SheetRow};
use crate::run::DEFAULT_DIFFICULTY;
use crate::stats::Estimate;

/// With more charts in a section, a page would be too long to read or to send.
pub(super) const MAX_CHARTS: usize = 12;

/// The columns that say which row of the run a line is of.
pub(super) const ROW: [&str; 3] = ["policy", "difficulty", "variant"];

/// By the name of their table.
pub(super) struct Excerpts(pub BTreeMap<String, Excerpt>);

impl Excerpts {
    pub fn lines(&self, name: &str) -> Vec<ExcerptRow<'_>> {
        self.0.get(name).map(Excerpt::lines).unwrap_or_default()
    }

    /// The section for a table, if the run has any lines for it.
    pub fn section(&self, name: &str, make: impl FnOnce(&[ExcerptRow]) -> Markup) -> Markup {
        let lines = self.lines(name);

        html! { @if !lines.is_empty() { (make(&lines)) } }
    }
}

pub(super) struct Excerpt {
    pub columns: Vec<String>,
    rows: Vec<csv::StringRecord>,
    /// How many rows of the run the file has lines for, if a [`Filter`] counted them.
    rows_in_file: usize,
}

/// The lines of a file that a page can show. The rest are not kept, for they may be millions.
pub(super) struct Filter {
    /// The only variant to keep.
    pub variant: Option<&'static str>,
    /// The columns that name a row of the run, if each row gets charts of its own.
    pub rows_by: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub(super) struct ExcerptRow<'a> {
    table: &'a Excerpt,
    cells: &'a csv::StringRecord,
}

impl Excerpt {
    pub fn read(source: &DataTable, filter: &Filter) -> Self {
        let mut table = Self { columns: Vec::new(), rows: Vec::new(), rows_in_file: 0 };
        let (mut is_shown, mut lacks_usual) = (HashMap::new(), true);
        for row in source.rows() {
            if filter.variant.is_some_and(|variant| row.text("variant") != variant) {
                continue;
            }
            let name: Vec<_> = filter.rows_by.iter().map(|by| row.text(by).into_owned()).collect();
            let rows_before = is_shown.len();
            let is_kept = *is_shown.entry(name).or_insert_with(|| {
                let is_first_usual = lacks_usual && row.text("difficulty") == DEFAULT_DIFFICULTY;
                lacks_usual &= !is_first_usual;
                rows_before < MAX_CHARTS || is_first_usual
            });
            if is_kept {
                table.add(&row);
            }
        }
        table.rows_in_file = is_shown.len();
        table
    }

    fn add(&mut self, row: &SheetRow) {
        for (column, _) in &row.0 {
            if !self.columns.contains(column) {
                self.columns.push(column.clone());
            }
        }
        self.rows.push(self.columns.iter().map(|column| row.text(column).into_owned()).collect());
    }

    pub fn lines(&self) -> Vec<ExcerptRow<'_>> {
        self.rows.iter().map(|cells| ExcerptRow { table: self, cells }).collect()
    }
}

impl<'a> ExcerptRow<'a> {
    pub fn rows_in_file(self) -> usize {
        self.table.rows_in_file
    }

    /// Empty if there is no such column.
    pub fn text(self, column: &str) -> &'a str {
        let place = self.table.columns.iter().position(|known| known == column);
        place.and_then(|place| self.cells.get(place)).unwrap_or_default()
    }

    pub fn number(self, column: &str) -> Option<f64> {
        self.text(column).parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn estimate(self, [value, low, high]: [&str; 3]) -> Option<Estimate> {
        Some(Estimate {
            value: self.number(value)?,
            low: self.number(low)?,
            high: self.number(high)?,
        })
    }

    /// The texts of these columns that are not empty.
    pub fn label(self, columns: &[&str]) -> String {
        let part = |&column: &&str| match self.text(column) {
            "" => None,
            seat if column == "seat" => Some(format!("seat {seat}")),
            text => Some(text.to_owned()),
        };
        columns.iter().filter_map(part).collect::<Vec<_>>().join(", ")
    }
}

/// The lines with each [`ExcerptRow::label`], in the order in which the labels first come.
pub(super) fn grouped_by<'a>(
    lines: &[ExcerptRow<'a>],
    columns: &[&str],
) -> Vec<(String, Vec<ExcerptRow<'a>>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for &line in lines {
        let place = *places.entry(line.label(columns)).or_insert_with_key(|label| {
            groups.push((label.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(line);
    }
    groups
}

/// Those of the columns that tell the lines apart, or else all of them.
pub(super) fn telling<'c>(lines: &[ExcerptRow], columns: &[&'c str]) -> Vec<&'c str> {
    let differs =
        |column: &&str| lines.iter().any(|line| line.text(column) != lines[0].text(column));
    Some(columns.iter().copied().filter(differs).collect::<Vec<_>>())
        .filter(|some| !some.is_empty())
        .unwrap_or(columns.into())
}
