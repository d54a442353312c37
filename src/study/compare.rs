//! Which policy is better. All play the same seeds, and a seed's results together are one sample.

use super::round_robin::{RoundRobin, Schedule, Standing, Tournament};
use crate::engine::WHOLE_WIN;
use crate::run::{GroupTally, SeatIn};
use crate::stats::{Confidence, Gap, Verdict};

/// What `comparisons.csv` calls each verdict.
pub(crate) const VERDICTS: [(Verdict, &str); 4] = [
    (Verdict::FirstIsBetter, "a is better"),
    (Verdict::SecondIsBetter, "b is better"),
    (Verdict::NoRealDifference, "no real difference"),
    (Verdict::CannotTell, "cannot tell"),
];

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
    /// Best first. Equals share a rank, and are listed by name.
    pub ranking: Vec<Standing>,
    /// Every pair, in the order in which they were entered.
    pub differences: Vec<Difference>,
    /// In a game with several seats.
    pub tournament: Option<Tournament>,
}

/// Entrant `a`'s win rate less entrant `b`'s.
#[derive(Clone, Copy)]
pub(crate) struct Difference {
    pub a: usize,
    pub b: usize,
    pub gap: Gap,
    /// In a run that stops when it is decided.
    pub margin: Option<f64>,
}

impl Contest {
    /// The work grows with the square of the entrants, or in a round robin with the fourth power.
    pub fn most_entrants(seats: usize) -> usize {
        if seats == 1 { 200 } else { 32 }
    }

    pub fn new(difficulty: &str, entrants: &[String], seats: usize) -> Self {
        let round_robin = (seats > 1).then(|| RoundRobin::new(entrants.len(), seats));
        Self { difficulty: difficulty.to_owned(), entrants: entrants.into(), round_robin }
    }

    /// The entrant in each seat of each row that it plays, and the seats that make up each score.
    pub fn schedule(&self) -> Schedule {
        let alone = |lineup| (vec![lineup], vec![SeatIn { lineup, seat: 0 }]);
        match &self.round_robin {
            Some(round_robin) => round_robin.schedule.clone(),
            None => (0..self.entrants.len()).map(alone).unzip(),
        }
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
        let difference = |(a, b): (usize, usize)| {
            let gap = match &self.round_robin {
                Some(round_robin) => round_robin.gap(a, b, tally, family),
                None => Gap {
                    estimate: tally.moments.difference(
                        &[(a, 1), (b, -1)],
                        WHOLE_WIN.into(),
                        family,
                    ),
                    leeway: tally.lineups[a].leeway().less(tally.lineups[b].leeway()),
                },
            };
            Difference { a, b, gap, margin }
        };
        let differences = self.pairs().map(difference).collect();
        let tournament =
            self.round_robin.as_ref().map(|round_robin| round_robin.judge(&tally.moments));
        let standing = |entrant: usize| match self.round_robin.as_ref().zip(tournament.as_ref()) {
            Some((round_robin, t)) => round_robin.standing(entrant, t.shares[entrant], tally),
            None => {
                let alone = &tally.lineups[entrant];
                let [drawn, cut_off] =
                    [alone.draws, alone.cut_off()].map(|count| count as f64 / alone.games as f64);
                Standing { entrant, rank: 0, win_rate: alone.win_rate(0), drawn, cut_off }
            }
        };
        // Ratings come from a numerical fit, so equal ones may differ in their last digits.
        let merit = |standing: &Standing| match &tournament {
            Some(t) => (1e6 * t.ratings[standing.entrant].value).round() + 0.0,
            None => standing.win_rate.value,
        };
        let mut ranking: Vec<Standing> = (0..self.entrants.len()).map(standing).collect();
        ranking.sort_by_key(|standing| &self.entrants[standing.entrant]);
        ranking.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let ranks = ranks(ranking.iter().map(merit));
        ranking.iter_mut().zip(ranks).for_each(|(standing, rank)| standing.rank = rank);
        Comparison {
            difficulty: self.difficulty.clone(),
            entrants: self.entrants.clone(),
            ranking,
            differences,
            tournament,
        }
    }
}

/// The rank of each of some merits that are in order. Equals share the rank of the first of them.
pub(crate) fn ranks(merits: impl IntoIterator<Item = f64>) -> Vec<usize> {
    let mut above = (f64::NAN, 0);
    let rank = |(place, merit)| {
        if merit != above.0 {
            above = (merit, place);
        }
        above.1
    };
    (1..).zip(merits).map(rank).collect()
}

impl Difference {
    pub fn verdict(&self) -> Verdict {
        self.gap.verdict(self.margin)
    }
}
