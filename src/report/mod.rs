//! Results as text, CSV, JSON and HTML.

pub(crate) mod advice;
pub(crate) mod balance;
pub(crate) mod bench;
pub(crate) mod comparison_sheets;
pub(crate) mod description;
mod heading;
pub(crate) mod layout;
pub(crate) mod page;
pub(crate) mod ranking;
pub(crate) mod review;
pub(crate) mod sheets;
pub(crate) mod solution;
pub(crate) mod story;
pub(crate) mod summary;
pub(crate) mod sweep;
pub(crate) mod tournament;

pub(crate) use advice::{advice_sheet, advice_text};
pub(crate) use balance::{BALANCE_SHEETS, Balanced};
pub(crate) use bench::{bench_sheet, bench_text};
pub(crate) use comparison_sheets::{COMPARISON_SHEETS, comparison_sheets};
pub(crate) use heading::{game_heading, run_heading};
pub(crate) use layout::{TextTable, interval, percent, points, stand_in_notice};
pub(crate) use page::{ReportSection, page};
pub(crate) use ranking::{ranking_finding, ranking_text};
pub(crate) use review::{REVIEW_SHEETS, review_sheets, review_text};
pub(crate) use sheets::{ROW_SHEETS, game_sheets, game_tables, row_tables, warning_sheet};
pub(crate) use solution::{solution_finding, solution_text};
pub(crate) use story::story_text;
pub(crate) use summary::{summary_finding, summary_text};
pub(crate) use sweep::{SWEEP_SHEETS, sweep_finding, sweep_sheets, sweep_text};
