//! What one seat knows, and sampling positions that are consistent with it.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::Charlie;
use super::clues::{ANY_CLUE, Clue, TRAITS, matched_by};
use super::deduction::{Odds, PossibleClues};
use super::markers::Colour;
use super::position::{Phase, Place, Position};
use crate::engine::{Stream, members, nth_member};

/// The limit on attempts to sample markers that fit the view. The real markers always fit, but a
/// rules file can make a fitting sample very unlikely.
const MAX_REDRAWS: usize = 100_000;

/// A seat's own clue and markers, and what is public. Sets of cards have a bit for each.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) position: &'a Position,
    pub(super) seat: u8,
}

impl<'a> View<'a> {
    pub(super) fn new(position: &'a Position, seat: usize) -> Self {
        Self { position, seat: seat as u8 }
    }

    /// The exact chance that a card is the spymaster, by all that this seat has seen sorted.
    pub fn spymaster_chance(&self, card: u8) -> f64 {
        self.odds().of_spymaster(card)
    }

    /// As [`View::spymaster_chance`], that it is an assistant.
    pub fn assistant_chance(&self, card: u8) -> f64 {
        self.odds().of_assistant(card)
    }

    /// The cards that a seat has put in its row, and those that it has discarded.
    pub fn sorted_by(&self, seat: usize) -> (u32, u32) {
        (self.position.round.rows[seat], self.position.round.discards[seat])
    }

    /// This round's accusations in order, each as the seat and the card.
    pub fn accusations(&self) -> impl Iterator<Item = (usize, u8)> {
        self.position.round.order().iter().filter_map(|&(seat, card)| Some((seat.into(), card?)))
    }

    pub(super) fn own_clue(&self) -> Clue {
        self.position.round.clues[usize::from(self.seat)]
    }

    #[inline]
    pub(super) fn with_own_clue(&self, fits: PossibleClues) -> PossibleClues {
        fits.narrowed(self.seat.into(), self.own_clue().alone())
    }

    #[inline]
    pub(super) fn odds(&self) -> Odds {
        Odds::new(self.with_own_clue(self.position.round.fits), self.seat.into())
    }

    /// The odds by the rows alone, which lie face up while the discards must be remembered.
    pub(super) fn odds_by_rows(&self) -> Odds {
        let round = &self.position.round;
        let shown = |holder: usize| match round.public >> holder & 1 {
            1 => round.fits.of(holder),
            _ => members(round.rows[holder]).fold(ANY_CLUE, |fits, card| fits & matched_by(card)),
        };
        let fits = (0..TRAITS)
            .fold(PossibleClues::ANY, |fits, holder| fits.narrowed(holder, shown(holder)));
        Odds::new(self.with_own_clue(fits), self.seat.into())
    }

    pub(super) fn knows(&self, place: &Place) -> bool {
        place.known_by >> self.seat & 1 == 1
    }

    /// The position with all that this seat does not know blanked out.
    fn without_secrets(&self) -> Position {
        let mut p = *self.position;
        let known = p.round.public | 1 << self.seat;
        (0..TRAITS)
            .filter(|holder| known >> holder & 1 == 0)
            .for_each(|holder| p.round.clues[holder] = Clue::default());
        for place in
            p.places[..p.places_filled.into()].iter_mut().filter(|place| !self.knows(place))
        {
            p.pool |= 1 << std::mem::take(&mut place.marker);
        }
        p
    }
}

impl Hash for View<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let p = self.without_secrets();
        (self.seat, p.phase, p.rounds, p.starter, p.watched, p.round, p.places()).hash(hasher);
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("View").field(&self.seat).field(&self.without_secrets()).finish()
    }
}

fn any_of(set: impl Into<u64>, stream: &mut Stream) -> u8 {
    let set: u64 = set.into();
    nth_member(set, stream.pick(set.count_ones()))
}

impl Charlie {
    /// Samples the hidden clues and markers by rejection, so every position that fits the view is
    /// equally likely.
    pub(super) fn redraw_secrets(&self, view: View<'_>, stream: &mut Stream) -> Position {
        let mut p = view.without_secrets();
        let (fits, dealt) = (view.with_own_clue(p.round.fits), usize::from(p.round.dealt));
        let mut redraw_clues = || {
            p.round.clues[..dealt].iter_mut().enumerate().try_fold(
                0_u8,
                |tokens, (holder, clue)| {
                    *clue = Clue(any_of(fits.of(holder), stream));
                    (tokens >> clue.token() & 1 == 0).then_some(tokens | 1 << clue.token())
                },
            )
        };
        while redraw_clues().is_none() {}

        let unseen = p.pool;
        for _ in 0..MAX_REDRAWS {
            p.pool = unseen;
            for place in
                p.places[..p.places_filled.into()].iter_mut().filter(|place| !view.knows(place))
            {
                place.marker =
                    any_of(p.pool & self.markers.of(place.colour) & !self.markers.stasi, stream);
                p.pool &= !(1 << place.marker);
            }
            if (0..self.players).all(|seat| self.has_kept_below_target(&p, seat)) {
                break;
            }
        }
        p
    }

    /// Whether the seat's markers fit its never having announced the target. A swap hides what
    /// it held in earlier rounds, so after one only the latest test counts.
    fn has_kept_below_target(&self, p: &Position, seat: u8) -> bool {
        if p.swappers >> seat & 1 == 1 {
            return p.phase >= Phase::Markers || self.points(p, seat) < self.target;
        }
        let mut points = 0;
        p.held_by(seat).filter(|place| place.round < p.rounds).all(|place| {
            points += self.markers.value(place.marker);
            points < self.target
        })
    }

    /// The mean value of the markers of a colour that could lie face down without this seat knowing them.
    pub(super) fn unseen_value(&self, view: View<'_>, colour: Colour) -> f64 {
        let seen: u64 = view
            .position
            .places()
            .iter()
            .filter(|place| view.knows(place))
            .map(|place| 1 << place.marker)
            .sum();
        self.markers.mean_value(self.markers.of(colour) & !seen & !self.markers.stasi)
    }

    /// The value of the marker in `place` if this seat knows it, and otherwise
    /// [`Charlie::unseen_value`].
    pub(super) fn apparent_value(&self, view: View<'_>, place: &Place) -> f64 {
        if view.knows(place) {
            self.markers.value(place.marker).into()
        } else {
            self.unseen_value(view, place.colour)
        }
    }
}
