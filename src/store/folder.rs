//! A folder that is being written to. Each file is complete before it takes its name.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempPath;

use super::lock::Lock;
use super::sealed::digest;
use crate::input::{Error, Result};

const PARTIAL: &str = ".partial-";
/// Work that took less time than this is quicker to redo after a power cut than to flush each time.
const WORTH_FLUSHING: Duration = Duration::from_secs(5);

pub(crate) struct Folder {
    path: PathBuf,
    /// The folders that were made for this one, innermost first.
    created: Vec<PathBuf>,
    lock: Option<Lock>,
    opened: Instant,
    /// Each file's name, digest, and present place.
    staged: Vec<(String, String, TempPath)>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(Error::refusal(format!("{} is a file, not a folder", path.display())));
        }
        let missing = path.ancestors().take_while(|p| !p.as_os_str().is_empty() && !p.exists());
        let created = missing.map(Path::to_owned).collect();
        fs::create_dir_all(path).map_err(|error| Error::cannot_write(path, error))?;
        let lock = Some(Lock::take(path)?);
        let folder = Self {
            path: path.to_owned(),
            created,
            lock,
            opened: Instant::now(),
            staged: Vec::new(),
        };
        // With the lock in hand, any partial file is that of a run that was killed.
        let names = path
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .flat_map(|entry| entry.file_name().into_string());
        names.filter(|name| name.starts_with(PARTIAL)).try_for_each(|name| folder.remove(&name))?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn flush(&self, file: &File) -> io::Result<()> {
        if self.opened.elapsed() > WORTH_FLUSHING { file.sync_data() } else { Ok(()) }
    }

    fn write_aside(&self, name: &str, pieces: &[&[u8]]) -> Result<TempPath> {
        let write = || {
            // `File::create` gives the usual permissions, where a temporary file's are private.
            let made = tempfile::Builder::new()
                .prefix(PARTIAL)
                .make_in(&self.path, |path| File::create_new(path));
            let (mut file, path) = made?.into_parts();
            pieces.iter().try_for_each(|piece| file.write_all(piece))?;
            self.flush(&file).map(|()| path)
        };
        write().map_err(|error| Error::cannot_write(&self.path.join(name), error))
    }

    fn rename(&self, aside: TempPath, name: &str) -> Result<()> {
        let path = self.path.join(name);
        aside.persist(&path).map_err(|error| Error::cannot_write(&path, error.error))
    }

    /// Puts one file in place now.
    pub fn put(&self, name: &str, pieces: &[&[u8]]) -> Result<()> {
        self.rename(self.write_aside(name, pieces)?, name)
    }

    /// Writes a file that [`Folder::commit`] will put in place.
    pub fn stage(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.staged.push((name.into(), digest(bytes), self.write_aside(name, &[bytes])?));
        Ok(())
    }

    /// The staged files' names and digests.
    pub(super) fn digests(&self) -> BTreeMap<String, String> {
        self.staged.iter().map(|(name, digest, _)| (name.clone(), digest.clone())).collect()
    }

    /// In the order in which they were staged.
    pub fn commit(&mut self) -> Result<()> {
        std::mem::take(&mut self.staged)
            .into_iter()
            .try_for_each(|(name, _, aside)| self.rename(aside, &name))
    }

    pub(super) fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Error::cannot_write(&path, error))
            }
            _ => Ok(()),
        }
    }
}

/// A run that is refused leaves neither partial files nor an empty folder.
impl Drop for Folder {
    fn drop(&mut self) {
        self.staged.clear();
        self.lock = None;
        let _ = self.created.iter().try_for_each(fs::remove_dir);
    }
}
