//! `advise` and `odds`: find the position, and say what its choices are worth.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::args::{AdviseArgs, OddsArgs, PlayArgs};
use super::entry::Entry;
use super::setup::Setup;
use super::{console, replay};
use crate::engine::{Node, Point, step};
use crate::input::{Document, Error, FORMAT, Result, Source, plural};
use crate::plugin::{EXPERT, Flags, Plugin};
use crate::report::{advice_sheet, advice_text, stand_in_notice};
use crate::run::thread_pool;
use crate::store::Folder;
use crate::study::{
    Advice, Narrator, advise_by_oracle, advise_by_rollouts, position_file, read_history,
};

/// A position, and lines about how it was arrived at.
struct Found<G: Plugin> {
    game: Arc<G>,
    state: G::State,
    turns: u32,
    notes: Vec<String>,
}

pub(super) fn advise<G: Plugin>(entry: &Entry<G>, args: &AdviseArgs, flags: Flags) -> Result<()> {
    let (mut setup, found) = match &args.replay {
        Some(_) if !flags.0.is_empty() => {
            return Err(Error::refusal("--replay gives the whole position and its rules"));
        }
        Some(folder) => from_replay(entry, folder, args)?,
        None => from_keys(entry, args.position.as_deref(), &args.play, flags)?,
    };
    let Found { game, mut state, mut turns, notes } = found;
    let Node::Decision(seat, decision) = step(&*game, &mut state, &mut turns, None, |_, _| {})
    else {
        return Err(Error::refusal("there is nothing to decide here before more dice are rolled")
            .hint("`advise --help` shows how to give a position"));
    };
    let at = Point { state, turns, seat, decision };
    let (advice, source, objective) = consult(&mut setup, &game, &at, &args.play)?;
    setup.warn();
    let (position, stand_in) = (game.tell_position(&state, seat), setup.edition.file.stand_in());
    if args.play.machine.json {
        let options = advice_sheet(&advice).to_json();
        return console::print_json(
            &json!({ "game": G::NAME, "stand_in": stand_in, "position": position, "notes": notes, "source": source, "objective": objective.0, "options": options }),
        );
    }
    let measure = if objective.0 == "win" { "wins" } else { &objective.0 };
    let table = advice_text(&advice, &game.seat_name(seat), measure, objective.1);
    console::print(&format!("{}\n{table}\n{source}.\n", heading(&setup, &game, position, notes)))
}

fn heading<G: Plugin>(setup: &Setup<G>, game: &G, position: String, notes: Vec<String>) -> String {
    let title = if game.difficulty().is_empty() {
        G::TITLE.into()
    } else {
        format!("{} on {}", G::TITLE, game.difficulty())
    };
    let lines = [title]
        .into_iter()
        .chain(stand_in_notice(setup.edition.file.stand_in()))
        .chain([String::new(), position])
        .chain(notes);
    lines.map(|line| line + "\n").collect()
}

/// The advice, a sentence on where it comes from, and the objective's name and whether it is a rate.
fn consult<G: Plugin>(
    setup: &mut Setup<G>,
    game: &Arc<G>,
    at: &Point<G>,
    args: &PlayArgs,
) -> Result<(Advice, String, (String, bool))> {
    let has_expert = G::SPECIALISTS.expert.is_some()
        && setup
            .catalog
            .solved(EXPERT)?
            .is_some_and(|expert| expert.is_for(&setup.edition, game.difficulty()));
    let specs = setup.policies(args, &[if has_expert { EXPERT } else { G::ROLLOUT_POLICY }])?;
    let [spec] = &specs[..] else { return Err(Error::refusal("advice comes from one -p")) };
    if let Some(solved) = setup.catalog.solved(spec).map_err(|error| error.for_flag("-p", spec))?
        && let Some(advice) = advise_by_oracle(&**game, &*setup.catalog.oracle(game, spec)?, at)
    {
        let source = match solved.solution.method.as_str() {
            "exact" => format!(
                "Values are those of the exact solution `{spec}`, to within {:.0e}",
                solved.solution.error
            ),
            _ => format!("Values are the estimates of the learned policy `{spec}`"),
        };
        return Ok((advice, source, (solved.objective.name.clone(), solved.objective.is_rate())));
    }
    let policy = setup.catalog.strategy(game, spec).map_err(|error| error.for_flag("-p", spec))?;
    let advice = thread_pool(args.machine.threads(), console::interruption())?
        .install(|| advise_by_rollouts(&**game, &policy, at, (args.seed, args.games)))?;
    let source = format!(
        "Values are estimates from {} of each choice, with `{spec}` playing on",
        plural(advice.rollouts.unwrap_or(0), "rollout")
    );
    Ok((advice, source, ("win".into(), true)))
}

fn from_replay<'a, G: Plugin>(
    entry: &'a Entry<G>,
    folder: &Path,
    args: &AdviseArgs,
) -> Result<(Setup<'a, G>, Found<G>)> {
    let (index, number) = (args.game_index.unwrap_or_default(), args.choice.unwrap_or_default());
    let run = replay::read_run(folder, index)?;
    let recipe = &run.recipe;
    if recipe.game != G::NAME {
        return Err(Error::refusal(format!("this run is of `{}`, not `{}`", recipe.game, G::NAME)));
    }
    let row = replay::pick_row(&run, [&args.row, &args.play.difficulty, &None])?;
    let (Setup { edition, .. }, lineup) = replay::rebuild(entry, (&run, folder), row)?;
    let (narrator, _) = Narrator::follow(&lineup, (recipe.seed, index), false)?;
    let last = narrator.moments.len();
    let moment = narrator.moments.get(number.wrapping_sub(1)).ok_or_else(|| {
        Error::refusal(format!("--choice {number}: this game has choices 1 to {last}"))
    })?;
    if let Some(path) = &args.save_position {
        let text =
            position_file(&*lineup.game, G::NAME, &narrator.answers[..moment.answers_before]);
        std::fs::File::create_new(path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| Error::cannot_write(path, error))?;
    }
    let Point { state, turns, decision, .. } = moment.at;
    let notes = vec![format!(
        "In the game, the policy {}.",
        lineup.game.tell_choice(&state, decision, moment.choice)
    )];
    Ok((entry.set_up_with(edition), Found { game: lineup.game.clone(), state, turns, notes }))
}

/// From a file, or from the game's flags as if they were the keys of one.
fn from_keys<'a, G: Plugin>(
    entry: &'a Entry<G>,
    file: Option<&Path>,
    args: &PlayArgs,
    flags: Flags,
) -> Result<(Setup<'a, G>, Found<G>)> {
    let (typed, others): (Vec<_>, Vec<_>) = flags
        .0
        .into_iter()
        .partition(|(name, _)| G::TABLETOP.flags.iter().any(|flag| flag.name == name));
    let setup = entry.set_up(&args.rules, Flags(others.into_iter().collect()))?;
    let line = |(name, value): &(String, String)| {
        let value = value
            .parse::<i64>()
            .map_or_else(|_| toml_edit::Value::from(value), toml_edit::Value::from);
        format!("{} = {value}\n", name.replace('-', "_"))
    };
    let source = match file {
        Some(_) if !typed.is_empty() => {
            return Err(Error::refusal("give a position by a file or by flags, not both"));
        }
        Some(path) => Source::read(path)?,
        None => Source::new(
            "the flags",
            &format!(
                "format = {FORMAT}\ngame = \"{}\"\n{}",
                G::NAME,
                typed.iter().map(line).collect::<String>()
            ),
        ),
    };
    let (document, game) = (Document::parse(source)?, setup.game(args)?);
    document.expect_game(G::NAME)?;
    let root = document.root(&["format", "game"]);
    let found = match (root.optional("history"), G::TABLETOP.read_position) {
        (None, Some(read)) => {
            let (state, notes) = read(&game, &root)?;
            Found { game, state, turns: 0, notes }
        }
        (None, None) if file.is_none() => {
            return Err(Error::refusal("no position is given")
                .hint("use --replay DIR --game-index I --choice N, or --position FILE"));
        }
        _ => {
            let Point { state, turns, .. } =
                read_history(&*game, &root.with_keys(&["history"])?.get("history")?)?;
            Found { game, state, turns, notes: Vec::new() }
        }
    };
    Ok((setup, found))
}

pub(super) fn odds<G: Plugin>(entry: &Entry<G>, args: &OddsArgs, flags: Flags) -> Result<()> {
    let odds_of = G::TABLETOP
        .odds
        .ok_or_else(|| Error::refusal(format!("{} has no dice to keep", G::NAME)))?;
    let (mut setup, Found { game, state, notes, .. }) =
        from_keys(entry, args.position.as_deref(), &args.play, flags)?;
    let mut policies = Vec::new();
    for spec in setup.policies(&args.play, &[G::DEFAULT_POLICY])? {
        // Only the keeping of dice counts, so a part is enough.
        let mut policy = setup
            .catalog
            .strategy(&game, &format!("{}+{spec}", G::DEFAULT_POLICY))
            .map_err(|error| error.for_flag("-p", &spec))?;
        policy.label = spec;
        policies.push(policy);
    }
    setup.warn();
    let ((text, sheets), mut folder) =
        (odds_of(&game, &state, &policies)?, Folder::open(&args.out)?);
    sheets.iter().try_for_each(|sheet| folder.stage(&sheet.file_name(), &sheet.to_csv()))?;
    folder.commit()?;
    if args.play.machine.json {
        let tables = sheets.iter().map(|sheet| (sheet.name(), sheet.to_json()));
        return console::print_json(
            &[("stand_in", json!(setup.edition.file.stand_in()))]
                .into_iter()
                .chain(tables)
                .collect(),
        );
    }
    let files: Vec<_> = sheets.iter().map(|sheet| sheet.file_name()).collect();
    let heading = heading(&setup, &game, game.tell_position(&state, 0), notes);
    console::print(&format!(
        "{heading}\n{text}\nWritten to {}: {}\n",
        args.out.display(),
        files.join(", ")
    ))
}
