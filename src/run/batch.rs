//! A range of game indices, played by every row of a group.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::lineup::{Playable, Played, Scorer};
use super::per_game::RowWriter;
use super::{Group, GroupTally, Scoring, SeatIn};
use crate::input::{Error, Result};
use crate::stats::Moments;

/// A row plays this many games on end, which keeps its tables in the cache.
const GAMES_IN_BLOCK: usize = 512;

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
    /// One for each row, if `games.csv` is wanted.
    writers: Vec<RowWriter>,
    /// One for each row, unless the group is large.
    compiled: Vec<Arc<dyn Playable>>,
}

impl<'a> Job<'a> {
    pub fn new(group: &'a Group, seed: u64, per_game: bool) -> Result<Self> {
        let writers = group.rows.iter().filter(|_| per_game).map(|row| RowWriter::new(row));
        let held = group.rows.iter().filter(|_| group.rows.len() <= MAX_ROWS_HELD);
        let compiled = held.map(|row| row.playable()).collect::<Result<_>>()?;
        Ok(Self { group, seed, writers: writers.collect(), compiled })
    }

    pub fn is_large(&self) -> bool {
        self.compiled.is_empty()
    }

    fn nothing_played(&self, row: usize) -> Played<'_> {
        Played { outcomes: Vec::new(), writer: self.writers.get(row), rows: Vec::new() }
    }

    /// On this thread alone. The group must not be large.
    pub fn play(&self, indices: Range<u64>) -> Result<Batch> {
        let rows = self.compiled.iter().zip(&self.group.rows);
        let mut scorers: Vec<_> = rows.map(|(lineup, row)| lineup.scorer(&row.measures)).collect();
        let mut played: Vec<_> = (0..scorers.len()).map(|row| self.nothing_played(row)).collect();
        let (mut moments, mut text) = (self.group.blank_moments(), Vec::new());
        // The lines of `games.csv` go game by game, and within a game row by row.
        let takes_turns = !self.writers.is_empty() && scorers.len() > 1;
        let block_size = if takes_turns { 1 } else { GAMES_IN_BLOCK };
        for first in indices.clone().step_by(block_size) {
            let (mut end, mut fault) = (indices.end.min(first + block_size as u64), None);
            for (row, (scorer, played)) in scorers.iter_mut().zip(&mut played).enumerate() {
                played.outcomes.clear();
                // Later rows stop short of a fault, so that the one reported is the earliest game's.
                if let Err(error) = scorer.play(self.seed, first..end, played) {
                    end = first + played.outcomes.len() as u64;
                    fault = Some(self.located(error, row, end));
                }
                text.append(&mut played.rows);
            }
            fault.map_or(Ok(()), Err)?;
            self.add_scores(&played, &mut moments);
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
            let (mut scorer, mut played) =
                (lineup.scorer(&self.group.rows[row].measures), self.nothing_played(row));
            let line_ends = self.play_marking_lines(&mut *scorer, indices.clone(), &mut played);
            let index = indices.start + played.outcomes.len() as u64;
            let line_ends = line_ends.map_err(|error| (index, self.located(error, row, index)))?;
            progress(indices.end - indices.start);
            Ok((Arc::new(scorer.into_tally()), (played, line_ends)))
        };
        let results: Vec<Result<_, (u64, Error)>> =
            (0..self.group.rows.len()).into_par_iter().with_max_len(1).map(play_row).collect();
        let faults = results.iter().filter_map(|result| result.as_ref().err());
        if let Some((_, earliest)) = faults.min_by_key(|(index, _)| *index) {
            return Err(earliest.clone());
        }

        let (lineups, (played, line_ends)): (Vec<_>, (Vec<_>, Vec<Vec<usize>>)) =
            results.into_iter().flatten().unzip();
        let (mut moments, mut text) = (self.group.blank_moments(), Vec::new());
        self.add_scores(&played, &mut moments);
        for game in 1..line_ends[0].len() {
            for (played, ends) in played.iter().zip(&line_ends) {
                text.extend_from_slice(&played.rows[ends[game - 1]..ends[game]]);
            }
        }
        Ok(Batch { tally: GroupTally { lineups, moments }, rows: vec![text] })
    }

    /// Gives 0 and then where each game's line of `games.csv` ends, if those are written.
    fn play_marking_lines(
        &self,
        scorer: &mut dyn Scorer,
        indices: Range<u64>,
        played: &mut Played,
    ) -> Result<Vec<usize>> {
        if played.writer.is_none() {
            return scorer.play(self.seed, indices, played).map(|()| Vec::new());
        }
        let play =
            |index| scorer.play(self.seed, index..index + 1, played).map(|()| played.rows.len());
        [Ok(0)].into_iter().chain(indices.map(play)).collect()
    }

    /// `played` has the same games for each row.
    fn add_scores(&self, played: &[Played], moments: &mut Moments) {
        let mut scores = vec![0; self.group.scores.len()];
        for game in 0..played[0].outcomes.len() {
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
        error.note(format!("in game {index} of {}", name.trim_end()))
    }
}
