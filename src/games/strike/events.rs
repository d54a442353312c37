//! What the rules report to tallies and replays.

use super::{Arm, Square};

/// Something that happened in a game. What it holds is private.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event(pub(super) Happening);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    TurnBegan,
    Rolled,
    /// It is told before any enemy is removed. `jumped` is as in a choice.
    Moved {
        from: Square,
        jumped: u16,
    },
    Destroyed {
        arm: Arm,
        square: Square,
        how: Attack,
    },
    MissedHit,
    Stuck,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Attack {
    Jump,
    Capture,
    Hit,
    /// On a square that was still shared when the turn began.
    LateHit,
}
