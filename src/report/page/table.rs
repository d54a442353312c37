//! A result's CSV, read back. A page is made from these alone, so it shows what the files hold.

use crate::stats::Estimate;

#[derive(Default)]
pub(super) struct Table {
    pub columns: Vec<String>,
    rows: Vec<csv::StringRecord>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    columns: &'a [String],
    cells: &'a csv::StringRecord,
}

/// Undoes the mark that keeps text from being taken for a formula.
fn plain(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| crate::run::inert(rest) != *rest).unwrap_or(text)
}

impl Table {
    /// The bytes have been written by this program, or checked against their digest.
    pub fn parse(csv: &[u8]) -> Self {
        let mut reader = csv::Reader::from_reader(csv);
        let columns =
            reader.headers().into_iter().flatten().map(|column| plain(column).into()).collect();
        Self { columns, rows: reader.records().flatten().collect() }
    }

    pub fn lines(&self) -> Vec<Line<'_>> {
        self.rows.iter().map(|cells| Line { columns: &self.columns, cells }).collect()
    }
}

impl<'a> Line<'a> {
    /// Empty if there is no such column.
    pub fn text(self, column: &str) -> &'a str {
        let place = self.columns.iter().position(|known| known == column);
        plain(place.and_then(|place| self.cells.get(place)).unwrap_or_default())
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

/// The lines with each [`Line::label`], in the order in which the labels first come.
pub(super) fn grouped_by<'a>(lines: &[Line<'a>], columns: &[&str]) -> Vec<(String, Vec<Line<'a>>)> {
    let (mut groups, mut places) = (Vec::new(), std::collections::HashMap::new());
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
pub(super) fn telling<'c>(lines: &[Line], columns: &[&'c str]) -> Vec<&'c str> {
    let differs =
        |column: &&str| lines.iter().any(|line| line.text(column) != lines[0].text(column));
    Some(columns.iter().copied().filter(differs).collect::<Vec<_>>())
        .filter(|some| !some.is_empty())
        .unwrap_or(columns.into())
}
