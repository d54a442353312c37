//! Unbiased draws from raw generator words, so that no library update can change a game.

use std::convert::Infallible;

use rand::{Rng, TryRng};
use rand_pcg::Pcg64Mcg;

use super::Hand;

/// A stream of random draws. It is also a [`rand::Rng`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream {
    words: Pcg64Mcg,
    /// Bits for [`Stream::coin`] that have not been used, above a 1 that marks their end.
    coins: u64,
}

const NO_COINS: u64 = 1 << 63;

/// The odd number nearest to 2⁶⁴ divided by the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// From wyrand.
pub(super) const KEY_HASH: u64 = 0x8bb8_4b93_962e_acc9;

pub(super) const DICE_PER_WORD: u8 = 9;

/// `TRIPLES[k][i]` is the first `k` dice of the `i`th way that three dice can fall. A row has room
/// for any byte.
static TRIPLES: [[Hand; 256]; 4] = {
    let mut triples = [[Hand::EMPTY; 256]; 4];
    let mut i = 0;
    while i < 216 {
        triples[1][i] = Hand::of(1, (i / 36) as u8 + 1);
        triples[2][i] = triples[1][i].plus(Hand::of(1, (i / 6 % 6) as u8 + 1));
        triples[3][i] = triples[2][i].plus(Hand::of(1, (i % 6) as u8 + 1));
        i += 1;
    }
    triples
};

/// For each number of dice up to nine, the row of [`TRIPLES`] that each of three triples reads.
static ROWS: [[&[Hand; 256]; 3]; 10] = {
    let [none, one, two, three] = &TRIPLES;
    [
        [none, none, none],
        [one, none, none],
        [two, none, none],
        [three, none, none],
        [three, one, none],
        [three, two, none],
        [three, three, none],
        [three, three, one],
        [three, three, two],
        [three, three, three],
    ]
};

/// The key whose stream 0 is stream `count` of `key`.
#[inline]
pub(super) fn advance_key(key: u64, count: u64) -> u64 {
    key.wrapping_add(count.wrapping_mul(GOLDEN))
}

/// The key of the `index`th child of `parent`: SplitMix64's output at that index.
/// Children of one parent never collide.
#[inline]
pub(super) fn derive_key(parent: u64, index: u64) -> u64 {
    let mut key = advance_key(parent, index.wrapping_add(1));
    key = (key ^ (key >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ (key >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ (key >> 31)
}

/// Reads `word` as a fraction of `range`: the whole part, and the fraction left over.
#[inline]
pub(super) fn scale(word: u64, range: u64) -> (u64, u64) {
    let product = u128::from(word) * u128::from(range);
    ((product >> 64) as u64, product as u64)
}

/// Lemire's rejection test. Rejecting the few words whose leftover fraction is this small makes all
/// results equally likely.
#[inline]
pub(super) fn is_fair(left_over: u64, range: u64) -> bool {
    left_over >= range || left_over >= range.wrapping_neg() % range
}

/// Tells the compiler that a word is hardly ever rejected.
#[cold]
fn rejected() {}

impl Stream {
    /// A stream that depends on `seed` alone. Neighbouring seeds give unrelated streams.
    pub fn new(seed: u64) -> Self {
        Self::keyed(derive_key(seed, 0), 0)
    }

    /// The `index`th stream under a key that is already well mixed.
    #[inline]
    pub(super) fn keyed(key: u64, index: u64) -> Self {
        // One wide multiplication, folded as in wyrand, hashes the index into the state.
        let point = advance_key(key, index);
        let (high, low) = scale(point, point ^ KEY_HASH);
        Self {
            words: Pcg64Mcg::new(u128::from(point) << 64 | u128::from(high ^ low)),
            coins: NO_COINS,
        }
    }

    /// One of `0..among`, each as likely as the others.
    ///
    /// # Panics
    /// If `among` is 0.
    #[inline]
    pub fn pick(&mut self, among: u32) -> u32 {
        assert!(among > 0, "there is nothing to pick from");
        loop {
            let (picked, left_over) = scale(self.words.next_u64(), among.into());
            if is_fair(left_over, among.into()) {
                return picked as u32;
            }
        }
    }

    /// Heads or tails. One generator word gives 63 flips, so most flips need not wait for the
    /// generator.
    #[inline]
    pub(crate) fn coin(&mut self) -> bool {
        if self.coins == NO_COINS {
            self.coins = self.words.next_u64() | 1;
        }
        let is_heads = self.coins >= NO_COINS;
        self.coins <<= 1;
        is_heads
    }

    /// The place of a random choice among so many, as [`Game::random_choice`](super::Game::random_choice) draws it.
    #[inline]
    pub(crate) fn pick_choice(&mut self, among: u32) -> u32 {
        if among == 2 { u32::from(!self.coin()) } else { self.pick(among) }
    }

    /// One six-sided die.
    #[inline]
    pub fn die(&mut self) -> u8 {
        self.pick(6) as u8 + 1
    }

    /// `count` six-sided dice. Rolling fewer from the same stream gives the first of the same dice.
    #[inline(always)]
    pub fn dice(&mut self, count: u8) -> Hand {
        let Some([first_row, second_row, third_row]) = ROWS.get(usize::from(count)) else {
            return self.many_dice(count);
        };
        let [first, second, third] = self.triples().map(usize::from);
        first_row[first] + second_row[second] + third_row[third]
    }

    /// Nine dice from one word: three numbers, whose digits in base 6 are the faces less 1.
    #[inline(always)]
    fn triples(&mut self) -> [u8; 3] {
        loop {
            let (first, rest) = scale(self.words.next_u64(), 216);
            let (second, rest) = scale(rest, 216);
            let (third, rest) = scale(rest, 216);
            if is_fair(rest, 216 * 216 * 216) {
                return [first as u8, second as u8, third as u8];
            }
            rejected();
        }
    }

    /// Dice that take more than one word.
    #[cold]
    #[inline(never)]
    fn many_dice(&mut self, count: u8) -> Hand {
        self.dice(DICE_PER_WORD) + self.dice(count - DICE_PER_WORD)
    }

    /// Whether something with this probability happens.
    #[inline]
    pub fn happens(&mut self, probability: f64) -> bool {
        let fraction = (self.words.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        fraction < probability
    }
}

impl TryRng for Stream {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.words.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.words.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.words.try_fill_bytes(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_splitmix64() {
        // The first two outputs of Vigna's reference generator from state 0.
        assert_eq!(derive_key(0, 0), 0xe220_a839_7b1d_cdaf);
        assert_eq!(derive_key(0, 1), 0x6e78_9e6a_a1b9_65f4);
    }

    #[test]
    fn fewer_dice_are_the_first_of_more() {
        for seed in 0..100 {
            for count in 0..30 {
                let fewer = Stream::new(seed).dice(count);
                let more = Stream::new(seed).dice(count + 1);
                assert_eq!((fewer.len(), more.len()), (count, count + 1));
                assert!((1..=6).all(|face| more.count(face) >= fewer.count(face)));
            }
        }
    }

    #[test]
    fn coins_are_fair_and_independent_across_words() {
        let (mut stream, mut counts) = (Stream::new(1), [0; 32]);
        for _ in 0..200_000 {
            counts[(0..5).fold(0, |run, _| 2 * run + usize::from(stream.coin()))] += 1;
        }
        crate::stats::assert_fits("coins", &counts, &[1.0 / 32.0; 32]);
    }

    #[test]
    fn only_the_words_that_would_bias_a_draw_are_rejected() {
        // 2⁶⁴ = 4 (mod 6), so four words are too many.
        assert!(!is_fair(3, 6));
        assert!(is_fair(4, 6));
        assert!(is_fair(0, 8));
    }
}
