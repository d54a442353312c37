//! What `simulate`, `compare` and `sweep` have in common. Each has a design: the rows to play,
//! and what to make of their tallies. It follows from the run's recorded request alone, so `merge`
//! ends a run just as the run itself would have.

use super::run::Conclusion;
use super::setup::Setup;
use crate::data::Warning;
use crate::input::{Error, Result};
use crate::plugin::Rules;
use crate::run::{Group, GroupTally, Plan, Row, Sample};
use crate::stats::Gap;
use crate::store::Request;

/// A search plays thousands of games for each one that is counted.
const DEFAULT_SEARCHED_GAMES: u64 = 100;

/// An agent is some hundred times slower than a policy file.
const DEFAULT_AGENT_GAMES: u64 = 1000;
/// Each row keeps tallies of its own.
const MAX_ROWS: usize = 20_000;

pub(super) struct Design {
    pub groups: Vec<Group>,
    pub analysis: Box<dyn Analysis>,
}

/// The games of a run that has ended.
pub(super) struct Finished<'a> {
    pub plan: &'a Plan,
    pub rows: &'a [Row],
    pub tallies: &'a [GroupTally],
    /// Games to play again with a closer watch, unless the run is short, slow or only a shard.
    pub sample: Option<&'a Sample<'a>>,
}

pub(super) trait Analysis {
    /// The tables that it adds to those of every run.
    fn tables(&self) -> Vec<&'static str>;

    /// By how much the game's default number of games is divided.
    fn games_divisor(&self) -> u64 {
        1
    }

    /// The differences that a stopping rule looks at.
    fn gaps(&self, rows: &[Row], tallies: &[GroupTally]) -> Vec<Gap>;

    fn conclude(&self, setup: &mut Setup, run: &Finished) -> Result<Conclusion>;
}

impl Design {
    /// For each row, where no number is given.
    pub fn default_games(&self, setup: &Setup) -> u64 {
        let rows = || self.groups.iter().flat_map(|group| &group.rows);
        let usual = setup.rule_set.game.default_games.div_ceil(self.analysis.games_divisor());
        match rows().any(|row| row.searches) {
            true => DEFAULT_SEARCHED_GAMES,
            false if rows().any(|row| row.batch_size.is_some()) => usual.min(DEFAULT_AGENT_GAMES),
            false => usual,
        }
    }
}

/// The rules at each difficulty of the request.
pub(super) fn games_of(setup: &Setup, request: &Request) -> Result<Vec<Rules>> {
    match request.policies.len() * request.difficulties.len() {
        0 => Err(Error::refusal("this run has no games")),
        rows => check_size(rows),
    }?;
    request.difficulties.iter().map(|name| setup.rule_set.find(name)).collect()
}

pub(super) fn check_size(rows: usize) -> Result<()> {
    if rows <= MAX_ROWS {
        return Ok(());
    }
    Err(Error::refusal(format!("that makes {rows} rows, and the limit is {MAX_ROWS}"))
        .hint("use fewer policies, difficulties or values"))
}

impl Finished<'_> {
    /// Of the rules in the user's own policy files that never fired.
    pub fn idle_rules(&self, setup: &Setup) -> Result<Vec<Warning>> {
        let Some(sample) = self.sample else { return Ok(Vec::new()) };
        (setup.rule_set.game.idle_rules)(self.plan, sample, &|file| {
            setup.policies.is_users_file(file)
        })
    }
}
