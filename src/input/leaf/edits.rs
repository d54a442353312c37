//! What differs between two rules files, however each is laid out.

use super::address::{Address, Part, Slot, row_for};
use super::value::{LeafValue, LeftOut};
use crate::input::Field;
use crate::input::field::name_in_list;
use crate::input::rolls::{parse_rolls, rolls_key};

/// One difference. A side that lacks the thing altogether has `None`.
#[derive(Clone)]
pub(crate) struct Edit {
    /// As `--set` takes it.
    pub key: String,
    /// The key in words, with the names that the game shows.
    pub entry: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Edit {
    pub fn sentence(&self) -> String {
        let entry = &self.entry;
        match (&self.before, &self.after) {
            (Some(before), Some(after)) => format!("{entry}: from {before} to {after}"),
            (None, Some(after)) if after != entry => format!("{entry} is new: {after}"),
            (None, _) => format!("{entry} is new"),
            (Some(_), None) => format!("{entry} is gone"),
        }
    }
}

/// The same place in the old file and in the new one.
type Pair<'a> = [Option<Field<'a>>; 2];

pub(crate) fn edits_between<'a>(roots: [Field<'a>; 2], left_out: LeftOut) -> Vec<Edit> {
    let mut walk =
        Walk { roots: roots.clone(), left_out, here: Address::default(), edits: Vec::new() };
    walk.tables(&roots.map(Some));
    walk.edits
}

struct Walk<'a> {
    roots: [Field<'a>; 2],
    left_out: LeftOut,
    here: Address,
    edits: Vec<Edit>,
}

impl<'a> Walk<'a> {
    fn note(&mut self, [before, after]: [Option<String>; 2]) {
        if before != after {
            self.edits.push(Edit { key: self.here.key(), entry: self.here.words(), before, after });
        }
    }

    fn enter(&mut self, (slot, name): (Slot, String), pair: &Pair<'a>, parents: &Pair<'a>) {
        let title = pair
            .iter()
            .flatten()
            .find_map(|field| Some(field.optional("name")?.text().ok()?.into()));
        let is_entry = matches!(slot, Slot::Entry(_));
        self.here.0.push(Part { slot, name, title });
        let (mut given, is_in_both) = (pair.iter().flatten(), pair.iter().all(Option::is_some));
        if is_entry && !is_in_both {
            // An entry of a list at the top, such as a card, is too much to spell out.
            let is_large = self.here.0.len() == 2;
            let words = self.here.words();
            self.note(pair.each_ref().map(|side| {
                side.as_ref().map(|field| if is_large { words.clone() } else { spelt_out(field) })
            }));
        } else if given.clone().all(Field::is_table)
            && (is_in_both || !given.clone().any(is_roll_table))
        {
            self.tables(pair);
        } else if given.all(|field| tables_in(field).is_some()) {
            self.lists(pair);
        } else {
            self.values(pair, parents);
        }
        self.here.0.pop();
    }

    fn tables(&mut self, pair: &Pair<'a>) {
        if pair.iter().flatten().all(is_roll_table) {
            return self.roll_tables(pair);
        }
        let mut keys: Vec<&str> = Vec::new();
        for entry in pair.iter().flatten().flat_map(|table| table.entries().unwrap_or_default()) {
            keys.extend(Some(entry.key()).filter(|key| !keys.contains(key)));
        }
        for key in keys {
            let values = pair.each_ref().map(|table| table.as_ref()?.optional(key));
            self.enter((Slot::Key, key.into()), &values, pair);
        }
    }

    /// Compares roll by roll, so that it does not matter how the rolls are grouped into rows.
    fn roll_tables(&mut self, pair: &Pair<'a>) {
        let is_written =
            |&roll: &u8| pair.iter().flatten().any(|table| row_for(table, roll).is_some());
        let rows = |roll: u8| {
            pair.each_ref().map(|table| {
                let table = table.as_ref()?;
                row_for(table, roll).or_else(|| row_for(table, roll.clamp(1, 6)))
            })
        };
        let texts = |roll: u8| rows(roll).map(|row| row.as_ref().map(shown));
        let rolls: Vec<u8> = (0..=7).filter(is_written).collect();
        for run in rolls.chunk_by(|&a, &b| texts(a) == texts(b)) {
            let rolls = run[0]..=run[run.len() - 1];
            let name = rolls_key(&rolls);
            self.enter((Slot::Rolls(rolls), name), &rows(run[0]), pair);
        }
    }

    /// Entries are matched by name.
    fn lists(&mut self, pair: &Pair<'a>) {
        let [old, new] = pair.each_ref().map(|list| {
            let items =
                list.as_ref().and_then(tables_in).unwrap_or_default().into_iter().enumerate();
            items.map(|(index, item)| (name_in_list(item.item(), index), item)).collect::<Vec<_>>()
        });
        let find = |list: &[(String, Field<'a>)], name: &str| {
            list.iter().find(|(known, _)| known == name).map(|(_, item)| item.clone())
        };
        let added = new.iter().filter(|(name, _)| find(&old, name).is_none());
        for (index, (name, _)) in old.iter().chain(added).enumerate() {
            self.enter(
                (Slot::Entry(index), name.clone()),
                &[find(&old, name), find(&new, name)],
                pair,
            );
        }
        self.note([(&old, &new), (&new, &old)].map(|(list, other)| {
            let shared =
                list.iter().map(|(name, _)| &**name).filter(|name| find(other, name).is_some());
            Some(format!("the order {}", shared.collect::<Vec<_>>().join(", ")))
        }));
    }

    fn values(&mut self, pair: &Pair<'a>, parents: &Pair<'a>) {
        let blank = pair.iter().flatten().find_map(|field| match field.leaf_value()? {
            LeafValue::Whole(_) | LeafValue::Real(_) => Some(LeafValue::Whole(0)),
            LeafValue::Flag(_) => Some(LeafValue::Flag(false)),
            LeafValue::Text(_) => None,
        });
        self.note([0, 1].map(|side| match &pair[side] {
            Some(field) => Some(shown(field)),
            None => {
                let usual =
                    (self.left_out)(&self.roots[side], parents[side].as_ref(), &self.here.names());
                usual.or(blank.clone()).map(|value| value.to_string())
            }
        }));
    }
}

fn is_roll_table(field: &Field) -> bool {
    let rows = field.entries().unwrap_or_default();
    rows.iter().all(|row| parse_rolls(row.key()).is_some())
        && (1..=6).all(|roll| row_for(field, roll).is_some())
}

/// The entries of a list of tables.
fn tables_in<'a>(list: &Field<'a>) -> Option<Vec<Field<'a>>> {
    list.items(0..=usize::MAX).ok().filter(|items| items.iter().all(Field::is_table))
}

/// An entry of a list, without the name that it is known by.
fn spelt_out(entry: &Field) -> String {
    let values =
        entry.entries().unwrap_or_default().into_iter().filter(|value| value.key() != "name");
    values.map(|value| keyed(&value)).collect::<Vec<_>>().join(", ")
}

fn keyed(value: &Field) -> String {
    match value.is_table() {
        true => format!("{} ({})", value.key(), shown(value)),
        false => format!("{} {}", value.key(), shown(value)),
    }
}

/// Any value, on one line.
fn shown(field: &Field) -> String {
    let parts: Vec<String> = match (field.leaf_value(), field.entries()) {
        (Some(value), _) => {
            return value.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        }
        (None, Ok(entries)) => entries.iter().map(keyed).collect(),
        (None, Err(_)) => {
            field.items(0..=usize::MAX).unwrap_or_default().iter().map(shown).collect()
        }
    };
    if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
}
