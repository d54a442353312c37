//! What `replay` prints.

use std::fmt::Write;

use super::TextTable;
use crate::input::{and_list, plural};
use crate::study::{Line, Story};

/// Rules' names line up in this column where the choice leaves room.
const RULE_COLUMN: usize = 58;

/// `turn` is the game's word for one.
pub(crate) fn story_text(story: &Story, turn: &str) -> String {
    let mut text = String::new();
    for line in &story.lines {
        let _ = match line {
            Line::Turn { number } => writeln!(text, "\n{} {number}", capitalised(turn)),
            Line::Event { text: event } => {
                event.lines().try_for_each(|l| writeln!(text, "     {l}"))
            }
            Line::Choice { number, seat, text: choice, rule } => {
                let act = if seat.is_empty() {
                    capitalised(choice)
                } else {
                    format!("{} {choice}", player(seat))
                };
                writeln!(text, "{number:3}> {act:RULE_COLUMN$} [{rule}]")
            }
        };
    }
    let winners = match and_list(story.winners.iter().map(|seat| player(seat))) {
        nobody if nobody.is_empty() => nobody,
        winners => format!(", won by {winners}"),
    };
    let (level, turns) = (story.level.replace('_', " "), plural(story.turns, turn));
    let _ = writeln!(text, "\nResult: {level}{winners}, after {turns}.");
    text + &totals(story)
}

/// A seat that is only a number needs a noun.
pub(super) fn player(seat: &str) -> String {
    if seat.parse::<u8>().is_ok() { format!("player {seat}") } else { seat.into() }
}

/// The game's own measures in a sentence, and its seats' in a table.
fn totals(story: &Story) -> String {
    let (of_seats, of_game): (Vec<_>, Vec<_>) =
        story.totals.iter().partition(|total| total.1.is_some());
    let phrases: Vec<_> =
        of_game.iter().map(|(name, _, n)| format!("{} {n}", name.replace('_', " "))).collect();
    let mut text =
        if phrases.is_empty() { String::new() } else { capitalised(&phrases.join(", ")) + ".\n" };
    let mut rows = of_seats.chunk_by(|a, b| a.0 == b.0).peekable();
    if let Some(first) = rows.peek() {
        let seats =
            first.iter().flat_map(|total| &total.1).map(|seat| format!(">{}", player(seat)));
        let mut table = TextTable::new([String::new()].into_iter().chain(seats));
        for row in rows {
            table.add(
                [row[0].0.replace('_', " ")]
                    .into_iter()
                    .chain(row.iter().map(|total| total.2.to_string())),
            );
        }
        text += &table.to_string();
    }
    text
}

pub(super) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
