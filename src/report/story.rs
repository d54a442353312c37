//! What `replay` prints.

use std::fmt::Write;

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
            Line::Event { text: event } => event.lines().try_for_each(|l| writeln!(text, "  {l}")),
            Line::Choice { seat, text: choice, rule } => {
                let act = if seat.is_empty() { choice.clone() } else { format!("{seat} {choice}") };
                writeln!(text, "  > {:RULE_COLUMN$} [{rule}]", capitalised(&act))
            }
        };
    }
    let winners = match and_list(&story.winners) {
        nobody if nobody.is_empty() => nobody,
        winners => format!(", won by {winners}"),
    };
    let (level, turns) = (story.level.replace('_', " "), plural(story.turns, turn));
    let _ = writeln!(text, "\nResult: {level}{winners}, after {turns}.");
    let measures = story.measures.iter().map(|(name, n)| format!("{} {n}", name.replace('_', " ")));
    let measures = measures.collect::<Vec<_>>().join(", ");
    if !measures.is_empty() {
        let _ = writeln!(text, "{}.", capitalised(&measures));
    }
    text
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
