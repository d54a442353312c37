//! `KEY=VALUE`: one change to a rules file, made in its text so that the comments stay.

use std::fmt;
use std::str::FromStr;

use toml_edit::{InlineTable, Item, Key, TableLike, Value};

use super::field::name_in_list;
use super::rolls::parse_rolls;
use super::{Error, Result, unknown_name};

pub(super) const NOT_ADDED: &str =
    "a value replaces the old one and is not added to it, so leave out the `+`";

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub key: String,
    pub value: String,
    /// The flag that it came from.
    pub(super) flag: &'static str,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=') {
            Some((_, value)) if value.trim().starts_with('+') => Err(NOT_ADDED.into()),
            Some((key, value)) if !key.trim().is_empty() => {
                Ok(Self { key: key.trim().into(), value: value.trim().into(), flag: "--set" })
            }
            _ => Err("expected KEY=VALUE, such as limits.turns=100".into()),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

impl Setting {
    /// One of the values that `--vary` asks for.
    pub fn varied(key: &str, value: impl ToString) -> Self {
        Self { key: key.into(), value: value.to_string(), flag: "--vary" }
    }

    /// Makes the change. A key that the file lacks is added only if it fits one of the `optional`
    /// paths, in which `*` is any name: a misspelt key must never become a new entry.
    pub(super) fn apply(&self, root: &mut Item, optional: &[&str]) -> Result<()> {
        let path: Vec<&str> = self.key.split('.').collect();
        let optional: Vec<Vec<&str>> = optional.iter().map(|p| p.split('.').collect()).collect();
        let mut item = root;
        for depth in 0..path.len() {
            item = if item.is_table_like() {
                let table = item.as_table_like_mut().expect("it is a table");
                entry_in_table(table, &path, depth, &optional)?
            } else if item.is_array() || item.is_array_of_tables() {
                entry_in_list(item, path[depth])?
            } else {
                let (parent, name) = (path[..depth].join("."), path[depth]);
                return Err(Error::refusal(format!("`{parent}` is one value, with no `{name}`")));
            };
        }
        let mut value = self.value_like(item);
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
        Ok(())
    }

    /// Quotes round a text and brackets round a list may be left out.
    fn value_like(&self, old: &Item) -> Value {
        let typed = self.value.parse::<Value>().ok().filter(|new| new.is_str() || !old.is_str());
        let list = || format!("[{}]", self.value).parse().ok().filter(|_| old.is_array());
        typed.or_else(list).unwrap_or_else(|| self.value.as_str().into())
    }
}

fn entry_in_table<'a>(
    table: &'a mut dyn TableLike,
    path: &[&str],
    depth: usize,
    optional: &[Vec<&str>],
) -> Result<&'a mut Item> {
    let name = path[depth];
    let fits = |pattern: &[&str], path: &[&str]| {
        pattern.iter().zip(path).all(|(wanted, name)| *wanted == "*" || wanted == name)
    };
    let may_add = optional.iter().any(|pattern| pattern.len() == path.len() && fits(pattern, path));
    if !table.contains_key(name) && !split_row(table, name) && !may_add {
        let patterns = optional.iter().filter(|pattern| fits(pattern, &path[..depth]));
        let addable = patterns.filter_map(|pattern| pattern.get(depth).copied());
        let mut known: Vec<&str> = table.iter().map(|(key, _)| key).collect();
        for key in addable {
            if key != "*" && !known.contains(&key) {
                known.push(key);
            }
        }
        // The table itself may be optional, and the mistake further along the path.
        if !known.contains(&name) {
            return Err(unknown_name("key", name, known));
        }
    }
    Ok(table.entry(name).or_insert(Item::Value(InlineTable::new().into())))
}

fn entry_in_list<'a>(list: &'a mut Item, name: &str) -> Result<&'a mut Item> {
    let names: Vec<String> =
        (0..).map_while(|index| Some(name_in_list(list.get(index)?, index))).collect();
    let by_place = || name.parse::<usize>().ok()?.checked_sub(1);
    let index = names.iter().position(|known| known == name).or_else(by_place);
    index.and_then(|index| list.get_mut(index)).ok_or_else(|| unknown_name("entry", name, names))
}

/// Gives the rolls that `name` stands for a row of their own, if they lie inside a wider row.
fn split_row(table: &mut dyn TableLike, name: &str) -> bool {
    let Some(wanted) = parse_rolls(name) else { return false };
    let (first, last) = wanted.into_inner();
    let wider = table.iter().find_map(|(key, _)| {
        let rolls = parse_rolls(key).filter(|r| r.contains(&first) && r.contains(&last))?;
        Some((key.to_owned(), rolls.into_inner()))
    });
    let Some((wider_key, (from, to))) = wider else { return false };

    let key_for = |from, to| if from == to { format!("{from}") } else { format!("{from}-{to}") };
    let before = (from < first).then(|| key_for(from, first - 1));
    let after = (last < to).then(|| key_for(last + 1, to));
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
    true
}

#[cfg(test)]
mod tests {
    use toml_edit::DocumentMut;

    use super::*;

    const FILE: &str = "pieces = [4, 4]\nties = \"reroll\" # or not\n\n[[zones]]\nid = \"bog\"\n\
                        [zones.foes]\n# Small fry.\n1-4 = { power = 1 }\n5-6 = { power = 2 }\n";

    fn set(setting: &str) -> Result<String> {
        let mut file: DocumentMut = FILE.parse().unwrap();
        setting.parse::<Setting>().unwrap().apply(file.as_item_mut(), &["zones.*.bonus.combat"])?;
        Ok(file.to_string())
    }

    #[test]
    fn a_value_is_replaced_and_its_comment_kept() {
        assert_eq!(set("ties=all_die").unwrap(), FILE.replace("reroll", "all_die"));
        assert_eq!(set("pieces=4, 3").unwrap(), FILE.replace("4, 4", "4, 3"));
        assert_eq!(set("pieces.2=3").unwrap(), FILE.replace("4, 4", "4, 3"));
    }

    #[test]
    fn a_roll_inside_a_range_splits_the_row() {
        let split = "1 = { power = 1 }\n2 = { power = 9 }\n3-4 = { power = 1 }";
        let expected = FILE.replace("1-4 = { power = 1 }", split);
        assert_eq!(set("zones.bog.foes.2.power=9").unwrap(), expected);
    }

    #[test]
    fn only_an_optional_key_can_be_added() {
        assert!(set("zones.bog.bonus.combat=1").unwrap().contains("bonus = { combat = 1 }"));
        for (setting, hint) in [
            ("tie=x", "did you mean `ties`?"),
            ("zones.bag.foes.1.power=1", "did you mean `bog`?"),
            ("zones.bog.bonnus.combat=1", "did you mean `bonus`?"),
            ("zones.bog.bonus.combt=1", "did you mean `combat`?"),
            ("zones.bog.foes.4-5.power=1", "choose from: 1-4, 5-6"),
            ("pieces.0=1", "choose from: 1, 2"),
            ("ties.x=1", "`ties` is one value"),
        ] {
            assert!(set(setting).unwrap_err().to_string().contains(hint), "{setting}");
        }
    }
}
