//! A random generator for each lane. Each gives the very words of a [`Stream`](crate::Stream).
//!
//! Vector instructions multiply only 32 bits by 32. So many lanes are stepped together with wide
//! products made of such halves, and a few lanes one by one with the processor's own wide product.

use super::column::Lanes;
use super::simd::{Bytes, LANES};
use crate::engine::stream::{KEY_HASH, advance_key, is_fair, scale};

/// That of `rand_pcg::Pcg64Mcg`, which does not show its state.
const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

/// The high and the low word of a generator.
type State = (u64, u64);

/// A draw picks one number below each of these. Together they are a pick among their product.
pub(super) type Among = [u16; 2];

#[inline(always)]
fn range_of([first, second]: Among) -> u64 {
    u64::from(first) * u64::from(second)
}

pub(super) struct Generators {
    high: [u64; LANES],
    low: [u64; LANES],
    /// Each lane's latest draw: its first number in the low half, and its second in the high half.
    pub picked: [u32; LANES],
}

#[inline(always)]
fn product_by_halves(a: u64, b: u64) -> (u64, u64) {
    const HALF: u64 = u32::MAX as u64;
    let lowest = (a & HALF) * (b & HALF);
    let middle = (a >> 32) * (b & HALF) + (lowest >> 32);
    let other_middle = (a & HALF) * (b >> 32) + (middle & HALF);
    (
        (a >> 32) * (b >> 32) + (middle >> 32) + (other_middle >> 32),
        other_middle << 32 | lowest & HALF,
    )
}

#[inline(always)]
fn keyed<const BY_HALVES: bool>(key: u64, phase: u32) -> State {
    let point = advance_key(key, phase.into());
    let (high, low) = product::<BY_HALVES>(point, point ^ KEY_HASH);
    (point, high ^ low | 1)
}

#[inline(always)]
fn product<const BY_HALVES: bool>(a: u64, b: u64) -> (u64, u64) {
    if BY_HALVES { product_by_halves(a, b) } else { scale(a, b) }
}

/// The next state, what is picked, and the fraction that is left over.
#[inline(always)]
fn step<const BY_HALVES: bool>((high, low): State, among: Among) -> (State, u32, u64) {
    let (carry, next_low) = product::<BY_HALVES>(low, MULTIPLIER as u64);
    let crossed = high
        .wrapping_mul(MULTIPLIER as u64)
        .wrapping_add(low.wrapping_mul((MULTIPLIER >> 64) as u64));
    let next_high = carry.wrapping_add(crossed);
    let word = (next_high ^ next_low).rotate_right((next_high >> 58) as u32);
    let (first, rest) = product::<BY_HALVES>(word, among[0].into());
    let (second, left_over) = product::<BY_HALVES>(rest, among[1].into());
    ((next_high, next_low), (first | second << 16) as u32, left_over)
}

impl Generators {
    pub fn new() -> Self {
        Self { high: [0; LANES], low: [1; LANES], picked: [0; LANES] }
    }

    /// Draws in these lanes, one by one. With `keys` and a phase, their streams first begin afresh.
    #[inline(always)]
    pub fn pick_singly(&mut self, lanes: u128, start: Option<(&[u64; LANES], u32)>, among: Among) {
        for lane in Lanes::of(lanes) {
            let mut state = match start {
                Some((keys, phase)) => keyed::<false>(keys[lane], phase),
                None => (self.high[lane], self.low[lane]),
            };
            loop {
                let (next, picked, left_over) = step::<false>(state, among);
                state = next;
                if is_fair(left_over, range_of(among)) {
                    ((self.high[lane], self.low[lane]), self.picked[lane]) = (state, picked);
                    break;
                }
            }
        }
    }

    /// Begins every lane's stream afresh.
    #[inline(always)]
    pub fn start_all(&mut self, keys: &[u64; LANES], phase: u32) {
        for (lane, &key) in keys.iter().enumerate() {
            (self.high[lane], self.low[lane]) = keyed::<true>(key, phase);
        }
    }

    /// Draws in the lanes where `mask` is 255, all together.
    #[inline(always)]
    pub fn pick_together(&mut self, mask: &Bytes, among: Among) {
        let mut doubts = 0;
        for (lane, &is_in) in mask.iter().enumerate() {
            let (state, is_in) = ((self.high[lane], self.low[lane]), is_in.cast_signed() as u64);
            let ((high, low), picked, left_over) = step::<true>(state, among);
            self.high[lane] = high & is_in | state.0 & !is_in;
            self.low[lane] = low & is_in | state.1 & !is_in;
            self.picked[lane] = picked;
            // Only a word that leaves less than 2³² over can be unfair. This then sets the top bit.
            doubts |= (left_over >> 32).wrapping_sub(1);
        }
        if doubts >> 63 == 1 {
            self.redraw_unfair(mask, among);
        }
    }

    #[cold]
    #[inline(never)]
    fn redraw_unfair(&mut self, mask: &Bytes, among: Among) {
        for lane in (0..LANES).filter(|&lane| mask[lane] != 0) {
            let word =
                (self.high[lane] ^ self.low[lane]).rotate_right((self.high[lane] >> 58) as u32);
            if !is_fair(scale(word, range_of(among)).1, range_of(among)) {
                self.pick_singly(1 << lane, None, among);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;

    #[test]
    fn both_ways_give_a_streams_draws_and_pass_over_an_unfair_word() {
        let keys: [u64; LANES] = std::array::from_fn(|lane| advance_key(7, lane as u64 * 1000));
        let [mut singly, mut together] = [(); 2].map(|()| Generators::new());
        let mut streams = keys.map(|key| Stream::keyed(key, 3));
        together.start_all(&keys, 3);
        for (draw, among) in [[6, 1], [1296, 7776], [u16::MAX; 2]].into_iter().enumerate() {
            singly.pick_singly(u128::MAX, (draw == 0).then_some((&keys, 3)), among);
            together.pick_together(&[u8::MAX; LANES], among);
            let expected = streams.each_mut().map(|stream| stream.pick(range_of(among) as u32));
            let expected =
                expected.map(|all| (all / u32::from(among[1])) | (all % u32::from(among[1])) << 16);
            assert_eq!([singly.picked, together.picked], [expected; 2]);
        }

        // A state with equal halves gives the word 0, which is unfair. This is the one before it.
        let inverse = (0..7)
            .fold(1_u128, |x, _| x.wrapping_mul(2_u128.wrapping_sub(MULTIPLIER.wrapping_mul(x))));
        let (unfair, before) = (5 << 64 | 5, (5_u128 << 64 | 5).wrapping_mul(inverse));
        (together.high[9], together.low[9]) = ((before >> 64) as u64, before as u64);
        together.pick_together(&[u8::MAX; LANES], [6, 1]);
        let word = rand::Rng::next_u64(&mut rand_pcg::Pcg64Mcg::new(unfair));
        assert_eq!(together.low[9], unfair.wrapping_mul(MULTIPLIER) as u64);
        assert_eq!(u64::from(together.picked[9]), scale(word, 6).0);
    }
}
