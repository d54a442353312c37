//! What `replay` prints.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::TextTable;
use crate::input::{Error, Result, and_list, plural};
use crate::study::{ReplayLine, Story};

/// Rules' names line up in this column where the choice leaves room.
const RULE_COLUMN: usize = 58;

/// Plays a game and hands over each line as it happens, so that a game of any length fits in memory.
pub(crate) type Telling<'a> = &'a dyn Fn(&mut dyn FnMut(ReplayLine)) -> Result<Story>;

fn unwritten(cause: impl std::fmt::Display) -> Error {
    Error::failure(cause.to_string())
}

/// `turn` is the game's word for one.
pub(crate) fn story_text(telling: Telling, turn: &str, out: &mut impl Write) -> Result<()> {
    let (mut written, mut is_first, mut waiting) = (Ok(()), true, Vec::new());
    let story = telling(&mut |line| {
        if matches!(line, ReplayLine::Choice { is_waiting: true, .. }) {
            waiting.push(line);
        } else if written.is_ok() {
            written = write_waiting(&std::mem::take(&mut waiting), out)
                .and_then(|()| write_line(&line, turn, std::mem::take(&mut is_first), out));
        }
    })?;
    let winners = match and_list(story.winners.iter().map(|seat| player(seat))) {
        nobody if nobody.is_empty() => nobody,
        winners => format!(", won by {winners}"),
    };
    let (level, turns) = (story.level.replace('_', " "), plural(story.turns, turn));
    written
        .and_then(|()| write_waiting(&waiting, out))
        .and_then(|()| {
            write!(out, "\nResult: {level}{winners}, after {turns}.\n{}", totals(&story))
        })
        .and_then(|()| out.flush())
        .map_err(unwritten)
}

/// One line for a run of choices to wait, with the seats in the order in which they were asked.
fn write_waiting(lines: &[ReplayLine], out: &mut impl Write) -> io::Result<()> {
    let (mut numbers, mut seats, mut rules) = (Vec::new(), Vec::new(), Vec::new());
    for line in lines {
        if let ReplayLine::Choice { number, seat, rule, .. } = line {
            numbers.push(number);
            seats.push(seat);
            rules.extend(Some(&**rule).filter(|rule| !rules.contains(rule)));
        }
    }
    match numbers[..] {
        [first, .., last] => {
            let act = format!("to {last}: players {} wait", and_list(seats));
            writeln!(out, "{first:3}> {act:RULE_COLUMN$} [{}]", rules.join("; "))
        }
        _ => lines.iter().try_for_each(|line| write_line(line, "", false, out)),
    }
}

fn write_line(
    line: &ReplayLine,
    turn: &str,
    is_first: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    match line {
        ReplayLine::Turn { number } => {
            writeln!(out, "{}{} {number}", if is_first { "" } else { "\n" }, capitalised(turn))
        }
        ReplayLine::Event { text } => {
            text.lines().try_for_each(|line| writeln!(out, "     {line}"))
        }
        ReplayLine::Choice { number, seat, text, rule, .. } => {
            let act = match seat.is_empty() {
                true => capitalised(text),
                false => format!("{} {text}", player(seat)),
            };
            writeln!(out, "{number:3}> {act:RULE_COLUMN$} [{rule}]")
        }
    }
}

/// An object with the keys of `facts`, and the game under `replay`.
pub(crate) fn story_json(telling: Telling, facts: &Value, out: &mut impl Write) -> Result<()> {
    #[derive(Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        facts: &'a Value,
        replay: Replay<'a>,
    }
    let lines = Lines { telling, ending: RefCell::new(None) };
    let written = serde_json::to_writer_pretty(&mut *out, &Whole { facts, replay: Replay(&lines) });
    lines.ending.take().transpose()?;
    written.map_err(unwritten)?;
    writeln!(out).and_then(|()| out.flush()).map_err(unwritten)
}

/// Serialising this plays the game.
struct Lines<'a> {
    telling: Telling<'a>,
    ending: RefCell<Option<Result<Story>>>,
}

impl Serialize for Lines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        self.ending.replace(Some((self.telling)(&mut |line| {
            if written.is_ok() {
                written = list.serialize_element(&line);
            }
        })));
        written.and_then(|()| list.end())
    }
}

struct Replay<'a>(&'a Lines<'a>);

impl Serialize for Replay<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("lines", self.0)?;
        let Some(Ok(story)) = &*self.0.ending.borrow() else {
            return Err(serde::ser::Error::custom("the game did not end"));
        };
        map.serialize_entry("level", &story.level)?;
        map.serialize_entry("winners", &story.winners)?;
        map.serialize_entry("turns", &story.turns)?;
        map.serialize_entry("measures", &story.measures)?;
        map.end()
    }
}

/// A seat that is only a number needs a noun.
pub(crate) fn player(seat: &str) -> String {
    if seat.parse::<u8>().is_ok() { format!("player {seat}") } else { seat.into() }
}

/// The game's own measures in a sentence, and its seats' in a table.
fn totals(story: &Story) -> String {
    let (of_seats, of_game): (Vec<_>, Vec<_>) =
        story.totals.iter().partition(|total| total.seat.is_some());
    let phrases: Vec<_> = of_game
        .iter()
        .map(|total| format!("{} {}", total.name.replace('_', " "), total.value))
        .collect();
    let mut text =
        if phrases.is_empty() { String::new() } else { capitalised(&phrases.join(", ")) + ".\n" };
    let mut rows = of_seats.chunk_by(|a, b| a.name == b.name).peekable();
    if let Some(first) = rows.peek() {
        let seats =
            first.iter().flat_map(|total| &total.seat).map(|seat| format!(">{}", player(seat)));
        let mut table = TextTable::new([String::new()].into_iter().chain(seats));
        for row in rows {
            table.add(
                [row[0].name.replace('_', " ")]
                    .into_iter()
                    .chain(row.iter().map(|total| total.value.to_string())),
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
