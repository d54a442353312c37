//! What each face of a turn's dice stands for.

/// An enemy appears. This face cannot be rerolled.
pub const CONTACT: u8 = 1;
/// A roll on the zone's salvage table.
pub const SALVAGE: u8 = 2;
/// One space forward.
pub const MARCH: u8 = 3;
/// Towards avoiding a contact, or else a combat die.
pub const STEALTH: u8 = 4;
/// A combat die.
pub const ENGAGE: u8 = 5;
/// An extra die for any phase, or a reroll.
pub const COMMAND: u8 = 6;
