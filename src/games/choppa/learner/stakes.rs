//! What is at stake in a fight on one space: the value of each way that it can end.

use std::sync::Arc;

use super::casualties::{ByDice, Casualties, DICE, MAX_SQUADS};
use crate::games::choppa::terrain::Terrain;
use crate::solve::Aim;
use crate::solve::net::math::{add_scaled, exp, logistic};

/// The cost of ammo is known up to this much, and beyond it each costs what the last did.
pub(super) const AMMO_VALUED: usize = 8;

/// The network's scores for one squad on one space, when the turn ends there.
pub(super) struct Aftermath {
    pub casualties: Arc<Casualties>,
    /// For each of those squads.
    pub scores: [f32; MAX_SQUADS],
    /// What each amount of ammo takes off a score.
    pub ammo_costs: [f32; AMMO_VALUED + 1],
    /// What the zone's triggers add to a score after a kill, and after avoiding.
    pub after_kill: f32,
    pub after_avoiding: f32,
    /// The value of being wiped out.
    pub dead: f32,
}

/// The values of a fight's ends.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    /// After each number of injury dice.
    pub injured: ByDice,
    /// How fast each of those falls with the score.
    pub slopes: ByDice,
    /// What killing an enemy adds to having no injury dice, and what killing a boss does.
    pub kills: [f32; 2],
}

impl Aftermath {
    pub fn cost_of_ammo(&self, spent: u8) -> f32 {
        let [.., before, last] = self.ammo_costs;
        let beyond = usize::from(spent).saturating_sub(AMMO_VALUED);
        self.ammo_costs[usize::from(spent) - beyond] + beyond as f32 * (last - before).max(0.0)
    }

    /// `shifts` are added to the scores: one for a squad that is as large as it was, and one for a squad
    /// like [`Casualties::hurt`]. `points` are what a kill earns, and a boss's.
    #[inline(always)]
    pub fn stakes(
        &self,
        aim: Aim,
        terrain: Terrain,
        [whole, hurt]: [f32; 2],
        points: [f32; 2],
    ) -> Stakes {
        let is_total = matches!(aim, Aim::Total(_));
        let (mut values, mut slopes) = (self.scores, [1.0; MAX_SQUADS]);
        for ((value, slope), share) in values.iter_mut().zip(&mut slopes).zip(self.casualties.hurts)
        {
            let shift = whole + share * (hurt - whole);
            let chance = logistic(*value + shift);
            (*value, *slope) =
                if is_total { (*value + shift, 1.0) } else { (chance, chance * (1.0 - chance)) };
        }
        let mut stakes = Stakes { injured: [self.dead; DICE], slopes: [0.0; DICE], kills: points };
        for ((chances, value), slope) in
            self.casualties.chances[terrain as usize].iter().zip(values).zip(slopes)
        {
            add_scaled(&mut stakes.injured, chances, value - self.dead);
            add_scaled(&mut stakes.slopes, chances, slope);
        }
        stakes.kills = points.map(|points| points + slopes[0] * self.after_kill);
        stakes
    }
}

/// The value at any number of dice, whole or not. Far beyond the table it tends to the lower of 0 and the last.
#[inline(always)]
pub(super) fn at_dice(values: &ByDice, dice: f32) -> f32 {
    let (whole, [.., before, last]) = (dice as usize, *values);
    if whole < DICE - 1 {
        return values[whole] + (dice - whole as f32) * (values[whole + 1] - values[whole]);
    }
    let fall = (dice - (DICE - 1) as f32) * (before - last).max(0.0);
    if last > 0.0 {
        last * exp(-fall / (last + fall / (dice - (DICE - 2) as f32)))
    } else {
        last - fall
    }
}
