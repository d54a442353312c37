//! The actions of a game file: one for each option of each decision. Its variables tell the whole position.

use super::events::Choice;
use super::names::MAX_AMOUNT;
use super::program::{Decision, Options};
use super::rules::DiceGame;
use crate::plugin::SpaceHooks;

pub(super) const SPACES: SpaceHooks<DiceGame> = SpaceHooks {
    actions: |game| {
        let of_decision = |decision| {
            (0..game.option_count(decision)).map(move |option| game.action_name(decision, option))
        };
        game.decisions.iter().flat_map(of_decision).collect()
    },
    number: |game, decision, choices, actions| {
        let first: i32 =
            game.decisions[..decision].iter().map(|earlier| game.option_count(earlier)).sum();
        actions.extend(choices.iter().map(|Choice(option)| (first + option) as u32));
    },
    ..SpaceHooks::BY_PLACE
};

impl DiceGame {
    fn option_count(&self, decision: &Decision) -> i32 {
        match &decision.options {
            Options::Named(choices) => choices.len() as i32,
            Options::Amounts(ends) => {
                1 + ends[1]
                    .range
                    .as_ref()
                    .map_or(MAX_AMOUNT, |most| (*most.end()).clamp(0, MAX_AMOUNT))
            }
            Options::SetAside(pool) | Options::Reroll(pool) => {
                self.layout.pools[*pool].hands.all().count() as i32
            }
        }
    }

    fn action_name(&self, decision: &Decision, option: i32) -> String {
        let option = match &decision.options {
            Options::Named(choices) => choices[option as usize].name.into(),
            Options::Amounts(_) => option.to_string(),
            Options::SetAside(pool) | Options::Reroll(pool) => {
                self.layout.pools[*pool].tell(option)
            }
        };
        format!("{} {option}", decision.name)
    }
}
