//! The squad's members, and what the tables do to them.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    /// Applies a result to a squad that is not wiped out, and tells whether somebody died.
    /// With nobody active, any harm kills a wounded member; with nobody wounded, a result that
    /// would kill one wounds an active member instead.
    #[inline]
    pub fn suffer(&mut self, harm: Harm) -> bool {
        let (any_active, none_wounded) = (self.active > 0, self.wounded == 0);
        let wounds = (harm == Harm::Wound) | ((harm == Harm::KillWounded) & none_wounded);
        let active_is_wounded = any_active & wounds;
        let active_dies = any_active & (harm == Harm::KillActive);
        let wounded_dies = (harm != Harm::None) & !active_is_wounded & !active_dies;
        self.active -= u8::from(active_is_wounded | active_dies);
        self.wounded = self.wounded + u8::from(active_is_wounded) - u8::from(wounded_dies);
        active_dies | wounded_dies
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

    /// Applies a recovery result, and tells whether the member died.
    #[inline]
    pub fn tend(&mut self, result: Recovery) -> bool {
        self.wounded -= u8::from(result != Recovery::Stay);
        self.active += u8::from(result == Recovery::Recover);
        result == Recovery::Die
    }
}
