//! `replay`: rebuilds one row of a run from its `run.json` and tells one of its games.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde_json::json;

use super::args::ReplayArgs;
use super::entry::Entry;
use super::setup::Setup;
use super::{Program, console};
use crate::input::{Error, Result, Setting, grouped, unknown_name};
use crate::plugin::Plugin;
use crate::report::story::story_json;
use crate::report::{stand_in_notice, story_text};
use crate::run::{Lineup, Runner, USUAL_DIFFICULTY, thread_pool};
use crate::store::{Manifest, RowName, seed};
use crate::study::{self, Line, Narrator};

pub(super) fn replay(program: &Program, args: &ReplayArgs) -> Result<()> {
    let run = read_run(&args.folder, args.game_index)?;
    program.game(&run.recipe.game)?.replay(args, &run)
}

/// The record of a run that has this game.
pub(super) fn read_run(folder: &Path, index: u64) -> Result<Manifest> {
    let run = Manifest::read(folder)?;
    let games = run.shard.map_or(Ok(0..run.games_played), |shard| shard.games(run.recipe.games))?;
    if games.contains(&index) {
        return Ok(run);
    }
    let (first, last) = (grouped(games.start), grouped(games.end.saturating_sub(1)));
    Err(Error::refusal(format!("--game-index {index}: this run has games {first} to {last}")))
}

/// The row, if this program plays its first games as they were recorded.
pub(super) fn rebuild<'a, G: Plugin>(
    entry: &'a Entry<G>,
    (run, folder): (&Manifest, &Path),
    row: &RowName,
) -> Result<(Setup<'a, G>, Lineup<G>)> {
    let mut setup = entry.set_up_again(&run.recipe, folder)?;
    let settings =
        row.variant.settings.iter().map(|text| text.parse::<Setting>().map_err(Error::refusal));
    setup.edition = setup.edition.with(&settings.collect::<Result<Vec<_>>>()?)?;
    let lineup = setup.catalog.lineup(&setup.edition.find(&row.difficulty)?, &row.seats)?;
    let runner = Runner::new(0, &|_| {}, console::interruption())?;
    if study::signatures(&runner, [&lineup], (run.recipe.seed, run.signed_games))?
        != [&*row.signature]
    {
        return Err(Error::refusal("this program cannot reproduce the run: its first games come out otherwise than they were recorded")
            .hint(format!("use the program that made it, oddsmith {}, with the same policies in Rust if it had any", run.version)));
    }
    Ok((setup, lineup))
}

pub(super) fn replay_game<G: Plugin>(
    entry: &Entry<G>,
    args: &ReplayArgs,
    run: &Manifest,
) -> Result<()> {
    let (row, recipe) =
        (pick_row(run, [&args.policy, &args.difficulty, &args.variant])?, &run.recipe);
    let (_, lineup) = rebuild(entry, (run, &args.folder), row)?;
    let facts = json!({
        "game": recipe.game,
        "difficulty": row.difficulty,
        "policy": row.policy,
        "variant": row.variant.name,
        "seed": seed::to_json(recipe.seed),
        "game_index": args.game_index,
        "stand_in": recipe.stand_in,
    });
    if !args.json {
        console::print(&heading(G::TITLE, run, row, args.game_index))?;
    }
    thread_pool(1, console::interruption())?.install(|| {
        let telling = |listener: &mut dyn FnMut(Line)| {
            study::replay(Narrator::new(&lineup, listener), (recipe.seed, args.game_index))
        };
        let mut out = BufWriter::new(Printer);
        match args.json {
            true => story_json(&telling, &facts, &mut out),
            false => story_text(&telling, G::TURN, &mut out),
        }
    })
}

/// Standard output, for text that is written in whole characters.
struct Printer;

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        console::print(&String::from_utf8_lossy(bytes))
            .map_err(|error| io::Error::other(error.cause().to_owned()))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn heading(title: &str, run: &Manifest, row: &RowName, index: u64) -> String {
    let on =
        if row.difficulty.is_empty() { String::new() } else { format!(" on {}", row.difficulty) };
    let with = if row.variant.name.is_empty() {
        String::new()
    } else {
        format!(" ({})", row.variant.name)
    };
    let notice = stand_in_notice(&run.recipe.stand_in).map_or(String::new(), |line| line + "\n");
    format!(
        "{title}: game {index} of {}{on}{with}, seed {}\n{notice}\n",
        row.policy, run.recipe.seed
    )
}

pub(super) fn pick_row<'a>(
    run: &'a Manifest,
    [policy, difficulty, variant]: [&Option<String>; 3],
) -> Result<&'a RowName> {
    let mut rows: Vec<&RowName> = run.rows.iter().collect();
    narrow(&mut rows, "variant", variant, |row| &row.variant.name)?;
    narrow(&mut rows, "policy", policy, |row| &row.policy)?;
    narrow(&mut rows, "difficulty", difficulty, |row| &row.difficulty)?;
    if rows.len() > 1 {
        console::remark("note: the run has several rows; --help shows how to pick another");
    }
    let usual = rows.iter().find(|row| row.difficulty == USUAL_DIFFICULTY);
    usual.or(rows.first()).copied().ok_or_else(|| Error::refusal("this run has no games"))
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
