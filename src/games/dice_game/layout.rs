//! What a game keeps track of: its counters, dice and boxes, each with its place in a position.

use std::ops::RangeInclusive;

use super::pool::Pool;
use super::position::{MAX_NUMBER, MAX_SLOTS, Position, Slot};
use super::values::{Values, new_name};
use crate::input::{Error, Field, Result, unknown_name};

const MAX_POOLS: usize = 8;
/// A seat's used boxes are the bits of one number.
pub(super) const MAX_BOXES: usize = 30;
const MAX_TRACK_LENGTH: i32 = 1000;
pub(super) const HIGHEST_ROW: i32 = 1000;

/// The rolls of a table's row, or the spaces of a track's.
pub(super) fn numbers_of_row(key: &str) -> Option<RangeInclusive<i32>> {
    let (first, last) = key.split_once(['-', '–']).unwrap_or((key, key));
    let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (first <= last && last <= HIGHEST_ROW).then_some(first..=last)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Per {
    Seat,
    /// It goes back to its start when a turn ends.
    Turn,
    /// All seats share it.
    Game,
}

pub(super) struct Counter {
    pub name: String,
    pub about: Option<String>,
    pub per: Per,
    /// That of the seat that is playing, if each has its own.
    pub slot: Slot,
    pub range: RangeInclusive<i32>,
    pub start: i32,
    /// Whether it stops at the ends of its range. Otherwise going past them is a mistake.
    pub clamps: bool,
    pub is_track: bool,
    /// The spaces of a track on which something happens.
    pub special_spaces: Vec<RangeInclusive<i32>>,
}

pub(super) struct Layout {
    pub seats: usize,
    /// A place on a track is one of these.
    pub counters: Vec<Counter>,
    pub pools: Vec<Pool>,
    pub boxes: Vec<String>,
    /// A bit for each box that the seat has used.
    pub used_boxes: Slot,
    /// The first slot of each number that every seat has.
    pub own: Vec<Slot>,
    slots: u8,
}

impl Layout {
    pub fn read(root: &Field, steps: &[Field], values: &Values) -> Result<Self> {
        let mut layout = Self {
            seats: values.seats,
            counters: Vec::new(),
            pools: Vec::new(),
            boxes: Vec::new(),
            used_boxes: Slot::OPTION,
            own: Vec::new(),
            slots: Slot::FIRST_FREE,
        };
        for field in root.section("counters", MAX_SLOTS)? {
            field.with_keys(&["about", "per", "min", "max", "start", "clamp"])?;
            let min = values.whole_or(&field, "min", -MAX_NUMBER..=MAX_NUMBER, 0)?;
            let max = values.whole(&field.get("max")?, min..=MAX_NUMBER)?;
            layout.add_counter(&field, values, min..=max, field.flag_or("clamp", false)?)?;
        }
        for field in root.section("tracks", MAX_SLOTS)? {
            field.with_keys(&["about", "per", "length", "start", "spaces"])?;
            let length = values.whole(&field.get("length")?, 1..=MAX_TRACK_LENGTH)?;
            layout.add_counter(&field, values, 0..=length, true)?;
        }
        for field in root.section("dice", MAX_POOLS)? {
            let showing = layout.take_slots(2, &field)?;
            layout.pools.push(Pool::read(&field, values, showing)?);
        }
        for step in steps {
            step.section("boxes", MAX_BOXES)?.iter().try_for_each(|field| layout.add_box(field))?;
        }
        Ok(layout)
    }

    fn take_slots(&mut self, count: usize, field: &Field) -> Result<Slot> {
        if usize::from(self.slots) + count > MAX_SLOTS {
            let limit = MAX_SLOTS - usize::from(Slot::FIRST_FREE);
            return Err(field.refuse(format!("is too many: a game can hold {limit} numbers"))
                .hint("a counter takes one, or one for each seat; a pool of dice two; all the boxes one for each seat"));
        }
        self.slots += count as u8;
        Ok(Slot(self.slots - count as u8))
    }

    fn take_own_slots(&mut self, field: &Field) -> Result<Slot> {
        self.take_slots(self.seats, field).inspect(|&slot| self.own.push(slot))
    }

    fn add_counter(
        &mut self,
        field: &Field,
        values: &Values,
        range: RangeInclusive<i32>,
        clamps: bool,
    ) -> Result<()> {
        let name = new_name(
            field,
            values.get(field.key()).is_some() || self.counter(field.key()).is_some(),
        )?;
        let words = [("seat", Per::Seat), ("turn", Per::Turn), ("game", Per::Game)];
        let per = field.optional("per").map_or(Ok(Per::Seat), |per| per.word(&words))?;
        let start = values.whole_or(field, "start", range.clone(), 0)?;
        if !range.contains(&start) {
            return Err(field.refuse("needs a `start`, because 0 is not in its range"));
        }
        let about =
            field.optional("about").map(|about| about.name().map(String::from)).transpose()?;
        let slot =
            if per == Per::Seat { self.take_own_slots(field)? } else { self.take_slots(1, field)? };
        let rows =
            field.optional("spaces").and_then(|rows| rows.entries().ok()).unwrap_or_default();
        self.counters.push(Counter {
            name: name.into(),
            about,
            per,
            slot,
            range,
            start,
            clamps,
            is_track: field.optional("length").is_some(),
            special_spaces: rows.iter().filter_map(|row| numbers_of_row(row.key())).collect(),
        });
        Ok(())
    }

    /// Two steps may offer the same box.
    fn add_box(&mut self, field: &Field) -> Result<()> {
        if self.boxes.is_empty() {
            self.used_boxes = self.take_own_slots(field)?;
        }
        if self.box_named(field.key()).is_none() {
            self.boxes.push(field.key().into());
        }
        if self.boxes.len() > MAX_BOXES {
            return Err(
                Error::refusal(format!("a game can have {MAX_BOXES} boxes")).at(&field.key_place())
            );
        }
        Ok(())
    }

    pub fn counter(&self, name: &str) -> Option<usize> {
        self.counters.iter().position(|counter| counter.name == name)
    }

    pub fn box_named(&self, name: &str) -> Option<usize> {
        self.boxes.iter().position(|known| known == name)
    }

    pub fn pool(&self, name: &str) -> Result<usize> {
        let names = || self.pools.iter().map(|pool| &pool.name);
        names()
            .position(|known| known == name)
            .ok_or_else(|| unknown_name("pool of dice", name, names()))
    }

    pub fn slots_of(&self, counter: &Counter) -> impl Iterator<Item = Slot> + use<> {
        let (first, count) = (counter.slot, if counter.per == Per::Seat { self.seats } else { 1 });
        (0..count).map(move |places_on| first.of_seat(places_on))
    }

    /// The slots that go back to their start when a turn ends.
    pub fn slots_of_turn(&self) -> impl Iterator<Item = Slot> {
        let counters = self.counters.iter().filter(|counter| counter.per == Per::Turn);
        counters
            .map(|counter| counter.slot)
            .chain(self.pools.iter().flat_map(|pool| [pool.showing, pool.aside]))
    }

    pub fn start(&self) -> Position {
        let mut start = Position::new(self.slots);
        start[Slot::SEAT] = 1;
        for counter in &self.counters {
            self.slots_of(counter).for_each(|slot| start[slot] = counter.start);
        }
        start
    }

    /// The position as if it were the turn of `seat`.
    pub fn seen_from(&self, mut position: Position, seat: usize) -> Position {
        while position.seat() != seat {
            position.pass(&self.own, self.seats);
        }
        position
    }
}
