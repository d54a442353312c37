//! The dice of the games in the lanes: the very ones that [`Dice`] gives each game.

use super::column::{Column, Hands, Mask};
use super::generators::{Among, Generators};
use super::simd::{LANES, Simd};
use crate::engine::dice::{game_key, next_turn_key, stage_key};
use crate::engine::stream::DICE_PER_WORD;
use crate::engine::{Dice, Stream};

/// From so many lanes on, it is quicker to step all the generators together.
const MANY_LANES: u32 = 76;

/// The nine dice of a word, in two numbers that each fit 16 bits.
const FOUR_AND_FIVE_DICE: Among = [6_u16.pow(4), 6_u16.pow(5)];

/// For each pair of faces, what a die adds to a byte that counts the two in its halves.
const PAIRS: [[u8; 16]; 3] = {
    let (mut pairs, mut face) = ([[0; 16]; 3], 0);
    while face < 6 {
        pairs[face / 2][face] = 1 << (4 * (face % 2));
        face += 1;
    }
    pairs
};

pub(crate) struct LaneDice<S> {
    game_keys: [u64; LANES],
    turn_keys: [u64; LANES],
    generators: Generators,
    phase: u32,
    /// The lanes that have not drawn in this phase. A stream is made only when it is needed.
    unstarted: u128,
    simd: S,
}

impl<S: Simd> LaneDice<S> {
    pub fn new(simd: S) -> Self {
        Self {
            game_keys: [0; LANES],
            turn_keys: [0; LANES],
            generators: Generators::new(),
            phase: 0,
            unstarted: u128::MAX,
            simd,
        }
    }

    #[inline(always)]
    pub fn begin_game(&mut self, lane: usize, seed: u64, game_index: u64) {
        self.game_keys[lane] = game_key(seed, game_index);
        self.begin_stage(lane, 0);
    }

    /// The lane's dice as they were when its game began.
    #[inline(always)]
    pub fn of_game(&self, lane: usize) -> Dice {
        Dice::at_stage(self.game_keys[lane], 0)
    }

    /// A phase must be begun before the lane's next roll.
    #[inline(always)]
    pub fn begin_stage(&mut self, lane: usize, stage: u32) {
        self.turn_keys[lane] = stage_key(self.game_keys[lane], stage);
    }

    /// In every lane.
    #[inline(always)]
    pub fn begin_turn(&mut self) {
        for key in &mut self.turn_keys {
            *key = next_turn_key(*key);
        }
    }

    /// In every lane.
    #[inline(always)]
    pub fn begin_phase(&mut self, phase: u32) {
        (self.phase, self.unstarted) = (phase, u128::MAX);
    }

    /// The stream of a phase in one lane, from its beginning.
    #[inline(always)]
    pub fn stream(&self, lane: usize, phase: u32) -> Stream {
        Stream::keyed(self.turn_keys[lane], phase.into())
    }

    /// Each of these lanes draws.
    #[inline(never)]
    fn pick(&mut self, mask: &Mask<S>, among: Among) {
        self.simd.run(
            #[inline(always)]
            || {
                let lanes = mask.bits();
                let (unstarted, is_many) =
                    (lanes & self.unstarted, lanes.count_ones() >= MANY_LANES);
                if is_many && self.unstarted == u128::MAX {
                    self.generators.start_all(&self.turn_keys, self.phase);
                    self.unstarted = 0;
                }
                if is_many && lanes & self.unstarted == 0 {
                    return self.generators.pick_together(&mask.times(u8::MAX).bytes, among);
                }
                self.generators.pick_singly(unstarted, Some((&self.turn_keys, self.phase)), among);
                self.generators.pick_singly(lanes & !unstarted, None, among);
                self.unstarted &= !lanes;
            },
        );
    }

    /// The face of one die in these lanes, and 0 in the others.
    #[inline(always)]
    pub fn die(&mut self, lanes: &Mask<S>) -> Column<S> {
        self.pick(lanes, [6, 1]);
        let mut faces = Column::all(self.simd, 0);
        for (face, &picked) in faces.bytes.iter_mut().zip(&self.generators.picked) {
            *face = picked as u8;
        }
        (faces + 1).only(*lanes)
    }

    /// Rolls so many dice in these lanes, and adds them to `hands`. As in [`Stream::dice`], a roll
    /// of none uses up a word.
    #[inline(never)]
    pub fn roll(&mut self, lanes: &Mask<S>, count: &Column<S>, hands: &mut Hands<S>) {
        self.simd.run(
            #[inline(always)]
            || {
                let (mut lanes, mut count) = (*lanes, count.only(*lanes));
                while lanes.any() {
                    self.pick(&lanes, FOUR_AND_FIVE_DICE);
                    self.add_picked(count, hands);
                    count -= DICE_PER_WORD;
                    lanes = count.is_nonzero();
                }
            },
        );
    }

    /// The nine digits in base 6 of what was picked are dice, highest first. This adds the first `count`.
    #[inline(always)]
    fn add_picked(&self, mut count: Column<S>, hands: &mut Hands<S>) {
        let (mut digits, mut pairs) = ([0_u16; LANES], [Column::all(self.simd, 0); 3]);
        for place in 0..DICE_PER_WORD {
            let unused = count.is(0);
            if !(!unused).any() {
                break;
            }
            match place {
                0 => self
                    .split(&mut digits, |picked| as_fraction(picked as u16, FOUR_AND_FIVE_DICE[0])),
                4 => self.split(&mut digits, |picked| {
                    as_fraction((picked >> 16) as u16, FOUR_AND_FIVE_DICE[1])
                }),
                _ => {}
            }
            let mut die = count;
            for (die, fraction) in die.bytes.iter_mut().zip(&mut digits) {
                *die = ((u32::from(*fraction) * 6) >> 16) as u8;
                *fraction = fraction.wrapping_mul(6);
            }
            // A key of 255 adds nothing.
            let keys = die | unused.times(u8::MAX);
            for (pair, adds) in pairs.iter_mut().zip(PAIRS) {
                *pair += keys.with(self.simd.shuffle(adds, keys.bytes));
            }
            count -= 1;
        }
        for (face, pair) in [1, 3, 5].into_iter().zip(pairs) {
            hands[face] += pair & 15;
            hands[face + 1] += pair.shifted_right(4);
        }
    }

    #[inline(always)]
    fn split(&self, digits: &mut [u16; LANES], part: impl Fn(u32) -> u16) {
        for (digits, &picked) in digits.iter_mut().zip(&self.generators.picked) {
            *digits = part(picked);
        }
    }
}

/// A little over `number / range`, in units of 2⁻¹⁶. Multiplying that by 6 brings out its first digit.
#[inline(always)]
fn as_fraction(number: u16, range: u16) -> u16 {
    let unit = u32::MAX / u32::from(range);
    let (whole, part) = ((unit >> 16) as u16, u32::from(unit as u16));
    number.wrapping_mul(whole).wrapping_add(((u32::from(number) * part) >> 16) as u16 + whole / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_has_the_digits_of_its_number() {
        for range in FOUR_AND_FIVE_DICE {
            assert!(
                (0..range)
                    .all(|number| (u32::from(as_fraction(number, range)) * u32::from(range)) >> 16
                        == u32::from(number))
            );
        }
    }
}
