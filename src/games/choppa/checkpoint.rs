//! What happens between zones: the crash, turning up a card, and the checkpoint.

use super::events::Batch;
use super::position::{Moment, NO_FORK, Phase, Position};
use super::zone::Zone;
use super::{Cause, Choppa, ChoppaTable, Happening, Purpose};
use crate::engine::{Hand, Step, nth_member, nth_member_of_byte};

/// The stage, as in [`Table::begin_stage`](crate::Table::begin_stage), of the zone that is dealt
/// after `place` others. The crash has stage 0.
pub(super) fn zone_stage(place: u8) -> u32 {
    2 * u32::from(place) + 1
}

/// A checkpoint has a stage of its own, so its dice do not depend on the turn of arrival.
pub(super) fn checkpoint_stage(place: u8) -> u32 {
    zone_stage(place) + 1
}

impl Choppa {
    pub(super) fn crash(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        let dice = self.roll_batch(p, table, Batch::Crash, self.difficulty.crash_dice)?;
        self.suffer(p, table, Cause::Crash, dice, &self.tables.injury);
        p.survive_to(Phase::Deal);
        Ok(())
    }

    /// Turns up the next zone and puts the squad on its Start.
    #[inline(always)]
    pub(super) fn enter_zone(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        table.begin_stage(zone_stage(p.zones_passed));
        table.dice_for(Purpose::Deal);
        p.zone = self.next_zone(p.dealt, p.zones_passed, |among| table.pick(among))?;
        p.dealt |= 1 << p.zone;
        self.put_on_start(p);
        p.phase = Phase::NewTurn;
        table.tell(p, Happening::EnteredZone);
        self.awaits_triggers(p, Moment::Enter);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn put_on_start(&self, p: &mut Position) {
        let zone = self.zone(p);
        p.fork = if zone.paths.len() > 1 { zone.approach } else { NO_FORK };
        self.move_to(p, zone.shortest_path, 0);
    }

    /// The zone at `place`: the route's, or one that `pick` draws from those not yet `dealt`.
    #[inline(always)]
    pub(super) fn next_zone<Pause>(
        &self,
        dealt: u128,
        place: u8,
        pick: impl FnOnce(u32) -> Result<u32, Pause>,
    ) -> Result<u8, Pause> {
        if let Some(route) = &self.route {
            return Ok(route[usize::from(place)]);
        }
        let skipped = pick(self.zones.len() as u32 - u32::from(place))?;
        if self.zones.len() <= 8 {
            return Ok(nth_member_of_byte(!dealt as u8, skipped));
        }
        let [low, high] = [!dealt as u64, !(dealt >> 64) as u64];
        Ok(match skipped.checked_sub(low.count_ones()) {
            None => nth_member(low, skipped),
            Some(skipped) => 64 + nth_member(high, skipped),
        })
    }

    /// Collect, recover, pay upkeep and meet the zone's event. The last zone ends at recovery.
    #[inline(always)]
    pub(super) fn checkpoint(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        let zone = self.zone(p);
        if p.phase == Phase::Arrive {
            table.begin_stage(checkpoint_stage(p.zones_passed));
            self.collect_stores(p, zone);
            p.phase = Phase::Recovery;
            table.tell(p, Happening::ReachedCheckpoint);
        }
        if p.phase == Phase::Recovery {
            self.recover(p, table)?;
            if p.squad.is_wiped_out() || self.zones_left(p) == 1 {
                p.phase = Phase::Over;
                return Ok(());
            }
            pay_upkeep(p, table);
        }
        if p.phase == Phase::Shortage {
            table.dice_for(Purpose::Shortage);
            let dice = self.roll_batch(p, table, Batch::Shortage, p.shortfall)?;
            self.suffer(p, table, Cause::Shortage, dice, &zone.tables.shortage);
            (p.phase, p.shortfall, p.hand) = (Phase::Event, 0, Hand::EMPTY);
        }
        if let Some(event) = &zone.event {
            table.dice_for(Purpose::Event);
            let dice = self.roll_batch(p, table, Batch::Event, p.squad.wounded)?;
            self.suffer(p, table, Cause::Event, dice, &event.table);
        }
        if p.squad.is_wiped_out() || !self.awaits_triggers(p, Moment::Checkpoint) {
            p.leave_zone();
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn collect_stores(&self, p: &mut Position, zone: &Zone) {
        p.supplies = p.supplies.saturating_add(zone.supplies).min(self.limits.supplies);
        p.ammo = p.ammo.saturating_add(zone.ammo).min(self.limits.ammo);
    }

    /// One die for each wounded member.
    #[inline(always)]
    fn recover(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        table.dice_for(Purpose::Recovery);
        let dice = self.roll_batch(p, table, Batch::Recovery, p.squad.wounded)?;
        self.suffer(p, table, Cause::Recovery, dice, &self.zone(p).tables.recovery);
        Ok(())
    }
}

/// A supply for every two members, rounded up.
#[inline(always)]
fn pay_upkeep(p: &mut Position, table: &mut impl ChoppaTable) {
    let due = p.squad.size().div_ceil(2);
    let paid = due.min(p.supplies);
    (p.phase, p.supplies, p.shortfall) = (Phase::Shortage, p.supplies - paid, due - paid);
    table.tell(p, Happening::Paid { due, paid });
}
