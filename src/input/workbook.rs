//! The visible sheets of an xlsx file.

use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::grid::MOST_ROWS;
use super::{Error, Grid, GridCell, Result};

/// A small file can unpack to any size, and its cells can share one long text.
const MOST_MEGABYTES_UNPACKED: u64 = 64;

const NO_RESULT: &str =
    "a formula with no stored result (save the file from a spreadsheet program)";

pub(super) fn sheets(path: &Path, bytes: &[u8]) -> Result<Vec<Grid>> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::cannot_read(path, format!("it is no sound xlsx workbook ({cause})"))
            .hint("save it as xlsx or CSV")
    };
    let too_large = || {
        Error::cannot_read(
            path,
            format!("unpacked, it is over the limit of {MOST_MEGABYTES_UNPACKED} MB"),
        )
    };
    let mut room = MOST_MEGABYTES_UNPACKED << 20;
    if unpacked_size(bytes, room).map_err(|error| unreadable(&error))? > room {
        return Err(too_large());
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| {
        (sheet.typ, sheet.visible) == (SheetType::WorkSheet, SheetVisible::Visible)
    });
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let read_sheet = |name: String| {
        let mut grid = Grid {
            name: format!("{}, sheet {name}", path.display()),
            rows: Vec::new(),
            delimiter: b',',
        };
        let merged =
            workbook.merge_cells_by_sheet_name(&name).map_err(|error| unreadable(&error))?;
        let mut put = |grid: &mut Grid, (row, column): (u32, u32), cell: GridCell| {
            let (row, column) = (row as usize, column as usize);
            let gap = row.saturating_sub(grid.rows.len())
                + column.saturating_sub(grid.rows.get(row).map_or(0, Vec::len));
            let size = cell.text.len() + (gap + 1) * size_of::<GridCell>();
            grid.put((row, column), cell)?;
            room.checked_sub(size as u64).map(|left| room = left).ok_or_else(too_large)
        };

        // A formula's result, where the file has it, comes next and takes the place of this.
        let mut formulas =
            workbook.worksheet_cells_reader(&name).map_err(|error| unreadable(&error))?;
        while let Some(found) = formulas.next_formula().map_err(|error| unreadable(&error))? {
            if !found.get_value().is_empty() {
                put(
                    &mut grid,
                    found.get_position(),
                    GridCell { text: "=".into(), oddity: Some(NO_RESULT) },
                )?;
            }
        }
        drop(formulas);
        let mut cells =
            workbook.worksheet_cells_reader(&name).map_err(|error| unreadable(&error))?;
        while let Some(found) = cells.next_cell().map_err(|error| unreadable(&error))? {
            if let Some(cell) = read_cell(found.get_value()) {
                put(&mut grid, found.get_position(), cell)?;
            }
        }

        // A cell that is merged over several rows is read in each, as it is seen in each.
        for Dimensions { start: (first, column), end: (last, _) } in merged {
            let top =
                grid.rows.get(first as usize).and_then(|row| row.get(column as usize)).cloned();
            let rows = first.saturating_add(1)..=last.min(MOST_ROWS as u32);
            rows.zip(top.iter().cycle())
                .try_for_each(|(row, cell)| put(&mut grid, (row, column), cell.clone()))?;
        }
        Ok(grid)
    };
    names.into_iter().map(read_sheet).collect()
}

/// It is counted no further than just past `most`. The sizes that the file states are not trusted.
fn unpacked_size(bytes: &[u8], most: u64) -> io::Result<u64> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    (0..archive.len()).try_fold(0, |size, index| {
        Ok(size + io::copy(&mut archive.by_index(index)?.take(most + 1 - size), &mut io::sink())?)
    })
}

fn read_cell(value: &DataRef) -> Option<GridCell> {
    let (text, oddity) = match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => (number.to_string(), None),
        DataRef::Float(number) => (number.to_string(), None),
        DataRef::Bool(flag) => (flag.to_string(), None),
        DataRef::String(text) => (text.clone(), None),
        DataRef::SharedString(text) => ((*text).into(), None),
        DataRef::DateTime(date) => (date.as_f64().to_string(), Some("a date")),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (text.clone(), Some("a date")),
        DataRef::Error(error) => (error.to_string(), Some("a formula's error")),
    };
    Some(GridCell { text, oddity })
}
