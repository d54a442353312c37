//! A position from a file, or from the game's flags as if they were the keys of one.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::record::Record;
use super::request::Play;
use super::setup::{Entry, Setup};
use crate::engine::Point;
use crate::input::{Document, Error, FORMAT, Field, Result, Source};
use crate::plugin::{Flags, Plugin, RuleSet};
use crate::study::history::SavedRules;
use crate::study::read_history;

/// A position, and lines about how it was arrived at.
pub(super) struct Found<G: Plugin> {
    pub game: Arc<G>,
    pub state: G::State,
    /// How many turns have begun; `None` if a typed position does not say.
    pub turns: Option<u32>,
    pub notes: Vec<String>,
}

pub(super) fn from_keys<G: Plugin>(
    entry: &Entry,
    file: Option<&Path>,
    play: &Play,
) -> Result<(Setup, Found<G>)> {
    let (typed, others): (BTreeMap<_, _>, BTreeMap<_, _>) = play
        .flags
        .clone()
        .into_iter()
        .partition(|(name, _)| G::POSITIONS.flags.iter().any(|flag| flag.name == name));
    let play = &Play { flags: others, ..play.clone() };
    let document = Document::parse(match file {
        Some(_) if !typed.is_empty() => {
            return Err(Error::refusal("give a position by a file or by flags, not both"));
        }
        Some(path) => Source::read(&entry.context.path(path))?,
        None => as_file(entry.game.name, &typed),
    })?;
    document.expect_game(entry.game.name)?;
    let root = document.root(&["format", "game", SavedRules::KEY, Record::KEY]);
    let saved = root.optional(SavedRules::KEY);
    let (setup, game) = match &saved {
        Some(table) => saved_rules(entry, table, play)?,
        None => {
            let setup = entry.set_up(play)?;
            let game = setup.game(play)?.typed();
            (setup, game)
        }
    };
    let found = match (root.optional("history"), G::POSITIONS.read_position) {
        (None, Some(read)) => {
            let keys: Vec<_> = G::POSITIONS.flags.iter().map(|flag| key_of(flag.name)).collect();
            root.with_keys(&keys.iter().map(String::as_str).collect::<Vec<_>>())?;
            let (state, notes) = read(&game, &root)?;
            let turn = root.optional("turn").map(|turn| turn.whole(1..=game.turn_limit()));
            Found { game, state, turns: turn.transpose()?, notes }
        }
        (None, None) if file.is_none() => {
            return Err(Error::refusal("no position is given")
                .hint("use --replay DIR --game-index I --choice N, or --position FILE"));
        }
        _ => {
            let Point { state, turns, .. } =
                read_history(&*game, &root.with_keys(&["history"])?.get("history")?)?;
            let unsure = "The file does not record its rules, so it is read under those given now.";
            let notes = Vec::from_iter(saved.is_none().then(|| unsure.into()));
            Found { game, state, turns: Some(turns), notes }
        }
    };
    Ok((setup, found))
}

/// What a position file calls a flag.
fn key_of(flag: &str) -> String {
    flag.replace('-', "_")
}

fn as_file(game: &str, flags: &BTreeMap<String, String>) -> Source {
    let line = |(name, value): (&String, &String)| {
        let value = value
            .parse::<i64>()
            .map_or_else(|_| toml_edit::Value::from(value), toml_edit::Value::from);
        format!("{} = {value}\n", key_of(name))
    };
    let keys: String = flags.iter().map(line).collect();
    Source::new("the flags", &format!("format = {FORMAT}\ngame = \"{game}\"\n{keys}"))
}

/// The rules that the file records. Any that the command line gives must be the same.
fn saved_rules<G: Plugin>(entry: &Entry, table: &Field, play: &Play) -> Result<(Setup, Arc<G>)> {
    let saved = SavedRules::read(table)?;
    let other = |what: &str, flags: &str| {
        Error::refusal(format!("this position was saved under {what}"))
            .at(&table.key_place())
            .hint(format!("leave out {flags}: the file holds its own rules"))
    };
    if let Some((flag, _)) =
        play.flags.iter().find(|(flag, value)| saved.flags.get(*flag) != Some(value))
    {
        return Err(other(&format!("other rules than this --{flag}"), &format!("--{flag}")));
    }
    let digest = |setup: &Setup| setup.rule_set.file.document().digest();
    if play.changes_rules()
        && digest(&entry.set_up(&Play { flags: saved.flags.clone(), ..play.clone() })?)
            != saved.digest
    {
        return Err(other("other rules", "--rules, --zones and --set"));
    }
    play.check()?;
    let rule_set = RuleSet::load(entry.game, saved.source, &[], Flags(saved.flags))?;
    let setup = entry.set_up_with(rule_set.into(), play.threads)?;
    if digest(&setup) != saved.digest {
        return Err(table.get("digest")?.refuse("is not that of the rules in this file"));
    }
    let game = setup.rule_set.find(&saved.difficulty)?;
    if play.difficulty.is_some() && !setup.game(play)?.is(&game.game) {
        return Err(other(&format!("the difficulty `{}`", saved.difficulty), "--difficulty"));
    }
    Ok((setup, game.typed()))
}
