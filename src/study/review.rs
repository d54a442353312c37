//! How far a policy is behind a solved one, and where it loses that.
//!
//! The gap is measured by playing both on the same seeds. Each choice costs what the judge's best is
//! worth less what it is worth. By exact values those costs add up, on average, to the gap.

mod ledger;

use rayon::prelude::*;

use super::Narrated;
use super::advice::scoring::{
    EndingCounts, Endings, SCORE_UNIT, Scorer, Sums, cut_off_swing, span_of,
};
use super::replay::play_again;
use crate::input::Result;
use crate::policy::{Oracle, Scripted};
use crate::run::{Lineup, Measured};
use crate::solve::Aim;
use crate::stats::{Confidence, Estimate};
use ledger::{Account, COST_UNIT, Examiner, Example, Ledger, Part};

pub(crate) struct Hearing<'a, G: Scripted> {
    /// The policy in each seat in turn against the judge, and then the judge in every seat.
    pub lineups: &'a [Lineup<G>],
    pub oracle: &'a dyn Oracle<G>,
    /// Whether the oracle's values are exact for these rules.
    pub is_exact: bool,
    pub aim: Aim,
    pub seed: u64,
    pub games: u64,
}

pub(crate) struct Review {
    pub policy: Record,
    pub judge: Record,
    /// The judge's result less the policy's, seed by seed. Several seats share a game that nobody wins.
    pub gap: Estimate,
    /// Whether the games that were cut off could change which of the two is ahead.
    pub is_undecided: bool,
    /// The sum of the costs, if the judge's values are exact and it knew every position.
    pub exact_total: Option<Estimate>,
    /// Each list is costliest first. Without exact values they are fitted to the gap.
    pub by_decision: Vec<Loss>,
    pub by_zone: Vec<Loss>,
    pub mistakes: Vec<Loss>,
    /// The share of the policy's choices that were at positions which the judge does not know.
    pub unjudged_share: f64,
}

/// How a policy did, on average over the seats.
pub(crate) struct Record {
    /// The objective. Where that is to win, it is the share of wins and nothing else.
    pub value: f64,
    pub endings: Endings,
}

pub(crate) struct Loss {
    /// A decision, a zone, or a decision with its rule and the mistake.
    pub names: Vec<String>,
    /// In a game, on average.
    pub cost: Estimate,
    pub mistakes: f64,
    pub worst: Example,
}

/// A policy's games, with one score for each seat that it had.
#[derive(Default)]
struct Side {
    scores: Sums,
    endings: EndingCounts,
}

impl Side {
    fn merge(&mut self, more: Self) {
        self.scores.merge(more.scores);
        self.endings.merge(more.endings);
    }

    fn record(&self, seats: usize) -> Record {
        let endings = self.endings.shares();
        let mean = self.scores.sum as f64 * SCORE_UNIT / self.endings.games as f64;
        Record { value: if seats == 1 { mean } else { endings.wins }, endings }
    }
}

#[derive(Default)]
struct Evidence {
    policy: Side,
    judge: Side,
    gaps: Sums,
    ledger: Ledger,
}

impl Evidence {
    fn merged(mut self, more: Self) -> Result<Self> {
        self.policy.merge(more.policy);
        self.judge.merge(more.judge);
        self.gaps.merge(more.gaps);
        self.ledger.merge(more.ledger);
        Ok(self)
    }
}

pub(crate) fn review<G: Scripted + Measured + Narrated>(
    hearing: &Hearing<G>,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Review> {
    let (game, games) = (&*hearing.lineups[0].game, hearing.games);
    let decisions: Vec<_> = game.vocabulary().decisions.iter().map(|kind| kind.name).collect();
    let one_seed = |index| hearing.play_seed(index, &decisions).inspect(|_| progress(1));
    let Evidence { policy, judge, gaps, ledger } =
        (0..games).into_par_iter().map(one_seed).try_reduce(Evidence::default, Evidence::merged)?;

    let (seats, span) =
        (game.seats(), span_of(hearing.aim, policy.scores.largest.max(judge.scores.largest)));
    let mean = |sums: Sums, unit| sums.mean(games, unit / seats as f64, span, Confidence::single());
    let cost = |account: &Account| {
        let cost = mean(account.costs, COST_UNIT);
        Estimate { low: cost.low.max(0.0), ..cost }
    };
    let gap = mean(gaps, SCORE_UNIT);
    let total =
        cost(ledger.accounts.get(&(Part::Total, Vec::new())).unwrap_or(&Account::default()));
    let is_exact = hearing.is_exact && ledger.unjudged == 0;
    let losses = |part: Part| {
        let mut accounts: Vec<_> =
            ledger.accounts.iter().filter(|(key, _)| key.0 == part).collect();
        accounts.sort_by_key(|(_, account)| std::cmp::Reverse(account.costs.sum));
        let loss = |((_, names), account): (&(Part, Vec<String>), &Account)| Loss {
            names: names.clone(),
            cost: if is_exact { cost(account) } else { fitted(cost(account), total.value, gap) },
            mistakes: account.mistakes as f64 / games as f64 / seats as f64,
            worst: account.worst,
        };
        accounts.into_iter().map(loss).collect()
    };

    let (policy, judge) = (policy.record(seats), judge.record(seats));
    let (ours, theirs) = (policy.endings.cut_off, judge.endings.cut_off);
    let could_reverse = match gap.value > 0.0 {
        true => gap.low - span * cut_off_swing(seats, theirs, ours) <= 0.0,
        false => gap.high + span * cut_off_swing(seats, ours, theirs) >= 0.0,
    };
    Ok(Review {
        policy,
        judge,
        gap,
        is_undecided: ours + theirs > 0.0 && could_reverse,
        exact_total: is_exact.then_some(total),
        by_decision: losses(Part::Decision),
        by_zone: losses(Part::Zone),
        mistakes: losses(Part::Mistake),
        unjudged_share: ledger.unjudged as f64 / ledger.choices.max(1) as f64,
    })
}

/// An inexact judge takes its own errors for mistakes, so the `total` that it claims is not the gap.
/// A part gets its share of the gap, and an interval that allows for the whole difference lying in it.
fn fitted(part: Estimate, total: f64, gap: Estimate) -> Estimate {
    let value = part.value * gap.value.max(0.0) / total;
    Estimate {
        value,
        low: (part.low - (total - gap.low).max(0.0)).clamp(0.0, value),
        high: (part.high + (gap.high - total).max(0.0)).max(value),
    }
}

impl<G: Scripted + Measured + Narrated> Hearing<'_, G> {
    fn play_seed(&self, index: u64, decisions: &[&str]) -> Result<Evidence> {
        let (judges, reviewed) = self.lineups.split_last().expect("the judge has a line-up");
        let (game, mut evidence) = (&*judges.game, Evidence::default());
        let side = |score, outcome, seat| Side {
            scores: Sums::of(score),
            endings: EndingCounts::of(outcome, seat),
        };
        let mut scorer = Scorer::new(game, self.aim);
        let theirs = play_again(judges, (self.seed, index), &mut scorer)?;
        for (seat, lineup) in reviewed.iter().enumerate() {
            let mut examiner = Examiner {
                lineup,
                oracle: self.oracle,
                decisions,
                scorer: Scorer::new(game, self.aim),
                ledger: &mut evidence.ledger,
                latest: Example::at_start(seat, index),
                turns: 0,
            };
            let ours = play_again(lineup, (self.seed, index), &mut examiner)?;
            evidence.policy.merge(side(examiner.scorer.score(&ours, seat), ours.outcome, seat));
            evidence.judge.merge(side(scorer.score(&theirs, seat), theirs.outcome, seat));
        }
        evidence.gaps = Sums::of((evidence.judge.scores.sum - evidence.policy.scores.sum) as i64);
        evidence.ledger.close_seed();
        Ok(evidence)
    }
}
