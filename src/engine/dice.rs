//! The dice of one game, which depend only on the seed, the game's index and their purpose.

use super::Stream;
use super::stream::{advance_key, derive_key};

/// Rises whenever the same seed would give other dice.
pub(crate) const DICE_VERSION: u32 = 1;

/// How far a turn advances the key. It is odd, and larger than any phase number, so the streams of
/// different turns do not overlap.
const PHASES_IN_TURN: u64 = (1 << 32) + 0x9e37_79b9;

/// Stages are numbered in 32 bits, so the seats' own streams are keyed above them.
const FIRST_SEAT_KEY: u64 = 1 << 32;

#[inline(always)]
pub(super) fn game_key(seed: u64, game_index: u64) -> u64 {
    derive_key(derive_key(seed, 0), game_index)
}

/// The key of a stage before its first turn.
#[inline(always)]
pub(super) fn stage_key(game_key: u64, stage: u32) -> u64 {
    derive_key(game_key, stage.into())
}

#[inline(always)]
pub(super) fn next_turn_key(turn_key: u64) -> u64 {
    advance_key(turn_key, PHASES_IN_TURN)
}

/// The dice of one game. Each stage, turn and phase has a random stream of its own, so two policies
/// on the same seed keep getting the same rolls after their choices differ (common random numbers).
#[derive(Clone, Debug)]
pub struct Dice {
    game_key: u64,
    turn_key: u64,
    stream: Stream,
}

impl Dice {
    #[inline]
    pub(crate) fn new(seed: u64, game_index: u64) -> Self {
        Self::at_stage(game_key(seed, game_index), 0)
    }

    #[inline]
    pub(super) fn at_stage(game_key: u64, stage: u32) -> Self {
        let turn_key = stage_key(game_key, stage);
        Self { game_key, turn_key, stream: Stream::keyed(turn_key, 0) }
    }

    /// The stream for a seat's own random choices, which says nothing about the dice.
    #[inline]
    pub(crate) fn stream_for_seat(&self, seat: usize) -> Stream {
        Stream::keyed(derive_key(self.game_key, FIRST_SEAT_KEY + seat as u64), 0)
    }

    /// See [`Table::begin_stage`](super::Table::begin_stage).
    #[inline]
    pub fn begin_stage(&mut self, stage: u32) {
        *self = Self::at_stage(self.game_key, stage);
    }

    #[inline]
    pub(crate) fn begin_turn(&mut self) {
        self.turn_key = next_turn_key(self.turn_key);
        self.begin_phase(0);
    }

    /// See [`Table::begin_phase`](super::Table::begin_phase).
    #[inline]
    pub fn begin_phase(&mut self, phase: u32) {
        self.stream = Stream::keyed(self.turn_key, phase.into());
    }

    /// The current phase's stream.
    #[inline]
    pub fn stream(&mut self) -> &mut Stream {
        &mut self.stream
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_fits;

    fn at(seed: u64, game: u64, stage: u32, turns: u32, phase: u32) -> Stream {
        let mut dice = Dice::new(seed, game);
        dice.begin_stage(stage);
        (0..turns).for_each(|_| dice.begin_turn());
        dice.begin_phase(phase);
        dice.stream
    }

    /// A change here changes every stored run's games, and must raise `DICE_VERSION`.
    #[test]
    fn golden_values() {
        let mut stream = at(1, 0, 1, 1, 0);
        let drawn = format!(
            "{} | {} | {} | {} | {} | {}",
            stream.dice(9),
            stream.dice(12),
            stream.die(),
            stream.pick(1000),
            at(7, 999_999_999_999, 3, 2, 4).pick(1000),
            Dice::new(1, 0).stream_for_seat(0).pick(1000),
        );
        assert_eq!(drawn, "4 4 3 2 2 2 1 1 1 | 6 6 6 6 5 4 4 4 3 3 2 2 | 4 | 380 | 233 | 318");
    }

    #[test]
    fn neighbouring_streams_are_independent() {
        type OfGame = fn(u64) -> Stream;
        let neighbours: [(&str, OfGame); 7] = [
            ("seeds", |game| at(2, game, 1, 1, 1)),
            ("games", |game| at(1, game + 1, 1, 1, 1)),
            ("stages", |game| at(1, game, 2, 1, 1)),
            ("turns", |game| at(1, game, 1, 2, 1)),
            ("phases 0 and 1", |game| at(1, game, 1, 1, 0)),
            ("phases 1 and 2", |game| at(1, game, 1, 1, 2)),
            ("dice and seat", |game| Dice::new(1, game).stream_for_seat(0)),
        ];
        for (what, neighbour) in neighbours {
            let mut counts = [0; 6 * 6 * 6 * 6];
            for game in 0..400_000 {
                let (mut a, mut b) = (at(1, game, 1, 1, 1), neighbour(game));
                let rolls = [a.pick(6), a.pick(6), b.pick(6), b.pick(6)];
                counts[rolls.iter().fold(0, |cell, &roll| cell * 6 + roll as usize)] += 1;
            }
            assert_fits(what, &counts, &[1.0 / 1296.0; 1296]);
        }
    }
}
