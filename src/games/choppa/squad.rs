//! The squad's members, and what the tables do to them.

use bytemuck::NoUninit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(C)]
pub(super) struct Squad {
    pub active: u8,
    pub wounded: u8,
}

/// A result of the injury, shortage and event tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Harm {
    None,
    Wound,
    KillWounded,
    KillActive,
}

impl Harm {
    pub const WORDS: [(&str, Self); 4] = [
        ("none", Self::None),
        ("wound", Self::Wound),
        ("kill_wounded", Self::KillWounded),
        ("kill_active", Self::KillActive),
    ];
}

/// A result of the recovery table, for one wounded member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Recovery {
    Die,
    Stay,
    Recover,
}

impl Recovery {
    pub const WORDS: [(&str, Self); 3] =
        [("die", Self::Die), ("stay", Self::Stay), ("recover", Self::Recover)];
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
    pub fn suffer(&mut self, harm: Harm) {
        // The changes to the active and the wounded.
        const NOTHING: [i8; 2] = [0, 0];
        const ACTIVE_WOUNDED: [i8; 2] = [-1, 1];
        const ACTIVE_DIES: [i8; 2] = [-1, 0];
        const WOUNDED_DIES: [i8; 2] = [0, -1];
        // A row for each harm, by whether there are: nobody, only active, only wounded, both.
        const EFFECTS: [[[i8; 2]; 4]; 4] = [
            [NOTHING, NOTHING, NOTHING, NOTHING],
            [NOTHING, ACTIVE_WOUNDED, WOUNDED_DIES, ACTIVE_WOUNDED],
            [NOTHING, ACTIVE_WOUNDED, WOUNDED_DIES, WOUNDED_DIES],
            [NOTHING, ACTIVE_DIES, WOUNDED_DIES, ACTIVE_DIES],
        ];
        let present = usize::from(self.active > 0) + 2 * usize::from(self.wounded > 0);
        let [active, wounded] = EFFECTS[harm as usize][present];
        self.active = self.active.wrapping_add_signed(active);
        self.wounded = self.wounded.wrapping_add_signed(wounded);
    }

    /// As [`Harm::Wound`] this many times; gives the number who died.
    #[inline]
    pub fn take_wounds(&mut self, wounds: u8) -> u8 {
        let newly_wounded = wounds.min(self.active);
        self.active -= newly_wounded;
        self.wounded += newly_wounded;
        let died = (wounds - newly_wounded).min(self.wounded);
        self.wounded -= died;
        died
    }

    #[inline]
    pub fn tend(&mut self, result: Recovery) {
        self.wounded -= u8::from(result != Recovery::Stay);
        self.active += u8::from(result == Recovery::Recover);
    }
}
