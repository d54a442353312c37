//! Where a piece can go. Paths are traced for several lengths at once.

use super::Strike;
use super::board::{Board, Direction, Square};
use crate::engine::{Visit, vectorised};

/// The length of the shortest path that returns to its start, which goes round a 2 by 2 block.
pub(super) const SHORTEST_LOOP: u8 = 4;

/// A set of path lengths, with a bit for each.
pub(super) type Lengths = u16;

/// The air or the ground, as the moving piece sees it. Its own square counts as empty.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub empty: Board,
    pub friends: Board,
    pub enemies: Board,
}

/// Traces a chopper's paths if `FLIES`, and else a jeep's.
pub(super) struct Tracer<'a, Arrive, const FLIES: bool> {
    pub game: &'a Strike,
    pub lengths: Lengths,
    /// Called with a path length, the enemies on the level that were not jumped, and the squares
    /// where such paths end. It may get the same result more than once.
    pub arrive: Arrive,
}

/// The squares that paths have reached so far, by the direction of their last step.
type Frontier = [Board; 4];

#[inline(always)]
fn union(frontier: &Frontier) -> Board {
    frontier[0] | frontier[1] | frontier[2] | frontier[3]
}

/// Works `each` out for the four directions, as constants.
macro_rules! each_direction {
    (|$direction:ident| $each:expr) => {
        each_direction!($direction, $each, 0 1 2 3)
    };
    ($direction:ident, $each:expr, $($value:literal)*) => {
        [$({ let $direction: Direction = $value; $each }),*]
    };
}

impl<Arrive: FnMut(u8, Board, Board) -> Visit, const FLIES: bool> Tracer<'_, Arrive, FLIES> {
    #[inline(always)]
    pub fn trace(&mut self, level: &Level, start: Square) -> Visit {
        if self.game.rulings.no_revisit {
            self.walk(level, start, None, 0, Board::EMPTY)
        } else {
            self.spread(level, [Board::of(start); 4], 0)
        }
    }

    /// All paths that never turn straight back, a space at a time. Each enemy jumped starts a
    /// branch of its own, since it leaves the board at once.
    #[inline(always)]
    fn spread(&mut self, level: &Level, mut frontier: Frontier, mut spent: u8) -> Visit {
        let mut over_friends = [Board::EMPTY; 4];
        while self.lengths >> spent > 1 {
            spent += 1;
            let ahead = Level::ahead(&frontier);
            frontier =
                level.step::<FLIES>(&ahead, &mut over_friends, self.game.rulings.own_jump_cost);
            let met = union(&ahead) & level.enemies;
            if FLIES && !met.is_empty() {
                self.spread_by_jumps(level, &ahead, spent)?;
            }
            if self.lengths >> spent & 1 == 1 {
                self.end(
                    level,
                    if FLIES { union(&frontier) } else { union(&frontier) | met },
                    spent,
                )?;
            }
        }
        Visit::Continue(())
    }

    #[inline(never)]
    fn spread_by_jumps(&mut self, level: &Level, ahead: &Frontier, spent: u8) -> Visit {
        for (direction, &ahead) in ahead.iter().enumerate() {
            (ahead & level.enemies).visit(|victim| {
                let Some((after, landing)) = level.after_jump(victim, direction) else {
                    return Visit::Continue(());
                };
                let mut frontier = [Board::EMPTY; 4];
                frontier[direction] = Board::of(landing);
                self.end(&after, frontier[direction], spent)?;
                vectorised(
                    self.game.arch,
                    #[inline(always)]
                    || self.spread(&after, frontier, spent),
                )
            })?;
        }
        Visit::Continue(())
    }

    /// All paths that never end a step where an earlier one did, one by one.
    fn walk(
        &mut self,
        level: &Level,
        at: Square,
        last: Option<Direction>,
        spent: u8,
        visited: Board,
    ) -> Visit {
        let visited = visited | Board::of(at);
        for direction in (0..4).filter(|direction| last != Some(direction ^ 2)) {
            let Some(next) = at.next(direction) else { continue };
            let own_jump_cost = self.game.rulings.own_jump_cost;
            let mut go = |level: &Level, to: Square, spent: u8| {
                if !visited.contains(to) {
                    self.end(level, Board::of(to), spent)?;
                    if self.lengths >> spent > 1 {
                        self.walk(level, to, Some(direction), spent, visited)?;
                    }
                }
                Visit::Continue(())
            };
            if level.empty.contains(next) {
                go(level, next, spent + 1)?;
            } else if level.enemies.contains(next) && !FLIES {
                self.end(level, Board::of(next), spent + 1)?;
            } else if let Some((after, landing)) =
                level.after_jump(next, direction).filter(|_| FLIES)
            {
                let cost = if level.friends.contains(next) { own_jump_cost } else { 1 };
                go(&after, landing, spent + cost)?;
            }
        }
        Visit::Continue(())
    }

    #[inline(always)]
    fn end(&mut self, level: &Level, squares: Board, spent: u8) -> Visit {
        if self.lengths >> spent & 1 == 0 || squares.is_empty() {
            return Visit::Continue(());
        }
        self.close(level, squares, spent, if FLIES { self.game.rulings.closing_jumps } else { 0 })
    }

    /// Ends on `squares`, or after free jumps from there.
    #[inline(always)]
    fn close(&mut self, level: &Level, squares: Board, spent: u8, jumps_left: u8) -> Visit {
        (self.arrive)(spent, level.enemies, squares)?;
        if jumps_left == 0 || (squares.neighbours() & level.enemies).is_empty() {
            return Visit::Continue(());
        }
        self.close_by_jumps(level, squares, spent, jumps_left)
    }

    #[inline(never)]
    fn close_by_jumps(
        &mut self,
        level: &Level,
        squares: Board,
        spent: u8,
        jumps_left: u8,
    ) -> Visit {
        let open =
            each_direction!(|d| squares.shifted(d) & level.enemies & level.empty.shifted(d ^ 2));
        for (direction, victims) in open.into_iter().enumerate() {
            victims.visit(|victim| {
                let (after, landing) =
                    level.after_jump(victim, direction).expect("its landing is empty");
                self.close(&after, Board::of(landing), spent, jumps_left - 1)
            })?;
        }
        Visit::Continue(())
    }
}

impl Level {
    /// The squares that the next step leads to, whatever is there.
    #[inline(always)]
    pub fn ahead(frontier: &Frontier) -> Frontier {
        each_direction!(|d| (frontier[d] | frontier[d ^ 1] | frontier[d ^ 3]).shifted(d))
    }

    /// Where paths are after one more space, without jumping an enemy. `over_friends` holds the
    /// landings of jumps that take a second space.
    #[inline(always)]
    pub fn step<const FLIES: bool>(
        &self,
        ahead: &Frontier,
        over_friends: &mut Frontier,
        own_jump_cost: u8,
    ) -> Frontier {
        let stepped = each_direction!(|d| ahead[d] & self.empty);
        if !FLIES {
            return stepped;
        }
        let landings = each_direction!(|d| (ahead[d] & self.friends).shifted(d) & self.empty);
        let landed =
            if own_jump_cost == 1 { landings } else { std::mem::replace(over_friends, landings) };
        each_direction!(|d| stepped[d] | landed[d])
    }

    /// The level after a jump over the piece on `over`, and the landing, if that is empty.
    #[inline]
    pub fn after_jump(&self, over: Square, direction: Direction) -> Option<(Self, Square)> {
        let landing = over.next(direction).filter(|&landing| self.empty.contains(landing))?;
        let victim = self.enemies & Board::of(over);
        Some((
            Self { empty: self.empty | victim, enemies: self.enemies - victim, ..*self },
            landing,
        ))
    }

    /// The squares of the empty 2 by 2 blocks, round which a path can go on for ever.
    #[inline(always)]
    pub fn in_loops(&self) -> Board {
        let pairs = self.empty & self.empty.shifted(0);
        let corners = pairs & pairs.shifted(1);
        let tops = corners | corners.shifted(2);
        tops | tops.shifted(3)
    }
}
