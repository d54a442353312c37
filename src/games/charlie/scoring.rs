//! The second half of a round: markers, Café Adler swaps, and the test for the game's end.

use super::accusing::reveal_spare_clue;
use super::clues::TRAITS;
use super::markers::Colour;
use super::position::{Phase, Place, Position, Round};
use super::{Charlie, Choice, Decision, Event, Happening, Purpose};
use crate::engine::{Seats, Step, Table, members, pick_member};

impl Charlie {
    #[inline(always)]
    pub(super) fn score(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        // Those who did not accuse come last, in the order of one more pass.
        while p.round.undecided != 0 {
            let seat = self.next_in_pass(&p.round, table)?;
            p.round.put_in_order(seat, None);
            p.round.unasked = p.round.undecided;
        }
        if p.phase < Phase::Markers {
            p.phase = Phase::SpareClues;
            table.begin_phase(Purpose::SpareClues as u32);
            while usize::from(p.round.dealt) < TRAITS {
                reveal_spare_clue(p, table, false)?;
            }
            p.phase = Phase::Markers;
            table.record(p, Event(Happening::Unmasked));
        }
        if p.phase == Phase::Markers {
            self.hand_out_markers(p, table)?;
        }
        self.offer_swaps(p, table)?;
        self.end_round(p);
        table.record(p, Event(Happening::Scored));
        Ok(())
    }

    /// In the order of accusation. An empty colour gives nothing.
    #[inline(always)]
    fn hand_out_markers(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        table.begin_phase(Purpose::Markers as u32);
        while let Some(&(seat, accused)) = p.round.order().get(usize::from(p.round.seat_cursor)) {
            let colour = p.round.colour_earned(accused);
            let left = p.pool & self.markers.of(colour);
            let marker = if left == 0 { None } else { Some(pick_member(table, left)?) };
            if let Some(marker) = marker {
                let is_face_up = self.markers.stasi >> marker & 1 == 1;
                let known_by = if is_face_up { self.everyone() } else { 1 << seat };
                p.places[usize::from(p.places_filled)] =
                    Place { owner: seat, colour, marker, known_by, is_face_up, round: p.rounds };
                (p.pool, p.places_filled) = (p.pool & !(1 << marker), p.places_filled + 1);
            }
            if colour == Colour::Gold {
                p.starter = seat;
            }
            p.round.seat_cursor += 1;
            table.record(p, Event(Happening::Earned { seat, colour, marker }));
        }
        (p.phase, p.round.seat_cursor) = (Phase::Swaps, 0);
        Ok(())
    }

    /// In the same order, each face-down Adler marker may be swapped.
    #[inline(always)]
    fn offer_swaps(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step {
        if self.markers.adler == 0 {
            return Ok(());
        }
        table.begin_phase(Purpose::Swaps as u32);
        while let Some(&(seat, _)) = p.round.order().get(usize::from(p.round.seat_cursor)) {
            while let Some(&place) = p.places().get(usize::from(p.round.place_cursor)) {
                let is_adler = self.markers.adler >> place.marker & 1 == 1;
                if place.owner == seat
                    && is_adler
                    && !place.is_face_up
                    && p.rivals_to_swap_with() != 0
                {
                    self.offer_swap(p, table, seat)?;
                }
                p.round.place_cursor += 1;
            }
            (p.round.seat_cursor, p.round.place_cursor) = (p.round.seat_cursor + 1, 0);
        }
        Ok(())
    }

    /// The marker taken is any of the rival's face-down ones of that colour.
    fn offer_swap(&self, p: &mut Position, table: &mut impl Table<Self>, seat: u8) -> Step {
        if p.phase == Phase::Swaps
            && let Choice::Swap(rival) = table.decide(p, seat.into(), Decision::Swap)?
        {
            p.phase = Phase::SwapWith(rival);
        }
        let Phase::SwapWith(rival) = p.phase else { return Ok(()) };
        let (ours, theirs) = (
            usize::from(p.round.place_cursor),
            usize::from(pick_member(table, p.places_to_take(rival))?),
        );
        let (given, Place { marker: taken, known_by, .. }) =
            (p.places[ours].marker, p.places[theirs]);
        p.places[ours] = Place { marker: taken, known_by: known_by | 1 << seat, ..p.places[ours] };
        p.places[theirs] = Place {
            marker: given,
            known_by: self.everyone(),
            is_face_up: true,
            ..p.places[theirs]
        };
        (p.phase, p.swappers) = (Phase::Swaps, p.swappers | 1 << seat | 1 << rival);
        table.record(p, Event(Happening::Swapped { seat, rival, given, taken }));
        Ok(())
    }

    /// If the game goes on, the Stasi marker returns to the pool, and its drawer is watched.
    fn end_round(&self, p: &mut Position) {
        p.phase = if self.ending_of(p).is_some() { Phase::Over } else { Phase::NewRound };
        let stasi = p.places().iter().position(|place| self.markers.stasi >> place.marker & 1 == 1);
        if let Some(index) = stasi.filter(|_| p.phase != Phase::Over) {
            (p.watched, p.pool) = (Some(p.places[index].owner), p.pool | self.markers.stasi);
            p.places.copy_within(index + 1.., index);
            p.places_filled -= 1;
            p.places[usize::from(p.places_filled)..].fill(Place::default());
        }
    }

    /// The first of these that holds: somebody has the target, a colour is gone, the last round is over.
    pub(super) fn ending_of(&self, p: &Position) -> Option<usize> {
        let has_target = (0..self.players).any(|seat| self.points(p, seat) >= self.target);
        let has_run_out = Colour::ALL.iter().any(|&colour| p.pool & self.markers.of(colour) == 0);
        [has_target, has_run_out, p.rounds == self.rounds].iter().position(|&ends| ends)
    }

    /// The seat's points during the game, when the Stasi marker counts 0.
    pub(super) fn points(&self, p: &Position, seat: u8) -> i32 {
        p.held_by(seat).map(|place| self.markers.value(place.marker)).sum()
    }

    pub(super) fn final_points(&self, p: &Position, seat: u8) -> i32 {
        p.held_by(seat).map(|place| self.markers.final_value(place.marker)).sum()
    }

    /// Most points, then most gold markers, and then the win is shared.
    pub(super) fn winners(&self, p: &Position) -> Seats {
        let merit = |seat| (self.final_points(p, seat), p.count_held(seat, Colour::Gold));
        let best = (0..self.players).map(merit).max();
        (0..self.players).filter(|&seat| Some(merit(seat)) == best).map(usize::from).collect()
    }
}

impl Round {
    /// Gold for five matches and white for four. Not accusing earns white if the spymaster never came out.
    pub(super) fn colour_earned(&self, accused: Option<u8>) -> Colour {
        match accused.map(|card| (card ^ self.spymaster()).count_ones()) {
            Some(0) => Colour::Gold,
            Some(1) => Colour::White,
            None if self.deck >> self.spymaster() & 1 == 1 => Colour::White,
            _ => Colour::Black,
        }
    }
}

impl Position {
    /// The Adler marker that is on offer.
    pub(super) fn offered(&self) -> Place {
        self.places[usize::from(self.round.place_cursor)]
    }

    /// A bit for each of the rival's places that it could be swapped with.
    pub(super) fn places_to_take(&self, rival: u8) -> u64 {
        let fits = |place: &Place| {
            place.owner == rival && place.colour == self.offered().colour && !place.is_face_up
        };
        self.places().iter().enumerate().map(|(index, place)| u64::from(fits(place)) << index).sum()
    }

    pub(super) fn rivals_to_swap_with(&self) -> u8 {
        let rivals = members(((1 << TRAITS) - 1) & !(1_u8 << self.offered().owner));
        rivals.map(|rival| u8::from(self.places_to_take(rival) != 0) << rival).sum()
    }
}
