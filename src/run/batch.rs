//! A range of game indices, played by every row of a group.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::books::Played;
use super::lineup::{Playable, Scorer};
use super::per_game::RowWriter;
use super::{Engine, Group, GroupTally, Scoring, SeatIn};
use crate::input::{Error, FailedGame, Result};
use crate::stats::Moments;

/// A row plays this many games on end, which keeps its tables in the cache and its lanes full.
const GAMES_IN_BLOCK: usize = 16_384;

/// A group with more rows than this is shared among threads by row, and not by game.
const MAX_ROWS_HELD: usize = 64;

pub(super) struct Batch {
    pub tally: GroupTally,
    /// Pieces of `games.csv`, in order.
    pub rows: Vec<Vec<u8>>,
}

impl Batch {
    pub fn followed_by(mut self, mut later: Self) -> Self {
        self.tally.merge(&later.tally);
        self.rows.append(&mut later.rows);
        self
    }
}

/// What is the same for all of a group's batches.
pub(super) struct Job<'a> {
    group: &'a Group,
    seed: u64,
    engine: Engine,
    /// One for each row, if `games.csv` is wanted.
    writers: Vec<RowWriter>,
    /// One for each row, unless the group is large.
    compiled: Vec<Arc<dyn Playable>>,
}

impl<'a> Job<'a> {
    pub fn new(group: &'a Group, seed: u64, per_game: bool, engine: Engine) -> Result<Self> {
        let writers = group.rows.iter().filter(|_| per_game).map(|row| RowWriter::new(row));
        let held = group.rows.iter().filter(|_| group.rows.len() <= MAX_ROWS_HELD);
        let compiled = held.map(|row| row.playable()).collect::<Result<_>>()?;
        Ok(Self { group, seed, engine, writers: writers.collect(), compiled })
    }

    pub fn is_large(&self) -> bool {
        self.compiled.is_empty()
    }

    fn scorer<'s>(&'s self, lineup: &'s dyn Playable, row: usize) -> Box<dyn Scorer + 's> {
        lineup.scorer(&self.group.rows[row].measures, self.writers.get(row), self.engine)
    }

    /// On this thread alone. The group must not be large.
    pub fn play(&self, indices: Range<u64>) -> Result<Batch> {
        let rows = self.compiled.iter().enumerate();
        let mut scorers: Vec<_> = rows.map(|(row, lineup)| self.scorer(&**lineup, row)).collect();
        let (mut moments, mut text) = (self.group.blank_moments(), Vec::new());
        for first in indices.clone().step_by(GAMES_IN_BLOCK) {
            let block = first..indices.end.min(first + GAMES_IN_BLOCK as u64);
            let played = scorers.iter_mut().map(|scorer| scorer.play(self.seed, block.clone()));
            self.add_games(&self.all_or_earliest_fault(played)?, &mut moments, &mut text);
        }
        let lineups = scorers.into_iter().map(|scorer| scorer.into_tally().into()).collect();
        Ok(Batch { tally: GroupTally { lineups, moments }, rows: vec![text] })
    }

    /// On every thread of the present pool. Each takes a row at a time, compiles it, plays all of
    /// `indices` and drops it, so that memory does not grow with the rows.
    pub fn play_by_row(
        &self,
        indices: Range<u64>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Batch> {
        let play_row = |row: usize| {
            let lineup = self.group.rows[row].playable().map_err(|error| (0, error))?;
            let mut scorer = self.scorer(&*lineup, row);
            let played = scorer.play(self.seed, indices.clone())?;
            progress(indices.end - indices.start);
            Ok((Arc::new(scorer.into_tally()), played))
        };
        let results: Vec<_> =
            (0..self.group.rows.len()).into_par_iter().with_max_len(1).map(play_row).collect();
        let (lineups, played): (Vec<_>, Vec<_>) =
            self.all_or_earliest_fault(results)?.into_iter().unzip();
        let (mut moments, mut text) = (self.group.blank_moments(), Vec::new());
        self.add_games(&played, &mut moments, &mut text);
        Ok(Batch { tally: GroupTally { lineups, moments }, rows: vec![text] })
    }

    /// There is a result for each row.
    fn all_or_earliest_fault<T>(
        &self,
        results: impl IntoIterator<Item = Result<T, (u64, Error)>>,
    ) -> Result<Vec<T>> {
        let results: Vec<_> = results.into_iter().collect();
        let faults = results
            .iter()
            .enumerate()
            .filter_map(|(row, result)| Some((row, result.as_ref().err()?)));
        match faults.min_by_key(|(_, (index, _))| *index) {
            Some((row, (index, error))) => Err(self.located(error.clone(), row, *index)),
            None => Ok(results.into_iter().flatten().collect()),
        }
    }

    /// `played` has the same games for each row. The lines of `games.csv` go game by game, and
    /// within a game row by row.
    fn add_games(&self, played: &[Played], moments: &mut Moments, text: &mut Vec<u8>) {
        let mut scores = vec![0; self.group.scores.len()];
        for game in 0..played[0].outcomes.len() {
            played[..self.writers.len()]
                .iter()
                .for_each(|row| text.extend_from_slice(row.line(game)));
            let worth = |&SeatIn { lineup, seat }: &SeatIn| {
                let outcome = played[lineup].outcomes[game];
                match self.group.scoring {
                    Scoring::Shares => outcome.worth(seat, self.group.rows[lineup].seats.len()),
                    Scoring::WinsAgainstFirst => outcome.wins(seat),
                }
            };
            for (score, seats) in scores.iter_mut().zip(&self.group.scores) {
                *score = seats.iter().map(worth).sum();
            }
            moments.add(&scores);
        }
    }

    fn located(&self, error: Error, row: usize, index: u64) -> Error {
        let row = &self.group.rows[row];
        let name = format!("{} {} {}", row.label, row.difficulty, row.variant.name);
        let game = FailedGame {
            policy: row.label.clone(),
            difficulty: row.difficulty.clone(),
            settings: row.variant.settings.clone(),
            seed: self.seed,
            index,
        };
        // A version in a `diff` is another file, and not a list of settings.
        let is_told_apart = row.variant.name.is_empty() || !game.settings.is_empty();
        error
            .note(format!("in game {index} of {}", name.trim_end()))
            .in_game(is_told_apart.then_some(game))
    }
}
