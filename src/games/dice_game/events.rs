//! What a player chooses in a game from a file, and what happens there.

use super::position::Address;

/// An answer to a decision: the place of a named choice, an amount, or the number of some dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub(super) i32);

/// Something that has happened in a [`DiceGame`](super::DiceGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event(pub(super) Happening);

/// Pools and decisions go by their places. The position is still at the instruction that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Happening {
    TurnBegins,
    Reached(Address),
    /// A counter has changed by so much.
    Changed(i32),
    Tallied(i32),
    Rolled(usize),
    /// By a rule, and not by choice. It has the number of the hand.
    SetAside(usize, i32),
    Gathered(usize),
    /// With the number that was looked up.
    Consulted(i32),
    Said,
    /// The only legal choice, which nobody is asked about.
    Forced(usize, Choice),
    NothingLegal(usize),
}
