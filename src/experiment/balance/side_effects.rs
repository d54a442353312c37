//! What an edit does to the players and difficulties that have no target.

use crate::experiment::setup::Setup;
use crate::input::Result;
use crate::plugin::{CASUAL, RuleSet, Seating};
use crate::run::{Plan, Row};
use crate::study::balance::{Pairing, SideEffect, Targets};

/// They play the confirmation's games divided by this, which shows well enough what became of them.
const SHARE: u64 = 4;

pub(super) struct Bystanders {
    /// Each with its row under the unedited rules, once that has been played.
    pairings: Vec<(Pairing, Option<Row>)>,
    seed: u64,
    games: u64,
}

impl Bystanders {
    /// The targets' policies, and the built-in default and `casual`, at every difficulty.
    pub fn new(setup: &Setup, targets: &Targets, confirmation: &Plan) -> Self {
        let asked = targets.pairings.iter().map(|pairing| pairing.policy.as_str());
        let mut pairings = Vec::new();
        for policy in asked.chain([setup.default_policy(), CASUAL]) {
            for rules in &setup.rule_set.games {
                let pairing =
                    Pairing { policy: policy.into(), difficulty: rules.difficulty.clone() };
                if !targets.pairings.contains(&pairing)
                    && pairings.iter().all(|(known, _)| *known != pairing)
                {
                    pairings.push((pairing, None));
                }
            }
        }
        Self { pairings, seed: confirmation.seed, games: confirmation.games.div_ceil(SHARE) }
    }

    /// A policy that the game lacks, or that cannot play a difficulty, is left out there.
    pub fn side_effects(
        &mut self,
        setup: &mut Setup,
        targets: &Targets,
        edited: &RuleSet,
    ) -> Result<Vec<SideEffect>> {
        let (unedited, mut effects) = (setup.rule_set.clone(), Vec::new());
        for (pairing, before) in &mut self.pairings {
            let mut play = |rule_set: &RuleSet| -> Result<Option<Row>> {
                let (rules, policy) =
                    (rule_set.find(&pairing.difficulty)?, std::slice::from_ref(&pairing.policy));
                let rows = match targets.pairings.iter().any(|asked| asked.policy == pairing.policy)
                {
                    true => setup.rows(policy, &[rules]).ok(),
                    false => setup
                        .policies
                        .of_built_in(&rules)
                        .rows(vec![Seating { rules, policies: policy.into() }], 1)
                        .ok(),
                };
                let Some(plan) = rows.map(|rows| Plan::of(rows, self.seed, self.games)) else {
                    return Ok(None);
                };
                Ok(Row::all(&plan, &setup.runner()?.run(&plan)?).pop())
            };
            if before.is_none() {
                *before = play(&unedited)?;
            }
            if let Some((before, after)) = before.as_ref().zip(play(edited)?) {
                effects.extend(targets.side_effects(pairing, [before, &after]));
            }
        }
        Ok(effects)
    }
}
