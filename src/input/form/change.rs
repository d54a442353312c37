//! One change to the text of a rules file, which keeps its comments.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

use super::rows;
use crate::input::{Error, Result};

/// No value of a rules file lies deeper.
const MAX_DEPTH: usize = 16;

/// A path is the keys that lead to a value, with the places in lists counted from 0. The rules
/// need not be valid before a change, or after it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant says what its fields are")]
#[non_exhaustive]
pub enum Change {
    /// Sets a value, which is given as TOML.
    Put { path: Vec<String>, toml: String },
    /// Sets a text.
    Text { path: Vec<String>, text: String },
    /// Sets a number or a list of numbers, as it was typed.
    Number { path: Vec<String>, text: String },
    /// Adds an entry to a list.
    Append { path: Vec<String>, toml: String },
    /// Repeats an entry of a list, or splits a row of rolls in two.
    Copy { path: Vec<String> },
    /// Takes a value out. The rolls of a row go to its neighbour.
    Remove { path: Vec<String> },
    /// Gives a row other rolls, such as `2-4`, which the other rows give up.
    Rolls { path: Vec<String>, text: String },
}

fn missing() -> Error {
    Error::refusal("the rules have no such value")
}

fn parsed(toml: &str) -> Result<Value> {
    toml.parse().map_err(|_| Error::refusal(format!("`{toml}` is not a TOML value")))
}

/// A missing key on the way becomes an empty table.
fn open<'a>(root: &'a mut Item, path: &[String]) -> Result<&'a mut Item> {
    path.iter().try_fold(root, |item, key| match item.is_table_like() {
        true => Ok(item
            .as_table_like_mut()
            .ok_or_else(missing)?
            .entry(key)
            .or_insert(Item::Value(InlineTable::new().into()))),
        false => {
            key.parse::<usize>().ok().and_then(|place| item.get_mut(place)).ok_or_else(missing)
        }
    })
}

fn put(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn numbers(text: &str, is_list: bool) -> Result<Value> {
    let number = |word: &str| {
        let value = word
            .trim()
            .replace('−', "-")
            .parse::<Value>()
            .ok()
            .filter(|value| value.is_integer() || value.is_float());
        value.ok_or_else(|| {
            Error::refusal(if word.trim().is_empty() {
                "type a number".into()
            } else {
                format!("`{word}` is not a number")
            })
        })
    };
    match is_list {
        true => Ok(text
            .split([',', ' '])
            .filter(|word| !word.is_empty())
            .map(number)
            .collect::<Result<Array>>()?
            .into()),
        false => number(text),
    }
}

/// A table's headings are written in the order of their positions, and a copy's must follow the original's.
fn forget_positions(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => forget_positions(inner),
            Item::ArrayOfTables(all) => all.iter_mut().for_each(forget_positions),
            _ => {}
        }
    }
}

/// The entry gets an `id` and a `name` that no other has, if it has those keys.
fn insert(list: &mut Item, place: usize, mut entry: Item) -> Result<()> {
    for (key, separator) in [("id", "-"), ("name", " ")] {
        let Some(own) = entry.get(key).and_then(Item::as_str).map(String::from) else { continue };
        let is_free = |text: &String| {
            (0..)
                .map_while(|other| list.get(other))
                .all(|other: &Item| other.get(key).and_then(Item::as_str) != Some(text))
        };
        let free = [own.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{own}{separator}{number}")))
            .find(is_free);
        put(&mut entry[key], free.unwrap_or_default().into());
    }
    match list {
        Item::ArrayOfTables(tables) => {
            let mut table = entry.into_table().map_err(|_| missing())?;
            forget_positions(&mut table);
            table.decor_mut().set_prefix("\n");
            let mut all: Vec<_> = std::mem::take(tables).into_iter().collect();
            all.insert(place.min(all.len()), table);
            tables.extend(all);
        }
        Item::Value(Value::Array(values)) => {
            values.insert(place.min(values.len()), entry.into_value().map_err(|_| missing())?)
        }
        _ => return Err(missing()),
    }
    Ok(())
}

impl Change {
    /// The text with this change made.
    pub(crate) fn apply(&self, text: &str) -> Result<String> {
        let mut document: DocumentMut = text
            .parse()
            .map_err(|_| Error::refusal("mend the text first: it is not valid TOML"))?;
        let root = document.as_item_mut();
        let (Self::Put { path, .. }
        | Self::Text { path, .. }
        | Self::Number { path, .. }
        | Self::Append { path, .. }
        | Self::Copy { path }
        | Self::Remove { path }
        | Self::Rolls { path, .. }) = self;
        let (key, above) =
            path.split_last().filter(|_| path.len() <= MAX_DEPTH).ok_or_else(missing)?;
        match self {
            Self::Put { toml, .. } => put(open(root, path)?, parsed(toml)?),
            Self::Text { text, .. } => put(open(root, path)?, text.into()),
            Self::Number { text, .. } => {
                let item = open(root, path)?;
                put(item, numbers(text, item.is_array())?);
            }
            Self::Append { toml, .. } => {
                let list = open(root, path)?;
                if list.as_inline_table().is_some_and(InlineTable::is_empty) {
                    *list = Item::Value(Array::new().into());
                }
                insert(list, usize::MAX, Item::Value(parsed(toml)?))?;
            }
            Self::Rolls { text, .. } => rows::set_rolls(open(root, above)?, key, text)?,
            Self::Copy { .. } => match open(root, above)? {
                table if table.is_table_like() => rows::split(table, key)?,
                list => {
                    let place: usize = key.parse().map_err(|_| missing())?;
                    let entry = list.get(place).ok_or_else(missing)?.clone();
                    insert(list, place + 1, entry)?;
                }
            },
            Self::Remove { .. } => remove(open(root, above)?, key)?,
        }
        Ok(document.to_string())
    }
}

fn remove(parent: &mut Item, key: &str) -> Result<()> {
    let place = key.parse::<usize>().ok().filter(|&place| parent.get(place).is_some());
    match (parent, place) {
        (Item::ArrayOfTables(tables), Some(_)) if tables.len() == 1 => {
            return Err(Error::refusal("the last one cannot be deleted"));
        }
        (Item::ArrayOfTables(tables), Some(place)) => _ = tables.remove(place),
        (Item::Value(Value::Array(values)), Some(place)) => _ = values.remove(place),
        (table, _) if crate::input::parse_rolls(key).is_some() => rows::remove(table, key)?,
        (table, _) => {
            _ = table.as_table_like_mut().and_then(|table| table.remove(key)).ok_or_else(missing)?
        }
    }
    Ok(())
}
