//! The state of one game.

use super::board::{Board, Square};
use super::{Arm, Choice, Strike};
use crate::engine::first_fault;

/// A position in Chopper Strike. What a phase no longer needs is cleared when it ends, so that
/// positions with the same future are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) phase: Phase,
    /// The side that places or moves, and in the end the winner.
    pub(super) side: u8,
    /// By side and arm.
    pub(super) pieces: [[Board; 2]; 2],
    /// By arm, the side's pieces that have moved in this turn.
    pub(super) moved: [Board; 2],
    pub(super) moves_left: u8,
    pub(super) spaces: u8,
    /// The piece that is moving.
    pub(super) piece: Choice,
    /// By arm, the squares of the present decision's choices, except for moves that jump an enemy.
    /// This and `can_jump` follow from the other fields, and are stored so that paths are traced
    /// only once.
    pub(super) options: [Board; 2],
    pub(super) can_jump: bool,
}

/// What the position is waiting at, in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Phase {
    #[default]
    Place,
    NewTurn,
    PiecesDie,
    SpacesDie,
    NextMove,
    Piece,
    Move,
    Hit,
    Over,
}

impl Position {
    /// The squares of a side's pieces of one arm.
    pub fn squares(&self, side: usize, arm: Arm) -> impl Iterator<Item = Square> {
        self.pieces[side][arm as usize].squares()
    }

    /// The spaces that each piece must move in this turn.
    pub fn spaces(&self) -> u8 {
        self.spaces
    }

    #[inline(always)]
    pub(super) fn side(&self) -> usize {
        usize::from(self.side & 1)
    }

    #[inline(always)]
    pub(super) fn own(&self, arm: Arm) -> Board {
        self.pieces[self.side()][arm as usize]
    }

    #[inline(always)]
    pub(super) fn enemy(&self, arm: Arm) -> Board {
        self.pieces[1 - self.side()][arm as usize]
    }

    #[inline(always)]
    pub(super) fn remove_enemies(&mut self, arm: Arm, squares: Board) {
        self.pieces[1 - self.side()][arm as usize] = self.enemy(arm) - squares;
    }

    /// Takes the side's piece from one square to another, and does no more.
    #[inline(always)]
    pub(super) fn shift(&mut self, arm: Arm, from: Square, to: Square) {
        self.pieces[self.side()][arm as usize] = (self.own(arm) - Board::of(from)) | Board::of(to);
    }

    /// The enemy choppers that a move jumps.
    #[inline]
    pub(super) fn jumped_by(&self, result: Choice) -> Board {
        let choppers = self.enemy(Arm::Chopper).squares().enumerate();
        choppers
            .filter(|(index, _)| result.jumped >> index & 1 == 1)
            .map(|(_, square)| square)
            .collect()
    }

    #[inline(always)]
    pub(super) fn has_won(&self) -> bool {
        self.enemy(Arm::Chopper).is_empty() || self.enemy(Arm::Jeep).is_empty()
    }
}

impl Strike {
    pub(super) fn check_position(&self, p: &Position) -> Result<(), String> {
        let arms = |holds: &dyn Fn(Arm, usize) -> bool| {
            Arm::BOTH.iter().all(|&arm| holds(arm, arm as usize))
        };
        let is_playing = !matches!(p.phase, Phase::Place | Phase::Hit | Phase::Over);
        let may_share = self.rulings.missed_hit_chance > 0.0;
        first_fault([
            (
                arms(&|arm, _| (p.own(arm) & p.enemy(arm)).is_empty()),
                "two pieces share a square on one level",
            ),
            (
                arms(&|arm, level| ((p.own(arm) | p.enemy(arm)) - self.levels[level]).is_empty()),
                "a piece is off its level",
            ),
            (
                arms(&|arm, level| p.own(arm).len() <= self.forces[level][p.side()].into()),
                "there are too many pieces",
            ),
            (
                arms(&|arm, level| (p.moved[level] - p.own(arm)).is_empty()),
                "a piece that moved is gone",
            ),
            (
                may_share || arms(&|arm, _| (p.own(arm) & p.enemy(arm.other())).is_empty()),
                "a HIT was missed",
            ),
            (
                !is_playing || arms(&|arm, _| !p.own(arm).is_empty() && !p.enemy(arm).is_empty()),
                "a beaten side plays on",
            ),
        ])
    }
}
