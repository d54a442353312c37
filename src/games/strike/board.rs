//! Squares, and sets of them as bitboards.

use std::array::from_fn;
use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::engine::{Visit, members, nth_member};

/// The most squares along either side of a board.
pub(super) const SIDE: usize = 16;

/// A square. Row 0 is Light's back row.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    #[inline]
    pub(super) fn new(column: usize, row: usize) -> Self {
        Self((row * SIDE + column) as u8)
    }

    /// From 0.
    #[inline]
    pub fn column(self) -> usize {
        usize::from(self.0) % SIDE
    }

    /// From 0.
    #[inline]
    pub fn row(self) -> usize {
        usize::from(self.0) / SIDE
    }

    /// In orthogonal steps, whatever lies between.
    #[inline]
    pub(super) fn distance(self, other: Self) -> usize {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }

    #[inline]
    pub(super) fn next(self, direction: Direction) -> Option<Self> {
        let (right, up) = [(1, 0), (0, 1), (-1, 0), (0, -1)][direction];
        let (column, row) =
            (self.column().wrapping_add_signed(right), self.row().wrapping_add_signed(up));
        (column < SIDE && row < SIDE).then(|| Self::new(column, row))
    }
}

/// As in chess: `a1` is at the left of Light's back row.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), self.row() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Right, up, left or down, from 0. Opposites differ by 2.
pub(super) type Direction = usize;

/// Word `k` holds rows `k`, `k + 4`, `k + 8` and `k + 12`, so a step up or down mostly renames words.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Board([u64; 4]);

const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;

impl Square {
    const fn word_and_bit(self) -> (usize, u8) {
        (self.0 as usize / SIDE % 4, (self.0 >> 6 << 4) | (self.0 & 15))
    }

    #[inline]
    fn at(word: usize, bit: u8) -> Self {
        Self((bit >> 4 << 6) | (word as u8) << 4 | (bit & 15))
    }
}

impl Board {
    pub const EMPTY: Self = Self([0; 4]);

    #[inline(always)]
    pub fn of(square: Square) -> Self {
        static EACH: [Board; SIDE * SIDE] = {
            let (mut boards, mut square) = ([Board::EMPTY; SIDE * SIDE], 0);
            while square < SIDE * SIDE {
                let (word, bit) = Square(square as u8).word_and_bit();
                boards[square].0[word] = 1 << bit;
                square += 1;
            }
            boards
        };
        EACH[usize::from(square.0)]
    }

    pub fn row(self, row: usize) -> Self {
        let (mut mask, (word, bit)) = (Self::EMPTY, Square::new(0, row).word_and_bit());
        mask.0[word] = 0xffff << bit;
        self & mask
    }

    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        let (word, bit) = square.word_and_bit();
        self.0[word] >> bit & 1 == 1
    }

    #[inline(always)]
    fn folded(&self) -> u64 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.folded() == 0
    }

    /// True only if there are at least two squares. It is quick, but misses some such sets.
    #[inline(always)]
    pub fn surely_has_several(&self) -> bool {
        self.folded() & self.folded().wrapping_sub(1) != 0
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn shifted(self, direction: Direction) -> Self {
        let [a, b, c, d] = self.0;
        Self(match direction {
            0 => from_fn(|word| self.0[word] << 1 & !FIRST_COLUMN),
            1 => [d << SIDE, a, b, c],
            2 => from_fn(|word| (self.0[word] & !FIRST_COLUMN) >> 1),
            _ => [b, c, d, a >> SIDE],
        })
    }

    /// The squares next to any of these.
    #[inline(always)]
    pub fn neighbours(self) -> Self {
        self.shifted(0) | self.shifted(1) | self.shifted(2) | self.shifted(3)
    }

    /// These squares, and all within so many steps of one.
    #[inline(always)]
    pub fn widened(mut self, steps: u8) -> Self {
        for _ in 0..steps {
            self |= self.neighbours();
        }
        self
    }

    /// The squares in storage order: word by word, and along each row from the left.
    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let in_word = |(word, bits)| members(bits).map(move |bit| Square::at(word, bit));
        self.0.into_iter().enumerate().flat_map(in_word)
    }

    /// How many squares [`Board::squares`] gives before this one.
    #[inline]
    pub fn count_before(&self, square: Square) -> u32 {
        let (word, bit) = square.word_and_bit();
        self.0[..word]
            .iter()
            .chain([&(self.0[word] & ((1 << bit) - 1))])
            .map(|bits| bits.count_ones())
            .sum()
    }

    /// The square that [`Board::squares`] gives after `skipped` others.
    #[inline(always)]
    pub fn nth(&self, skipped: u32) -> Square {
        let [a, b, c, _] = self.0.map(u64::count_ones);
        let before = [0, a, a + b, a + b + c];
        let word = before[1..].iter().map(|&count| usize::from(count <= skipped)).sum::<usize>();
        Square::at(word, nth_member(self.0[word], skipped - before[word]))
    }

    #[inline(always)]
    pub fn visit(self, mut visit: impl FnMut(Square) -> Visit) -> Visit {
        if self.is_empty() {
            return Visit::Continue(());
        }
        for (word, bits) in self.0.into_iter().enumerate() {
            for bit in members(bits) {
                visit(Square::at(word, bit))?;
            }
        }
        Visit::Continue(())
    }
}

impl BitOr for Board {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for Board {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Board {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for Board {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl FromIterator<Square> for Board {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().map(Self::of).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.squares()).finish()
    }
}
