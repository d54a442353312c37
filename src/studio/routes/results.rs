//! Making runs, and stepping through their games.

use serde::Deserialize;
use serde_json::{Value, json};

use super::subject::{Subject, command, within_limit};
use crate::experiment::{Destination, Play, ReplayRequest, SimulateRequest};
use crate::input::{Error, Result};
use crate::store::{Manifest, path_word};
use crate::studio::jobs::Job;

const STEPS_AT_A_TIME: usize = 200;
const MAX_ROWS: usize = 500;
/// Looking through a large sweep's table for each of its rows would take long.
const MAX_ROWS_WITH_EXAMPLES: usize = 32;

/// Gives the folder, and the command that makes it.
pub(super) fn stored_simulation(job: &Job, play: Play) -> Result<(String, String)> {
    if play.rules_text.is_some() {
        return Err(Error::refusal("save the rules first, so that the result can name their file"));
    }
    let mut request = SimulateRequest::new(play);
    (request.output.destination, request.output.resume) = (Destination::DefaultFolder, true);
    let result = job.workspace.simulate(&request)?;
    Ok((
        result.folder().map(|folder| job.folder.name_of(folder)).unwrap_or_default(),
        result.command_line().into(),
    ))
}

#[derive(Deserialize)]
pub(super) struct Simulating {
    rules: Subject,
    policy: String,
    games: Option<u64>,
}

pub(super) fn simulate(
    job: &Job,
    Simulating { rules, policy, games }: Simulating,
) -> Result<Value> {
    let play = Play { policies: vec![policy], games: within_limit(games)?, ..rules.play(job)? };
    stored_simulation(job, play).map(|(folder, _)| json!({ "folder": folder }))
}

#[derive(Deserialize)]
pub(super) struct Looking {
    folder: String,
}

pub(super) fn run(job: &Job, Looking { folder }: Looking) -> Result<Value> {
    let path = job.folder.find(&folder)?;
    let (manifest, result) = (Manifest::read(&path)?, job.workspace.open(&path)?);
    let rows = manifest.rows.iter().take(MAX_ROWS).map(|row| {
        let levels = result.table("victory_levels").into_iter().flat_map(|table| table.rows());
        let levels = levels.filter(|level| level.is_of(&row.policy, &row.difficulty) && level.text("variant") == row.variant.name);
        let examples = levels.filter_map(|level| Some(json!({ "level": level.text("level"), "game_index": level.number("example")? })));
        let examples = if manifest.rows.len() <= MAX_ROWS_WITH_EXAMPLES { examples.collect() } else { Vec::new() };
        json!({ "policy": row.policy, "difficulty": row.difficulty, "variant": row.variant.name, "examples": examples })
    });
    let first =
        manifest.shard.map_or(Ok(0..0), |shard| shard.games(manifest.run_spec.games))?.start;
    Ok(
        json!({ "rows": Vec::from_iter(rows), "first_game": first, "games": result.games(), "command": result.command_line() }),
    )
}

#[derive(Deserialize)]
pub(super) struct Stepping {
    folder: String,
    game_index: u64,
    policy: String,
    difficulty: String,
    variant: String,
    first: usize,
}

pub(super) fn scenes(job: &Job, asked: Stepping) -> Result<Value> {
    let named = |name: &String| Some(name.clone()).filter(|name| !name.is_empty());
    let request = ReplayRequest {
        policy: named(&asked.policy),
        difficulty: named(&asked.difficulty),
        variant: named(&asked.variant),
        ..ReplayRequest::new(job.folder.find(&asked.folder)?, asked.game_index)
    };
    let mut scenes = json!(
        job.workspace.scenes(&request, asked.first..asked.first.saturating_add(STEPS_AT_A_TIME))?
    );
    let index = asked.game_index.to_string();
    let flags = [
        ("--game-index", &*index),
        ("-p", &asked.policy),
        ("--difficulty", &asked.difficulty),
        ("--variant", &asked.variant),
    ];
    scenes["command"] =
        format!("oddsmith replay {} {}", path_word(asked.folder.as_ref()), command([], &flags))
            .into();
    Ok(scenes)
}
