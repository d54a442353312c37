//! The worth of choices in a solo game, by playing out every chance and choice up to positions
//! whose values are known.

use foldhash::{HashMap, HashMapExt};

use super::objective::RewardModel;
use crate::engine::{Answer, Chance, Luck, Node, Outcomes};
use crate::run::Measured;

/// Every line of play must come to a known position without a cycle.
pub(crate) struct Lookahead<'a, G: Measured, Known> {
    reward_model: RewardModel<'a, G>,
    /// `None` to look further, and `Some(None)` at a position that should be known but is not.
    known: Known,
    values: HashMap<G::State, f64>,
    outcomes: &'a Outcomes,
}

impl<'a, G: Measured, Known: Fn(&G::State) -> Option<Option<f64>>> Lookahead<'a, G, Known> {
    pub fn new(reward_model: RewardModel<'a, G>, outcomes: &'a Outcomes, known: Known) -> Self {
        Self { reward_model, known, values: HashMap::new(), outcomes }
    }

    pub fn after(&mut self, mut state: G::State, answer: Answer<G::Choice>) -> Option<f64> {
        let (node, earned) = self.reward_model.step(&mut state, &mut 0, Some(answer));
        if let Node::Over(_) = node {
            return Some(earned);
        }
        if let Some(value) =
            (self.known)(&state).or_else(|| self.values.get(&state).copied().map(Some))
        {
            return Some(earned + value?);
        }
        let value = match node {
            Node::Chance(chance) => self.mean(state, chance)?,
            Node::Decision(seat, decision) => {
                let (game, mut choices) = (self.reward_model.game, Vec::new());
                game.list_choices(game.view(&state, seat), decision, &mut choices);
                choices.into_iter().try_fold(f64::MIN, |best, choice| {
                    Some(best.max(self.after(state, Answer::Choice(choice))?))
                })?
            }
            Node::Over(_) => unreachable!("an ending has been dealt with"),
        };
        self.values.insert(state, value);
        Some(earned + value)
    }

    fn mean(&mut self, state: G::State, chance: Chance) -> Option<f64> {
        let outcomes = self.outcomes.of(chance);
        let weighted = |&(luck, probability): &(Luck, f64)| {
            Some(probability * self.after(state, Answer::Luck(luck))?)
        };
        outcomes.iter().map(weighted).sum()
    }
}
