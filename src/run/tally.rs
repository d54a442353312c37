//! The counts of many games. They are integers, so they merge in any order to the same result.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Measures;
use crate::engine::WHOLE_WIN;
use crate::policy::SolvedChoices;
use crate::stats::{Confidence, Estimate, Histogram, Leeway, Moments};

/// The games of one line-up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub games: u64,
    /// For each seat, in sixtieths.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// In the order of [`Measures::endings`].
    pub endings: Vec<EndingTally>,
    pub turns: Histogram,
    pub metrics: Vec<Histogram>,
    pub counters: Vec<u64>,
    /// For each seat. It is stored only if some seat has a solved policy.
    #[serde(default, skip_serializing_if = "has_no_solved_policy")]
    pub(super) solved_choices: Vec<SolvedChoices>,
}

fn has_no_solved_policy(seats: &[SolvedChoices]) -> bool {
    seats.iter().all(|seat| seat.asked == 0)
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EndingTally {
    pub count: u64,
    /// The index of the first game that ended so.
    pub example: Option<u64>,
}

impl Tally {
    pub(super) fn new(measures: &Measures, seats: usize) -> Self {
        Self {
            games: 0,
            wins: vec![0; seats],
            draws: 0,
            endings: vec![EndingTally::default(); measures.endings.len()],
            turns: Histogram::default(),
            metrics: vec![Histogram::default(); measures.metrics.len()],
            counters: vec![0; measures.counters],
            solved_choices: Vec::new(),
        }
    }

    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.draws += other.draws;
        self.counters.resize(self.counters.len().max(other.counters.len()), 0);
        let theirs = other.wins.iter().chain(&other.counters);
        for (ours, theirs) in self.wins.iter_mut().chain(&mut self.counters).zip(theirs) {
            *ours += theirs;
        }
        for (ours, theirs) in self.endings.iter_mut().zip(&other.endings) {
            ours.count += theirs.count;
            ours.example = ours.example.into_iter().chain(theirs.example).min();
        }
        self.add_solved_choices(&other.solved_choices);
        self.turns.merge(&other.turns);
        self.metrics.iter_mut().zip(&other.metrics).for_each(|(ours, theirs)| ours.merge(theirs));
    }

    pub(super) fn add_solved_choices(&mut self, seats: &[SolvedChoices]) {
        self.solved_choices.resize(self.wins.len(), SolvedChoices::default());
        for (ours, theirs) in self.solved_choices.iter_mut().zip(seats) {
            ours.asked += theirs.asked;
            ours.fell_back += theirs.fell_back;
        }
    }

    /// The share of a solved policy's choices that another policy made for it, if there were any.
    pub fn fallback_share(&self, seat: usize) -> Option<f64> {
        let choices = self.solved_choices.get(seat).filter(|choices| choices.fell_back > 0)?;
        Some(choices.fell_back as f64 / choices.asked as f64)
    }

    /// The most that the share of games cut off is likely to be; 0 if none was.
    pub fn cut_off_bound(&self) -> f64 {
        if self.cut_off() == 0 { 0.0 } else { self.rate(self.cut_off() as f64).high }
    }

    /// How far the games that were cut off could move a seat's win rate.
    pub fn leeway(&self) -> Leeway {
        Leeway::of_share(self.cut_off_bound(), 0.0)
    }

    /// Fractional where wins were shared.
    pub fn wins(&self, seat: usize) -> f64 {
        self.wins[seat] as f64 / f64::from(WHOLE_WIN)
    }

    pub fn cut_off(&self) -> u64 {
        self.endings.last().map_or(0, |ending| ending.count)
    }

    /// `count` as a share of the games.
    pub fn rate(&self, count: f64) -> Estimate {
        Confidence::single().rate(count, self.games).expect("a run has at least one game")
    }

    pub fn win_rate(&self, seat: usize) -> Estimate {
        self.rate(self.wins(seat))
    }

    /// A digest of the wins, endings and histograms, which any change in play is all but sure to change.
    pub fn signature(&self) -> String {
        let histograms = [&self.turns].into_iter().chain(&self.metrics).flat_map(Histogram::iter);
        let numbers = (self.wins.iter().copied())
            .chain(self.endings.iter().map(|ending| ending.count))
            .chain(histograms.flat_map(|(value, count)| [value as u64, count]));
        let bytes: Vec<u8> = numbers.flat_map(u64::to_le_bytes).collect();
        blake3::hash(&bytes).to_hex()[..12].to_owned()
    }
}

/// The games of a group of rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GroupTally {
    pub lineups: Vec<Arc<Tally>>,
    /// Of the group's scores, seed by seed.
    pub moments: Moments,
}

impl GroupTally {
    /// How many each line-up has played.
    pub fn games(&self) -> u64 {
        self.moments.samples()
    }

    /// A stored tally may be from before its game kept any counters.
    pub(super) fn has_shape_of(&self, other: &Self) -> bool {
        let counters_fit = |(ours, theirs): (&Arc<Tally>, &Arc<Tally>)| {
            ours.counters.is_empty() || ours.counters.len() == theirs.counters.len()
        };
        let shapes = |group: &Self| -> Vec<_> {
            let shape = |t: &Arc<Tally>| {
                (t.games == group.games(), t.wins.len(), t.endings.len(), t.metrics.len())
            };
            group.lineups.iter().map(shape).collect()
        };
        shapes(self) == shapes(other)
            && self.lineups.iter().zip(&other.lineups).all(counters_fit)
            && self.moments.has_shape_of(&other.moments)
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.lineups
            .iter_mut()
            .zip(&other.lineups)
            .for_each(|(ours, theirs)| Arc::make_mut(ours).merge(theirs));
        self.moments.merge(&other.moments);
    }
}
