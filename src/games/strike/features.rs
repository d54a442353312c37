//! What the learner is shown besides the policy variables: how far each piece is from the others.
//! Learned policies depend on every number here.

use smallvec::SmallVec;

use super::position::{Phase, Position};
use super::{Arm, Choice, Strike};
use crate::solve::features::Features;

/// Pieces that are further apart than this are not shown.
const REACH: usize = 8;
/// Two pieces are of one side or not, and each is of either arm.
const PAIRS: usize = 8;

const NEIGHBOURS: usize = 0;
/// For each arm of each side: the sum of its pieces' dangers, the highest, and how many are in any.
const DANGERS: usize = NEIGHBOURS + PAIRS * (REACH + 1);
/// For each own arm, the same of the pieces that may still move; and then the moving piece's danger.
const AT_RISK: usize = DANGERS + 12;
const LEADS: usize = AT_RISK + 3;
pub(super) const COUNT: usize = LEADS + 3;

impl Strike {
    pub(super) fn describe(&self, p: &Position, choice: Option<Choice>, features: &mut Features) {
        let Some(choice) = choice else { return self.describe_position(p, features) };
        let from = if p.phase == Phase::Move { p.piece } else { choice };
        let mut counts = [[0_u8; REACH + 1]; 4];
        for arm in Arm::BOTH {
            for square in
                p.own(arm).squares().filter(|&square| (arm, square) != (from.arm, from.square))
            {
                counts[arm as usize]
                    .get_mut(square.distance(choice.square))
                    .into_iter()
                    .for_each(|count| *count += 1);
            }
            for square in p.enemy(arm).squares() {
                counts[2 + arm as usize]
                    .get_mut(square.distance(choice.square))
                    .into_iter()
                    .for_each(|count| *count += 1);
            }
        }
        let first = NEIGHBOURS + choice.arm as usize * counts.as_flattened().len();
        (first..)
            .zip(counts.as_flattened())
            .for_each(|(number, &count)| features.add(number, count.into()));
    }

    fn describe_position(&self, p: &Position, features: &mut Features) {
        if p.phase == Phase::Place {
            return;
        }
        for (turn, side) in [p.side, 1 - p.side].into_iter().enumerate() {
            let waiting = Position { side, phase: Phase::Piece, ..*p };
            let of_arm = |arm| {
                waiting.own(arm).squares().map(move |square| Choice { arm, square, jumped: 0 })
            };
            let pieces: SmallVec<[Choice; 32]> = Arm::BOTH.into_iter().flat_map(of_arm).collect();
            let mut faces = [0; 32];
            self.deadly_faces(&waiting, &pieces, &mut faces[..pieces.len()]);
            let (mut dangers, mut at_risk) = ([[0.0_f32; 3]; 2], [0.0; 3]);
            for (piece, faces) in pieces.iter().zip(faces) {
                let danger = faces as f32 / self.spaces_die[1 - usize::from(side)].len() as f32;
                let [sum, highest, count] = &mut dangers[piece.arm as usize];
                (*sum, *highest, *count) =
                    (*sum + danger, highest.max(danger), *count + danger.ceil() / 2.0);
                if p.phase == Phase::Move && *piece == p.piece {
                    at_risk[2] = danger;
                } else if !p.moved[piece.arm as usize].contains(piece.square) {
                    at_risk[piece.arm as usize] += danger;
                }
            }
            (DANGERS + 6 * turn..)
                .zip(dangers.as_flattened())
                .for_each(|(at, &value)| features.add(at, value));
            if turn == 0 {
                (AT_RISK..).zip(at_risk).for_each(|(number, value)| features.add(number, value));
            }
        }
        let [ours, theirs] =
            [Position::own, Position::enemy].map(|of| Arm::BOTH.map(|arm| of(p, arm).len() as f32));
        features.add(LEADS, (ours[0] - theirs[0]) / 2.0);
        features.add(LEADS + 1, (ours[1] - theirs[1]) / 2.0);
        features.add(LEADS + 2, (ours[0].min(ours[1]) - theirs[0].min(theirs[1])) / 2.0);
    }
}
