//! One path that a move can have taken, for a replay to show. The rules keep only where it ends.

use super::board::{Board, Direction, Square};
use super::paths::Level;
use super::{Arm, Choice, Position, Strike};

/// A path so far.
#[derive(Clone, Copy)]
struct Progress {
    level: Level,
    at: Square,
    last: Option<Direction>,
    spent: u8,
    visited: Board,
}

struct Search<'a> {
    game: &'a Strike,
    flies: bool,
    spaces: u8,
    goal: Square,
    /// The enemies on its level that the move does not jump.
    spared: Board,
    route: Vec<Square>,
}

impl Strike {
    /// The squares on which the piece that has just moved landed, in order. `p` is as the event of
    /// its move left it.
    pub(super) fn route(&self, p: &Position, from: Square, jumped: u16) -> Vec<Square> {
        let (arm, goal) = (p.piece.arm, p.piece.square);
        let level = self.level(p, arm, Board::of(goal));
        let spared = level.enemies - p.jumped_by(Choice { jumped, ..p.piece });
        let mut search = Search {
            game: self,
            flies: arm == Arm::Chopper,
            spaces: p.spaces,
            goal,
            spared,
            route: Vec::new(),
        };
        search.go_on(Progress { level, at: from, last: None, spent: 0, visited: Board::of(from) });
        search.route
    }
}

impl Search<'_> {
    /// Whether the move can be finished from here. If so, `route` has the rest of it.
    fn go_on(&mut self, so_far: Progress) -> bool {
        let Progress { level, at, last, spent, .. } = so_far;
        if spent == self.spaces {
            return self.close(
                level,
                at,
                if self.flies { self.game.rulings.closing_jumps } else { 0 },
            );
        }
        (0..4).filter(|direction| last != Some(direction ^ 2)).any(|direction| {
            self.step(so_far, direction)
                .is_some_and(|next| self.through(next.at, |search| search.go_on(next)))
        })
    }

    fn step(&self, so_far: Progress, direction: Direction) -> Option<Progress> {
        let Progress { level, at, spent, visited, .. } = so_far;
        let next = at.next(direction)?;
        let captures = !self.flies && next == self.goal && spent + 1 == self.spaces;
        let ((level, at), cost) = match level.friends.contains(next) {
            _ if level.empty.contains(next) || captures => ((level, next), 1),
            _ if !self.flies => return None,
            true => (level.after_jump(next, direction)?, self.game.rulings.own_jump_cost),
            false => (level.after_jump(next, direction)?, 1),
        };
        let is_allowed =
            spent + cost <= self.spaces && !(self.game.rulings.no_revisit && visited.contains(at));
        is_allowed.then_some(Progress {
            level,
            at,
            last: Some(direction),
            spent: spent + cost,
            visited: visited | Board::of(at),
        })
    }

    /// The free jumps that may follow.
    fn close(&mut self, level: Level, at: Square, jumps_left: u8) -> bool {
        if at == self.goal && level.enemies == self.spared {
            return true;
        }
        let victims = (0..4).filter_map(|direction| Some((at.next(direction)?, direction)));
        let mut jumps = victims
            .filter(|&(victim, _)| jumps_left > 0 && level.enemies.contains(victim))
            .filter_map(|(victim, direction)| level.after_jump(victim, direction));
        jumps.any(|(after, landing)| {
            self.through(landing, |search| search.close(after, landing, jumps_left - 1))
        })
    }

    /// Keeps `square` in the route only if `finish` succeeds.
    fn through(&mut self, square: Square, finish: impl FnOnce(&mut Self) -> bool) -> bool {
        self.route.push(square);
        let is_finished = finish(self);
        self.route.truncate(self.route.len() - usize::from(!is_finished));
        is_finished
    }
}
