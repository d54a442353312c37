//! `run.json`: what a run was asked, what it played, and the files that it wrote.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::digest::{digest, has_digest};
use super::sealed::{damaged, is_inside, mismatched, read, read_sealed};
use super::{RunSpec, Shard};
use crate::data::RunFacts;
use crate::input::{Error, Result};
use crate::run::{Tallies, Variant};

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub format: i64,
    pub version: String,
    /// [`Manifest::identity_of`], as it was when the run was made.
    pub identity: String,
    /// The result in a sentence.
    pub finding: String,
    #[serde(default, skip_serializing_if = "RunFacts::is_empty")]
    pub facts: RunFacts,
    #[serde(flatten)]
    pub run_spec: RunSpec,
    pub shard: Option<Shard>,
    /// For each row.
    pub games_played: u64,
    pub total_games: u64,
    pub rows: Vec<RowName>,
    /// How many of the run's first games a row's signature covers.
    pub signed_games: u64,
    pub timing: Timing,
    /// The run's other files, with their digests. Replacing the run removes them.
    pub files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RowName {
    pub difficulty: String,
    pub policy: String,
    pub seats: Vec<String>,
    pub variant: Variant,
    /// A program that plays the row's games differently gets another.
    pub signature: String,
}

impl RowName {
    pub fn is_solo(&self) -> bool {
        self.seats.len() == 1
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub seconds: f64,
    pub threads: usize,
}

impl Manifest {
    pub const FILE: &str = "run.json";
    /// The run's [`Tallies`] at its end, in whole numbers.
    pub const TALLIES: &str = "tallies.json";

    pub const MAX_SIGNED_GAMES: u64 = 16;

    pub fn identity_of(run_spec: &RunSpec, shard: Option<Shard>) -> String {
        shard.map_or(run_spec.identity(), |shard| {
            digest(format!("{} {shard}", run_spec.identity()).as_bytes())
        })
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Err(Error::cannot_read(&path, "there is no such file")
                .hint("give the folder of a run that has finished"));
        }
        let manifest: Self = read_sealed(&path)?;

        match manifest.files.keys().find(|name| !is_inside(name)) {
            Some(name) => Err(damaged(&path, format!("`{name}` is not a file in its folder"))),
            None if manifest.shard.is_some_and(|shard| !shard.is_valid()) => {
                Err(damaged(&path, "there is no such shard"))
            }
            None if !(1..=Self::MAX_SIGNED_GAMES).contains(&manifest.signed_games) => {
                Err(damaged(&path, "`signed_games` is out of range"))
            }
            None => Ok(manifest),
        }
    }

    /// Refuses one of the run's files that is not as the run wrote it.
    pub fn check_file(&self, folder: &Path, name: &str) -> Result<()> {
        let path = folder.join(name);
        match self.files.get(name) {
            Some(digest) if has_digest(&path, digest)? => Ok(()),
            _ => Err(mismatched(&path)),
        }
    }

    pub fn read_tallies(&self, folder: &Path) -> Result<Tallies> {
        self.check_file(folder, Self::TALLIES)?;
        serde_json::from_slice(&read(&folder.join(Self::TALLIES))?)
            .map_err(|error| damaged(&folder.join(Self::TALLIES), error))
    }
}
