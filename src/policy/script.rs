//! The rules for one decision, compiled: the first that applies makes the choice.

use std::ops::Range;
use std::sync::Arc;

use super::cell::Cell;
use super::expr::{Expr, Number};
use super::memo::Memo;
use super::rule::{Action, Rule};
use super::thresholds::Thresholds;
use super::vocabulary::context::DecisionContext;
use super::vocabulary::first_choice;
use super::{Amounts, Scripted, Vocabulary};
use crate::engine::{Game, Stream};
use crate::input::Result;

/// More rules than this seldom fit one table, and trying would make compiling slow.
const MAX_RULES_IN_STAGE: usize = 32;

pub(crate) struct Script<G: Game> {
    pub decision: G::Decision,
    /// The chance of a random choice in place of the rules' own.
    pub(super) slips: f64,
    pub(super) stages: Vec<Stage<G>>,
    pub(super) rules: Vec<Rule<G>>,
    /// The descriptions of the rules that can never apply.
    unreachable: Vec<String>,
    pub(super) vocabulary: Arc<Vocabulary<G>>,
}

/// What a script does if its first rule reads no variable.
#[derive(Clone, Copy)]
pub(super) struct Shortcut<Choice> {
    pub named: Option<Choice>,
    pub amounts: Option<Amounts>,
    pub first: bool,
    pub random: bool,
}

impl<Choice> Default for Shortcut<Choice> {
    fn default() -> Self {
        Self { named: None, amounts: None, first: false, random: false }
    }
}

/// Consecutive rules whose conditions and amounts are looked up in one table.
pub(super) struct Stage<G: Game> {
    pub rules: Range<usize>,
    pub memo: Memo<G>,
    /// For one rule that fits no table and has no amounts, its condition if that is so simple.
    thresholds: Option<Thresholds>,
}

impl<G: Scripted> Script<G> {
    /// The last of `rules` must always decide.
    pub(super) fn new(
        decision: G::Decision,
        (rules, unreachable): (Vec<Rule<G>>, Vec<String>),
        slips: f64,
        vocabulary: &Arc<Vocabulary<G>>,
    ) -> Self {
        let mut stages: Vec<Stage<G>> = Vec::new();
        let kind = &vocabulary.decisions[decision.into()];
        let memo_for = |range: Range<usize>| {
            let expressions = rules[range].iter().flat_map(Rule::position_expressions);
            Memo::new(expressions, vocabulary)
        };
        for next in 0..rules.len() {
            // A rule that may pass ends its stage, for a cell names one rule only.
            let open = stages.last_mut().filter(|stage| {
                stage.rules.len() < MAX_RULES_IN_STAGE && !rules[next - 1].may_pass(kind)
            });
            match open.and_then(|stage| Some((memo_for(stage.rules.start..next + 1)?, stage))) {
                Some((memo, stage)) => {
                    *stage = Stage { rules: stage.rules.start..next + 1, memo, thresholds: None }
                }
                None => {
                    let (memo, rule) = (memo_for(next..next + 1), &rules[next]);
                    let thresholds = Thresholds::of(&rule.when)
                        .filter(|_| memo.is_none() && !matches!(rule.action, Action::Amounts(_)));
                    let memo = memo.unwrap_or_else(Memo::none);
                    stages.push(Stage { rules: next..next + 1, memo, thresholds });
                }
            }
        }
        Self { decision, slips, stages, rules, unreachable, vocabulary: Arc::clone(vocabulary) }
    }

    pub(super) fn shortcut(&self) -> Shortcut<G::Choice> {
        let (rule, mut shortcut) = (&self.rules[0], Shortcut::default());
        match &rule.action {
            _ if rule.position_expressions().any(|expr| expr.constant().is_none()) => {}
            Action::Named(choice) => shortcut.named = Some(*choice),
            Action::Amounts(all) => {
                let amounts = all.iter().flat_map(Expr::constant).map(Number::as_amount);
                shortcut.amounts = Some(Amounts::new(amounts));
            }
            Action::First => shortcut.first = true,
            Action::Random => shortcut.random = true,
            Action::Inherit | Action::Best(_) => {}
        }
        shortcut
    }

    /// What [`Script::choose`] would give, if it can be found by table look-ups alone.
    // Inlined into each place where the rules ask, so that `decision` is a constant there.
    #[inline(always)]
    pub(super) fn recall(
        &self,
        game: &G,
        view: G::View<'_>,
        decision: G::Decision,
    ) -> Option<(G::Choice, usize)> {
        for Stage { memo, rules, .. } in &self.stages {
            let [cell] = memo.recall(memo.position_index(game, view))?;
            let matched = Cell(cell);
            let number = rules.start + matched.index();
            let Some(rule) = self.rules.get(number) else { continue };
            let choice = match &rule.action {
                Action::Amounts(_) => game.choice_from_amounts(view, decision, matched.amounts()),
                Action::Named(choice) => *choice,
                Action::Best(ranking) => match ranking.winners.recall(game, view)? {
                    Some(best) => best,
                    None => continue,
                },
                Action::First | Action::Random | Action::Inherit => return None,
            };
            return Some((choice, number));
        }
        None
    }

    /// The choice, unless it is left to the layers below, and the index of the rule that says so.
    /// `list` is a scratch buffer.
    #[inline(always)]
    pub(super) fn choose<'a>(
        &'a self,
        game: &'a G,
        view: G::View<'a>,
        decision: G::Decision,
        stream: &mut Stream,
        list: &mut Vec<G::Choice>,
    ) -> Result<(Option<G::Choice>, usize)> {
        let context = DecisionContext { game, view, decision, vocabulary: &self.vocabulary };
        let mut is_listed = false;
        for stage in &self.stages {
            let index = stage.memo.position_index(game, view);
            let matched = match (stage.memo.recall(index), &stage.thresholds) {
                (Some([cell]), _) => Cell(cell),
                (None, Some(thresholds)) if thresholds.hold(context) => Cell::new(0, Amounts(0)),
                (None, Some(_)) => continue,
                (None, None) => self.evaluate(stage, context, index)?,
            };
            let number = stage.rules.start + matched.index();
            let Some(rule) = self.rules.get(number) else { continue };
            let choice = match &rule.action {
                Action::Amounts(_) => game.choice_from_amounts(view, decision, matched.amounts()),
                Action::Named(choice) => *choice,
                Action::First => first_choice(game, view, decision),
                Action::Random => game.random_choice(view, decision, stream, list),
                Action::Inherit => return Ok((None, number)),
                Action::Best(ranking) => {
                    if !std::mem::replace(&mut is_listed, true) {
                        ranking.list_options(context, list);
                    }
                    let Some(best) = ranking.best(context, stream, list)? else { continue };
                    best
                }
            };
            return Ok((Some(choice), number));
        }
        unreachable!("the last rule always decides")
    }

    /// The choice of [`Script::choose`], for callers that are not worth a copy of it.
    #[inline(never)]
    pub(super) fn choose_apart<'a>(
        &'a self,
        game: &'a G,
        view: G::View<'a>,
        stream: &mut Stream,
        list: &mut Vec<G::Choice>,
    ) -> Result<Option<G::Choice>> {
        Ok(self.choose(game, view, self.decision, stream, list)?.0)
    }

    #[inline(never)]
    fn evaluate(
        &self,
        stage: &Stage<G>,
        context: DecisionContext<G>,
        index: usize,
    ) -> Result<Cell> {
        let mut matched = Cell::NOTHING;
        for number in stage.rules.clone() {
            let rule = &self.rules[number];
            if !context.value(&rule.when, None)?.is_zero() {
                let mut values = [0.0; Amounts::MAX_COUNT];
                for (value, expr) in values.iter_mut().zip(rule.position_expressions().skip(1)) {
                    *value = context.value(expr, None)?.as_amount();
                }
                matched = Cell::new(number - stage.rules.start, Amounts::new(values));
                break;
            }
        }
        stage.memo.remember(index, [matched.0]);
        Ok(matched)
    }

    pub fn inherits(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule.action, Action::Inherit))
    }

    /// The rules that can never apply are counted too.
    pub(super) fn rule_count(&self) -> usize {
        self.rules.len() + self.unreachable.len()
    }

    pub(super) fn is_random(&self, rule: usize) -> bool {
        matches!(self.rules[rule].action, Action::Random)
    }

    pub(super) fn describe_rule(&self, rule: usize) -> String {
        self.rules[rule].describe()
    }

    /// Describes the rules in order of their indices, and then the rules that can never apply.
    /// A rule that inherits makes no choice, and gets no description.
    pub(super) fn describe_rules(&self) -> Vec<Option<String>> {
        let chooses =
            |rule: &Rule<G>| (!matches!(rule.action, Action::Inherit)).then(|| rule.describe());
        self.rules.iter().map(chooses).chain(self.unreachable.iter().cloned().map(Some)).collect()
    }

    pub(super) fn file_name(&self) -> &str {
        self.rules[0].place.source.name()
    }
}
