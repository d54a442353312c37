//! A pool of like dice, and the facts about a hand of them.

use std::fmt;

use super::hands::{Counts, Hands};
use super::position::{MAX_NUMBER, Slot};
use super::values::{Values, new_name};
use crate::engine::Hand;
use crate::input::{Error, Field, Result, every, grouped, unknown_name};
use crate::policy::expr::is_name;

const MAX_DICE: i32 = 30;
const MAX_SIDES: usize = 100;
/// Each fact that the file reads about a pool is a table with so many entries.
const MAX_HANDS: f64 = 100_000.0;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Face {
    Number(i32),
    Name(String),
}

impl Face {
    fn read(field: &Field) -> Result<Self> {
        match field.text() {
            Ok(name) if is_name(name) => Ok(Self::Name(name.into())),
            Ok(_) => Err(field.refuse("must be a number, or a name of letters, digits and `_`")),
            Err(_) => field.whole(-MAX_NUMBER / MAX_DICE..=MAX_NUMBER / MAX_DICE).map(Self::Number),
        }
    }

    pub fn number(&self) -> Option<i32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// A whole number that a hand has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DiceFact {
    Size,
    /// The dice with the face at this place in [`Pool::faces`].
    Showing(usize),
    Sum,
    /// The highest number that at least so many dice show, or else 0.
    Highest(u8),
    Lowest(u8),
    /// The most dice that show one face.
    Alike,
    /// How many faces show on at least so many dice.
    Sets(u8),
    /// The length of the longest run of numbers.
    Run,
}

pub(super) struct Pool {
    pub name: String,
    pub dice: i32,
    /// Each one once: the numbers in rising order, and then the names.
    pub faces: Vec<Face>,
    /// For each side of a die, the place of its face.
    pub sides: Vec<usize>,
    pub hands: Hands,
    /// The hand that has been rolled and not set aside.
    pub showing: Slot,
    pub aside: Slot,
}

impl Pool {
    /// `showing` and the slot after it are free for it.
    pub fn read(field: &Field, values: &Values, showing: Slot) -> Result<Self> {
        let name = new_name(&field.with_keys(&["count", "faces"])?, false)?.to_owned();
        let dice = values.whole(&field.get("count")?, 1..=MAX_DICE)?;
        let sides: Vec<Face> = match field.get("faces")? {
            list if list.is_list() => every(list.items(2..=MAX_SIDES)?.iter().map(Face::read))?,
            count => (1..=values.whole(&count, 2..=MAX_SIDES as i32)?).map(Face::Number).collect(),
        };
        let mut faces = sides.clone();
        faces.sort();
        faces.dedup();
        let count = Hands::count(dice as usize, faces.len());
        if count > MAX_HANDS {
            let [count, limit] = [count, MAX_HANDS].map(|count| grouped(count as u64));
            return Err(field
                .refuse(format!("can show {count} different hands, and the limit is {limit}"))
                .hint("use fewer dice, or split them into two pools"));
        }
        let sides = sides.iter().map(|side| faces.partition_point(|face| face < side)).collect();
        let hands = Hands::new(dice as usize, faces.len());
        Ok(Self { name, dice, faces, sides, hands, showing, aside: Slot(showing.0 + 1) })
    }

    pub fn has_numbers(&self) -> bool {
        self.faces[0].number().is_some()
    }

    /// The place of the face that is written so.
    pub fn face(&self, word: &str) -> Result<usize, Error> {
        let names = || self.faces.iter().map(Face::to_string);
        names()
            .position(|name| name.eq_ignore_ascii_case(word))
            .ok_or_else(|| unknown_name("face", word, names()))
    }

    /// The hand that these six-sided dice make.
    #[inline]
    pub fn hand_of(&self, rolled: Hand) -> i32 {
        let mut counts = [0; 6];
        (1..).zip(&self.sides).for_each(|(side, &face)| counts[face] += rolled.count(side));
        self.hands.number(&counts)
    }

    /// The hand of one die that has landed on this side, from 0.
    #[inline]
    pub fn hand_of_side(&self, side: usize) -> i32 {
        self.sides[side] as i32 + 1
    }

    /// The fact for each hand, by its number.
    pub fn table(&self, fact: DiceFact) -> Vec<i32> {
        self.hands.all().map(|counts| self.fact(fact, counts)).collect()
    }

    fn fact(&self, fact: DiceFact, counts: &[u8]) -> i32 {
        let numbers = |least: u8| {
            let showing = self.faces.iter().zip(counts).filter(move |(_, count)| **count >= least);
            showing.filter_map(|(face, &count)| Some((face.number()?, i32::from(count))))
        };
        match fact {
            DiceFact::Size => counts.iter().sum::<u8>().into(),
            DiceFact::Showing(face) => counts[face].into(),
            DiceFact::Sum => numbers(1).map(|(number, count)| number * count).sum(),
            DiceFact::Highest(least) => numbers(least).next_back().map_or(0, |(number, _)| number),
            DiceFact::Lowest(least) => numbers(least).next().map_or(0, |(number, _)| number),
            DiceFact::Alike => counts.iter().max().map_or(0, |&most| most.into()),
            DiceFact::Sets(least) => counts.iter().filter(|&&count| count >= least).count() as i32,
            DiceFact::Run => {
                let (mut before, mut length, mut longest) = (None, 0, 0);
                for (number, _) in numbers(1) {
                    length = if before == Some(number - 1) { length + 1 } else { 1 };
                    (before, longest) = (Some(number), longest.max(length));
                }
                longest
            }
        }
    }

    /// Reads faces with spaces or commas between them.
    pub fn read_hand(&self, text: &str) -> Result<i32> {
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let faces = every(words.map(|word| self.face(word)))?;
        if faces.len() > self.dice as usize {
            return Err(Error::refusal(format!(
                "these are {} dice, and `{}` has {}",
                faces.len(),
                self.name,
                self.dice
            )));
        }
        let mut counts = Counts::from_elem(0, self.faces.len());
        faces.into_iter().for_each(|face| counts[face] += 1);
        Ok(self.hands.number(&counts))
    }

    /// The faces with spaces between them, or "nothing".
    pub fn tell(&self, hand: i32) -> String {
        let dice = self.faces.iter().zip(self.hands.counts(hand));
        let words: Vec<_> =
            dice.flat_map(|(face, &count)| vec![face.to_string(); count.into()]).collect();
        if words.is_empty() { "nothing".into() } else { words.join(" ") }
    }
}
