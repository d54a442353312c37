//! Small sets, as the bits of a word.

use super::{Game, Step, Table};

/// The members of `set`, lowest first.
#[inline]
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = u8> + Clone {
    let mut left: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(left)?.trailing_zeros();
        left &= left - 1;
        Some(lowest as u8)
    })
}

/// The member of `set` that has `skipped` members below it.
#[inline]
pub(crate) fn nth_member(set: impl Into<u64>, skipped: u32) -> u8 {
    // A loop would end at a random point, and its branch would be mispredicted. So the bytes'
    // running counts are compared all at once, and a table finishes within the byte.
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let set: u64 = set.into();
    let pairs = set - (set >> 1 & (0x55 * EACH_BYTE));
    let nibbles = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
    let running = ((nibbles + (nibbles >> 4)) & (0x0f * EACH_BYTE)).wrapping_mul(EACH_BYTE);
    let is_passed = (((u64::from(skipped) | 0x80) * EACH_BYTE) - running) & (0x80 * EACH_BYTE);
    let shift = is_passed.wrapping_shr(7).wrapping_mul(EACH_BYTE) >> 56 << 3;
    let within = u64::from(skipped) - (running << 8 >> shift & 0xff);
    shift as u8 + NTH_IN_BYTE[(set >> shift & 0xff) as usize][within as usize % 8]
}

/// As [`nth_member`], and quicker.
#[inline]
pub(crate) fn nth_member_of_byte(set: u8, skipped: u32) -> u8 {
    NTH_IN_BYTE[usize::from(set)][skipped as usize % 8]
}

static NTH_IN_BYTE: [[u8; 8]; 256] = {
    let (mut table, mut cell) = ([[0; 8]; 256], 0);
    while cell < 256 * 8 {
        let (byte, bit): (usize, usize) = (cell / 8, cell % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        cell += 1;
    }
    table
};

/// Picks a member of a non-empty set uniformly at random. A set of one uses no random draw.
#[inline(always)]
pub(crate) fn pick_member<G: Game>(table: &mut impl Table<G>, set: impl Into<u64>) -> Step<u8> {
    let set: u64 = set.into();
    let skipped = if set.is_power_of_two() { 0 } else { table.pick(set.count_ones())? };
    Ok(nth_member(set, skipped))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_come_lowest_first() {
        let set = 1_u64 << 63 | 0b1010;
        assert_eq!(members(set).collect::<Vec<_>>(), [1, 3, 63]);
        for set in [set, u64::MAX, 0x9e37_79b9_7f4a_7c15, 0x8000_00ff_0000_0100] {
            assert!((0..set.count_ones()).map(|skipped| nth_member(set, skipped)).eq(members(set)));
        }
    }
}
