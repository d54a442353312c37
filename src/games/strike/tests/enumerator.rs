//! Every path, one at a time, as the rulings describe it. It shares no logic with the bitboards.

use std::collections::BTreeSet;

use super::*;

pub type Spot = (i32, i32);

/// A final square, and the enemies destroyed, each as its level and square.
pub type Fate = (Spot, BTreeSet<(usize, Spot)>);

const DIRECTIONS: [Spot; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const AIR: usize = 0;
const GROUND: usize = 1;

#[derive(Clone)]
struct Journey<'a> {
    game: &'a Strike,
    level: usize,
    /// By level.
    friends: [Vec<Spot>; 2],
    enemies: [Vec<Spot>; 2],
    /// The start, and where each step or jump ended.
    stops: Vec<Spot>,
    last: Spot,
    destroyed: BTreeSet<(usize, Spot)>,
}

pub fn spot(square: Square) -> Spot {
    (square.column() as i32, square.row() as i32)
}

pub fn fates(game: &Strike, p: &Position, piece: Choice, spaces: u8) -> BTreeSet<Fate> {
    let [mut friends, enemies] = [p.side(), 1 - p.side()]
        .map(|side| Arm::BOTH.map(|arm| p.squares(side, arm).map(spot).collect::<Vec<_>>()));
    let (level, start, mut found) = (piece.arm as usize, spot(piece.square), BTreeSet::new());
    friends[level].retain(|&friend| friend != start);
    Journey {
        game,
        level,
        friends,
        enemies,
        stops: vec![start],
        last: (0, 0),
        destroyed: BTreeSet::new(),
    }
    .go_on(spaces, &mut found);
    found
}

impl Journey<'_> {
    fn here(&self) -> Spot {
        *self.stops.last().unwrap()
    }

    fn is_free(&self, to: Spot) -> bool {
        let terrain =
            self.game.rows.get(to.1 as usize).and_then(|row| row.chars().nth(to.0 as usize));
        let is_occupied =
            self.friends[self.level].contains(&to) || self.enemies[self.level].contains(&to);
        terrain.is_some_and(|terrain| self.level == AIR || terrain == '.') && !is_occupied
    }

    fn destroy(&mut self, level: usize, at: Spot) {
        if self.enemies[level].contains(&at) {
            self.enemies[level].retain(|&enemy| enemy != at);
            self.destroyed.insert((level, at));
        }
    }

    fn after(&self, direction: Spot, over: Spot, to: Spot) -> Self {
        let mut next =
            Self { last: direction, stops: [&self.stops[..], &[to]].concat(), ..self.clone() };
        next.destroy(self.level, over);
        next
    }

    fn go_on(&self, spaces: u8, found: &mut BTreeSet<Fate>) {
        let ((x, y), rulings) = (self.here(), &self.game.rulings);
        if spaces == 0 {
            return self.finish(rulings.closing_jumps, found);
        }
        for (dx, dy) in DIRECTIONS.into_iter().filter(|&(dx, dy)| (-dx, -dy) != self.last) {
            let (next, beyond) = ((x + dx, y + dy), (x + 2 * dx, y + 2 * dy));
            let (is_enemy, is_friend) = (
                self.enemies[self.level].contains(&next),
                self.friends[self.level].contains(&next),
            );
            let can_jump = self.level == AIR && self.is_free(beyond);
            let (to, cost) = match () {
                () if self.is_free(next) => (next, 1),
                () if self.level == GROUND && is_enemy && spaces == 1 => (next, 1),
                () if can_jump && is_enemy => (beyond, 1),
                () if can_jump && is_friend => (beyond, rulings.own_jump_cost),
                () => continue,
            };
            if cost <= spaces && !(rulings.no_revisit && self.stops.contains(&to)) {
                self.after((dx, dy), next, to).go_on(spaces - cost, found);
            }
        }
    }

    fn finish(&self, free_jumps: u8, found: &mut BTreeSet<Fate>) {
        let ((x, y), mut hit) = (self.here(), self.clone());
        hit.destroy(1 - self.level, (x, y));
        found.insert(((x, y), hit.destroyed));
        for (dx, dy) in DIRECTIONS {
            let (next, beyond) = ((x + dx, y + dy), (x + 2 * dx, y + 2 * dy));
            if self.level == AIR
                && free_jumps > 0
                && self.enemies[AIR].contains(&next)
                && self.is_free(beyond)
            {
                self.after((dx, dy), next, beyond).finish(free_jumps - 1, found);
            }
        }
    }
}
