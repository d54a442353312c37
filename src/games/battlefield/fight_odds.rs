//! The exact chance of winning a fight.

use super::position::MAX_PIECES;
use crate::engine::{Chance, Luck};

/// What happens when both sides roll the same strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ties {
    Reroll,
    NobodyDies,
    AllDie,
}

/// The chance of winning a fight, by each side's pieces and by the lead in tanks.
#[derive(Clone, Debug)]
pub(super) struct FightOdds([[[f64; 2 * MAX_PIECES + 1]; MAX_PIECES + 1]; MAX_PIECES + 1]);

impl FightOdds {
    pub fn new(tank_bonus: u16, ties: Ties) -> Self {
        use std::array::from_fn;
        let sum = |(luck, chance)| match luck {
            Luck::Dice(hand) => (i32::from(hand.sum()), chance),
            _ => unreachable!("dice give a hand"),
        };
        let sums: [Vec<(i32, f64)>; MAX_PIECES + 1] =
            from_fn(|dice| Chance::Dice(dice as u8).outcomes().into_iter().map(sum).collect());
        let chance = |ours: usize, theirs: usize, tank_lead: usize| {
            let bonus = (tank_lead as i32 - MAX_PIECES as i32) * i32::from(tank_bonus);
            let (mut win, mut tie) = (0.0, 0.0);
            for ((a, of_a), (b, of_b)) in
                sums[ours].iter().flat_map(|a| sums[theirs].iter().map(move |b| (a, b)))
            {
                win += f64::from(a + bonus > *b) * of_a * of_b;
                tie += f64::from(a + bonus == *b) * of_a * of_b;
            }
            f64::min(if ties == Ties::Reroll { win / (1.0 - tie) } else { win }, 1.0)
        };
        Self(from_fn(|ours| {
            from_fn(|theirs| {
                from_fn(|lead| if theirs == 0 { 1.0 } else { chance(ours, theirs, lead) })
            })
        }))
    }

    /// Each side is its pieces and how many of them are tanks. It is 1 against nobody.
    #[inline]
    pub fn of(&self, (ours, our_tanks): (u8, u8), (theirs, their_tanks): (u8, u8)) -> f64 {
        self.0[usize::from(ours)][usize::from(theirs)]
            [MAX_PIECES + usize::from(our_tanks) - usize::from(their_tanks)]
    }
}
