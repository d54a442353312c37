//! The players' decisions, and their answers.

use super::{Arm, Square};

/// The kinds of decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Where on the back row the next piece starts.
    Place,
    /// Which piece moves next.
    Piece,
    /// Where it ends, and what it jumps on the way.
    Move,
}

impl From<Decision> for usize {
    #[inline]
    fn from(decision: Decision) -> Self {
        decision as Self
    }
}

/// An answer to any [`Decision`]: a piece on a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// The kind of piece.
    pub arm: Arm,
    /// Where it is placed, stands or ends its move.
    pub square: Square,
    /// A bit for each enemy chopper that the move jumps, in the order of
    /// [`Position::squares`](super::Position::squares).
    pub jumped: u16,
}
