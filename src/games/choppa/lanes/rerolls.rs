//! Dice rolled together on one of the roll tables, and the Command rerolls that may follow.

use super::state::Lanes;
use crate::engine::lanes::{Column, Hands, Simd};
use crate::games::choppa::Cause;
use crate::games::choppa::events::Batch;
use crate::games::choppa::face::COMMAND;

impl<S: Simd> Lanes<'_, S> {
    /// Rolls `count` dice in each lane, lets the player reroll each at most once for a Command die
    /// where the rules allow it, and applies them. Gives the number who died.
    #[inline(never)]
    pub(super) fn roll_batch(
        &mut self,
        batch: Batch,
        cause: Cause,
        count: &Column<S>,
    ) -> Column<S> {
        self.simd.run(
            #[inline(always)]
            || {
                let mut lanes = count.is_nonzero();
                if !lanes.any() {
                    return *count;
                }
                let mut dice = Hands::empty(self.simd);
                self.dice.roll(&lanes, count, &mut dice);
                if let Some(decision) = batch.reroll_decision() {
                    let mut open_count = *count;
                    self.p.open_dice = dice;
                    lanes &= self.p.tables.command_rerolls.get(self.p.zone).is_nonzero();
                    loop {
                        lanes &= self.p.has_command() & open_count.is_nonzero();
                        let faces = self.ask_number(lanes, decision);
                        lanes = faces.is_nonzero();
                        if !lanes.any() {
                            break;
                        }
                        self.p.hand[COMMAND] -= lanes.times(1);
                        self.p.open_dice.remove_die(lanes, faces);
                        dice.remove_die(lanes, faces);
                        dice.add_die(lanes, self.dice.die(&lanes));
                        open_count -= 1;
                    }
                    self.p.open_dice = Hands::empty(self.simd);
                }
                self.suffer(cause, &dice)
            },
        )
    }
}
