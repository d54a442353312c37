//! `replay`: rebuilds one row of a run from its `run.json`, or takes a game file, and tells one game.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::request::Play;
use super::result::{Render, write_text};
use super::setup::{Entry, Setup, request_for};
use super::versions::rules_of_row;
use crate::input::{Error, Result, grouped, unknown_name};
use crate::plugin::Plugin;
use crate::report::story::story_json;
use crate::report::{stand_in_notice, story_text};
use crate::run::{DEFAULT_DIFFICULTY, Lineup};
use crate::store::{Command, Manifest, RowName, RunSpec, flag, path_word, seed, shell_line};
use crate::study::{self, Narrator, ReplayLine, Story};

/// One game of a stored run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayRequest {
    /// The folder of the run. For a replay it may be a game file, whose game is then played afresh.
    /// For advice or a review it may be a saved game, which needs none of the other fields.
    pub folder: PathBuf,
    /// The game, counted from 0.
    pub game_index: u64,
    /// The row's policy, as the results name it. The default is the first.
    pub policy: Option<String>,
    /// The row's difficulty. The default is `normal` if the run has it, and else the first.
    pub difficulty: Option<String>,
    /// The row's variant, in a sweep or a balance. The default is the first.
    pub variant: Option<String>,
    /// With a game file: the seed. The default is 1.
    pub seed: Option<u64>,
    /// With a game file: changes to it, each as `KEY=VALUE`.
    pub settings: Vec<String>,
}

impl ReplayRequest {
    /// This game of the run's usual row.
    pub fn new(folder: impl Into<PathBuf>, game_index: u64) -> Self {
        Self {
            folder: folder.into(),
            game_index,
            policy: None,
            difficulty: None,
            variant: None,
            seed: None,
            settings: Vec::new(),
        }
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
    fn new<G: Plugin>(
        entry: &Entry,
        run_spec: &RunSpec,
        (lineup, variant): (Lineup<G>, &str),
        index: u64,
    ) -> Self {
        let (cancel, seed, policy) = (entry.context.cancel.clone(), run_spec.seed, lineup.label());
        let unless_empty =
            |name: &str, text: String| if name.is_empty() { String::new() } else { text };
        let on = unless_empty(&lineup.difficulty, format!(" on {}", lineup.difficulty));
        let with = unless_empty(variant, format!(" ({variant})"));
        let notice = stand_in_notice(&run_spec.stand_in).map_or(String::new(), |line| line + "\n");
        Self {
            is_one_of_several: false,
            heading: format!(
                "{}: game {index} of {policy}{on}{with}, seed {seed}\n{notice}\n",
                run_spec.title
            ),
            facts: json!({
                "game": run_spec.game,
                "difficulty": lineup.difficulty,
                "policy": policy,
                "variant": variant,
                "seed": seed::to_json(seed),
                "game_index": index,
                "stand_in": run_spec.stand_in,
            }),
            turn: G::TURN,
            tell: Box::new(move |listener| {
                cancel.governing(|| study::replay(Narrator::new(&lineup, listener), (seed, index)))
            }),
        }
    }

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
    if request.seed.is_some() || !request.settings.is_empty() {
        return Err(Error::refusal(
            "--seed and --set are for a game file: a run has its own seed and rules",
        ));
    }
    let rows = fitting_rows(run, request)?;
    let (_, lineup) = rebuild::<G>(entry, run, &entry.context.path(&request.folder), rows[0])?;
    let replay =
        Replay::new(entry, &run.run_spec, (lineup, &rows[0].variant.name), request.game_index);
    Ok(Replay { is_one_of_several: rows.len() > 1, ..replay })
}

/// A game that no run holds, such as one that stopped at a mistake in its game file.
pub(super) fn replay_file<G: Plugin>(entry: &Entry, request: &ReplayRequest) -> Result<Replay> {
    if request.variant.is_some() {
        return Err(Error::refusal("--variant is for a run").hint("change a game file with --set"));
    }
    let mut play = Play::new(entry.game.argument);
    (play.seed, play.settings) = (request.seed.unwrap_or(play.seed), request.settings.clone());
    (play.policies, play.difficulty) =
        (Vec::from_iter(request.policy.clone()), request.difficulty.clone());
    let mut setup = entry.set_up(&play)?;
    let (rules, specs) = (setup.game(&play)?, setup.policies(&play, &[setup.default_policy()])?);
    let seats = setup.policies.seats_of(&specs[0]);
    let lineup = setup
        .resolver::<G>()
        .lineup(&rules.typed(), &seats)
        .map_err(|error| error.for_flag("-p", &specs[0]))?;
    let run_spec = setup.run_spec(Command::Simulate, request_for(specs, &[rules]), &play, 1);
    Ok(Replay::new(entry, &run_spec, (lineup, ""), request.game_index))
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

/// Says how to watch the game of a game file in which an error came about, if it came about in one.
pub(super) fn with_replay_hint(error: Error, file: &Path, settings: &[String]) -> Error {
    let Some(game) = error.game().cloned() else { return error };
    let settings = settings.iter().chain(&game.settings).flat_map(|setting| flag("--set", setting));
    let difficulty = Some(&game.difficulty).filter(|name| !name.is_empty());
    let words = (flag("-p", &game.policy).into_iter().chain(settings))
        .chain(difficulty.into_iter().flat_map(|name| flag("--difficulty", name)));
    let (file, words) = (path_word(file), shell_line(words));
    error.in_game(None).hint(format!(
        "to see that game: oddsmith replay {file} {words} --seed {} --game-index {}",
        game.seed, game.index
    ))
}
