//! What kind of game it is: luck against choice, how long it stays open, and which decisions matter.
//!
//! Luck and choice are measured in the reviewed policy's games. All else is measured in the judge's
//! own, where its values are the true chances, and so says nothing about the policy.

use super::costs::COST_UNIT;
use super::course::{Course, Split};
use crate::engine::WHOLE_WIN;
use crate::policy::Scripted;
use crate::run::Measured;
use crate::stats::{Confidence, Estimate};
use crate::study::advice::scoring::Sums;

/// A game is in doubt while a seat's chance is further than this from its result.
const DOUBT: f64 = 0.05;
/// The lead changes when a chance goes from this far on one side of level to as far on the other.
const CLEAR_LEAD: f64 = 0.05;
/// A decision is no choice if its worst choice gives away less than the first of these, and a key
/// one if its second best gives away at least the second.
const STAKES: [f64; 2] = [0.001, 0.01];

pub(crate) struct Character {
    /// The mean sizes of the two parts of a result, and the second's share of their sum.
    pub luck: Estimate,
    pub choices: Estimate,
    pub choice_share: Estimate,
    /// None unless the objective is to win.
    pub suspense: Option<Suspense>,
    /// The kinds of decision that came up, with most at stake first.
    pub stakes: Vec<Stake>,
}

pub(crate) struct Suspense {
    /// The share of a game's decisions that come before it is decided.
    pub open_share: Estimate,
    pub decided_turn: Estimate,
    pub turns: Estimate,
    /// The share of wins that came from behind. None if there were no wins.
    pub comebacks: Option<Estimate>,
    pub lead_changes: Estimate,
}

pub(crate) struct Stake {
    pub decision: &'static str,
    /// For one seat.
    pub per_game: f64,
    pub mean_choices: f64,
    /// What choosing at random each time gives away in a game, if nothing else changes.
    pub at_stake: Estimate,
    pub no_choice_share: f64,
    pub key_share: f64,
}

/// Each of the sums has one sample for each seed.
#[derive(Clone, Default)]
pub(super) struct CharacterTally {
    luck: Sums,
    choices: Sums,
    open_share: Sums,
    decided_turn: Sums,
    turns: Sums,
    lead_changes: Sums,
    /// In sixtieths of a win.
    wins: u64,
    comebacks: u64,
    by_decision: Vec<StakeTally>,
}

#[derive(Clone, Copy, Default)]
struct StakeTally {
    at_stake: Sums,
    /// Decisions, their choices, those that were no choice, and key ones.
    counts: [u64; 4],
}

fn sample(value: f64) -> Sums {
    Sums::of((value / COST_UNIT).round() as i64)
}

impl CharacterTally {
    /// Of one seed: the judge's game, and the split of the policy's result in each seat.
    pub fn of<G: Scripted + Measured>(course: &Course<G>, splits: &[Split], kinds: usize) -> Self {
        let (appraisals, seats) = (&course.appraisals, splits.len());
        let mean = |part: fn(&Split) -> f64| {
            sample(splits.iter().map(|split| part(split).abs()).sum::<f64>() / seats as f64)
        };
        let in_doubt =
            appraisals.iter().rposition(|of| (of.best - course.result(of.at.seat)).abs() > DOUBT);
        let open = in_doubt.map_or(0, |last| last + 1);
        let level = 1.0 / seats.max(2) as f64;
        let sides = course.of_seat(0).map(|of| of.best).chain([course.result(0)]);
        let sides: Vec<bool> = sides
            .filter(|chance| (chance - level).abs() > CLEAR_LEAD)
            .map(|chance| chance > level)
            .collect();
        let wins = |seat: usize| u64::from(course.outcome.wins(seat));
        let was_behind = |seat: &usize| course.of_seat(*seat).any(|of| of.best < level / 2.0);

        let (mut by_decision, mut at_stake) =
            (vec![StakeTally::default(); kinds], vec![0.0; kinds]);
        for of in appraisals {
            let added = [
                1,
                of.choices as u64,
                (of.best - of.worst < STAKES[0]).into(),
                (of.best - of.second >= STAKES[1]).into(),
            ];
            by_decision[of.at.decision.into()]
                .counts
                .iter_mut()
                .zip(added)
                .for_each(|(count, more)| *count += more);
            at_stake[of.at.decision.into()] += (of.best - of.mean) / seats as f64;
        }
        by_decision
            .iter_mut()
            .zip(at_stake)
            .for_each(|(tally, at_stake)| tally.at_stake = sample(at_stake));
        Self {
            luck: mean(|split| split.luck),
            choices: mean(|split| split.choices),
            open_share: sample(open as f64 / appraisals.len().max(1) as f64),
            decided_turn: sample(
                appraisals.get(open).map_or(course.turns, |next| next.at.turns).into(),
            ),
            turns: sample(course.turns.into()),
            lead_changes: sample(sides.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64),
            wins: (0..seats).map(wins).sum(),
            comebacks: (0..seats).filter(was_behind).map(wins).sum(),
            by_decision,
        }
    }

    pub fn merge(&mut self, mut more: Self) {
        self.sums().into_iter().zip(more.sums()).for_each(|(ours, theirs)| ours.merge(*theirs));
        (self.wins, self.comebacks) = (self.wins + more.wins, self.comebacks + more.comebacks);
        self.by_decision
            .resize(self.by_decision.len().max(more.by_decision.len()), StakeTally::default());
        for (ours, theirs) in self.by_decision.iter_mut().zip(more.by_decision) {
            ours.at_stake.merge(theirs.at_stake);
            ours.counts.iter_mut().zip(theirs.counts).for_each(|(count, more)| *count += more);
        }
    }

    fn sums(&mut self) -> [&mut Sums; 6] {
        let Self { luck, choices, open_share, decided_turn, turns, lead_changes, .. } = self;
        [luck, choices, open_share, decided_turn, turns, lead_changes]
    }

    pub fn character(
        &self,
        decisions: &[&'static str],
        (games, seats): (u64, usize),
        is_for_wins: bool,
    ) -> Character {
        let mean = |sums: Sums| {
            let mean = sums.mean(games, COST_UNIT, 1.0, Confidence::single());
            Estimate { low: mean.low.max(0.0), ..mean }
        };
        let (luck, choices) = (mean(self.luck), mean(self.choices));
        let share =
            |choices: f64, luck: f64| if choices > 0.0 { choices / (choices + luck) } else { 0.0 };
        let (whole, open_share) = (u64::from(WHOLE_WIN), mean(self.open_share));
        let suspense = Suspense {
            open_share: Estimate { high: open_share.high.min(1.0), ..open_share },
            decided_turn: mean(self.decided_turn),
            turns: mean(self.turns),
            comebacks: Confidence::single()
                .rate(self.comebacks as f64 / whole as f64, self.wins.div_ceil(whole)),
            lead_changes: mean(self.lead_changes),
        };
        let stake = |(&decision, tally): (&&'static str, &StakeTally)| {
            let [count, choices, no_choice, key] = tally.counts.map(|count| count as f64);
            (count > 0.0).then(|| Stake {
                decision,
                per_game: count / games as f64 / seats as f64,
                mean_choices: choices / count,
                at_stake: mean(tally.at_stake),
                no_choice_share: no_choice / count,
                key_share: key / count,
            })
        };
        let mut stakes: Vec<_> =
            decisions.iter().zip(&self.by_decision).filter_map(stake).collect();
        stakes.sort_by(|a, b| b.at_stake.value.total_cmp(&a.at_stake.value));
        let (low, high) = (share(choices.low, luck.high), share(choices.high, luck.low));
        let choice_share = Estimate { value: share(choices.value, luck.value), low, high };
        Character { luck, choices, choice_share, suspense: is_for_wins.then_some(suspense), stakes }
    }
}
