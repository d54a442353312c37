//! Exactly how likely each suspect is to be the spymaster, given the clues that each holder could have.
//!
//! Every way to give the holders different tokens that fits is equally likely. That takes each
//! side of a token to be chosen as often as the other, and reads nothing into accusations.

use std::cell::Cell;

use smallvec::SmallVec;

use super::clues::{ALL_TRAITS, ANY_CLUE, Clues, TRAITS};
use crate::engine::members;

#[derive(Clone, Copy)]
pub(super) struct Odds {
    fits: PossibleClues,
    /// For each suspect, the ways in which it is the spymaster.
    ways: [u8; 32],
    total: u16,
    /// The suspects that could be.
    pub possible: u32,
}

/// The clues that each holder could have, packed into one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PossibleClues(u64);

impl PossibleClues {
    const WIDTH: usize = 2 * TRAITS;
    pub const ANY: Self = Self((1 << (TRAITS * Self::WIDTH)) - 1);

    #[inline]
    pub fn of(self, holder: usize) -> Clues {
        (self.0 >> (holder * Self::WIDTH)) as Clues & ANY_CLUE
    }

    /// With one holder known to have one of `clues`.
    #[inline]
    pub fn narrowed(self, holder: usize, clues: Clues) -> Self {
        Self(self.0 & !(u64::from(!clues & ANY_CLUE) << (holder * Self::WIDTH)))
    }
}

thread_local! {
    /// A cache of each seat's latest odds. Policies read them for every option, and many draws
    /// leave them unchanged.
    static LATEST: [Cell<Odds>; TRAITS] = const { [const { Cell::new(Odds::NONE) }; TRAITS] };
}

impl Odds {
    const NONE: Self = Self { fits: PossibleClues(0), ways: [0; 32], total: 0, possible: 0 };

    #[inline]
    pub fn new(fits: PossibleClues, seat: usize) -> Self {
        LATEST.with(|latest| {
            if latest[seat].get().fits != fits {
                latest[seat].set(Self::count(fits));
            }
            latest[seat].get()
        })
    }

    #[inline(never)]
    fn count(fits: PossibleClues) -> Self {
        // Holders about whom nothing is known are skipped: they multiply every count by the same
        // factor. Holders with one possible clue go first, since they rule out the most.
        let (mut tokens, mut traits, mut unsure) = (0, 0, SmallVec::<[Clues; TRAITS]>::new());
        for clues in (0..TRAITS).map(|holder| fits.of(holder)).filter(|&clues| clues != ANY_CLUE) {
            if clues.is_power_of_two() {
                (tokens, traits) = (tokens | token_bit(clues), traits | (clues >> TRAITS) as u8);
            } else {
                unsure.push(clues);
            }
        }
        let mut odds = Self { fits, ..Self::NONE };
        odds.add_ways(&unsure, tokens, traits);
        odds
    }

    /// `traits` are those of the spymaster, among the `tokens` given out so far.
    fn add_ways(&mut self, holders: &[Clues], tokens: u8, traits: u8) {
        match holders {
            [fits, rest @ ..] => {
                for clue in members(fits & !(Clues::from(tokens) * (1 + (1 << TRAITS)))) {
                    self.add_ways(
                        rest,
                        tokens | token_bit(1 << clue),
                        traits | (1_u16 << clue >> TRAITS) as u8,
                    );
                }
            }
            [] => {
                let unknown = ALL_TRAITS & !tokens;
                let subsets = std::iter::successors(Some(unknown), |subset| {
                    Some(subset.checked_sub(1)? & unknown)
                });
                for card in subsets.map(|subset| traits | subset) {
                    self.ways[usize::from(card)] += 1;
                    (self.total, self.possible) = (self.total + 1, self.possible | 1 << card);
                }
            }
        }
    }

    fn share(&self, cards: impl Iterator<Item = u8>) -> f64 {
        f64::from(cards.map(|card| u16::from(self.ways[usize::from(card)])).sum::<u16>())
            / f64::from(self.total)
    }

    /// The chance that the spymaster is one of these cards.
    pub fn of_any(&self, cards: u32) -> f64 {
        self.share(members(cards & self.possible))
    }

    pub fn of_spymaster(&self, card: u8) -> f64 {
        self.share([card].into_iter())
    }

    pub fn of_assistant(&self, card: u8) -> f64 {
        self.share((0..TRAITS).map(|bit| card ^ 1 << bit))
    }

    /// The highest chance among `cards`.
    pub fn best(&self, cards: u32, chance: fn(&Self, u8) -> f64) -> f64 {
        members(cards).map(|card| chance(self, card)).fold(0.0, f64::max)
    }
}

fn token_bit(clue: Clues) -> u8 {
    (clue | clue >> TRAITS) as u8 & ALL_TRAITS
}
