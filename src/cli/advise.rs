//! `advise` and `odds`: find the position, and say what its choices are worth.

pub(super) mod adviser;
mod position;

use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::args::{AdviseArgs, OddsArgs};
use super::entry::Entry;
use super::setup::Setup;
use super::{console, replay};
use crate::engine::{Node, Point, step};
use crate::input::{Error, Result};
use crate::plugin::{Flags, Plugin};
use crate::report::advice::{advice_source, ever_ends};
use crate::report::{advice_sheet, advice_text, stand_in_notice};
use crate::run::thread_pool;
use crate::store::Folder;
use crate::study::history::{SavedRules, find_choice};
use crate::study::position_file;
use adviser::{Consultation, consult};
use position::{Found, from_keys};

pub(super) fn advise<G: Plugin>(entry: &Entry<G>, args: &AdviseArgs, flags: Flags) -> Result<()> {
    let (mut setup, found) = match &args.replay {
        Some(_) if !flags.0.is_empty() => {
            return Err(Error::refusal("--replay gives the whole position and its rules"));
        }
        Some(folder) => from_replay(entry, folder, args)?,
        None => from_keys(entry, args.position.as_deref(), &args.play, flags)?,
    };
    let Found { game, mut state, turns: given, mut notes } = found;
    let mut turns = given.unwrap_or(1);
    let Node::Decision(seat, decision) = step(&*game, &mut state, &mut turns, None, |_, _| {})
    else {
        return Err(Error::refusal("there is nothing to decide here before more dice are rolled")
            .hint("`oddsmith advise --help` shows how to give a position"));
    };
    let Consultation { advice, objective, adviser, reason } =
        consult(&mut setup, &game, Point { state, turns, seat, decision }, &args.play)?;
    setup.warn();
    if given.is_none() && ever_ends(&advice, |endings| endings.cut_off) {
        notes.push("No turn is given, so this is the first.".into());
    }
    notes.extend(reason);
    let (position, source) = (game.tell_position(&state, seat), advice_source(&advice, &adviser));
    if args.play.machine.json {
        return console::print_json(&json!({
            "game": G::NAME,
            "stand_in": setup.edition.file.stand_in(),
            "position": position,
            "notes": notes,
            "source": source,
            "objective": objective.name,
            "options": advice_sheet(&advice).to_json(),
        }));
    }
    let table = advice_text(&advice, &game.seat_name(seat), &objective);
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
    let row = replay::pick_row(&run, [&args.row, &args.play.difficulty, &args.variant])?;
    let (Setup { edition, .. }, lineup) = replay::rebuild(entry, (&run, folder), row)?;
    let moment = thread_pool(1, console::interruption())?
        .install(|| find_choice(&lineup, (recipe.seed, index), number))?;
    if let Some(path) = &args.save_position {
        let rules = SavedRules {
            digest: edition.file.document().digest(),
            difficulty: lineup.difficulty.clone(),
            flags: edition.flags.0.clone(),
            source: edition.file.document().source().clone(),
        };
        let text = position_file(&*lineup.game, G::NAME, &moment.history, &rules)?;
        std::fs::File::create_new(path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| Error::cannot_write(path, error))?;
    }
    let Point { state, turns, decision, .. } = moment.at;
    let notes = vec![format!(
        "In the game, the policy {}.",
        lineup.game.tell_choice(&state, decision, moment.choice)
    )];
    Ok((
        entry.set_up_with(edition),
        Found { game: lineup.game.clone(), state, turns: Some(turns), notes },
    ))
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
