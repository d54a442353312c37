//! HTML pages for results. They have no script, and ask for nothing over the network.

mod brief;
mod canvas;
mod cards;
mod changes;
mod charts;
mod crib_sheet;
mod diagrams;
mod document;
mod drawings;
mod excerpt;
mod fluid;
mod labels;
mod outcomes;
mod overview;
mod own_section;
mod parts;
mod run;
mod solution;
mod studies;
mod sweeps;

pub(crate) use brief::brief_page;
pub(crate) use drawings::drawings;
pub(crate) use overview::{Shown, overview_page};
pub(crate) use run::{RunView, run_page};
pub(crate) use solution::solution_page;
