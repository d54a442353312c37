//! A spreadsheet's cells, from CSV, TSV or xlsx, and the header that says what its columns hold.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::source::read_bytes;
use super::{Error, Result, Source, grouped, workbook};

pub(super) const MOST_ROWS: usize = 20_000;
pub(super) const MOST_COLUMNS: usize = 200;
const DELIMITERS: [u8; 4] = *b",;\t|";

#[derive(Clone)]
pub(crate) struct Grid {
    /// The file, and in a workbook the sheet.
    pub name: String,
    /// Numbered as a spreadsheet shows them, less 1.
    pub rows: Vec<Vec<GridCell>>,
    pub delimiter: u8,
}

#[derive(Clone, Default)]
pub(crate) struct GridCell {
    pub text: String,
    /// What a workbook holds there, if that is no text or number: "a date".
    pub oddity: Option<&'static str>,
}

impl Grid {
    /// Whether a file's name is that of a spreadsheet.
    pub fn is_at(path: &Path) -> bool {
        path.extension().is_some_and(|found| {
            ["csv", "tsv", "xlsx"].iter().any(|known| found.eq_ignore_ascii_case(known))
        })
    }

    pub fn read(path: &Path, is_header: &dyn Fn(&[GridCell]) -> bool) -> Result<Self> {
        Self::parse(path, &read_bytes(path)?, is_header)
    }

    /// The sheet that has a header, or else the likeliest one.
    pub fn parse(
        path: &Path,
        bytes: &[u8],
        is_header: &dyn Fn(&[GridCell]) -> bool,
    ) -> Result<Self> {
        let has_header = |grid: &Self| grid.rows.iter().any(|row| is_header(row));
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::cannot_read(path, "it is an old or a locked workbook")
                .hint("save it as xlsx or CSV"));
        }
        if !bytes.starts_with(b"PK\x03\x04") {
            let source = Source::decode(path, bytes)?;
            let mut tries: Vec<_> =
                DELIMITERS.iter().map(|&delimiter| Self::split(&source, delimiter)).collect();
            let widest = |grid: &Self| grid.rows.iter().map(Vec::len).max();
            tries.sort_by_key(|grid| {
                std::cmp::Reverse(
                    grid.as_ref()
                        .map_or((false, Some(usize::MAX)), |grid| (has_header(grid), widest(grid))),
                )
            });
            return tries.swap_remove(0);
        }
        let mut sheets = workbook::sheets(path, bytes)?;
        sheets.sort_by_key(|sheet| !has_header(sheet));
        match &sheets[..] {
            [] => Err(Error::cannot_read(path, "it has no visible sheet")),
            [first, second, ..] if has_header(second) => Err(Error::refusal(format!(
                "both {} and {} have a header",
                first.name, second.name
            ))
            .hint("hide or remove the sheet that is not wanted")),
            _ => Ok(sheets.swap_remove(0)),
        }
    }

    fn split(source: &Source, delimiter: u8) -> Result<Self> {
        let (mut grid, text) = (
            Self { name: source.name().into(), rows: Vec::new(), delimiter },
            source.text().as_bytes(),
        );
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        for record in reader.records() {
            let record =
                record.map_err(|error| Error::refusal(format!("{}: {error}", grid.name)))?;
            // The reader passes over empty lines, which a spreadsheet shows as rows.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let row =
                grid.rows.len() + text[start..].iter().take_while(|&&byte| byte == b'\n').count();
            for (column, text) in
                record.iter().enumerate().filter(|(column, text)| *column == 0 || !text.is_empty())
            {
                grid.put((row, column), GridCell { text: text.into(), oddity: None })?;
            }
        }
        Ok(grid)
    }

    pub fn put(&mut self, (row, column): (usize, usize), cell: GridCell) -> Result<()> {
        if row >= MOST_ROWS || column >= MOST_COLUMNS {
            let limit = format!(
                "the limit is {} rows and {MOST_COLUMNS} columns",
                grouped(MOST_ROWS as u64)
            );
            return if cell.text.trim().is_empty() {
                Ok(())
            } else {
                Err(Error::refusal(limit).within(self.place((row, column))))
            };
        }
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), GridCell::default());
        cells[column] = cell;
        Ok(())
    }

    /// As a spreadsheet's user would find it.
    pub fn place(&self, (row, column): (usize, usize)) -> String {
        let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
        let letters = letters.fold(String::new(), |later, rest| {
            format!("{}{later}", char::from(b'A' + (rest % 26) as u8))
        });
        format!("{}, row {}, column {letters}", self.name, row + 1)
    }

    /// With a byte-order mark where Excel needs one to read it as UTF-8.
    pub fn to_csv(&self, inert: impl Fn(&str) -> String) -> Vec<u8> {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let is_ascii = self.rows.iter().flatten().all(|cell| cell.text.is_ascii());
        let start = if is_ascii { Vec::new() } else { "\u{feff}".into() };
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(start);
        for row in &self.rows {
            let cells = (0..width)
                .map(|column| row.get(column).map_or(String::new(), |cell| inert(&cell.text)));
            writer.write_record(cells).expect("writing to memory cannot fail");
        }
        writer.into_inner().expect("writing to memory cannot fail")
    }
}

impl GridCell {
    /// Without stray spaces, or the mark that keeps text from being taken for a formula.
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
