//! Chopper Strike: choppers on a raised grid and jeeps below it, until one side has lost either arm.

mod board;
mod choices;
mod danger;
mod distances;
mod events;
mod features;
mod measures;
mod moves;
mod narration;
mod paths;
mod pieces;
mod plugin;
mod position;
mod route;
mod rules;
mod scene;
mod spaces;
mod squares;
#[cfg(test)]
mod tests;
mod threats;
mod turn;
mod vocabulary;

pub use board::Square;
pub use choices::{Choice, Decision};
pub use events::Event;
pub use pieces::Arm;
pub use position::Position;
pub use rules::Strike;

use crate::engine::{Game, Outcome, Step, Stream, Table, Visit, vectorised};
use events::{Attack, Happening};
use pieces::SIDES;
use position::Phase;

impl Game for Strike {
    type State = Position;
    type View<'a> = &'a Position;
    type Decision = Decision;
    type Choice = Choice;
    type Event = Event;

    fn seats(&self) -> usize {
        SIDES.len()
    }

    fn turn_limit(&self) -> u32 {
        self.turn_limit
    }

    fn start(&self) -> Position {
        Position::default()
    }

    #[inline]
    fn play(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step<Outcome> {
        if p.phase == Phase::Place {
            self.set_up(p, table)?;
        }
        while p.phase != Phase::Over {
            self.take_turn(p, table)?;
        }
        Ok(Outcome::win_for(p.side()))
    }

    #[inline]
    fn view<'a>(&self, position: &'a Position, _seat: usize) -> &'a Position {
        position
    }

    #[inline]
    fn choices(
        &self,
        p: &Position,
        decision: Decision,
        mut visit: impl FnMut(Choice) -> Visit,
    ) -> Visit {
        for arm in Arm::BOTH {
            p.options[arm as usize].visit(|square| visit(Choice { arm, square, jumped: 0 }))?;
        }
        if decision == Decision::Move && p.can_jump {
            let arm = Arm::Chopper;
            for (jumped, ends) in self.results(p, p.piece).jumps {
                ends.visit(|square| visit(Choice { arm, square, jumped }))?;
            }
        }
        Visit::Continue(())
    }

    #[inline(always)]
    fn random_choice(
        &self,
        p: &Position,
        decision: Decision,
        stream: &mut Stream,
        list: &mut Vec<Choice>,
    ) -> Choice {
        if p.can_jump {
            self.list_choices(p, decision, list);
            return list[stream.pick(list.len() as u32) as usize];
        }
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                let choppers = p.options[0].len();
                let picked = stream.pick(choppers + p.options[1].len());
                let arm = Arm::BOTH[usize::from(picked >= choppers)];
                Choice {
                    arm,
                    square: p.options[arm as usize].nth(picked - arm as u32 * choppers),
                    jumped: 0,
                }
            },
        )
    }

    fn imagine(&self, position: &Position, _stream: &mut Stream) -> Position {
        *position
    }

    fn check(&self, position: &Position) -> Result<(), String> {
        self.check_position(position)
    }
}
