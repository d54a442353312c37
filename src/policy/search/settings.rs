//! The parameters of `mcts`.

use crate::input::{Error, Result, parse_count};
use crate::policy::parameter::Parameter;

const MAX_SIMULATIONS: u64 = 10_000_000;

#[derive(Clone, Debug)]
pub(crate) struct SearchSettings {
    /// `sims`, `explore` and `caution`.
    pub numbers: [Parameter; 3],
    /// The policy that plays beyond the tree.
    pub rollout: String,
}

impl SearchSettings {
    pub const NAME: &str = "mcts";
    pub const ROLLOUT: &str = "rollout";

    pub fn new(rollout: &str) -> Self {
        let number = |name: &str, value, range| Parameter {
            name: name.into(),
            value,
            range: Some(range),
            step: None,
        };
        let numbers = [
            number("sims", 200.0, 1.0..=MAX_SIMULATIONS as f64),
            number("explore", 0.7, 0.0..=100.0),
            number("caution", 1.5, 0.0..=100.0),
        ];
        Self { numbers, rollout: rollout.into() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.numbers.iter().map(|number| number.name.as_str()).chain([Self::ROLLOUT])
    }

    /// `name` is one of [`SearchSettings::names`].
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        match self.numbers.iter().position(|number| number.name == name) {
            Some(0) => {
                let count =
                    parse_count(text).map_err(|cause| Error::refusal(cause).within("`sims`"))?;
                self.numbers[0].set(&count.to_string())
            }
            Some(index) => self.numbers[index].set(text),
            None => {
                self.rollout = text.into();
                Ok(())
            }
        }
    }

    /// The budget of simulations for one decision.
    pub(super) fn simulations(&self) -> u64 {
        self.numbers[0].value as u64
    }

    /// The constant of the UCB1 rule.
    pub(super) fn exploration(&self) -> f64 {
        self.numbers[1].value
    }

    /// The lead, in standard errors, by which a choice must beat the rollout policy's.
    pub(super) fn caution(&self) -> f64 {
        self.numbers[2].value
    }
}
