//! The movement phase: one team's pieces in turn, and then the other's.

use super::position::{MAX_PIECES, Phase, Position};
use super::{Battlefield, Choice, Decision, Event, Happening, Purpose};
use crate::engine::{Step, Table};

impl Battlefield {
    #[inline(always)]
    pub(super) fn move_all(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        while usize::from(p.acting) < 2 * MAX_PIECES {
            if p.piece().is_held {
                table.record(p, Event(Happening::Held));
            } else if p.piece().is_alive() {
                self.move_piece(p, table)?;
            }
            p.piece_mut().is_held = false;
            p.acting += 1;
        }
        (p.phase, p.acting, p.fights) = (Phase::Fight, 0, p.occupied(0) & p.occupied(1));
        Ok(())
    }

    /// A soldier always rolls for a second step, since the roll is free and the step is optional.
    #[inline(always)]
    fn move_piece(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        if p.phase == Phase::Sprint {
            let mut steps = 1;
            if !p.piece().is_tank {
                table.begin_phase(Purpose::Sprint as u32 + u32::from(p.acting));
                let face = table.die()?;
                steps += u8::from(face >= self.sprint_on[p.team()]);
                table.record(p, Event(Happening::SprintRoll(face)));
            }
            (p.phase, p.steps_left) = (Phase::Step, steps);
        }
        let enemies = p.occupied(p.enemy());
        let meets_enemy = |p: &Position| p.has_stepped & (enemies >> p.piece().point & 1 == 1);
        while p.steps_left > 0 && (self.pass_enemies || !meets_enemy(p)) {
            match table.decide(p, p.team(), Decision::Move)? {
                Choice::Point(point) if point != p.piece().point => {
                    (p.piece_mut().point, p.piece_mut().has_stood) = (point, false);
                    (p.steps_left, p.has_stepped) = (p.steps_left - 1, true);
                }
                _ => break,
            }
        }
        // Pinning matters only to a team that has yet to move.
        let pins = meets_enemy(p) && p.team() == usize::from(p.first);
        if pins {
            p.hold(p.enemy(), p.piece().point);
        }
        (p.phase, p.steps_left, p.has_stepped) = (Phase::Sprint, 0, false);
        table.record(p, Event(Happening::Stopped { pins }));
        Ok(())
    }
}
