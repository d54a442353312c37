//! What a solved policy makes of each choice in a game, added up as the game is played.

use std::collections::BTreeMap;

use super::course::Appraisal;
use crate::engine::Point;
use crate::policy::{Oracle, Scripted, Watcher};
use crate::run::{Lineup, Measured};
use crate::study::Narrated;
use crate::study::advice::scoring::{Scorer, Sums};

/// Costs are added up as whole numbers of these, so that the order makes no difference.
pub(super) const COST_UNIT: f64 = 1e-8;

/// A smaller cost is added in, but is not called a mistake.
const MIN_MISTAKE: i64 = 1000;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Example {
    cost: i64,
    /// The line-up, which is also the policy's seat.
    pub seat: usize,
    pub game: u64,
    /// From 1, as a replay numbers it.
    pub choice: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grouping {
    Total,
    Decision,
    Part,
    Mistake,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CostSum {
    pub costs: Sums,
    pub mistakes: u64,
    pub worst: Example,
}

impl CostSum {
    fn merge(&mut self, more: Self) {
        self.costs.merge(more.costs);
        (self.mistakes, self.worst) = (self.mistakes + more.mistakes, self.worst.max(more.worst));
    }
}

#[derive(Default)]
pub(super) struct Costs {
    pub sums: BTreeMap<(Grouping, Vec<String>), CostSum>,
    pub choices: u64,
    /// Choices at positions that the solved policy does not know.
    pub unjudged: u64,
}

impl Costs {
    /// Turns each sum of one seed's costs into a single sample, since seeds are what is independent.
    pub fn close_seed(&mut self) {
        for sum in self.sums.values_mut() {
            sum.costs = Sums::of(sum.costs.sum.min(i64::MAX.into()) as i64);
        }
    }

    pub fn merge(&mut self, more: Self) {
        for (key, sum) in more.sums {
            self.sums.entry(key).or_default().merge(sum);
        }
        (self.choices, self.unjudged) =
            (self.choices + more.choices, self.unjudged + more.unjudged);
    }
}

/// Watches one game, and adds up the cost of each choice of one seat.
pub(super) struct CostCounter<'a, G: Scripted> {
    pub lineup: &'a Lineup<G>,
    pub oracle: &'a dyn Oracle<G>,
    /// The name of each kind of decision.
    pub decisions: &'a [&'a str],
    pub scorer: Scorer<'a, G>,
    pub costs: &'a mut Costs,
    /// The seat and the game, and the latest choice in it.
    pub latest: Example,
    pub turns: u32,
    /// In this game so far.
    pub given_away: f64,
}

impl Example {
    /// Before the game's first choice.
    pub(super) fn at_start(seat: usize, game: u64) -> Self {
        Self { cost: 0, seat, game, choice: 0 }
    }
}

impl<G: Scripted + Measured + Narrated> CostCounter<'_, G> {
    fn examine(&mut self, at: &Point<G>, choice: G::Choice, rule: usize) {
        let game = &*self.lineup.game;
        self.costs.choices += 1;
        let Some(appraisal) = Appraisal::of(game, self.oracle, *at, (self.latest.choice, choice))
        else {
            self.costs.unjudged += 1;
            return;
        };
        self.given_away += appraisal.cost();
        let cost = (appraisal.cost() / COST_UNIT).round() as i64;
        if cost == 0 {
            return;
        }
        let is_mistake = cost >= MIN_MISTAKE;
        let worst = Example { cost, ..self.latest };
        let entry = CostSum { costs: Sums::of(cost), mistakes: is_mistake.into(), worst };
        let mut enter = |grouping, names: Vec<String>| {
            self.costs.sums.entry((grouping, names)).or_default().merge(entry);
        };
        let (decision, part) = (self.decisions[at.decision.into()], game.part_of(&at.state));
        enter(Grouping::Total, Vec::new());
        enter(Grouping::Decision, vec![decision.into()]);
        if !part.is_empty() {
            enter(Grouping::Part, vec![part.into()]);
        }
        if is_mistake {
            let rule = self.lineup.seats[at.seat].describe_rule(at.decision, rule);
            let mistake =
                game.tell_mistake(&at.state, at.decision, [choice, appraisal.best_choice]);
            enter(Grouping::Mistake, vec![decision.into(), rule, mistake]);
        }
    }
}

impl<G: Scripted + Measured + Narrated> Watcher<G> for CostCounter<'_, G> {
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.scorer.event(state, event);
    }

    fn choice(
        &mut self,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    ) {
        self.latest.choice += 1;
        if seat == self.latest.seat {
            self.examine(&Point { state: *state, turns: self.turns, seat, decision }, choice, rule);
        }
    }

    fn turn(&mut self, number: u32) {
        self.turns = number;
    }
}
