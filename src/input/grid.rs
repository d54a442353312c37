//! A spreadsheet's cells, from a text file or a workbook.

use std::collections::BTreeSet;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::{Error, Result, grouped};

pub(super) const MAX_ROWS: usize = 20_000;
pub(super) const MAX_COLUMNS: usize = 200;

/// Tells the row that names the columns from titles, notes and data.
pub(super) type IsHeader<'a> = &'a dyn Fn(&[GridCell]) -> bool;

#[derive(Clone)]
pub(crate) struct Grid {
    /// The file, and in a workbook the sheet.
    pub name: String,
    /// `name` without the file's folder, for warnings that are stored with results.
    pub short_name: String,
    /// Index 0 is the spreadsheet's row 1. Blank rows keep their places.
    pub rows: Vec<Vec<GridCell>>,
    pub delimiter: u8,
    pub hidden_rows: BTreeSet<usize>,
    pub hidden_columns: BTreeSet<usize>,
    /// Warnings about the file as a whole.
    pub warnings: Vec<String>,
    /// The workbook that it was read from, if any.
    pub workbook: Option<Workbook>,
}

/// The file of a workbook, and the name of the tab that has the table.
#[derive(Clone)]
pub(crate) struct Workbook {
    pub(super) bytes: Arc<[u8]>,
    pub(super) tab: String,
}

#[derive(Clone, Default)]
pub(crate) struct GridCell {
    pub text: String,
    /// What the cell holds if that is neither text nor a number, such as "a date".
    pub unusual_content: Option<&'static str>,
}

/// One tab of a workbook, or one way to split a text file. Its problem is reported only if this
/// candidate is chosen.
pub(super) struct Candidate {
    /// As far as it could be read.
    pub grid: Grid,
    pub problem: Option<Error>,
}

impl Candidate {
    pub fn accept(self) -> Result<Grid> {
        self.problem.map_or(Ok(self.grid), Err)
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            name: String::new(),
            short_name: String::new(),
            rows: Vec::new(),
            delimiter: b',',
            hidden_rows: BTreeSet::new(),
            hidden_columns: BTreeSet::new(),
            warnings: Vec::new(),
            workbook: None,
        }
    }
}

impl Grid {
    pub(super) fn has_header(&self, is_header: IsHeader) -> bool {
        self.rows.iter().any(|row| is_header(row))
    }

    pub fn get(&self, (row, column): (usize, usize)) -> Option<&GridCell> {
        self.rows.get(row)?.get(column)
    }

    pub fn put(&mut self, (row, column): (usize, usize), cell: GridCell) -> Result<()> {
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            if cell.text.trim().is_empty() {
                return Ok(());
            }
            let limit =
                format!("the limit is {} rows and {MAX_COLUMNS} columns", grouped(MAX_ROWS as u64));
            return Err(Error::refusal(limit).within(self.place((row, column))));
        }
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), GridCell::default());
        cells[column] = cell;
        Ok(())
    }

    /// Names a cell for a message, as in `zones.csv, row 3, column B`.
    pub fn place(&self, (row, column): (usize, usize)) -> String {
        format!("{}, row {}, column {}", self.name, row + 1, Self::letters(column))
    }

    /// `A` for column 0, and `AA` for column 26.
    pub fn letters(column: usize) -> String {
        let digits = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
        digits.fold(String::new(), |later, rest| {
            format!("{}{later}", char::from(b'A' + (rest % 26) as u8))
        })
    }

    /// The cells as CSV, each passed through `escape`. Text that is not ASCII gets a byte-order
    /// mark, which Excel needs to read UTF-8.
    pub fn to_csv(&self, escape: impl Fn(&str) -> String) -> Vec<u8> {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let is_ascii = self.rows.iter().flatten().all(|cell| cell.text.is_ascii());
        let start = if is_ascii { Vec::new() } else { "\u{feff}".into() };
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(start);
        for row in &self.rows {
            let cells = (0..width)
                .map(|column| row.get(column).map_or(String::new(), |cell| escape(&cell.text)));
            writer.write_record(cells).expect("writing to memory cannot fail");
        }
        writer.into_inner().expect("writing to memory cannot fail")
    }
}

impl GridCell {
    /// The `unusual_content` of a date or a time.
    pub const DATE: &str = "a date";

    pub fn new(text: &str) -> Self {
        Self { text: text.into(), unusual_content: None }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty() || self.tidy().is_empty()
    }

    /// The text without stray spaces, invisible characters, or the leading `'` that stops a
    /// spreadsheet from reading it as a formula or a number.
    pub fn tidy(&self) -> String {
        let text =
            self.text.replace(['\u{200b}', '\u{feff}', '\u{2060}', '\u{200e}', '\u{200f}'], "");
        let text: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        let is_marked =
            |rest: &&str| rest.starts_with(|c: char| "=+-@".contains(c) || c.is_ascii_digit());
        let unquoted = || {
            text.strip_prefix('"')?
                .strip_suffix('"')
                .filter(|inside| self.text.starts_with(' ') && !inside.contains('"'))
        };
        text.strip_prefix('\'').filter(is_marked).or_else(unquoted).unwrap_or(&text).into()
    }

    /// In lower case, with `_` between its words.
    pub fn as_key(&self) -> String {
        let text = self.tidy().to_lowercase();
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("_")
    }
}
