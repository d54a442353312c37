//! The game's actions, and the board as an observation has it.

use super::board::{Board, Square};
use super::position::{Phase, Position};
use super::{Arm, Choice, Strike};
use crate::plugin::{NO_ACTION, SpaceHooks};

pub(super) const SPACES: SpaceHooks<Strike> = SpaceHooks {
    actions: |game| {
        let others = (1..=OTHER_JUMPS).map(|number| format!("other jump {number}"));
        game.square_names(&["chopper", "jeep", "jump to"], ' ').chain(others).collect()
    },
    number: |game, _, choices, actions| game.number_choices(choices, actions),
    fields: |game| game.square_names(&PLANES, ':').map(|name| (name, 1)).collect(),
    observe: |game, p, seat, out| game.observe(p, seat, out),
};

const PLANES: [&str; 7] =
    ["chopper", "jeep", "enemy_chopper", "enemy_jeep", "moved_chopper", "moved_jeep", "moving"];
/// Of the jumps that end on one square, the first that destroys most goes by that square. The
/// rest are numbered in order, up to this many.
const OTHER_JUMPS: u32 = 64;

impl Strike {
    fn area(&self) -> usize {
        self.width() * self.rows.len()
    }

    fn place_of(&self, square: Square) -> usize {
        square.row() * self.width() + square.column()
    }

    fn square_names(&self, kinds: &[&str], separator: char) -> impl Iterator<Item = String> {
        let square = |place: usize| Square::new(place % self.width(), place / self.width());
        kinds.iter().flat_map(move |kind| {
            (0..self.area()).map(move |place| format!("{kind}{separator}{}", square(place)))
        })
    }

    fn number_choices(&self, choices: &[Choice], actions: &mut Vec<u32>) {
        let first_other = 3 * self.area() as u32;
        let mut others = first_other..first_other + OTHER_JUMPS;
        for choice in choices {
            let rivals = || choices.iter().rev().filter(|other| other.square == choice.square);
            let plane = match choice.jumped {
                0 => Some(choice.arm as usize),
                _ => (rivals().max_by_key(|other| other.jumped.count_ones()) == Some(choice))
                    .then_some(2),
            };
            let by_square =
                plane.map(|plane| (plane * self.area() + self.place_of(choice.square)) as u32);
            actions.push(by_square.or_else(|| others.next()).unwrap_or(NO_ACTION));
        }
    }

    fn observe(&self, p: &Position, seat: usize, out: &mut [f32]) {
        let moving = if p.phase == Phase::Move { Board::of(p.piece.square) } else { Board::EMPTY };
        let pieces = [seat, 1 - seat]
            .into_iter()
            .flat_map(|side| Arm::BOTH.map(|arm| p.pieces[side][arm as usize]));
        for (plane, board) in out.chunks_mut(self.area()).zip(pieces.chain(p.moved).chain([moving]))
        {
            board.squares().for_each(|square| plane[self.place_of(square)] = 1.0);
        }
    }
}
