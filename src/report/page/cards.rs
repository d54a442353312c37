//! A game's cards, drawn as cards.

use maud::{Markup, html};

use crate::data::CardFace;
use crate::input::plural;

/// With more than these, the cards would not fit on a printed page.
const MAX_CARDS: usize = 12;
const MAX_LINES: usize = 190;
const MAX_TRACKS: usize = 4;
const MAX_RULES: usize = 8;
const LINE_LENGTH: usize = 40;

/// Each comes with whether to mark it as changed.
pub(super) fn cards(all: &[(CardFace, bool)]) -> Markup {
    let mut lines = 0;
    let fits = |(card, _): &&(CardFace, bool)| {
        let is_first = lines == 0;
        lines += height(card);
        is_first || lines <= MAX_LINES
    };
    let shown: Vec<_> = all.iter().take(MAX_CARDS).take_while(fits).collect();
    html! { @if !shown.is_empty() {
        div.cards { @for (face, is_changed) in &shown { (card(face, *is_changed)) } }
        p.quiet {
            "Spaces: " @for word in ["dense", "plain", "open"] { i class={ "space " (word) } {} " " (word) " " }
            @if all.len() > shown.len() { "· The deck has " (plural((all.len() - shown.len()) as u64, "more card")) "." }
        }
    } }
}

fn height(card: &CardFace) -> usize {
    let texts = card.notes.iter().chain(card.special_rules.iter().take(MAX_RULES));
    2 + card.tracks.len().min(MAX_TRACKS)
        + card.table.len()
        + texts.map(|text| text.len().div_ceil(LINE_LENGTH)).sum::<usize>()
}

fn card(card: &CardFace, is_changed: bool) -> Markup {
    let more = |count: usize, shown: usize, what: &str| html! { @if count > shown { p { "And " (plural((count - shown) as u64, what)) "." } } };
    html! { div.card.changed[is_changed] {
        h3 { (card.title) @if is_changed { " " small { "changed" } } }
        @for (name, spaces) in card.tracks.iter().take(MAX_TRACKS) {
            div.track role="img" aria-label={ (name) ": " (spaces.join(" ")) } { span { (name) } @for word in spaces { i class={ "space " (word) } {} } }
        }
        (more(card.tracks.len(), MAX_TRACKS, "more path"))
        table {
            @for (place, row) in card.table.iter().enumerate() {
                tr { @for cell in row { @if place == 0 { th scope="col" { (cell) } } @else { td { (cell) } } } }
            }
        }
        @for note in &card.notes { p { (note) } }
        @for rule in card.special_rules.iter().take(MAX_RULES) { p.special { (rule) } }
        (more(card.special_rules.len(), MAX_RULES, "more special rule"))
    } }
}
