//! The parameters of `mcts`.

use crate::input::{Error, Result, parse_count};
use crate::policy::parameter::Parameter;

const MAX_SIMULATIONS: u64 = 10_000_000;

#[derive(Clone, Debug)]
pub(crate) struct SearchSettings {
    /// `sims`, `explore`, `caution` and `horizon`.
    pub numbers: [Parameter; 4],
    /// The policy that plays beyond the tree, if one was named.
    rollout: Option<String>,
    usual_rollout: String,
    /// A solved policy, which orders the choices and values the position where a simulation stops.
    pub guide: Option<String>,
}

impl SearchSettings {
    pub const NAME: &str = "mcts";
    pub const ROLLOUT: &str = "rollout";
    pub const GUIDE: &str = "guide";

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
            number("horizon", 1.0, 0.0..=1e6),
        ];
        Self { numbers, rollout: None, usual_rollout: rollout.into(), guide: None }
    }

    pub fn rollout(&self) -> &str {
        self.rollout.as_ref().or(self.guide.as_ref()).unwrap_or(&self.usual_rollout)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.numbers.iter().map(|number| number.name.as_str()).chain([Self::ROLLOUT, Self::GUIDE])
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
                *if name == Self::GUIDE { &mut self.guide } else { &mut self.rollout } =
                    Some(text.into());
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

    /// With a guide, a simulation stops at the seat's first decision after this many turns have begun.
    pub(super) fn horizon(&self) -> u32 {
        self.numbers[3].value as u32
    }
}
