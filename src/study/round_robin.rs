//! A contest in a game with several seats. Each of a pair plays every seat alone against a table
//! of the other, and all the games of a seed together are one sample.

use crate::engine::WHOLE_WIN;
use crate::run::SeatIn;
use crate::stats::{Blend, Confidence, Estimate, Moments, Pairing, ratings};

pub(super) struct RoundRobin {
    entrants: usize,
    seats: Vec<String>,
    /// By lone player, and then by table. Their scores are followed by one for each seat.
    pairings: Vec<Pairing>,
}

/// Shares count a game that was drawn or cut off as an equal part of a win for each seat.
pub(crate) struct Tournament {
    /// Each entrant's share of the games that it played alone.
    pub shares: Vec<Estimate>,
    pub ratings: Vec<Estimate>,
    /// Whether some entrants took nothing at all from the rest, which leaves the gap unbounded.
    pub has_shutout: bool,
    /// The share of each entrant against each other one.
    pub cross_table: Vec<Vec<Option<Estimate>>>,
    /// Each seat's name and its share of all the games. The intervals hold together.
    pub seats: Vec<(String, Estimate)>,
}

impl Tournament {
    /// A seat's share less an even one.
    pub fn advantage(&self, share: Estimate) -> Estimate {
        share.less(1.0 / self.seats.len() as f64)
    }
}

impl RoundRobin {
    pub fn new(entrants: usize, seats: Vec<String>) -> Self {
        let pairs = (0..entrants).flat_map(|lone| (0..entrants).map(move |table| (lone, table)));
        let pairs = pairs.filter(|(lone, table)| lone != table).enumerate();
        let pairings = pairs.map(|(score, (lone, table))| Pairing { lone, table, score }).collect();
        Self { entrants, seats, pairings }
    }

    /// The entrant in each seat of each line-up, and the seats that make up each score.
    pub fn schedule(&self) -> (Vec<Vec<usize>>, Vec<Vec<SeatIn>>) {
        let seats = 0..self.seats.len();
        let mut lineups: Vec<Vec<usize>> = Vec::new();
        let mut place = |Pairing { lone, table, .. }: Pairing, seat: usize| {
            let seated: Vec<usize> =
                seats.clone().map(|s| if s == seat { lone } else { table }).collect();
            // With two seats, one game serves both of a pair.
            let lineup = lineups.iter().position(|known| *known == seated).unwrap_or_else(|| {
                lineups.push(seated);
                lineups.len() - 1
            });
            SeatIn { lineup, seat }
        };
        let rotation = |&pairing| seats.clone().map(|seat| place(pairing, seat)).collect();
        let mut scores: Vec<Vec<SeatIn>> = self.pairings.iter().map(rotation).collect();
        scores.extend(
            seats.map(|seat| (0..lineups.len()).map(|lineup| SeatIn { lineup, seat }).collect()),
        );
        (lineups, scores)
    }

    fn score(&self, lone: usize, table: usize) -> usize {
        lone * (self.entrants - 1) + table - usize::from(table > lone)
    }

    /// A pairing's score if the lone player wins in every seat.
    fn whole(&self) -> f64 {
        f64::from(WHOLE_WIN) * self.seats.len() as f64
    }

    /// The share of `a` against `b`, less that of `b` against `a`.
    pub fn difference(
        &self,
        a: usize,
        b: usize,
        moments: &Moments,
        family: Confidence,
    ) -> Estimate {
        moments.difference(&[(self.score(a, b), 1), (self.score(b, a), -1)], self.whole(), family)
    }

    pub fn judge(&self, moments: &Moments) -> Tournament {
        let (entrants, whole) = (0..self.entrants, self.whole());
        let share =
            |blend: &Blend| moments.share(blend, whole * blend.len() as f64, Confidence::single());
        let overall = |pairings: &[Pairing]| {
            share(&pairings.iter().map(|p| (p.score, 1)).collect::<Vec<_>>())
        };
        let against = |lone, table| (lone != table).then(|| share(&[(self.score(lone, table), 1)]));
        let cross_table: Vec<Vec<_>> = entrants
            .clone()
            .map(|lone| entrants.clone().map(|table| against(lone, table)).collect())
            .collect();

        let all_games = f64::from(WHOLE_WIN) * self.schedule().0.len() as f64;
        let family = Confidence::family(if self.seats.len() == 2 { 1 } else { self.seats.len() });
        let seats = self.seats.iter().zip(self.pairings.len()..);
        Tournament {
            shares: self.pairings.chunks(self.entrants - 1).map(overall).collect(),
            ratings: ratings(self.entrants, self.seats.len(), &self.pairings, (moments, whole)),
            has_shutout: has_shutout(&cross_table),
            cross_table,
            seats: seats
                .map(|(name, score)| {
                    (name.clone(), moments.share(&[(score, 1)], all_games, family))
                })
                .collect(),
        }
    }
}

/// Whether some entrant cannot be reached from another by a chain of games won, even in part.
fn has_shutout(shares: &[Vec<Option<Estimate>>]) -> bool {
    let all = 0..shares.len();
    let scored = |a: usize, b: usize| {
        shares[a][b].zip(shares[b][a]).is_none_or(|(a, b)| a.value > 0.0 || b.value < 1.0)
    };
    let mut reaches: Vec<Vec<bool>> =
        all.clone().map(|a| all.clone().map(|b| scored(a, b)).collect()).collect();
    for via in all.clone() {
        for (a, b) in all.clone().flat_map(|a| all.clone().map(move |b| (a, b))) {
            reaches[a][b] |= reaches[a][via] && reaches[via][b];
        }
    }
    reaches.iter().flatten().any(|is_reached| !is_reached)
}
