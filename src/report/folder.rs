//! A result folder. Nothing in it is touched until every new file is complete.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Manifest, Sheet};
use crate::input::{Error, Result};

pub(crate) struct Folder {
    path: PathBuf,
    /// The folders that were made for this one, innermost first.
    created: Vec<PathBuf>,
    /// The files of the run that is there, and whether it is the same run.
    earlier: Option<(Vec<String>, bool)>,
    staged: Vec<(String, NamedTempFile)>,
}

impl Folder {
    /// A folder for files that are not a run's, which replace any of the same name.
    pub fn open(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(Error::refusal(format!("{} is a file, not a folder", path.display())));
        }
        let missing = path.ancestors().take_while(|p| !p.as_os_str().is_empty() && !p.exists());
        let created = missing.map(Path::to_owned).collect();
        fs::create_dir_all(path).map_err(|error| Error::cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), created, earlier: None, staged: Vec::new() })
    }

    /// A folder for the run with this identity, which will write files of these `names`.
    /// Without `force` it may hold that very run, or none of those files.
    pub fn open_for_run(
        path: &Path,
        identity: &str,
        names: &[String],
        force: bool,
    ) -> Result<Self> {
        let mut folder = Self::open(path)?;
        let earlier = Manifest::read(path).ok().map(|run| (run.files, run.identity == identity));
        let is_foreign = |name: &&str| {
            let is_earlier = |(files, _): &(Vec<String>, _)| {
                *name == Manifest::FILE || files.iter().any(|file| file == name)
            };
            path.join(name).exists() && !earlier.as_ref().is_some_and(is_earlier)
        };
        let foreign = names.iter().map(String::as_str).chain([Manifest::FILE]).find(is_foreign);
        let obstacle = match (&earlier, foreign) {
            (Some((_, false)), _) => Some("the results of a different run".to_owned()),
            (_, Some(name)) => Some(format!("a {name} that is not from this run")),
            _ => None,
        };
        if let Some(obstacle) = obstacle.filter(|_| !force) {
            return Err(Error::refusal(format!("{} holds {obstacle}", path.display()))
                .hint("choose another folder with --out, or replace it with --force"));
        }
        folder.earlier = earlier;
        Ok(folder)
    }

    /// Adds to the end of a file that [`Folder::commit`] will put in place.
    pub fn append(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let failure = |error| Error::cannot_write(&self.path.join(name), error);
        let index = match self.staged.iter().position(|(staged, _)| staged == name) {
            Some(index) => index,
            None => {
                // `File::create` gives the usual permissions, where a temporary file's are private.
                let mut builder = tempfile::Builder::new();
                let file = builder
                    .prefix(".partial-")
                    .make_in(&self.path, |path| fs::File::create_new(path));
                self.staged.push((name.to_owned(), file.map_err(failure)?));
                self.staged.len() - 1
            }
        };
        self.staged[index].1.as_file_mut().write_all(bytes).map_err(failure)
    }

    pub fn add_sheet(&mut self, sheet: &Sheet) -> Result<()> {
        let name = sheet.file_name();
        let csv = sheet.to_csv().map_err(|e| Error::cannot_write(&self.path.join(&name), e))?;
        self.append(&name, &csv)
    }

    /// Puts the files in place, with the manifest last.
    pub fn commit_run(mut self, mut manifest: Manifest) -> Result<Vec<String>> {
        manifest.files = self.staged.iter().map(|(name, _)| name.clone()).collect();
        let (earlier_files, is_same_run) = self.earlier.take().unwrap_or_default();
        let is_plain = |name: &String| Path::new(name).file_name().is_some_and(|n| n == &**name);
        let left_over = earlier_files.into_iter().filter(|name| !manifest.files.contains(name));
        let mut stale: Vec<String> = left_over.filter(is_plain).collect();
        if is_same_run {
            // A `games.csv` from before is still this run's.
            manifest.files.append(&mut stale);
        }
        let json = serde_json::to_string_pretty(&manifest).expect("a manifest is plain data");
        self.append(Manifest::FILE, (json + "\n").as_bytes())?;
        for path in stale.iter().map(|name| self.path.join(name)) {
            match fs::remove_file(&path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(Error::cannot_write(&path, error));
                }
                _ => {}
            }
        }
        self.commit()?;
        Ok(manifest.files)
    }

    pub fn commit(mut self) -> Result<()> {
        for (name, file) in self.staged.drain(..) {
            let path = self.path.join(name);
            file.persist(&path).map_err(|error| Error::cannot_write(&path, error.error))?;
        }
        Ok(())
    }
}

/// A run that fails leaves neither partial files nor an empty folder.
impl Drop for Folder {
    fn drop(&mut self) {
        self.staged.clear();
        let _ = self.created.iter().try_for_each(fs::remove_dir);
    }
}
