//! A number that balancing may change, and what holds it back.

use crate::input::Leaf;

pub(crate) struct Lever {
    pub leaf: Leaf,
    pub start: i64,
    /// The values that it may take, rising, with `start` among them.
    pub values: Vec<i64>,
    /// The least and the most of its range, before `--max-step` narrowed that.
    pub range: [i64; 2],
    /// Under `--keep-order`, the other rows of its table that it must not go below, and not above.
    pub weaker: Vec<Neighbour>,
    pub stronger: Vec<Neighbour>,
}

/// The value of another row of a table.
#[derive(Clone, Copy)]
pub(crate) enum Neighbour {
    /// That of the lever at this place.
    Lever(usize),
    Fixed(i64),
}

/// Why a lever may not take a value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bound {
    Range,
    MaxStep,
    Order,
}

impl Lever {
    /// With no other row to keep its place among.
    pub fn new(leaf: Leaf, start: i64, values: Vec<i64>) -> Self {
        let range = [values[0], values[values.len() - 1]];
        Self { leaf, start, values, range, weaker: Vec::new(), stronger: Vec::new() }
    }

    /// What keeps it from `value` while the other levers are at `setting`, if anything.
    pub fn bound(&self, value: i64, setting: &[i64]) -> Option<Bound> {
        let value_of = |other: &Neighbour| match *other {
            Neighbour::Lever(place) => setting[place],
            Neighbour::Fixed(value) => value,
        };
        let is_in_order = self.weaker.iter().all(|other| value_of(other) <= value)
            && self.stronger.iter().all(|other| value_of(other) >= value);
        match self.values.first().zip(self.values.last()) {
            _ if !(self.range[0]..=self.range[1]).contains(&value) => Some(Bound::Range),
            Some((&least, &most)) if !(least..=most).contains(&value) => Some(Bound::MaxStep),
            _ => (!is_in_order).then_some(Bound::Order),
        }
    }
}
