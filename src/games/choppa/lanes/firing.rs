//! Firing the zones' triggers.

use super::position::Positions;
use super::state::Lanes;
use super::tables::ZoneTrigger;
use crate::engine::lanes::{Column, Hands, Mask, Simd};
use crate::games::choppa::counters::{DIED, FIRED, GAINED};
use crate::games::choppa::position::{Moment, Phase};
use crate::games::choppa::trigger::Roll;
use crate::games::choppa::{Cause, Purpose};

impl<S: Simd> Lanes<'_, S> {
    /// Fires those of this moment in the order written.
    #[inline(always)]
    pub(super) fn fire_triggers(&mut self, moment: Moment, lanes: Mask<S>) {
        if self.p.tables.triggers[moment as usize].is_empty() {
            return;
        }
        for trigger in &self.p.tables.clone().triggers[moment as usize] {
            let lanes = lanes & self.p.zone.is(trigger.zone) & self.p.is_alive();
            if lanes.any() {
                self.fire_trigger(trigger, &lanes);
            }
        }
    }

    #[inline(never)]
    fn fire_trigger(&mut self, trigger: &ZoneTrigger, lanes: &Mask<S>) {
        self.simd.run(
            #[inline(always)]
            || {
                let mut lanes = *lanes;
                if trigger.rule.when.is_some() {
                    for lane in lanes.lanes() {
                        lanes.set(
                            lane,
                            self.game
                                .holds(trigger.rule.when, &self.p.of_lane(lane, Phase::Trigger)),
                        );
                    }
                }
                let count = match trigger.rule.roll {
                    None | Some(Roll::Once) => lanes.times(1),
                    Some(Roll::EachActive) => self.p.active.only(lanes),
                    Some(Roll::EachWounded) => self.p.wounded.only(lanes),
                    Some(Roll::EachMember) => self.p.squad_size().only(lanes),
                };
                let mut dice = Hands::empty(self.simd);
                if trigger.rule.roll.is_some() {
                    self.dice.begin_phase(Purpose::Triggers as u32 + u32::from(trigger.number));
                    self.dice.roll(&lanes, &count, &mut dice);
                } else {
                    dice[1] = count;
                }
                let counters = self.game.trigger_counters(trigger.zone, trigger.number);
                self.counters[counters + FIRED] += u64::from(count.min(1).sum());
                for result in &trigger.results.0 {
                    let mut left = dice[result.face].only(self.p.is_alive());
                    while left.is_nonzero().any() {
                        let before = self.p.changing();
                        let died = self.p.apply(result, &lanes.times(0), &mut left);
                        self.count_lost(Cause::Trigger, died);
                        self.counters[counters + DIED] += u64::from(died.sum());
                        for (kind, (before, after)) in
                            before.iter().zip(&self.p.changing()).enumerate()
                        {
                            self.counters[counters + GAINED + 2 * kind] +=
                                u64::from((*after - *before).sum());
                            self.counters[counters + GAINED + 2 * kind + 1] +=
                                u64::from((*before - *after).sum());
                        }
                    }
                }
            },
        );
    }
}

impl<S: Simd> Positions<'_, S> {
    /// In the order of `Change::NAMES`.
    #[inline(always)]
    fn changing(&self) -> [Column<S>; 5] {
        [self.supplies, self.ammo, self.active, self.wounded, self.space]
    }
}
