//! What played games were worth, how they ended, and the intervals of their means.

use crate::engine::{Outcome, WHOLE_WIN};
use crate::policy::{Finish, Watcher};
use crate::run::Measured;
use crate::solve::{Aim, RewardModel};
use crate::stats::{Confidence, Estimate};

/// Games are scored in whole numbers of these, so that sums do not depend on their order.
pub(crate) const SCORE_UNIT: f64 = 1.0 / WHOLE_WIN as f64;

/// The chances that a game ends so for one seat. Seats that win together each get a share.
#[derive(Clone, Copy, Default)]
pub(crate) struct Endings {
    pub wins: f64,
    pub draws: f64,
    pub cut_off: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct EndingCounts {
    pub games: u64,
    /// In sixtieths.
    wins: u64,
    pub draws: u64,
    pub cut_off: u64,
}

impl EndingCounts {
    pub fn of(outcome: Outcome, seat: usize) -> Self {
        Self {
            games: 1,
            wins: outcome.wins(seat).into(),
            draws: (outcome == Outcome::Draw).into(),
            cut_off: (outcome == Outcome::CutOff).into(),
        }
    }

    pub fn merge(&mut self, more: Self) {
        self.games += more.games;
        self.wins += more.wins;
        self.draws += more.draws;
        self.cut_off += more.cut_off;
    }

    pub fn shares(self) -> Endings {
        let share = |count: u64| count as f64 / self.games as f64;
        Endings {
            wins: share(self.wins) / f64::from(WHOLE_WIN),
            draws: share(self.draws),
            cut_off: share(self.cut_off),
        }
    }
}

/// Of whole numbers, one from each seed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sums {
    pub sum: i128,
    squares: u128,
    /// The largest in size.
    pub largest: u64,
}

impl Sums {
    pub fn of(value: i64) -> Self {
        let largest = value.unsigned_abs();
        Self { sum: value.into(), squares: u128::from(largest).pow(2), largest }
    }

    pub fn merge(&mut self, more: Self) {
        self.sum += more.sum;
        self.squares += more.squares;
        self.largest = self.largest.max(more.largest);
    }

    /// The mean of `samples` numbers that each count `unit`. The interval allows for values as far
    /// from 0 as `span` that did not happen to come up, so it has a width even for one sample.
    pub fn mean(self, samples: u64, unit: f64, span: f64, confidence: Confidence) -> Estimate {
        let span = span.max(self.largest as f64 * unit);
        let (sum, squares) =
            (self.sum as f64 * unit / span, self.squares as f64 * (unit / span).powi(2));
        let Estimate { value, low, high } = confidence.paired_difference(sum, squares, samples);
        Estimate { value: value * span, low: low * span, high: high * span }
    }
}

/// How far apart two games' values can be taken to lie, from the largest score that was seen.
pub(crate) fn span_of(aim: Aim, largest_score: u64) -> f64 {
    match aim {
        Aim::Total(_) => (2.0 * largest_score as f64 * SCORE_UNIT).max(1.0),
        _ => 1.0,
    }
}

/// How much of one side's lead over another would go, if its own cut-off games were all lost and the
/// other's all won. Each argument is a side's share of such games.
pub(crate) fn cut_off_swing(seats: usize, ahead: f64, behind: f64) -> f64 {
    let counted = Outcome::CutOff.worth(0, seats) as f64 * SCORE_UNIT;
    ahead * counted + behind * (1.0 - counted)
}

/// Watches games, and says what each was worth.
pub(crate) struct Scorer<'a, G> {
    reward_model: RewardModel<'a, G>,
    earned: f64,
    /// In all its games: the choices, and those that a policy's first rule did not make.
    pub choices: u64,
    pub by_later_rules: u64,
}

impl<'a, G: Measured> Scorer<'a, G> {
    pub fn new(game: &'a G, aim: Aim) -> Self {
        Self {
            reward_model: RewardModel::new(game, aim),
            earned: 0.0,
            choices: 0,
            by_later_rules: 0,
        }
    }

    /// What the game that has just ended was worth to `seat`, in [`SCORE_UNIT`]s.
    pub fn score(&mut self, finish: &Finish<G>, seat: usize) -> i64 {
        let earned = std::mem::take(&mut self.earned);
        match self.reward_model.game.seats() {
            1 => ((earned + self.reward_model.at_end(&finish.state, finish.outcome)) / SCORE_UNIT)
                .round() as i64,
            seats => finish.outcome.worth(seat, seats).into(),
        }
    }
}

impl<G: Measured> Watcher<G> for Scorer<'_, G> {
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.earned += self.reward_model.of_event(state, event);
    }

    fn choice(&mut self, _: &G::State, _: (usize, G::Decision), _: G::Choice, rule: usize) {
        self.choices += 1;
        self.by_later_rules += u64::from(rule > 0);
    }
}
