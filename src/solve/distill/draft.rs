//! A whole policy in the making: a list of rules for each decision, and a limit on their number.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::actions::cheapest;
use super::examples::{Examples, Grammar, RANDOM};
use super::list::ListFitter;
use super::rules::{Action, Rule};
use crate::engine::{Cancel, Stream};
use crate::input::Result;

/// Each unit of a rule's length must save this share of the whole policy's regret.
const PRICE: f32 = 0.001;
/// The new rules that are tried in a step, shared among the decisions by their regrets.
const TRIES: f32 = 12.0;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft(pub(super) Vec<Vec<Rule>>);

pub(super) struct DraftFitter<'a>(Vec<ListFitter<'a>>);

impl Draft {
    pub fn rule_count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// With another draft's rules for these decisions.
    pub(super) fn crossed(&self, other: &Self, decisions: &[usize]) -> Self {
        let mut crossed = self.clone();
        decisions.iter().for_each(|&decision| crossed.0[decision].clone_from(&other.0[decision]));
        crossed
    }

    /// For each rule in turn, the policy without it. A random choice takes the place of a decision's last.
    pub fn without_each_rule(&self) -> impl Iterator<Item = Self> {
        let places = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(decision, rules)| (0..rules.len()).map(move |place| (decision, place)));
        places.map(|(decision, place)| {
            let mut shorter = self.clone();
            let rules = &mut shorter.0[decision];
            rules.remove(place);
            rules.extend((place == rules.len()).then(|| Rule::always(Action::Fixed(RANDOM))));
            shorter
        })
    }
}

impl<'a> DraftFitter<'a> {
    /// Prices length by the regret of `draft`, or else of the best draft that has one rule for each decision.
    pub fn new(grammars: &'a [Grammar], examples: &'a [Examples], draft: Option<&Draft>) -> Self {
        let mut fitter = Self(
            grammars
                .iter()
                .zip(examples)
                .map(|(grammar, of)| ListFitter::new(grammar, of))
                .collect(),
        );
        let draft = draft.cloned().unwrap_or_else(|| fitter.first_draft());
        let regret: f32 = fitter.regrets(&draft).iter().sum();
        fitter.0.iter_mut().for_each(|list| list.price = (PRICE * regret).max(f32::MIN_POSITIVE));
        fitter
    }

    fn regrets(&self, draft: &Draft) -> Vec<f32> {
        self.0.iter().zip(&draft.0).map(|(fitter, rules)| fitter.regret(rules)).collect()
    }

    pub fn first_draft(&self) -> Draft {
        Draft(self.0.par_iter().map(ListFitter::first_list).collect())
    }

    /// Refits each rule with this chance.
    pub fn refit(&self, draft: &mut Draft, chance: f64, seed: u64) {
        self.0.par_iter().zip(&mut draft.0).enumerate().for_each(|(decision, (fitter, rules))| {
            let mut stream = Stream::new(!seed ^ (decision as u64) << 32);
            fitter.refit(rules, || stream.happens(chance));
        });
    }

    /// Adds the best rule that it finds to each decision, if that is worth its length.
    pub fn grow(&self, draft: &mut Draft, seed: u64) -> Result<()> {
        let (regrets, mut stream, mut tries) = (self.regrets(draft), Stream::new(seed), Vec::new());
        let total: f32 = regrets.iter().sum();
        for (decision, regret) in regrets.iter().enumerate().filter(|(_, regret)| **regret > 0.0) {
            let count = (TRIES * regret / total).ceil() as usize;
            tries.extend((0..count).map(|_| (decision, Stream::new(stream.pick(u32::MAX).into()))));
        }
        let longer = tries.into_par_iter().map(|(decision, mut stream)| {
            Cancel::check_thread()?;
            let rules = self.0[decision].with_new_rule(&draft.0[decision], &mut stream);
            Ok(rules.map(|rules| (decision, self.0[decision].cost(&rules), rules)))
        });
        for (decision, cost, rules) in longer.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            if cost < self.0[decision].cost(&draft.0[decision]) {
                draft.0[decision] = rules;
            }
        }
        Ok(())
    }

    /// Drops the rules that save least, until no more than `count` are left or each decision has one.
    pub fn shorten(&self, draft: &mut Draft, count: usize) {
        if draft.rule_count() <= count {
            return;
        }
        let cheapest_cut = |fitter: &ListFitter, rules: &Vec<Rule>| {
            let before = fitter.cost(rules);
            let shorter = (0..rules.len()).filter_map(|place| fitter.without(rules, place));
            cheapest(
                shorter.map(|rules| (fitter.cost(&rules) - before, rules)).map(|cut| (cut.0, cut)),
            )
        };
        let mut cuts: Vec<_> = self
            .0
            .par_iter()
            .zip(&draft.0)
            .map(|(fitter, rules)| cheapest_cut(fitter, rules))
            .collect();
        while draft.rule_count() > count {
            let costs = cuts
                .iter()
                .enumerate()
                .filter_map(|(decision, cut)| Some((cut.as_ref()?.0, decision)));
            let Some(decision) = cheapest(costs) else { break };
            draft.0[decision] = cuts[decision].take().map(|(_, rules)| rules).unwrap_or_default();
            cuts[decision] = cheapest_cut(&self.0[decision], &draft.0[decision]);
        }
    }
}
