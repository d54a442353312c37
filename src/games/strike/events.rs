//! What the rules report to tallies and replays.

use super::{Arm, Square};

/// Something that happened in a game. What it holds is private.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event(pub(super) Happening);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    TurnBegan,
    Rolled,
    Moved { from: Square },
    Destroyed { arm: Arm, square: Square, how: Attack },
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
