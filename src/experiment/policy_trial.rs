//! For `check`: a policy file in a short run.

use std::sync::Arc;

use super::setup::Entry;
use crate::input::{Result, Source, and_list, plural};
use crate::plugin::{LoadedRules, Plugin};
use crate::policy::PolicyFile;
use crate::study::trial;

/// A policy file that has passed.
#[derive(serde::Serialize)]
#[non_exhaustive]
pub struct PolicyTrial {
    /// What it decides, and how it was tried.
    pub summary: String,
    /// Whether it can play alone. A part must be laid over another policy.
    pub is_whole: bool,
}

/// Compiles a policy under some rules and plays it.
pub(super) type TryPolicy = fn(&Entry, LoadedRules, Source) -> Result<PolicyTrial>;

/// See [`TryPolicy`]. A part is laid over the game's default policy.
pub(super) fn try_policy<G: Plugin>(
    entry: &Entry,
    rules: LoadedRules,
    source: Source,
) -> Result<PolicyTrial> {
    let mut setup = entry.set_up_with(rules, None)?;
    let game =
        setup.rule_set.usual().unwrap_or_else(|_| setup.rule_set.games[0].clone()).typed::<G>();
    let default = setup.default_policy();
    let vocabulary = Arc::new(game.vocabulary());
    let scripts = PolicyFile::parse(source, setup.rule_set.game.name)?.compile(&vocabulary)?;
    let decided = scripts.iter().map(|script| vocabulary.decisions[script.decision.into()].name);
    let is_whole = scripts.len() == vocabulary.decisions.len()
        && !scripts.iter().any(|script| script.inherits());
    let scope = if is_whole { "every decision".to_owned() } else { and_list(decided) };
    let mut lineup = setup.resolver::<G>().lineup(&game, &[default])?;
    let mut strategy = setup.resolver::<G>().strategy(&game, default)?;
    strategy.lay_scripts(&scripts);
    lineup.seats.fill(Arc::new(strategy));
    let games = plural(trial(&setup.runner()?, &lineup.into())?, "game");
    Ok(PolicyTrial { summary: format!("rules for {scope}, tried in {games}"), is_whole })
}
