//! The folder of a command that writes only tables.

use std::path::{Path, PathBuf};

use super::console;
use crate::input::Result;
use crate::store::{Intent, OutputDir, OutputKind};

/// The default folder is for the latest tables, whatever they were of. A folder that the user
/// names keeps its tables, unless the very same command is repeated.
pub(super) fn claim_tables(
    command: &'static str,
    out: Option<&Path>,
    force: bool,
) -> Result<(OutputDir, PathBuf)> {
    let path = out.map_or_else(|| Path::new("results").join(command), PathBuf::from);
    let asked = out.map_or(String::new(), |_| console::command_line());
    let intent = Intent {
        identity: blake3::hash(asked.as_bytes()).to_string(),
        names: vec![format!("{command}.csv")],
        ..Intent::new(OutputKind::Tables(command), force)
    };
    Ok((OutputDir::claim(&path, intent)?.0, path))
}
