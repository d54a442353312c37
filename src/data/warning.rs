//! Something that bears on a result, though nobody asked.

use serde::{Deserialize, Serialize};

/// A row of `warnings.csv`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Warning {
    /// One word for programs, such as `cut_off`.
    pub kind: String,
    /// A sentence for people.
    pub text: String,
}

impl Warning {
    /// A warning of this kind.
    pub fn new(kind: &str, text: impl Into<String>) -> Self {
        Self { kind: kind.into(), text: text.into() }
    }
}
