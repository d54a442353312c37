//! Which games a run plays.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::Game;
use crate::policy::Strategy;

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
    pub seats: Vec<Arc<Strategy<G>>>,
}

impl<G: Game> Plan<G> {
    pub fn lineups(&self) -> impl Iterator<Item = &Lineup<G>> {
        self.groups.iter().flat_map(|group| &group.lineups)
    }

    pub fn total_games(&self) -> u64 {
        self.games.saturating_mul(self.lineups().count() as u64)
    }
}

impl<G: Game> Group<G> {
    /// One line-up that is not compared with any other.
    pub fn of(lineup: Lineup<G>) -> Self {
        Self { lineups: vec![lineup], scores: Vec::new() }
    }
}

impl<G: Game> Clone for Lineup<G> {
    fn clone(&self) -> Self {
        let Self { game, difficulty, seats } = self;
        Self { game: game.clone(), difficulty: difficulty.clone(), seats: seats.clone() }
    }
}

impl<G: Game> Lineup<G> {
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
