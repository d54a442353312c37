//! What is counted in a game besides who won and how long it took.

use super::Tally;
use crate::engine::{Dice, Game, Outcome};
use crate::policy::Finish;

/// A game that can be tallied. The defaults count wins and turns only.
pub trait Measured: Game {
    /// The names of the seats in results: numbers from 1, and nothing in a solo game.
    fn seat_name(&self, seat: usize) -> String {
        if self.seats() == 1 { String::new() } else { (seat + 1).to_string() }
    }

    /// The ways in which a game can end, and the numbers to keep.
    fn measures(&self) -> Measures {
        Measures::new(["win", if self.seats() == 1 { "loss" } else { "draw" }])
    }

    /// Counts an event. `state` is as the event left it.
    #[inline]
    fn count_event(&self, _state: &Self::State, _event: Self::Event, _card: &mut Scorecard) {}

    /// Counts what the final state shows. `dice` are the game's own, for drawing what it would
    /// have met had it gone on.
    #[inline]
    fn count_end(
        &self,
        _state: &Self::State,
        _outcome: Outcome,
        _dice: &mut Dice,
        _card: &mut Scorecard,
    ) {
    }

    /// Which of the endings in [`Measured::measures`] a game that was not cut off came to.
    #[inline]
    fn ending(&self, _state: &Self::State, outcome: Outcome) -> usize {
        usize::from(!matches!(outcome, Outcome::Won(_)))
    }
}

/// The layout of a game's tallies. Metrics are numbered from 0 in the order they are added.
#[derive(Clone, Debug)]
pub struct Measures {
    pub(crate) endings: Vec<String>,
    pub(crate) metrics: Vec<Metric>,
    pub(crate) counters: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Metric {
    pub name: &'static str,
    pub seat: Option<usize>,
    /// Whether each game has exactly one value.
    pub is_total: bool,
}

impl Metric {
    /// Its name, with its seat's if it has one.
    pub fn column<G: Measured>(&self, game: &G) -> String {
        match self.seat {
            Some(seat) => format!("{}_{}", self.name, game.seat_name(seat)),
            None => self.name.to_owned(),
        }
    }
}

impl Measures {
    /// The ending of a game that reached its turn limit. It follows the game's own.
    pub(crate) const CUT_OFF: &str = "cut_off";

    /// The endings of a solo game that are no victory level.
    pub(crate) const NOT_WON: [&str; 3] = [Self::CUT_OFF, "loss", "failure"];

    /// These ways of ending, and no metrics yet.
    pub fn new(endings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let endings = endings.into_iter().map(Into::into).chain([Self::CUT_OFF.into()]).collect();
        Self { endings, metrics: Vec::new(), counters: 0 }
    }

    /// Adds a metric with one value a game, which [`Scorecard::add`] builds up from 0.
    #[must_use]
    pub fn total(mut self, name: &'static str, seat: Option<usize>) -> Self {
        self.metrics.push(Metric { name, seat, is_total: true });
        self
    }

    /// Adds each of these totals for each seat in turn.
    pub(crate) fn totals_by_seat(self, names: &[&'static str], seats: usize) -> Self {
        let pairs = names.iter().flat_map(|name| (0..seats).map(move |seat| (name, seat)));
        pairs.fold(self, |measures, (name, seat)| measures.total(name, Some(seat)))
    }

    /// Adds a metric with any number of values a game, each given to [`Scorecard::observe`].
    #[must_use]
    pub fn observed(mut self, name: &'static str, seat: Option<usize>) -> Self {
        self.metrics.push(Metric { name, seat, is_total: false });
        self
    }

    /// Sets how many sums [`Scorecard::count`] keeps over the whole run.
    #[must_use]
    pub fn counters(mut self, counters: usize) -> Self {
        self.counters = counters;
        self
    }

    /// The place in `endings` of how a game finished.
    #[inline]
    pub(crate) fn ending_of<G: Measured>(&self, game: &G, finish: &Finish<G>) -> usize {
        match finish.outcome {
            Outcome::CutOff => self.endings.len() - 1,
            outcome => game.ending(&finish.state, outcome),
        }
    }

    /// The metrics that have one value a game, with their numbers.
    pub(crate) fn totals(&self) -> impl Iterator<Item = (usize, &Metric)> {
        self.metrics.iter().enumerate().filter(|(_, metric)| metric.is_total)
    }
}

/// Where a game's numbers are written. Its methods panic at a number that [`Measures`] lacks.
pub struct Scorecard {
    pub(super) totals: Vec<i64>,
    pub(super) tally: Tally,
    /// What a game remembers from one event to another. It is not cleared between games.
    pub(crate) notes: [u16; 160],
}

impl Scorecard {
    pub(crate) fn new(measures: &Measures, seats: usize) -> Self {
        Self {
            totals: vec![0; measures.metrics.len()],
            tally: Tally::new(measures, seats),
            notes: [0; 160],
        }
    }

    /// This game's value of a metric so far.
    pub(crate) fn total(&self, metric: usize) -> i64 {
        self.totals[metric]
    }

    /// Adds to this game's value of a metric.
    #[inline]
    pub fn add(&mut self, metric: usize, amount: impl Into<i64>) {
        self.totals[metric] += amount.into();
    }

    /// Puts one value into a metric's histogram.
    #[inline]
    pub fn observe(&mut self, metric: usize, value: impl Into<i64>) {
        self.tally.metrics[metric].add(value.into(), 1);
    }

    /// Adds to one of the run's sums.
    #[inline]
    pub fn count(&mut self, counter: usize, amount: impl Into<u64>) {
        self.tally.counters[counter] += amount.into();
    }
}
