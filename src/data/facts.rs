//! The few facts of a run that are stored in `run.json` and not in a table.

use serde::{Deserialize, Serialize};

/// What a run's text tells, and none of its tables holds.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RunFacts {
    /// `balance`: the targets that are missed only because games were cut off.
    pub undecided_targets: Vec<String>,
    /// `balance`: how many edits are at an end of their `--vary` range.
    pub edits_at_bound: u64,
    /// `review` by an exact judge: the total cost of the choices, and the ends of its interval.
    pub exact_loss: Option<[f64; 3]>,
    /// `review`: the judge as the user typed it, for the command that the text suggests. It may
    /// be an absolute path, so it is not stored.
    #[serde(skip)]
    pub judge_as_typed: Option<String>,
}

impl RunFacts {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
