//! A table in a text file, with commas, semicolons, tabs or bars between its cells.

use std::cmp::Reverse;
use std::path::Path;

use super::decoding::file_name;
use super::grid::{Candidate, IsHeader};
use super::{Error, Grid, GridCell, Result, Source};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// A line with this many cells that are bare numbers is a row of data rather than prose.
const MIN_NUMBERS_IN_ROW: usize = 3;

/// Tries each delimiter, and prefers the one that gives a header row.
pub(super) fn read(source: &Source, is_header: IsHeader) -> Result<Grid> {
    // The added line end lets a quote that is left open on the last line be found like any other.
    let text = format!("{}\n", source.text());
    let candidates = DELIMITERS.into_iter().map(|delimiter| {
        let mut grid = Grid {
            name: source.name().into(),
            short_name: file_name(Path::new(source.name())),
            delimiter,
            warnings: source.notice().into_iter().collect(),
            ..Grid::default()
        };
        let problem = split(&text, &mut grid).err();
        Candidate { grid, problem }
    });
    let likeliest = candidates.min_by_key(|Candidate { grid, problem }| {
        let width = grid.rows.iter().map(Vec::len).max();
        Reverse((grid.has_header(is_header), problem.is_some(), width))
    });
    likeliest.expect("there are delimiters").accept()
}

fn split(text: &str, grid: &mut Grid) -> Result<()> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(grid.delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut start, mut row) = (csv::StringRecord::new(), 0, 0);
    while reader
        .read_record(&mut record)
        .map_err(|e| Error::refusal(e.to_string()).within(&grid.name))?
    {
        let end = reader.position().byte() as usize;
        let written = &text[start..end];
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        row += written.bytes().take_while(|&byte| byte == b'\n').count();
        for (column, cell) in record.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let delimiter = char::from(grid.delimiter);
            if is_unclosed(cell, written, delimiter) || holds_a_row(cell, record.len(), delimiter) {
                return Err(Error::refusal("the quote (\") that opens this cell is not closed, so the cell takes in what follows")
                    .within(grid.place((row, column)))
                    .hint("close the quote, or remove it"));
            }
            grid.put((row, column), GridCell::new(cell))?;
        }
        (start, row) = (end, row + 1);
    }
    Ok(())
}

/// The csv reader takes any quoting without complaint, so look for the cell as it should be written.
fn is_unclosed(cell: &str, written: &str, delimiter: char) -> bool {
    let is_quoted =
        |inside: &str| written.contains(&format!("\"{}\"", inside.replace('"', "\"\"")));
    cell.contains([delimiter, '\n']) && !is_quoted(cell) && !is_quoted(cell.trim_end_matches(' '))
}

/// Two stray quotes, such as ditto marks, make one valid cell of the rows between them.
fn holds_a_row(cell: &str, width: usize, delimiter: char) -> bool {
    let is_row = |line: &str| {
        line.split(delimiter).filter(|part| part.parse::<i64>().is_ok()).count()
            >= MIN_NUMBERS_IN_ROW
    };
    cell.contains('\n') && cell.split(delimiter).count() >= width && cell.lines().any(is_row)
}
