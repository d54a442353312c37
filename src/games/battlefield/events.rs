//! What the rules report to tallies and replays.

use crate::engine::Hand;

/// Something that happened in a game. What it holds is private.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event(pub(super) Happening);

/// An event about a piece refers to the piece whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    Captured {
        team: usize,
        flag: u8,
    },
    RoundBegan,
    TankRoll(u8),
    Spawned {
        freezes: bool,
    },
    SprintRoll(u8),
    Held,
    Stopped {
        pins: bool,
    },
    FightRoll {
        team: usize,
        point: u8,
        dice: Hand,
        strength: u16,
    },
    /// `dies` has a value for each team.
    Fought {
        point: u8,
        dies: [bool; 2],
    },
    Died {
        team: usize,
        point: u8,
        pieces: u8,
    },
    LostTicket {
        team: usize,
    },
}
