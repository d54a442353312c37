//! The state of one game, secrets included.

use super::Charlie;
use super::clues::{Clue, TRAITS};
use super::deduction::PossibleClues;
use super::markers::{Colour, MAX_MARKERS};
use crate::engine::first_fault;

/// A position in Checkpoint Charlie. Policies see only a [`View`](super::View) of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) phase: Phase,
    /// How many rounds have begun.
    pub(super) rounds: u8,
    pub(super) starter: u8,
    /// The seat that drew the Stasi marker in the last round.
    pub(super) watched: Option<u8>,
    pub(super) round: Round,
    pub(super) pool: u64,
    /// The markers that have been drawn, in order. A swap changes what lies in a place, not its owner.
    pub(super) places: [Place; MAX_MARKERS],
    pub(super) places_filled: u8,
    /// A bit for each seat that has been party to a swap.
    pub(super) swappers: u8,
}

/// Clue holders are the seats, and then the spare tokens in the order in which they come out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Round {
    pub clues: [Clue; TRAITS],
    /// How many holders have their tokens.
    pub dealt: u8,
    /// The clues that each holder could have, by what everyone has seen.
    pub fits: PossibleClues,
    /// A bit for each holder whose clue is face up.
    pub public: u8,
    /// Sets of suspects.
    pub deck: u32,
    pub rows: [u32; TRAITS],
    pub discards: [u32; TRAITS],
    /// Those that may be accused.
    pub open: u32,
    /// The cards left in the top half of the deck, and the investigators among them.
    pub top_half: u8,
    pub investigators: u8,
    pub draws: u8,
    pub drawer: u8,
    /// The seats in the order in which they earn markers, each with the card that it accused.
    pub order: [(u8, Option<u8>); TRAITS],
    pub ordered: u8,
    /// A bit for each seat that is not in `order` yet, and for each that this pass has yet to ask.
    pub undecided: u8,
    pub unasked: u8,
    pub asked: Option<u8>,
    pub pass_had_accusation: bool,
    /// The next seat that the current phase will handle, and the next place that it will look at
    /// for that seat.
    pub seat_cursor: u8,
    pub place_cursor: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub owner: u8,
    pub colour: Colour,
    pub marker: u8,
    /// A bit for each seat that has seen this marker's face.
    pub known_by: u8,
    pub is_face_up: bool,
    /// The round in which it was filled.
    pub round: u8,
}

/// What the position is waiting at, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Phase {
    NewRound,
    Tokens,
    Sides,
    Draw,
    DrawSuspect,
    DrawInvestigator,
    Pass,
    LastPass,
    OrderTheRest,
    SpareClues,
    Markers,
    Swaps,
    SwapWith(u8),
    Over,
}

impl Round {
    /// With fewer than five players, the spare investigators are shuffled into the top 16 suspects.
    pub fn new(game: &Charlie) -> Self {
        let investigators = TRAITS as u8 - game.players;
        Self {
            fits: PossibleClues::ANY,
            deck: u32::MAX,
            top_half: 16 + investigators,
            investigators,
            undecided: game.everyone(),
            ..Self::default()
        }
    }

    pub fn make_public(&mut self, holder: u8) {
        self.public |= 1 << holder;
        self.fits = self.fits.narrowed(holder.into(), self.clues[usize::from(holder)].alone());
    }

    pub fn tokens_out(&self) -> u8 {
        self.clues[..self.dealt.into()].iter().map(|clue| 1 << clue.token()).sum()
    }

    /// Once all five clues are out.
    pub fn spymaster(&self) -> u8 {
        self.clues.iter().map(|clue| u8::from(clue.side()) << clue.token()).sum()
    }

    pub fn order(&self) -> &[(u8, Option<u8>)] {
        &self.order[..self.ordered.into()]
    }

    pub fn accused(&self) -> impl Iterator<Item = u8> {
        self.order().iter().filter_map(|&(_, card)| card)
    }

    pub fn put_in_order(&mut self, seat: u8, card: Option<u8>) {
        self.order[usize::from(self.ordered)] = (seat, card);
        self.ordered += 1;
        self.undecided &= !(1 << seat);
    }
}

impl Position {
    pub(super) fn at_start(pool: u64) -> Self {
        let (round, places) = (Round::default(), [Place::default(); MAX_MARKERS]);
        Self {
            phase: Phase::NewRound,
            rounds: 0,
            starter: 0,
            watched: None,
            round,
            pool,
            places,
            places_filled: 0,
            swappers: 0,
        }
    }

    pub(super) fn places(&self) -> &[Place] {
        &self.places[..self.places_filled.into()]
    }

    pub(super) fn held_by(&self, seat: u8) -> impl Iterator<Item = &Place> {
        self.places().iter().filter(move |place| place.owner == seat)
    }

    pub(super) fn count_held(&self, seat: u8, colour: Colour) -> u8 {
        self.held_by(seat).filter(|place| place.colour == colour).count() as u8
    }
}

impl Charlie {
    pub(super) fn check_position(&self, p: &Position) -> Result<(), String> {
        let round = &p.round;
        let is_under_way = p.phase >= Phase::Draw;
        let piles = || round.rows.iter().chain(&round.discards).chain([&round.deck]);
        let held = || p.places().iter().map(|place| 1_u64 << place.marker);
        let mut holders = round.clues.iter().enumerate().take(round.dealt.into());
        let accused: u64 = round.accused().map(|card| 1 << card).sum();
        first_fault([
            (
                !is_under_way
                    || piles().map(|&pile| u64::from(pile)).sum::<u64>() == u64::from(u32::MAX),
                "a suspect is missing or doubled",
            ),
            (round.tokens_out().count_ones() == u32::from(round.dealt), "a token was dealt twice"),
            (
                holders.all(|(holder, clue)| clue.alone() & round.fits.of(holder) != 0),
                "a card was sorted against its drawer's clue",
            ),
            (accused.count_ones() as usize == round.accused().count(), "a card was accused twice"),
            (
                u64::from(round.open | round.deck) & accused == 0,
                "an accused card is open or in the deck",
            ),
            (held().sum::<u64>() + p.pool == self.markers.all(), "a marker is missing or doubled"),
            (
                p.places()
                    .iter()
                    .all(|place| self.markers.of(place.colour) >> place.marker & 1 == 1),
                "a marker changed colour",
            ),
            (
                p.phase >= Phase::Markers
                    || (0..self.players).all(|seat| self.points(p, seat) < self.target),
                "a winner plays on",
            ),
        ])
    }
}
