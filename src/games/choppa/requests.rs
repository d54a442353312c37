//! How the rules ask for dice and choices, and report events.

use super::{Choice, Choppa, Decision, Event, Happening, Position};
use crate::engine::{Step, Table};

/// The parts of a turn, or of a checkpoint, that have their own random streams. The turn's first
/// roll uses phase 0.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Salvage = 1,
    Contact,
    Combat,
    Injury,
    BossCombat,
    BossInjury,
    Recovery,
    Shortage,
    Event,
    Deal,
}

/// Shorthand for the methods of [`Table`], with this game's types and its only seat.
pub(super) trait ChoppaTable: Table<Choppa> {
    #[inline(always)]
    fn tell(&mut self, position: &Position, happening: Happening) {
        self.record(position, Event(happening));
    }

    #[inline(always)]
    fn ask(&mut self, position: &Position, decision: Decision) -> Step<Choice> {
        self.decide(position, 0, decision)
    }

    #[inline(always)]
    fn ask_if(
        &mut self,
        is_open: bool,
        position: &Position,
        decision: Decision,
        forced: Choice,
    ) -> Step<Choice> {
        self.decide_if(is_open, position, 0, decision, forced)
    }

    #[inline(always)]
    fn dice_for(&mut self, purpose: Purpose) {
        self.begin_phase(purpose as u32);
    }
}

impl<T: Table<Choppa>> ChoppaTable for T {}
