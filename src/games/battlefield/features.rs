//! What the learner is shown besides the policy variables: where every piece and flag is.
//! Learned policies depend on every number here.

use super::position::{MAX_PIECES, Phase, Piece, Position};
use super::{Battlefield, Choice};
use crate::engine::members;
use crate::solve::features::Features;

/// Points are told apart by their steps from the team's own base, up to this many.
const RINGS: usize = 12;
/// From a choice's point, a thing is up to this many steps behind or ahead.
const REACH: usize = 4;
const OFFSETS: usize = 2 * REACH + 1;
/// A piece is of one of two teams, a tank or not, and has moved, or is yet to, or is held.
const KINDS: usize = 12;
/// A flag is the team's, the enemy's or nobody's; or it is about to be taken by either.
const FLAGS: usize = 5;

const PIECES_ON_MAP: usize = 0;
const FLAGS_ON_MAP: usize = PIECES_ON_MAP + KINDS * RINGS;
const OWN_RING: usize = FLAGS_ON_MAP + FLAGS * RINGS;
const DEAD: usize = OWN_RING + RINGS;
const LEADS: usize = DEAD + 2;
const CHOSEN_RING: usize = LEADS + 3;
const PIECES_NEAR: usize = CHOSEN_RING + RINGS;
const FLAGS_NEAR: usize = PIECES_NEAR + KINDS * OFFSETS;
const HEADING: usize = FLAGS_NEAR + FLAGS * OFFSETS;
pub(super) const COUNT: usize = HEADING + 3;

impl Battlefield {
    pub(super) fn describe(&self, p: &Position, choice: Option<Choice>, features: &mut Features) {
        let base = self.map.bases[p.team()];
        let ring = |point: u8| usize::from(self.map.distance(point, 1 << base));
        let Some(choice) = choice else {
            self.visit_things(p, |first, kind, point| {
                features.mark(
                    [PIECES_ON_MAP, FLAGS_ON_MAP][first]
                        + kind * RINGS
                        + ring(point).min(RINGS - 1),
                )
            });
            if p.piece().is_alive() {
                features.mark(OWN_RING + ring(p.piece().point).min(RINGS - 1));
            }
            for (side, team) in [p.team(), p.enemy()].into_iter().enumerate() {
                features.add(
                    DEAD + side,
                    (self.team_sizes[team] - p.count(team, Piece::is_alive)).into(),
                );
            }
            let [ours, theirs] = [p.team(), p.enemy()].map(|team| f32::from(p.tickets[team]));
            let flags =
                p.flags[p.team()].count_ones() as f32 - p.flags[p.enemy()].count_ones() as f32;
            features.add(LEADS, (ours - theirs) / (ours + theirs + 1.0).sqrt());
            features.add(LEADS + 1, flags.clamp(-1.0, 1.0));
            return features.add(LEADS + 2, flags.clamp(-3.0, 3.0) / 2.0);
        };
        let to = if let Choice::Point(point) = choice { point } else { base };
        features.mark(CHOSEN_RING + ring(to).min(RINGS - 1));
        if p.piece().is_alive() {
            features.mark(HEADING + (1 + ring(to)).saturating_sub(ring(p.piece().point)).min(2));
        }
        self.visit_things(p, |first, kind, point| {
            let steps = usize::from(self.map.distance(to, 1 << point));
            if steps <= REACH {
                let offset = if ring(point) < ring(to) { REACH - steps } else { REACH + steps };
                features.mark([PIECES_NEAR, FLAGS_NEAR][first] + kind * OFFSETS + offset);
            }
        });
    }

    /// Visits each other piece as 0, and each flag as 1, with its kind and its point.
    #[inline]
    fn visit_things(&self, p: &Position, mut visit: impl FnMut(usize, usize, u8)) {
        let mut stood_on = [0_u64; 2];
        for (side, team) in [p.team(), p.enemy()].into_iter().enumerate() {
            for (number, piece) in p.pieces[team].iter().enumerate() {
                let turn = usize::from(team != usize::from(p.first)) * MAX_PIECES + number;
                if !piece.is_alive() || turn == usize::from(p.acting) {
                    continue;
                }
                let has_moved = p.phase >= Phase::Sprint && turn < usize::from(p.acting);
                let state = if piece.is_held { 2 } else { usize::from(has_moved) };
                visit(0, (2 * side + usize::from(piece.is_tank)) * 3 + state, piece.point);
                stood_on[side] |= u64::from(piece.has_stood) << piece.point;
            }
        }
        let owned = [p.team(), p.enemy()].map(|team| p.flags[team]);
        for flag in members(self.map.flags) {
            visit(1, owned.iter().position(|flags| flags >> flag & 1 == 1).unwrap_or(2), flag);
        }
        for side in 0..2 {
            members(stood_on[side] & self.map.flags & !owned[side])
                .for_each(|flag| visit(1, 3 + side, flag));
        }
    }
}
