//! `plan.json`: a run with all its input, to be played on other machines.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::RunSpec;
use super::sealed::read_sealed;
use crate::input::Result;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPlan {
    pub format: i64,
    pub per_game: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub per_decision: bool,
    #[serde(rename = "recipe")]
    pub run_spec: RunSpec,
}

impl StoredPlan {
    pub const FILE: &str = "plan.json";
    /// The flags with which `merge` ends the run as its command asked, one a line.
    pub const FLAGS_FILE: &str = "merge-flags.txt";

    pub fn read(folder: &Path) -> Result<Self> {
        read_sealed(&folder.join(Self::FILE))
    }
}
