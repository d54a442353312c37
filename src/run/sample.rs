//! The first games of a run, played again with a closer watch than its tallies keep.

use std::ops::Range;

use super::{Lineup, Measured, Runner};
use crate::engine::Dice;
use crate::engine::lanes::InstructionSet;
use crate::input::Result;
use crate::policy::{Finish, Player, Scripted, Watcher, play_game};

/// A twentieth of a run, within these bounds, takes little of its time.
const SIZES: std::ops::RangeInclusive<u64> = 100..=10_000;

pub(crate) struct Sample<'a> {
    pub runner: &'a Runner<'a>,
    pub seed: u64,
    pub games: u64,
}

impl<'a> Sample<'a> {
    /// `None` for a run that is too short to sample.
    pub fn of_run(runner: &'a Runner<'a>, seed: u64, games: u64) -> Option<Self> {
        let games = (games / 20).min(*SIZES.end());
        SIZES.contains(&games).then_some(Self { runner, seed, games })
    }

    /// See [`Runner::sum_over`].
    pub fn sum(
        &self,
        size: usize,
        play: impl Fn(Range<u64>, &mut [u64]) -> Result<()> + Sync,
    ) -> Result<Vec<u64>> {
        self.runner.sum_over(self.games, size, &play)
    }

    /// The instructions with which so many of its games should be played in lanes, if they should.
    pub fn lanes_for<G: Scripted + Measured>(
        &self,
        lineup: &Lineup<G>,
        games: u64,
    ) -> Option<InstructionSet> {
        self.runner.engine.instructions(games).filter(|_| lineup.obstacle_to_lanes().is_none())
    }

    pub fn watch<G: Scripted>(
        &self,
        lineup: &Lineup<G>,
        index: u64,
        watcher: &mut impl Watcher<G>,
    ) -> Result<Finish<G>> {
        let mut players: Vec<_> = lineup.seats.iter().map(|seat| Player::new(seat)).collect();
        play_game(
            &*lineup.game,
            (lineup.game.start(), 0),
            Dice::new(self.seed, index),
            &mut players,
            watcher,
        )
    }
}
