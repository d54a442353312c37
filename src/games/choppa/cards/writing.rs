//! The `[[zones]]` of a rules file as a sheet: a new one, or the user's own with some cells changed.

use super::card::{Card, Entry, paths, text};
use super::columns::{
    CHECKPOINT, COLUMNS, CONTACT, Column, ColumnSpec, FIND, Kind, MODIFIERS, PATH, Scope,
};
use super::reading::Deck;
use super::values::YES;
use crate::input::{Field, Grid, GridCell, Result, RollTable};

pub(super) fn write(zones: &Field, is_stand_in: bool, original: Option<&Grid>) -> Result<Grid> {
    let cards = zones
        .items(0..=usize::MAX)?
        .iter()
        .map(|zone| card_of(zone, is_stand_in))
        .collect::<Result<Vec<_>>>()?;
    Ok(original.and_then(|grid| patched(grid, &cards)).unwrap_or_else(|| fresh(&cards)))
}

fn card_of(zone: &Field, is_stand_in: bool) -> Result<Card> {
    let mut card = Card::new();
    let mut take = |table: Option<Field>, columns: &[(Column, &str)], line: u8| {
        for &(column, key) in columns {
            let value = table.as_ref().and_then(|table| {
                if key.is_empty() { Some(table.clone()) } else { table.optional(key) }
            });
            card.insert(
                (column, line),
                Entry {
                    text: value.map_or(String::new(), |value| shown(&value, column)),
                    cells: Vec::new(),
                },
            );
        }
    };
    take(
        Some(zone.clone()),
        &[(Column::Zone, "id"), (Column::Name, "name"), (Column::Approach, "approach")],
        0,
    );
    take(zone.optional("modifiers"), &MODIFIERS, 0);
    take(zone.optional("checkpoint"), &CHECKPOINT, 0);
    take(zone.optional("event"), &[(Column::Event, "name")], 0);
    (1..)
        .zip(zone.get("paths")?.items(0..=usize::MAX)?)
        .for_each(|(line, path)| take(Some(path), &PATH, line));
    let results = zone.optional("event").and_then(|event| event.optional("table"));
    for (table, columns) in [
        (zone.optional("salvage"), &FIND[..]),
        (zone.optional("contacts"), &CONTACT),
        (results, &[(Column::EventResult, "")]),
    ] {
        let Some(table) = table else { continue };
        let keys = RollTable::read(&table, |row| Ok(row.key().to_owned()))?;
        (1..=6).for_each(|roll| take(table.optional(keys.get(roll)), columns, roll));
    }
    card.insert(
        (Column::StandIn, 0),
        Entry { text: if is_stand_in { YES } else { "" }.into(), cells: Vec::new() },
    );
    Ok(card)
}

fn shown(value: &Field, column: Column) -> String {
    match column.kind() {
        Kind::Flag => if value.flag() == Ok(true) { YES } else { "" }.into(),
        Kind::Number | Kind::Amount => {
            value.whole(i64::MIN..=i64::MAX).unwrap_or_default().to_string()
        }
        _ => value.text().unwrap_or_default().into(),
    }
}

fn fresh(cards: &[Card]) -> Grid {
    let mut rows = vec![COLUMNS.map(|spec| GridCell::new(spec.heading)).to_vec()];
    for card in cards {
        let row = |line: u8| {
            COLUMNS.map(|ColumnSpec { column, scope, .. }| match (column, scope) {
                (Column::Roll, _) if line <= 6 => GridCell::new(&line.to_string()),
                (Column::Zone, _) => GridCell::new(text(card, column, 0)),
                (_, Scope::Card) => {
                    GridCell::new(if line == 1 { text(card, column, 0) } else { "" })
                }
                _ => GridCell::new(text(card, column, line)),
            })
        };
        rows.extend((1..=paths(card).max(6)).map(|line| row(line).to_vec()));
    }
    Grid { rows, ..Grid::default() }
}

/// The user's sheet with the changed numbers written in. `None` if one of them has no cell of its
/// own.
fn patched(original: &Grid, cards: &[Card]) -> Option<Grid> {
    let differences = |grid: &Grid| -> Option<Vec<(Vec<_>, &str)>> {
        let (deck, mut found) =
            (Deck::read(grid).ok().filter(|deck| deck.cards.len() == cards.len())?, Vec::new());
        for (old, new) in deck.cards.iter().zip(cards) {
            for (key @ &(column, line), entry) in new
                .iter()
                .filter(|((column, _), _)| matches!(column.kind(), Kind::Number | Kind::Amount))
            {
                let number = |text: &str| text.parse().unwrap_or(0_i64);
                if number(text(old, column, line)) != number(&entry.text) {
                    found.push((old.get(key)?.cells.clone(), &*entry.text));
                }
            }
        }
        Some(found)
    };
    let mut grid = original.clone();
    for (cells, text) in differences(original)? {
        cells.into_iter().try_for_each(|place| grid.put(place, GridCell::new(text))).ok()?;
    }
    differences(&grid)?.is_empty().then_some(grid)
}
