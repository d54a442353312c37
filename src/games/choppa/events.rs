//! What the rules report to tallies and replays.

use crate::engine::Hand;

/// Something that happened in a game. What it holds is private.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event(pub(super) Happening);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    EnteredZone,
    TurnBegan,
    Rolled(Hand),
    RolledBatch(Batch, Hand),
    Rerolled(u8),
    Salvaged {
        face: u8,
        died: u8,
    },
    Marched {
        steps: u8,
        spare: u8,
    },
    /// `firepower_roll` is 0 unless its firepower is rolled.
    Contact {
        face: u8,
        firepower_roll: u8,
    },
    Avoided,
    Fired {
        dice: Hand,
        hits: u16,
    },
    Killed {
        boss: bool,
    },
    FightsOn,
    EnemyLeft,
    Suffered {
        cause: Cause,
        face: u8,
    },
    Lost {
        cause: Cause,
        members: u8,
    },
    ReachedCheckpoint,
    Paid {
        due: u8,
        paid: u8,
    },
    /// The condition for leaving does not hold.
    HeldBack,
    /// `number` is the trigger's place in its zone.
    Triggered {
        number: u8,
        dice: Hand,
    },
    TriggerApplied {
        number: u8,
        face: u8,
        change: Change,
    },
}

/// What came of an effect, within the limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Change {
    pub died: u8,
    /// In the order of [`Change::NAMES`].
    pub rises: [i16; 5],
}

impl Change {
    pub const NAMES: [&str; 5] = ["supplies", "ammo", "active", "wounded", "spaces"];
}

/// What can cost the squad a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Salvage,
    Combat,
    Recovery,
    Shortage,
    Event,
    Trigger,
    Crash,
}

/// What dice are rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Batch {
    Crash,
    Salvage,
    Injury,
    Recovery,
    Shortage,
    Event,
}
