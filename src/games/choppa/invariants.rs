//! What must be true of every position.

use super::Choppa;
use super::position::{Phase, Position};
use crate::engine::first_fault;

impl Choppa {
    pub(super) fn check_position(&self, p: &Position) -> Result<(), String> {
        let is_in_zone = !matches!(p.phase, Phase::Crash | Phase::Deal | Phase::Over);
        let dealt = p.dealt.count_ones() as u8;
        first_fault([
            (p.squad.size() <= self.limits.squad, "the squad is over its limit"),
            (p.supplies <= self.limits.supplies, "supplies are over their limit"),
            (p.ammo <= self.limits.ammo, "ammo is over its limit"),
            (!p.squad.is_wiped_out() || p.phase == Phase::Over, "a dead squad plays on"),
            (p.space <= self.path(p).length(), "the squad is beyond the Checkpoint"),
            (p.space <= p.fork, "the squad is on no path"),
            (!is_in_zone || p.space + p.to_go == self.path(p).length(), "the Checkpoint has moved"),
            (
                self.path(p).track.get(usize::from(p.space)) == Some(&p.terrain),
                "the terrain is wrong",
            ),
            (p.phase != Phase::Keep || p.hand.len() == self.zone(p).turn.dice, "dice went missing"),
            (p.command_dice() <= self.zone(p).turn.dice, "there are more Command dice than dice"),
            (p.zones_passed < self.difficulty.zones, "there are too many zones"),
            (!is_in_zone || dealt == p.zones_passed + 1, "a zone was dealt twice"),
        ])
    }
}
