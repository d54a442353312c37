//! The rulings, case by case. Capitals are the mover's pieces, and the first piece listed moves.

mod distances;
mod enumerator;
mod paths;
mod turns;

use super::board::Board;
use super::*;
use crate::plugin::rules_with;

/// An empty board of 16 by 16, but for a lake on (3, 5).
fn open_field(settings: &[&str]) -> Strike {
    let row = |row| if row == 5 { "...~............ " } else { "................ " };
    let board = format!("board={}", (0..16).rev().map(row).collect::<String>());
    rules_with(&[&[board.as_str()], settings].concat())
}

/// From a list such as `C0,0 c0,1`, with Light to move `spaces`.
fn position(pieces: &str, spaces: u8) -> Position {
    let mut p = Position { spaces, ..Position::default() };
    for (index, piece) in pieces.split(' ').enumerate() {
        let (letter, (x, y)) = (&piece[..1], piece[1..].split_once(',').unwrap());
        let (arm, square) = (
            if "Cc".contains(letter) { Arm::Chopper } else { Arm::Jeep },
            Square::new(x.parse().unwrap(), y.parse().unwrap()),
        );
        p.pieces[usize::from("cj".contains(letter))][arm as usize] |= Board::of(square);
        if index == 0 {
            p.piece = Choice { arm, square, jumped: 0 };
        }
    }
    p
}
