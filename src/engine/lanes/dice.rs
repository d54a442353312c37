//! The dice of the games in the lanes: the very ones that [`Dice`] gives each game.

use super::column::{Column, Hands, Lanes, Mask};
use super::simd::{LANES, Simd};
use crate::engine::dice::{game_key, next_turn_key, stage_key};
use crate::engine::stream::DICE_PER_WORD;
use crate::engine::{Dice, Stream};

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
    streams: [Stream; LANES],
    phase: u32,
    /// The lanes that have not drawn in this phase. A stream is made only when it is needed.
    unstarted: u128,
    /// What the last word of each lane gave: three times three dice, or in the first place one die.
    drawn: [Column<S>; 3],
}

impl<S: Simd> LaneDice<S> {
    pub fn new(simd: S) -> Self {
        Self {
            game_keys: [0; LANES],
            turn_keys: [0; LANES],
            streams: std::array::from_fn(|_| Stream::keyed(0, 0)),
            phase: 0,
            unstarted: u128::MAX,
            drawn: [Column::all(simd, 0); 3],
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

    #[inline(always)]
    fn draw(&mut self, lanes: Mask<S>, draw: impl Fn(&mut Stream, &mut [Column<S>; 3], usize)) {
        let lanes = lanes.bits();
        for lane in Lanes::of(lanes & self.unstarted) {
            let mut stream = self.stream(lane, self.phase);
            draw(&mut stream, &mut self.drawn, lane);
            self.streams[lane] = stream;
        }
        for lane in Lanes::of(lanes & !self.unstarted) {
            draw(&mut self.streams[lane], &mut self.drawn, lane);
        }
        self.unstarted &= !lanes;
    }

    /// The face of one die in these lanes, and 0 in the others.
    #[inline(never)]
    pub fn die(&mut self, lanes: &Mask<S>) -> Column<S> {
        self.drawn[0].simd.run(
            #[inline(always)]
            || {
                self.draw(
                    *lanes,
                    #[inline(always)]
                    |stream, drawn, lane| drawn[0][lane] = stream.die(),
                );
                self.drawn[0].only(*lanes)
            },
        )
    }

    /// Rolls so many dice in these lanes, and adds them to `hands`. As in [`Stream::dice`], a roll
    /// of none uses up a word.
    #[inline(never)]
    pub fn roll(&mut self, lanes: &Mask<S>, count: &Column<S>, hands: &mut Hands<S>) {
        count.simd.run(
            #[inline(always)]
            || {
                let (mut lanes, mut count) = (*lanes, count.only(*lanes));
                while lanes.any() {
                    self.draw(
                        lanes,
                        #[inline(always)]
                        |stream, [first, second, third], lane| {
                            [first[lane], second[lane], third[lane]] = stream.triples();
                        },
                    );
                    self.add_drawn(count, hands);
                    count -= DICE_PER_WORD;
                    lanes = count.is_nonzero();
                }
            },
        );
    }

    /// Adds the first `count` of the nine dice that were drawn.
    #[inline(always)]
    fn add_drawn(&self, mut count: Column<S>, hands: &mut Hands<S>) {
        let mut pairs = [Column::all(count.simd, 0); 3];
        for &triple in &self.drawn {
            let (first, rest) = divided(triple, 36);
            let (second, third) = divided(rest, 6);
            for die in [first, second, third] {
                // A key of 255 adds nothing.
                let keys = die | count.is(0).times(u8::MAX);
                for (pair, adds) in pairs.iter_mut().zip(PAIRS) {
                    *pair += keys.with(keys.simd.shuffle(adds, keys.bytes));
                }
                count -= 1;
            }
            if !count.is_nonzero().any() {
                break;
            }
        }
        for (face, pair) in [1, 3, 5].into_iter().zip(pairs) {
            hands[face] += pair & 15;
            hands[face + 1] += pair.half().half().half().half();
        }
    }
}

/// The quotient, which must be below 6, and the remainder, by long division in binary.
#[inline(always)]
fn divided<S: Simd>(mut rest: Column<S>, divisor: u8) -> (Column<S>, Column<S>) {
    let mut quotient = Column::all(rest.simd, 0);
    for bit in [4, 2, 1] {
        let fits = Column::all(rest.simd, bit * divisor).is_at_most(rest);
        quotient |= fits.times(bit);
        rest -= fits.times(bit * divisor);
    }
    (quotient, rest)
}
