//! What a hand is worth on the space that its march ends on.
//!
//! Injuries and finds are valued on only a space or two, the *anchors*. Another space takes its
//! anchor's scores, shifted by the difference between the two for the squad as it is and for one that is hurt.

use std::ops::RangeInclusive;
use std::rc::Rc;

use pulp::Arch;

use super::casualties::Casualties;
use super::outlook::{Finds, MAX_FINDS, Outlook};
use super::stakes::Aftermath;
use super::threat::{AMMO_TRIED, ContactValues, Options};
use crate::engine::vectorised;
use crate::games::choppa::Happening;
use crate::games::choppa::position::Position;
use crate::solve::net::math::squash;

/// Before a contact the squad is taken to heal all that it can, unless that costs more of its score than this for each.
const MAX_COST_OF_HEALING: f32 = 0.1;
/// Further Command dice add nothing at a checkpoint.
const MAX_COMMAND: u8 = 3;

/// What a squad faces on one space.
pub(super) struct Anchor {
    aftermath: Option<Rc<Aftermath>>,
    /// How many it heals before a contact.
    healed: u8,
    /// Its score there, and what healing and each number of Command dice add to that with no contact.
    score: f32,
    quiet_shifts: [f32; MAX_COMMAND as usize + 1],
    pub salvage: Option<Finds>,
}

/// What an anchor is needed for.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub contact: bool,
    pub salvage: bool,
    pub healing: bool,
}

/// The values of a space but for its contacts.
pub(super) struct Landing {
    /// With no contact, by the Command dice.
    quiet: [f32; MAX_COMMAND as usize + 1],
    /// What each number of salvage dice adds.
    salvage: [f32; MAX_FINDS + 1],
}

impl Landing {
    #[inline(always)]
    pub fn quiet(&self, command_dice: u8) -> f32 {
        self.quiet[usize::from(command_dice.min(MAX_COMMAND))]
    }

    #[inline(always)]
    pub fn salvage(&self, dice: usize) -> f32 {
        self.salvage[dice.min(MAX_FINDS)]
    }
}

impl Position {
    fn healing(mut self, members: u8) -> Self {
        self.supplies -= members;
        self.squad.heal(members);
        self
    }
}

impl Outlook<'_> {
    pub fn anchor(&mut self, p: &Position, needs: Needs) -> Anchor {
        let (score, most) = (self.at_rest(p, 0), p.squad.wounded.min(p.supplies));
        let gain = if needs.healing && most > 0 {
            self.at_rest(&p.healing(most), 0) - score
        } else {
            f32::MIN
        };
        let healed = if gain > -MAX_COST_OF_HEALING * f32::from(most) { most } else { 0 };
        let mut quiet_shifts = [0.0; MAX_COMMAND as usize + 1];
        if p.spaces_to_go() == 0 {
            let rerolls = self.model.game.zone(p).turn.command_rerolls;
            for (dice, shift) in (0..).zip(&mut quiet_shifts) {
                *shift =
                    if rerolls && dice > 0 { self.at_rest(p, dice) - score } else { 0.0 }.max(gain);
            }
        }
        let game = self.model.game;
        let salvage = needs.salvage.then(|| self.finds(p, &game.zone(p).salvage));
        Anchor {
            aftermath: needs.contact.then(|| self.aftermath(&p.healing(healed))),
            healed,
            score,
            quiet_shifts,
            salvage,
        }
    }

    /// Values the squad's space, and fills in the values of these numbers of Contact dice there.
    pub fn land(
        &mut self,
        p: &Position,
        anchor: &Anchor,
        contacts: RangeInclusive<usize>,
        values: &mut ContactValues,
    ) -> Landing {
        let (model, score) = (self.model, self.at_rest(p, 0));
        let quiet = anchor.quiet_shifts.map(|shift| squash(model.aim, score + shift));
        let (plain, shifts) = (squash(model.aim, score), anchor.salvage.map(|finds| finds.shifts));
        let salvage = shifts
            .map(|shifts| shifts.map(|shift| squash(model.aim, score + shift) - plain))
            .unwrap_or_default();
        if let Some(aftermath) = &anchor.aftermath {
            let (threat, mut retreated) = (model.threat(p), p.healing(anchor.healed));
            let avoiding = match (p.space, p.spaces_to_go()) {
                (0, _) => f32::MIN,
                (space, to_go) => {
                    model.game.move_to(&mut retreated, p.path, space - u8::from(to_go > 0));
                    squash(model.aim, self.at_rest(&retreated, 0) + aftermath.after_avoiding)
                }
            };
            let held = if model.game.zone(p).turn.ammo_allowed { p.ammo } else { 0 };
            let amounts =
                AMMO_TRIED.iter().map(|&spent| spent * threat.unit).filter(|&spent| spent <= held);
            let options = Options {
                avoiding,
                ammo_costs: amounts.map(|spent| aftermath.cost_of_ammo(spent)).collect(),
            };
            let (points, Casualties { squads, hurt, .. }) =
                (self.points_for_kills(p), &*aftermath.casualties);
            let hurt = self
                .at_rest(&Position { squad: squads[*hurt], ..p.healing(anchor.healed) }, 0)
                - aftermath.scores[*hurt];
            vectorised(
                Arch::new(),
                #[inline(always)]
                || {
                    let stakes = aftermath.stakes(
                        model.aim,
                        p.terrain,
                        [score - anchor.score, hurt],
                        points,
                    );
                    threat.fill(p.terrain, contacts, (&stakes, &options), values);
                },
            );
        }
        Landing { quiet, salvage }
    }

    /// For an enemy, and for a boss.
    pub fn points_for_kills(&mut self, p: &Position) -> [f32; 2] {
        [false, true].map(|boss| self.earned(p, Happening::Killed { boss }))
    }
}
