//! The chance that a piece can be shot in the enemy's next turn.

use smallvec::SmallVec;

use super::board::{Board, SIDE, Square};
use super::paths::Lengths;
use super::position::Position;
use super::{Arm, Choice, Strike};
use crate::engine::Visit;

/// Path lengths that are even, with a bit for each.
const EVEN: Lengths = 0x5555;

impl Strike {
    /// The faces of the spaces die that let some enemy piece destroy the moving side's piece in one
    /// move from this position. What an earlier move of that turn would open up is not counted.
    pub(super) fn deadly_faces_at(&self, p: &Position, target: Choice) -> i32 {
        let theirs = Position { side: 1 - p.side, ..*p };
        let safe = self.safe_from(&theirs, [true; 2], target, self.lengths[theirs.side()]);
        self.faces_outside(&theirs, safe)
    }

    /// How many faces of the moving side's spaces die are not among these lengths.
    #[inline]
    pub(super) fn faces_outside(&self, p: &Position, lengths: Lengths) -> i32 {
        self.spaces_die[p.side()].iter().map(|face| i32::from(!lengths >> face & 1)).sum()
    }

    /// Those of the `safe` lengths with which the moving side cannot destroy `target`. `arms` says
    /// which of its arms to try.
    pub(super) fn safe_from(
        &self,
        p: &Position,
        arms: [bool; 2],
        target: Choice,
        mut safe: Lengths,
    ) -> Lengths {
        let mut choppers = SmallVec::<[Square; SIDE]>::new();
        if arms[Arm::Chopper as usize] {
            let _ = p.enemy(Arm::Chopper).visit(|square| {
                choppers.push(square);
                Visit::Continue(())
            });
        }
        for arm in [Arm::Jeep, Arm::Chopper].into_iter().filter(|&arm| arms[arm as usize]) {
            let _ = p.own(arm).visit(|square| {
                let lengths = safe & self.lengths_in_range(&choppers, arm, square, target.square);
                if lengths != 0 {
                    safe &= !self.striking_lengths(
                        p,
                        Choice { arm, square, jumped: 0 },
                        target,
                        lengths,
                    );
                }
                Visit::Continue(())
            });
        }
        safe
    }

    #[inline(never)]
    fn striking_lengths(
        &self,
        p: &Position,
        piece: Choice,
        target: Choice,
        lengths: Lengths,
    ) -> Lengths {
        let (is_jumped, mut striking) =
            (piece.arm == Arm::Chopper && target.arm == Arm::Chopper, 0);
        let _ = self.trace(
            p,
            piece,
            lengths,
            #[inline(always)]
            |length, spared, ends| {
                let strikes = if is_jumped {
                    !spared.contains(target.square)
                } else {
                    ends.contains(target.square)
                };
                striking |= Lengths::from(strikes) << length;
                if striking == lengths { Visit::Break(()) } else { Visit::Continue(()) }
            },
        );
        striking
    }

    /// The path lengths with which a piece on `from` might reach `target`. This cheap bound saves
    /// tracing the others. `choppers` are those of the target's side.
    fn lengths_in_range(
        &self,
        choppers: &[Square],
        arm: Arm,
        from: Square,
        target: Square,
    ) -> Lengths {
        let at_least = |spaces: usize| Lengths::MAX.checked_shl(spaces as u32).unwrap_or(0);
        let distance = from.distance(target);
        if arm == Arm::Jeep {
            return at_least(distance) & EVEN << (distance % 2);
        }
        // Until it is next to one of the target's side, a chopper gains ground only by cheap jumps over friends.
        let gaps = choppers.iter().map(|&chopper| from.distance(chopper) - 1);
        at_least(gaps.fold(distance, usize::min) * usize::from(self.rulings.own_jump_cost) / 2)
    }

    /// The same for the moving piece after a move whose HIT is called, and 0 if that wins.
    pub(super) fn deadly_faces_after(&self, p: &Position, result: Choice) -> i32 {
        let mut after = *p;
        after.remove_enemies(Arm::Chopper, p.jumped_by(result));
        after.shift(result.arm, p.piece.square, result.square);
        Arm::BOTH.into_iter().for_each(|arm| after.remove_enemies(arm, Board::of(result.square)));
        if after.has_won() { 0 } else { self.deadly_faces_at(&after, result) }
    }
}
