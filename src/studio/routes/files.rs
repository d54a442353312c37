//! What the folder holds, and opening and saving its files.

use std::path::Path;
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::subject::Subject;
use crate::experiment::{FileKind, Play};
use crate::input::{Error, Result, Source};
use crate::plugin::names_game_file;
use crate::report::solution_finding;
use crate::store::{Manifest, Solution};
use crate::studio::jobs::Job;

const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 5000;
/// Builds leave these, and they are large.
const PASSED_OVER: [&str; 2] = ["target", "node_modules"];

fn seconds_modified(path: &Path) -> Option<u64> {
    Some(path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs())
}

/// A result that cannot be read is listed with the reason.
fn result_in(job: &Job, folder: &Path) -> Option<Value> {
    let (record, facts) = if folder.join(Manifest::FILE).exists() {
        (
            Manifest::FILE,
            Manifest::read(folder)
                .map(|run| (run.run_spec.command.name(), run.run_spec.game, run.finding)),
        )
    } else if Solution::is_in(folder) {
        (
            Solution::FILE,
            Solution::read(folder)
                .map(|(found, _)| ("solve", found.game.clone(), solution_finding(&found))),
        )
    } else {
        return None;
    };
    let (command, game, finding) =
        facts.unwrap_or_else(|error| ("unreadable", String::new(), error.cause().into()));
    let (name, modified) = (job.folder.name_of(folder), seconds_modified(&folder.join(record)));
    Some(
        json!({ "folder": name, "command": command, "game": game, "finding": finding, "modified": modified }),
    )
}

pub(super) fn list(job: &Job, _: Value) -> Result<Value> {
    let (mut files, mut results, mut seen) = (Vec::new(), Vec::new(), 0);
    let mut walk =
        WalkDir::new(job.folder.path()).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next().filter(|_| seen < MAX_ENTRIES) {
        let Ok(entry) = entry else { continue };
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let is_passed_over =
            entry.depth() > 0 && (name.starts_with('.') || PASSED_OVER.contains(&&*name));
        seen += 1;
        if entry.file_type().is_dir() {
            let result = result_in(job, path).filter(|_| !is_passed_over);
            if is_passed_over || (result.is_some() && entry.depth() > 0) {
                walk.skip_current_dir();
            }
            results.extend(result);
        } else if !is_passed_over && path.is_file() && names_game_file(path) {
            let found = Source::read(path).ok().and_then(|source| job.workspace.identify(source));
            let listed = |(game, kind): (String, FileKind)| json!({ "file": job.folder.name_of(path), "game": game, "kind": kind, "modified": seconds_modified(path) });
            files.extend(found.map(listed));
        }
    }
    Ok(json!({
        "folder": job.folder.path().file_name().map(|name| name.to_string_lossy()),
        "games": job.workspace.games(),
        "examples": Vec::from_iter(job.workspace.examples().map(|(name, text)| json!({ "name": name, "text": text }))),
        "files": files,
        "results": results,
        "is_cut_short": seen == MAX_ENTRIES,
    }))
}

#[derive(Deserialize)]
pub(super) struct Opening {
    rules: Option<Subject>,
    /// A policy file, in place of rules.
    file: Option<String>,
}

pub(super) fn open(job: &Job, Opening { rules, file }: Opening) -> Result<Value> {
    let name = rules.as_ref().and_then(Subject::file).or(file.as_deref());
    let version = name.map(|name| job.folder.version(name)).transpose()?.flatten();
    let text = match &rules {
        Some(rules) => job.workspace.edit(&rules.play(job)?, None)?.text,
        None => Source::read(&job.folder.find(name.unwrap_or_default())?)?.text().into(),
    };
    Ok(json!({ "text": text, "version": version }))
}

#[derive(Deserialize)]
pub(super) struct Saving {
    file: String,
    text: String,
    /// For rules: their built-in game, or any name of a game file.
    game: Option<String>,
    /// Of the file that this may replace. With none, there must be no such file.
    version: Option<String>,
}

/// If the file is not as the page last saw it, this writes nothing and gives `conflict`.
pub(super) fn save(job: &Job, Saving { file, text, game, version }: Saving) -> Result<Value> {
    let is_hidden = Path::new(&file).iter().any(|step| step.to_string_lossy().starts_with('.'));
    if !names_game_file(&file) || is_hidden {
        return Err(Error::refusal(
            "a file's name must end in .toml, and no part of it may begin with a dot",
        ));
    }
    let (text, saver) =
        (Source::of_limited_size(&file, &text)?.text().to_owned(), job.folder.saver());
    let found = job.folder.version(&file)?;
    if found.is_some() && found != version {
        return Ok(json!({ "conflict": true, "version": found }));
    }
    let files = match game {
        Some(game) => job
            .workspace
            .files_to_save(&Play { rules_text: Some(text), ..Play::new(&game) }, &file)?,
        None => vec![(job.folder.find(&file)?, text.into())],
    };
    files.iter().try_for_each(|(path, bytes)| saver.write(path, bytes))?;
    let written: Vec<_> = files.iter().map(|(path, _)| job.folder.name_of(path)).collect();
    Ok(json!({ "conflict": false, "version": job.folder.version(&file)?, "written": written }))
}
