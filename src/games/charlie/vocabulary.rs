//! What policy files may say about this game. All of it is from one seat's view.

use super::clues::{TRAITS, matched_by};
use super::markers::{Colour, MAX_MARKERS};
use super::{Charlie, Choice, Decision, View};
use crate::engine::members;
use crate::policy::{Scripted, Vocabulary};

use Decision::{Accuse, MustAccuse, Side, Swap};

// One variable a line reads as the table that it is.
#[rustfmt::skip]
impl Scripted for Charlie {
    fn vocabulary(&self) -> Vocabulary<Self> {
        let (seats, markers) = (|| 0..=i32::from(self.players), || 0..=MAX_MARKERS as i32);
        let mut words = Vocabulary::<Self>::default();
        words.decision(Side, "side", "Which side of the clue token counts");
        words.decision(Accuse, "accuse", "Whether to accuse now, and whom").action("wait", Choice::Pass);
        words.decision(MustAccuse, "must_accuse", "Whom to accuse, once the deck has run out");
        words.decision(Swap, "swap", "Whether to swap a Café Adler marker, and with whom").action("keep", Choice::Pass);
        words.variables(&[Side, Accuse, MustAccuse, Swap])
            .whole("players", "How many play", seats(), |game, _| game.players.into())
            .whole("rounds_left", "Rounds that may still be played after this one", 0..=self.rounds.into(), |game, view| (game.rounds - view.position.rounds).into())
            .real("points", "What this player's markers are worth", |game, view| game.points(view.position, view.seat).into())
            .real("points_needed", "Points that this player lacks of the target", |game, view| (game.target - game.points(view.position, view.seat)).into())
            .real("best_rival_points", "The most that a rival seems to have, with unseen markers at their colour's mean", |game, view| game.best_rival_points(view))
            .whole("golds", "Gold markers held", markers(), |_, view| view.position.count_held(view.seat, Colour::Gold).into());
        words.option_variables(&[Side])
            .whole("has_trait", "1 for the side that says the spymaster has the trait", 0..=1, |_, _, side| (side == Choice::Side(true)).into());
        words.variables(&[Accuse, MustAccuse])
            .whole("cards_drawn", "Cards drawn in this round", 0..=32 + TRAITS as i32, |_, view| view.position.round.draws.into())
            .whole("accusations", "Accusations made in this round", seats(), |_, view| view.position.round.ordered.into())
            .whole("is_sure", "1 if only one card can be the spymaster", 0..=1, |_, view| (certain(view) != 0).into())
            .whole("spymaster_is_free", "1 if that card may be accused", 0..=1, |_, view| (certain(view) & view.position.round.open != 0).into())
            .whole("spymaster_is_taken", "1 if a rival has accused that card", 0..=1, |_, view| (view.position.round.ordered > 0 && certain(view) & accused(view) != 0).into())
            .whole("is_sure_by_rows", "The same, forgetting the discards", 0..=1, |_, view| view.odds_by_rows().possible().is_power_of_two().into())
            .real("best_spymaster_chance", "The highest `spymaster_chance` among the options", |_, view| view.odds().best_of_spymaster(view.position.round.open))
            .real("best_assistant_chance", "The highest `assistant_chance` among the options", |_, view| view.odds().best_of_assistant(view.position.round.open))
            .real("taken_chance", "The chance that a rival has accused the spymaster", |_, view| view.odds().of_any(accused(view)))
            .real("taken_chance_by_rows", "The same, forgetting the discards", |_, view| view.odds_by_rows().of_any(accused(view)))
            .real("in_deck_chance", "The chance that the spymaster is still in the deck", |_, view| view.odds().of_any(view.position.round.deck))
            .real("discarded_chance", "The chance that the spymaster is out, but cannot be accused by anyone", |_, view| { let round = &view.position.round; view.odds().of_any(!(round.deck | round.open | accused(view))) })
            .real("first_accused_chance", "The chance that the first card accused is the spymaster; 0 if there is none", |_, view| view.position.round.accused().next().map_or(0.0, |card| view.spymaster_chance(card)));
        words.option_variables(&[Accuse, MustAccuse])
            .real("spymaster_chance", "The exact chance that the card is the spymaster", |_, view, option| view.spymaster_chance(number(option)))
            .real("assistant_chance", "The exact chance that it is an assistant", |_, view, option| view.assistant_chance(number(option)))
            .real("spymaster_chance_by_rows", "`spymaster_chance`, forgetting the discards", |_, view, option| view.odds_by_rows().of_spymaster(number(option)))
            .real("assistant_chance_by_rows", "`assistant_chance`, forgetting the discards", |_, view, option| view.odds_by_rows().of_assistant(number(option)))
            .whole("matches_own_clue", "1 if it matches this player's clue", 0..=1, |_, view, option| (matched_by(number(option)) & view.own_clue().alone() != 0).into())
            .whole("traits_from_first", "Traits in which it differs from the first card accused; 0 if there is none", 0..=TRAITS as i32, |_, view, option| view.position.round.accused().next().map_or(0, |first| (first ^ number(option)).count_ones() as i32));
        words.variables(&[Swap])
            .real("adler_value", "What the Café Adler marker is worth", |game, view| game.apparent_value(view, &view.position.offered()));
        words.option_variables(&[Swap])
            .real("swap_value", "The mean value of the rival's markers that it could be swapped for, with unseen ones at their colour's mean", |game, view, option| game.swap_value(view, number(option)))
            .real("rival_points", "What the rival seems to have, counted in the same way", |game, view, option| game.apparent_points(view, number(option)));
        words
    }
}

/// The card or the rival that an option names.
fn number(option: Choice) -> u8 {
    match option {
        Choice::Accuse(number) | Choice::Swap(number) => number,
        _ => unreachable!("`{option:?}` is not an option"),
    }
}

/// The spymaster as a set of one card, or no card if the seat is not sure.
#[inline]
fn certain(view: View<'_>) -> u32 {
    // Nobody can be sure while a spare token is in the bag.
    let possible =
        if usize::from(view.position.round.dealt) == TRAITS { view.odds().possible() } else { 0 };
    if possible.is_power_of_two() { possible } else { 0 }
}

fn accused(view: View<'_>) -> u32 {
    view.position.round.accused().map(|card| 1 << card).sum()
}

impl Charlie {
    pub(super) fn apparent_points(&self, view: View<'_>, seat: u8) -> f64 {
        view.position.held_by(seat).map(|place| self.apparent_value(view, place)).sum()
    }

    fn best_rival_points(&self, view: View<'_>) -> f64 {
        let rivals = members(self.everyone() & !(1 << view.seat));
        rivals.map(|rival| self.apparent_points(view, rival)).fold(f64::MIN, f64::max)
    }

    fn swap_value(&self, view: View<'_>, rival: u8) -> f64 {
        let places = view.position.places_to_take(rival);
        let value = |index| self.apparent_value(view, &view.position.places[usize::from(index)]);
        members(places).map(value).sum::<f64>() / f64::from(places.count_ones())
    }
}
