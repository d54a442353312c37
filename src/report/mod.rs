//! Results as text, CSV and JSON, and the folder that holds them.

mod advice;
mod bench;
mod checkpoint;
mod comparison_sheets;
mod folder;
mod layout;
mod manifest;
mod ranking;
mod review;
mod sheet;
mod sheets;
mod solution;
mod story;
mod summary;
mod tournament;

pub(crate) use advice::{advice_sheet, advice_text};
pub(crate) use bench::{bench_sheet, bench_text};
pub(crate) use checkpoint::Checkpoint;
pub(crate) use comparison_sheets::{comparison_sheet_names, comparison_sheets};
pub(crate) use folder::Folder;
pub(crate) use layout::{TextTable, percent, stand_in_notice};
pub(crate) use manifest::{
    Manifest, Recipe, RowName, StoredFile, StoredPolicy, StoredSolution, Timing,
};
pub(crate) use ranking::ranking_text;
pub(crate) use review::{REVIEW_SHEETS, review_sheets, review_text};
pub use sheet::{Cell, Sheet, SheetRow};
pub(crate) use sheets::{game_sheets, row_sheet_names, row_sheets};
pub(crate) use solution::{Finding, Measurement, Solution};
pub(crate) use story::story_text;
pub(crate) use summary::summary_text;
