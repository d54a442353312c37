//! Turns cards into the `[[zones]]` of a rules file, so that the same code checks and plays both.
//! The text is laid out like the built-in file, so a sheet of the built-in zones gives that file's
//! digest.

use std::fmt::Write;

use super::card::{AS_TYPED, Card, lines, paths, text};
use super::columns::{
    CHECKPOINT, CONTACT, Column, FIND, Kind, MODIFIERS, PATH, TABLES, TURN, trigger_columns,
};
use super::effects::as_toml;
use super::reading::Deck;
use super::values::YES;
use super::warnings::warnings;
use crate::input::{Grid, Result};
use crate::plugin::Transcript;

pub(super) fn read(grid: &Grid) -> Result<Transcript> {
    let (deck, mut out) = (Deck::read(grid)?, Transcript::default());
    deck.cards.iter().for_each(|card| CardWriter { deck: &deck, card, out: &mut out }.write_card());
    out.is_stand_in = deck.cards.iter().any(|card| text(card, Column::StandIn, 0) == YES);
    out.warnings = warnings(grid, &deck);
    Ok(out)
}

struct CardWriter<'a> {
    deck: &'a Deck<'a>,
    card: &'a Card,
    out: &'a mut Transcript,
}

impl CardWriter<'_> {
    fn put(&mut self, text: &str) {
        self.out.text.push_str(text);
    }

    fn has(&self, column: Column, line: u8) -> bool {
        !matches!(
            (column.kind(), text(self.card, column, line)),
            (_, "") | (Kind::Amount, "0") | (Kind::Flag, "no")
        )
    }

    fn write_card(&mut self) {
        let (start, origin) = (self.out.text.len(), self.out.origins.len());
        self.put("\n[[zones]]\nid = ");
        self.value((Column::Zone, 0));
        self.put("\nname = ");
        self.value(if self.has(Column::Name, 0) { (Column::Name, 0) } else { AS_TYPED });
        if MODIFIERS.iter().any(|&(column, _)| self.has(column, 0)) {
            self.put("\nmodifiers = ");
            self.inline_table(&MODIFIERS, 0, false);
        }
        if self.has(Column::Approach, 0) {
            self.put("\napproach = ");
            self.value((Column::Approach, 0));
        }
        self.put("\npaths = [");
        for path in 1..=paths(self.card) {
            self.put("\n  ");
            self.inline_table(&PATH, path, true);
            self.put(",");
        }
        self.put("\n]\ncheckpoint = ");
        self.inline_table(&CHECKPOINT, 0, true);
        self.write_special_rules();
        if self.has(Column::Event, 0) {
            self.put("\n[zones.event]\nname = ");
            self.value((Column::Event, 0));
            self.roll_table("event.table", &[(Column::EventResult, "")]);
        }
        self.roll_table("salvage", &FIND);
        self.roll_table("contacts", &CONTACT);
        self.put("\n");
        let place = self.deck.place(self.card[&AS_TYPED].cells[0].0, Column::Zone);
        self.out.origins.insert(origin, (start..self.out.text.len(), place));
    }

    fn write_special_rules(&mut self) {
        if self.has(Column::LeaveWhen, 0) {
            self.put("\nleave_when = ");
            self.value((Column::LeaveWhen, 0));
        }
        if self.has(Column::Trigger, 1) {
            self.put("\ntriggers = [");
            for line in 1..=lines(self.card, Column::Trigger) {
                self.put("\n  ");
                self.inline_table(
                    &trigger_columns(self.has(Column::TriggerRoll, line)),
                    line,
                    false,
                );
                self.put(",");
            }
            self.put("\n]");
        }
        if TURN.iter().any(|&(column, _)| self.has(column, 0)) {
            self.put("\n[zones.overrides]\nturn = ");
            self.inline_table(&TURN, 0, false);
        }
        for (column, key) in TABLES {
            if self.has(column, 1) {
                self.roll_table(&format!("overrides.tables.{key}"), &[(column, "")]);
            }
        }
    }

    /// Neighbouring rolls that are alike share a row.
    fn roll_table(&mut self, key: &str, columns: &[(Column, &str)]) {
        let _ = write!(self.out.text, "\n[zones.{key}]");
        let row = |roll| -> Vec<_> {
            columns
                .iter()
                .map(|&(column, _)| {
                    self.has(column, roll).then(|| text(self.card, column, roll).to_lowercase())
                })
                .collect()
        };
        let rows: Vec<&[u8]> = [1, 2, 3, 4, 5, 6].chunk_by(|&a, &b| row(a) == row(b)).collect();
        for rolls in rows {
            let _ = match rolls {
                [first, .., last] => write!(self.out.text, "\n{first}-{last} = "),
                _ => write!(self.out.text, "\n{} = ", rolls[0]),
            };
            match columns {
                [(only, _)] => self.value((*only, rolls[0])),
                _ => self.inline_table(columns, rolls[0], false),
            }
        }
    }

    fn inline_table(&mut self, columns: &[(Column, &str)], line: u8, with_blanks: bool) {
        let columns: Vec<_> =
            columns.iter().filter(|(column, _)| with_blanks || self.has(*column, line)).collect();
        for (place, (column, key)) in columns.iter().enumerate() {
            let _ = write!(self.out.text, "{} {key} = ", if place == 0 { "{" } else { "," });
            self.value((*column, line));
        }
        self.put(if columns.is_empty() { "{}" } else { " }" });
    }

    fn value(&mut self, key @ (column, line): (Column, u8)) {
        let start = self.out.text.len();
        let _ = match (column.kind(), text(self.card, column, line)) {
            (Kind::Flag | Kind::Switch, flag) => write!(self.out.text, "{}", flag == YES),
            (Kind::Amount, "") => write!(self.out.text, "0"),
            (Kind::Amount | Kind::Number, number) => write!(self.out.text, "{number}"),
            (Kind::Firepower | Kind::Effect | Kind::Effects, value) => {
                write!(self.out.text, "{}", as_toml(value))
            }
            (_, "") if column == Column::Path => write!(self.out.text, "\"path {line}\""),
            (_, words) => write!(self.out.text, "{}", toml_edit::Value::from(words)),
        };
        if let Some(&(row, _)) = self.card.get(&key).and_then(|entry| entry.cells.first()) {
            self.out.origins.push((start..self.out.text.len(), self.deck.place(row, column)));
        }
    }
}
