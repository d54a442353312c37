//! How large the game is, for solvers to say what they will take.

use super::Choppa;
use crate::stats::binomial;

impl Choppa {
    /// How many combinations of squad, supplies and ammo there can be.
    pub(super) fn holdings(&self) -> f64 {
        let stores = (f64::from(self.limits.supplies) + 1.0) * (f64::from(self.limits.ammo) + 1.0);
        (binomial(u32::from(self.limits.squad) + 2, 2_u8) - 1.0) * stores
    }

    /// The places to stand on, counted once for each set of zones that can have gone before.
    pub(super) fn places_in_play(&self) -> f64 {
        let Some(route) = &self.route else {
            let others = self.zones.len() as u64 - 1;
            return (0..self.difficulty.zones).map(|passed| binomial(others, passed)).sum::<f64>()
                * self.places as f64;
        };
        route.iter().map(|&zone| self.zones[usize::from(zone)].places().len() as f64).sum()
    }

    /// Within a small factor, the positions of all the phases of a turn.
    pub(super) fn positions(&self) -> f64 {
        let dice = u32::from(self.most_dice);
        let rolling =
            f64::from(self.most_rerolls()) * (binomial(dice + 6, 6_u8) + binomial(dice + 5, 5_u8));
        let may_reroll = self.zones.iter().any(|zone| zone.turn.command_rerolls);
        let rerolling = if may_reroll { binomial(dice + 10, 10_u8) } else { 0.0 };
        self.holdings()
            * self.places_in_play()
            * (rolling + 3.0 * binomial(dice + 5, 5_u8) + rerolling * 0.7)
    }
}
