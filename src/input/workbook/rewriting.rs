//! A workbook written again with some cells changed. Every tab keeps its values; formulas give way
//! to their results, and formatting is not carried over.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs};
use rust_xlsxwriter::{Color, Format, Worksheet};

use super::cells::shown;
use crate::input::grid::Workbook;
use crate::input::{Error, Grid, GridCell, Result};

/// The longest name that Excel allows a tab.
const MAX_NAME: usize = 31;
const MARK: Color = Color::RGB(0xff_e699);

type Cell = ((u32, u32), Data);

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("the workbook could not be written again: {cause}"))
}

impl Workbook {
    /// The bytes of an xlsx file in which the table `original` has become `edited`, with the cells
    /// that differ marked. If `edited` is laid out afresh, the old tab stays too, hidden.
    pub fn rewritten(&self, original: &Grid, edited: &Grid) -> Result<Vec<u8>> {
        let mut source = open_workbook_auto_from_rs(Cursor::new(&*self.bytes)).map_err(failure)?;
        let (mut book, mut names) = (rust_xlsxwriter::Workbook::new(), Vec::new());
        // A fixed date keeps the bytes the same from run to run.
        let date = rust_xlsxwriter::ExcelDateTime::from_ymd(2000, 1, 1).map_err(failure)?;
        book.set_properties(&rust_xlsxwriter::DocProperties::new().set_creation_datetime(&date));
        for tab in
            source.sheets_metadata().to_vec().iter().filter(|tab| tab.typ == SheetType::WorkSheet)
        {
            let (is_table, is_in_place) = (tab.name == self.tab, edited.workbook.is_some());
            if is_table && !is_in_place {
                let sheet = book
                    .add_worksheet()
                    .set_name(free_name(&tab.name, &mut names))
                    .map_err(failure)?;
                write_changes(sheet.set_active(true), &Grid::default(), edited, &Format::new())?;
            }
            let sheet =
                book.add_worksheet().set_name(free_name(&tab.name, &mut names)).map_err(failure)?;
            sheet.set_hidden(tab.visible != SheetVisible::Visible || (is_table && !is_in_place));
            let cells = cells_of(&mut source, &tab.name)?;
            if is_table && is_in_place {
                // The table has a merged cell's value in every cell that it covers.
                write_changes(sheet.set_active(true), &Grid::default(), original, &Format::new())?;
            }
            cells.iter().try_for_each(|cell| write_value(sheet, cell))?;
            if is_table && is_in_place {
                write_changes(
                    sheet,
                    original,
                    edited,
                    &Format::new().set_background_color(MARK).set_bold(),
                )?;
            }
        }
        book.save_to_buffer().map_err(failure)
    }
}

/// An ods tab may have a name that xlsx does not allow.
fn free_name(name: &str, taken: &mut Vec<String>) -> String {
    let allowed: String =
        name.replace(['[', ']', ':', '*', '?', '/', '\\'], "_").trim_matches('\'').into();
    let numbered = |number: usize| {
        let suffix =
            if number == 1 && !allowed.is_empty() { String::new() } else { format!(" ({number})") };
        allowed.chars().take(MAX_NAME - suffix.len()).collect::<String>() + &suffix
    };
    let name =
        (1..).map(numbered).find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default();
    taken.push(name.to_lowercase());
    name
}

fn cells_of(source: &mut Sheets<Cursor<&[u8]>>, tab: &str) -> Result<Vec<Cell>> {
    // A range holds every cell between its corners, so xlsx is read a cell at a time instead.
    if let Sheets::Xlsx(book) = source {
        let (mut reader, mut cells) =
            (book.worksheet_cells_reader(tab).map_err(failure)?, Vec::new());
        while let Some(cell) = reader.next_cell().map_err(failure)? {
            cells.push((cell.get_position(), cell.get_value().clone().into()));
        }
        return Ok(cells);
    }
    let values = source.worksheet_range(tab).map_err(failure)?;
    let (top, left) = values.start().unwrap_or_default();
    let placed = |(row, column, value): (usize, usize, &Data)| {
        ((top + row as u32, left + column as u32), value.clone())
    };
    Ok(values.used_cells().map(placed).collect())
}

fn write_value(sheet: &mut Worksheet, ((row, column), value): &Cell) -> Result<()> {
    let (row, column, cell) = (*row, u16::try_from(*column).map_err(failure)?, shown(value));
    let date = cell.unusual_content.filter(|&kind| kind == GridCell::DATE);
    let written = match (
        value,
        date.and_then(|_| rust_xlsxwriter::ExcelDateTime::parse_from_str(&cell.text).ok()),
    ) {
        (Data::Empty, _) => return Ok(()),
        (_, Some(date)) => {
            let layout = match [cell.text.contains('-'), cell.text.contains(':')] {
                [true, true] => "yyyy-mm-dd hh:mm:ss",
                [true, false] => "yyyy-mm-dd",
                _ => "[h]:mm:ss",
            };
            sheet.write_datetime_with_format(
                row,
                column,
                date,
                &Format::new().set_num_format(layout),
            )
        }
        (Data::Float(number), _) => sheet.write_number(row, column, *number),
        (Data::Int(number), _) => sheet.write_number(row, column, *number as f64),
        (Data::Bool(flag), _) => sheet.write_boolean(row, column, *flag),
        _ => sheet.write_string(row, column, cell.text),
    };
    written.map(drop).map_err(failure)
}

/// Writes the cells of `new` that `old` does not have.
fn write_changes(sheet: &mut Worksheet, old: &Grid, new: &Grid, format: &Format) -> Result<()> {
    for (row, cells) in new.rows.iter().enumerate() {
        for (column, GridCell { text, .. }) in cells.iter().enumerate() {
            if old.get((row, column)).map_or("", |cell| &cell.text) == text {
                continue;
            }
            let (row, column) = (row as u32, column as u16);
            let written =
                match text.parse::<i32>().ok().filter(|number| number.to_string() == *text) {
                    Some(number) => sheet.write_number_with_format(row, column, number, format),
                    None => sheet.write_string_with_format(row, column, text, format),
                };
            written.map_err(failure)?;
        }
    }
    Ok(())
}
