//! The rulings, case by case. The spymaster is 11111, and seat `i` holds the clue to bit `i`.

mod rounds;
mod scoring;
mod secrets;

use super::clues::TRAITS;
use super::position::Place;
use super::*;
use crate::engine::{Chance, Luck, Node};
use crate::plugin::rules_with;

type Sitting = crate::engine::Sitting<Charlie>;

const SPYMASTER: u8 = 0b11111;
const ASSISTANTS: [u8; 3] = [0b11110, 0b11101, 0b11011];
const INNOCENT: u8 = 0b00000;

/// Passes go clockwise and discards may be accused, unless a test says otherwise.
fn table(players: u8, settings: &[&str]) -> Sitting {
    let players = format!("players={players}");
    let usual =
        [players.as_str(), "rulings.accusation_order=clockwise", "rulings.accuse_discards=true"];
    Sitting::of(rules_with(&[&usual, settings].concat()))
}

impl Sitting {
    /// Draws `member` from `set`, which takes no chance if it is alone there.
    #[track_caller]
    fn pick(&mut self, set: impl Into<u64>, member: u8) -> &mut Self {
        let set: u64 = set.into();
        assert_eq!(self.waiting, Node::Chance(Chance::Pick(set.count_ones())));
        self.draw(Luck::Pick(members(set).position(|known| known == member).unwrap() as u32))
    }

    #[track_caller]
    fn deal(&mut self) -> &mut Self {
        while self.p.phase == Phase::Tokens {
            self.draw(Luck::Pick(0));
        }
        (0..self.game.players).for_each(|_| _ = self.choose(Decision::Side, Choice::Side(true)));
        self
    }

    /// Everyone who is asked waits, until the next card is due.
    fn wait(&mut self) -> &mut Self {
        while let Node::Decision(_, Decision::Accuse) = self.waiting {
            self.choose(Decision::Accuse, Choice::Pass);
        }
        self
    }

    #[track_caller]
    fn turn_up(&mut self, cards: &[u8]) -> &mut Self {
        for &card in cards {
            if self.wait().p.phase == Phase::Draw {
                self.draw(Luck::Pick(self.p.round.investigators.into()));
            }
            self.pick(self.p.round.deck, card);
        }
        self
    }

    /// Those asked before the seat wait.
    #[track_caller]
    fn accuse(&mut self, seat: usize, card: u8) -> &mut Self {
        while self.asked() != seat {
            self.choose(Decision::Accuse, Choice::Pass);
        }
        self.choose(Decision::Accuse, Choice::Accuse(card))
    }

    /// Gives the spare tokens these sides, lowest trait first.
    #[track_caller]
    fn flip(&mut self, sides: &[bool]) -> &mut Self {
        for &side in sides {
            self.draw(Luck::Pick(
                u32::from(side) * (TRAITS as u32 - u32::from(self.p.round.dealt)),
            ));
        }
        self
    }

    /// Three players: seat 0 accuses the first card, and seat 1 the second. Markers are then due.
    #[track_caller]
    fn play_round(&mut self, accused: [u8; 2]) -> &mut Self {
        self.deal().turn_up(&[SPYMASTER, ASSISTANTS[0], ASSISTANTS[1], INNOCENT]);
        self.accuse(0, accused[0]).accuse(1, accused[1]).flip(&[true, true])
    }

    /// The next marker is the first in the pool that has this colour and fits.
    #[track_caller]
    fn take(&mut self, colour: Colour, fits: impl Fn(&Charlie, u8) -> bool) -> &mut Self {
        let left = self.p.pool & self.game.markers.of(colour);
        self.pick(left, members(left).find(|&marker| fits(&self.game, marker)).unwrap())
    }

    #[track_caller]
    fn take_plain(&mut self, colour: Colour, value: i32) -> &mut Self {
        let special = self.game.markers.adler | self.game.markers.stasi;
        self.take(colour, |game, marker| {
            game.markers.value(marker) == value && special >> marker & 1 == 0
        })
    }

    /// Each seat that has earned a marker so far, with the colour, after drawing any that are due.
    fn colours(&mut self) -> Vec<(u8, Colour)> {
        while self.p.phase == Phase::Markers {
            self.draw(Luck::Pick(0));
        }
        let earned = |event: &Event| match event.0 {
            Happening::Earned { seat, colour, .. } => Some((seat, colour)),
            _ => None,
        };
        self.events.iter().filter_map(earned).collect()
    }

    /// Gives a seat markers from earlier rounds.
    fn give(&mut self, owner: u8, colour: Colour, values: &[i32]) -> &mut Self {
        for &value in values {
            let (markers, p) = (&self.game.markers, &mut self.p);
            let marker = members(p.pool & markers.of(colour) & !markers.adler)
                .find(|&m| markers.value(m) == value)
                .unwrap();
            p.places[usize::from(p.places_filled)] =
                Place { owner, colour, marker, known_by: 1 << owner, is_face_up: false, round: 0 };
            (p.pool, p.places_filled) = (p.pool & !(1 << marker), p.places_filled + 1);
        }
        self
    }

    fn points(&self) -> Vec<i32> {
        (0..self.game.players).map(|seat| self.game.final_points(&self.p, seat)).collect()
    }

    fn winners(&self) -> Vec<usize> {
        let Node::Over(Outcome::Won(winners)) = self.waiting else { return Vec::new() };
        (0..TRAITS).filter(|&seat| winners.contains(seat)).collect()
    }
}
