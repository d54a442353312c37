//! The squad's members, and what the tables do to them.

use bytemuck::NoUninit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(C)]
pub(super) struct Squad {
    pub active: u8,
    pub wounded: u8,
}

/// What a plain result of a table does to one member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    None,
    Wound,
    KillWounded,
    KillActive,
    Heal,
}

// Results are random, so these methods use arithmetic where a branch would be mispredicted.
impl Squad {
    #[inline]
    pub fn size(self) -> u8 {
        self.active + self.wounded
    }

    #[inline]
    pub fn is_wiped_out(self) -> bool {
        self.size() == 0
    }

    /// Applies a result. It does nothing to a squad that is wiped out.
    #[inline]
    pub fn meet(&mut self, fate: Fate) {
        // The changes to the active and the wounded.
        const NOTHING: [i8; 2] = [0, 0];
        const ACTIVE_WOUNDED: [i8; 2] = [-1, 1];
        const ACTIVE_DIES: [i8; 2] = [-1, 0];
        const WOUNDED_DIES: [i8; 2] = [0, -1];
        const WOUNDED_HEALS: [i8; 2] = [1, -1];
        // A row for each fate, by whether there are: nobody, only active, only wounded, both.
        const EFFECTS: [[[i8; 2]; 4]; 5] = [
            [NOTHING, NOTHING, NOTHING, NOTHING],
            [NOTHING, ACTIVE_WOUNDED, WOUNDED_DIES, ACTIVE_WOUNDED],
            [NOTHING, ACTIVE_WOUNDED, WOUNDED_DIES, WOUNDED_DIES],
            [NOTHING, ACTIVE_DIES, WOUNDED_DIES, ACTIVE_DIES],
            [NOTHING, NOTHING, WOUNDED_HEALS, WOUNDED_HEALS],
        ];
        let present = usize::from(self.active > 0) + 2 * usize::from(self.wounded > 0);
        let [active, wounded] = EFFECTS[fate as usize][present];
        self.active = self.active.wrapping_add_signed(active);
        self.wounded = self.wounded.wrapping_add_signed(wounded);
    }

    /// As [`Fate::Wound`] this many times; gives the number who died.
    #[inline]
    pub fn take_wounds(&mut self, wounds: u8) -> u8 {
        let newly_wounded = wounds.min(self.active);
        self.active -= newly_wounded;
        self.wounded += newly_wounded;
        let died = (wounds - newly_wounded).min(self.wounded);
        self.wounded -= died;
        died
    }

    /// As [`Fate::KillWounded`] this many times. Once the wounded are dead, every two kill an active member.
    pub fn kill_wounded(&mut self, times: u8) {
        let rest = times.saturating_sub(self.wounded);
        self.wounded -= times - rest;
        self.active = self.active.saturating_sub(rest / 2);
        self.take_wounds((rest % 2).min(self.active));
    }

    /// As [`Fate::KillActive`] this many times.
    pub fn kill_active(&mut self, times: u8) {
        self.wounded = self.wounded.saturating_sub(times.saturating_sub(self.active));
        self.active = self.active.saturating_sub(times);
    }

    /// As [`Fate::Heal`] this many times.
    #[inline]
    pub fn heal(&mut self, times: u8) {
        let healed = times.min(self.wounded);
        (self.active, self.wounded) = (self.active + healed, self.wounded - healed);
    }
}
