//! The value of every place in every zone, and how those are stored.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::batch::{Batch, Transitions};
use super::cost::expected_cost;
use super::holdings::{Holdings, Vector};
use super::lattice::Lattice;
use crate::engine::Cancel;
use crate::games::choppa::Choppa;
use crate::games::choppa::position::Position;
use crate::input::Result;
use crate::solve::{Aim, Packer, Unpacker};

/// The error allowed over a whole game, as a share of a typical value: where solving is slow, and where it is quick.
const TOLERANCES: [f32; 2] = [9e-4, 4e-5];
const QUICK_SECONDS: f64 = 3.0;

/// A leg of the journey: the zones turned up so far as a bit set, and the present one. The set is
/// empty for the last zone, where it makes no difference.
pub(super) type Leg = (u128, u8);

/// The values of the zones that have been solved so far, and what solving any zone needs.
pub(super) struct ZoneValues {
    pub game: Choppa,
    pub aim: Aim,
    pub holdings: Holdings,
    pub lattice: Lattice,
    /// The error that each zone may add.
    pub tolerance: f32,
    /// For each of a zone's places, the value at the start of a turn. A Checkpoint's is not used.
    pub solved: BTreeMap<Leg, Vec<Vector>>,
}

impl ZoneValues {
    pub fn new(game: &Choppa, aim: Aim) -> Self {
        let unit = game.unit_of(aim);
        let tolerance = unit * TOLERANCES[usize::from(expected_cost(game).seconds < QUICK_SECONDS)]
            / f32::from(game.difficulty.zones);
        let (holdings, lattice) = (Holdings::new(game, aim), Lattice::new(game.turn.dice));
        Self { game: game.clone(), aim, holdings, lattice, tolerance, solved: BTreeMap::new() }
    }

    pub fn leg(&self, dealt: u128, zone: u8) -> Leg {
        (if dealt.count_ones() == u32::from(self.game.difficulty.zones) { 0 } else { dealt }, zone)
    }

    /// The legs that can follow the zones in `dealt`, each as likely as the others.
    pub fn legs_after(&self, dealt: u128) -> Vec<Leg> {
        let zones = match &self.game.route {
            Some(route) => vec![route[dealt.count_ones() as usize]],
            None => {
                (0..self.game.zones.len() as u8).filter(|zone| dealt >> zone & 1 == 0).collect()
            }
        };
        zones.into_iter().map(|zone| self.leg(dealt | 1 << zone, zone)).collect()
    }

    /// The legs for each place in the deal, from the last to the first.
    pub fn legs(&self) -> Vec<BTreeSet<Leg>> {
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
    pub fn before_deal(&self, dealt: u128) -> Vector {
        let legs = self.legs_after(dealt);
        let mut value = self
            .holdings
            .mix(legs.iter().map(|leg| (1.0 / legs.len() as f32, &self.solved[leg][0])));
        self.holdings.mark_wiped_out(&mut value);
        value
    }

    pub fn value(&self) -> Result<f32> {
        let injuries = Transitions::of_harm(&self.holdings, &self.game.tables.injury);
        let after_crash =
            Batch::new(&self.holdings, &injuries, vec![Arc::new(self.before_deal(0))])
                .roll(self.game.difficulty.crash_dice, 0);
        Cancel::check_thread()?;
        Ok(after_crash[self.holdings.index(&self.game.start)])
    }

    /// The zones solved so far, each with its error and its sweeps.
    pub fn pack(&self, found: &[[f32; 2]]) -> Vec<u8> {
        let legs = self.legs().into_iter().flatten().take(found.len());
        legs.flat_map(|leg| &self.solved[&leg])
            .fold(Packer::default().with(found), |data, vector| data.with(vector))
            .0
    }

    pub fn unpack(&mut self, data: &[u8]) -> Result<Vec<[f32; 2]>> {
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
    pub fn place(&self, p: &Position) -> usize {
        self.game.place_number(p) - self.game.zone(p).first_place
    }
}
