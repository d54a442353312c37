//! Setting up, and a turn: the opening HIT, the roll, and the moves.

use super::board::Board;
use super::position::{Phase, Position};
use super::{Arm, Attack, Choice, Decision, Event, Happening, Strike};
use crate::engine::{Game, Step, Table, Visit};

impl Strike {
    /// Light places its choppers and then its jeeps, and then Dark does.
    pub(super) fn set_up(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        for (side, arm) in [0, 1].into_iter().flat_map(|side| Arm::BOTH.map(|arm| (side, arm))) {
            while p.pieces[side][arm as usize].len() < self.forces[arm as usize][side].into() {
                p.side = side as u8;
                p.options[arm as usize] = self.back_row(side, arm) - p.own(arm);
                let square = self.choose(p, table, Decision::Place)?.square;
                p.pieces[side][arm as usize] |= Board::of(square);
            }
        }
        (p.phase, p.side) = (Phase::NewTurn, 0);
        Ok(())
    }

    /// Asks, unless there is only one choice, and clears the options.
    #[inline(always)]
    fn choose(
        &self,
        p: &mut Position,
        table: &mut impl Table<Self>,
        decision: Decision,
    ) -> Step<Choice> {
        let is_open = (p.options[0] | p.options[1]).surely_has_several();
        let only = if is_open { None } else { self.only_choice(p, decision) };
        let choice = match only {
            Some(only) => only,
            None => table.decide(p, p.side(), decision)?,
        };
        (p.options, p.can_jump) = Default::default();
        Ok(choice)
    }

    #[inline(never)]
    fn only_choice(&self, p: &Position, decision: Decision) -> Option<Choice> {
        let mut first = None;
        let second = self.choices(p, decision, |choice| match first.replace(choice) {
            None => Visit::Continue(()),
            Some(_) => Visit::Break(()),
        });
        first.filter(|_| second.is_continue())
    }

    #[inline(always)]
    pub(super) fn take_turn(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        if p.phase == Phase::NewTurn {
            table.begin_turn()?;
            p.phase = Phase::PiecesDie;
            table.record(p, Event(Happening::TurnBegan));
            for arm in Arm::BOTH {
                destroy(p, table, arm, p.own(arm.other()), Attack::LateHit);
            }
            end_if_won(p, table);
        }
        if p.phase == Phase::PiecesDie {
            p.moves_left = roll(&self.pieces_die[p.side()], table)?;
            p.phase = Phase::SpacesDie;
        }
        if p.phase == Phase::SpacesDie {
            p.spaces = roll(&self.spaces_die[p.side()], table)?;
            p.phase = Phase::NextMove;
            table.record(p, Event(Happening::Rolled));
        }
        while p.phase != Phase::Over && p.moves_left > 0 {
            self.make_move(p, table)?;
        }
        (p.moved, p.moves_left, p.spaces) = Default::default();
        if p.phase != Phase::Over {
            (p.phase, p.side) = (Phase::NewTurn, 1 - p.side);
        }
        Ok(())
    }

    #[inline(always)]
    fn make_move(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        if p.phase == Phase::NextMove {
            p.options = [self.movable(p, Arm::Chopper), self.movable(p, Arm::Jeep)];
            if (p.options[0] | p.options[1]).is_empty() {
                p.moves_left = 0;
                table.record(p, Event(Happening::Stuck));
                return Ok(());
            }
            p.phase = Phase::Piece;
        }
        if p.phase == Phase::Piece {
            p.piece = self.choose(p, table, Decision::Piece)?;
            let results = self.results(p, p.piece);
            p.options[p.piece.arm as usize] = results.plain;
            (p.phase, p.can_jump) = (Phase::Move, !results.jumps.is_empty());
        }
        if p.phase == Phase::Move {
            let (result, from) = (self.choose(p, table, Decision::Move)?, p.piece.square);
            p.shift(result.arm, from, result.square);
            p.moved[result.arm as usize] |= Board::of(result.square);
            (p.phase, p.piece.square) = (Phase::Hit, result.square);
            table.record(p, Event(Happening::Moved { from, jumped: result.jumped }));
            if result.jumped != 0 {
                destroy(p, table, Arm::Chopper, p.jumped_by(result), Attack::Jump);
            }
            if p.enemy(result.arm).contains(result.square) {
                destroy(p, table, result.arm, Board::of(result.square), Attack::Capture);
            }
        }
        self.call_hit(p, table)?;
        (p.phase, p.piece, p.moves_left) = (Phase::NextMove, Choice::default(), p.moves_left - 1);
        end_if_won(p, table);
        Ok(())
    }

    /// A piece that ends over or under an enemy destroys it, unless the call is missed.
    #[inline(always)]
    fn call_hit(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        let (target, square, chance) =
            (p.piece.arm.other(), p.piece.square, self.rulings.missed_hit_chance);
        if p.enemy(target).contains(square) {
            if chance > 0.0 && table.happens(chance)? {
                table.record(p, Event(Happening::MissedHit));
            } else {
                destroy(p, table, target, Board::of(square), Attack::Hit);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn roll(faces: &[u8], table: &mut impl Table<Strike>) -> Step<u8> {
    Ok(faces[table.pick(faces.len() as u32)? as usize])
}

/// Removes whichever of the enemy's pieces of this arm are on `squares`.
#[inline(always)]
fn destroy(
    p: &mut Position,
    table: &mut impl Table<Strike>,
    arm: Arm,
    squares: Board,
    how: Attack,
) {
    let _ = (p.enemy(arm) & squares).visit(|square| {
        p.remove_enemies(arm, Board::of(square));
        table.record(p, Event(Happening::Destroyed { arm, square, how }));
        Visit::Continue(())
    });
}

#[inline(always)]
fn end_if_won(p: &mut Position, table: &mut impl Table<Strike>) {
    if p.has_won() {
        p.phase = Phase::Over;
        table.record(p, Event(Happening::Won));
    }
}
