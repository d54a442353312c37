//! How many games to play before the threads meet and the tallies are joined. No result depends on it.

use std::time::Duration;

use super::{Engine, Group};

/// Threads wait for each other at the end of a wave, on average for half a batch.
const BATCHES_PER_THREAD: u64 = 32;

/// For each row. A shorter batch would spend much of its time on setting up its tallies.
const SHORTEST_BATCH: Duration = Duration::from_micros(400);

/// For each row that is played in lanes. They stand partly idle while a batch's last games end.
const FEWEST_GAMES_IN_LANES: u64 = 8192;

/// Waves grow until they take this long for every 16 rows, which makes their overhead negligible.
const SHORTEST_WAVE: Duration = Duration::from_millis(400);

/// A wave that is cut short is lost, so those of slow games stay small although threads then wait.
const LONGEST_WAVE: Duration = Duration::from_secs(5);

/// Bounds the memory that lines of `games.csv` take while they wait for their wave to end.
const MAX_LINES_IN_BATCH: u64 = 1024;

/// A large group compiles every row again in each wave, so its first wave is not a small one.
const FIRST_LARGE_WAVE: u64 = 128;

/// A large group keeps each game of a wave until the wave ends: its outcome, and perhaps its line.
const MAX_OUTCOMES_IN_WAVE: u64 = 16_000_000;
const MAX_LINES_IN_WAVE: u64 = 320_000;

pub(super) struct Waves {
    /// The games of the next wave, for each row.
    pub size: u64,
    pub rows: u64,
    threads: u64,
    /// A batch has at least this many games, unless a thread would then be idle.
    fewest_games: u64,
    is_large: bool,
    per_game: bool,
    /// How long the next wave should take.
    expected: Duration,
}

impl Waves {
    pub fn new(
        group: &Group,
        (threads, engine): (usize, Engine),
        is_large: bool,
        per_game: bool,
    ) -> Self {
        let (rows, threads) = (group.rows.len() as u64, threads as u64);
        let is_in_lanes = engine.instructions(u64::MAX).is_some()
            && group.rows.iter().all(|row| row.obstacle_to_lanes.is_none());
        let fewest_games = match is_in_lanes {
            true if per_game => MAX_LINES_IN_BATCH,
            true => FEWEST_GAMES_IN_LANES,
            false => group.rows.iter().filter_map(|row| row.batch_size).max().unwrap_or(1) as u64,
        };
        let size = match is_large {
            true if group.rows.iter().any(|row| row.searches) => 1,
            true if per_game => FIRST_LARGE_WAVE.min(MAX_LINES_IN_WAVE.div_ceil(rows)),
            true => FIRST_LARGE_WAVE.max(fewest_games.min(MAX_OUTCOMES_IN_WAVE / 4 / rows)),
            false => threads * fewest_games,
        };
        Self { size, rows, threads, fewest_games, is_large, per_game, expected: Duration::ZERO }
    }

    /// How many batches a wave of so many games is worth cutting into.
    pub fn batches(&self, games: u64) -> u64 {
        let worth = self.expected.div_duration_f64(SHORTEST_BATCH * self.rows as u32) as u64;
        let worth = worth.min(games / (self.threads * self.fewest_games));
        (self.threads * worth.clamp(1, BATCHES_PER_THREAD)).min(games)
    }

    /// Sizes the next wave by how long the last one took.
    pub fn grow(&mut self, took: Duration) {
        if self.is_large {
            let room = if self.per_game { MAX_LINES_IN_WAVE } else { MAX_OUTCOMES_IN_WAVE };
            let growth = (2 * LONGEST_WAVE).div_duration_f64(took).clamp(1.0, 8.0);
            self.size = ((self.size as f64 * growth) as u64).min(room.div_ceil(self.rows));
            return;
        }
        let batches = self.threads * BATCHES_PER_THREAD;
        let long_enough = SHORTEST_WAVE * self.rows.div_ceil(16) as u32;
        let has_room = !self.per_game || self.size * self.rows < batches * MAX_LINES_IN_BATCH;
        let growth = match if self.size < batches { LONGEST_WAVE } else { long_enough } {
            enough if !has_room || took >= enough => 1,
            _ if self.per_game || took > long_enough / 16 => 2,
            _ => 8,
        };
        (self.size, self.expected) = (self.size * u64::from(growth), took * growth);
    }
}
