//! Which files a path stands for, and whether each is a sheet or TOML.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Error, Grid, Result, Source};

/// The file's text if it is TOML, or `None` if it is a sheet. Either may have any name, so a file
/// with an unknown extension counts as TOML if it has a `format =` or `game =` line.
pub(crate) fn read_unless_sheet(path: &Path) -> Result<Option<Source>> {
    if Grid::is_at(path) {
        return Ok(None);
    }
    if has_extension(path, "toml") {
        return Source::read(path).map(Some);
    }
    let begins_toml = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| ["format", "game"].contains(&key.trim()))
    };
    Ok(Source::read(path).ok().filter(|source| source.text().lines().any(begins_toml)))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The path with its links resolved, or unchanged if that fails.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// The file itself, or a folder's TOML files and zones sheets. Hidden ones, such as the `._x.toml`
/// that macOS leaves, are passed over.
pub(crate) fn files_at(path: &Path, sheet_stem: &str) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
    let is_wanted = |path: &Path| {
        let is_zones = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(sheet_stem));
        let is_sheet = is_zones && (Grid::is_at(path) || has_extension(path, "txt"));
        (is_sheet || has_extension(path, "toml")) && !path.file_name().is_some_and(is_hidden)
    };
    let mut folders = HashSet::new();
    let is_new = |entry: &DirEntry| {
        (entry.depth() == 0 || !is_hidden(entry.file_name()))
            && (!entry.file_type().is_dir() || folders.insert(real_path(entry.path())))
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_new)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            // A loop leads to nothing new, and a broken link matters only if it is named like an input.
            Err(error) => match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) if path.is_dir() || is_wanted(path) => {
                    return Err(Error::cannot_read(path, cause));
                }
                _ => {}
            },
        }
    }
    if files.is_empty() {
        return Err(Error::refusal(format!(
            "{} has no .toml files and no zones sheet",
            path.display()
        )));
    }
    Ok(files)
}
