//! Whether what was drawn fits the outcomes that each chance lists.

use std::collections::HashMap;

use super::require::require;
use super::walk::Draw;
use crate::engine::{Chance, Luck};
use crate::input::Result;
use crate::stats::{MAX_STANDARD_ERRORS, misfit};

/// More dice than this have too many outcomes to list, and are counted one die at a time.
pub(super) const MAX_DICE_LISTED: u8 = 12;

#[derive(Default)]
pub(super) struct LuckTally(Vec<(Chance, HashMap<Luck, u64>)>);

impl LuckTally {
    pub fn add(&mut self, draw: &Draw) {
        match draw.luck {
            Luck::Dice(hand) if hand.len() > MAX_DICE_LISTED => {
                hand.highest_first().for_each(|face| self.count(Chance::Die, Luck::Die(face)));
            }
            luck => self.count(draw.chance, luck),
        }
    }

    fn count(&mut self, chance: Chance, luck: Luck) {
        match self.0.iter_mut().find(|(known, _)| *known == chance) {
            Some((_, counts)) => *counts.entry(luck).or_default() += 1,
            None => self.0.push((chance, HashMap::from([(luck, 1)]))),
        }
    }

    pub fn check(&self) -> Result<()> {
        for (chance, seen) in &self.0 {
            let (outcomes, probabilities): (Vec<Luck>, Vec<f64>) =
                chance.outcomes().into_iter().unzip();
            let total: f64 = probabilities.iter().sum();
            let is_distribution =
                (total - 1.0).abs() < 1e-9 && probabilities.iter().all(|&p| p >= 0.0);
            require(is_distribution, || format!("the outcomes of {chance:?} are no distribution"))?;

            let counts: Vec<u64> =
                outcomes.iter().map(|o| seen.get(o).copied().unwrap_or(0)).collect();
            let all_listed = counts.iter().sum::<u64>() == seen.values().sum::<u64>();
            require(all_listed, || format!("{chance:?} drew an outcome that it does not list"))?;

            // A game has dozens of kinds of chance, so each gets a wider margin than a lone test.
            let score = misfit(&counts, &probabilities);
            require(score < MAX_STANDARD_ERRORS + 1.0, || {
                format!("the draws of {chance:?} are off by {score:.1} standard errors")
            })?;
        }
        Ok(())
    }
}
