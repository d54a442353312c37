//! Dice rolled together, where only the count of each face matters.

use std::fmt;
use std::ops::{Add, Sub};

use bytemuck::NoUninit;

/// Up to 255 six-sided dice without an order.
// One byte a face, with the sixes lowest so that the highest die is the lowest set bit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(transparent)]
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

    /// Which of a hand's bytes holds [`Hand::count`].
    pub(crate) const fn byte_of(face: u8) -> usize {
        shift(face) as usize / 8
    }

    /// The reverse of [`Hand::byte_of`].
    pub(crate) const fn face_of_byte(byte: usize) -> u8 {
        6 - byte as u8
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

    /// Caps the count of each face at that in `limit`. This hand must have fewer than 128 of each.
    #[inline]
    pub(crate) fn limited_to(self, limit: Self) -> Self {
        const TOP_BITS: u64 = 0x8080_8080_8080;
        debug_assert_eq!(self.0 & TOP_BITS, 0);
        // Subtracting borrows a byte's top bit just where the limit is below the count.
        let is_within = (((limit.0 | TOP_BITS) - self.0) | limit.0) & TOP_BITS;
        let within = (is_within >> 7) * 0xff;
        Self(self.0 & within | limit.0 & !within)
    }

    /// This many dice of each face from 1 to 6.
    #[inline]
    pub(crate) const fn from_counts([a, b, c, d, e, f]: [u8; 6]) -> Self {
        Self::from_packed_counts(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))
    }

    /// As [`Hand::from_counts`], from the six low bytes of a word.
    #[inline]
    pub(crate) const fn from_packed_counts(counts: u64) -> Self {
        Self(counts.swap_bytes() >> 16)
    }

    /// The faces added up.
    #[inline]
    pub fn sum(self) -> u16 {
        self.total(&FaceValues { bytes: 0x0605_0403_0201, max_dice_at_once: u8::MAX / 6 })
    }

    /// A bit for each face that shows.
    #[inline]
    pub(crate) fn face_bits(self) -> usize {
        const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f;
        let shows = (((self.0 & LOW_BITS) + LOW_BITS) | self.0) & !LOW_BITS;
        // The multiplication gathers the bytes' top bits in the top byte.
        (shows.wrapping_mul(0x0002_0408_1020_4081) >> 56) as usize
    }

    /// The sum over all dice of what their faces are worth.
    #[inline]
    pub(crate) fn total(self, worth: &FaceValues) -> u16 {
        if self.len() <= worth.max_dice_at_once {
            // As in `len`, the multiplication gathers each count times its worth in one byte.
            return u16::from((self.0.wrapping_mul(worth.bytes) >> 40) as u8);
        }
        let of_face = |face| u16::from(self.count(face)) * u16::from(worth.of(face));
        self.faces().map(of_face).sum()
    }

    /// Each die's face, highest first.
    #[inline]
    pub fn highest_first(self) -> impl Iterator<Item = u8> {
        self.take_faces(1)
    }

    /// Each face that shows at least once, highest first.
    #[inline]
    pub fn faces(self) -> impl Iterator<Item = u8> {
        self.take_faces(u8::MAX)
    }

    /// Gives the highest face and takes out one die of it, or all of them, until none is left.
    #[inline(always)]
    fn take_faces(mut self, at_once: u8) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let shift = std::num::NonZero::new(self.0)?.trailing_zeros() & !7;
            self.0 = if at_once == 1 { self.0 - (1 << shift) } else { self.0 & !(0xff << shift) };
            Some(6 - (shift / 8) as u8)
        })
    }

    pub(super) const fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// What each face is worth, laid out for [`Hand::total`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct FaceValues {
    /// A byte a face, with the ones lowest: the reverse of a hand.
    bytes: u64,
    /// The total of up to this many dice fits a byte.
    max_dice_at_once: u8,
}

impl FaceValues {
    /// From the values of faces 1 to 6.
    pub fn new(values: &[u8]) -> Self {
        let bytes = values.iter().rev().fold(0, |bytes, &value| bytes << 8 | u64::from(value));
        let highest = values.iter().fold(1, |highest, &value| value.max(highest));
        Self { bytes, max_dice_at_once: u8::MAX / highest }
    }

    #[inline]
    pub fn of(&self, face: u8) -> u8 {
        (self.bytes >> (8 * (face - 1))) as u8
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
        assert_eq!((hand.face_bits(), Hand::of(128, 1).face_bits()), (0b11_0011, 0b10_0000));
        assert_eq!((hand.len(), hand.count(2), hand.without(2).len()), (5, 2, 3));
    }

    #[test]
    fn totals_are_right_on_both_sides_of_a_byte() {
        let worth = FaceValues::new(&[0, 0, 3, 1, 1, 5]);
        assert_eq!(Hand::from_iter([1, 3, 4, 6, 6]).total(&worth), 14);
        assert_eq!([51, 52, 255].map(|count| Hand::of(count, 6).total(&worth)), [255, 260, 1275]);
    }

    #[test]
    fn a_limit_applies_to_each_face_apart() {
        let limited = Hand::from_counts([3, 3, 3, 0, 127, 9])
            .limited_to(Hand::from_counts([0, 2, 3, 4, 128, 255]));
        assert_eq!(limited, Hand::from_counts([0, 2, 3, 0, 127, 9]));
    }

    #[test]
    fn a_full_hand_keeps_its_counts_apart() {
        let hand = Hand::of(200, 6) + Hand::of(55, 1);
        assert_eq!((hand.len(), hand.count(6), hand.count(5)), (255, 200, 0));
    }
}
