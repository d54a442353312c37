//! The versions of a game's rules that a stored run holds.

use super::setup::settings;
use crate::input::{Edit, Result, Source, edits_between};
use crate::plugin::{Flags, GameType, RuleSet};
use crate::store::{AFTER, Command, Manifest, RowName, RunSpec};

/// The rules that the run was given.
pub(super) fn given_rules(game: &'static GameType, run_spec: &RunSpec) -> Result<RuleSet> {
    RuleSet::load(game, run_spec.rules.source(), &[], Flags(run_spec.flags.clone()))
}

/// The rules that one row played.
pub(super) fn rules_of_row(given: &RuleSet, run_spec: &RunSpec, row: &RowName) -> Result<RuleSet> {
    match &run_spec.request.versions {
        Some(versions) if row.variant.name == AFTER => given.of_source(versions.new_rules.source()),
        _ => given.with(&settings(&row.variant.settings)?),
    }
}

/// The rules that a run ends with: the edited ones of a `balance`, and the new ones of a `diff`.
pub(super) fn latest_rules(game: &'static GameType, run: &Manifest) -> Result<RuleSet> {
    let (run_spec, given) = (&run.run_spec, given_rules(game, &run.run_spec)?);
    let has_edits = matches!(run_spec.command, Command::Balance | Command::Diff);
    match run.rows.iter().find(|row| has_edits && row.variant.name == AFTER) {
        Some(row) => rules_of_row(&given, run_spec, row),
        None => Ok(given),
    }
}

/// How `new` differs from `old`, or else from the built-in rules. Both have been played.
pub(super) fn changes(game: &'static GameType, old: Option<Source>, new: Source) -> Vec<Edit> {
    let old = old.unwrap_or_else(|| RuleSet::built_in_source(game));
    if old.text() == new.text() {
        return Vec::new();
    }
    match [old, new].map(|source| game.open(source)) {
        [Ok((_, old)), Ok((_, new))] => edits_between([old.body(), new.body()], game.left_out),
        _ => Vec::new(),
    }
}
