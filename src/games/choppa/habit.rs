//! A way of playing one zone that overrules the policy, and a game that is played with it.

use smallvec::SmallVec;

pub(super) const TURNS_OF_FARMING: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Habit {
    /// For its first turns in the zone the squad keeps only Salvage and Command dice, and
    /// searches with the Command dice.
    Farm,
    Path(u8),
}

#[derive(Clone, Default)]
pub(super) struct GuidedGame {
    pub index: u64,
    /// With its zone.
    pub habit: Option<(u8, Habit)>,
    /// Playing it fills in the rest.
    pub is_won: bool,
    /// Those that it reached, in order.
    pub zones: SmallVec<[u8; 16]>,
    /// Each zone in which it chose a path, with that path.
    pub paths: SmallVec<[(u8, u8); 8]>,
}
