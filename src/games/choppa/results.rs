//! Applying the results of tables and triggers.

use super::effect::Effect;
use super::position::Position;
use super::{Cause, Choppa, ChoppaTable, Happening};
use crate::engine::Hand;
use crate::input::RollTable;

impl Choppa {
    /// Applies `dice` highest first, until nobody is left.
    #[inline(always)]
    pub(super) fn suffer(
        &self,
        p: &mut Position,
        table: &mut impl ChoppaTable,
        cause: Cause,
        dice: Hand,
        results: &RollTable<Effect>,
    ) {
        let mut members = 0_u8;
        for face in dice.highest_first() {
            let applies = !p.squad.is_wiped_out();
            members = members.saturating_add(self.apply(p, results.get(face)));
            if applies {
                table.tell(p, Happening::Suffered { cause, face });
            }
        }
        table.tell(p, Happening::Lost { cause, members });
    }

    /// Gives the number who died. It does nothing to a squad that is wiped out.
    #[inline(always)]
    pub(super) fn apply(&self, p: &mut Position, effect: &Effect) -> u8 {
        let Some(fate) = effect.fate else { return self.apply_in_full(p, effect) };
        let members = p.squad.size();
        p.squad.meet(fate);
        members - p.squad.size()
    }

    /// Applies a salvage result; gives the number who died.
    #[inline(always)]
    pub(super) fn collect_find(&self, p: &mut Position, face: u8) -> u8 {
        let find = self.zone(p).salvage.get(face);
        if !find.is_plain_find() {
            return self.apply_in_full(p, find);
        }
        self.add_stores_and_recruits(p, find);
        p.squad.take_wounds(find.wound)
    }

    #[inline(never)]
    fn apply_in_full(&self, p: &mut Position, effect: &Effect) -> u8 {
        if p.squad.is_wiped_out() {
            return 0;
        }
        self.add_stores_and_recruits(p, effect);
        let members = p.squad.size();
        p.squad.heal(effect.heal);
        p.squad.take_wounds(effect.wound);
        p.squad.kill_wounded(effect.kill_wounded);
        p.squad.kill_active(effect.kill_active);
        if effect.spaces != 0 {
            self.shift(p, effect.spaces);
        }
        members - p.squad.size()
    }

    /// What does not fit is lost.
    #[inline(always)]
    fn add_stores_and_recruits(&self, p: &mut Position, effect: &Effect) {
        p.supplies = p.supplies.saturating_add_signed(effect.supplies).min(self.limits.supplies);
        p.ammo = p.ammo.saturating_add_signed(effect.ammo).min(self.limits.ammo);
        p.squad.active += effect.recruit.min(self.limits.squad - p.squad.size());
    }

    /// An effect moves the squad neither onto the Checkpoint, nor onto a path that it has not chosen.
    fn shift(&self, p: &mut Position, spaces: i8) {
        let furthest = (self.path(p).length() - 1).min(p.fork).max(p.space);
        self.move_to(p, p.path, p.space.saturating_add_signed(spaces).min(furthest));
    }
}
