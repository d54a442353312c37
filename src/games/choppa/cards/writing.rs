//! The `[[zones]]` of a rules file as a sheet: a new one, or the user's own with some cells changed.

use super::card::{Card, Entry, lines, paths, text};
use super::columns::{
    CHECKPOINT, COLUMNS, CONTACT, Column, ColumnSpec, FIND, Kind, MODIFIERS, PATH, Scope, TABLES,
    TURN, trigger_columns,
};
use super::effects::{standard_effect, standard_table};
use super::reading::Deck;
use super::values::YES;
use crate::games::choppa::effect::Effect;
use crate::games::choppa::zone::read_spaces;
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
        &[
            (Column::Zone, "id"),
            (Column::Name, "name"),
            (Column::Approach, "approach"),
            (Column::LeaveWhen, "leave_when"),
        ],
        0,
    );
    take(zone.optional("modifiers"), &MODIFIERS, 0);
    take(zone.optional("checkpoint"), &CHECKPOINT, 0);
    take(zone.optional("event"), &[(Column::Event, "name")], 0);
    let paths = zone.get("paths")?.items(0..=usize::MAX)?;
    (1..).zip(&paths).for_each(|(line, path)| take(Some(path.clone()), &PATH, line));
    let triggers =
        zone.optional("triggers").map_or(Ok(Vec::new()), |all| all.items(0..=usize::MAX))?;
    for (line, trigger) in (1..).zip(triggers) {
        let columns = trigger_columns(trigger.optional("table").is_some());
        take(Some(trigger), &columns, line);
    }
    let overridden = |key| zone.optional("overrides")?.optional(key);
    take(overridden("turn"), &TURN, 0);
    let own_tables = TABLES.map(|(column, key)| {
        (overridden("tables").and_then(|all| all.optional(key)), [(column, "")])
    });
    let results = zone.optional("event").and_then(|event| event.optional("table"));
    for (table, columns) in [
        (zone.optional("salvage"), &FIND[..]),
        (zone.optional("contacts"), &CONTACT),
        (results, &[(Column::EventResult, "")]),
    ]
    .into_iter()
    .chain(own_tables.iter().map(|(table, column)| (table.clone(), &column[..])))
    {
        let Some(table) = table else { continue };
        let keys = RollTable::read(&table, |row| Ok(row.key().to_owned()))?;
        (1..=6).for_each(|roll| take(table.optional(keys.get(roll)), columns, roll));
    }
    for (line, path) in (1..).zip(&paths) {
        let words: Vec<_> = read_spaces(path)?.iter().map(|space| space.word()).collect();
        card.entry((Column::Spaces, line)).or_default().text = words.join(" ");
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
        Kind::Switch => if value.flag() == Ok(true) { YES } else { "no" }.into(),
        _ => standard(value),
    }
}

/// A number, a text, an effect or a table, as a clean sheet shows it.
fn standard(value: &Field) -> String {
    let Ok(rows) = value.entries() else {
        return value.leaf_value().map(|value| value.to_string()).unwrap_or_default();
    };
    if rows.iter().any(|row| !Effect::KEYS.contains(&row.key())) {
        return standard_table(rows.iter().map(|row| (row.key(), standard(row))).collect());
    }
    let amount = |key| Some((key, value.optional(key)?.whole(i64::MIN..=i64::MAX).ok()?));
    standard_effect(Effect::KEYS.into_iter().filter_map(amount))
}

fn fresh(cards: &[Card]) -> Grid {
    let is_used = |spec: &&ColumnSpec| {
        let mut entries = cards.iter().flatten();
        !spec.column.is_special()
            || entries.any(|((column, _), entry)| *column == spec.column && !entry.text.is_empty())
    };
    let columns: Vec<_> = COLUMNS.iter().filter(is_used).collect();
    let mut rows = vec![columns.iter().map(|spec| GridCell::new(spec.heading)).collect()];
    for card in cards {
        let row = |line: u8| {
            columns.iter().map(move |&&ColumnSpec { column, scope, .. }| match (column, scope) {
                (Column::Roll, _) if line <= 6 => GridCell::new(&line.to_string()),
                (Column::Zone, _) => GridCell::new(text(card, column, 0)),
                (_, Scope::Card) => {
                    GridCell::new(if line == 1 { text(card, column, 0) } else { "" })
                }
                _ => GridCell::new(text(card, column, line)),
            })
        };
        rows.extend(
            (1..=paths(card).max(lines(card, Column::Trigger)).max(6))
                .map(|line| row(line).collect()),
        );
    }
    Grid { rows, ..Grid::default() }
}

/// The user's sheet with the changed values written in. `None` if one of them has no cell of its
/// own.
fn patched(original: &Grid, cards: &[Card]) -> Option<Grid> {
    let differences = |grid: &Grid| -> Option<Vec<(Vec<_>, &str)>> {
        let (deck, mut found) =
            (Deck::read(grid).ok().filter(|deck| deck.cards.len() == cards.len())?, Vec::new());
        for (old, new) in deck.cards.iter().zip(cards) {
            for (key @ &(column, line), entry) in new {
                let was = text(old, column, line);
                let is_changed = match column.kind() {
                    Kind::Amount => was.parse().unwrap_or(0_i64) != entry.text.parse().unwrap_or(0),
                    Kind::Flag => column != Column::StandIn && (was == YES) != (entry.text == YES),
                    Kind::Id | Kind::Rolls => false,
                    // A name may have been made up for a blank cell.
                    Kind::Text if was.is_empty() => false,
                    _ => was.to_lowercase() != entry.text.to_lowercase(),
                };
                if is_changed {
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
