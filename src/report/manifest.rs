//! `run.json`: everything needed to play a run's games again, with no other file.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::input::{Document, Error, FORMAT, Result, Source, check_format};

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: i64,
    version: String,
    /// [`Recipe::identity`], as it was when the run was made.
    pub identity: String,
    #[serde(flatten)]
    pub recipe: Recipe,
    pub total_games: u64,
    pub timing: Timing,
    /// The other files of the run, which replacing it removes.
    pub files: Vec<String>,
}

/// What was asked for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub command: String,
    pub game: String,
    pub dice_version: u32,
    pub seed: u64,
    /// For each row.
    pub games: u64,
    pub stand_in: Vec<String>,
    /// The game's own flags.
    pub flags: BTreeMap<String, String>,
    /// For the record: they have been made in `rules` already.
    pub settings: Vec<String>,
    pub rows: Vec<RowName>,
    pub rules: StoredFile,
    pub policies: Vec<StoredPolicy>,
    pub solutions: Vec<StoredSolution>,
}

/// A solved policy is too large to copy, so a run keeps where it was and its digest.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredSolution {
    /// What `-p` called it.
    pub name: String,
    /// `None` for the built-in one.
    pub folder: Option<std::path::PathBuf>,
    pub digest: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RowName {
    pub difficulty: String,
    pub policy: String,
    pub seats: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredFile {
    pub file: String,
    pub digest: String,
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredPolicy {
    /// What `-p` called it.
    pub name: String,
    #[serde(flatten)]
    pub stored: StoredFile,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Timing {
    pub seconds: f64,
    pub threads: usize,
}

impl StoredFile {
    pub fn of(document: &Document) -> Self {
        let source = document.source();
        Self { file: source.name().into(), digest: document.digest(), text: source.text().into() }
    }

    pub fn source(&self) -> Source {
        Source::new(&self.file, &self.text)
    }

    fn is_intact(&self) -> bool {
        Document::parse(self.source()).is_ok_and(|document| document.digest() == self.digest)
    }
}

impl Recipe {
    /// A digest of all that the results depend on. Runs with the same one are the same run.
    pub fn identity(&self) -> String {
        let policies: Vec<_> = self.policies.iter().map(|p| (&p.name, &p.stored.digest)).collect();
        let solutions: Vec<_> = self.solutions.iter().map(|s| (&s.name, &s.digest)).collect();
        let Self { command, game, dice_version, seed, games, flags, rows, rules, .. } = self;
        let parts = json!([
            command,
            game,
            dice_version,
            seed,
            games,
            flags,
            rows,
            rules.digest,
            policies,
            solutions
        ]);
        blake3::hash(parts.to_string().as_bytes()).to_string()
    }
}

impl Manifest {
    pub const FILE: &str = "run.json";

    pub fn new(recipe: Recipe, timing: Timing) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            identity: recipe.identity(),
            total_games: recipe.games.saturating_mul(recipe.rows.len() as u64),
            recipe,
            timing,
            files: Vec::new(),
        }
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        let text = std::fs::read_to_string(&path).map_err(|error| {
            Error::refusal(format!("cannot read {}: {error}", path.display()))
                .hint("give a folder that `simulate` or `compare` wrote")
        })?;
        let damaged = |cause: String| damaged(&path, cause);
        let manifest: Self = parse_stored(&path, &text)?;

        let Recipe { rules, policies, .. } = &manifest.recipe;
        let stored = || policies.iter().map(|policy| &policy.stored).chain([rules]);
        if let Some(changed) = stored().find(|file| !file.is_intact()) {
            return Err(damaged(format!("its copy of {} does not match its digest", changed.file)));
        }
        if manifest.identity != manifest.recipe.identity() {
            return Err(damaged("it has been changed since the run".into()));
        }
        Ok(manifest)
    }
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::refusal(format!("{} is damaged: {cause}", path.display()))
}

/// Reads JSON that has a `format`, which is checked before anything else is.
pub(super) fn parse_stored<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        format: i64,
    }
    let header: Header = serde_json::from_str(text).map_err(|error| damaged(path, error))?;
    check_format(header.format).map_err(|error| error.within(path.display()))?;
    serde_json::from_str(text).map_err(|error| damaged(path, error))
}
