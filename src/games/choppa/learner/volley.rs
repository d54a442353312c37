//! What a fight is worth once the enemy is known: the exact odds of its hits, with the best use of Command dice.

use pulp::Arch;

use super::outlook::Outlook;
use super::stakes::{Aftermath, Stakes, at_dice};
use super::threat::{Ground, MAX_FIREPOWER};
use crate::engine::vectorised;
use crate::games::choppa::Choice;
use crate::games::choppa::face::ENGAGE;
use crate::games::choppa::position::{Phase, Position};

/// Further Command dice count as combat dice.
const MAX_COMMAND: usize = 6;
/// The amounts of ammo that are tried for a later round.
const AMMO_SAVED: [u8; 4] = [1, 2, 4, 6];

type ByFirepower = [f32; MAX_FIREPOWER + 1];

pub(super) struct Volley {
    pub mean: f32,
    /// By the firepower that the dice leave; `None` for a fight that had to be scaled down.
    pub by_firepower: Option<ByFirepower>,
}

/// Of a large store of ammo only some amounts are tried: ever fewer as they grow, and none far beyond need.
pub(super) fn is_worth_trying(p: &Position, choice: Choice) -> bool {
    let Choice::Ammo(spent) = choice else { return true };
    let is_round = spent.is_multiple_of(1 + spent / 8) || spent == p.ammo;
    is_round && u16::from(spent) <= 6 + 3 * u16::from(p.enemy.firepower)
}

impl Ground {
    /// The mean of `values`, by the firepower left, when so many dice fire.
    #[inline(always)]
    fn after_hits(&self, dice: usize, firepower: usize, values: impl Fn(usize) -> f32) -> f32 {
        let kill = values(0);
        (0..firepower).fold(kill, |mean, hits| {
            mean + self.hits[hits][dice] * (values(firepower - hits) - kill)
        })
    }

    /// So many injury dice, less what these rerolls save. Each is taken to find the worst of a smaller share.
    #[inline(always)]
    fn relieved(&self, dice: f32, rerolls: usize) -> f32 {
        let whole = (dice as usize).min(MAX_FIREPOWER);
        (1..=rerolls.min(whole)).fold(dice, |dice, nth| dice - self.relief[whole / nth]).max(0.0)
    }
}

impl Outlook<'_> {
    /// For a position whose dice are about to fire, with `spent` more for ammo, or that have fired.
    pub fn volley(&mut self, p: &Position, aftermath: &Aftermath, spent: u8) -> Volley {
        let (model, points) = (self.model, self.points_for_kills(p));
        let ground = &model.threat(p).grounds[p.terrain as usize];
        let dice = usize::from(p.hand.count(ENGAGE) + u8::from(p.phase == Phase::FireAgain))
            + usize::from(spent);
        let (firepower, command) = (usize::from(p.enemy.firepower), usize::from(p.command_dice()));
        let most_dice = ground.hits[0].len() - 1;
        let scale = firepower
            .div_ceil(MAX_FIREPOWER)
            .max((dice + command.saturating_sub(MAX_COMMAND)).div_ceil(most_dice))
            .max(1);
        let held = (command / scale).min(MAX_COMMAND);
        let (firepower, dice) =
            (firepower.div_ceil(scale), ((dice + command) / scale - held).min(most_dice));
        let (per_point, later_rounds) =
            (f32::from(model.game.injury_dice(p)) * scale as f32, model.game.rounds_left(p));
        let may_save = later_rounds > 0 && model.game.zone(p).turn.ammo_allowed && scale == 1;
        vectorised(
            Arch::new(),
            #[inline(always)]
            || {
                let stakes = aftermath.stakes(
                    model.aim,
                    p.terrain,
                    [-aftermath.cost_of_ammo(spent); 2],
                    points,
                );
                let all_rounds = per_point * f32::from(later_rounds + 1);
                // What it adds to spend ammo in the next round, by the firepower that this one leaves.
                let mut savings = [0.0_f32; MAX_FIREPOWER + 1];
                for saved in
                    AMMO_SAVED.into_iter().filter(|&saved| may_save && saved <= p.ammo - spent)
                {
                    let Stakes { injured, .. } = aftermath.stakes(
                        model.aim,
                        p.terrain,
                        [-aftermath.cost_of_ammo(spent + saved); 2],
                        points,
                    );
                    for (left, saving) in savings.iter_mut().enumerate().take(firepower + 1).skip(1)
                    {
                        let after = |again: usize| {
                            at_dice(
                                &injured,
                                per_point * (left + again * usize::from(later_rounds)) as f32,
                            )
                        };
                        let unaided = at_dice(&stakes.injured, left as f32 * all_rounds);
                        *saving =
                            saving.max(ground.after_hits(saved.into(), left, after) - unaided);
                    }
                }
                // With each further Command die, which may stay or fire.
                let mut values = [stakes.injured[0] + stakes.kills[usize::from(p.enemy.boss)];
                    MAX_FIREPOWER + 1];
                for rerolls in 0..=held {
                    let fewer = values;
                    for left in 1..=firepower {
                        let stopping = at_dice(
                            &stakes.injured,
                            ground.relieved(left as f32 * all_rounds, rerolls),
                        ) + savings[left];
                        let may_fire = rerolls > 0 && p.phase != Phase::Injury;
                        values[left] = if may_fire {
                            stopping.max(ground.after_hits(1, left, |left| fewer[left]))
                        } else {
                            stopping
                        };
                    }
                }
                Volley {
                    mean: ground.after_hits(dice, firepower, |left| values[left]),
                    by_firepower: (scale == 1).then_some(values),
                }
            },
        )
    }
}
