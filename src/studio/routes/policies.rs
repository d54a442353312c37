//! Editing policies, and comparing them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::subject::{Subject, as_json, within_limit};
use crate::experiment::{CompareRequest, Destination, Play};
use crate::input::Result;
use crate::studio::jobs::Job;

pub(super) fn describe(job: &Job, rules: Subject) -> Result<Value> {
    let play = rules.play(job)?;
    let mut description = as_json(&job.workspace.describe(&play)?)?;
    description["texts"] =
        json!(BTreeMap::from_iter(job.workspace.game_type(&play)?.policies.iter().copied()));
    Ok(description)
}

#[derive(Deserialize)]
pub(super) struct Checking {
    rules: Subject,
    text: String,
}

pub(super) fn check_policy(job: &Job, Checking { rules, text }: Checking) -> Result<Value> {
    Ok(match job.workspace.try_policy(&rules.play(job)?, "the policy", &text) {
        Ok(trial) => json!({ "trial": trial, "mistakes": [] }),
        Err(error) => json!({ "trial": null, "mistakes": error.mistakes() }),
    })
}

#[derive(Deserialize)]
pub(super) struct Comparing {
    rules: Subject,
    policies: Vec<String>,
    /// The text of each policy that is not saved, by its name.
    #[serde(default)]
    unsaved: BTreeMap<String, String>,
    difficulty: Option<String>,
    games: Option<u64>,
}

/// The result is stored unless it rests on something that is not saved.
pub(super) fn compare(
    job: &Job,
    Comparing { rules, policies, unsaved, difficulty, games }: Comparing,
) -> Result<Value> {
    let is_saved = unsaved.is_empty() && rules.text.is_none();
    let mut request = CompareRequest::new(Play {
        policies,
        policy_texts: unsaved,
        difficulty,
        games: within_limit(games)?,
        ..rules.play(job)?
    });
    request.output.destination =
        if is_saved { Destination::DefaultFolder } else { Destination::Nowhere };
    request.output.resume = is_saved;
    let result = job.workspace.compare(&request)?;
    Ok(json!({
        "finding": result.finding(),
        "ranking": result.table("ranking")?,
        "warnings": Vec::from_iter(result.warnings().into_iter().map(|warning| warning.text)),
        "folder": result.folder().map(|folder| job.folder.name_of(folder)),
        "command": result.command_line(),
    }))
}
