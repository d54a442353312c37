//! The folder that `solve` writes: `solution.json`, and the policy that it vouches for.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::digest::{digest, has_digest};
use super::sealed::{mismatched, open, read, read_sealed, unseal};
use super::{Folder, StoredFile};
use crate::data::Warning;
use crate::input::Result;
use crate::solve::{Endings, Objective, Verdict};

/// Draws and cut-offs that are rarer than this change no digit of a value that is shown.
const MIN_SHARE_SHOWN: f64 = 1e-8;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Solution {
    pub format: i64,
    pub version: String,
    pub game: String,
    /// `exact`, `learn`, `tune` or `distill`.
    pub method: String,
    /// For `exact`, which of the exact solvers.
    pub solver: Option<String>,
    /// Why this method was used.
    pub reason: Option<String>,
    pub objective: String,
    /// Whether it was learned on random rules. `rules` are then only those that it was measured on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_for_any_rules: bool,
    /// Whether the values are probabilities.
    #[serde(default)]
    pub is_rate: bool,
    /// Those of the usual difficulty, if there are several.
    pub value: f64,
    pub error: f64,
    pub endings: Option<Endings>,
    /// What `value` is, in words.
    pub value_means: Option<String>,
    /// `bound` or `95% half-width`.
    pub error_kind: String,
    pub results: Vec<Finding>,
    /// Whether the policy is exact, or has been shown to be better than its baseline.
    pub is_recommended: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crib_sheet: Option<CribSheet>,
    pub caveat: Option<String>,
    /// What was found in reading the input.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    pub states: Option<u64>,
    /// `--steps` with this number gives the same policy.
    pub steps: Option<u64>,
    pub seconds: f64,
    #[serde(with = "super::seed")]
    pub seed: u64,
    pub command: String,
    /// A digest of what was asked for.
    pub identity: String,
    pub stand_in: Vec<String>,
    pub flags: BTreeMap<String, String>,
    pub rules: StoredFile,
    pub policy_file: String,
    pub policy_digest: String,
}

/// The policy's value at one difficulty.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub difficulty: String,
    pub value: f64,
    pub error: f64,
    pub endings: Option<Endings>,
    /// For an estimate, from these games, on a seed that the search never saw.
    pub measured: Option<Measurement>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub games: u64,
    pub baseline: String,
    pub baseline_value: f64,
    pub baseline_endings: Option<Endings>,
    pub gain: f64,
    pub gain_low: f64,
    pub gain_high: f64,
    pub verdict: Option<Verdict>,
}

/// A distilled policy, for a person to read.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CribSheet {
    pub teacher: String,
    pub rules: Vec<CribRule>,
    /// The fewest rules first, and the teacher last.
    pub curve: Vec<Strength>,
    /// Each decision and each variable that the rules read, with the line about it.
    pub glossary: Vec<[String; 2]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CribRule {
    pub decision: String,
    pub name: String,
    /// Empty if it always applies.
    pub when: String,
    pub then: String,
    /// What the policy loses without it, and the ends of the 95% interval.
    pub worth: f64,
    pub worth_low: f64,
    pub worth_high: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Strength {
    /// None for the teacher.
    pub rules: Option<usize>,
    pub games: u64,
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Solution {
    pub const FILE: &str = "solution.json";
    pub const DATA: &str = "policy.bin";
    pub const TEXT: &str = "policy.toml";

    pub fn policy_file_of(method: &str) -> &'static str {
        if matches!(method, "tune" | "distill") { Self::TEXT } else { Self::DATA }
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(Self::FILE).exists()
    }

    /// Whether `value` is not a chance of winning, because it counts draws and cut-offs as half.
    pub fn counts_half_wins(&self) -> bool {
        let is_shared = |endings: &Endings| {
            endings.wins.len() > 1 && endings.draws + endings.cut_off > MIN_SHARE_SHOWN
        };
        self.endings.as_ref().is_some_and(is_shared)
    }

    pub fn meaning_of_value(&self) -> &'static str {
        let has_sides = self.endings.as_ref().is_some_and(|endings| endings.wins.len() > 1);
        match (self.objective == Objective::WIN, self.is_rate) {
            _ if has_sides => {
                "the first seat's expected points: 1 for a win, half for a draw or a cut-off, and 0 for a loss"
            }
            (true, _) => "the policy's chance of winning; a draw or a cut-off is not a win",
            (false, true) => "the policy's chance of a win at this level or a higher one",
            (false, false) => {
                "the mean of this measure over the policy's games, with those that are cut off"
            }
        }
    }

    /// An estimated policy must be better than its baseline at some difficulty, and behind it at none.
    pub fn earns_recommendation(&self) -> bool {
        let measured = || self.results.iter().filter_map(|result| result.measured.as_ref());
        let is_better = |of: &Measurement| {
            of.verdict.map_or(of.gain_low > 0.0, |verdict| verdict == Verdict::Better)
        };
        self.solver.is_some() || (measured().any(is_better) && measured().all(|of| of.gain >= 0.0))
    }

    /// The solution, and its policy's bytes.
    pub fn read(folder: &Path) -> Result<(Self, Vec<u8>)> {
        let mut solution: Self = read_sealed(&folder.join(Self::FILE))?;
        let name = Self::policy_file_of(&solution.method);
        let hint = match name {
            Self::TEXT => "to play an edited copy, name the file itself",
            _ => "solve it again",
        };
        let policy = read(&folder.join(name))?;
        if digest(&policy) != solution.policy_digest
            && !has_digest(&folder.join(name), &solution.policy_digest)?
        {
            return Err(mismatched(&folder.join(name)).hint(hint));
        }
        solution.policy_file = name.into();
        Ok((solution, policy))
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        unseal(path, text.as_bytes())
    }
}

impl Folder {
    /// Stages a copy of the solution in `source`, in a sub-folder of this name.
    pub fn stage_solution(&mut self, name: &str, source: &Path) -> Result<()> {
        for file in [Solution::DATA, Solution::FILE] {
            let mut original = open(&source.join(file))?;
            self.stage_with(&format!("{name}/{file}"), |out| {
                std::io::copy(&mut original, out).map(drop)
            })?;
        }
        Ok(())
    }
}
