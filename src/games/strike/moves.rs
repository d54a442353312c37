//! Which pieces can move, and each one's results: paths that end alike are one move.

use smallvec::SmallVec;

use super::board::Board;
use super::paths::{Lengths, Level, SHORTEST_LOOP, Tracer};
use super::position::Position;
use super::{Arm, Choice, Strike};
use crate::engine::{Visit, vectorised};

#[derive(Default)]
pub(super) struct Results {
    /// Where it can end without jumping an enemy.
    pub plain: Board,
    /// Each set of enemy choppers that it can jump, as in [`Choice::jumped`], and where it then ends.
    pub jumps: SmallVec<[(u16, Board); 4]>,
}

impl Strike {
    #[inline(always)]
    pub(super) fn level(&self, p: &Position, arm: Arm, lifted: Board) -> Level {
        let (friends, enemies) = (p.own(arm) - lifted, p.enemy(arm));
        Level { empty: self.levels[arm as usize] - friends - enemies, friends, enemies }
    }

    /// Traces the paths of one of the moving side's pieces; see [`Tracer::arrive`].
    #[inline(always)]
    pub(super) fn trace(
        &self,
        p: &Position,
        piece: Choice,
        lengths: Lengths,
        arrive: impl FnMut(u8, Board, Board) -> Visit,
    ) -> Visit {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                let (game, level) = (self, self.level(p, piece.arm, Board::of(piece.square)));
                match piece.arm {
                    Arm::Chopper => {
                        Tracer::<_, true> { game, lengths, arrive }.trace(&level, piece.square)
                    }
                    Arm::Jeep => {
                        Tracer::<_, false> { game, lengths, arrive }.trace(&level, piece.square)
                    }
                }
            },
        )
    }

    pub(super) fn results(&self, p: &Position, piece: Choice) -> Results {
        let (mut results, enemies) = (Results::default(), p.enemy(piece.arm));
        let _ = self.trace(
            p,
            piece,
            1 << p.spaces,
            #[inline(always)]
            |_, spared, ends| {
                if (enemies - spared).is_empty() {
                    results.plain |= ends;
                } else {
                    results.add_jumps(enemies, spared, ends);
                }
                Visit::Continue(())
            },
        );
        results
    }

    /// The squares from which one of the moving side's pieces might strike on `targets` with up to
    /// so many spaces. A chopper that comes next to an enemy chopper might go on anywhere.
    #[inline(always)]
    pub(super) fn range_of(&self, p: &Position, arm: Arm, targets: Board, spaces: u8) -> Board {
        match arm {
            Arm::Jeep => targets.widened(spaces),
            Arm::Chopper => {
                (targets | p.enemy(arm)).widened(spaces * (3 - self.rulings.own_jump_cost) + 1)
            }
        }
    }

    /// The side's pieces of one arm that have not moved, and have a full path.
    #[inline(always)]
    pub(super) fn movable(&self, p: &Position, arm: Arm) -> Board {
        let mut movable = p.own(arm) - p.moved[arm as usize];
        let may_circle = !self.rulings.no_revisit || p.spaces <= SHORTEST_LOOP;
        let sure = if may_circle {
            self.level(p, arm, Board::EMPTY).in_loops().neighbours()
        } else {
            Board::EMPTY
        };
        let _ = (movable - sure).visit(|square| {
            let piece = Choice { arm, square, jumped: 0 };
            if self.trace(p, piece, 1 << p.spaces, |_, _, _| Visit::Break(())).is_continue() {
                movable = movable - Board::of(square);
            }
            Visit::Continue(())
        });
        movable
    }
}

impl Results {
    #[inline(never)]
    fn add_jumps(&mut self, enemies: Board, spared: Board, ends: Board) {
        let jumped =
            (enemies - spared).squares().map(|square| 1 << enemies.count_before(square)).sum();
        match self.jumps.iter_mut().find(|(known, _)| *known == jumped) {
            Some((_, known)) => *known |= ends,
            None => self.jumps.push((jumped, ends)),
        }
    }

    pub fn iter(&self, arm: Arm) -> impl Iterator<Item = Choice> {
        let groups = [(0, self.plain)].into_iter().chain(self.jumps.iter().copied());
        groups.flat_map(move |(jumped, ends)| {
            ends.squares().map(move |square| Choice { arm, square, jumped })
        })
    }
}

impl Position {
    /// The enemy choppers and jeeps that a move destroys, if its HIT is called.
    #[inline]
    pub(super) fn kills(&self, result: Choice) -> [u32; 2] {
        let there = |arm| self.enemy(arm).contains(result.square);
        // A chopper can end only where an enemy chopper was by having jumped it.
        let shot_down = result.arm == Arm::Jeep && there(Arm::Chopper);
        [result.jumped.count_ones() + u32::from(shot_down), there(Arm::Jeep).into()]
    }
}
