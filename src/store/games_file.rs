//! `games.csv` while it grows. It outlasts a killed run, and is cut back to the last checkpoint.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Folder;
use super::sealed::{mismatched, open};
use crate::input::{Error, Result};

/// It is written when the games have all been played.
pub(crate) const DECISIONS_FILE: &str = "decisions.csv";

const UNFINISHED: &str = "games.csv.unfinished";
const HEADER_START: &[u8] = b"difficulty,policy,game_index,";

pub(crate) struct GamesFile {
    file: File,
    path: PathBuf,
    hasher: blake3::Hasher,
}

/// The start of the file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Mark {
    bytes: u64,
    digest: String,
}

impl GamesFile {
    pub const NAME: &str = "games.csv";

    pub fn create(folder: &Folder, header: &[u8]) -> Result<Self> {
        let path = folder.path().join(UNFINISHED);
        let file = File::create_new(&path).map_err(|error| Error::cannot_write(&path, error))?;
        let mut games = Self { file, path, hasher: blake3::Hasher::new() };
        games.write(header).map(|()| games)
    }

    pub fn reopen(folder: &Folder, mark: &Mark) -> Result<Self> {
        let [path, finished] = [UNFINISHED, Self::NAME].map(|name| folder.path().join(name));
        // The run may have been killed just after it gave the file its name.
        let found = if !path.exists() && finished.exists() { &finished } else { &path };
        let hasher =
            hash_start(found, mark).map_err(|error| error.hint("start afresh with --force"))?;
        let cut_back = || {
            fs::rename(found, &path)?;
            File::options().write(true).open(&path)?.set_len(mark.bytes)?;
            File::options().append(true).open(&path)
        };
        let file = cut_back().map_err(|error| Error::cannot_write(&path, error))?;
        Ok(Self { file, path, hasher })
    }

    pub fn begins_with(&self, header: &[u8]) -> bool {
        let mut start = vec![0; header.len()];
        File::open(&self.path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == header
    }

    fn written(&self, result: io::Result<()>) -> Result<()> {
        result.map_err(|error| Error::cannot_write(&self.path, error))
    }

    pub fn write(&mut self, rows: &[u8]) -> Result<()> {
        self.hasher.update(rows);
        self.written((&self.file).write_all(rows))
    }

    /// All that has been written, which is then safe on the disk.
    pub fn mark(&self, folder: &Folder) -> Result<Mark> {
        self.written(folder.flush(&self.file))?;
        Ok(Mark { bytes: self.hasher.count(), digest: self.digest() })
    }

    fn digest(&self) -> String {
        self.hasher.finalize().to_string()
    }

    pub(super) fn stage(self, folder: &mut Folder) -> Result<()> {
        self.written(folder.flush(&self.file))?;
        folder.stage_file(Self::NAME, self.path.clone(), self.digest());
        Ok(())
    }

    /// Removes an unfinished file of games, but no file of the user's that has its name.
    pub fn discard(folder: &Folder) -> Result<()> {
        let mut start = Vec::new();
        let is_read = File::open(folder.path().join(UNFINISHED))
            .and_then(|file| file.take(HEADER_START.len() as u64).read_to_end(&mut start));
        if is_read.is_ok() && HEADER_START.starts_with(&start) {
            folder.remove(UNFINISHED)?;
        }
        Ok(())
    }
}

fn hash_start(path: &Path, mark: &Mark) -> Result<blake3::Hasher> {
    let mut hasher = blake3::Hasher::new();
    let is_read = hasher.update_reader(open(path)?.take(mark.bytes)).is_ok();
    if is_read && hasher.finalize().to_string() == mark.digest {
        Ok(hasher)
    } else {
        Err(mismatched(path))
    }
}
