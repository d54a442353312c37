//! A turn up to the contact: roll, salvage, march and heal.

use super::position::Enemies;
use super::state::Lanes;
use crate::engine::lanes::{Column, Hands, Mask, Simd};
use crate::games::choppa::counters::HELD_BACK;
use crate::games::choppa::events::Batch;
use crate::games::choppa::face::{COMMAND, CONTACT, MARCH, SALVAGE, STEALTH};
use crate::games::choppa::position::Phase;
use crate::games::choppa::{Cause, Decision, Purpose};

impl<S: Simd> Lanes<'_, S> {
    /// Rolls all the dice, then rerolls any but the 1s as often as the rules and the player say.
    #[inline(always)]
    pub(super) fn roll(&mut self, mut lanes: Mask<S>) {
        self.dice.begin_phase(Purpose::Roll as u32);
        self.p.rerolls_left = self.p.tables.rerolls.get(self.p.zone);
        let dice = self.p.tables.dice.get(self.p.zone);
        let mut loose = dice;
        while lanes.any() {
            self.dice.roll(&lanes, &loose, &mut self.p.hand);
            lanes &= self.p.rerolls_left.is_nonzero() & dice.exceeds(self.p.hand[CONTACT]);
            let kept = self.decider.decide(&self.p, Decision::Keep, &lanes);
            loose = Column::all(self.simd, 0);
            for (face, kept) in (SALVAGE..=COMMAND).zip(kept) {
                let dropped = (self.p.hand[face] - *kept).only(lanes);
                self.p.hand[face] -= dropped;
                loose += dropped;
            }
            self.p.rerolls_left -= 1;
            lanes = loose.is_nonzero();
        }
        self.p.rerolls_left = Column::all(self.simd, 0);
    }

    /// Rolls the Salvage dice, then any Command dice that the player adds, one at a time.
    #[inline(always)]
    pub(super) fn salvage(&mut self, mut lanes: Mask<S>) {
        self.dice.begin_phase(Purpose::Salvage as u32);
        while lanes.any() {
            let count = self.p.hand[SALVAGE];
            self.roll_batch(Batch::Salvage, Cause::Salvage, &count);
            self.p.hand[SALVAGE] = Column::all(self.simd, 0);
            lanes &= self.p.is_alive() & self.p.has_command();
            lanes = self.ask_number(lanes, Decision::Search).is_nonzero();
            self.p.hand[COMMAND] -= lanes.times(1);
            self.p.hand[SALVAGE] = lanes.times(1);
        }
    }

    /// Moves a space for each March die and each Command die that the player adds.
    /// March dice left over at the Checkpoint become Stealth dice.
    #[inline(always)]
    pub(super) fn march(&mut self, lanes: Mask<S>) {
        let (p, march) = (&self.p, self.p.hand[MARCH].only(lanes));
        let asked =
            lanes & ((p.space + march).exceeds(p.fork) | p.has_command() & p.to_go.exceeds(march));
        let &[path, command, ..] = self.ask(asked, Decision::March);
        let (p, command) = (&mut self.p, command.only(asked));
        let dice = march + command;
        for lane in (asked & (p.space + dice).exceeds(p.fork)).lanes() {
            p.bind_to_path(lane, path[lane]);
        }
        let (steps, zero) = (dice.min(p.to_go), lanes.times(0));
        p.move_by(steps, zero);
        p.hand[COMMAND] -= command;
        p.hand[STEALTH] += dice - steps;
        p.hand[MARCH] = zero;
    }

    /// Each supply spent makes one wounded member active.
    #[inline(always)]
    pub(super) fn heal(&mut self, lanes: Mask<S>) {
        let most = self.p.wounded.min(self.p.supplies);
        let members = self.ask_number(lanes & most.is_nonzero(), Decision::Heal).min(most);
        self.p.supplies -= members;
        self.p.heal(members);
    }

    /// Only Command dice are of use at the Checkpoint. Gives the lanes in which that resolves.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, lanes: Mask<S>) -> Mask<S> {
        let (command, p) = (self.p.hand[COMMAND], &mut self.p);
        (p.enemy, p.hand) = (Enemies::none(self.simd), Hands::empty(self.simd));
        p.hand[COMMAND] = command;
        let mut arrived = lanes & p.to_go.is(0);
        for lane in (arrived & p.tables.has_leave_when.get(p.zone).is_nonzero()).lanes() {
            let position = p.of_lane(lane, Phase::Arrive);
            let may_leave = self.game.holds(self.game.zone(&position).leave_when, &position);
            arrived.set(lane, may_leave);
            self.counters[self.game.leaving_counters(position.zone) + HELD_BACK] +=
                u64::from(!may_leave);
        }
        arrived
    }
}
