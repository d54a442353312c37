//! What happens between zones: the crash, turning up a card, and the checkpoint.

use std::convert::Infallible;

use super::state::Lanes;
use crate::engine::lanes::{Mask, Simd};
use crate::games::choppa::checkpoint::{checkpoint_stage, zone_stage};
use crate::games::choppa::counters::ENTERED;
use crate::games::choppa::events::Batch;
use crate::games::choppa::face::COMMAND;
use crate::games::choppa::position::Moment;
use crate::games::choppa::{Cause, Purpose};

impl<S: Simd> Lanes<'_, S> {
    #[inline(always)]
    pub(super) fn crash(&mut self, lanes: Mask<S>) {
        self.dice.begin_phase(0);
        self.roll_batch(Batch::Crash, Cause::Crash, &lanes.times(self.game.difficulty.crash_dice));
    }

    /// Turns up the next zone and puts the squad on its Start.
    #[inline(always)]
    pub(super) fn enter_zone(&mut self, lanes: Mask<S>) {
        let places = usize::from(self.game.difficulty.zones);
        for lane in lanes.lanes() {
            self.count_turns(lane);
            let place = self.p.zones_passed[lane];
            self.dice.begin_stage(lane, zone_stage(place));
            let pick = |among| {
                Ok::<_, Infallible>(self.dice.stream(lane, Purpose::Deal as u32).pick(among))
            };
            let Ok(zone) = self.game.next_zone(self.p.dealt[lane], place, pick);
            self.p.zone[lane] = zone;
            self.p.dealt[lane] |= 1 << zone;
            self.p.put_on_start(lane);
            self.deals[lane * places + usize::from(place)] = zone;
            self.records[lane].visit = self.game.visit_counters(zone, place) as u16;
            self.count_in_visit(lane, ENTERED, 1);
        }
        self.fire_triggers(Moment::Enter, lanes);
    }

    /// Collect, recover, pay upkeep and meet the zone's event. The last zone ends at recovery.
    /// Gives the lanes that go on to another zone.
    #[inline(always)]
    pub(super) fn checkpoint(&mut self, mut lanes: Mask<S>) -> Mask<S> {
        for lane in lanes.lanes() {
            self.dice.begin_stage(lane, checkpoint_stage(self.p.zones_passed[lane]));
            self.records[lane].zones_cleared += 1;
        }
        self.collect_stores(lanes);
        self.dice.begin_phase(Purpose::Recovery as u32);
        self.roll_batch(Batch::Recovery, Cause::Recovery, &self.p.wounded.only(lanes));
        lanes &= !self.p.zones_passed.is(self.game.difficulty.zones - 1);

        // A supply for every two members, rounded up.
        let due = (self.p.squad_size() + 1).half().only(lanes);
        let shortfall = due - self.p.supplies;
        self.p.supplies -= due;
        self.dice.begin_phase(Purpose::Shortage as u32);
        self.roll_batch(Batch::Shortage, Cause::Shortage, &shortfall);
        self.p.hand[COMMAND] = lanes.times(0);

        let has_event = self.p.tables.has_event.get(self.p.zone).is_nonzero();
        self.dice.begin_phase(Purpose::Event as u32);
        self.roll_batch(Batch::Event, Cause::Event, &self.p.wounded.only(lanes & has_event));
        self.fire_triggers(Moment::Checkpoint, lanes);
        lanes &= self.p.is_alive();
        self.p.zones_passed += lanes.times(1);
        lanes
    }

    #[inline(always)]
    fn collect_stores(&mut self, lanes: Mask<S>) {
        let (p, limits) = (&mut self.p, self.game.limits);
        p.supplies = (p.supplies + p.tables.supplies.get(p.zone).only(lanes)).min(limits.supplies);
        p.ammo = (p.ammo + p.tables.ammo.get(p.zone).only(lanes)).min(limits.ammo);
    }
}
