//! The folder that the studio was started in: reading from it, and saving to it safely.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::input::{Error, Result, Source, check_confinement, confined_to, read_bytes};
use crate::plugin::sheet_named;

const MAX_PAGE_MEGABYTES: u64 = 32;

pub(super) struct StudioFolder {
    /// With no links in it.
    path: PathBuf,
    saving: Mutex<()>,
    solving: Mutex<()>,
}

/// While it is held, no other tab saves.
pub(super) struct Saver<'a>(
    #[expect(dead_code, reason = "it is held, and not read")] MutexGuard<'a, ()>,
);

impl StudioFolder {
    pub fn open(path: &Path) -> Result<Self> {
        let real = path.canonicalize().map_err(|error| Error::cannot_read(path, error))?;
        if !real.is_dir() {
            return Err(Error::refusal(format!("{} is a file, not a folder", path.display())));
        }
        Ok(Self { path: real, saving: Mutex::new(()), solving: Mutex::new(()) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where a name from a page leads, if that is in the folder, and is not a pipe or a device.
    pub fn find(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let path = self.path.join(name);
        confined_to(&self.path, || check_confinement(&path))?;
        match path.metadata() {
            Ok(about) if !about.is_file() && !about.is_dir() => {
                Err(Error::cannot_read(&path, "it is not a plain file"))
            }
            _ => Ok(path),
        }
    }

    /// As a page names it.
    pub fn name_of(&self, path: &Path) -> String {
        let steps =
            path.strip_prefix(&self.path).unwrap_or(path).iter().map(|step| step.to_string_lossy());
        steps.collect::<Vec<_>>().join("/")
    }

    pub fn page(&self, name: &str) -> Result<Vec<u8>> {
        let (path, mut bytes) = (self.find(name)?, Vec::new());
        if !name.ends_with(".html")
            || path.metadata().is_ok_and(|about| about.len() > MAX_PAGE_MEGABYTES << 20)
        {
            return Err(Error::refusal(format!(
                "only pages of up to {MAX_PAGE_MEGABYTES} MB are served"
            )));
        }
        fs::File::open(&path)
            .and_then(|mut file| file.read_to_end(&mut bytes))
            .map_err(|error| Error::cannot_read(name.as_ref(), error))?;
        Ok(bytes)
    }

    /// A digest of a TOML file and of any sheet that it names. `None` if there is no such file.
    pub fn version(&self, name: &str) -> Result<Option<String>> {
        let path = self.find(name)?;
        if !path.exists() {
            return Ok(None);
        }
        let sheet = Source::read(&path).ok().and_then(|source| sheet_named(&source));
        let sheet =
            sheet.and_then(|sheet| read_bytes(&self.find(path.parent()?.join(sheet)).ok()?).ok());
        Ok(Some(
            blake3::Hasher::new()
                .update(&read_bytes(&path)?)
                .update(&sheet.unwrap_or_default())
                .finalize()
                .to_string(),
        ))
    }

    pub fn saver(&self) -> Saver<'_> {
        Saver(self.saving.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// While it is held, no other tab solves a game.
    pub fn turn_to_solve(&self) -> MutexGuard<'_, ()> {
        self.solving.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Saver<'_> {
    /// The file is whole before it takes its place. It keeps the old one's permissions, and TOML its line ends.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        check_confinement(path)?;
        let path = &path.canonicalize().unwrap_or_else(|_| path.into());
        let has_returns = path.extension().is_some_and(|kind| kind == "toml")
            && read_bytes(path).is_ok_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
        let bytes = if has_returns {
            &bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
        } else {
            bytes
        };
        let write = || {
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder)?;
            // A temporary file is private by default, and this one is to be an ordinary file.
            let mut file = tempfile::Builder::new()
                .prefix(".saving-")
                .make_in(folder, |name| fs::File::create_new(name))?;
            file.write_all(bytes)?;
            if let Ok(old) = path.metadata() {
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file().sync_all()?;
            file.persist(path).map(drop).map_err(|error| error.error)
        };
        write().map_err(|error| Error::cannot_write(path, error))
    }
}
