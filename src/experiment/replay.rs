//! `replay`: rebuilds one row of a run from its `run.json`, and tells one of its games.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::result::{Render, write_text};
use super::setup::{Entry, Setup};
use super::versions::rules_of_row;
use crate::input::{Error, Result, grouped, unknown_name};
use crate::plugin::Plugin;
use crate::report::story::story_json;
use crate::report::{stand_in_notice, story_text};
use crate::run::{DEFAULT_DIFFICULTY, Lineup};
use crate::store::{Manifest, RowName, seed};
use crate::study::{self, Narrator, ReplayLine, Story};

/// One game of a stored run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayRequest {
    /// The folder of the run.
    pub folder: PathBuf,
    /// The game, counted from 0.
    pub game_index: u64,
    /// The row's policy, as the results name it. The default is the first.
    pub policy: Option<String>,
    /// The row's difficulty. The default is `normal` if the run has it, and else the first.
    pub difficulty: Option<String>,
    /// The row's variant, in a sweep or a balance. The default is the first.
    pub variant: Option<String>,
}

impl ReplayRequest {
    /// This game of the run's usual row.
    pub fn new(folder: impl Into<PathBuf>, game_index: u64) -> Self {
        Self { folder: folder.into(), game_index, policy: None, difficulty: None, variant: None }
    }
}

type Tell = dyn Fn(&mut dyn FnMut(ReplayLine)) -> Result<Story> + Send + Sync;

/// A game that is ready to be told. It is played again each time, so even a very long one takes
/// little memory.
pub struct Replay {
    /// Whether other rows of the run would have fitted the request too.
    pub is_one_of_several: bool,
    heading: String,
    facts: serde_json::Value,
    /// The game's word for a turn.
    turn: &'static str,
    tell: Box<Tell>,
}

impl Replay {
    /// Gives each line to `listener`, and returns how the game ended, as `victory_levels.csv` names it.
    pub fn tell(&self, mut listener: impl FnMut(ReplayLine)) -> Result<String> {
        Ok((self.tell)(&mut listener)?.level)
    }
}

impl Render for Replay {
    fn write_text(&self, mut out: &mut dyn Write) -> Result<()> {
        write_text(out, &self.heading)?;
        story_text(&*self.tell, self.turn, &mut out)
    }

    fn write_json(&self, mut out: &mut dyn Write) -> Result<()> {
        story_json(&*self.tell, &self.facts, &mut out)
    }
}

pub(super) fn replay<G: Plugin>(
    entry: &Entry,
    request: &ReplayRequest,
    run: &Manifest,
) -> Result<Replay> {
    let (rows, run_spec) = (fitting_rows(run, request)?, &run.run_spec);
    let (_, lineup) = rebuild::<G>(entry, run, &entry.context.path(&request.folder), rows[0])?;
    let (row, cancel, game) =
        (rows[0], entry.context.cancel.clone(), (run_spec.seed, request.game_index));
    Ok(Replay {
        is_one_of_several: rows.len() > 1,
        heading: heading(run, row, request.game_index),
        facts: json!({
            "game": run_spec.game,
            "difficulty": row.difficulty,
            "policy": row.policy,
            "variant": row.variant.name,
            "seed": seed::to_json(run_spec.seed),
            "game_index": request.game_index,
            "stand_in": run_spec.stand_in,
        }),
        turn: G::TURN,
        tell: Box::new(move |listener| {
            cancel.governing(|| study::replay(Narrator::new(&lineup, listener), game))
        }),
    })
}

/// The record of a run that has this game.
pub(super) fn read_run(folder: &Path, index: u64) -> Result<Manifest> {
    let run = Manifest::read(folder)?;
    let games =
        run.shard.map_or(Ok(0..run.games_played), |shard| shard.games(run.run_spec.games))?;
    if games.contains(&index) {
        return Ok(run);
    }
    let (first, last) = (grouped(games.start), grouped(games.end.saturating_sub(1)));
    Err(Error::refusal(format!("--game-index {index}: this run has games {first} to {last}")))
}

/// The row, if this program plays its first games as they were recorded.
pub(super) fn rebuild<G: Plugin>(
    entry: &Entry,
    run: &Manifest,
    folder: &Path,
    row: &RowName,
) -> Result<(Setup, Lineup<G>)> {
    let mut setup = entry.set_up_again(&run.run_spec, folder, None)?;
    setup.rule_set = rules_of_row(&setup.rule_set, &run.run_spec, row)?;
    let game = setup.rule_set.find(&row.difficulty)?.typed();
    let lineup = setup.resolver::<G>().lineup(&game, &row.seats)?;
    let signed = (run.run_spec.seed, run.signed_games);
    if study::signatures(&setup.runner()?, [&lineup.clone().into()], signed)? != [&*row.signature] {
        return Err(Error::refusal("this program cannot reproduce the run: its first games come out otherwise than they were recorded")
            .hint(format!("use the program that made it, oddsmith {}, with the same policies in Rust if it had any", run.version)));
    }
    Ok((setup, lineup))
}

fn heading(Manifest { run_spec, .. }: &Manifest, row: &RowName, index: u64) -> String {
    let unless_empty =
        |name: &str, text: String| if name.is_empty() { String::new() } else { text };
    let on = unless_empty(&row.difficulty, format!(" on {}", row.difficulty));
    let with = unless_empty(&row.variant.name, format!(" ({})", row.variant.name));
    let notice = stand_in_notice(&run_spec.stand_in).map_or(String::new(), |line| line + "\n");
    format!(
        "{}: game {index} of {}{on}{with}, seed {}\n{notice}\n",
        run_spec.title, row.policy, run_spec.seed
    )
}

/// At least one row, beginning with the one to play.
pub(super) fn fitting_rows<'a>(
    run: &'a Manifest,
    request: &ReplayRequest,
) -> Result<Vec<&'a RowName>> {
    let mut rows: Vec<&RowName> = run.rows.iter().collect();
    narrow(&mut rows, "variant", &request.variant, |row| &row.variant.name)?;
    narrow(&mut rows, "policy", &request.policy, |row| &row.policy)?;
    narrow(&mut rows, "difficulty", &request.difficulty, |row| &row.difficulty)?;
    rows.sort_by_key(|row| row.difficulty != DEFAULT_DIFFICULTY);
    if rows.is_empty() { Err(Error::refusal("this run has no games")) } else { Ok(rows) }
}

fn narrow(
    rows: &mut Vec<&RowName>,
    kind: &str,
    asked: &Option<String>,
    part: fn(&RowName) -> &str,
) -> Result<()> {
    let Some(asked) = asked else { return Ok(()) };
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
