//! What `balance` is asked.

use crate::experiment::request::{Output, Play};
use crate::store::flag;

/// The most different edits that one search offers.
pub(super) const MAX_OPTIONS: usize = 3;

/// What [`Workspace::balance`](crate::Workspace::balance) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BalanceRequest {
    /// The game as it is, and the policy of the targets that name none.
    pub play: Play,
    /// Each as `--target` takes it, such as `normal=0.6` or `casual@normal=0.5`.
    pub targets: Vec<String>,
    /// The keys that may change with their bounds, such as `start.ammo=2..9`. If there are none,
    /// the game says which.
    pub vary: Vec<String>,
    /// If there are any, only what lies under these keys or on these cards may change.
    pub only: Vec<String>,
    /// No number may move further than this.
    pub max_step: Option<u64>,
    /// Whether a row of a table that is above another must stay at or above it.
    pub keep_order: bool,
    /// How many different edits to look for, from 1 to 3.
    pub options: usize,
    /// How near a win rate must come.
    pub tolerance: f64,
    /// What to write.
    pub output: Output,
}

impl BalanceRequest {
    /// With one target, which must be met to within a point. It writes nothing.
    pub fn new(play: Play, target: &str) -> Self {
        Self {
            play,
            targets: vec![target.into()],
            vary: Vec::new(),
            only: Vec::new(),
            max_step: None,
            keep_order: false,
            options: MAX_OPTIONS,
            tolerance: 0.01,
            output: Output::default(),
        }
    }

    /// The flags that limit the search, as they would be typed.
    pub(super) fn limits(&self) -> Vec<String> {
        let only = self.only.iter().map(|key| flag("--only", key));
        let others = [
            self.max_step.map(|step| flag("--max-step", &step.to_string())),
            self.keep_order.then(|| vec!["--keep-order".into()]),
            (self.options != MAX_OPTIONS).then(|| flag("--options", &self.options.to_string())),
        ];
        only.chain(others.into_iter().flatten()).flatten().collect()
    }
}
