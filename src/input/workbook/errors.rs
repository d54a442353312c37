//! The refusal of a workbook that cannot be read.

use std::fmt::Display;
use std::path::Path;

use crate::input::Error;

pub(in crate::input) fn unreadable(path: &Path, cause: impl Display) -> Error {
    Error::cannot_read(path, format!("it is not a readable workbook ({cause})"))
        .hint("save it again as xlsx, ods or CSV")
}
