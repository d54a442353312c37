//! What was asked of a run: all that is needed to play its games again, with no other file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::relative_path;
use super::reworded::REWORDED;
use super::sealed::digest;
use super::words::{difficulty_word, flag};
use crate::data::Warning;
use crate::engine::DICE_VERSION;
use crate::input::{Document, Error, Result, Source};
use crate::stats::Stopping;

/// The commands that make a run.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Command {
    Simulate,
    Compare,
    Sweep,
    Balance,
    Review,
    Diff,
}

impl Command {
    pub fn name(self) -> &'static str {
        match self {
            Self::Simulate => "simulate",
            Self::Compare => "compare",
            Self::Sweep => "sweep",
            Self::Balance => "balance",
            Self::Review => "review",
            Self::Diff => "diff",
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RunSpec {
    pub command: Command,
    pub game: String,
    pub title: String,
    /// The command, with every default that matters written out.
    pub command_line: String,
    pub dice_version: u32,
    /// Left out by runs whose expressions were subject to binary rounding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arithmetic_version: Option<u32>,
    #[serde(with = "super::seed")]
    pub seed: u64,
    /// The games of each row. In a run that stops by a rule, this is the cap.
    pub games: u64,
    pub stand_in: Vec<String>,
    /// The game's own flags.
    pub flags: BTreeMap<String, String>,
    /// The flags that gave the rules, for the record: `rules` is what came of them.
    pub changes: Vec<String>,
    pub request: Request,
    pub rules: StoredFile,
    pub policies: Vec<StoredPolicy>,
    pub solutions: Vec<StoredSolution>,
    /// What was found while reading the input, and bears on the results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Warning>,
}

/// What the rows are made from. Wildcards in policies have been expanded.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Request {
    pub policies: Vec<String>,
    /// One empty name, in a game that has no difficulties.
    pub difficulties: Vec<String>,
    pub vary: Vec<String>,
    /// The patterns of the keys to move a step, in a sweep of sensitivity; none for all.
    pub sensitivity: Option<Vec<String>>,
    pub targets: Vec<String>,
    pub tolerance: Option<f64>,
    pub stopping: Option<Stopping>,
    /// The flags of `balance` that limit its search, as they would be typed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub versions: Option<Versions>,
}

/// The two versions of a game in a `diff`. The run's own rules are the old ones.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Versions {
    /// What the command called them.
    pub names: [String; 2],
    pub new_rules: StoredFile,
    pub new_stand_in: Vec<String>,
}

/// The variants of a `balance` or a `diff`.
pub(crate) const BEFORE: &str = "before";
pub(crate) const AFTER: &str = "after";

/// A solved policy can be large, so a run usually keeps only its place and its digest.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredSolution {
    /// What `-p` called it.
    pub name: String,
    /// From the folder of the run. `None` for the built-in one, or if the run has its own copy.
    pub folder: Option<PathBuf>,
    pub digest: String,
    /// For a built-in one, which of the game's networks it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub network: Option<String>,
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

impl StoredFile {
    pub fn of(document: &Document) -> Self {
        let source = document.source();
        Self { file: source.name().into(), digest: document.digest(), text: source.text().into() }
    }

    /// A policy that has been reworded without a change to its play keeps its digest.
    pub fn of_policy(document: &Document) -> Self {
        let file = Self::of(document);
        let earlier = REWORDED.iter().find(|(now, _)| *now == file.digest);
        Self { digest: earlier.map_or(file.digest, |(_, before)| (*before).into()), ..file }
    }

    pub fn source(&self) -> Source {
        Source::new(&self.file, &self.text)
    }
}

impl StoredSolution {
    /// Whether a built-in network played under the name of another.
    pub fn is_substitute(&self) -> bool {
        self.network.as_ref().is_some_and(|network| !self.name.ends_with(network))
    }

    /// Where a plan or a run keeps its copy, inside its own folder.
    pub fn copy_folder(&self) -> String {
        format!("solution-{}", &digest(self.digest.as_bytes())[..16])
    }
}

impl Request {
    /// As they would be typed.
    pub fn words(&self) -> Vec<String> {
        let difficulties = vec![difficulty_word(&self.difficulties)];
        let names = self.versions.iter().flat_map(|versions| versions.names.clone());
        names.chain(Self { difficulties, ..self.clone() }.flags(flag)).collect()
    }

    fn flags(&self, flag: fn(&str, &str) -> Vec<String>) -> Vec<String> {
        let each = |name: &str, values: &[String]| -> Vec<String> {
            values.iter().flat_map(|value| flag(name, value)).collect()
        };
        let number = |flag: &str, value: f64| vec![flag.to_owned(), value.to_string()];
        let difficulties = Some(self.difficulties.join(",")).filter(|names| !names.is_empty());
        let sensitivity = self
            .sensitivity
            .as_ref()
            .map(|keys| [vec!["--sensitivity".into()], each("--keys", keys)].concat());
        [
            each("-p", &self.policies),
            each("--difficulty", difficulties.as_slice()),
            each("--vary", &self.vary),
            sensitivity.unwrap_or_default(),
            each("--target", &self.targets),
            self.tolerance.map(|tolerance| number("--tolerance", tolerance)).unwrap_or_default(),
            self.limits.clone(),
            match self.stopping {
                Some(Stopping::Precision(precision)) => number("--precision", precision),
                Some(Stopping::Decided { margin }) => {
                    [vec!["--until-decided".into()], number("--margin", margin)].concat()
                }
                None => Vec::new(),
            },
        ]
        .concat()
    }
}

impl RunSpec {
    /// All that the results depend on, each with a phrase for a run in which it differs.
    pub(super) fn ingredients(&self) -> [(&'static str, serde_json::Value); 8] {
        let files: Vec<_> = self.policies.iter().map(|p| (&p.name, &p.stored.digest)).collect();
        let solutions: Vec<_> = self.solutions.iter().map(|s| (&s.name, &s.digest)).collect();
        let rules = match &self.request.versions {
            Some(versions) => json!([self.rules.digest, self.flags, versions.new_rules.digest]),
            None => json!([self.rules.digest, self.flags]),
        };
        [
            ("another command", json!(self.command)),
            ("another game", json!(self.game)),
            ("another dice version", json!(self.dice_version)),
            ("another seed", json!(self.seed)),
            ("another number of games", json!(self.games)),
            ("other rules", rules),
            ("other policies", json!([self.request.policies, files, solutions])),
            (
                "other flags",
                json!(
                    Request { policies: Vec::new(), ..self.request.clone() }
                        .flags(|name, value| vec![name.into(), value.into()])
                ),
            ),
        ]
    }

    /// A digest of the ingredients. Two runs with the same digest are the same run.
    pub fn identity(&self) -> String {
        digest(json!(self.ingredients().map(|(_, value)| value)).to_string().as_bytes())
    }

    /// Records each solution by the way to it from the run's folder, and gives those that the run
    /// must copy instead: the name of each copy, and its source. One that is itself a plan's or a
    /// shard's copy may not last, so it is copied again if `keeps_copies`.
    pub fn locate_solutions(&mut self, run: &Path, keeps_copies: bool) -> Vec<(String, PathBuf)> {
        let mut copies = BTreeMap::new();
        for solution in &mut self.solutions {
            let (Some(source), name) = (solution.folder.take(), solution.copy_folder()) else {
                continue;
            };
            let is_copied = keeps_copies && source.ends_with(&name);
            solution.folder = relative_path(&source, run).filter(|_| !is_copied);
            if solution.folder.is_none() && keeps_copies {
                copies.insert(name, source);
            }
        }
        copies.into_iter().collect()
    }

    /// Refuses a run whose games this program would roll differently.
    pub fn check_dice(&self) -> Result<()> {
        match self.dice_version {
            DICE_VERSION => Ok(()),
            other => Err(Error::refusal(format!(
                "this run used version {other} of the dice, and this program has version {DICE_VERSION}"
            ))),
        }
    }
}
