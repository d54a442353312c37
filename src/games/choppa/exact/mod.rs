//! The `zones` solver: exact values for nine dice, from the game's structure.
//!
//! Zones are solved from the last to the first, and each from its Checkpoint back to its Start.
//! Every step of a turn is worked out for all squads and stores at once, as a vector. This is a
//! second statement of the rules, so tests hold it to the general solver.

mod batch;
mod checkpoint;
mod contact;
mod crossing;
mod holdings;
mod lattice;
mod policy;
mod salvage;
mod sweeps;
#[cfg(test)]
mod tests;
mod turn_limit;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Choppa;
use super::position::Position;
use crate::engine::Cancel;
use crate::input::Result;
use crate::policy::Oracle;
use crate::solve::{Aim, Budget, Cost, Exact, ExactSolver, Packer, SolveContext, Unpacker};
use crate::stats::binomial;
use batch::{Batch, Table};
use crossing::Crossing;
use holdings::{Holdings, Vector};
use lattice::Lattice;

/// The error allowed over a whole game, as a share of a typical value: where solving is slow, and where it is quick.
const TOLERANCES: [f32; 2] = [9e-4, 4e-5];
const QUICK_SECONDS: f64 = 3.0;

/// Measured with nine dice on one core.
const SECONDS_PER_STATE_AND_HAND: f64 = 3.6e-8;

pub(super) struct ZoneSolver;

/// A zone, and the zones turned up with it; none if it is the last, when they make no difference.
type Leg = (u128, u8);

/// What all the zones' solutions share, and those found so far.
struct Campaign {
    game: Choppa,
    aim: Aim,
    holdings: Holdings,
    lattice: Lattice,
    /// For each zone's share of the error.
    tolerance: f32,
    /// For each of a zone's places, the value at the start of a turn. A Checkpoint's is not used.
    solved: BTreeMap<Leg, Vec<Vector>>,
}

impl Campaign {
    fn new(game: &Choppa, aim: Aim) -> Self {
        let unit = if let Aim::Total(metric) = aim { game.typical_total(metric) } else { 1.0 };
        let tolerance = unit * TOLERANCES[usize::from(work(game).seconds < QUICK_SECONDS)]
            / f32::from(game.difficulty.zones);
        let (holdings, lattice) = (Holdings::new(game, aim), Lattice::new(game.turn.dice));
        Self { game: game.clone(), aim, holdings, lattice, tolerance, solved: BTreeMap::new() }
    }

    fn leg(&self, dealt: u128, zone: u8) -> Leg {
        (if dealt.count_ones() == u32::from(self.game.difficulty.zones) { 0 } else { dealt }, zone)
    }

    /// Those that can follow the zones in `dealt`, each as likely as the others.
    fn legs_after(&self, dealt: u128) -> Vec<Leg> {
        let zones = match &self.game.route {
            Some(route) => vec![route[dealt.count_ones() as usize]],
            None => {
                (0..self.game.zones.len() as u8).filter(|zone| dealt >> zone & 1 == 0).collect()
            }
        };
        zones.into_iter().map(|zone| self.leg(dealt | 1 << zone, zone)).collect()
    }

    /// For each place in the deal, from the last to the first.
    fn legs(&self) -> Vec<BTreeSet<Leg>> {
        let first = self.legs_after(0).into_iter().collect();
        let next = |legs: &BTreeSet<Leg>| {
            let later = legs
                .iter()
                .filter(|(dealt, _)| *dealt != 0)
                .flat_map(|&(dealt, _)| self.legs_after(dealt));
            Some(later.collect::<BTreeSet<_>>()).filter(|later| !later.is_empty())
        };
        let mut levels: Vec<_> = std::iter::successors(Some(first), next).collect();
        levels.reverse();
        levels
    }

    /// The value before the next zone is turned up.
    fn before_deal(&self, dealt: u128) -> Vector {
        let legs = self.legs_after(dealt);
        let mut value = self
            .holdings
            .mix(legs.iter().map(|leg| (1.0 / legs.len() as f32, &self.solved[leg][0])));
        self.holdings.mark_wiped_out(&mut value);
        value
    }

    fn crossing(&self, (dealt, zone): Leg) -> Crossing<'_> {
        Crossing::new(self, zone, (dealt != 0).then(|| self.before_deal(dealt)))
    }

    fn value(&self) -> Result<f32> {
        let injuries = Table::of_harm(&self.holdings, &self.game.tables.injury);
        let after_crash =
            Batch::new(&self.holdings, &injuries, vec![Arc::new(self.before_deal(0))])
                .roll(self.game.difficulty.crash_dice, 0);
        Cancel::check_thread()?;
        Ok(after_crash[self.holdings.index(&self.game.start)])
    }

    /// The zones solved so far, each with its error and its sweeps.
    fn pack(&self, found: &[[f32; 2]]) -> Vec<u8> {
        let legs = self.legs().into_iter().flatten().take(found.len());
        legs.flat_map(|leg| &self.solved[&leg])
            .fold(Packer::default().with(found), |data, vector| data.with(vector))
            .0
    }

    fn unpack(&mut self, data: &[u8]) -> Result<Vec<[f32; 2]>> {
        let mut data = Unpacker(data);
        let found = data.list()?;
        for leg in self.legs().into_iter().flatten().take(found.len()) {
            let places = self.game.zones[usize::from(leg.1)].places();
            self.solved.insert(
                leg,
                places.map(|_| data.list_of(self.holdings.len())).collect::<Result<_>>()?,
            );
        }
        Ok(found)
    }

    /// The place of the squad among its zone's.
    fn place(&self, p: &Position) -> usize {
        self.game.place_number(p) - self.game.zone(p).first_place
    }
}

/// On one thread. The memory is what playing the solution takes, which is more than finding it does.
fn work(game: &Choppa) -> Cost {
    let (dice, states) = (u32::from(game.turn.dice), game.holdings() * game.places_in_play());
    let firepower = game
        .zones
        .iter()
        .flat_map(|zone| zone.contacts.by_face())
        .map(|enemy| u32::from(enemy.firepower))
        .max()
        .unwrap_or(0)
        + dice;
    let batch = firepower.max(game.limits.squad.into());
    let (hands, batches) = (
        binomial(dice + 6, 6_u8) * f64::from(game.turn.rerolls.max(1)) / 2.0,
        binomial(batch + 4, 4_u8),
    );
    let rerolls =
        if game.turn.command_rerolls { batches * binomial(dice + 3, 4_u8) / 4.0 } else { 0.0 };
    let vectors = binomial(dice + 4, 4_u8) + 4.0 * f64::from(firepower * dice);
    let bytes = 2.0 * states * vectors
        + 4.0 * game.holdings() * (binomial(dice + 5, 5_u8) + 20.0 * vectors + batches + rerolls);
    Cost {
        states,
        bytes,
        seconds: states * (hands + rerolls + batches / 20.0) * SECONDS_PER_STATE_AND_HAND,
    }
}

impl ExactSolver<Choppa> for ZoneSolver {
    fn name(&self) -> &'static str {
        "zones"
    }

    fn cost(&self, game: &Choppa, aim: Aim, budget: &Budget) -> Result<Cost> {
        turn_limit::check_rules(game, aim)?;
        let alone = work(game);
        Ok(Cost { seconds: alone.seconds / (budget.threads as f64).min(4.0), ..alone })
    }

    fn solve(&self, game: &Choppa, aim: Aim, context: &mut SolveContext) -> Result<Exact> {
        let mut campaign = Campaign::new(game, aim);
        let mut found =
            context.saved.as_deref().map_or(Ok(Vec::new()), |saved| campaign.unpack(saved))?;
        let levels = campaign.legs();
        let count = levels.iter().flatten().count() as f64;
        for &leg in levels.iter().flatten().skip(found.len()) {
            let done = found.len() as f64;
            let crossed =
                campaign.crossing(leg).solve(&|share| context.report((done + share) / count));
            let (values, error, sweeps) = crossed.or_else(|error| {
                context.checkpoint(done / count, || campaign.pack(&found)).and(Err(error))
            })?;
            campaign.solved.insert(leg, values);
            found.push([error, sweeps as f32]);
            context.checkpoint((done + 1.0) / count, || campaign.pack(&found))?;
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
        Ok(Exact {
            value: campaign.value()?.into(),
            error,
            states: work(game).states as u64,
            turn_limit: turn_limit::assess(game, aim, sweeps, work(game).seconds)?,
            data: campaign.pack(&found),
        })
    }

    fn open(
        &self,
        own: &Arc<Choppa>,
        played: &Choppa,
        aim: Aim,
        data: &[u8],
    ) -> Result<Arc<dyn Oracle<Choppa>>> {
        own.check_same_ground(played)?;
        let mut campaign = Campaign::new(own, aim);
        if campaign.unpack(data)?.len() != campaign.legs().iter().flatten().count() {
            return Err(Unpacker::misfit());
        }
        Ok(Arc::new(policy::Solved::new(campaign)))
    }
}
