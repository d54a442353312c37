//! A game in words, with the board drawn at the start of each turn.

use super::board::Square;
use super::position::Phase;
use super::{Arm, Attack, Choice, Decision, Event, Happening, Position, SIDES, Strike};
use crate::input::{and_list, plural};
use crate::study::Narrated;

/// By side and arm.
const LETTERS: [[char; 2]; 2] = [['C', 'J'], ['c', 'j']];

fn name(arm: Arm) -> &'static str {
    Arm::NAMES[arm as usize]
}

impl Narrated for Strike {
    const CONSEQUENCES: &[&str] =
        &["destroying a chopper", "destroying a jeep", "losing a chopper", "losing a jeep"];
    const TURNS_AHEAD: u32 = 1;

    fn consequence(&self, p: &Position, Event(happening): Event, seat: usize) -> Option<usize> {
        let Happening::Destroyed { arm, .. } = happening else { return None };
        Some(2 * usize::from(p.side() != seat) + usize::from(arm == Arm::Jeep))
    }

    fn tell_event(&self, p: &Position, Event(happening): Event) -> String {
        let (side, enemy) = (SIDES[p.side()], SIDES[1 - p.side()]);
        match happening {
            Happening::TurnBegan | Happening::Won => self.draw(p),
            Happening::Rolled => format!(
                "{side} rolls {}, {} each.",
                plural(p.moves_left, "piece"),
                plural(p.spaces, "space")
            ),
            Happening::Moved { from, jumped } => {
                let route = self.route(p, from, jumped);
                let between: Vec<_> =
                    route[..route.len().saturating_sub(1)].iter().map(Square::to_string).collect();
                let by = if between.is_empty() {
                    String::new()
                } else {
                    format!(" by {}", between.join(" "))
                };
                format!("The {} moves from {from}{by} to {}.", name(p.piece.arm), p.piece.square)
            }
            Happening::Destroyed { arm, square, how } => {
                let fate = match (how, arm) {
                    (Attack::Jump, _) => "jumped",
                    (Attack::Capture, _) => "captured",
                    (Attack::Hit, Arm::Chopper) => "shot down",
                    (Attack::Hit, Arm::Jeep) => "bombed",
                    (Attack::LateHit, _) => "hit before the roll",
                };
                format!(
                    "The {enemy} {} on {square} is {fate}; {} left.",
                    name(arm),
                    p.enemy(arm).len()
                )
            }
            Happening::MissedHit => format!("{side} forgets to call HIT."),
            Happening::Stuck => "No other piece can move.".into(),
        }
    }

    fn tell_position(&self, p: &Position, _seat: usize) -> String {
        let turn = format!(
            "\n{} left, of {} each.",
            plural(p.moves_left, "move"),
            plural(p.spaces, "space")
        );
        let piece = format!(" The {} on {} is moving.", name(p.piece.arm), p.piece.square);
        let parts = [self.draw(p), turn, piece];
        parts[..1 + usize::from(p.phase >= Phase::Piece) + usize::from(p.phase == Phase::Move)]
            .concat()
    }

    fn tell_choice(&self, p: &Position, decision: Decision, choice: Choice) -> String {
        let (arm, square) = (name(choice.arm), choice.square);
        match decision {
            Decision::Place => format!("places a {arm} on {square}"),
            Decision::Piece => format!("picks the {arm} on {square}"),
            Decision::Move if choice.jumped == 0 => format!("goes to {square}"),
            Decision::Move => {
                format!("goes to {square}, jumping {}", and_list(p.jumped_by(choice).squares()))
            }
        }
    }
}

impl Strike {
    /// Two characters a square: the air, and then the ground.
    fn draw(&self, p: &Position) -> String {
        let piece = |arm: Arm, square| {
            (0..2)
                .find(|&side| p.pieces[side][arm as usize].contains(square))
                .map(|side| LETTERS[side][arm as usize])
        };
        let mut text = String::new();
        for (row, terrain) in self.rows.iter().enumerate().rev() {
            text += &format!("{:4}", row + 1);
            for (column, ground) in terrain.chars().enumerate() {
                let square = Square::new(column, row);
                text.extend([
                    ' ',
                    piece(Arm::Chopper, square).unwrap_or(' '),
                    piece(Arm::Jeep, square).unwrap_or(ground),
                ]);
            }
            text += match row {
                0 => "   C J: light\n",
                _ if row + 1 == self.rows.len() => "   c j: dark\n",
                _ => "\n",
            };
        }
        text + "    "
            + &('a'..='p')
                .take(self.width())
                .flat_map(|letter| [' ', ' ', letter])
                .collect::<String>()
    }
}
