//! What is kept on disk: result folders, their records, checkpoints and solutions.

mod checkpoint;
mod digest;
mod folder;
mod games_file;
mod manifest;
mod output_dir;
mod plan;
mod portable;
mod recipe;
mod record;
mod sealed;
mod shards;
mod solution;

pub(crate) use checkpoint::{Checkpoint, Saved};
pub(crate) use digest::sign_page;
pub(crate) use folder::Folder;
pub(crate) use games_file::{GamesFile, Mark};
pub(crate) use manifest::{Manifest, RowName, Timing};
pub(crate) use output_dir::{Intent, OutputDir};
pub(crate) use plan::StoredPlan;
pub(crate) use portable::{recorded_name, relative_path, seed};
pub(crate) use recipe::{
    Recipe, Request, StoredFile, StoredPolicy, StoredSolution, flag, shell_line,
};
pub(crate) use record::OutputKind;
pub(crate) use sealed::seal;
pub(crate) use shards::{Shard, Shards};
pub(crate) use solution::{Finding, Measurement, Solution};

pub(crate) const PAGE_FILE: &str = "report.html";
