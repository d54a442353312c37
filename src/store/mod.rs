//! What is kept on disk: result folders, their records, checkpoints and solutions.

mod checkpoint;
mod digest;
mod folder;
mod games_file;
mod manifest;
mod output_dir;
mod plan;
mod portable;
mod record;
mod reworded;
mod run_spec;
mod sealed;
mod shard;
mod shards;
mod solution;
mod words;

pub(crate) use checkpoint::{Checkpoint, CheckpointTimer, Saved};
pub(crate) use digest::sign_page;
pub(crate) use folder::Folder;
pub(crate) use games_file::{DECISIONS_FILE, GamesFile, Mark};
pub(crate) use manifest::{Manifest, RowName, Timing};
pub(crate) use output_dir::{Intent, OutputDir};
pub(crate) use plan::StoredPlan;
pub(crate) use portable::{recorded_name, relative_path, seed};
pub(crate) use record::OutputKind;
pub(crate) use run_spec::{
    AFTER, BEFORE, Command, Request, RunSpec, StoredFile, StoredPolicy, StoredSolution, Versions,
};
pub(crate) use sealed::seal;
pub use shard::Shard;
pub(crate) use shards::Shards;
pub(crate) use solution::{CribRule, CribSheet, Finding, Measurement, Solution, Strength};
pub(crate) use words::{flag, path_word, shell_line};

pub(crate) const PAGE_FILE: &str = "report.html";
