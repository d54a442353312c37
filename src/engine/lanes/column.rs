//! A byte for each lane, a yes or no for each lane, and some dice for each lane.

use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Not, Sub, SubAssign,
};

use super::simd::{Bytes, LANES, Simd};
use crate::engine::Hand;

/// A number for each lane. Adding stops at 255, and subtracting at 0.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Column<S> {
    pub(super) bytes: Bytes,
    pub simd: S,
}

/// Some of the lanes: 255 in those, and 0 in the others.
#[derive(Clone, Copy)]
pub(crate) struct Mask<S>(Column<S>);

/// How many dice show each face, for each lane. It is indexed by the face.
#[derive(Clone, Copy)]
pub(crate) struct Hands<S>([Column<S>; 6]);

impl<S: Simd> Column<S> {
    #[inline(always)]
    pub fn all(simd: S, value: u8) -> Self {
        Self { bytes: simd.splat(value), simd }
    }

    #[inline(always)]
    pub(super) fn with(self, bytes: Bytes) -> Self {
        Self { bytes, simd: self.simd }
    }

    #[inline(always)]
    pub fn min(self, other: impl Operand<S>) -> Self {
        self.with(self.simd.min(self.bytes, other.bytes(self.simd)))
    }

    #[inline(always)]
    pub fn is(self, other: impl Operand<S>) -> Mask<S> {
        Mask(self.with(self.simd.equal(self.bytes, other.bytes(self.simd))))
    }

    #[inline(always)]
    pub fn is_at_most(self, other: impl Operand<S>) -> Mask<S> {
        (self - other).is(0)
    }

    #[inline(always)]
    pub fn exceeds(self, other: impl Operand<S>) -> Mask<S> {
        !self.is_at_most(other)
    }

    #[inline(always)]
    pub fn is_nonzero(self) -> Mask<S> {
        !self.is(0)
    }

    /// 0 in the other lanes.
    #[inline(always)]
    pub fn only(self, lanes: Mask<S>) -> Self {
        self & lanes.0
    }

    /// The other lanes stay as they are.
    #[inline(always)]
    pub fn set(&mut self, lanes: Mask<S>, value: impl Operand<S>) {
        *self = self.only(!lanes) | self.with(value.bytes(self.simd)).only(lanes);
    }

    #[inline(always)]
    pub fn shifted_right(self, bits: u8) -> Self {
        let mut words: [u64; LANES / 8] = bytemuck::must_cast(self.bytes);
        for word in &mut words {
            *word >>= bits;
        }
        self.with(bytemuck::must_cast(words)) & (u8::MAX >> bits)
    }

    /// Rounded down.
    #[inline(always)]
    pub fn half(self) -> Self {
        self.shifted_right(1)
    }

    /// No lane of `factor` may be above `max_factor`. It takes a step for each value up to that.
    #[inline(always)]
    pub fn times(self, factor: Self, max_factor: u8) -> Self {
        let mut product = Self::all(self.simd, 0);
        for done in 0..max_factor {
            product += self.only(factor.exceeds(done));
        }
        product
    }

    /// Over all lanes.
    #[inline(always)]
    pub fn sum(self) -> u16 {
        self.bytes.iter().map(|&byte| u16::from(byte)).sum()
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self(Column::all(simd, 0))
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, is_in: bool) {
        self.0[lane] = u8::from(is_in).wrapping_neg();
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u128 {
        self.0.simd.bits(self.0.bytes)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.bits() != 0
    }

    #[inline(always)]
    pub fn lanes(self) -> Lanes {
        Lanes::of(self.bits())
    }

    /// `value` in these lanes, and 0 in the others.
    #[inline(always)]
    pub fn times(self, value: u8) -> Column<S> {
        self.0 & value
    }
}

/// The numbers of some lanes, in order.
pub(crate) struct Lanes {
    bits: u64,
    later_bits: u64,
    first: usize,
}

impl Lanes {
    #[inline(always)]
    pub(super) fn of(bits: u128) -> Self {
        Self { bits: bits as u64, later_bits: (bits >> 64) as u64, first: 0 }
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            if self.later_bits == 0 {
                return None;
            }
            *self = Self { bits: self.later_bits, later_bits: 0, first: 64 };
        }
        let lane = self.first + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(lane % LANES)
    }
}

impl<S: Simd> Hands<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self([Column::all(simd, 0); 6])
    }

    /// Adds a die in these lanes. `faces` says what it shows.
    #[inline(always)]
    pub fn add_die(&mut self, lanes: Mask<S>, faces: Column<S>) {
        let faces = faces.only(lanes);
        for face in 1..=6 {
            self[face] += faces.is(face).times(1);
        }
    }

    #[inline(always)]
    pub fn remove_die(&mut self, lanes: Mask<S>, faces: Column<S>) {
        let faces = faces.only(lanes);
        for face in 1..=6 {
            self[face] -= faces.is(face).times(1);
        }
    }

    #[inline(always)]
    pub fn of_lane(&self, lane: usize) -> Hand {
        Hand::from_counts(self.0.each_ref().map(|count| count[lane]))
    }
}

/// A column, or one number for all lanes.
pub(crate) trait Operand<S>: Copy {
    fn bytes(self, simd: S) -> Bytes;
}

impl<S: Simd> Operand<S> for Column<S> {
    #[inline(always)]
    fn bytes(self, _: S) -> Bytes {
        self.bytes
    }
}

impl<S: Simd> Operand<S> for u8 {
    #[inline(always)]
    fn bytes(self, simd: S) -> Bytes {
        simd.splat(self)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident, $assigning:ident $assign:ident => $operation:ident;)*) => {$(
        impl<S: Simd, O: Operand<S>> $name<O> for Column<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: O) -> Self {
                self.with(self.simd.$operation(self.bytes, other.bytes(self.simd)))
            }
        }

        impl<S: Simd, O: Operand<S>> $assigning<O> for Column<S> {
            #[inline(always)]
            fn $assign(&mut self, other: O) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    Add add, AddAssign add_assign => saturating_add;
    Sub sub, SubAssign sub_assign => saturating_sub;
    BitAnd bitand, BitAndAssign bitand_assign => and;
    BitOr bitor, BitOrAssign bitor_assign => or;
}

macro_rules! mask_operators {
    ($($name:ident $method:ident, $assigning:ident $assign:ident;)*) => {$(
        impl<S: Simd> $name for Mask<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $assigning for Mask<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    )*};
}

mask_operators! {
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.with(self.0.simd.xor(self.0.bytes, [u8::MAX; LANES])))
    }
}

impl<S> Index<usize> for Column<S> {
    type Output = u8;

    #[inline(always)]
    fn index(&self, lane: usize) -> &u8 {
        &self.bytes[lane]
    }
}

impl<S> IndexMut<usize> for Column<S> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut u8 {
        &mut self.bytes[lane]
    }
}

impl<S> Index<u8> for Hands<S> {
    type Output = Column<S>;

    #[inline(always)]
    fn index(&self, face: u8) -> &Column<S> {
        &self.0[usize::from(face) - 1]
    }
}

impl<S> IndexMut<u8> for Hands<S> {
    #[inline(always)]
    fn index_mut(&mut self, face: u8) -> &mut Column<S> {
        &mut self.0[usize::from(face) - 1]
    }
}
