//! Unfinished work, saved in its folder so that `--resume` can go on from it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Folder;
use super::manifest::parse_stored;
use crate::input::{Error, FORMAT, Result};

const FILE: &str = "checkpoint.bin";

/// The first line of the file; the work follows it.
#[derive(Serialize, Deserialize)]
struct Header {
    format: i64,
    identity: String,
    seconds: f64,
    digest: String,
}

pub(crate) struct Checkpoint<'a> {
    pub folder: &'a Path,
    /// A digest of what was asked for.
    pub identity: &'a str,
}

impl Checkpoint<'_> {
    fn path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    pub fn exists(&self) -> bool {
        self.path().exists()
    }

    pub fn save(&self, work: &[u8], seconds: f64) -> Result<()> {
        let header = Header {
            format: FORMAT,
            identity: self.identity.into(),
            seconds,
            digest: blake3::hash(work).to_string(),
        };
        let mut folder = Folder::open(self.folder)?;
        folder.append(
            FILE,
            (serde_json::to_string(&header).expect("a header is plain data") + "\n").as_bytes(),
        )?;
        folder.append(FILE, work)?;
        folder.commit()
    }

    /// The work, and the seconds that it took.
    pub fn load(&self) -> Result<(Vec<u8>, f64)> {
        let path = self.path();
        let mut header = std::fs::read(&path)
            .map_err(|error| Error::refusal(format!("cannot read {}: {error}", path.display())))?;
        let work = header
            .split_off(header.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let header: Header = parse_stored(&path, &String::from_utf8_lossy(&header))?;
        let fault = match () {
            () if header.digest != blake3::hash(&work).to_string() => {
                "is damaged: it does not match its checksum"
            }
            () if header.identity != self.identity => "is from a different command",
            () => return Ok((work, header.seconds)),
        };
        Err(Error::refusal(format!("{} {fault}", path.display())).hint("start afresh with --force"))
    }

    pub fn remove(&self) -> Result<()> {
        if self.exists() {
            std::fs::remove_file(self.path())
                .map_err(|error| Error::cannot_write(&self.path(), error))
        } else {
            Ok(())
        }
    }
}
