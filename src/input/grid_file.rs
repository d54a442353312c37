//! Reads a spreadsheet file, which may be a workbook or delimited text.

use std::path::Path;

use super::decoding::{check_size, read_bytes};
use super::grid::IsHeader;
use super::{Grid, Result, Source, delimited, workbook};

impl Grid {
    /// Whether a file's name can only be that of a spreadsheet.
    pub fn is_at(path: &Path) -> bool {
        has_extension(path, &["csv", "tsv", "tab"]) || has_extension(path, &workbook::EXTENSIONS)
    }

    /// Reads the tab, or uses the delimiter, that gives a header row. The format is found from the
    /// content, so the file may have any name.
    pub fn read(path: &Path, is_header: IsHeader) -> Result<Self> {
        Self::from_bytes(path, &read_bytes(path)?, is_header)
    }

    /// As [`Grid::read`], where the path is only a name.
    pub fn from_bytes(path: &Path, bytes: &[u8], is_header: IsHeader) -> Result<Self> {
        check_size(path, bytes.len())?;
        if let Some(grid) = workbook::read(path, bytes, is_header)? {
            return Ok(grid);
        }
        match Source::decode(path, bytes) {
            Ok(source) => delimited::read(&source, is_header),
            Err(_) if has_extension(path, &workbook::EXTENSIONS) => {
                Err(workbook::unreadable(path, workbook::UNKNOWN_FORMAT))
            }
            Err(error) => Err(error),
        }
    }
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| known.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
