//! Which games a run plays. Nothing here needs to know the game's type.

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

use super::lineup::{Lineup, Playable};
use super::names::{RowNames, Variant};
use super::{GroupTally, Measured, Tally};
use crate::engine::Game;
use crate::input::Result;
use crate::policy::Scripted;
use crate::stats::Moments;

/// Every row of every group plays games `0..games` of `seed`.
pub(crate) struct Plan {
    pub groups: Vec<Group>,
    pub seed: u64,
    pub games: u64,
}

/// Rows whose results on each seed are to be set against each other.
pub(crate) struct Group {
    pub rows: Vec<PlanRow>,
    /// Each score is what these seats' games on one seed were worth together.
    pub scores: Vec<Vec<SeatIn>>,
    pub scoring: Scoring,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// Games that were drawn or cut off are shared, and any score may be set against any other.
    Shares,
    /// Only wins count, and scores are set against those of the first row alone.
    WinsAgainstFirst,
}

/// A seat in one of a group's rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatIn {
    pub lineup: usize,
    pub seat: usize,
}

type Compile = dyn Fn() -> Result<Arc<dyn Playable>> + Send + Sync;

/// One line-up of a run.
#[derive(Clone)]
pub(crate) struct PlanRow {
    pub names: RowNames,
    /// The game, for its own hooks.
    pub game: Arc<dyn Any + Send + Sync>,
    /// Whether any seat searches, which makes its games slow.
    pub searches: bool,
    /// The largest batch that any of its agents takes, if it has any.
    pub batch_size: Option<usize>,
    /// Why it cannot be played in lanes, if it cannot.
    pub obstacle_to_lanes: Option<&'static str>,
    compile: Arc<Compile>,
}

impl Deref for PlanRow {
    type Target = RowNames;

    fn deref(&self) -> &RowNames {
        &self.names
    }
}

impl<G: Scripted + Measured> From<Lineup<G>> for PlanRow {
    fn from(lineup: Lineup<G>) -> Self {
        let (names, game, obstacle_to_lanes) =
            (lineup.names(), lineup.game.clone(), lineup.obstacle_to_lanes());
        let batch_size = lineup.batch_size();
        let lineup: Arc<dyn Playable> = Arc::new(lineup);
        let searches = lineup.simulations().is_some();
        Self {
            names,
            game,
            searches,
            batch_size,
            obstacle_to_lanes,
            compile: Arc::new(move || Ok(lineup.clone())),
        }
    }
}

impl PlanRow {
    /// Drops its compiled policies, which take about a megabyte, and makes them again with
    /// `compile` each time that it is played.
    pub fn compiled_on_demand(
        self,
        compile: impl Fn() -> Result<Arc<dyn Playable>> + Send + Sync + 'static,
    ) -> Self {
        Self { compile: Arc::new(compile), ..self }
    }

    pub fn with_variant(mut self, variant: Variant) -> Self {
        self.names.variant = variant;
        self
    }

    pub fn playable(&self) -> Result<Arc<dyn Playable>> {
        (self.compile)()
    }

    /// For code that knows which game this is a row of.
    pub fn lineup<G: Game>(&self) -> Result<Lineup<G>> {
        let playable: Arc<dyn Any> = self.playable()?;
        Ok(playable.downcast_ref::<Lineup<G>>().expect("a row is of its run's game").clone())
    }
}

impl Plan {
    /// Rows that are not compared with each other.
    pub fn of(rows: impl IntoIterator<Item = PlanRow>, seed: u64, games: u64) -> Self {
        Self { groups: rows.into_iter().map(Group::of).collect(), seed, games }
    }

    pub fn rows(&self) -> impl Iterator<Item = &PlanRow> {
        self.groups.iter().flat_map(|group| &group.rows)
    }

    pub fn has_agents(&self) -> bool {
        self.rows().any(|row| row.batch_size.is_some())
    }

    pub fn searches(&self) -> bool {
        self.rows().any(|row| row.searches)
    }
}

impl Group {
    /// One row that is not compared with any other.
    pub fn of(row: PlanRow) -> Self {
        Self { rows: vec![row], scores: Vec::new(), scoring: Scoring::Shares }
    }

    /// Rows that are each set against the first, with a score for each of their seats in turn.
    pub fn against_first(rows: Vec<PlanRow>) -> Self {
        let seats = |(lineup, of): (usize, &PlanRow)| {
            (0..of.seats.len()).map(move |seat| vec![SeatIn { lineup, seat }])
        };
        let scores = rows.iter().enumerate().flat_map(seats).collect();
        Self { rows, scores, scoring: Scoring::WinsAgainstFirst }
    }

    /// Its tally before any game.
    pub(super) fn blank_tally(&self) -> GroupTally {
        let blank = |row: &PlanRow| Arc::new(Tally::new(&row.measures, row.seats.len()));
        GroupTally { lineups: self.rows.iter().map(blank).collect(), moments: self.blank_moments() }
    }

    pub(super) fn blank_moments(&self) -> Moments {
        match self.scoring {
            Scoring::Shares => Moments::new(self.scores.len()),
            Scoring::WinsAgainstFirst => {
                Moments::against_first(self.rows[0].seats.len(), self.scores.len())
            }
        }
    }
}
