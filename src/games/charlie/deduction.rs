//! Exactly how likely each suspect is to be the spymaster, given the clues that each holder could have.
//!
//! Every way to give the holders different tokens that fits is equally likely. That takes each
//! side of a token to be chosen as often as the other, and reads nothing into accusations.

use std::array::from_fn;
use std::cell::Cell;

use super::clues::{ANY_CLUE, Clues, TRAITS};
use crate::engine::members;

/// A byte for each suspect, eight to a word.
type BySuspect = [u64; 4];

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// For each set of eight suspects, 255 in the byte of each.
static BYTES_OF: [u64; 256] = {
    let (mut bytes, mut cell) = ([0; 256], 0);
    while cell < 256 * 8 {
        bytes[cell / 8] |= ((cell as u64 / 8) >> (cell % 8) & 1) * (0xff << (8 * (cell % 8)));
        cell += 1;
    }
    bytes
};

/// For each token, and a bit for each of its sides that a holder could have, 255 for each suspect
/// that could then be the spymaster.
static FITTING: [[BySuspect; 4]; TRAITS] = {
    let (mut fitting, mut cell) = ([[[0; 4]; 4]; TRAITS], 0);
    while cell < TRAITS * 4 * 32 {
        let (token, sides, card) = (cell / 128, cell / 32 % 4, cell % 32);
        if sides >> (card >> token & 1) & 1 == 1 {
            fitting[token][sides][card / 8] |= 0xff << (8 * (card % 8));
        }
        cell += 1;
    }
    fitting
};

#[derive(Clone, Copy)]
pub(super) struct Odds {
    fits: PossibleClues,
    /// The ways in which each suspect is the spymaster: at most 24.
    ways: BySuspect,
    total: f64,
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
    const NONE: Self = Self { fits: PossibleClues(0), ways: [0; 4], total: 0.0 };

    /// The seat's own clue must be the only one that it could have.
    #[inline]
    pub fn new(fits: PossibleClues, seat: usize) -> Self {
        LATEST.with(|latest| {
            if latest[seat].get().fits != fits {
                latest[seat].set(Self::count(fits, seat));
            }
            latest[seat].get()
        })
    }

    /// Counts, for all suspects at once, the ways to give the other four tokens to the other four
    /// holders: two holders take one pair of tokens, in either order, and two take the other pair.
    #[inline(never)]
    pub fn count(fits: PossibleClues, seat: usize) -> Self {
        let fitting = |holder: usize, token: usize| {
            let clues = usize::from(fits.of(holder)) >> token;
            &FITTING[token][clues & 1 | clues >> (TRAITS - 1) & 2]
        };
        let own_token = fits.of(seat).trailing_zeros() as usize % TRAITS;
        let other = |place: usize, skipped: usize| place + usize::from(place >= skipped);
        let [a, b, c, d]: [[&BySuspect; 4]; 4] = from_fn(|holder| {
            from_fn(|token| fitting(other(holder, seat), other(token, own_token)))
        });
        let bytes = |set| bytemuck::must_cast_ref::<BySuspect, [u8; 32]>(set);
        let mut ways = [0_u8; 32];
        for [i, j, k, l] in
            [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]]
        {
            let [ai, aj, bi, bj, ck, cl, dk, dl] = [
                bytes(a[i]),
                bytes(a[j]),
                bytes(b[i]),
                bytes(b[j]),
                bytes(c[k]),
                bytes(c[l]),
                bytes(d[k]),
                bytes(d[l]),
            ];
            for (card, ways) in ways.iter_mut().enumerate() {
                // Each 255 counts as −1.
                let first = (ai[card] & bj[card]).wrapping_add(aj[card] & bi[card]);
                *ways = ways
                    .wrapping_sub(first & ck[card] & dl[card])
                    .wrapping_sub(first & cl[card] & dk[card]);
            }
        }
        let ways: BySuspect = bytemuck::must_cast(ways);
        let ways = from_fn(|word| ways[word] & fitting(seat, own_token)[word]);
        Self { fits, ways, total: sum(ways) }
    }

    #[inline]
    fn among(&self, cards: u32) -> BySuspect {
        from_fn(|word| self.ways[word] & BYTES_OF[usize::from(cards.to_le_bytes()[word])])
    }

    #[inline]
    fn ways_of(&self, card: u8) -> u8 {
        (self.ways[usize::from(card / 8 % 4)] >> (8 * (card % 8))) as u8
    }

    /// The suspects that could be the spymaster.
    #[inline]
    pub fn possible(&self) -> u32 {
        // The addition sets a byte's top bit unless it is 0, and the multiplication gathers those.
        let of_word = |ways: u64| {
            (((ways + 0x7f * EACH_BYTE) & (0x80 * EACH_BYTE)).wrapping_mul(0x0002_0408_1020_4081)
                >> 56) as u8
        };
        u32::from_le_bytes(self.ways.map(of_word))
    }

    /// The chance that the spymaster is one of these cards.
    #[inline]
    pub fn of_any(&self, cards: u32) -> f64 {
        sum(self.among(cards)) / self.total
    }

    #[inline]
    pub fn of_spymaster(&self, card: u8) -> f64 {
        f64::from(self.ways_of(card)) / self.total
    }

    #[inline]
    pub fn of_assistant(&self, card: u8) -> f64 {
        f64::from((0..TRAITS).map(|bit| self.ways_of(card ^ 1 << bit)).sum::<u8>()) / self.total
    }

    /// The highest chance of being the spymaster among `cards`.
    #[inline]
    pub fn best_of_spymaster(&self, cards: u32) -> f64 {
        let ways: [u8; 32] = bytemuck::must_cast(self.among(cards));
        f64::from(ways.into_iter().fold(0, u8::max)) / self.total
    }

    pub fn best_of_assistant(&self, cards: u32) -> f64 {
        members(cards).map(|card| self.of_assistant(card)).fold(0.0, f64::max)
    }
}

#[inline]
fn sum(ways: BySuspect) -> f64 {
    // The multiplication adds a word's bytes into its top one.
    ways.map(|word| (word.wrapping_mul(EACH_BYTE) >> 56) as u32).iter().sum::<u32>().into()
}
