//! Which policy is better. All play the same seeds, and a seed's results together are one sample.

use std::sync::Arc;

use crate::engine::{Game, WHOLE_WIN};
use crate::policy::Strategy;
use crate::run::{Group, GroupTally, Lineup, SeatIn};
use crate::stats::{Confidence, Estimate};

/// The entrants at one difficulty.
pub(crate) struct Contest {
    difficulty: String,
    entrants: Vec<String>,
}

pub(crate) struct Comparison {
    pub difficulty: String,
    pub entrants: Vec<String>,
    /// Best first; equals stay in the order in which they were entered.
    pub ranking: Vec<Standing>,
    /// Every pair, in the order in which they were entered.
    pub differences: Vec<Difference>,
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    FirstIsBetter,
    SecondIsBetter,
    CannotTell,
}

impl Contest {
    /// The contest, and the games that decide it.
    pub fn new<G: Game>(
        game: &Arc<G>,
        difficulty: &str,
        entrants: &[Arc<Strategy<G>>],
    ) -> (Self, Group<G>) {
        let alone = |entrant: &Arc<Strategy<G>>| Lineup {
            game: game.clone(),
            difficulty: difficulty.to_owned(),
            seats: vec![entrant.clone()],
        };
        let scores = (0..entrants.len()).map(|lineup| vec![SeatIn { lineup, seat: 0 }]).collect();
        let group = Group { lineups: entrants.iter().map(alone).collect(), scores };
        let entrants = entrants.iter().map(|entrant| entrant.label.clone()).collect();
        (Self { difficulty: difficulty.to_owned(), entrants }, group)
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let count = self.entrants.len();
        (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
    }

    /// The differences of all the contests are one family: their intervals hold together.
    pub fn judge_all(contests: Vec<Self>, tallies: &[GroupTally]) -> Vec<Comparison> {
        let family = Confidence::family(contests.iter().flat_map(Self::pairs).count());
        contests.into_iter().zip(tallies).map(|(one, tally)| one.judge(tally, family)).collect()
    }

    fn judge(self, tally: &GroupTally, family: Confidence) -> Comparison {
        let unit = f64::from(WHOLE_WIN);
        let differences = self.pairs().map(|(a, b)| {
            let (sum, squares) = tally.moments.difference(a, b);
            let (sum, squares) = (sum as f64 / unit, squares as f64 / (unit * unit));
            let estimate = family.paired_difference(sum, squares, tally.moments.samples());
            Difference { a, b, estimate }
        });
        let differences = differences.collect();
        let standings = tally.lineups.iter().enumerate();
        let mut ranking: Vec<Standing> = standings
            .map(|(entrant, games)| Standing { entrant, win_rate: games.win_rate(0) })
            .collect();
        ranking.sort_by(|a, b| b.win_rate.value.total_cmp(&a.win_rate.value));
        Comparison { difficulty: self.difficulty, entrants: self.entrants, ranking, differences }
    }
}

impl Comparison {
    /// How far entrant `a` is ahead of another entrant, `b`.
    pub fn lead(&self, a: usize, b: usize) -> Difference {
        let (first, second) = (a.min(b), a.max(b));
        let earlier_pairs = first * self.entrants.len() - first * (first + 1) / 2;
        let listed = self.differences[earlier_pairs + second - first - 1];
        let Estimate { value, low, high } = listed.estimate;
        let reversed = Estimate { value: 0.0 - value, low: -high, high: -low };
        if a < b { listed } else { Difference { a, b, estimate: reversed } }
    }
}

impl Difference {
    pub fn verdict(&self) -> Verdict {
        match self.estimate {
            Estimate { low, .. } if low > 0.0 => Verdict::FirstIsBetter,
            Estimate { high, .. } if high < 0.0 => Verdict::SecondIsBetter,
            _ => Verdict::CannotTell,
        }
    }
}
