//! Keeps two programs out of one folder. The system frees the lock however its holder ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::input::{Error, Result};

const FILE: &str = ".lock";

pub(super) struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(|error| Error::cannot_write(folder, error))?;
        // A file system that has no locks is used without one.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !is_at(&file, &path) {
            return Err(Error::refusal(format!("another run is writing to {}", folder.display()))
                .hint("wait for it to end, or choose another folder with --out"));
        }
        Ok(Self { path, _held: file })
    }
}

/// The last holder may have removed the file between our opening and locking it.
#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|ours| path.metadata().is_ok_and(|there| ours.ino() == there.ino()))
}

#[cfg(not(unix))]
fn is_at(_file: &File, path: &Path) -> bool {
    path.exists()
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
