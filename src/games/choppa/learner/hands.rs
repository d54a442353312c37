//! Every hand of a turn's dice in a fixed order, and the sums over rolls and keeps that go through them.

use std::ops::Range;
use std::sync::OnceLock;

use crate::engine::Hand;
use crate::solve::net::math::greater;

/// In a turn with more dice, several count as one.
pub(super) const MAX_DICE: usize = 12;
const SIDE: usize = MAX_DICE + 1;

/// All ways to give each of `N` kinds a count, with at most `dice` in all: fewest dice first.
fn counts<const N: usize>(dice: usize) -> Vec<[u8; N]> {
    let mut all = vec![[0; N]];
    for kind in 0..N {
        let more = |counts: &[u8; N]| {
            let (mut counts, left) = (*counts, dice as u8 - counts.iter().sum::<u8>());
            (0..=left).map(move |count| {
                counts[kind] = count;
                counts
            })
        };
        all = all.iter().flat_map(more).collect();
    }
    all.sort_by_key(|counts| counts.iter().sum::<u8>());
    all
}

/// For each number of dice, how many of `all` have fewer.
fn starts<const N: usize>(all: &[[u8; N]]) -> [usize; SIDE + 1] {
    let fewer = |dice| all.partition_point(|counts| usize::from(counts.iter().sum::<u8>()) < dice);
    std::array::from_fn(fewer)
}

/// The dice that matter in a contact: the numbers of Contact, Stealth, Engage and Command dice.
pub(super) type Arms = [u8; 4];

#[inline(always)]
fn key([contact, stealth, engage, command]: Arms) -> usize {
    [contact, stealth, engage, command]
        .iter()
        .fold(0, |key, &count| key * SIDE + usize::from(count))
}

/// Numbers all [`Arms`]. Those with fewer dice come first, so any turn's are the first so many.
pub(super) struct ArmsOrder {
    pub all: Vec<Arms>,
    /// The number of each with one more Stealth die.
    pub more_stealth: Vec<u16>,
    /// The number of each that has a Command die, and its number without one of them.
    pub with_command: Vec<[u16; 2]>,
    starts: [usize; SIDE + 1],
    by_key: Vec<u16>,
}

impl ArmsOrder {
    pub fn get() -> &'static Self {
        static ORDER: OnceLock<ArmsOrder> = OnceLock::new();
        ORDER.get_or_init(|| {
            let (all, mut by_key) = (counts::<4>(MAX_DICE), vec![0; SIDE.pow(4)]);
            (0..).zip(&all).for_each(|(number, &arms)| by_key[key(arms)] = number);
            let number = |arms: Arms| by_key[key(arms)];
            let more_stealth =
                |&[a, b, c, d]: &Arms| number([a, (b + 1).min(MAX_DICE as u8), c, d]);
            let with_command =
                |&[a, b, c, d]: &Arms| Some([d, d.checked_sub(1)?].map(|d| number([a, b, c, d])));
            Self {
                more_stealth: all.iter().map(more_stealth).collect(),
                with_command: all.iter().filter_map(with_command).collect(),
                starts: starts(&all),
                all,
                by_key,
            }
        })
    }

    /// How many have at most so many dice.
    #[inline(always)]
    pub fn up_to(&self, dice: usize) -> usize {
        self.starts[dice + 1]
    }

    /// The numbers of those with just so many dice: first with no Contact die, and then with one.
    #[inline(always)]
    pub fn split(&self, dice: usize) -> (Range<usize>, Range<usize>) {
        let first_met = self.starts[dice] + (dice + 1) * (dice + 2) / 2;
        (self.starts[dice]..first_met, first_met..self.starts[dice + 1])
    }

    /// How many of those have a Command die: one for each with a die fewer.
    #[inline(always)]
    pub fn with_command_up_to(&self, dice: usize) -> usize {
        self.starts[dice]
    }

    #[inline(always)]
    pub fn number(&self, arms: Arms) -> usize {
        self.by_key[key(arms)].into()
    }
}

/// A value for each whole hand: by its March dice, and then by the number of its [`Arms`].
#[derive(Default)]
pub(super) struct HandValues {
    pub dice: usize,
    pub by_march: [Vec<f32>; SIDE],
}

impl HandValues {
    pub fn of(&self, [contact, _, march, stealth, engage, command]: [u8; 6]) -> f32 {
        let arms = ArmsOrder::get().number([contact, stealth, engage, command]);
        self.by_march[usize::from(march)][arms]
    }
}

/// Every hand of up to [`MAX_DICE`], fewest dice first, with its neighbours.
pub(super) struct Lattice {
    hands: Vec<[u8; 6]>,
    starts: [usize; SIDE + 1],
    /// With one more die of each face.
    more: Vec<[u16; 6]>,
    /// With one fewer of each face that is worth rerolling, or else the hand itself.
    fewer: Vec<[u16; 4]>,
    /// The key of each hand's [`Arms`], and its March dice.
    keys: Vec<(u16, u8)>,
    /// The chance of rolling each.
    chances: Vec<f32>,
}

/// Room for a value at any `u16`, which spares the inner loops their bounds checks.
pub(super) type LatticeValues = [f32; 1 << 16];

impl Lattice {
    pub fn get() -> &'static Self {
        static LATTICE: OnceLock<Lattice> = OnceLock::new();
        LATTICE.get_or_init(Self::new)
    }

    fn new() -> Self {
        let hands = counts::<6>(MAX_DICE);
        let numbers: foldhash::HashMap<Hand, u16> =
            hands.iter().map(|&counts| Hand::from_counts(counts)).zip(0..).collect();
        let neighbour = |mut counts: [u8; 6], face: usize, change: i8| {
            counts[face] = counts[face].saturating_add_signed(change);
            numbers.get(&Hand::from_counts(counts)).copied().unwrap_or(0)
        };
        let more: Vec<[u16; 6]> = hands
            .iter()
            .map(|&hand| std::array::from_fn(|face| neighbour(hand, face, 1)))
            .collect();
        let (starts, mut chances) = (starts(&hands), vec![0.0; hands.len()]);
        chances[0] = 1.0;
        for hand in 0..starts[MAX_DICE] {
            let share = chances[hand] / 6.0;
            more[hand].iter().for_each(|&next| chances[usize::from(next)] += share);
        }
        let fewer = |&hand: &[u8; 6]| std::array::from_fn(|face| neighbour(hand, face + 1, -1));
        let keys = |&[a, _, march, b, c, d]: &[u8; 6]| (key([a, b, c, d]) as u16, march);
        Self {
            fewer: hands.iter().map(fewer).collect(),
            keys: hands.iter().map(keys).collect(),
            hands,
            starts,
            more,
            chances,
        }
    }

    /// Each roll of so many dice, with its chance.
    fn rolls(&self, dice: usize) -> impl Iterator<Item = ([u8; 6], f32)> {
        (self.starts[dice]..self.starts[dice + 1]).map(|at| (self.hands[at], self.chances[at]))
    }

    /// The chance of each of a turn's [`Arms`] in one roll.
    pub fn chances_of_arms(&self, dice: usize) -> Vec<f32> {
        let (order, mut chances) = (ArmsOrder::get(), vec![0.0; ArmsOrder::get().up_to(dice)]);
        for ([contact, _, _, stealth, engage, command], chance) in self.rolls(dice) {
            chances[order.number([contact, stealth, engage, command])] += chance;
        }
        chances
    }

    pub fn number(&self, counts: [u8; 6]) -> usize {
        let mut hand = 0;
        for (face, count) in counts.into_iter().enumerate() {
            (0..count).for_each(|_| hand = self.more[hand][face].into());
        }
        hand
    }

    /// Works out what each keep is worth with the best play, before `rerolls` more rolls. The keeps
    /// are of the dice besides `fixed`, which are Contact and Command dice that stay.
    pub fn value_keeps(
        &self,
        finals: &HandValues,
        (contact, command): (u8, u8),
        rerolls: u8,
        values: &mut LatticeValues,
    ) {
        let dice = finals.dice - usize::from(contact + command);
        let (whole, order) = (self.starts[dice]..self.starts[dice + 1], ArmsOrder::get());
        let fixed = key([contact, 0, 0, command]);
        for (value, &(key, march)) in
            values[whole.clone()].iter_mut().zip(&self.keys[whole.clone()])
        {
            *value = finals.by_march[usize::from(march)]
                [usize::from(order.by_key[fixed + usize::from(key)])];
        }
        for reroll in 0..rerolls {
            if reroll > 0 {
                for (hand, fewer) in self.fewer[..whole.end].iter().enumerate() {
                    let [a, b, c, d] = fewer.map(|less| values[usize::from(less)]);
                    let own = &mut values[hand & 0xffff];
                    *own = greater(greater(greater(a, b), greater(c, d)), *own);
                }
            }
            for (hand, more) in self.more[..whole.start].iter().enumerate().rev() {
                let [a, b, c, d, e, f] = more.map(|next| values[usize::from(next)]);
                values[hand & 0xffff] = ((a + b) + (c + d) + (e + f)) * (1.0 / 6.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rerolling_for_march_dice_has_the_odds_that_a_pencil_gives() {
        let mut finals = HandValues { dice: 4, ..HandValues::default() };
        for (march, values) in finals.by_march.iter_mut().enumerate().take(5) {
            *values = vec![march as f32; ArmsOrder::get().up_to(4 - march)];
        }
        let mut values = vec![0.0; 1 << 16];
        Lattice::get().value_keeps(&finals, (1, 0), 2, values.as_mut_slice().try_into().unwrap());
        // A die marches at once, or shows one of three faces that is rerolled and marches then.
        let per_die = 1.0 / 6.0 + 3.0 / 36.0;
        assert!((values[0] - 3.0 * per_die).abs() < 1e-6, "{}", values[0]);
        let one_kept = values[Lattice::get().number([0, 0, 1, 0, 0, 0])];
        assert!((one_kept - 1.0 - 2.0 * per_die).abs() < 1e-6, "{one_kept}");
    }
}
