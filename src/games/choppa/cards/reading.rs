//! From a sheet's rows to whole cards.

use std::collections::HashMap;

use super::card::{AS_TYPED, Card, Entry, lines, paths, text};
use super::columns::{Column, Kind, Scope, TABLES};
use super::effects::is_table;
use super::header::Header;
use super::notes::{curly_quoted_cell, has_contact, is_note};
use super::values::{YES, clean};
use crate::games::choppa::trigger::MAX_TRIGGERS;
use crate::games::choppa::zone::MAX_PATHS;
use crate::input::{Error, Grid, GridCell, Result, every, parse_rolls};

struct CellValue {
    column: Column,
    /// The cell's index in its row.
    place: usize,
    /// In standard form; see [`clean`].
    text: String,
}

pub(super) struct Deck<'a> {
    grid: &'a Grid,
    pub header: Header,
    pub cards: Vec<Card>,
    ids: HashMap<String, usize>,
    /// The card of the previous row. A row with a blank zone continues it.
    pub open: Option<usize>,
    /// The rows that gave a card something.
    pub rows_read: Vec<usize>,
    /// Those of them at the end of the sheet that have neither a zone nor a roll.
    pub trailing_rows: Vec<usize>,
}

fn has_every_roll(card: &Card) -> bool {
    (1..=6).all(|roll| card.contains_key(&(Column::Contact, roll)))
}

impl<'a> Deck<'a> {
    pub fn read(grid: &'a Grid) -> Result<Self> {
        let mut deck = Self {
            grid,
            header: Header::find(grid)?,
            cards: Vec::new(),
            ids: HashMap::new(),
            open: None,
            rows_read: Vec::new(),
            trailing_rows: Vec::new(),
        };
        if let Some(row) = (0..deck.header.row).find(|&row| has_contact(grid, &deck.header, row)) {
            let cause = format!(
                "this row of a card is above the header, which is row {}",
                deck.header.row + 1
            );
            return deck.refuse(row, Column::Roll, cause);
        }
        // All cells are read first, or a row that was refused would make those after it seem wrong.
        let rows = deck.header.row + 1..grid.rows.len();
        let values = every(rows.clone().map(|row| deck.read_row(row)))?;
        every(rows.zip(&values).map(|(row, values)| deck.add_row(row, values)))?;
        deck.check_trailing_rows()?;
        if deck.cards.is_empty() {
            return Err(Error::refusal(format!("{} has no zones under its header", grid.name)));
        }
        every(deck.cards.iter().map(|card| deck.check_whole(card)))?;
        Ok(deck)
    }

    pub fn place(&self, row: usize, column: Column) -> String {
        let place = self.header.places.get(&column).map(|&place| self.grid.place((row, place)));
        format!(
            "{} ({})",
            place.unwrap_or(format!("{}, row {}", self.grid.name, row + 1)),
            column.heading()
        )
    }

    fn refuse<T>(&self, row: usize, column: Column, cause: impl Into<String>) -> Result<T> {
        Err(Error::refusal(cause).within(self.place(row, column)))
    }

    /// The row's values, or none if it is blank, a note or a repeat of the header.
    fn read_row(&self, row: usize) -> Result<Vec<CellValue>> {
        let cells = &self.grid.rows[row];
        let is_header_again = || {
            let keys = |row: &[GridCell]| -> Vec<_> {
                row.iter()
                    .map(GridCell::as_key)
                    .enumerate()
                    .filter(|(_, key)| !key.is_empty())
                    .collect()
            };
            keys(cells) == keys(&self.grid.rows[self.header.row])
        };
        if cells.iter().all(GridCell::is_blank)
            || is_header_again()
            || is_note(self.grid, &self.header, row)
        {
            return Ok(Vec::new());
        }
        if let Some(place) = curly_quoted_cell(self.grid, &self.header, row) {
            return Err(Error::refusal(
                "curly quotes do not hold a cell together, so this one is split in two",
            )
            .within(self.grid.place((row, place)))
            .hint("put straight quotes (\") around it"));
        }
        let read = |(&column, &place): (&Column, &usize)| {
            let value = cells
                .get(place)
                .map_or(Ok(String::new()), |cell| clean(cell, column.kind(), self.grid.delimiter));
            let text = value.or_else(|cause| self.refuse(row, column, cause))?;
            Ok(CellValue { column, place, text })
        };
        every(self.header.places.iter().map(read))
    }

    fn add_row(&mut self, row: usize, values: &[CellValue]) -> Result<()> {
        let given = |is_wanted: &dyn Fn(Column) -> bool| {
            values.iter().find(|value| is_wanted(value.column) && !value.text.is_empty())
        };
        let Some(&CellValue { column: first, .. }) = given(&|_| true) else { return Ok(()) };
        if let Some(CellValue { place, text: id, .. }) = given(&|column| column == Column::Zone) {
            self.open = Some(*self.ids.entry(id.clone()).or_insert(self.cards.len()));
            if self.open == Some(self.cards.len()) {
                let typed =
                    Entry { text: self.grid.rows[row][*place].tidy(), cells: vec![(row, *place)] };
                self.cards.push(Card::from([(AS_TYPED, typed)]));
            }
        }
        let has_zone = given(&|column| column == Column::Zone).is_some();
        let follows_gap = self.rows_read.last().is_some_and(|&last| last + 1 < row);
        // A row with no zone, after a gap and a complete card, may be a legend or a total.
        let is_apart =
            |&card: &usize| !has_zone && follows_gap && has_every_roll(&self.cards[card]);
        let Some(card) = self.open.filter(|card| !is_apart(card)) else {
            return Err(self.without_zone(row, first));
        };
        self.rows_read.push(row);
        if has_zone || given(&|column| column == Column::Roll).is_some() {
            self.trailing_rows.clear();
        } else {
            self.trailing_rows.push(row);
        }
        let rolls = match given(&|column| column.scope() == Scope::Roll) {
            Some(CellValue { column: Column::Roll, text, .. }) => parse_rolls(text),
            Some(CellValue { column, .. }) => {
                return self.refuse(
                    row,
                    Column::Roll,
                    format!("this row has a `{}`, but no roll", column.heading()),
                );
            }
            None => None,
        };
        let path = given(&|column| column.scope() == Scope::Path).map(|value| {
            let known = |&line: &u8| {
                text(&self.cards[card], value.column, line).to_lowercase()
                    == value.text.to_lowercase()
            };
            (1..=paths(&self.cards[card])).find(known).unwrap_or(paths(&self.cards[card]) + 1)
        });
        if path.is_some_and(|path| usize::from(path) > MAX_PATHS) {
            return self.refuse(
                row,
                Column::Spaces,
                format!("the limit is {MAX_PATHS} paths in a zone"),
            );
        }
        let trigger = given(&|column| column.scope() == Scope::Trigger);
        let trigger = trigger.map(|first| self.trigger_line(card, row, first)).transpose()?;
        for CellValue { column, place, text: value } in values {
            let lines = match column.scope() {
                _ if *column == Column::Roll => None,
                Scope::Card => Some(0..=0),
                Scope::Roll => rolls.clone(),
                Scope::Path => path.map(|path| path..=path),
                Scope::Trigger => trigger.map(|trigger| trigger..=trigger),
            };
            lines
                .into_iter()
                .flatten()
                .try_for_each(|line| self.enter(card, (*column, line), value, (row, *place)))?;
        }
        Ok(())
    }

    /// The number of the trigger whose first value in this row is `first`.
    fn trigger_line(&self, card: usize, row: usize, first: &CellValue) -> Result<u8> {
        if first.column != Column::Trigger {
            let cause =
                format!("this row has a `{}`, but no name for the trigger", first.column.heading());
            return self.refuse(row, Column::Trigger, cause);
        }
        let (card, name) = (&self.cards[card], first.text.to_lowercase());
        let next = lines(card, Column::Trigger) + 1;
        match (1..next).find(|&line| text(card, Column::Trigger, line).to_lowercase() == name) {
            None if usize::from(next) > MAX_TRIGGERS => self.refuse(
                row,
                Column::Trigger,
                format!("the limit is {MAX_TRIGGERS} triggers in a zone"),
            ),
            known => Ok(known.unwrap_or(next)),
        }
    }

    fn without_zone(&self, row: usize, given: Column) -> Error {
        Error::refusal(format!("this row has a value under `{}`, but no zone", given.heading()))
            .within(self.place(row, Column::Zone))
            .hint("if it belongs to a card, give its zone; if it is a legend, move it above the header")
    }

    /// If every other row names its zone, refuses a last row that has no zone, roll or path, since
    /// it may be a legend.
    fn check_trailing_rows(&self) -> Result<()> {
        let has = |row: usize, column: &Column| {
            let cell =
                self.header.places.get(column).and_then(|&place| self.grid.get((row, place)));
            cell.is_some_and(|cell| !cell.is_blank())
        };
        let others = &self.rows_read[..self.rows_read.len() - self.trailing_rows.len()];
        if !others.iter().all(|&row| has(row, &Column::Zone)) {
            return Ok(());
        }
        let doubtful = self
            .trailing_rows
            .iter()
            .filter(|&&row| !has(row, &Column::Spaces) && !has(row, &Column::Trigger));
        let errors = doubtful.filter_map(|&row| {
            let given = self.header.places.keys().find(|column| has(row, column))?;
            Some(Err::<(), _>(self.without_zone(row, *given)))
        });
        every(errors).map(drop)
    }

    fn enter(
        &mut self,
        card: usize,
        key @ (column, line): (Column, u8),
        value: &str,
        cell: (usize, usize),
    ) -> Result<()> {
        let entry = self.cards[card].entry(key).or_default();
        match (&*entry.text, value) {
            ("", "") if entry.cells.is_empty() => entry.cells.push(cell),
            (_, "") => {}
            ("", _) => *entry = Entry { text: value.into(), cells: vec![cell] },
            (earlier, _) if earlier.to_lowercase() == value.to_lowercase() => {
                entry.cells.push(cell)
            }
            (earlier, _) => {
                let of = match column.scope() {
                    Scope::Card => "this zone".to_owned(),
                    Scope::Roll => format!("roll {line} of this zone"),
                    Scope::Path => "this path".to_owned(),
                    Scope::Trigger => "this trigger".to_owned(),
                };
                let cause = format!(
                    "this is `{value}`, but row {} has `{earlier}` for {of}",
                    entry.cells[0].0 + 1
                );
                return self.refuse(cell.0, column, cause);
            }
        }
        Ok(())
    }

    fn check_whole(&self, card: &Card) -> Result<()> {
        let (id, first_row) = (text(card, Column::Zone, 0), card[&AS_TYPED].cells[0].0);
        let has_event = !text(card, Column::Event, 0).is_empty();
        for roll in 1..=6 {
            let Some(contact) = card.get(&(Column::Contact, roll)) else {
                return self.refuse(
                    first_row,
                    Column::Zone,
                    format!("the zone `{id}` has no row for roll {roll}"),
                );
            };
            let [is_nobody, is_unavoidable] =
                [Column::Nobody, Column::Unavoidable].map(|flag| text(card, flag, roll) == YES);
            let overridden = TABLES.map(|(column, _)| {
                (column, (1..=6).any(|roll| !text(card, column, roll).is_empty()))
            });
            let needed = [
                (Column::Contact, true),
                (Column::Firepower, !is_nobody),
                (Column::Alertness, !is_nobody && !is_unavoidable),
                (Column::EventResult, has_event),
            ];
            let mut needed = needed.into_iter().chain(overridden);
            if let Some((blank, _)) =
                needed.find(|&(column, is_needed)| is_needed && text(card, column, roll).is_empty())
            {
                let row = card.get(&(blank, roll)).unwrap_or(contact).cells[0].0;
                let wanted = match blank.kind() {
                    _ if blank == Column::RecoveryResult => "; write `stay` if nothing happens",
                    Kind::Effect => "; write `none` if nothing happens",
                    _ => "",
                };
                return self.refuse(
                    row,
                    blank,
                    format!("this is blank, and roll {roll} of `{id}` needs it{wanted}"),
                );
            }
            if !has_event && !["", "none"].contains(&text(card, Column::EventResult, roll)) {
                return self.refuse(
                    first_row,
                    Column::Event,
                    format!("the zone `{id}` has results for an event, but no name for it"),
                );
            }
        }
        if paths(card) == 0 {
            return self.refuse(first_row, Column::Spaces, format!("the zone `{id}` has no path"));
        }
        (1..=lines(card, Column::Trigger)).try_for_each(|line| self.check_trigger(card, line))
    }

    fn check_trigger(&self, card: &Card, line: u8) -> Result<()> {
        let Entry { text: name, cells } = &card[&(Column::Trigger, line)];
        let [on, roll, effect] = [Column::TriggerOn, Column::TriggerRoll, Column::TriggerEffect]
            .map(|column| text(card, column, line));
        let (column, fault) = match effect {
            _ if on.is_empty() => {
                (Column::TriggerOn, "needs a moment: enter, turn, avoid, kill or checkpoint")
            }
            "" => (Column::TriggerEffect, "needs an effect, such as `ammo -2`"),
            _ if is_table(effect) && roll.is_empty() => (
                Column::TriggerRoll,
                "has a table, so say how often to roll: once, each_active, each_wounded or each_member",
            ),
            _ if !is_table(effect) && !roll.is_empty() => (
                Column::TriggerEffect,
                "is rolled for, so it needs a table, such as `1-4: none; 5-6: wound`",
            ),
            _ => return Ok(()),
        };
        self.refuse(cells[0].0, column, format!("the trigger `{name}` {fault}"))
    }
}
