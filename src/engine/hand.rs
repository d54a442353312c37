//! Dice rolled together, where only the count of each face matters.

use std::fmt;
use std::ops::{Add, Sub};

/// Up to 255 six-sided dice without an order.
// One byte a face, with the sixes lowest so that the highest die is the lowest set bit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

const fn shift(face: u8) -> u32 {
    debug_assert!(face >= 1 && face <= 6);
    (6 - face as u32) * 8
}

impl Hand {
    /// No dice.
    pub const EMPTY: Self = Self(0);

    /// `count` dice that show `face`, which is from 1 to 6.
    #[inline]
    pub const fn of(count: u8, face: u8) -> Self {
        Self((count as u64) << shift(face))
    }

    /// How many dice show `face`.
    #[inline]
    pub const fn count(self, face: u8) -> u8 {
        (self.0 >> shift(face)) as u8
    }

    /// How many dice there are.
    #[inline]
    pub const fn len(self) -> u8 {
        // The multiplication adds all six counts into the sixth byte.
        (self.0.wrapping_mul(0x0101_0101_0101) >> 40) as u8
    }

    /// Whether there are no dice.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The same dice without those that show `face`.
    #[inline]
    pub const fn without(self, face: u8) -> Self {
        Self(self.0 & !(0xff << shift(face)))
    }

    /// Each die's face, highest first.
    #[inline]
    pub fn highest_first(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let face = self.highest()?;
            self = self - Self::of(1, face);
            Some(face)
        })
    }

    /// Each face that shows at least once, highest first.
    #[inline]
    pub fn faces(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let face = self.highest()?;
            self = self.without(face);
            Some(face)
        })
    }

    #[inline]
    fn highest(self) -> Option<u8> {
        (!self.is_empty()).then(|| 6 - (self.0.trailing_zeros() / 8) as u8)
    }

    pub(super) const fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Add for Hand {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.plus(other)
    }
}

impl Sub for Hand {
    type Output = Self;

    /// Takes out `other`, all of whose dice must be there.
    #[inline]
    fn sub(self, other: Self) -> Self {
        debug_assert!((1..=6).all(|face| self.count(face) >= other.count(face)));
        Self(self.0 - other.0)
    }
}

impl FromIterator<u8> for Hand {
    fn from_iter<I: IntoIterator<Item = u8>>(faces: I) -> Self {
        faces.into_iter().fold(Self::EMPTY, |hand, face| hand + Self::of(1, face))
    }
}

/// The faces, highest first, with spaces between them.
impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<String> = self.highest_first().map(|face| face.to_string()).collect();
        f.write_str(&faces.join(" "))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_forgets_the_order_and_reads_highest_first() {
        let hand = Hand::from_iter([2, 6, 1, 2, 5]);
        assert_eq!(hand, Hand::from_iter([1, 2, 2, 5, 6]));
        assert_eq!(hand.to_string(), "6 5 2 2 1");
        assert_eq!(hand.faces().collect::<Vec<_>>(), [6, 5, 2, 1]);
        assert_eq!((hand.len(), hand.count(2), hand.without(2).len()), (5, 2, 3));
    }

    #[test]
    fn a_full_hand_keeps_its_counts_apart() {
        let hand = Hand::of(200, 6) + Hand::of(55, 1);
        assert_eq!((hand.len(), hand.count(6), hand.count(5)), (255, 200, 0));
    }
}
