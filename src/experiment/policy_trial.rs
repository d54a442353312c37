//! For `check`: a policy file in a short run.

use std::sync::Arc;

use super::setup::Entry;
use crate::input::{Result, Source, and_list, plural};
use crate::plugin::{LoadedRules, Plugin};
use crate::policy::PolicyFile;
use crate::study::trial;

/// Compiles a policy under some rules and plays it. It says what it decides and how it was tried.
pub(super) type TryPolicy = fn(&Entry, LoadedRules, Source) -> Result<String>;

/// See [`TryPolicy`]. A part is laid over the game's default policy.
pub(super) fn try_policy<G: Plugin>(
    entry: &Entry,
    rules: LoadedRules,
    source: Source,
) -> Result<String> {
    let mut setup = entry.set_up_with(rules, None)?;
    let game =
        setup.rule_set.usual().unwrap_or_else(|_| setup.rule_set.games[0].clone()).typed::<G>();
    let default = setup.default_policy();
    let vocabulary = Arc::new(game.vocabulary());
    let scripts = PolicyFile::parse(source, setup.rule_set.game.name)?.compile(&vocabulary)?;
    let decided = scripts.iter().map(|script| vocabulary.decisions[script.decision.into()].name);
    let scope = match scripts.len() == vocabulary.decisions.len()
        && !scripts.iter().any(|script| script.inherits())
    {
        true => "every decision".to_owned(),
        false => and_list(decided),
    };
    let mut lineup = setup.resolver::<G>().lineup(&game, &[default])?;
    let mut strategy = setup.resolver::<G>().strategy(&game, default)?;
    strategy.lay_scripts(&scripts);
    lineup.seats.fill(Arc::new(strategy));
    Ok(format!(
        "rules for {scope}, tried in {}",
        plural(trial(&setup.runner()?, &lineup.into())?, "game")
    ))
}
