//! The state of a game from a file: a row of whole numbers, and the instruction that is next.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

pub(super) const MAX_SLOTS: usize = 64;

/// No counter, score or amount is further from 0. The exact solver holds such numbers in an `f32`.
pub(super) const MAX_NUMBER: i32 = 1_000_000;

/// The place of an instruction in the program.
pub(super) type Address = u16;

/// The place of one number in a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(pub u8);

impl Slot {
    /// What was last chosen: an amount, the number of a hand, or the place of a named choice.
    pub const OPTION: Self = Self(0);
    /// Those of the box that was last chosen.
    pub const POINTS: Self = Self(1);
    /// Whose turn it is, from 1.
    pub const SEAT: Self = Self(2);
    /// How many dice have been picked up and are yet to land.
    pub const TO_ROLL: Self = Self(3);
    pub const REROLLS_LEFT: Self = Self(4);
    /// Of all seats, with the present one. It is 0 until the game's end is set.
    pub const TURNS_LEFT: Self = Self(5);
    pub const FIRST_FREE: u8 = 6;

    /// This slot in a set of slots.
    pub fn bit(self) -> u64 {
        1 << self.0
    }

    /// Of a number that each seat has: that of the seat so many places after the one that is playing.
    pub fn of_seat(self, places_on: usize) -> Self {
        Self(self.0 + places_on as u8)
    }
}

/// How much of a game a position still holds. A solver drops the counters that it does not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Detail {
    /// Only what the steps of a turn read.
    Play,
    /// Also what decides who wins.
    Ending,
    Whole,
}

/// Everything that affects the rest of a [`DiceGame`](super::DiceGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    numbers: [i32; MAX_SLOTS],
    /// How many instructions this turn has taken.
    pub(super) work: u32,
    pub(super) at: Address,
    pub(super) detail: Detail,
    /// Whether play passes through the program's marks, and reports each.
    pub(super) is_traced: bool,
    /// How many of the numbers the game has.
    slots: u8,
}

impl Position {
    pub(super) fn new(slots: u8) -> Self {
        Self {
            numbers: [0; MAX_SLOTS],
            work: 0,
            at: 0,
            detail: Detail::Whole,
            is_traced: false,
            slots,
        }
    }

    /// Whose turn it is, from 0.
    #[inline]
    pub(super) fn seat(&self) -> usize {
        self[Slot::SEAT] as usize - 1
    }

    /// Moves play on by a seat. Each of `own` begins a slot for each seat, with the playing one first.
    #[inline(always)]
    pub(super) fn pass(&mut self, own: &[Slot], seats: usize) {
        for &first in own {
            for place in 1..seats {
                let (one, next) = (first.of_seat(place - 1), first.of_seat(place));
                (self[one], self[next]) = (self[next], self[one]);
            }
        }
        self[Slot::SEAT] = if self.seat() + 1 == seats { 1 } else { self[Slot::SEAT] + 1 };
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.work) << 32 | u64::from(self.at) << 8 | self.detail as u64);
        hasher.write(bytemuck::cast_slice(&self.numbers[..self.slots.into()]));
    }
}

impl Index<Slot> for Position {
    type Output = i32;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &i32 {
        &self.numbers[usize::from(slot.0) % MAX_SLOTS]
    }
}

impl IndexMut<Slot> for Position {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut i32 {
        &mut self.numbers[usize::from(slot.0) % MAX_SLOTS]
    }
}
