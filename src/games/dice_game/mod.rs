//! Any dice game that is written as a game file.
//!
//! A file is compiled when it is read: its counters and dice become a row of numbers, and the
//! steps of its turn a short program over them. No file is known by its name.

mod coverage;
mod decisions;
mod dice_functions;
mod effects;
mod ending;
mod events;
mod facts;
mod flow;
mod formula;
mod hands;
mod layout;
mod linear;
mod measures;
mod names;
mod narration;
mod odds;
mod options;
mod play;
mod plugin;
mod pool;
mod position;
mod program;
mod rules;
mod scene;
mod shortcuts;
mod spaces;
mod span;
mod steps;
mod tables;
#[cfg(test)]
mod tests;
mod typed;
mod values;
mod vocabulary;

pub use events::{Choice, Event};
pub use position::Position;
pub use rules::DiceGame;

use crate::engine::{Game, Outcome, Step, Stream, Table, Visit};
use crate::input::Error;
use position::{Detail, Slot};

impl Game for DiceGame {
    type State = Position;
    type View<'a> = &'a Position;
    type Decision = usize;
    type Choice = Choice;
    type Event = Event;

    fn seats(&self) -> usize {
        self.layout.seats
    }

    fn turn_limit(&self) -> u32 {
        self.turn_limit
    }

    fn start(&self) -> Position {
        self.start
    }

    #[inline]
    fn play(&self, position: &mut Position, table: &mut impl Table<Self>) -> Step<Outcome> {
        self.play_on(position, table)
    }

    fn view<'a>(&self, position: &'a Position, _seat: usize) -> &'a Position {
        position
    }

    /// Any mistake in listing them has stopped the game before anybody is asked.
    #[inline]
    fn choices(
        &self,
        position: &Position,
        decision: usize,
        visit: impl FnMut(Choice) -> Visit,
    ) -> Visit {
        self.visit_options(position, &self.decisions[decision], visit)
            .unwrap_or(Visit::Continue(()))
    }

    #[inline]
    fn random_choice(
        &self,
        position: &Position,
        decision: usize,
        stream: &mut Stream,
        list: &mut Vec<Choice>,
    ) -> Choice {
        if self.decisions[decision].is_plain_pair {
            return Choice((!stream.coin()).into());
        }
        self.list_choices(position, decision, list);
        list[if list.len() == 2 {
            usize::from(!stream.coin())
        } else {
            stream.pick(list.len() as u32) as usize
        }]
    }

    fn imagine(&self, position: &Position, _: &mut Stream) -> Position {
        *position
    }

    #[inline]
    fn simplify(&self, position: &mut Position) {
        self.reduce_to(position, Detail::Ending);
    }

    fn check(&self, position: &Position) -> Result<(), String> {
        for counter in &self.layout.counters {
            if self.layout.slots_of(counter).any(|slot| !counter.range.contains(&position[slot])) {
                return Err(format!("`{}` is out of its range", counter.name));
            }
        }
        let has_too_many = |pool: &&pool::Pool| {
            pool.hands.size(position[pool.showing]) + pool.hands.size(position[pool.aside])
                > pool.dice
        };
        self.layout
            .pools
            .iter()
            .find(has_too_many)
            .map_or(Ok(()), |pool| Err(format!("`{}` has too many dice", pool.name)))
    }

    fn mistake(&self) -> Option<&Error> {
        self.first_mistake.get()
    }
}

impl DiceGame {
    /// Drops what nothing will read again, in these slots.
    #[inline]
    fn drop_idle(&self, position: &mut Position, slots: u64) {
        let mut idle = self.idle[usize::from(position.at)] & slots;
        while idle != 0 {
            let slot = Slot(idle.trailing_zeros() as u8);
            (position[slot], idle) = (self.start[slot], idle & (idle - 1));
        }
        for pool in self.counted_pools.iter().map(|&pool| &self.layout.pools[pool]) {
            let size = pool.hands.size(position[pool.aside]) as u8;
            position[pool.aside] = pool.hands.number_of(|face| if face == 0 { size } else { 0 });
        }
        position.work = 0;
    }

    /// Drops the numbers that nothing will read again, and the tallies that `detail` does not need.
    #[inline]
    fn reduce_to(&self, position: &mut Position, detail: Detail) {
        self.drop_idle(position, u64::MAX);
        position.detail = position.detail.min(Detail::Ending);
        for &(slot, _) in self.tallies.iter().filter(|(_, needed_by)| *needed_by > detail) {
            position[slot] = self.start[slot];
        }
        if detail == Detail::Play
            && self.tallies.iter().any(|(_, needed_by)| *needed_by == Detail::Ending)
        {
            position.detail = detail;
        }
    }
}
