//! Which policy is better. All play the same seeds, and a seed's results together are one sample.

use std::sync::Arc;

use super::round_robin::{RoundRobin, Tournament};
use crate::engine::WHOLE_WIN;
use crate::policy::Strategy;
use crate::run::{Group, GroupTally, Lineup, Measured, Scoring, SeatIn};
use crate::stats::{Confidence, Estimate};

/// The entrants at one difficulty.
pub(crate) struct Contest {
    difficulty: String,
    entrants: Vec<String>,
    /// In a solo game, each entrant plays alone instead.
    round_robin: Option<RoundRobin>,
}

pub(crate) struct Comparison {
    pub difficulty: String,
    pub entrants: Vec<String>,
    /// Best first; equals stay in the order in which they were entered.
    pub ranking: Vec<Standing>,
    /// Every pair, in the order in which they were entered.
    pub differences: Vec<Difference>,
    /// In a game with several seats.
    pub tournament: Option<Tournament>,
}

pub(crate) struct Standing {
    pub entrant: usize,
    pub win_rate: Estimate,
}

/// Entrant `a`'s win rate less entrant `b`'s.
#[derive(Clone, Copy)]
pub(crate) struct Difference {
    pub a: usize,
    pub b: usize,
    pub estimate: Estimate,
    /// In a run that stops when it is decided.
    pub margin: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    FirstIsBetter,
    SecondIsBetter,
    NoRealDifference,
    CannotTell,
}

impl Contest {
    /// The work grows with the square of the entrants, or in a round robin with the fourth power.
    pub fn most_entrants(seats: usize) -> usize {
        if seats == 1 { 200 } else { 32 }
    }

    /// The contest, and the games that decide it.
    pub fn new<G: Measured>(
        game: &Arc<G>,
        difficulty: &str,
        entrants: &[Arc<Strategy<G>>],
    ) -> (Self, Group<G>) {
        let seat_names = (0..game.seats()).map(|seat| game.seat_name(seat)).collect();
        let round_robin = (game.seats() > 1).then(|| RoundRobin::new(entrants.len(), seat_names));
        let alone = |lineup| (vec![lineup], vec![SeatIn { lineup, seat: 0 }]);
        let (tables, scores) = match &round_robin {
            Some(round_robin) => round_robin.schedule(),
            None => (0..entrants.len()).map(alone).unzip(),
        };
        let lineup = |table: &Vec<usize>| {
            Lineup::new(
                game,
                difficulty,
                table.iter().map(|&entrant| entrants[entrant].clone()).collect(),
            )
        };
        let group = Group {
            lineups: tables.iter().map(lineup).collect(),
            scores,
            scoring: Scoring::Shares,
        };
        let entrants = entrants.iter().map(|entrant| entrant.label.clone()).collect();
        (Self { difficulty: difficulty.to_owned(), entrants, round_robin }, group)
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let count = self.entrants.len();
        (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
    }

    /// The differences of all the contests are one family: their intervals hold together.
    /// With a `margin` they hold at every look too, and a difference within it is no real one.
    pub fn judge_all(
        contests: &[Self],
        tallies: &[GroupTally],
        margin: Option<f64>,
    ) -> Vec<Comparison> {
        let pairs = contests.iter().flat_map(Self::pairs).count();
        let family =
            if margin.is_some() { Confidence::sequences(pairs) } else { Confidence::family(pairs) };
        contests.iter().zip(tallies).map(|(one, tally)| one.judge(tally, family, margin)).collect()
    }

    fn judge(&self, tally: &GroupTally, family: Confidence, margin: Option<f64>) -> Comparison {
        let difference = |(a, b)| {
            let estimate = match &self.round_robin {
                Some(round_robin) => round_robin.difference(a, b, &tally.moments, family),
                None => tally.moments.difference(&[(a, 1), (b, -1)], WHOLE_WIN.into(), family),
            };
            Difference { a, b, estimate, margin }
        };
        let differences = self.pairs().map(difference).collect();
        let tournament =
            self.round_robin.as_ref().map(|round_robin| round_robin.judge(&tally.moments));
        let standing = |entrant: usize| {
            let alone = || tally.lineups[entrant].win_rate(0);
            Standing {
                entrant,
                win_rate: tournament.as_ref().map_or_else(alone, |t| t.shares[entrant]),
            }
        };
        let merit = |standing: &Standing| match &tournament {
            Some(tournament) => tournament.ratings[standing.entrant].value,
            None => standing.win_rate.value,
        };
        let mut ranking: Vec<Standing> = (0..self.entrants.len()).map(standing).collect();
        ranking.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        Comparison {
            difficulty: self.difficulty.clone(),
            entrants: self.entrants.clone(),
            ranking,
            differences,
            tournament,
        }
    }
}

impl Comparison {
    /// How far entrant `a` is ahead of another entrant, `b`.
    pub fn lead(&self, a: usize, b: usize) -> Difference {
        let (first, second) = (a.min(b), a.max(b));
        let earlier_pairs = first * self.entrants.len() - first * (first + 1) / 2;
        let listed = self.differences[earlier_pairs + second - first - 1];
        if a < b {
            listed
        } else {
            Difference { a, b, estimate: listed.estimate.negated(), ..listed }
        }
    }
}

impl Difference {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.estimate, self.margin)
    }
}

impl Verdict {
    pub fn of(Estimate { low, high, .. }: Estimate, margin: Option<f64>) -> Self {
        match margin {
            _ if low > 0.0 => Self::FirstIsBetter,
            _ if high < 0.0 => Self::SecondIsBetter,
            Some(margin) if -margin <= low && high <= margin => Self::NoRealDifference,
            _ => Self::CannotTell,
        }
    }
}
