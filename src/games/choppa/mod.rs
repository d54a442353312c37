//! Get to da Choppa!, a solo dice game: bring a squad through the jungle to the helicopter.

mod card_face;
mod cards;
mod checkpoint;
mod choices;
mod conditions;
mod contact;
mod counters;
mod design;
mod details;
mod diagnosis;
mod effect;
mod enemy;
mod events;
mod exact;
pub mod face;
mod firing;
mod form;
mod habit;
mod invariants;
mod lanes;
mod learner;
mod location;
mod measures;
mod narration;
mod odds;
mod plugin;
mod position;
mod requests;
mod rerolls;
mod results;
mod rules;
mod scene;
mod size;
mod solvers;
mod spaces;
mod special_rules;
mod squad;
mod tables;
mod terrain;
#[cfg(test)]
mod tests;
mod trigger;
mod turn;
mod typed;
mod vocabulary;
mod zone;

pub use choices::{Choice, Decision};
pub use events::Event;
pub use position::Position;
pub use rules::Choppa;

use crate::engine::{Game, Outcome, Step, Stream, Table, Visit};
use events::{Cause, Happening};
use position::Phase;
use requests::{ChoppaTable, Purpose};

impl Game for Choppa {
    type State = Position;
    /// The next zone is drawn when it is reached, so a position hides nothing.
    type View<'a> = &'a Position;
    type Decision = Decision;
    type Choice = Choice;
    type Event = Event;

    fn seats(&self) -> usize {
        1
    }

    #[inline]
    fn turn_limit(&self) -> u32 {
        self.limits.turns
    }

    #[inline]
    fn start(&self) -> Position {
        self.start
    }

    /// Each step is skipped unless the position is waiting at it, so play can resume anywhere.
    #[inline]
    fn play(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step<Outcome> {
        if p.phase == Phase::Crash {
            self.crash(p, table)?;
        }
        while p.phase != Phase::Over {
            if p.phase == Phase::Deal {
                self.enter_zone(p, table)?;
            }
            if p.phase == Phase::Trigger {
                self.fire_triggers(p, table)?;
            }
            if matches!(p.phase, Phase::NewTurn | Phase::Roll | Phase::Keep) {
                self.roll(p, table)?;
            }
            if matches!(p.phase, Phase::Salvage | Phase::Search) {
                self.salvage(p, table)?;
            }
            if p.phase == Phase::March {
                self.march(p, table)?;
            }
            if p.phase == Phase::Heal {
                self.heal(p, table)?;
            }
            if p.phase.is_of_contact() {
                self.meet_enemy(p, table)?;
            }
            if p.phase.is_of_checkpoint() {
                self.checkpoint(p, table)?;
            }
        }
        Ok(p.outcome())
    }

    #[inline]
    fn view<'a>(&self, position: &'a Position, _seat: usize) -> &'a Position {
        position
    }

    #[inline(always)]
    fn choices(
        &self,
        position: &Position,
        decision: Decision,
        visit: impl FnMut(Choice) -> Visit,
    ) -> Visit {
        self.visit_choices(position, decision, visit)
    }

    #[inline]
    fn random_choice(
        &self,
        p: &Position,
        decision: Decision,
        stream: &mut Stream,
        list: &mut Vec<Choice>,
    ) -> Choice {
        if decision == Decision::Keep {
            return choices::random_keep(p.hand, stream);
        }
        self.list_choices(p, decision, list);
        list[stream.pick_choice(list.len() as u32) as usize]
    }

    fn imagine(&self, position: &Position, _stream: &mut Stream) -> Position {
        *position
    }

    #[inline]
    fn simplify(&self, position: &mut Position) {
        self.canonicalize(position);
    }

    fn check(&self, position: &Position) -> Result<(), String> {
        self.check_position(position)
    }
}
