//! A contest in a game with several seats. Each of a pair plays every seat alone against a table
//! of the other, and all the games of a seed together are one sample.

use std::collections::HashMap;

use crate::engine::WHOLE_WIN;
use crate::run::{GroupTally, Row, SeatIn, Tally};
use crate::stats::{Blend, Confidence, Estimate, Gap, Leeway, Moments, Pairing, ratings};

/// The entrant in each seat of each line-up, and the seats that make up each score.
pub(crate) type Schedule = (Vec<Vec<usize>>, Vec<Vec<SeatIn>>);

/// How an entrant did.
pub(crate) struct Standing {
    pub entrant: usize,
    pub rank: usize,
    pub win_rate: Estimate,
    /// The shares of its games that were drawn, and that were cut off.
    pub drawn: f64,
    pub cut_off: f64,
}

pub(super) struct RoundRobin {
    entrants: usize,
    seats: usize,
    /// By lone player, and then by table.
    pairings: Vec<Pairing>,
    pub schedule: Schedule,
}

/// Shares count a game that was drawn or cut off as an equal part of a win for each seat.
pub(crate) struct Tournament {
    /// Each entrant's share of the games that it played alone.
    pub shares: Vec<Estimate>,
    pub ratings: Vec<Estimate>,
    /// The share of each entrant against each other one.
    pub cross_table: Vec<Vec<Option<Estimate>>>,
    pub seat_trial: Option<SeatTrial>,
}

/// Games with one policy in every seat. Only these show what a seat is worth: between unequal
/// policies the stronger may win from any seat, which makes all seats look even.
pub(crate) struct SeatTrial(pub Row);

impl SeatTrial {
    /// For each row of the contest that had this many games.
    pub fn games(of_contest: u64) -> u64 {
        (of_contest / 2).clamp(of_contest.min(200), 20_000)
    }

    /// The intervals of all the seats hold together.
    pub fn share(&self, seat: usize) -> Estimate {
        let (tally, seats) = (&self.0.tally, self.0.seats.len());
        let shared = (tally.draws + tally.cut_off()) as f64 / seats as f64;
        let family = Confidence::family(if seats == 2 { 1 } else { seats });
        family.rate(tally.wins(seat) + shared, tally.games).expect("a trial has games")
    }

    /// A seat's share less an even one, however the games that were cut off would have ended.
    pub fn advantage(&self, seat: usize) -> Estimate {
        let (even, tally) = (1.0 / self.0.seats.len() as f64, &self.0.tally);
        let Estimate { value, low, high } =
            self.share(seat).widened(Leeway::of_share(tally.cut_off_bound(), even));
        Estimate { value, low: low.max(0.0), high: high.min(1.0) }.less(even)
    }
}

fn schedule(pairings: &[Pairing], seats: usize) -> Schedule {
    let (mut lineups, mut places) = (Vec::new(), HashMap::new());
    let mut place = |Pairing { lone, table, .. }: Pairing, seat: usize| {
        let seated: Vec<usize> = (0..seats).map(|s| if s == seat { lone } else { table }).collect();
        // With two seats, one game serves both of a pair.
        let lineup = *places.entry(seated).or_insert_with_key(|seated| {
            lineups.push(seated.clone());
            lineups.len() - 1
        });
        SeatIn { lineup, seat }
    };
    let rotation = |&pairing| (0..seats).map(|seat| place(pairing, seat)).collect();
    let mut scores: Vec<Vec<SeatIn>> = pairings.iter().map(rotation).collect();
    // Stored tallies end with a score for each seat over all the games.
    let of_seat = |seat| (0..lineups.len()).map(|lineup| SeatIn { lineup, seat }).collect();
    scores.extend((0..seats).map(of_seat));
    (lineups, scores)
}

impl RoundRobin {
    pub fn new(entrants: usize, seats: usize) -> Self {
        let pairs = (0..entrants).flat_map(|lone| (0..entrants).map(move |table| (lone, table)));
        let pairs = pairs.filter(|(lone, table)| lone != table).enumerate();
        let pairings: Vec<_> =
            pairs.map(|(score, (lone, table))| Pairing { lone, table, score }).collect();
        Self { entrants, seats, schedule: schedule(&pairings, seats), pairings }
    }

    /// The mean of something over the seats that make up these scores.
    fn mean(&self, scores: &[usize], tally: &GroupTally, of: fn(&Tally, usize) -> f64) -> f64 {
        let seats = scores.iter().flat_map(|&score| &self.schedule.1[score]);
        let sum: f64 = seats.map(|at| of(&tally.lineups[at.lineup], at.seat)).sum();
        sum / (scores.len() * self.seats) as f64
    }

    /// How the games that an entrant played alone ended. `share` is its share of them.
    pub fn standing(&self, entrant: usize, share: Estimate, tally: &GroupTally) -> Standing {
        let own = self.pairings.iter().filter(|pairing| pairing.lone == entrant);
        let scores: Vec<usize> = own.map(|pairing| pairing.score).collect();
        let seeds = tally.games() as f64;
        let drawn = self.mean(&scores, tally, |tally, _| tally.draws as f64) / seeds;
        let cut_off = self.mean(&scores, tally, |tally, _| tally.cut_off() as f64) / seeds;
        // Wilson's interval over the seeds errs on the wide side for a mean of several games.
        let wins =
            || Confidence::single().rate(self.mean(&scores, tally, Tally::wins), tally.games());
        let win_rate = if drawn + cut_off > 0.0 { wins().unwrap_or(share) } else { share };
        Standing { entrant, rank: 0, win_rate, drawn, cut_off }
    }

    fn score(&self, lone: usize, table: usize) -> usize {
        lone * (self.entrants - 1) + table - usize::from(table > lone)
    }

    /// A pairing's score if the lone player wins in every seat.
    fn whole(&self) -> f64 {
        f64::from(WHOLE_WIN) * self.seats as f64
    }

    /// The share of `a` against `b`, less that of `b` against `a`.
    pub fn gap(&self, a: usize, b: usize, tally: &GroupTally, family: Confidence) -> Gap {
        let (ours, theirs) = (self.score(a, b), self.score(b, a));
        let leeway = |score| {
            let cut_off = self.mean(&[score], tally, |tally, _| tally.cut_off_bound());
            Leeway::of_share(cut_off, 1.0 / self.seats as f64)
        };
        Gap {
            estimate: tally.moments.difference(&[(ours, 1), (theirs, -1)], self.whole(), family),
            leeway: leeway(ours).less(leeway(theirs)),
        }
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

        Tournament {
            shares: self.pairings.chunks(self.entrants - 1).map(overall).collect(),
            ratings: ratings(self.entrants, self.seats, &self.pairings, (moments, whole)),
            cross_table,
            seat_trial: None,
        }
    }
}

/// Whether some entrant cannot be reached from another by a chain of games won, even in part.
/// The gap in ratings then has no bound. `shares` is the cross table.
pub(crate) fn has_shutout(shares: &[Vec<Option<f64>>]) -> bool {
    let all = 0..shares.len();
    let scored =
        |a: usize, b: usize| shares[a][b].zip(shares[b][a]).is_none_or(|(a, b)| a > 0.0 || b < 1.0);
    let mut reaches: Vec<Vec<bool>> =
        all.clone().map(|a| all.clone().map(|b| scored(a, b)).collect()).collect();
    for via in all.clone() {
        for (a, b) in all.clone().flat_map(|a| all.clone().map(move |b| (a, b))) {
            reaches[a][b] |= reaches[a][via] && reaches[via][b];
        }
    }
    reaches.iter().flatten().any(|is_reached| !is_reached)
}
