//! One place in a rules file. Keys that are spelled differently but reach the same place give equal
//! addresses.

use std::ops::RangeInclusive;

use toml_edit::{InlineTable, Item, Key, TableLike};

use crate::input::Field;
use crate::input::quoting::quote_if_needed;
use crate::input::rolls::{parse_rolls, rolls_key};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Address(pub(super) Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub slot: Slot,
    /// What a key calls it.
    pub name: String,
    /// What the game calls it, if it has a `name`.
    pub title: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Slot {
    /// A table's value, whose key is the part's name.
    Key,
    /// All or some of one row of a table of rolls.
    Rolls(RangeInclusive<u8>),
    /// A list's entry, counted from 0.
    Entry(usize),
}

impl Part {
    pub fn with_rolls(&self, rolls: RangeInclusive<u8>) -> Self {
        if self.slot == Slot::Rolls(rolls.clone()) {
            return self.clone();
        }
        Self { name: rolls_key(&rolls), slot: Slot::Rolls(rolls), title: self.title.clone() }
    }

    fn overlaps(&self, other: &Self) -> bool {
        match (&self.slot, &other.slot) {
            (Slot::Rolls(ours), Slot::Rolls(theirs)) => !shared_rolls(ours, theirs).is_empty(),
            _ => self.name == other.name,
        }
    }
}

pub(super) fn shared_rolls(a: &RangeInclusive<u8>, b: &RangeInclusive<u8>) -> RangeInclusive<u8> {
    *a.start().max(b.start())..=*a.end().min(b.end())
}

/// The row of a roll table that covers this roll.
pub(super) fn row_for<'a>(table: &Field<'a>, roll: u8) -> Option<Field<'a>> {
    let mut rows = table.entries().ok()?.into_iter();
    rows.find(|row| parse_rolls(row.key()).is_some_and(|rolls| rolls.contains(&roll)))
}

/// The rolls of `row` that come before `taken`, and those that come after.
fn rolls_around(
    row: &RangeInclusive<u8>,
    taken: &RangeInclusive<u8>,
) -> [Option<RangeInclusive<u8>>; 2] {
    [
        (row.start() < taken.start()).then(|| *row.start()..=taken.start() - 1),
        (taken.end() < row.end()).then(|| taken.end() + 1..=*row.end()),
    ]
}

impl Address {
    /// The dotted key, as `--set` takes it.
    pub fn key(&self) -> String {
        self.0.iter().map(|part| quote_if_needed(&part.name)).collect::<Vec<_>>().join(".")
    }

    /// The address in words, with the names that the game shows. A list's own key is left out
    /// before an entry that has a name.
    pub fn words(&self) -> String {
        let is_told = |&(place, part): &(usize, &Part)| {
            part.title.is_some() || self.0.get(place + 1).is_none_or(|next| next.title.is_none())
        };
        let word = |(_, part): (usize, &Part)| match (&part.title, &part.slot) {
            (Some(title), Slot::Rolls(_)) => format!("{title} (roll {})", part.name),
            (Some(title), _) => title.clone(),
            (None, _) => part.name.replace('_', " "),
        };
        self.0.iter().enumerate().filter(is_told).map(word).collect::<Vec<_>>().join(", ")
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|part| part.name.as_str()).collect()
    }

    /// The table or the list that holds this place, if the file has it.
    pub fn parent_in<'a>(&self, root: &Field<'a>) -> Option<Field<'a>> {
        self.0.split_last()?.1.iter().try_fold(root.clone(), |field, part| match &part.slot {
            Slot::Key => field.optional(&part.name),
            Slot::Rolls(rolls) => row_for(&field, *rolls.start()),
            Slot::Entry(index) => field.items(0..=usize::MAX).ok()?.into_iter().nth(*index),
        })
    }

    /// If it is in a row of a roll table, a key for the same value in every row.
    pub fn key_in_every_row(&self) -> Option<String> {
        let is_row = |part: &Part| matches!(part.slot, Slot::Rolls(_));
        let row = self.0.iter().position(is_row)?;
        let within = self.0[row + 1..].iter().take_while(|part| !is_row(part));
        let after: String =
            within.map(|part| format!(".{}", quote_if_needed(&part.name))).collect();
        Some(format!("{}.*{after}", Self(self.0[..row].to_vec()).key()))
    }

    /// The part of this address that `other` covers, if any.
    pub fn within(&self, other: &Self) -> Option<Self> {
        let mut shared = Some(self.clone()).filter(|_| self.overlaps(other))?;
        for (ours, theirs) in shared.0.iter_mut().zip(&other.0) {
            if let (Slot::Rolls(row), Slot::Rolls(taken)) = (&ours.slot, &theirs.slot) {
                *ours = ours.with_rolls(shared_rolls(row, taken));
            }
        }
        Some(shared)
    }

    /// Whether a change to one would change some of the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours.overlaps(theirs))
    }

    /// The parts of this address that `other` does not cover. A row for rolls 1-3 without roll 2
    /// leaves rolls 1 and 3.
    pub fn without(&self, other: &Self) -> Vec<Self> {
        if !self.overlaps(other) {
            return vec![self.clone()];
        }
        let (mut left, mut shared) = (Vec::new(), self.clone());
        for (depth, (ours, theirs)) in self.0.iter().zip(&other.0).enumerate() {
            let (Slot::Rolls(row), Slot::Rolls(taken)) = (&ours.slot, &theirs.slot) else {
                continue;
            };
            for rolls in rolls_around(row, taken).into_iter().flatten() {
                shared.0[depth] = ours.with_rolls(rolls);
                left.push(shared.clone());
            }
            shared.0[depth] = ours.with_rolls(shared_rolls(row, taken));
        }
        left
    }

    /// Whether it begins with one of `keys`.
    pub(in crate::input) fn is_under(&self, keys: &[&str]) -> bool {
        self.0.first().is_some_and(|part| keys.contains(&&*part.name))
    }

    /// The existing part of the file to save so that a change here can be undone: an entry of a
    /// top-level list, a top-level value, or else the whole file.
    pub(in crate::input) fn section(&self, root: &Item) -> Self {
        let depth = match &self.0[..] {
            [Part { slot: Slot::Key, .. }, Part { slot: Slot::Entry(_), .. }, ..] => 2,
            [Part { slot: Slot::Key, name, .. }, ..] if root.get(name).is_some() => 1,
            _ => 0,
        };
        Self(self.0[..depth].to_vec())
    }

    /// The value at this address, for editing. A missing key is added, and rolls that share a row
    /// with others are given a row of their own.
    pub(in crate::input) fn open<'a>(&self, root: &'a mut Item) -> &'a mut Item {
        self.0.iter().fold(root, |item, part| {
            if let Slot::Entry(index) = part.slot {
                return item.get_mut(index).expect("the list was found to have this entry");
            }
            let table = item.as_table_like_mut().expect("this was found to be a table");
            if let Slot::Rolls(rolls) = &part.slot {
                split_row(table, &part.name, rolls);
            }
            table.entry(&part.name).or_insert(Item::Value(InlineTable::new().into()))
        })
    }
}

/// Gives `rolls` a row of their own called `name`, if they lie inside a wider row.
fn split_row(table: &mut dyn TableLike, name: &str, rolls: &RangeInclusive<u8>) {
    let wider = table.iter().find_map(|(key, _)| {
        let row =
            parse_rolls(key).filter(|row| key != name && shared_rolls(row, rolls) == *rolls)?;
        Some((key.to_owned(), row))
    });
    let Some((wider_key, wider_row)) = wider else { return };
    let [before, after] = rolls_around(&wider_row, rolls).map(|rest| rest.as_ref().map(rolls_key));
    let parts: Vec<String> = before.into_iter().chain([name.to_owned()]).chain(after).collect();

    let rows = table.iter().filter_map(|(key, item)| Some((table.key(key)?.clone(), item.clone())));
    let rows: Vec<(Key, Item)> = rows.collect();
    table.clear();
    for (key, item) in rows {
        if key.get() != wider_key {
            table.entry_format(&key).or_insert(item);
            continue;
        }
        // A comment above the row stays above the first of its parts.
        let first_key = Key::new(&parts[0]).with_leaf_decor(key.leaf_decor().clone());
        for part in [first_key].into_iter().chain(parts[1..].iter().map(Key::new)) {
            table.entry_format(&part).or_insert(item.clone());
        }
    }
}
