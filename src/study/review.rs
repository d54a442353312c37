//! How far a policy is behind a solved one, and where it loses that.
//!
//! The gap is measured by playing both on the same seeds. A choice's cost is the judge's value of the
//! best choice less its value of that one. With exact values those costs add up, on average, to the gap.

pub(crate) mod character;
mod costs;
pub(crate) mod course;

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
use character::{Character, CharacterTally};
use costs::{COST_UNIT, CostCounter, CostSum, Costs, Example, Grouping};
use course::{Course, Split, expected};

/// The tables of every review. A game with parts has one more, such as `review_rooms`.
pub(crate) const REVIEW_SHEETS: [&str; 5] =
    ["review_decisions", "review_mistakes", "review_total", "review_game", "review_stakes"];

/// The games that a review plays.
pub(crate) struct ReviewPlan<'a, G: Scripted> {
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
    pub policy: Performance,
    pub judge: Performance,
    /// The judge's result less the policy's, seed by seed. Several seats share a game that nobody wins.
    pub gap: Estimate,
    /// Whether the games that were cut off could change which of the two is ahead.
    pub is_undecided: bool,
    /// The sum of the costs, if the judge's values are exact and it knew every position.
    pub exact_total: Option<Estimate>,
    /// Each list is costliest first. Without exact values they are fitted to the gap.
    pub by_decision: Vec<Loss>,
    pub by_part: Vec<Loss>,
    pub mistakes: Vec<Loss>,
    /// The share of the policy's choices that were at positions which the judge does not know.
    pub unjudged_share: f64,
    pub character: Character,
}

/// How a policy did, on average over the seats.
pub(crate) struct Performance {
    /// The objective. Where that is to win, it is the share of wins and nothing else.
    pub value: f64,
    pub endings: Endings,
}

pub(crate) struct Loss {
    /// A decision, a part of the game, or a decision with its rule and the mistake.
    pub names: Vec<String>,
    /// In a game, on average.
    pub cost: Estimate,
    pub mistakes: f64,
    pub worst: Example,
}

/// A policy's games, with one score for each seat that it had.
#[derive(Default)]
struct PolicyTally {
    scores: Sums,
    endings: EndingCounts,
}

impl PolicyTally {
    fn merge(&mut self, more: Self) {
        self.scores.merge(more.scores);
        self.endings.merge(more.endings);
    }

    fn performance(&self, seats: usize) -> Performance {
        let endings = self.endings.shares();
        let mean = self.scores.sum as f64 * SCORE_UNIT / self.endings.games as f64;
        Performance { value: if seats == 1 { mean } else { endings.wins }, endings }
    }
}

#[derive(Default)]
struct ReviewTally {
    policy: PolicyTally,
    judge: PolicyTally,
    gaps: Sums,
    costs: Costs,
    character: CharacterTally,
}

impl ReviewTally {
    fn merged(mut self, more: Self) -> Result<Self> {
        self.policy.merge(more.policy);
        self.judge.merge(more.judge);
        self.gaps.merge(more.gaps);
        self.costs.merge(more.costs);
        self.character.merge(more.character);
        Ok(self)
    }
}

pub(crate) fn review<G: Scripted + Measured + Narrated>(
    plan: &ReviewPlan<G>,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Review> {
    let (game, games) = (&*plan.lineups[0].game, plan.games);
    let decisions: Vec<_> = game.vocabulary().decisions.iter().map(|kind| kind.name).collect();
    let judges = &plan.lineups[game.seats()];
    let expected = (0..game.seats())
        .map(|seat| expected(judges, plan.oracle, plan.aim, seat))
        .collect::<Result<Vec<_>>>()?;
    let one_seed = |index| plan.play_seed(index, &decisions, &expected).inspect(|_| progress(1));
    let ReviewTally { policy, judge, gaps, costs, character } = (0..games)
        .into_par_iter()
        .map(one_seed)
        .try_reduce(ReviewTally::default, ReviewTally::merged)?;

    let (seats, span) =
        (game.seats(), span_of(plan.aim, policy.scores.largest.max(judge.scores.largest)));
    let mean = |sums: Sums, unit| sums.mean(games, unit / seats as f64, span, Confidence::single());
    let cost = |sum: &CostSum| {
        let cost = mean(sum.costs, COST_UNIT);
        Estimate { low: cost.low.max(0.0), ..cost }
    };
    let gap = mean(gaps, SCORE_UNIT);
    let total = cost(costs.sums.get(&(Grouping::Total, Vec::new())).unwrap_or(&CostSum::default()));
    let is_exact = plan.is_exact && costs.unjudged == 0;
    let losses = |grouping: Grouping| {
        let mut sums: Vec<_> = costs.sums.iter().filter(|(key, _)| key.0 == grouping).collect();
        sums.sort_by_key(|(_, sum)| std::cmp::Reverse(sum.costs.sum));
        let loss = |((_, names), sum): (&(Grouping, Vec<String>), &CostSum)| Loss {
            names: names.clone(),
            cost: if is_exact { cost(sum) } else { fitted(cost(sum), total.value, gap) },
            mistakes: sum.mistakes as f64 / games as f64 / seats as f64,
            worst: sum.worst,
        };
        sums.into_iter().map(loss).collect()
    };

    let (policy, judge) = (policy.performance(seats), judge.performance(seats));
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
        by_decision: losses(Grouping::Decision),
        by_part: losses(Grouping::Part),
        mistakes: losses(Grouping::Mistake),
        unjudged_share: costs.unjudged as f64 / costs.choices.max(1) as f64,
        character: character.character(&decisions, (games, seats), plan.aim == Aim::Win),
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

impl<G: Scripted + Measured + Narrated> ReviewPlan<'_, G> {
    fn play_seed(&self, index: u64, decisions: &[&str], expected: &[f64]) -> Result<ReviewTally> {
        let (judges, reviewed) = self.lineups.split_last().expect("the judge has a line-up");
        let (game, mut tally) = (&*judges.game, ReviewTally::default());
        let side = |score, outcome, seat| PolicyTally {
            scores: Sums::of(score),
            endings: EndingCounts::of(outcome, seat),
        };
        let (theirs, mut splits) =
            (Course::follow(judges, self.oracle, self.aim, (self.seed, index))?, Vec::new());
        for (seat, lineup) in reviewed.iter().enumerate() {
            let mut counter = CostCounter {
                lineup,
                oracle: self.oracle,
                decisions,
                scorer: Scorer::new(game, self.aim),
                costs: &mut tally.costs,
                latest: Example::at_start(seat, index),
                turns: 0,
                given_away: 0.0,
            };
            let ours = play_again(lineup, (self.seed, index), &mut counter)?;
            let score = counter.scorer.score(&ours, seat);
            splits.push(Split::new(score as f64 * SCORE_UNIT, expected[seat], counter.given_away));
            tally.policy.merge(side(score, ours.outcome, seat));
            tally.judge.merge(side(theirs.scores[seat], theirs.outcome, seat));
        }
        tally.character = CharacterTally::of(&theirs, &splits, decisions.len());
        tally.gaps = Sums::of((tally.judge.scores.sum - tally.policy.scores.sum) as i64);
        tally.costs.close_seed();
        Ok(tally)
    }
}
