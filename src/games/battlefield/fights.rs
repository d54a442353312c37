//! The attack phase, and the end of the round.

use std::cmp::Ordering;

use super::fight_odds::Ties;
use super::position::{Phase, Piece, Position};
use super::{Battlefield, Event, Happening, Purpose};
use crate::engine::{Step, Table};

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
            table.record(p, Event(Happening::Fought { point, dies }));
            for team in (0..2).filter(|&team| dies[team]) {
                let (pieces, _) = p.force(team, point);
                p.pieces[team] = p.pieces[team]
                    .map(|piece| if piece.point == point { Piece::default() } else { piece });
                p.tickets[team] = p.tickets[team].saturating_sub(pieces.into());
                table.record(p, Event(Happening::Died { team, point, pieces }));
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
        let strength = dice.sum() + u16::from(tanks) * self.tank_bonus[team];
        table.record(p, Event(Happening::FightRoll { team, point, dice, strength }));
        Ok(strength)
    }
}

impl Position {
    /// Unless the fights have decided the game, the team with fewer flags loses a ticket.
    #[inline]
    pub(super) fn end_round(&mut self, table: &mut impl Table<Battlefield>) {
        (self.phase, self.first) = (Phase::NewRound, 1 - self.first);
        let [china, usa] = self.flags.map(u64::count_ones);
        if china != usa && !self.tickets.contains(&0) {
            let team = usize::from(usa < china);
            self.tickets[team] -= 1;
            self.has_ended_by_flags = self.tickets[team] == 0;
            table.record(self, Event(Happening::LostTicket { team }));
        }
    }
}
