//! The decisions and variables of a game file, as policies know them.

use super::events::Choice;
use super::position::{MAX_SLOTS, Position, Slot};
use super::program::{Operation, Options};
use super::rules::DiceGame;
use crate::engine::{Game, Visit};
use crate::policy::{Amounts, NamedOption, Scripted, Vocabulary};

impl Scripted for DiceGame {
    const HAS_NUMBERED_VARIABLES: bool = true;

    fn vocabulary(&self) -> Vocabulary<Self> {
        let mut words = Vocabulary::default();
        for (number, decision) in self.decisions.iter().enumerate() {
            let kind = words.decision(number, decision.name, decision.about);
            if let Options::Amounts(_) = decision.options {
                kind.amounts(&["amount"]);
            }
            for (place, choice) in (0..).zip(decision.named()) {
                let is_its_variable = |name: &str| name.strip_prefix("is_") == Some(choice.name);
                match self
                    .facts
                    .iter()
                    .position(|fact| is_its_variable(fact.name))
                    .filter(|_| !decision.is_plain())
                {
                    Some(variable) => kind.named_options.push(NamedOption {
                        name: choice.name,
                        variable,
                        is_always_legal: decision.always_allows(choice),
                    }),
                    None => kind.actions.push((choice.name, Choice(place))),
                }
            }
        }
        for (place, fact) in self.facts.iter().enumerate() {
            // A variable that is only a counter is known by its slot, and any other by a number after those.
            let number = fact.slot.map_or(MAX_SLOTS + place, |slot| slot.0.into());
            let decisions: Vec<_> = (0..self.decisions.len())
                .filter(|&decision| fact.formulas[decision].is_some())
                .collect();
            if fact.is_of_option {
                words.option_variables(&decisions).numbered(
                    [fact.name, fact.about],
                    fact.range.clone(),
                    number,
                );
            } else {
                words.variables(&decisions).numbered(
                    [fact.name, fact.about],
                    fact.range.clone(),
                    number,
                );
            }
        }
        words
    }

    #[inline(always)]
    fn numbered_variable(&self, number: usize, position: &Position, option: Option<Choice>) -> i32 {
        match number.checked_sub(MAX_SLOTS) {
            None => position[Slot(number as u8)],
            Some(fact) => self.work_out_fact(fact, position, option).unwrap_or_default(),
        }
    }

    /// The lower of two that are as near.
    fn choice_from_amounts(
        &self,
        position: &Position,
        decision: usize,
        amounts: Amounts,
    ) -> Choice {
        let (wanted, mut nearest) = (i32::from(amounts.get(0)), i32::MAX);
        let _ = self.choices(position, decision, |Choice(amount)| {
            if (amount - wanted).abs() < (nearest - wanted).abs() {
                nearest = amount;
            }
            if amount < wanted { Visit::Continue(()) } else { Visit::Break(()) }
        });
        Choice(nearest)
    }
}

impl DiceGame {
    /// `None` only where the position is not at a decision that knows it.
    fn work_out_fact(
        &self,
        number: usize,
        position: &Position,
        option: Option<Choice>,
    ) -> Option<i32> {
        let (Operation::Decide(decision) | Operation::Choose(decision)) =
            self.program[usize::from(position.at)].operation
        else {
            return None;
        };
        let (formula, choice) =
            (self.facts[number].formulas[decision].as_ref()?, option.unwrap_or(Choice(0)));
        let considered = match formula.reads & Slot::POINTS.bit() {
            0 => [choice.0, 0],
            _ => self.considered(position, &self.decisions[decision], choice).ok()?,
        };
        formula.whole_for(position, considered).ok()
    }
}
