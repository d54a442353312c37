//! The folder that `solve` writes: `solution.json`, and the policy that it vouches for.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::layout::{TextTable, percent};
use super::manifest::parse_stored;
use super::{Folder, StoredFile};
use crate::input::{Error, Result, plural};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Solution {
    pub format: i64,
    pub version: String,
    pub game: String,
    /// `exact`, `learn` or `tune`.
    pub method: String,
    /// For `exact`, which of the exact solvers.
    pub solver: Option<String>,
    pub objective: String,
    /// Those of the usual difficulty, if there are several.
    pub value: f64,
    pub error: f64,
    /// `bound` or `95% half-width`.
    pub error_kind: String,
    pub results: Vec<Finding>,
    pub caveat: Option<String>,
    pub states: Option<u64>,
    /// `--steps` with this number gives the same policy.
    pub steps: Option<u64>,
    pub seconds: f64,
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
    /// For an estimate, from these games, on a seed that the search never saw.
    pub measured: Option<Measurement>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub games: u64,
    pub baseline: String,
    pub baseline_value: f64,
    pub gain: f64,
    pub gain_low: f64,
    pub gain_high: f64,
}

const CHECKSUM: &str = "checksum";

impl Solution {
    pub const FILE: &str = "solution.json";
    pub const DATA: &str = "policy.bin";
    pub const TEXT: &str = "policy.toml";

    pub fn is_in(folder: &Path) -> bool {
        folder.join(Self::FILE).exists()
    }

    /// With a checksum of all the rest as its last key.
    pub fn to_json(&self) -> serde_json::Value {
        let mut json = serde_json::json!(self);
        json[CHECKSUM] = blake3::hash(json.to_string().as_bytes()).to_string().into();
        json
    }

    pub fn write(&self, mut folder: Folder, policy: &[u8]) -> Result<()> {
        folder.append(&self.policy_file, policy)?;
        folder.append(Self::FILE, format!("{:#}\n", self.to_json()).as_bytes())?;
        folder.commit()
    }

    /// The solution, and its policy's bytes.
    pub fn read(folder: &Path) -> Result<(Self, Vec<u8>)> {
        let read = |name: &str| {
            let path = folder.join(name);
            std::fs::read(&path)
                .map_err(|error| Error::refusal(format!("cannot read {}: {error}", path.display())))
        };
        let solution =
            Self::parse(&folder.join(Self::FILE), &String::from_utf8_lossy(&read(Self::FILE)?))?;
        let name = if solution.method == "tune" { Self::TEXT } else { Self::DATA };
        let policy = read(name)?;
        if blake3::hash(&policy).to_string() != solution.policy_digest {
            let (path, hint) = (
                folder.join(name),
                if name == Self::TEXT {
                    "to play an edited copy, name the file itself"
                } else {
                    "solve it again"
                },
            );
            return Err(Error::refusal(format!(
                "{} is damaged: it does not match its checksum",
                path.display()
            ))
            .hint(hint));
        }
        Ok((solution, policy))
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut json: serde_json::Map<String, serde_json::Value> = parse_stored(path, text)?;
        let checksum = json.shift_remove(CHECKSUM).unwrap_or_default();
        if checksum
            != blake3::hash(serde_json::Value::Object(json).to_string().as_bytes()).to_string()
        {
            return Err(Error::refusal(format!(
                "{} is damaged: it does not match its checksum",
                path.display()
            )));
        }
        parse_stored(path, text)
    }

    /// What `solve` prints. `is_rate` is whether the values are probabilities.
    pub fn text(&self, is_rate: bool, is_solo: bool) -> String {
        let scale = if is_rate { 100.0 } else { 1.0 };
        let shown = |value: f64| if is_rate { percent(value) } else { format!("{value:.3}") };
        let mut table =
            TextTable::new(["", ">value", ">95% ±", ">baseline", ">gain", ">95% interval"]);
        let mut text = String::new();
        for Finding { difficulty, value, error, measured } in &self.results {
            let Some(Measurement { games, baseline, baseline_value, gain, gain_low, gain_high }) =
                measured
            else {
                let digits = (-error.log10()).clamp(1.0, 7.0) as usize + 1;
                let whose = if is_solo { "" } else { " for the first seat" };
                text = format!(
                    "With the best play, `{}` is worth {value:.digits$}{whose}, to within {error:.1e}.\n",
                    self.objective
                );
                continue;
            };
            let games = plural(*games, "game");
            text = format!(
                "`{}`, estimated from {games} on a fresh seed; the baseline is {baseline}\n",
                self.objective
            );
            let [error, gain, low, high] =
                [error, gain, gain_low, gain_high].map(|points| points * scale);
            table.add([
                difficulty.clone(),
                shown(*value),
                format!("{error:.2}"),
                shown(*baseline_value),
                format!("{gain:+.2}"),
                format!("{low:.2} to {high:.2}"),
            ]);
        }
        let table = if self.method == "exact" { String::new() } else { table.to_string() };
        text + &table
            + &self.caveat.as_ref().map_or(String::new(), |caveat| format!("Note: {caveat}.\n"))
    }
}
