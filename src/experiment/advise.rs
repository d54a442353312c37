//! `advise`: what should I do in this position, and what does each other choice cost?

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::adviser::{Consultation, consult};
use super::position::{Found, from_keys};
use super::record::Record;
use super::replay::{ReplayRequest, fitting_rows, read_run, rebuild};
use super::request::Play;
use super::result::{Render, write_object, write_text};
use super::setup::{Entry, Setup};
use crate::data::{DataTable, Warning};
use crate::engine::{Answer, Node, Point, step};
use crate::input::{Error, Result, plural};
use crate::plugin::Plugin;
use crate::report::advice::{advice_source, ever_ends};
use crate::report::{advice_sheet, advice_text};
use crate::store::{Intent, OutputDir, OutputKind};
use crate::study::history::{SavedRules, find_choice, walk_history};
use crate::study::position_file;

/// Where the position to advise on comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Position {
    /// The game's own flags in the request's [`Play`], such as `zone` and `dice`.
    Flags,
    /// A position file.
    File(PathBuf),
    /// A choice in a game of a stored run or in a saved game, which also gives the rules.
    InGame {
        /// The game.
        game: ReplayRequest,
        /// The choice, as a replay numbers it.
        choice: usize,
        /// A new position file to write it to.
        save_to: Option<PathBuf>,
    },
}

/// What [`Workspace::advise`](crate::Workspace::advise) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AdviseRequest {
    /// Its policy is the adviser, and its games are the rollouts of each choice.
    pub play: Play,
    /// The position.
    pub position: Position,
}

impl AdviseRequest {
    /// For the position that the flags of `play` give.
    pub fn new(play: Play) -> Self {
        Self { play, position: Position::Flags }
    }
}

/// What each choice in a position is worth.
#[non_exhaustive]
pub struct AdviseResult {
    /// The position, as the seat that decides sees it.
    pub position: String,
    /// What had to be assumed, and why this adviser was taken.
    pub notes: Vec<String>,
    /// Where the values come from, and whether they are exact.
    pub source: String,
    /// What the values are of, such as `win`.
    pub objective: String,
    /// A row for each choice, best first.
    pub options: DataTable,
    /// The parts of the rules that are invented.
    pub stand_in: Vec<String>,
    /// What was found in the input.
    pub warnings: Vec<Warning>,
    game: &'static str,
    heading: String,
    table: String,
}

pub(super) fn advise<G: Plugin>(entry: &Entry, request: &AdviseRequest) -> Result<AdviseResult> {
    entry.context.engine.check_obstacle("advice", "its games begin in the middle of a turn")?;
    let play = &request.play;
    let (mut setup, found) = match &request.position {
        Position::Flags => from_keys::<G>(entry, None, play)?,
        Position::File(path) => from_keys(entry, Some(path), play)?,
        Position::InGame { game, choice, save_to } => {
            from_replay(entry, play, game, *choice, save_to.as_deref())?
        }
    };
    let Found { game, mut state, turns: given, mut notes } = found;
    let mut turns = given.unwrap_or(1);
    let Node::Decision(seat, decision) = step(&*game, &mut state, &mut turns, None, |_, _| {})
    else {
        return Err(Error::refusal("there is nothing to decide here before more dice are rolled")
            .hint("`oddsmith advise --help` shows how to give a position"));
    };
    let Consultation { advice, objective, adviser, reason } =
        consult(&mut setup, &game, Point { state, turns, seat, decision }, play)?;
    if given.is_none() && ever_ends(&advice, |endings| endings.cut_off) {
        notes.push("No turn is given, so this is the first.".into());
    }
    notes.extend(reason);

    let stand_in = setup.rule_set.file.stand_in();
    Ok(AdviseResult {
        position: game.tell_position(&state, seat),
        notes,
        source: advice_source(&advice, &adviser),
        options: advice_sheet(&advice).into(),
        table: advice_text(&advice, &game.seat_name(seat), &objective),
        objective: objective.name,
        stand_in: stand_in.into(),
        warnings: setup.warn(),
        game: entry.game.name,
        heading: setup.heading(game.difficulty()),
    })
}

fn from_replay<G: Plugin>(
    entry: &Entry,
    play: &Play,
    asked: &ReplayRequest,
    choice: usize,
    save_to: Option<&Path>,
) -> Result<(Setup, Found<G>)> {
    play.check()?;
    if !play.flags.is_empty() || play.changes_rules() {
        return Err(Error::refusal("--replay gives the whole position and its rules"));
    }
    let folder = entry.context.path(&asked.folder);
    if let Some(record) = Record::at(&folder)? {
        return match save_to {
            None => from_record(entry, &record, choice),
            Some(_) => Err(Error::refusal("--save-position is for a game of a run")),
        };
    }
    let run = read_run(&folder, asked.game_index)?;
    if run.run_spec.game != entry.game.name {
        return Err(Error::refusal(format!(
            "this run is of `{}`, not `{}`",
            run.run_spec.game, entry.game.name
        )));
    }
    let rows = fitting_rows(&run, asked)?;
    let (Setup { rule_set, .. }, lineup) = rebuild::<G>(entry, &run, &folder, rows[0])?;
    let find = || find_choice(&lineup, (run.run_spec.seed, asked.game_index), choice);
    let moment = entry.context.cancel.governing(find)?;
    if let Some(path) = save_to {
        let rules = SavedRules {
            digest: rule_set.file.document().digest(),
            difficulty: lineup.difficulty.clone(),
            flags: rule_set.flags.0.clone(),
            source: rule_set.file.document().source().clone(),
        };
        save(
            &entry.context.path(path),
            &position_file(&*lineup.game, entry.game.name, &moment.history, &rules)?,
        )?;
    }
    let Point { state, turns, decision, .. } = moment.at;
    let mut notes = vec![format!(
        "In the game, the policy {}.",
        lineup.game.tell_choice(&state, decision, moment.choice)
    )];
    if rows.len() > 1 {
        notes.push(format!("The run has several rows, and this is one of `{}`.", rows[0].policy));
    }
    let found = Found { game: lineup.game.clone(), state, turns: Some(turns), notes };
    Ok((entry.set_up_with(rule_set.into(), play.threads)?, found))
}

fn from_record<G: Plugin>(
    entry: &Entry,
    record: &Record,
    number: usize,
) -> Result<(Setup, Found<G>)> {
    record.expect_game(entry.game.name)?;
    let setup = entry.set_up(&record.play)?;
    let (game, mut made, mut found) = (setup.game(&record.play)?.typed::<G>(), 0, None);
    walk_history(&*game, &record.history()?, |at, answer| {
        if let (Some(at), Answer::Choice(choice)) = (at, answer) {
            made += 1;
            found = found.or((made == number).then_some((at, choice)));
        }
    })?;
    let (Point { state, turns, decision, .. }, choice) = found.ok_or_else(|| {
        Error::refusal(format!(
            "--choice {number}: this game has {}",
            plural(made as u64, "choice")
        ))
    })?;
    let notes =
        vec![format!("In the game, the player {}.", game.tell_choice(&state, decision, choice))];
    Ok((setup, Found { game, state, turns: Some(turns), notes }))
}

fn save(file: &Path, text: &str) -> Result<()> {
    if file.exists() {
        return Err(Error::refusal(format!("--save-position: {} exists already", file.display())));
    }
    let folder =
        file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let (mut dir, _) = OutputDir::claim(folder, Intent::new(OutputKind::Files, false))?;
    dir.folder.stage(&file.file_name().unwrap_or_default().to_string_lossy(), text.as_bytes())?;
    dir.commit()
}

/// The position and the notes about it, a line each.
pub(super) fn position_lines(position: &str, notes: &[String]) -> String {
    [position]
        .into_iter()
        .chain(notes.iter().map(String::as_str))
        .map(|line| format!("{line}\n"))
        .collect()
}

impl Render for AdviseResult {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let Self { heading, table, source, .. } = self;
        let position = position_lines(&self.position, &self.notes);
        write_text(out, &format!("{heading}\n{position}\n{table}\n{source}.\n"))
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let facts = json!({
            "game": self.game,
            "stand_in": self.stand_in,
            "position": self.position,
            "notes": self.notes,
            "source": self.source,
            "objective": self.objective,
        });
        write_object(out, &facts, std::slice::from_ref(&self.options))
    }
}
