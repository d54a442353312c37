//! Merges positions that have the same future, so that the exact solver has fewer to solve.

use super::Choppa;
use super::effect::Effect;
use super::face::{CONTACT, ENGAGE, STEALTH};
use super::position::{Phase, Position};
use crate::engine::Hand;
use crate::input::RollTable;

impl Choppa {
    #[inline]
    pub(super) fn canonicalize(&self, p: &mut Position) {
        if (Phase::Salvage..=Phase::Heal).contains(&p.phase) && p.hand.count(CONTACT) == 0 {
            p.hand = p.hand.without(STEALTH).without(ENGAGE);
        }
        if p.open_dice.is_empty() && p.settled_dice.is_empty() {
            return;
        }
        let faces = match p.phase {
            Phase::Salvage => equivalent_faces(&self.zone(p).salvage, Some(Effect::NONE)),
            Phase::Injury => equivalent_faces(&self.ground(p).injuries, Some(Effect::NONE)),
            Phase::Shortage => equivalent_faces(&self.zone(p).tables.shortage, Some(Effect::NONE)),
            Phase::Recovery => equivalent_faces(&self.zone(p).tables.recovery, None),
            _ => {
                let hits = &self.ground(p).hits;
                [1, 2, 3, 4, 5, 6].map(|face| {
                    (1..face).find(|&lower| hits.of(lower) == hits.of(face)).unwrap_or(face)
                })
            }
        };
        let turned = |dice: Hand| {
            (1..)
                .zip(faces)
                .fold(Hand::EMPTY, |turned, (face, like)| turned + Hand::of(dice.count(face), like))
        };
        (p.open_dice, p.settled_dice) = (turned(p.open_dice), turned(p.settled_dice));

        // No more dice of a kind can be rerolled than there are Command dice.
        let open = (1..=6).fold(Hand::EMPTY, |open, face| {
            open + Hand::of(p.open_dice.count(face).min(p.command_dice()), face)
        });
        if !matches!(p.phase, Phase::Press | Phase::FireAgain) {
            p.settled_dice = p.settled_dice + (p.open_dice - open);
        }
        p.open_dice = open;
    }
}

/// Maps each face to the lowest face that is equivalent to it. Dice are applied in order, so two
/// faces are equivalent if they have the same result and only `no_effect` lies between them.
fn equivalent_faces<T: PartialEq>(table: &RollTable<T>, no_effect: Option<T>) -> [u8; 6] {
    let has_no_effect = |face: u8| no_effect.as_ref() == Some(table.get(face));
    [1, 2, 3, 4, 5, 6].map(|face| {
        let is_same = |lower: &u8| table.get(*lower) == table.get(face);
        let within_reach = (1..face)
            .rev()
            .take_while(|lower| has_no_effect(face) || has_no_effect(*lower) || is_same(lower));
        within_reach.filter(is_same).last().unwrap_or(face)
    })
}
