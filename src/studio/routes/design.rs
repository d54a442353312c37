//! Editing rules, seeing their odds, and balancing them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::results::stored_simulation;
use super::subject::{Subject, as_json, command};
use crate::experiment::{
    BalanceRequest, Brief, Destination, LiveRates, Play, ReportRequest, WatchRequest,
};
use crate::input::form::Change;
use crate::input::{Error, Result};
use crate::plugin::CASUAL;
use crate::studio::jobs::Job;

const NOTES_FILE: &str = "notes.txt";
const MAX_BRIEF_GAMES: u64 = 100_000;

#[derive(Deserialize)]
pub(super) struct Editing {
    rules: Subject,
    change: Option<Change>,
    /// As `--set` takes them.
    #[serde(default)]
    settings: Vec<String>,
}

pub(super) fn edit(job: &Job, Editing { rules, change, settings }: Editing) -> Result<Value> {
    Ok(json!(job.workspace.edit(&Play { settings, ..rules.play(job)? }, change.as_ref())?))
}

#[derive(Deserialize)]
pub(super) struct Watching {
    rules: Subject,
    /// The text that was last saved.
    saved: Option<String>,
}

pub(super) fn rates(job: &Job, Watching { rules, saved }: Watching) -> Result<Value> {
    let request = WatchRequest { play: rules.play(job)?, before: saved };
    let with_command = |rates: &LiveRates| {
        let mut policies: Vec<_> =
            rates.rates.rows().map(|row| row.text("policy").into_owned()).collect();
        policies.dedup();
        let mut value = json!(rates);
        value["command"] = rules
            .command(
                "simulate",
                &Vec::from_iter(policies.iter().map(|policy| ("-p", policy.as_str()))),
            )
            .into();
        value
    };
    job.workspace
        .watch(&request, |rates| job.update(with_command(rates)))
        .map(|rates| with_command(&rates))
}

#[derive(Deserialize)]
pub(super) struct Importing {
    rules: Subject,
    name: String,
    /// In base 64.
    bytes: String,
}

pub(super) fn import(job: &Job, Importing { rules, name, bytes }: Importing) -> Result<Value> {
    let bytes = BASE64_STANDARD
        .decode(bytes)
        .map_err(|error| Error::refusal(format!("the sheet did not arrive whole: {error}")))?;
    Ok(json!(job.workspace.import_sheet(&rules.play(job)?, name, &bytes)?))
}

pub(super) fn export(job: &Job, rules: Subject) -> Result<Value> {
    Ok(json!(BASE64_STANDARD.encode(job.workspace.export_sheet(&rules.play(job)?)?)))
}

#[derive(Deserialize)]
pub(super) struct Balancing {
    rules: Subject,
    targets: Vec<String>,
    /// The cards that may change, unless all may.
    #[serde(default)]
    only: Vec<String>,
}

pub(super) fn balance(job: &Job, Balancing { rules, targets, only }: Balancing) -> Result<Value> {
    let first = targets.first().ok_or_else(|| Error::refusal("set at least one target"))?;
    let flags = targets
        .iter()
        .map(|target| ("--target", &**target))
        .chain(only.iter().map(|card| ("--only", &**card)));
    let command = rules.command("balance", &Vec::from_iter(flags.chain([("--options", "1")])));
    let request = BalanceRequest {
        targets: targets.clone(),
        only: only.clone(),
        options: 1,
        ..BalanceRequest::new(rules.play(job)?, first)
    };
    let result = as_json(&job.workspace.balance(&request)?)?;
    let table = |name: &str| result.get(name).cloned().unwrap_or(json!([]));
    Ok(
        json!({ "finding": result["finding"], "edits": table("edits"), "targets": table("balance"), "warnings": table("warnings"), "command": command }),
    )
}

#[derive(Deserialize)]
pub(super) struct Briefing {
    rules: Subject,
    title: Option<String>,
    #[serde(default)]
    notes: String,
}

pub(super) fn brief(job: &Job, Briefing { rules, title, notes }: Briefing) -> Result<Value> {
    let play = rules.play(job)?;
    let game = job.workspace.game_type(&play)?;
    let casual = game
        .policies
        .iter()
        .map(|&(name, _)| name)
        .filter(|&name| name == CASUAL && name != game.default_policy);
    let policies = casual.chain([game.default_policy]).map(|name| name.into()).collect();
    let (folder, simulate) = stored_simulation(
        job,
        Play { policies, games: Some(game.default_games.min(MAX_BRIEF_GAMES)), ..play },
    )?;
    let notes_file = (!notes.trim().is_empty()).then(|| format!("{folder}/{NOTES_FILE}"));
    if let Some(file) = &notes_file {
        job.folder.saver().write(&job.folder.find(file)?, notes.as_bytes())?;
    }
    let flags = [
        ("--title", title.as_deref().unwrap_or_default()),
        ("--notes", notes_file.as_deref().unwrap_or_default()),
    ];
    let report = command(["oddsmith", "report", &folder, "--brief"].map(String::from), &flags);
    let mut request = ReportRequest::new([&folder]);
    request.output.destination = Destination::DefaultFolder;
    request.brief = Some(Brief {
        title: title.filter(|title| !title.trim().is_empty()),
        notes: notes_file.map(Into::into),
    });
    let page = job.workspace.report(&request)?.file.unwrap_or_default();
    Ok(json!({ "page": job.folder.name_of(&page), "command": format!("{simulate}\n{report}") }))
}
