//! The attack phase, and the odds of a fight.

use std::cmp::Ordering;

use super::position::{MAX_PIECES, Piece, Position};
use super::rules::Ties;
use super::{Battlefield, Event, Happening, Purpose};
use crate::engine::{Chance, Luck, Step, Table};

impl Battlefield {
    /// On each point that holds both teams, the side with the lower strength dies.
    #[inline(always)]
    pub(super) fn fight_all(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        table.begin_phase(Purpose::Fights as u32);
        while p.fights != 0 {
            let point = p.fights.trailing_zeros() as u8;
            if p.to_beat.is_none() {
                p.to_beat = Some(self.roll_strength(p, table, 0, point)?);
            }
            let usa = self.roll_strength(p, table, 1, point)?;
            let dies = match (p.to_beat.take().cmp(&Some(usa)), self.ties) {
                (Ordering::Equal, Ties::Reroll) => continue,
                (Ordering::Equal, ties) => [ties == Ties::AllDie; 2],
                (order, _) => [order.is_lt(), order.is_gt()],
            };
            p.fights &= p.fights - 1;
            for team in (0..2).filter(|&team| dies[team]) {
                let (pieces, _) = p.force(team, point);
                p.pieces[team] = p.pieces[team]
                    .map(|piece| if piece.point == point { Piece::default() } else { piece });
                p.tickets[team] = p.tickets[team].saturating_sub(pieces.into());
                table.record(p, Event(Happening::Died { team, pieces }));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn roll_strength(
        &self,
        p: &Position,
        table: &mut impl Table<Self>,
        team: usize,
        point: u8,
    ) -> Step<u16> {
        let (pieces, tanks) = p.force(team, point);
        let dice = table.dice(pieces)?;
        let strength = dice.sum() + u16::from(tanks) * self.tank_bonus;
        table.record(p, Event(Happening::FightRoll { team, point, dice, strength }));
        Ok(strength)
    }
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
