//! Applying the results of tables and triggers.

use super::position::Positions;
use super::state::Lanes;
use super::tables::{FaceResult, Part, Results, Tables};
use crate::engine::lanes::{Column, Hands, Simd};
use crate::games::choppa::Cause;

impl Tables<'_> {
    #[inline(always)]
    fn results(&self, cause: Cause) -> &Results {
        match cause {
            Cause::Salvage => &self.salvage,
            Cause::Combat => &self.injuries,
            Cause::Recovery => &self.recovery,
            Cause::Shortage => &self.shortage,
            Cause::Event => &self.event,
            Cause::Crash | Cause::Trigger => &self.crash,
        }
    }
}

impl<S: Simd> Lanes<'_, S> {
    /// Applies `dice` highest first, until nobody is left. Gives the number who died, and counts
    /// them unless it is the crash.
    #[inline(never)]
    pub(super) fn suffer(&mut self, cause: Cause, dice: &Hands<S>) -> Column<S> {
        self.simd.run(
            #[inline(always)]
            || {
                let tables = self.p.tables.clone();
                let keys = if cause == Cause::Combat { self.p.ground() } else { self.p.zone };
                let mut members = Column::all(self.simd, 0);
                for result in &tables.results(cause).0 {
                    let mut left = dice[result.face].only(self.p.is_alive());
                    while left.is_nonzero().any() {
                        let died = self.p.apply(result, &keys, &mut left);
                        // Salvage is counted die by die, so its losses have no limit.
                        if cause == Cause::Salvage {
                            self.count_lost(cause, died);
                        }
                        members += died;
                    }
                }
                if !matches!(cause, Cause::Salvage | Cause::Crash) {
                    self.count_lost(cause, members);
                }
                members
            },
        )
    }
}

impl<S: Simd> Positions<'_, S> {
    /// Applies one of the dice that are `left` in each lane, or all if they add up, and leaves none
    /// where the squad is wiped out. Gives the number who died.
    #[inline(never)]
    pub(super) fn apply(
        &mut self,
        result: &FaceResult,
        keys: &Column<S>,
        left: &mut Column<S>,
    ) -> Column<S> {
        keys.simd.run(
            #[inline(always)]
            || {
                let limits = self.game.limits;
                let scale = if result.adds_up { *left } else { left.is_nonzero().times(u8::MAX) };
                let mut members = self.squad_size();
                for (part, amounts) in &result.parts {
                    let amount = amounts.get(*keys) & scale;
                    match part {
                        Part::GainSupplies => {
                            self.supplies = (self.supplies + amount).min(limits.supplies)
                        }
                        Part::LoseSupplies => self.supplies -= amount,
                        Part::GainAmmo => self.ammo = (self.ammo + amount).min(limits.ammo),
                        Part::LoseAmmo => self.ammo -= amount,
                        Part::Recruit => {
                            members = (members + amount).min(limits.squad);
                            self.active = members - self.wounded;
                        }
                        Part::Heal => self.heal(amount),
                        Part::Wound => self.take_wounds(amount),
                        Part::KillWounded => self.kill_wounded(amount),
                        Part::KillActive => self.kill_active(amount),
                        Part::Move => self.shift(amount),
                    }
                }
                *left = (*left - if result.adds_up { u8::MAX } else { 1 }).only(self.is_alive());
                members - self.squad_size()
            },
        )
    }

    #[inline(always)]
    pub(super) fn heal(&mut self, times: Column<S>) {
        self.active += times.min(self.wounded);
        self.wounded -= times;
    }

    #[inline(always)]
    fn take_wounds(&mut self, wounds: Column<S>) {
        let newly_wounded = wounds.min(self.active);
        self.active -= newly_wounded;
        self.wounded = self.wounded + newly_wounded - (wounds - newly_wounded);
    }

    /// Once the wounded are dead, every two kill an active member.
    #[inline(always)]
    fn kill_wounded(&mut self, times: Column<S>) {
        let rest = times - self.wounded;
        self.active -= rest.half();
        let newly_wounded = (rest & 1).min(self.active);
        self.active -= newly_wounded;
        self.wounded = self.wounded - times + newly_wounded;
    }

    #[inline(always)]
    fn kill_active(&mut self, times: Column<S>) {
        self.wounded -= times - self.active;
        self.active -= times;
    }

    /// `spaces` are signed. An effect moves the squad neither onto the Checkpoint, nor onto a path
    /// that it has not chosen.
    #[inline(always)]
    fn shift(&mut self, spaces: Column<S>) {
        let is_back = spaces.exceeds(i8::MAX.cast_unsigned());
        let back = (Column::all(spaces.simd, u8::MAX) - spaces + 1).only(is_back).min(self.space);
        self.move_by(spaces.only(!is_back).min(self.to_go - 1).min(self.fork - self.space), back);
    }
}
