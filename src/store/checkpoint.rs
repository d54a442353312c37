//! Unfinished work, saved in its folder so that `--resume` can go on from it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::sealed::{digest, mismatched, read, seal, unseal};
use super::{Folder, Mark};
use crate::input::{Error, FORMAT, Result};

const FILE: &str = "checkpoint.bin";

/// The first line of the file; the work follows it.
#[derive(Serialize, Deserialize)]
struct Header {
    format: i64,
    identity: String,
    seconds: f64,
    games_file: Option<Mark>,
    digest: String,
}

pub(crate) struct Saved {
    pub work: Vec<u8>,
    /// How long the work took.
    pub seconds: f64,
    /// How much of `games.csv` goes with it.
    pub games_file: Option<Mark>,
}

pub(crate) struct Checkpoint<'a> {
    pub folder: &'a Folder,
    /// A digest of what was asked for.
    pub identity: &'a str,
}

/// Says when to save. The time between checkpoints is a quarter of the time so far, within bounds.
pub(crate) struct CheckpointTimer {
    started: Instant,
    last_saved: Instant,
}

impl CheckpointTimer {
    const SOONEST: Duration = Duration::from_millis(250);
    const LATEST: Duration = Duration::from_secs(15);

    pub fn start() -> Self {
        Self { started: Instant::now(), last_saved: Instant::now() }
    }

    pub fn if_due(&mut self, save: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.last_saved.elapsed()
            > (self.started.elapsed() / 4).clamp(Self::SOONEST, Self::LATEST)
        {
            save()?;
            self.last_saved = Instant::now();
        }
        Ok(())
    }
}

fn read_whole(path: &Path) -> Result<(Header, Vec<u8>)> {
    let mut header = read(path)?;
    let work =
        header.split_off(header.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let header: Header = unseal(path, &header)?;
    if header.digest == digest(&work) { Ok((header, work)) } else { Err(mismatched(path)) }
}

impl Checkpoint<'_> {
    /// That of the unfinished work in a folder, if there is any.
    pub fn identity_in(folder: &Path) -> Option<String> {
        Some(read_whole(&folder.join(FILE)).ok()?.0.identity)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join(FILE)
    }

    pub fn exists(&self) -> bool {
        self.path().exists()
    }

    pub fn save(&self, work: &[u8], seconds: f64, games_file: Option<Mark>) -> Result<()> {
        let header = Header {
            format: FORMAT,
            identity: self.identity.into(),
            seconds,
            games_file,
            digest: digest(work),
        };
        self.folder.put(FILE, &[format!("{}\n", seal(&header)).as_bytes(), work])
    }

    /// The work to go on from, if any is there. It is dropped only with `force`, and used only with `resume`.
    pub fn take_up(&self, resume: bool, force: bool) -> Result<Option<Saved>> {
        if !self.exists() || (force && !resume) {
            return Ok(None);
        }
        match self.load() {
            Ok(saved) if resume => Ok(Some(saved)),
            Ok(_) => Err(Error::refusal(format!(
                "{} holds this run, unfinished",
                self.folder.path().display()
            ))
            .hint("go on with --resume, or start afresh with --force")),
            Err(_) if force => Ok(None),
            Err(error) => {
                Err(error.hint("choose another folder with --out, or start afresh with --force"))
            }
        }
    }

    fn load(&self) -> Result<Saved> {
        let (header, work) = read_whole(&self.path())?;
        if header.identity != self.identity {
            return Err(Error::refusal(format!(
                "{} holds a different run, unfinished",
                self.folder.path().display()
            )));
        }
        Ok(Saved { work, seconds: header.seconds, games_file: header.games_file })
    }

    pub fn remove(&self) -> Result<()> {
        self.folder.remove(FILE)
    }
}
