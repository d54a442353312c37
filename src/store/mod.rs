//! What is kept on disk: result folders, their records, checkpoints and solutions.

mod checkpoint;
mod claim;
mod folder;
mod games_file;
mod lock;
mod manifest;
mod recipe;
mod sealed;
mod shards;
mod solution;

pub(crate) use checkpoint::{Checkpoint, Saved};
pub(crate) use claim::Claim;
pub(crate) use folder::Folder;
pub(crate) use games_file::{GamesFile, Mark};
pub(crate) use manifest::{Manifest, RowName, Timing};
pub(crate) use recipe::{Recipe, Request, StoredFile, StoredPolicy, StoredSolution, shell_line};
pub(crate) use sealed::{read_sealed, seal};
pub(crate) use shards::{Shard, Shards};
pub(crate) use solution::{Finding, Measurement, Solution};
