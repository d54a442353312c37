//! A run spread over machines: a plan packs it, `play` plays a shard of it, and `merge` joins the shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::long_run::{LongRun, Prepared};
use super::request::{Destination, Output};
use super::result::RunResult;
use super::run::{Played, default_folder};
use super::setup::Entry;
use crate::input::{Error, FORMAT, Result};
use crate::store::{Intent, OutputDir, OutputKind, Shards, StoredPlan, relative_path};
use crate::study::signatures;

/// What [`Workspace::plan`](crate::Workspace::plan) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlanRequest<'a> {
    /// The run. Its output says where the merged result is to go.
    pub run: LongRun<'a>,
    /// The folder for the plan.
    pub folder: PathBuf,
    /// Whether a script that merges the shards should ask for JSON.
    pub merges_to_json: bool,
}

impl<'a> PlanRequest<'a> {
    /// A plan of `run` in `folder`.
    pub fn new(run: LongRun<'a>, folder: impl Into<PathBuf>) -> Self {
        Self { run, folder: folder.into(), merges_to_json: false }
    }
}

/// What [`Workspace::play`](crate::Workspace::play) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayRequest {
    /// The folder of a plan.
    pub plan: PathBuf,
    /// The shard to play and where it goes. The plan says whether there is a `games.csv`.
    pub output: Output,
    /// The default is one for each core.
    pub threads: Option<usize>,
}

impl PlayRequest {
    /// Plays the plan in this folder.
    pub fn new(plan: impl Into<PathBuf>, output: Output) -> Self {
        Self { plan: plan.into(), output, threads: None }
    }
}

/// What [`Workspace::merge`](crate::Workspace::merge) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MergeRequest {
    /// The folder of each shard in any order, or one folder that holds them all.
    pub shards: Vec<PathBuf>,
    /// Where the whole result goes. It has a `games.csv` if the shards have.
    pub output: Output,
    /// The default is one for each core.
    pub threads: Option<usize>,
}

impl MergeRequest {
    /// It writes nothing.
    pub fn new(shards: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let shards = shards.into_iter().map(Into::into).collect();
        Self { shards, output: Output::default(), threads: None }
    }
}

pub(super) fn plan(entry: &Entry, request: &PlanRequest) -> Result<()> {
    let (prepared, (_, output)) = (Prepared::new(entry, request.run)?, request.run.parts());
    if prepared.run_spec.request.stopping.is_some() {
        return Err(Error::refusal("a run that stops by a rule cannot be planned"));
    }
    // A folder that will refuse the result does so now, before any machine has worked for it.
    drop(prepared.open(output)?);
    let Prepared { setup, mut run_spec, .. } = prepared;
    let out = output.folder(|| default_folder(&run_spec, None));
    let flags =
        merge_flags(out.as_deref(), &entry.context.folder, output.force, request.merges_to_json)?;

    let intent = Intent {
        identity: run_spec.identity(),
        inputs: setup.policies.log().inputs.clone(),
        ..Intent::new(OutputKind::Plan, output.force)
    };
    let (mut dir, _) = OutputDir::claim(&entry.context.path(&request.folder), intent)?;
    let copies: BTreeMap<_, _> = (run_spec.solutions.iter_mut())
        .filter_map(|solution| Some((solution.copy_folder(), solution.folder.take()?)))
        .collect();
    copies.iter().try_for_each(|(name, source)| dir.folder.stage_solution(name, source))?;
    dir.folder.stage(StoredPlan::FLAGS_FILE, flags.as_bytes())?;
    dir.stage_record(
        StoredPlan::FILE,
        &StoredPlan {
            format: FORMAT,
            per_game: output.per_game,
            per_decision: output.per_decision,
            run_spec,
        },
    )?;
    dir.commit()
}

/// The text of [`StoredPlan::FLAGS_FILE`].
fn merge_flags(out: Option<&Path>, base: &Path, force: bool, json: bool) -> Result<String> {
    let out = out.map(|out| {
        let relative = relative_path(out, &base.join(".")).filter(|_| out.is_absolute());
        format!("--out={}", relative.as_deref().unwrap_or(out).display())
    });
    if out.as_ref().is_some_and(|out| out.contains(['\n', '\r'])) {
        return Err(Error::refusal(
            "--out: a planned run's folder cannot have a line break in its name",
        ));
    }
    let flags = [out.as_deref(), force.then_some("--force"), json.then_some("--json")];
    Ok(flags.into_iter().flatten().map(|flag| format!("{flag}\n")).collect())
}

pub(super) fn play(entry: &Entry, request: &PlayRequest, plan: StoredPlan) -> Result<RunResult> {
    let folder = entry.context.path(&request.plan);
    let prepared = Prepared::stored(entry, plan.run_spec, &folder, request.threads)?;
    let is_stored = request.output.destination != Destination::Nowhere;
    let (per_game, per_decision) = (plan.per_game && is_stored, plan.per_decision && is_stored);
    prepared.carry_out(&Output { per_game, per_decision, ..request.output.clone() })
}

pub(super) fn merge(entry: &Entry, request: &MergeRequest, shards: &Shards) -> Result<RunResult> {
    let Output { destination, force, .. } = request.output.clone();
    if let Destination::Folder(out) = &destination {
        let is_out =
            |shard| same_file::is_same_file(shard, entry.context.path(out)).unwrap_or(false);
        if shards.folders().any(is_out) {
            return Err(Error::refusal(format!("--out {} is one of the shards", out.display())));
        }
    }
    let (folder, first) = shards.first();
    let prepared = Prepared::stored(entry, first.run_spec.clone(), folder, request.threads)?;
    let plan = &prepared.plan;
    let signed =
        signatures(&prepared.setup.runner()?, plan.rows(), (plan.seed, first.signed_games))?;
    if signed.iter().ne(first.rows.iter().map(|row| &row.signature)) {
        return Err(Error::refusal(
            "this program does not play the shards' games as they were played",
        )
        .hint(format!("merge them with the oddsmith {} that made them", first.version)));
    }
    let tallies = shards.add_up(plan)?;
    let is_stored = destination != Destination::Nowhere;
    let (per_game, per_decision) =
        (shards.have_games() && is_stored, shards.have_decisions() && is_stored);
    let run = prepared.open(&Output {
        destination,
        force,
        per_game,
        per_decision,
        ..Output::default()
    })?;
    let mut games_file = run.new_games_file(plan)?;
    games_file.iter_mut().try_for_each(|file| shards.join_games(plan, file))?;
    prepared.finish(run, Played::new(tallies, games_file, shards.seconds()))
}
