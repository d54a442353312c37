//! The folder that `solve` writes: `solution.json`, and the policy that it vouches for.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::sealed::{digest, mismatched, read, read_sealed, seal, unseal};
use super::{Folder, StoredFile};
use crate::input::Result;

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
    /// Whether the values are probabilities.
    #[serde(default)]
    pub is_rate: bool,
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

impl Solution {
    pub const FILE: &str = "solution.json";
    pub const DATA: &str = "policy.bin";
    pub const TEXT: &str = "policy.toml";

    pub fn is_in(folder: &Path) -> bool {
        folder.join(Self::FILE).exists()
    }

    /// Puts it in place, after whatever else the folder has staged.
    pub fn write(&self, folder: &mut Folder, policy: &[u8]) -> Result<()> {
        folder.stage(&self.policy_file, policy)?;
        folder.stage(Self::FILE, format!("{:#}\n", seal(self)).as_bytes())?;
        folder.commit()
    }

    /// The solution, and its policy's bytes.
    pub fn read(folder: &Path) -> Result<(Self, Vec<u8>)> {
        let mut solution: Self = read_sealed(&folder.join(Self::FILE))?;
        let (name, hint) = match solution.method.as_str() {
            "tune" => (Self::TEXT, "to play an edited copy, name the file itself"),
            _ => (Self::DATA, "solve it again"),
        };
        let policy = read(&folder.join(name))?;
        if digest(&policy) != solution.policy_digest {
            return Err(mismatched(&folder.join(name)).hint(hint));
        }
        solution.policy_file = name.into();
        Ok((solution, policy))
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        unseal(path, text.as_bytes())
    }
}
