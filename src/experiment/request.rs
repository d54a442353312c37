//! What every question says: which games to play, and where the answer goes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::input::{Error, Result, Source, check_games};
use crate::plugin::{RULES_FILE, names_game_file};
use crate::store::{Shard, flag, recorded_name};

/// The most threads that a call may use.
pub(crate) const MAX_THREADS: usize = 1024;

/// The game, its rules and its policies. Each field does as the flag of the same name, and what is
/// left out gets the command's default.
///
/// ```
/// let play = oddsmith::Play::new("choppa").policy("textbook").set("start.ammo=9").games(1000);
/// assert_eq!(play.seed, 1);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play {
    /// The name of one of the workspace's games, or the path of a game file, which ends in `.toml`.
    pub game: String,
    /// A rules file in place of the built-in one.
    pub rules: Option<PathBuf>,
    /// The text of the rules or of the game file, in place of what is on disk.
    pub rules_text: Option<String>,
    /// Policy files that are not on disk: the name of each, and its text.
    pub policy_texts: BTreeMap<String, String>,
    /// A sheet in place of the rules' own cards.
    pub zones: Option<PathBuf>,
    /// Changes to single values of the rules, each as `KEY=VALUE`.
    pub settings: Vec<String>,
    /// The game's own flags by name, such as `route`, or those that give a position.
    pub flags: BTreeMap<String, String>,
    /// Each as `-p` takes it.
    pub policies: Vec<String>,
    /// One name, several with commas between them, or `all`.
    pub difficulty: Option<String>,
    /// For each row of the result.
    pub games: Option<u64>,
    /// The same seed gives the same games.
    pub seed: u64,
    /// No result depends on it. The default is one for each core.
    pub threads: Option<usize>,
}

impl Play {
    /// The game of this name, with its built-in rules and its default policy.
    pub fn new(game: &str) -> Self {
        Self {
            game: game.into(),
            rules: None,
            rules_text: None,
            policy_texts: BTreeMap::new(),
            zones: None,
            settings: Vec::new(),
            flags: BTreeMap::new(),
            policies: Vec::new(),
            difficulty: None,
            games: None,
            seed: 1,
            threads: None,
        }
    }

    /// Plays this rules file.
    #[must_use]
    pub fn rules(self, file: impl Into<PathBuf>) -> Self {
        Self { rules: Some(file.into()), ..self }
    }

    /// Plays the cards of this sheet.
    #[must_use]
    pub fn zones(self, sheet: impl Into<PathBuf>) -> Self {
        Self { zones: Some(sheet.into()), ..self }
    }

    /// Adds one `KEY=VALUE`.
    #[must_use]
    pub fn set(mut self, setting: &str) -> Self {
        self.settings.push(setting.into());
        self
    }

    /// Sets one of the game's own flags.
    #[must_use]
    pub fn flag(mut self, name: &str, value: &str) -> Self {
        self.flags.insert(name.into(), value.into());
        self
    }

    /// Adds a policy.
    #[must_use]
    pub fn policy(mut self, policy: &str) -> Self {
        self.policies.push(policy.into());
        self
    }

    /// Chooses the difficulty.
    #[must_use]
    pub fn difficulty(self, name: &str) -> Self {
        Self { difficulty: Some(name.into()), ..self }
    }

    /// Plays this many games for each row.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Plays the games of this seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays on this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    pub(crate) fn changes_rules(&self) -> bool {
        self.rules.is_some()
            || self.rules_text.is_some()
            || self.zones.is_some()
            || !self.settings.is_empty()
    }

    /// `rules_text`, under the name of the file that it stands for.
    pub(super) fn rules_source(&self) -> Result<Option<Source>> {
        let file =
            self.rules.as_deref().or(names_game_file(&self.game).then_some(self.game.as_ref()));
        let name = file.map_or(RULES_FILE.into(), Path::to_string_lossy);
        self.rules_text.as_ref().map(|text| Source::of_limited_size(&name, text)).transpose()
    }

    pub(super) fn check(&self) -> Result<()> {
        let games = self.games.map(check_games).transpose();
        games.map(drop).map_err(|cause| Error::refusal(cause).within("-n"))
    }

    /// The flags that give the files and the settings, as they would be typed in `base`.
    pub(super) fn rules_flags(&self, base: &Path) -> Vec<String> {
        let files = [("--rules", &self.rules), ("--zones", &self.zones)].into_iter().filter_map(
            |(name, path)| Some(flag(name, &recorded_name(&base.join(path.as_ref()?), base))),
        );
        files.chain(self.settings.iter().map(|setting| flag("--set", setting))).flatten().collect()
    }
}

/// How many threads to use where `asked` may leave it open.
pub(super) fn thread_count(asked: Option<usize>) -> Result<usize> {
    match asked {
        None => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
        Some(threads @ 1..=MAX_THREADS) => Ok(threads),
        Some(_) => Err(Error::refusal(format!("--threads: it must be from 1 to {MAX_THREADS}"))),
    }
}

/// Where an answer is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// It is only returned.
    #[default]
    Nowhere,
    /// A folder under `results/`, named after what was asked.
    DefaultFolder,
    /// This folder.
    Folder(PathBuf),
}

/// What to write, and where. By default nothing is written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// The folder, if any.
    pub destination: Destination,
    /// Whether a different or unfinished result there may be replaced. An input never is.
    pub force: bool,
    /// Whether to go on from the work that is there.
    pub resume: bool,
    /// Whether a run also writes `games.csv`.
    pub per_game: bool,
    /// Whether it also writes `decisions.csv`.
    pub per_decision: bool,
    /// The only part of a run to play.
    pub shard: Option<Shard>,
}

impl Output {
    /// Writes to this folder.
    pub fn to(folder: impl Into<PathBuf>) -> Self {
        Self { destination: Destination::Folder(folder.into()), ..Self::default() }
    }

    /// The folder, from the workspace's own.
    pub(super) fn folder(&self, default_name: impl FnOnce() -> String) -> Option<PathBuf> {
        match &self.destination {
            Destination::Nowhere => None,
            Destination::DefaultFolder => Some(Path::new("results").join(default_name())),
            Destination::Folder(folder) => Some(folder.clone()),
        }
    }
}
