//! The `zones` solver: exact values for nine dice, from the game's structure.
//!
//! Zones are solved from the last to the first, and each from its Checkpoint back to its Start.
//! Every step of a turn is worked out for all squads and stores at once, as a vector. This is a
//! second statement of the rules, so tests hold it to the general solver.

mod batch;
mod checkpoint;
mod contact;
mod cost;
mod crossing;
mod hazards;
mod holdings;
mod lattice;
mod policy;
mod salvage;
mod sweeps;
#[cfg(test)]
mod tests;
mod turn_limit;
mod zone_values;

use std::sync::Arc;

use super::Choppa;
use crate::input::{Error, Result};
use crate::policy::Oracle;
use crate::solve::{
    Aim, Budget, Cost, ExactSolution, ExactSolver, OpenContext, SolveContext, Unpacker,
};
use cost::expected_cost;
use crossing::Crossing;
use policy::ZonePolicy;
use sweeps::Settled;
use zone_values::ZoneValues;

pub(super) struct ZoneSolver;

impl ExactSolver<Choppa> for ZoneSolver {
    fn name(&self) -> &'static str {
        "zones"
    }

    fn cost(&self, game: &Choppa, aim: Aim, budget: &Budget) -> Result<Cost> {
        if game.has_special_rules() {
            return Err(Error::refusal("the `zones` solver cannot handle special rules")
                .hint("`--solver general` and `--method learn` can"));
        }
        turn_limit::check_rules(game, aim)?;
        let alone = expected_cost(game);
        Ok(Cost { seconds: alone.seconds / (budget.threads as f64).min(4.0), ..alone })
    }

    fn solve(&self, game: &Choppa, aim: Aim, context: &mut SolveContext) -> Result<ExactSolution> {
        let mut zone_values = ZoneValues::new(game, aim);
        let mut found =
            context.saved.as_deref().map_or(Ok(Vec::new()), |saved| zone_values.unpack(saved))?;
        let levels = zone_values.legs();
        let count = levels.iter().flatten().count() as f64;
        for &leg in levels.iter().flatten().skip(found.len()) {
            let done = found.len() as f64;
            let crossed = Crossing::new(&zone_values, leg)
                .solve(&|share| context.report((done + share) / count));
            let Settled { values, error, sweeps } = crossed.or_else(|error| {
                context.checkpoint(done / count, || zone_values.pack(&found)).and(Err(error))
            })?;
            zone_values.solved.insert(leg, values);
            found.push([error, sweeps as f32]);
            context.checkpoint((done + 1.0) / count, || zone_values.pack(&found))?;
        }
        // An error in one zone's values passes to the zone before it, and never grows.
        let (mut each, mut totals) = (found.iter(), [0.0; 2]);
        for level in &levels {
            let worst = each
                .by_ref()
                .take(level.len())
                .fold([0.0_f32; 2], |worst, leg| [0, 1].map(|at| worst[at].max(leg[at])));
            totals = [0, 1].map(|at| totals[at] + f64::from(worst[at]));
        }
        let [error, sweeps] = totals;
        Ok(ExactSolution {
            value: zone_values.value()?.into(),
            error,
            states: expected_cost(game).states as u64,
            turn_limit: turn_limit::assess(game, aim, sweeps, expected_cost(game).seconds)?,
            data: zone_values.pack(&found),
        })
    }

    fn open(&self, stored: &mut OpenContext<Choppa>) -> Result<Arc<dyn Oracle<Choppa>>> {
        let OpenContext { solved_for: own, played, aim, data, .. } = *stored;
        own.check_same_ground(played)?;
        let mut zone_values = ZoneValues::new(own, aim);
        if zone_values.unpack(data)?.len() != zone_values.legs().iter().flatten().count() {
            return Err(Unpacker::misfit());
        }
        Ok(Arc::new(ZonePolicy::new(zone_values)))
    }
}
