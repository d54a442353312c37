//! The row of a zones sheet that names its columns.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::{COLUMNS, Column};
use crate::input::{Error, Grid, GridCell, Result, and_list, nearest};

const REQUIRED: [Column; 6] = [
    Column::Zone,
    Column::Roll,
    Column::Contact,
    Column::Firepower,
    Column::Alertness,
    Column::Spaces,
];

/// A row with this many known headings is the header. A title has fewer.
const MIN_HEADINGS: usize = 4;

pub(super) fn is_header(row: &[GridCell]) -> bool {
    let filled = row.iter().filter(|cell| !cell.text.is_empty());
    row.len() >= MIN_HEADINGS
        && filled
            .filter_map(Column::under)
            .filter(|column| !column.is_special())
            .collect::<BTreeSet<_>>()
            .len()
            >= MIN_HEADINGS
}

/// A note may list the headings, so a row that begins with `#` is the header only if no other is.
fn header_row(grid: &Grid) -> Option<usize> {
    let mut headers = (0..grid.rows.len()).filter(|&row| is_header(&grid.rows[row])).peekable();
    let first = *headers.peek()?;
    let is_marked = |row: usize| {
        let start = grid.rows[row].iter().find(|cell| !cell.is_blank()).map(GridCell::tidy);
        start.is_some_and(|text| text.starts_with('#') && text != "#")
    };
    headers.find(|&row| !is_marked(row)).or(Some(first))
}

/// The heading that `key` seems to misspell, or that shares a word with it.
fn resembled<'a>(key: &str, headings: &'a [String]) -> Option<&'a str> {
    let misspelt = nearest(key, headings).filter(|meant| strsim::jaro_winkler(meant, key) > 0.85);
    let shares_word = |heading: &&String| {
        key.split('_').any(|word| word.len() > 3 && heading.split('_').any(|own| own == word))
    };
    misspelt.or_else(|| headings.iter().find(shares_word).map(String::as_str))
}

pub(super) struct Header {
    pub row: usize,
    pub places: BTreeMap<Column, usize>,
}

impl Header {
    pub fn find(grid: &Grid) -> Result<Self> {
        let layout = "`init choppa DIR` writes a sheet to start from";
        let row = header_row(grid).ok_or_else(|| {
            Error::refusal(format!(
                "{} has no header row with {}",
                grid.name,
                and_list(REQUIRED.map(Column::heading))
            ))
            .hint(layout)
        })?;
        let (mut places, mut others) = (BTreeMap::new(), Vec::new());
        for (place, cell) in grid.rows[row].iter().enumerate() {
            match Column::under(cell) {
                Some(column) if places.insert(column, place).is_some() => {
                    return Err(Error::refusal(format!(
                        "there are two columns for `{}`",
                        column.heading()
                    ))
                    .within(grid.place((row, place))));
                }
                None if !cell.as_key().is_empty() => others.push((place, cell)),
                _ => {}
            }
        }
        let absent: Vec<String> = COLUMNS
            .iter()
            .filter(|spec| !places.contains_key(&spec.column) && !spec.column.is_special())
            .map(|spec| spec.heading.into())
            .collect();
        for (place, cell) in &others {
            // Unknown columns are ignored, so refuse one that looks like a misspelling of a missing
            // column. Those of special rules are seldom there, so their words are free for other uses.
            if let Some(meant) = resembled(&cell.as_key(), &absent) {
                return Err(Error::refusal(format!("unknown column `{}`", cell.tidy()))
                    .within(grid.place((row, *place)))
                    .hint(format!("did you mean `{meant}`? If not, rename it, or add an empty `{meant}` column")));
            }
        }
        if let Some(column) = REQUIRED.iter().find(|column| !places.contains_key(column)) {
            return Err(Error::refusal(format!(
                "{}, row {}: the header has no `{}`",
                grid.name,
                row + 1,
                column.heading()
            ))
            .hint(layout));
        }
        Ok(Self { row, places })
    }
}
