//! A folder that is being written to. New files are staged out of sight, and then take their
//! places all together or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::digest::Digesting;
use crate::input::{Error, Result, check_confinement};

/// Holds the lock, the staged files and those that they replace. No file of the user's is in it.
const WORK: &str = ".oddsmith-work";
const LOCK: &str = "lock";
const NEW: &str = "new";
const OLD: &str = "old";

/// Work that took less time than this is quicker to redo after a power cut than to flush each time.
const WORTH_FLUSHING: Duration = Duration::from_secs(5);

pub(crate) struct Folder {
    path: PathBuf,
    /// The folders that were made for this one, innermost first.
    created: Vec<PathBuf>,
    /// Keeps other programs out. The system frees it however this one ends.
    lock: Option<File>,
    opened: Instant,
    staged: Vec<Staged>,
}

struct Staged {
    name: String,
    digest: String,
    /// Where it waits.
    path: PathBuf,
}

impl Folder {
    pub(super) fn open(path: &Path) -> Result<Self> {
        [path.into(), path.join(WORK), path.join(WORK).join(LOCK)]
            .iter()
            .try_for_each(|path: &PathBuf| check_confinement(path))?;
        if path.exists() && !path.is_dir() {
            return Err(Error::refusal(format!("{} is a file, not a folder", path.display())));
        }
        let missing = path.ancestors().take_while(|p| !p.as_os_str().is_empty() && !p.exists());
        let mut folder = Self {
            path: path.to_owned(),
            created: missing.map(Path::to_owned).collect(),
            lock: None,
            opened: Instant::now(),
            staged: Vec::new(),
        };
        let failed = |error| Error::cannot_write(path, error);
        fs::create_dir_all(path.join(WORK)).map_err(failed)?;
        let lock = File::create(folder.work(LOCK)).map_err(failed)?;
        // A file system that has no locks is used without one.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::refusal(format!("another run is writing to {}", path.display()))
                .hint("wait for it to end, or choose another folder with --out"));
        }
        folder.lock = Some(lock);
        // With the lock in hand, whatever else is there was left by a run that was killed.
        folder.clear_work();
        [NEW, OLD].iter().try_for_each(|name| fs::create_dir(folder.work(name))).map_err(failed)?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn work(&self, name: &str) -> PathBuf {
        self.path.join(WORK).join(name)
    }

    fn clear_work(&self) {
        let _ = [NEW, OLD].map(|name| fs::remove_dir_all(self.work(name)));
    }

    pub(super) fn flush(&self, file: &File) -> io::Result<()> {
        if self.opened.elapsed() > WORTH_FLUSHING { file.sync_data() } else { Ok(()) }
    }

    fn write_aside(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged> {
        let path = self.work(NEW).join(self.staged.len().to_string());
        let write = || -> io::Result<String> {
            let file = File::create(&path)?;
            let mut out = BufWriter::with_capacity(1 << 16, Digesting::new(&file));
            fill(&mut out)?;
            out.flush()?;
            self.flush(&file).map(|()| out.get_ref().digest())
        };
        let digest = write().map_err(|error| Error::cannot_write(&self.path.join(name), error))?;
        Ok(Staged { name: name.into(), digest, path })
    }

    /// Puts one file in place now.
    pub(super) fn put(&self, name: &str, pieces: &[&[u8]]) -> Result<()> {
        let aside =
            self.write_aside(name, |out| pieces.iter().try_for_each(|piece| out.write_all(piece)))?;
        let path = self.path.join(name);
        fs::rename(aside.path, &path).map_err(|error| Error::cannot_write(&path, error))
    }

    /// Writes a file that the commit will put in place.
    pub fn stage(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.stage_with(name, |out| out.write_all(bytes))
    }

    /// As [`Folder::stage`], for a file that is too large to hold in memory.
    pub fn stage_with(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let staged = self.write_aside(name, fill)?;
        self.staged.push(staged);
        Ok(())
    }

    /// Stages a file that is already whole, somewhere in this folder.
    pub(super) fn stage_file(&mut self, name: &str, path: PathBuf, digest: String) {
        self.staged.push(Staged { name: name.into(), digest, path });
    }

    /// The staged files' names and digests.
    pub(super) fn digests(&self) -> BTreeMap<String, String> {
        self.staged.iter().map(|staged| (staged.name.clone(), staged.digest.clone())).collect()
    }

    /// Removes the `obsolete` files and puts the staged ones in place, in the order given. If any
    /// step fails, all the earlier ones are undone.
    pub(super) fn commit_replacing(&mut self, obsolete: &[&str]) -> Result<()> {
        let staged = std::mem::take(&mut self.staged);
        let leaving = obsolete.iter().copied().chain(staged.iter().map(|file| &*file.name));
        let mut moves = Vec::new();
        for (number, name) in leaving.enumerate() {
            let path = self.path.join(name);
            check_confinement(path.parent().unwrap_or(&path))?;
            let is_file = path.symlink_metadata().is_ok_and(|about| !about.is_dir());
            if is_file && moves.iter().all(|(from, _)| *from != path) {
                moves.push((path, self.work(OLD).join(number.to_string())));
            }
        }
        let removals = moves.len();
        moves.extend(staged.into_iter().map(|file| (file.path, self.path.join(file.name))));

        for (done, (from, to)) in moves.iter().enumerate() {
            let parent = to.parent().map_or(Ok(()), fs::create_dir_all);
            if let Err(error) = parent.and_then(|()| fs::rename(from, to)) {
                moves[..done].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
                self.remove_empty_folders(&moves[removals.min(done)..=done], |(_, to)| to);
                return Err(Error::cannot_write(if done < removals { from } else { to }, error));
            }
        }
        self.remove_empty_folders(&moves[..removals], |(from, _)| from);
        Ok(())
    }

    /// Removes the sub-folders that these files have left empty.
    fn remove_empty_folders<T>(&self, files: &[T], path_of: fn(&T) -> &PathBuf) {
        for file in files {
            let folders = path_of(file).ancestors().skip(1);
            let _ = folders.take_while(|folder| *folder != self.path).try_for_each(fs::remove_dir);
        }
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
        if self.lock.is_some() {
            self.clear_work();
            let _ = fs::remove_file(self.work(LOCK));
            self.lock = None;
        }
        let _ = fs::remove_dir(self.path.join(WORK));
        let _ = self.created.iter().try_for_each(fs::remove_dir);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_that_fails_part_way_is_undone() {
        let place = tempfile::tempdir().unwrap();
        let read = |name: &str| fs::read_to_string(place.path().join(name)).unwrap();
        for name in ["kept", "obsolete", "blocker"] {
            fs::write(place.path().join(name), "old").unwrap();
        }
        let mut folder = Folder::open(place.path()).unwrap();
        for name in ["kept", "new/file", "blocker/file"] {
            folder.stage(name, b"new").unwrap();
        }
        assert!(folder.commit_replacing(&["obsolete"]).is_err());
        drop(folder);
        assert_eq!(["kept", "obsolete", "blocker"].map(read), ["old"; 3]);
        assert_eq!(place.path().read_dir().unwrap().count(), 3);
    }
}
