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
    /// The exact chance that the spaces die lets some enemy piece destroy the moving side's piece
    /// in one move from this position. What an earlier move of that turn would open up is not counted.
    pub(super) fn danger(&self, p: &Position, target: Choice) -> f64 {
        let theirs = Position { side: 1 - p.side, ..*p };
        let die = &self.spaces_die[theirs.side()];
        let mut safe: Lengths = die.iter().fold(0, |lengths, face| lengths | 1 << face);
        let choppers: SmallVec<[Square; SIDE]> = p.own(Arm::Chopper).squares().collect();
        for arm in [Arm::Jeep, Arm::Chopper] {
            for square in theirs.own(arm).squares() {
                let lengths = safe & self.lengths_in_range(&choppers, arm, square, target.square);
                if lengths == 0 {
                    continue;
                }
                let is_jumped = arm == Arm::Chopper && target.arm == Arm::Chopper;
                let _ = self.trace(
                    &theirs,
                    Choice { arm, square, jumped: 0 },
                    lengths,
                    #[inline(always)]
                    |length, spared, ends| {
                        let strikes = if is_jumped {
                            !spared.contains(target.square)
                        } else {
                            ends.contains(target.square)
                        };
                        safe &= !(Lengths::from(strikes) << length);
                        if safe & lengths == 0 { Visit::Break(()) } else { Visit::Continue(()) }
                    },
                );
            }
        }
        let deadly = die.iter().filter(|&&face| safe >> face & 1 == 0).count();
        deadly as f64 / die.len() as f64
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

    /// The danger to the moving piece after a move whose HIT is called, and 0 if that wins.
    pub(super) fn danger_after(&self, p: &Position, result: Choice) -> f64 {
        let mut after = *p;
        after.remove_enemies(Arm::Chopper, p.jumped_by(result));
        after.shift(result.arm, p.piece.square, result.square);
        Arm::BOTH.into_iter().for_each(|arm| after.remove_enemies(arm, Board::of(result.square)));
        if after.has_won() { 0.0 } else { self.danger(&after, result) }
    }
}
