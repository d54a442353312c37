//! Battlefield re-enactment: two teams hold flags and fight, until one has no tickets left.

mod events;
mod features;
mod fight_odds;
mod fights;
mod invariants;
mod map;
mod measures;
mod movement;
mod narration;
mod plugin;
mod points;
mod position;
mod rules;
mod scene;
mod spaces;
mod spawning;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use events::Event;
pub use position::Position;
pub use rules::Battlefield;

use crate::engine::{Game, Outcome, Step, Stream, Table, Visit, members};
use events::Happening;
use position::Phase;
use rules::TEAMS;

/// The kinds of decision. Each is about one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Where it comes back: [`Choice::Point`] or [`Choice::TankRoll`].
    Spawn,
    /// Its next step: [`Choice::Point`], which is its own point if it stays.
    Move,
}

impl From<Decision> for usize {
    #[inline]
    fn from(decision: Decision) -> Self {
        decision as Self
    }
}

/// An answer to a [`Decision`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Stand on this point; see [`Battlefield::point_name`].
    Point(u8),
    /// Roll for a tank.
    TankRoll,
}

/// The phases of a round that have their own random streams. `Spawn` and `Sprint` each begin a run
/// of eight, one for each piece.
#[derive(Clone, Copy)]
enum Purpose {
    Spawn = 1,
    Sprint = 9,
    Fights = 17,
}

impl Game for Battlefield {
    type State = Position;
    type View<'a> = &'a Position;
    type Decision = Decision;
    type Choice = Choice;
    type Event = Event;

    fn seats(&self) -> usize {
        TEAMS.len()
    }

    #[inline]
    fn turn_limit(&self) -> u32 {
        self.round_limit
    }

    #[inline]
    fn start(&self) -> Position {
        Position::at_start(self.tickets)
    }

    #[inline]
    fn play(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step<Outcome> {
        while p.tickets[0].min(p.tickets[1]) > 0 || p.phase != Phase::NewRound {
            if p.phase == Phase::NewRound {
                table.begin_turn()?;
                self.capture(p, table);
            }
            if p.phase < Phase::Sprint {
                self.spawn_all(p, table)?;
            }
            if p.phase < Phase::Fight {
                self.move_all(p, table)?;
            }
            self.fight_all(p, table)?;
            p.end_round(table);
        }
        Ok(match p.tickets {
            [0, 0] => Outcome::Draw,
            [tickets, _] => Outcome::win_for(usize::from(tickets == 0)),
        })
    }

    #[inline]
    fn view<'a>(&self, position: &'a Position, _seat: usize) -> &'a Position {
        position
    }

    /// The base comes first among the places to spawn, and staying among the moves.
    #[inline(always)]
    fn choices(
        &self,
        p: &Position,
        decision: Decision,
        mut visit: impl FnMut(Choice) -> Visit,
    ) -> Visit {
        let (first, others) = match decision {
            Decision::Spawn => (self.map.bases[p.team()], p.flags[p.team()]),
            Decision::Move => (p.piece().point, self.map.neighbours(p.piece().point)),
        };
        visit(Choice::Point(first))?;
        members(others).map(Choice::Point).try_for_each(&mut visit)?;
        if decision == Decision::Spawn && self.may_roll_for_tank(p) {
            visit(Choice::TankRoll)
        } else {
            Visit::Continue(())
        }
    }

    fn imagine(&self, position: &Position, _stream: &mut Stream) -> Position {
        *position
    }

    fn check(&self, position: &Position) -> Result<(), String> {
        self.check_position(position)
    }
}
