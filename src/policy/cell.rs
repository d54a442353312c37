//! What one cell of a policy's look-up table holds.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::vocabulary::Amounts;

/// The index of a rule in its stage or of an option, which is below 254, and some amounts. A cell that has not been filled is 0.
#[derive(Clone, Copy)]
pub(super) struct Cell(pub u64);

impl Cell {
    /// No rule applies, or no option passes.
    pub const NOTHING: Self = Self(u64::MAX);

    pub fn new(index: usize, amounts: Amounts) -> Self {
        Self(amounts.0 | (index as u64 + 1) << 48)
    }

    /// One beyond the table has not been filled.
    #[inline(always)]
    pub fn read(cells: &[[AtomicU64; 1]], at: usize) -> Self {
        Self(cells.get(at).map_or(0, |[word]| word.load(Relaxed)))
    }

    /// That of [`Cell::NOTHING`] is out of range for every list. The cell must have been filled.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 >> 48) as usize - 1
    }

    /// The index plus 1. It is 0 if the cell has not been filled, and 255 for nothing.
    #[inline(always)]
    pub fn number(self) -> u8 {
        (self.0 >> 48) as u8
    }

    #[inline]
    pub fn amounts(self) -> Amounts {
        Amounts(self.0)
    }
}
