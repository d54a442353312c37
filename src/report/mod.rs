//! Results as text and HTML.

pub(crate) mod advice;
mod bench;
mod character;
mod crib_sheet;
pub(crate) mod description;
mod heading;
mod layout;
mod page;
mod solution;
pub(crate) mod story;
pub(crate) mod text;

pub(crate) use advice::{advice_sheet, advice_text};
pub(crate) use bench::bench_text;
pub(crate) use heading::{game_heading, run_heading};
pub(crate) use layout::{TextTable, bar, interval, percent, points, stand_in_notice};
pub(crate) use page::{
    RunView, Shown, brief_page, drawings, overview_page, run_page, solution_page,
};
pub(crate) use solution::{solution_finding, solution_text};
pub(crate) use story::story_text;
pub(crate) use text::run_text;

/// The tables that a run of any command may have.
pub(crate) const ROW_SHEETS: [&str; 5] =
    ["summary", "victory_levels", "histograms", "difficulty", "warnings"];
