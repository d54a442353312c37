//! `replay`: rebuilds one row of a run from its `run.json` and tells one of its games.

use std::path::Path;

use serde_json::json;

use super::args::ReplayArgs;
use super::entry::Entry;
use super::{Program, console};
use crate::engine::DICE_VERSION;
use crate::input::{Error, Result, grouped, unknown_name};
use crate::plugin::{Catalog, Edition, Flags, Plugin, Shelf, USUAL_DIFFICULTY};
use crate::report::{Manifest, Recipe, RowName, stand_in_notice, story_text};
use crate::run::Lineup;
use crate::study;

pub(super) fn replay(program: &Program, args: &ReplayArgs) -> Result<()> {
    let recipe = read_recipe(&args.folder, args.game_index)?;
    program.game(&recipe.game)?.replay(args, &recipe)
}

/// That of a run which has this game, and which this program can play again.
pub(super) fn read_recipe(folder: &Path, index: u64) -> Result<Recipe> {
    let recipe = Manifest::read(folder)?.recipe;
    if recipe.dice_version != DICE_VERSION {
        return Err(Error::refusal(format!(
            "this run used version {} of the dice, and this program has version {DICE_VERSION}",
            recipe.dice_version
        )));
    }
    if index >= recipe.games {
        let last = grouped(recipe.games.saturating_sub(1));
        return Err(Error::refusal(format!(
            "--game-index {index}: this run has games 0 to {last}"
        )));
    }
    Ok(recipe)
}

pub(super) fn rebuild<G: Plugin>(
    entry: &Entry<G>,
    recipe: &Recipe,
    row: &RowName,
) -> Result<(Edition<G>, Lineup<G>)> {
    let edition = Edition::<G>::load(recipe.rules.source(), &[], Flags(recipe.flags.clone()))?;
    let mut catalog = Catalog::new(Shelf::of_run(recipe), &entry.code);
    let lineup = catalog.lineup(&edition.find(&row.difficulty)?, &row.seats)?;
    Ok((edition, lineup))
}

pub(super) fn replay_game<G: Plugin>(
    entry: &Entry<G>,
    args: &ReplayArgs,
    recipe: &Recipe,
) -> Result<()> {
    let row = pick_row(recipe, &args.policy, &args.difficulty)?;
    let (_, lineup) = rebuild(entry, recipe, row)?;
    let story = study::replay(&lineup, recipe.seed, args.game_index)?;
    if args.json {
        return console::print_json(&json!({
            "game": recipe.game,
            "difficulty": row.difficulty,
            "policy": row.policy,
            "seed": recipe.seed,
            "game_index": args.game_index,
            "stand_in": recipe.stand_in,
            "replay": story,
        }));
    }
    let on =
        if row.difficulty.is_empty() { String::new() } else { format!(" on {}", row.difficulty) };
    let notice = stand_in_notice(&recipe.stand_in).map_or(String::new(), |line| line + "\n");
    console::print(&format!(
        "{}: game {} of {}{on}, seed {}\n{notice}\n{}",
        G::TITLE,
        args.game_index,
        row.policy,
        recipe.seed,
        story_text(&story, G::TURN).trim_start_matches('\n'),
    ))
}

pub(super) fn pick_row<'a>(
    recipe: &'a Recipe,
    policy: &Option<String>,
    difficulty: &Option<String>,
) -> Result<&'a RowName> {
    let mut rows: Vec<&RowName> = recipe.rows.iter().collect();
    if let Some(asked) = policy {
        narrow(&mut rows, "policy", asked, |row| &row.policy)?;
    }
    if let Some(asked) = difficulty {
        narrow(&mut rows, "difficulty", asked, |row| &row.difficulty)?;
    }
    if rows.len() > 1 {
        console::remark("note: the run has several rows; --help shows how to pick another");
    }
    let usual = rows.iter().find(|row| row.difficulty == USUAL_DIFFICULTY);
    usual.or(rows.first()).copied().ok_or_else(|| Error::refusal("this run has no games"))
}

fn narrow(
    rows: &mut Vec<&RowName>,
    kind: &str,
    asked: &str,
    part: fn(&RowName) -> &str,
) -> Result<()> {
    let mut known: Vec<&str> =
        rows.iter().map(|row| part(row)).filter(|name| !name.is_empty()).collect();
    known.sort_unstable();
    known.dedup();
    let exact = known.iter().find(|name| **name == asked);
    let found = exact.or_else(|| known.iter().find(|name| name.eq_ignore_ascii_case(asked)));
    let found = *found.ok_or_else(|| unknown_name(kind, asked, &known).within("in this run"))?;
    rows.retain(|row| part(row) == found);
    Ok(())
}
