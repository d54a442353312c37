//! Suspects and clues. A suspect's five bits are its traits.

use std::fmt;

pub(super) const TRAITS: usize = 5;
pub(super) const ALL_TRAITS: u8 = (1 << TRAITS) - 1;

/// For each trait, what a suspect without it has, and one with it.
const NAMES: [[&str; 2]; TRAITS] = [
    ["no hat", "hat"],
    ["no glasses", "glasses"],
    ["sweater", "coat"],
    ["orange", "grey"],
    ["no newspaper", "newspaper"],
];

/// A token with one side up. Its number is its trait, plus 5 if the spymaster has that trait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Clue(pub u8);

/// A set of clues, by their numbers.
pub(super) type Clues = u16;

pub(super) const ANY_CLUE: Clues = (1 << (2 * TRAITS)) - 1;

impl Clue {
    #[inline]
    pub fn new(token: u8, side: bool) -> Self {
        Self(token + TRAITS as u8 * u8::from(side))
    }

    #[inline]
    pub fn token(self) -> u8 {
        self.0 % TRAITS as u8
    }

    #[inline]
    pub fn side(self) -> bool {
        self.0 >= TRAITS as u8
    }

    #[inline]
    pub fn alone(self) -> Clues {
        1 << self.0
    }
}

/// The five clues that a suspect matches.
#[inline]
pub(super) fn matched_by(card: u8) -> Clues {
    Clues::from(!card & ALL_TRAITS) | Clues::from(card) << TRAITS
}

/// As a replay shows it: the capital of each trait that it has, or a dash.
pub(super) fn card_name(card: u8) -> String {
    "HGCYN"
        .chars()
        .enumerate()
        .map(|(bit, letter)| if card >> bit & 1 == 1 { letter } else { '-' })
        .collect()
}

pub(super) const CARD_LEGEND: &str =
    "A card shows its traits: Hat, Glasses, Coat, greY, Newspaper.";

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[usize::from(self.token())][usize::from(self.side())])
    }
}
