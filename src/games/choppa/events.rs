//! What the rules report to tallies and replays.

use super::squad::Harm;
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
    Salvaged { face: u8, died: u8 },
    Marched { steps: u8, spare: u8 },
    Contact { face: u8 },
    Avoided,
    Fired { dice: Hand, hits: u16 },
    Killed { boss: bool },
    BossFightsOn,
    EnemyLeft,
    Harmed { cause: Cause, face: u8, harm: Harm },
    Lost { cause: Cause, members: u8 },
    ReachedCheckpoint,
    Tended { face: u8 },
    Paid { due: u8, paid: u8 },
}

/// The tables that can cost the squad a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Salvage,
    Combat,
    Recovery,
    Shortage,
    Event,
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
