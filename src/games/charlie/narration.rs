//! A game in words, with the secrets shown and the table drawn when the accusing ends.

use super::clues::{CARD_LEGEND, Clue, card_name};
use super::markers::Colour;
use super::position::{Phase, Position};
use super::{Charlie, Choice, Decision, Event, Happening};
use crate::engine::{Game, members};
use crate::study::Narrated;

impl Narrated for Charlie {
    const TURN: &str = "round";
    const CONSEQUENCES: &[&str] =
        &["a gold marker", "a white marker", "a black marker", "a rival's gold"];

    fn consequence(&self, _: &Position, Event(happening): Event, own: usize) -> Option<usize> {
        match happening {
            Happening::Earned { seat, colour, .. } if usize::from(seat) == own => {
                Some(colour as usize)
            }
            Happening::Earned { colour: Colour::Gold, .. } => Some(3),
            _ => None,
        }
    }

    fn tell_event(&self, p: &Position, Event(happening): Event) -> String {
        let (round, drawer) = (&p.round, p.round.drawer + 1);
        let drawn = round.draws + 1;
        match happening {
            Happening::CluesChosen => {
                let watched = members(round.public).map(|seat| {
                    format!("The Stasi watches player {}, whose clue is public.\n", seat + 1)
                });
                watched.chain((p.rounds == 1).then(|| CARD_LEGEND.into())).collect()
            }
            Happening::Sorted { card, is_rowed } => {
                let pile = if is_rowed { "row" } else { "discards" };
                format!("Card {drawn}: player {drawer} draws {} -> {pile}.", card_name(card))
            }
            Happening::Revealed { clue, by_investigator: true } => {
                format!(
                    "Card {drawn}: player {drawer} draws an investigator -> public clue: {clue}."
                )
            }
            Happening::Revealed { clue, .. } => format!("A spare token is flipped: {clue}."),
            // Only the last free card is accused without a choice.
            Happening::Accused { seat } if p.phase == Phase::LastPass && round.open == 0 => {
                format!("Player {} must accuse the last free card.", seat + 1)
            }
            Happening::Accused { .. } => String::new(),
            Happening::AccusingEnded => self.draw_table(p, self.everyone()),
            Happening::Unmasked => {
                format!("The spymaster is {}, {}.", card_name(round.spymaster()), whereabouts(p))
            }
            Happening::Earned { seat, colour, marker: Some(marker) } => {
                format!(
                    "Player {} draws a {} marker: {}.",
                    seat + 1,
                    colour.name(),
                    self.marker_name(marker)
                )
            }
            Happening::Earned { seat, colour, .. } => {
                format!("Player {} earns {}, but none is left.", seat + 1, colour.name())
            }
            Happening::Swapped { seat, rival, given, taken } => {
                let (given, taken) = (self.marker_name(given), self.marker_name(taken));
                format!(
                    "Player {} gives {given} to player {}, face up, and takes {taken}.",
                    seat + 1,
                    rival + 1
                )
            }
            Happening::Scored => {
                let points: Vec<String> =
                    (0..self.players).map(|seat| self.final_points(p, seat).to_string()).collect();
                format!("Points: {}.", points.join(", "))
            }
        }
    }

    fn is_waiting(&self, decision: Decision, choice: Choice) -> bool {
        (decision, choice) == (Decision::Accuse, Choice::Pass)
    }

    fn tell_position(&self, p: &Position, seat: usize) -> String {
        let (round, has_chosen) = (&p.round, p.phase > Phase::Sides);
        let spare = round.clues[self.seats()..round.dealt.into()]
            .iter()
            .map(|clue| format!("\nPublic clue: {clue}."));
        let (table, points) = (
            self.draw_table(p, round.public | u8::from(has_chosen) << seat),
            self.points(p, seat as u8),
        );
        format!(
            "Round {}, with {points} points held. {CARD_LEGEND}\n{table}{}",
            p.rounds,
            spare.collect::<String>()
        )
    }

    fn tell_choice(&self, p: &Position, decision: Decision, choice: Choice) -> String {
        match choice {
            Choice::Side(side) => {
                format!(
                    "takes the clue: {}",
                    Clue::new(p.round.clues[usize::from(p.round.seat_cursor)].token(), side)
                )
            }
            Choice::Accuse(card) => {
                let view = self.view(p, p.round.asked.unwrap_or_default().into());
                let (spymaster, assistant) =
                    (100.0 * view.spymaster_chance(card), 100.0 * view.assistant_chance(card));
                format!(
                    "accuses {} ({spymaster:.0}% spymaster, {assistant:.0}% assistant)",
                    card_name(card)
                )
            }
            Choice::Swap(rival) => format!("swaps an Adler marker with player {}", rival + 1),
            Choice::Pass if decision == Decision::Swap => "keeps an Adler marker".into(),
            Choice::Pass => "waits".into(),
        }
    }
}

fn whereabouts(p: &Position) -> &'static str {
    let (round, spymaster) = (&p.round, p.round.spymaster());
    match round.accused().any(|card| card == spymaster) {
        true => "and was caught",
        false if round.deck >> spymaster & 1 == 1 => "and is still in the deck",
        false => "and was not accused",
    }
}

impl Charlie {
    fn marker_name(&self, marker: u8) -> String {
        match self.markers.value(marker) {
            _ if self.markers.stasi >> marker & 1 == 1 => "the Stasi".into(),
            value if self.markers.adler >> marker & 1 == 1 => format!("the Café Adler {value}"),
            value => value.to_string(),
        }
    }

    /// `shown` has a bit for each seat whose clue is shown.
    fn draw_table(&self, p: &Position, shown: u8) -> String {
        let round = &p.round;
        let card =
            |card: u8| match round.order().iter().find(|&&(_, accused)| accused == Some(card)) {
                Some((accuser, _)) => format!(" {}<{}", card_name(card), accuser + 1),
                None => format!(" {}", card_name(card)),
            };
        let pile = |cards: u32| members(cards).map(card).collect::<String>();
        let seat = |seat: usize| {
            let (clue, row, discards) = (
                if shown >> seat & 1 == 1 { round.clues[seat].to_string() } else { "?".into() },
                pile(round.rows[seat]),
                pile(round.discards[seat]),
            );
            format!("\n  {} {clue:12} | row     {row}\n  {:14} | discards{discards}", seat + 1, "")
        };
        format!(
            "The table, with each accuser after a <:{}",
            (0..self.seats()).map(seat).collect::<String>()
        )
    }
}
