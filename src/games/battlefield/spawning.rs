//! The start of a round: flags are captured, and the dead come back.

use super::position::{MAX_PIECES, Phase, Piece, Position};
use super::rules::FailedTankRoll;
use super::{Battlefield, Choice, Decision, Event, Happening, Purpose};
use crate::engine::{Step, Table, members};

impl Battlefield {
    /// A piece captures the flag on which it stood all last round, unless an enemy is there too.
    #[inline(always)]
    pub(super) fn capture(&self, p: &mut Position, table: &mut impl Table<Self>) {
        p.phase = Phase::Spawn;
        for team in 0..2 {
            let stood_on = p.pieces[team]
                .iter()
                .fold(0, |points, piece| points | u64::from(piece.has_stood) << piece.point);
            for flag in members(stood_on & self.map.flags & !p.flags[team] & !p.occupied(1 - team))
            {
                p.flags[team] |= 1 << flag;
                p.flags[1 - team] &= !(1 << flag);
                table.record(p, Event(Happening::Captured { team, flag }));
            }
            p.pieces[team].iter_mut().for_each(|piece| piece.has_stood = piece.is_alive());
        }
        table.record(p, Event(Happening::RoundBegan));
    }

    #[inline(always)]
    pub(super) fn spawn_all(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        let [first, second] = [p.first, 1 - p.first].map(|team| self.dead(p, team.into()));
        for acting in members(first | second << MAX_PIECES) {
            p.acting = acting;
            self.spawn(p, table)?;
        }
        (p.phase, p.acting) = (Phase::Sprint, 0);
        Ok(())
    }

    /// A bit for each of the team's pieces that is dead.
    #[inline(always)]
    fn dead(&self, p: &Position, team: usize) -> u8 {
        let bits = p.pieces[team & 1]
            .iter()
            .enumerate()
            .map(|(number, piece)| u8::from(!piece.is_alive()) << number);
        bits.sum::<u8>() & ((1 << self.team_sizes[team & 1]) - 1)
    }

    /// At the base, on one of the team's flags, or by the tank roll.
    #[inline(always)]
    fn spawn(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        let base = Piece::soldier(self.map.bases[p.team()]);
        let piece = loop {
            if p.phase != Phase::TankRoll {
                let is_open = p.flags[p.team()] != 0 || self.may_roll_for_tank(p);
                match table.decide_if(
                    is_open,
                    p,
                    p.team(),
                    Decision::Spawn,
                    Choice::Point(base.point),
                )? {
                    Choice::Point(point) => break Piece::soldier(point),
                    Choice::TankRoll => p.phase = Phase::TankRoll,
                }
            }
            table.begin_phase(Purpose::Spawn as u32 + u32::from(p.acting));
            let face = table.die()?;
            p.phase = Phase::SpawnAfterFailure;
            table.record(p, Event(Happening::TankRoll(face)));
            let is_tank = face >= self.tank_on[p.team()];
            if is_tank || self.failed_tank_roll == FailedTankRoll::Base {
                break Piece { is_tank, ..base };
            }
        };
        (*p.piece_mut(), p.phase) = (piece, Phase::Spawn);
        let freezes = (p.occupied(p.enemy()) & self.map.flags) >> piece.point & 1 == 1;
        if freezes {
            (0..2).for_each(|team| p.hold(team, piece.point));
        }
        table.record(p, Event(Happening::Spawned { freezes }));
        Ok(())
    }

    #[inline]
    pub(super) fn may_roll_for_tank(&self, p: &Position) -> bool {
        p.phase == Phase::Spawn
            && p.count(p.team(), |piece| piece.is_tank) < self.most_tanks[p.team()]
    }
}
