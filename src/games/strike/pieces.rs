//! The two sides, and their two kinds of piece.

/// The seats, in order.
pub(super) const SIDES: [&str; 2] = ["light", "dark"];

/// The two kinds of piece, each on a level of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Arm {
    /// In the air.
    #[default]
    Chopper,
    /// On the ground.
    Jeep,
}

impl Arm {
    pub(super) const BOTH: [Self; 2] = [Self::Chopper, Self::Jeep];
    pub(super) const NAMES: [&str; 2] = ["chopper", "jeep"];

    #[inline]
    pub(super) fn other(self) -> Self {
        if self == Self::Chopper { Self::Jeep } else { Self::Chopper }
    }
}
