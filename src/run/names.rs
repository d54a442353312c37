//! The names that say what one row of a run is.

use serde::{Deserialize, Serialize};

use super::Measures;

/// The difficulty that is meant where none is named.
pub(crate) const DEFAULT_DIFFICULTY: &str = "normal";

#[derive(Clone)]
pub(crate) struct RowNames {
    /// Empty in a game that has no difficulties.
    pub difficulty: String,
    /// The seats' policies with commas between them, or the one that takes every seat.
    pub label: String,
    pub variant: Variant,
    pub seats: Vec<Seat>,
    pub measures: Measures,
}

#[derive(Clone)]
pub(crate) struct Seat {
    pub name: String,
    pub policy: String,
}

/// How a row's rules differ from the run's. Both are empty in a run that varies nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Variant {
    pub name: String,
    /// As `--set` takes them.
    pub settings: Vec<String>,
}

/// See [`RowNames::label`].
pub(super) fn label_of(policies: &[&str]) -> String {
    let is_one = policies.iter().all(|policy| *policy == policies[0]);
    policies[..if is_one { 1 } else { policies.len() }].join(",")
}
