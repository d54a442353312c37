//! What a built-in game offers a designer: cards from a spreadsheet, a diagnosis, and what to vary.

use std::ops::Range;

use crate::data::Sheet;
use crate::data::Warning;
use crate::engine::Game;
use crate::input::{Field, Grid, GridCell, Result};
use crate::run::Row;
use crate::run::{Lineup, Sample};
use crate::stats::Estimate;

/// What the built-in games add to `--zones`, `simulate`, `sweep` and `balance`.
pub struct DesignHooks<G: Game> {
    pub(crate) cards: Option<Cards>,
    pub(crate) diagnose: Option<Diagnose<G>>,
    /// Each zone's id and its effect on the win rate, from a row's counters.
    pub(crate) zone_effects: fn(&G, &[u64]) -> Effects,
    /// The words that keys can hold, in an order in which neighbours are a step apart.
    pub(crate) ladders: &'static [(&'static str, &'static [&'static str])],
    /// Whether the value under a key can change who wins.
    pub(crate) bears_on_winning: fn(&G, &str) -> bool,
    /// What `balance` may change if it is given no `--vary`.
    pub(crate) levers: &'static [&'static str],
}

impl<G: Game> DesignHooks<G> {
    pub(crate) const NONE: Self = Self {
        cards: None,
        diagnose: None,
        zone_effects: |_, _| Vec::new(),
        ladders: &[],
        bears_on_winning: |_, _| true,
        levers: &[],
    };
}

pub(super) type Effects = Vec<(String, Estimate)>;
/// Given a run's rows, a way to get the line-up of each, and a sample of games to play again.
type Diagnose<G> =
    fn(&[Row], &dyn Fn(usize) -> Result<Lineup<G>>, Option<&Sample>) -> Result<Diagnosis>;

#[derive(Default)]
pub(crate) struct Diagnosis {
    pub text: String,
    /// For each row.
    pub sheets: Vec<Vec<Sheet>>,
    pub warnings: Vec<Warning>,
}

/// How the list of tables under [`Cards::KEY`] is laid out in a spreadsheet.
#[derive(Clone, Copy)]
pub(crate) struct Cards {
    pub is_header: fn(&[GridCell]) -> bool,
    pub read: fn(&Grid) -> Result<Transcript>,
    /// The list as a sheet, marked as a stand-in or not. Given the sheet that it was read from
    /// before some edits, it changes only their cells, where there are such cells.
    pub write: fn(&Field, bool, Option<&Grid>) -> Result<Grid>,
}

impl Cards {
    pub const KEY: &str = "zones";
    pub const FILE: &str = "zones.csv";
}

/// A sheet's cards as TOML.
#[derive(Default)]
pub(crate) struct Transcript {
    pub text: String,
    /// The cell that each stretch of the text came from. Those within another come after it.
    pub origins: Vec<(Range<usize>, String)>,
    pub is_stand_in: bool,
    /// Whole sentences that name the file without its folder, so they can be kept with results.
    pub warnings: Vec<String>,
}
