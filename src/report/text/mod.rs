//! A run as text for a terminal. It is drawn from the run's tables and manifest alone, so a folder
//! that is read back gives the text that the run gave.

mod balance;
mod design;
mod diff;
mod ranking;
mod review;
mod standings;
mod stored_run;
mod summary;
mod sweep;
mod tournament;
mod verdict;

use std::path::Path;

pub(crate) use balance::{is_far, shown};
pub(super) use design::{costliest_rule, skill_sentence};
pub(crate) use review::{is_of_rate, parts_table, review_finding};
pub(crate) use verdict::ranking_finding;

use crate::data::{DataTable, Presentation};
use crate::store::{Command, Manifest};
pub(super) use stored_run::{StoredRun, row_title};

/// All that follows the run's heading. `folder` is where the run is stored, if anywhere.
pub(crate) fn run_text(
    manifest: &Manifest,
    tables: &[DataTable],
    presentation: Presentation,
    folder: Option<&Path>,
) -> String {
    let run = StoredRun { manifest, tables };
    match manifest.run_spec.command {
        Command::Simulate => summary::summary_text(run, presentation),
        Command::Compare => ranking::ranking_text(run),
        Command::Sweep => sweep::sweep_text(run),
        Command::Balance => balance::balance_text(run),
        Command::Diff => diff::diff_text(run),
        Command::Review => review::review_text(run, folder),
    }
}
