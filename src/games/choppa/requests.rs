//! How the rules ask for dice and choices, and report events.

use super::{Choice, Choppa, Decision, Event, Happening, Position};
use crate::engine::{Step, Table};

/// The parts of a turn, or of a checkpoint, that have their own random streams.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Roll,
    Salvage,
    Contact,
    Combat,
    Injury,
    SecondCombat,
    SecondInjury,
    Recovery,
    Shortage,
    Event,
    Deal,
    Firepower,
    /// The first of a zone's triggers. Each of the others has the next number.
    Triggers,
    /// The third round's combat. Its injuries and the later rounds have the next numbers.
    LaterRounds = 64,
}

impl Purpose {
    /// The phase of the combat dice after this many rounds. That of the injury dice is the next.
    #[inline(always)]
    pub fn combat(rounds_fought: u8) -> u32 {
        const _: () = assert!(Purpose::Injury as u32 == Purpose::Combat as u32 + 1);
        const _: () = assert!(Purpose::SecondInjury as u32 == Purpose::SecondCombat as u32 + 1);
        match rounds_fought {
            0 => Self::Combat as u32,
            1 => Self::SecondCombat as u32,
            later => Self::LaterRounds as u32 + 2 * u32::from(later - 2),
        }
    }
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
