//! Plays choices out to the end of the game, all on the same luck.

use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::scoring::{EndingCounts, SCORE_UNIT, Scorer, Sums, span_of};
use crate::engine::{Dice, Outcome, Point, WHOLE_WIN};
use crate::input::Result;
use crate::policy::{Player, Scripted, Strategy, roll_out};
use crate::run::Measured;
use crate::solve::Aim;
use crate::stats::{Confidence, Estimate};

const TIME_FOR_RACE: Duration = Duration::from_millis(300);
const DECISIONS_FOR_RACE: u64 = 600_000;

/// A round is split into this many parts for the threads.
const PARTS: u64 = 64;

/// How long a race goes on. Without a number, rounds double until they are enough.
#[derive(Clone, Copy)]
pub(super) enum Length {
    Rollouts(u64),
    /// For a policy of unknown speed.
    ByClock,
    /// The same on every machine.
    ByWork,
}

/// A choice that is to be played out.
#[derive(Clone, Copy)]
pub(super) struct Entrant<Choice> {
    pub choice: Choice,
    /// It is proven to win, so it is not played out.
    pub is_sure: bool,
}

/// Plays choices out from one position, to compare them.
pub(super) struct Race<'a, G: Scripted> {
    pub game: &'a G,
    pub policy: &'a Strategy<G>,
    pub aim: Aim,
    pub at: &'a Point<G>,
}

pub(super) struct Results {
    aim: Aim,
    pub rollouts: u64,
    pub scores: Vec<Sums>,
    pub endings: Vec<EndingCounts>,
    /// Each entrant's score less each other's, row by row; empty unless it was asked for.
    leads: Vec<Sums>,
    pub decisions: u64,
    /// For a solved policy, the decisions that it left to the game's default policy.
    pub by_later_rules: u64,
}

impl Results {
    fn new(aim: Aim, entrants: usize, is_paired: bool) -> Self {
        Self {
            aim,
            rollouts: 0,
            scores: vec![Sums::default(); entrants],
            endings: vec![EndingCounts::default(); entrants],
            leads: vec![Sums::default(); if is_paired { entrants * entrants } else { 0 }],
            decisions: 0,
            by_later_rules: 0,
        }
    }

    fn merged(mut self, more: Self) -> Self {
        let theirs = more.scores.into_iter().chain(more.leads);
        self.scores.iter_mut().chain(&mut self.leads).zip(theirs).for_each(|(a, b)| a.merge(b));
        self.endings.iter_mut().zip(more.endings).for_each(|(all, more)| all.merge(more));
        self.rollouts += more.rollouts;
        self.decisions += more.decisions;
        self.by_later_rules += more.by_later_rules;
        self
    }

    pub fn span(&self) -> f64 {
        span_of(self.aim, self.scores.iter().map(|sums| sums.largest).max().unwrap_or(0))
    }

    /// The interval of `count` in so many rollouts.
    pub fn rate(&self, count: f64) -> Estimate {
        Confidence::single().rate(count, self.rollouts).expect("a race has at least one rollout")
    }

    /// With a draw or a cut-off counted as an equal share.
    pub fn worth(&self, entrant: usize) -> Estimate {
        let scores = self.scores[entrant];
        match self.aim {
            Aim::Total(_) => {
                scores.mean(self.rollouts, SCORE_UNIT, self.span(), Confidence::single())
            }
            _ => self.rate(scores.sum as f64 / f64::from(WHOLE_WIN)),
        }
    }

    /// The intervals of all pairs hold together.
    pub fn lead(&self, of: usize, over: usize) -> Estimate {
        let count = self.scores.len();
        let family = Confidence::family(count * (count - 1) / 2);
        self.leads[of * count + over].mean(self.rollouts, SCORE_UNIT, self.span(), family)
    }
}

impl<G: Scripted + Measured> Race<'_, G> {
    pub fn run(
        &self,
        entrants: &[Entrant<G::Choice>],
        seed: u64,
        length: Length,
        is_paired: bool,
    ) -> Result<Results> {
        let blank = || Results::new(self.aim, entrants.len(), is_paired);
        let (started, mut all) = (Instant::now(), blank());
        loop {
            let first = all.rollouts;
            let count = if let Length::Rollouts(count) = length { count } else { first.max(4) };
            let start = |part: u64| first + count * part / PARTS;
            let part = |part| self.play(entrants, seed, start(part)..start(part + 1), blank());
            let parts = (0..PARTS).into_par_iter().map(part);
            all = all.merged(parts.try_reduce(blank, |all, more| Ok(all.merged(more)))?);
            let is_enough = match length {
                Length::Rollouts(_) => true,
                Length::ByClock => started.elapsed() >= TIME_FOR_RACE,
                Length::ByWork => all.decisions + all.rollouts >= DECISIONS_FOR_RACE,
            };
            if is_enough {
                return Ok(all);
            }
        }
    }

    fn play(
        &self,
        entrants: &[Entrant<G::Choice>],
        seed: u64,
        worlds: Range<u64>,
        mut results: Results,
    ) -> Result<Results> {
        let (game, at) = (self.game, self.at);
        let mut players: Vec<_> = (0..game.seats()).map(|_| Player::new(self.policy)).collect();
        let (mut scorer, mut scores) = (Scorer::new(game, self.aim), vec![0; entrants.len()]);
        for dice in worlds.map(|world| Dice::new(seed, world)) {
            for (place, entrant) in entrants.iter().enumerate() {
                let (score, outcome) = if entrant.is_sure {
                    (WHOLE_WIN.into(), Outcome::win_for(at.seat))
                } else {
                    let opening = (at, entrant.choice);
                    let finish = roll_out(game, opening, dice.clone(), &mut players, &mut scorer)?;
                    (scorer.score(&finish, at.seat), finish.outcome)
                };
                scores[place] = score;
                results.scores[place].merge(Sums::of(score));
                results.endings[place].merge(EndingCounts::of(outcome, at.seat));
            }
            let leads = scores.iter().flat_map(|a| scores.iter().map(move |b| Sums::of(a - b)));
            results.leads.iter_mut().zip(leads).for_each(|(sums, lead)| sums.merge(lead));
            results.rollouts += 1;
        }
        Ok(Results { decisions: scorer.choices, by_later_rules: scorer.by_later_rules, ..results })
    }
}
