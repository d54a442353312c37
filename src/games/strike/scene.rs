//! The board as the studio draws it.

use super::pieces::SIDES;
use super::position::{Phase, Position};
use super::{Arm, Strike};
use crate::data::scene::{BoardPiece, Counters, Scene, SceneBoard};
use crate::plugin::SceneHooks;

pub(super) const SCENES: SceneHooks<Strike> =
    SceneHooks { draw: Some(Strike::scene), ..SceneHooks::NONE };

impl Strike {
    fn scene(&self, p: &Position) -> Scene {
        let kind = |symbol| match symbol {
            '~' => "lake",
            '^' => "hill",
            _ => "ground",
        };
        let (mut scene, mut pieces) = (Scene::default(), Vec::new());
        for (seat, side) in SIDES.into_iter().enumerate() {
            let count = |arm: Arm| {
                (format!("{}s", Arm::NAMES[arm as usize]), p.squares(seat, arm).count() as i32)
            };
            scene.counters.push(Counters {
                owner: side.into(),
                seat: Some(seat),
                values: Arm::BOTH.map(count).into(),
            });
            for arm in Arm::BOTH {
                pieces.extend(p.squares(seat, arm).map(|square| BoardPiece {
                    column: square.column(),
                    row: square.row(),
                    seat,
                    name: format!("{side} {}", Arm::NAMES[arm as usize]),
                    is_raised: arm == Arm::Chopper,
                    is_moving: p.phase == Phase::Move
                        && seat == p.side()
                        && (p.piece.arm, p.piece.square) == (arm, square),
                }));
            }
        }
        if matches!(p.phase, Phase::Piece | Phase::Move) {
            let values = vec![
                ("moves left".into(), p.moves_left.into()),
                ("spaces".into(), p.spaces.into()),
            ];
            scene.counters.push(Counters { owner: "This turn".into(), seat: None, values });
        }
        Scene {
            board: Some(SceneBoard {
                rows: self.rows.iter().map(|row| row.chars().map(kind).collect()).collect(),
                pieces,
            }),
            ..scene
        }
    }
}
