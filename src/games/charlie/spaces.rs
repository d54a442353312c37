//! The game's actions, and the cards as an observation has them.

use super::clues::TRAITS;
use super::position::Phase;
use super::{Charlie, Choice, View};
use crate::plugin::SpaceHooks;

pub(super) const SPACES: SpaceHooks<Charlie> = SpaceHooks {
    actions: |_| {
        let words = ["pass", "side without trait", "side with trait"].map(String::from).into_iter();
        let accusations = (0..CARDS).map(|card| format!("accuse {card}"));
        words.chain(accusations).chain((1..=TRAITS).map(|seat| format!("swap {seat}"))).collect()
    },
    number: |_, _, choices, actions| {
        actions.extend(choices.iter().map(|&choice| match choice {
            Choice::Pass => 0,
            Choice::Side(has_trait) => 1 + u32::from(has_trait),
            Choice::Accuse(card) => 3 + u32::from(card),
            Choice::Swap(seat) => 3 + u32::from(CARDS + seat),
        }))
    },
    fields: |_| {
        let of_cards =
            FACTS.iter().flat_map(|fact| (0..CARDS).map(move |card| format!("{fact}:{card}")));
        of_cards.map(|name| (name, 1)).collect()
    },
    observe: |_, view, _, out| observe(view, out),
};

const CARDS: u8 = 32;
const FACTS: [&str; 5] = ["spymaster_chance", "assistant_chance", "in_deck", "open", "accused"];

/// It is all 0 except while cards are being drawn and accused.
fn observe(view: View<'_>, out: &mut [f32]) {
    if !(Phase::Draw..=Phase::LastPass).contains(&view.position.phase) {
        return;
    }
    let (round, odds) = (&view.position.round, view.odds());
    for card in 0..CARDS {
        let among = |cards: u32| f64::from(cards >> card & 1);
        let is_accused = round.accused().any(|accused| accused == card);
        let facts = [
            odds.of_spymaster(card),
            odds.of_assistant(card),
            among(round.deck),
            among(round.open),
            is_accused.into(),
        ];
        out[usize::from(card)..]
            .iter_mut()
            .step_by(CARDS.into())
            .zip(facts)
            .for_each(|(out, fact)| *out = fact as f32);
    }
}
