//! Get to da Choppa!, a solo dice game: bring a squad through the jungle to the helicopter.

mod cards;
mod checkpoint;
mod choices;
mod contact;
mod design;
mod details;
mod diagnosis;
mod exact;
mod learner;
mod measures;
mod narration;
mod odds;
mod plugin;
mod position;
mod rerolls;
mod rules;
mod size;
mod solvers;
mod squad;
#[cfg(test)]
mod tests;
mod turn;
mod typed;

mod vocabulary;
mod zone;

pub use choices::{Choice, Decision};
pub use position::Position;
pub use rules::Choppa;

use crate::engine::{Game, Hand, Outcome, Step, Stream, Table, Visit};
use position::Phase;
use rerolls::Batch;
use squad::Harm;

/// What each face of a turn's dice stands for.
pub mod face {
    /// An enemy appears. This face cannot be rerolled.
    pub const CONTACT: u8 = 1;
    /// A roll on the zone's salvage table.
    pub const SALVAGE: u8 = 2;
    /// One space forward.
    pub const MARCH: u8 = 3;
    /// Towards avoiding a contact, or else a combat die.
    pub const STEALTH: u8 = 4;
    /// A combat die.
    pub const ENGAGE: u8 = 5;
    /// An extra die for any phase, or a reroll.
    pub const COMMAND: u8 = 6;
}

/// Something that happened in a game. What it holds is private.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event(Happening);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Happening {
    EnteredZone,
    TurnBegan,
    Rolled(Hand),
    RolledBatch(Batch, Hand),
    Rerolled(u8),
    Salvaged { face: u8, died: u8 },
    Marched { steps: u8, spare: u8 },
    Contact { face: u8 },
    Avoided,
    Fired { dice: Hand, hits: u16 },
    Killed { boss: bool },
    BossFightsOn,
    EnemyLeft,
    Harmed { cause: Cause, face: u8, harm: Harm },
    Lost { cause: Cause, members: u8 },
    ReachedCheckpoint,
    Tended { face: u8 },
    Paid { due: u8, paid: u8 },
}

/// The tables that can cost the squad a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Salvage,
    Combat,
    Recovery,
    Shortage,
    Event,
    Crash,
}

/// The parts of a turn, or of a checkpoint, that have dice of their own. The roll has number 0.
#[derive(Clone, Copy)]
enum Purpose {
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

/// What this game's rules ask of a table, in their own types.
trait ChoppaTable: Table<Choppa> {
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
        Ok(if p.squad.is_wiped_out() { Outcome::Lost } else { Outcome::win_for(0) })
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

    fn imagine(&self, position: &Position, _stream: &mut Stream) -> Position {
        *position
    }

    #[inline]
    fn simplify(&self, position: &mut Position) {
        self.forget_details(position);
    }

    fn check(&self, position: &Position) -> Result<(), String> {
        self.check_position(position)
    }
}
