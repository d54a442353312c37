//! The table in a workbook, as a spreadsheet program shows it.

mod cells;
mod errors;
mod layout;
mod rewriting;

use std::io::Cursor;
use std::path::Path;

use calamine::{
    Data, Dimensions, Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs,
};

use super::decoding::file_name;
use super::grid::{Candidate, IsHeader, MAX_COLUMNS, MAX_ROWS, Workbook};
use super::{Error, Grid, GridCell, Result};
pub(super) use errors::unreadable;
use layout::{Layout, MAX_UNPACKED_BYTES, Package};

pub(super) const EXTENSIONS: [&str; 8] =
    ["xlsx", "xlsm", "xltx", "xltm", "xlsb", "xls", "ods", "ots"];

pub(super) const UNKNOWN_FORMAT: &str =
    "it is damaged, locked with a password, or in the xls or xlsb format";

type Tabs<'a> = Sheets<Cursor<&'a [u8]>>;

/// The visible tab that has a header, or else the first. `None` if the bytes are no zip file.
///
/// The binary formats, xls and xlsb, are not read: calamine cannot say what is hidden in them or was
/// never calculated, and a damaged xls file makes it panic.
pub(super) fn read(path: &Path, bytes: &[u8], is_header: IsHeader) -> Result<Option<Grid>> {
    let Some(mut package) = Package::open(path, bytes)? else { return Ok(None) };
    let mut workbook = match open_workbook_auto_from_rs(Cursor::new(bytes)) {
        Ok(workbook @ (Sheets::Xlsx(_) | Sheets::Ods(_))) => workbook,
        _ => return Err(unreadable(path, UNKNOWN_FORMAT)),
    };
    let mut tab = choose_tab(path, &mut workbook, is_header)?;
    if let Some(problem) = tab.candidate.problem.take() {
        return Err(problem);
    }
    let layout = match &mut workbook {
        Sheets::Xlsx(book) => Layout {
            merged: book.merge_cells_by_sheet_name(&tab.name).map_err(|e| unreadable(path, e))?,
            ..package.xlsx_layout(&tab.name)?
        },
        _ => package.ods_layout(&tab.name),
    };
    tab.mark_uncalculated(&layout)?;
    layout.merged.iter().try_for_each(|area| tab.fill_merged(area, is_header))?;
    let mut grid = tab.candidate.grid;
    grid.workbook = Some(Workbook { bytes: bytes.into(), tab: tab.name });
    grid.hidden_rows = layout
        .hidden_rows
        .into_iter()
        .flat_map(|rows| rows.take_while(|&row| row < MAX_ROWS))
        .collect();
    grid.hidden_columns = layout
        .hidden_columns
        .into_iter()
        .flat_map(|columns| columns.take_while(|&column| column < MAX_COLUMNS))
        .collect();
    Ok(Some(grid))
}

fn choose_tab<'a>(path: &'a Path, workbook: &mut Tabs, is_header: IsHeader) -> Result<Tab<'a>> {
    let visible = workbook.sheets_metadata().iter().filter(|sheet| {
        (sheet.typ, sheet.visible) == (SheetType::WorkSheet, SheetVisible::Visible)
    });
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let (mut with_header, mut first) = (None::<Tab>, None);
    for name in names {
        let tab = Tab::read(path, workbook, name);
        if !tab.candidate.grid.has_header(is_header) {
            first.get_or_insert(tab);
        } else if let Some(earlier) = &with_header {
            let (earlier, later) = (&earlier.candidate.grid.name, &tab.candidate.grid.name);
            return Err(Error::refusal(format!("both {earlier} and {later} have a header"))
                .hint("hide or remove the sheet that is not wanted"));
        } else {
            with_header = Some(tab);
        }
    }
    with_header.or(first).ok_or_else(|| Error::cannot_read(path, "it has no visible sheet"))
}

struct Tab<'a> {
    path: &'a Path,
    name: String,
    candidate: Candidate,
    formulas: Vec<Formula>,
    /// How much more memory its cells may take. This is counted because many cells can share one
    /// long text in the file.
    bytes_left: u64,
}

struct Formula {
    place: (usize, usize),
    /// Its stored result is 0 or blank, which is what libraries that cannot calculate store.
    may_be_placeholder: bool,
}

impl<'a> Tab<'a> {
    fn read(path: &'a Path, workbook: &mut Tabs, name: String) -> Self {
        let grid = Grid {
            name: format!("{}, sheet {name}", path.display()),
            short_name: format!("{}, sheet {name}", file_name(path)),
            ..Grid::default()
        };
        let candidate = Candidate { grid, problem: None };
        let mut tab =
            Self { path, name, candidate, formulas: Vec::new(), bytes_left: MAX_UNPACKED_BYTES };
        if let Err(problem) = tab.read_cells(workbook) {
            tab.candidate.problem.get_or_insert(problem);
        }
        tab
    }

    fn read_cells(&mut self, workbook: &mut Tabs) -> Result<()> {
        let path = self.path;
        // A range holds every cell between its corners, so xlsx is read a cell at a time instead.
        if let Sheets::Xlsx(book) = workbook {
            let mut reader =
                book.worksheet_cells_reader(&self.name).map_err(|e| unreadable(path, e))?;
            while let Some(cell) =
                reader.next_cell_with_formula().map_err(|e| unreadable(path, e))?
            {
                let place = (cell.pos.0 as usize, cell.pos.1 as usize);
                self.add(place, &cell.value.into(), cell.formula.is_some())?;
            }
            return Ok(());
        }
        let values = workbook.worksheet_range(&self.name).map_err(|e| unreadable(path, e))?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            // The layout tells which ods formulas have no result.
            self.add((row + top as usize, column + left as usize), value, false)?;
        }
        Ok(())
    }

    fn add(&mut self, place: (usize, usize), value: &Data, is_formula: bool) -> Result<()> {
        let cell = match value {
            Data::Empty if is_formula => cells::uncalculated(),
            Data::Empty => return Ok(()),
            _ => cells::shown(value),
        };
        // Keep reading after a row that is too wide, since the header may come later.
        if place.1 >= MAX_COLUMNS && place.0 < MAX_ROWS {
            if self.candidate.problem.is_none() {
                self.candidate.problem = self.candidate.grid.put(place, cell).err();
            }
            return Ok(());
        }
        if is_formula && *value != Data::Empty && place.0 < MAX_ROWS {
            self.formulas
                .push(Formula { place, may_be_placeholder: cells::is_zero_or_blank(value) });
        }
        self.put(place, cell)
    }

    fn put(&mut self, place @ (row, column): (usize, usize), cell: GridCell) -> Result<()> {
        let grid = &mut self.candidate.grid;
        let gap = column.min(MAX_COLUMNS).saturating_sub(grid.rows.get(row).map_or(0, Vec::len));
        let size = cell.text.len() + (gap + 1) * size_of::<GridCell>();
        self.bytes_left =
            self.bytes_left.checked_sub(size as u64).ok_or_else(|| layout::too_large(self.path))?;
        grid.put(place, cell)
    }

    fn mark_uncalculated(&mut self, layout: &Layout) -> Result<()> {
        for &place in &layout.without_result {
            self.put(place, cells::uncalculated())?;
        }
        if !layout.needs_calculating {
            return Ok(());
        }
        let formulas = std::mem::take(&mut self.formulas);
        if formulas.iter().any(|formula| !formula.may_be_placeholder) {
            let grid = &mut self.candidate.grid;
            grid.warnings.push(format!(
                "In {}, formulas count by their stored results, which the workbook marks as due to be calculated again.",
                grid.short_name
            ));
        }
        let mut placeholders = formulas.iter().filter(|formula| formula.may_be_placeholder);
        placeholders.try_for_each(|formula| self.put(formula.place, cells::uncalculated()))
    }

    /// Copies a merged cell's value into every cell that it covers. In the header row it is not
    /// copied sideways, so a wide heading names one column.
    fn fill_merged(&mut self, area: &Dimensions, is_header: IsHeader) -> Result<()> {
        let grid = &self.candidate.grid;
        let (top, left) = (area.start.0 as usize, area.start.1 as usize);
        let Some(first_row) = grid.rows.get(top) else { return Ok(()) };
        let cell = first_row.get(left).cloned().unwrap_or_default();
        let right = if area.end.1 == area.start.1 || is_header(first_row) {
            left
        } else {
            area.end.1 as usize
        };
        let bottom =
            (area.end.0 as usize).min(if cell.is_blank() { grid.rows.len() } else { MAX_ROWS } - 1);
        for row in top..=bottom {
            (left..=right.min(MAX_COLUMNS - 1))
                .try_for_each(|column| self.put((row, column), cell.clone()))?;
        }
        Ok(())
    }
}
