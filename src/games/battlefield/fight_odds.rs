//! The exact chance of winning a fight.

use std::array::from_fn;

use super::position::MAX_PIECES;
use crate::engine::{Chance, Luck};

/// What happens when both sides roll the same strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ties {
    Reroll,
    NobodyDies,
    AllDie,
}

/// A value for each number of pieces, and each number of tanks among them.
type ByForce<T> = [[T; MAX_PIECES + 1]; MAX_PIECES + 1];

/// The chance of winning a fight, by the team, its force and the enemy's.
#[derive(Clone, Debug)]
pub(super) struct FightOdds(Box<[ByForce<ByForce<f64>>; 2]>);

impl FightOdds {
    pub fn new(tank_bonus: [u16; 2], ties: Ties) -> Self {
        let sum = |(luck, chance)| match luck {
            Luck::Dice(hand) => (i32::from(hand.sum()), chance),
            _ => unreachable!("dice give a hand"),
        };
        let sums: [Vec<(i32, f64)>; MAX_PIECES + 1] =
            from_fn(|dice| Chance::Dice(dice as u8).outcomes().into_iter().map(sum).collect());
        let chance =
            |team: usize, [ours, our_tanks]: [usize; 2], [theirs, their_tanks]: [usize; 2]| {
                if theirs == 0 || our_tanks > ours || their_tanks > theirs {
                    return 1.0;
                }
                let bonus = our_tanks as i32 * i32::from(tank_bonus[team])
                    - their_tanks as i32 * i32::from(tank_bonus[1 - team]);
                let (mut win, mut tie) = (0.0, 0.0);
                for ((a, of_a), (b, of_b)) in
                    sums[ours].iter().flat_map(|a| sums[theirs].iter().map(move |b| (a, b)))
                {
                    win += f64::from(a + bonus > *b) * of_a * of_b;
                    tie += f64::from(a + bonus == *b) * of_a * of_b;
                }
                f64::min(if ties == Ties::Reroll { win / (1.0 - tie) } else { win }, 1.0)
            };
        Self(Box::new(from_fn(|team| {
            by_force(|ours| by_force(|theirs| chance(team, ours, theirs)))
        })))
    }

    /// Each force is its pieces and how many of them are tanks. It is 1 against nobody.
    #[inline]
    pub fn of(
        &self,
        team: usize,
        (ours, our_tanks): (u8, u8),
        (theirs, their_tanks): (u8, u8),
    ) -> f64 {
        self.0[team][usize::from(ours)][usize::from(our_tanks)][usize::from(theirs)]
            [usize::from(their_tanks)]
    }
}

fn by_force<T>(value: impl Fn([usize; 2]) -> T) -> ByForce<T> {
    from_fn(|pieces| from_fn(|tanks| value([pieces, tanks])))
}
