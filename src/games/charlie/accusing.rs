//! The first half of a round: clues are dealt, suspects are sorted, and players accuse.

use super::clues::{ALL_TRAITS, Clue, TRAITS, matched_by};
use super::position::{Phase, Position, Round};
use super::{Charlie, Choice, Decision, Event, Happening, Purpose};
use crate::engine::{Step, Table, nth_member, pick_member};

impl Charlie {
    /// Each player draws a token and chooses its side. The player whom the Stasi watches shows
    /// theirs.
    #[inline(always)]
    pub(super) fn deal(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        if p.phase == Phase::NewRound {
            table.begin_turn()?;
            (p.phase, p.rounds, p.round) = (Phase::Tokens, p.rounds + 1, Round::new(self));
        }
        while p.round.dealt < self.players {
            let token = pick_member(table, ALL_TRAITS & !p.round.tokens_out())?;
            p.round.clues[usize::from(p.round.dealt)] = Clue::new(token, false);
            p.round.dealt += 1;
        }
        p.phase = Phase::Sides;
        while p.round.seat_cursor < self.players {
            let seat = usize::from(p.round.seat_cursor);
            let side = table.decide(p, seat, Decision::Side)? == Choice::Side(true);
            p.round.clues[seat] = Clue::new(p.round.clues[seat].token(), side);
            p.round.seat_cursor += 1;
        }
        if let Some(seat) = p.watched.take() {
            p.round.make_public(seat);
        }
        (p.phase, p.round.seat_cursor, p.round.drawer) = (Phase::Draw, 0, p.starter);
        table.record(p, Event(Happening::CluesChosen));
        Ok(())
    }

    /// After each draw, passes repeat until one brings no accusation. If the deck runs out, all
    /// who are left must accuse.
    #[inline(always)]
    pub(super) fn investigate(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        while p.phase != Phase::OrderTheRest {
            if p.phase < Phase::Pass {
                self.draw(p, table)?;
                (p.phase, p.round.draws, p.round.unasked) =
                    (Phase::Pass, p.round.draws + 1, p.round.undecided);
            }
            self.pass(p, table)?;
            let round = &mut p.round;
            round.unasked = round.undecided;
            if p.phase == Phase::LastPass || round.undecided.count_ones() == 1 {
                p.phase = Phase::OrderTheRest;
            } else if !std::mem::take(&mut round.pass_had_accusation) {
                if round.deck == 0 {
                    p.phase = Phase::LastPass;
                } else {
                    (p.phase, round.drawer) = (Phase::Draw, (round.drawer + 1) % self.players);
                }
            }
        }
        table.record(p, Event(Happening::AccusingEnded));
        Ok(())
    }

    /// A suspect goes into the drawer's row if it matches their clue, and else onto their discards.
    #[inline(always)]
    fn draw(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        table.begin_phase(Purpose::Draw as u32 + u32::from(p.round.draws));
        let round = &mut p.round;
        if p.phase == Phase::Draw {
            let is_investigator = round.investigators > 0
                && table.pick(round.top_half.into())? < round.investigators.into();
            round.investigators -= u8::from(is_investigator);
            round.top_half = round.top_half.saturating_sub(1);
            p.phase = if is_investigator { Phase::DrawInvestigator } else { Phase::DrawSuspect };
        }
        if p.phase == Phase::DrawInvestigator {
            return reveal_spare_clue(p, table, true);
        }
        let (card, drawer) = (pick_member(table, round.deck)?, usize::from(round.drawer));
        let is_rowed = matched_by(card) & round.clues[drawer].alone() != 0;
        round.deck &= !(1 << card);
        round.rows[drawer] |= u32::from(is_rowed) << card;
        round.discards[drawer] |= u32::from(!is_rowed) << card;
        round.open |= u32::from(is_rowed | self.accuse_discards) << card;
        round.fits =
            round.fits.narrowed(drawer, matched_by(card ^ if is_rowed { 0 } else { ALL_TRAITS }));
        table.record(p, Event(Happening::Sorted { card, is_rowed }));
        Ok(())
    }

    /// Asks each player who has not accused. Before the last pass, it ends when one alone is left.
    #[inline(always)]
    fn pass(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        while p.round.unasked != 0 && p.round.open != 0 {
            let seat = p.round.asked.map_or_else(|| self.next_in_pass(&p.round, table), Ok)?;
            p.round.asked = Some(seat);
            let choice = match (p.phase, p.round.open) {
                (Phase::Pass, _) => table.decide(p, seat.into(), Decision::Accuse)?,
                (_, open) if open.is_power_of_two() => Choice::Accuse(nth_member(open, 0)),
                _ => table.decide(p, seat.into(), Decision::MustAccuse)?,
            };
            (p.round.asked, p.round.unasked) = (None, p.round.unasked & !(1 << seat));
            if let Choice::Accuse(card) = choice {
                p.round.put_in_order(seat, Some(card));
                (p.round.open, p.round.pass_had_accusation) = (p.round.open & !(1 << card), true);
                table.record(p, Event(Happening::Accused { seat }));
                if p.phase == Phase::Pass && p.round.undecided.count_ones() == 1 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// One of the seats that the pass has yet to ask: the next from the drawer, or any.
    #[inline(always)]
    pub(super) fn next_in_pass(&self, round: &Round, table: &mut impl Table<Self>) -> Step<u8> {
        if self.is_clockwise {
            let from_drawer = round.unasked >> round.drawer << round.drawer;
            return Ok(nth_member(if from_drawer != 0 { from_drawer } else { round.unasked }, 0));
        }
        pick_member(table, round.unasked)
    }
}

/// A random spare token, on a random side.
#[inline(always)]
pub(super) fn reveal_spare_clue(
    p: &mut Position,
    table: &mut impl Table<Charlie>,
    by_investigator: bool,
) -> Step {
    let (spare, holder) = (ALL_TRAITS & !p.round.tokens_out(), p.round.dealt);
    let clue = Clue(pick_member(table, u16::from(spare) | u16::from(spare) << TRAITS)?);
    (p.round.clues[usize::from(holder)], p.round.dealt) = (clue, holder + 1);
    p.round.make_public(holder);
    table.record(p, Event(Happening::Revealed { clue, by_investigator }));
    Ok(())
}
