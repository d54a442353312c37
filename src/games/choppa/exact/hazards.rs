//! What a fight in one zone can cost and earn.

use std::sync::OnceLock;

use super::batch::{Casualties, Transitions};
use super::zone_values::ZoneValues;
use crate::games::choppa::position::Position;
use crate::games::choppa::terrain::Terrain;
use crate::games::choppa::{Event, Happening};
use crate::solve::RewardModel;

pub(super) struct Hazards<'a> {
    pub zone_values: &'a ZoneValues,
    /// For an enemy, and for a boss.
    pub kill_rewards: [f32; 2],
    /// By terrain.
    injuries: [Transitions; 3],
    /// By terrain, and then by the number of dice.
    casualties: [[OnceLock<Casualties>; 256]; 3],
}

impl<'a> Hazards<'a> {
    /// Those of the zone that `p` is in.
    pub fn new(zone_values: &'a ZoneValues, p: &Position) -> Self {
        let ZoneValues { game, holdings, aim, .. } = zone_values;
        let mut reward_model = RewardModel::new(game, *aim);
        Self {
            zone_values,
            kill_rewards: [false, true]
                .map(|boss| reward_model.of_event(p, Event(Happening::Killed { boss })) as f32),
            injuries: Terrain::WORDS.map(|(_, terrain)| {
                Transitions::of_harm(holdings, &game.zone(p).ground(terrain).injuries)
            }),
            casualties: [const { [const { OnceLock::new() }; 256] }; 3],
        }
    }

    pub fn injuries(&self, terrain: Terrain) -> &Transitions {
        &self.injuries[terrain as usize]
    }

    pub fn casualties(&self, terrain: Terrain, dice: u8) -> &Casualties {
        self.casualties[terrain as usize][usize::from(dice)].get_or_init(|| {
            Casualties::new(&self.zone_values.holdings, self.injuries(terrain), dice)
        })
    }
}
