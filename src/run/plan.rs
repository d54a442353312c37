//! Which games a run plays.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use crate::engine::Game;
use crate::policy::Strategy;

/// The one that is meant where none is named.
pub(crate) const USUAL_DIFFICULTY: &str = "normal";

/// Every line-up of every group plays games `0..games` of `seed`.
pub(crate) struct Plan<G: Game> {
    pub groups: Vec<Group<G>>,
    pub seed: u64,
    pub games: u64,
}

/// Line-ups whose results on each seed are to be set against each other.
pub(crate) struct Group<G: Game> {
    pub lineups: Vec<Lineup<G>>,
    /// Each score is what these seats' games on one seed were worth together.
    pub scores: Vec<Vec<SeatIn>>,
    pub scoring: Scoring,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// Games that were drawn or cut off are shared, and any score may be set against any other.
    Shares,
    /// Only wins count, and scores are set against those of the first line-up alone.
    WinsAgainstFirst,
}

/// How a line-up's rules differ from the run's. Both are empty in a run that varies nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Variant {
    pub name: String,
    /// As `--set` takes them.
    pub settings: Vec<String>,
}

/// A seat in one of a group's line-ups.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatIn {
    pub lineup: usize,
    pub seat: usize,
}

/// Rules, and a strategy in each seat.
pub(crate) struct Lineup<G: Game> {
    pub game: Arc<G>,
    /// Empty in a game that has no difficulties.
    pub difficulty: String,
    pub variant: Variant,
    pub seats: Vec<Arc<Strategy<G>>>,
}

impl<G: Game> Plan<G> {
    pub fn lineups(&self) -> impl Iterator<Item = &Lineup<G>> {
        self.groups.iter().flat_map(|group| &group.lineups)
    }

    pub fn searches(&self) -> bool {
        self.lineups().any(|lineup| lineup.simulations().is_some())
    }
}

impl<G: Game> Group<G> {
    /// One line-up that is not compared with any other.
    pub fn of(lineup: Lineup<G>) -> Self {
        Self { lineups: vec![lineup], scores: Vec::new(), scoring: Scoring::Shares }
    }

    /// Line-ups that are each set against the first, with a score for each of their seats in turn.
    pub fn against_first(lineups: Vec<Lineup<G>>) -> Self {
        let seats = |(lineup, of): (usize, &Lineup<G>)| {
            (0..of.seats.len()).map(move |seat| vec![SeatIn { lineup, seat }])
        };
        let scores = lineups.iter().enumerate().flat_map(seats).collect();
        Self { lineups, scores, scoring: Scoring::WinsAgainstFirst }
    }
}

impl<G: Game> Clone for Lineup<G> {
    fn clone(&self) -> Self {
        let (difficulty, variant) = (self.difficulty.clone(), self.variant.clone());
        Self { game: self.game.clone(), difficulty, variant, seats: self.seats.clone() }
    }
}

impl<G: Game> Lineup<G> {
    pub fn new(game: &Arc<G>, difficulty: &str, seats: Vec<Arc<Strategy<G>>>) -> Self {
        Self {
            game: game.clone(),
            difficulty: difficulty.into(),
            variant: Variant::default(),
            seats,
        }
    }

    /// The simulations that its seats have played, if any of them searches.
    pub fn simulations(&self) -> Option<u64> {
        let mut counts: Vec<_> = self.seats.iter().flat_map(|seat| &seat.simulations).collect();
        counts.sort_by_key(|count| Arc::as_ptr(count));
        counts.dedup_by_key(|count| Arc::as_ptr(count));
        counts.iter().map(|count| count.load(Relaxed)).reduce(|sum, count| sum + count)
    }

    /// The seats' policies with commas between them, or the one that takes every seat.
    pub fn label(&self) -> String {
        let mut labels: Vec<&str> = self.seats.iter().map(|seat| seat.label.as_str()).collect();
        if labels.iter().all(|label| *label == labels[0]) {
            labels.truncate(1);
        }
        labels.join(",")
    }
}
