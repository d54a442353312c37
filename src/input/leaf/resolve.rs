//! Turns a key, however it is spelled, into the places in a rules file that it reaches.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use toml_edit::Item;
use unicode_normalization::UnicodeNormalization;

use super::address::{Address, Part, Slot, shared_rolls};
use super::path::{Step, parse_key};
use crate::input::document::RULES_HEADER;
use crate::input::field::name_in_list;
use crate::input::quoting::quote_if_needed;
use crate::input::rolls::parse_rolls;
use crate::input::{Error, Result, and_list, unknown_name};

/// A place that a key reaches, and the value that holds there, if the file gives one.
pub(in crate::input) type Found<'a> = (Address, Option<&'a Item>);

type Child<'a> = (Part, Option<&'a Item>);

/// Every place that `key` reaches; an error if there is none. A table or list for which `is_opened`
/// is true is replaced by the values in it. A key that the file lacks is reached only if it fits
/// one of the `optional` paths, in which `*` is any name, so a misspelt key never becomes a new
/// entry.
pub(in crate::input) fn resolve<'a>(
    root: &'a Item,
    key: &str,
    optional: &[&str],
    is_opened: &dyn Fn(&Item) -> bool,
) -> Result<Vec<Found<'a>>> {
    let optional = optional.iter().map(|path| parse_key(path)).collect::<Result<_>>()?;
    let mut search =
        Search { optional, is_opened, here: Address::default(), found: Vec::new(), miss: None };
    search.visit(Some(root), &parse_key(key)?)?;
    if search.found.is_empty() {
        let nothing = || Error::refusal(format!("there is no value under `{key}`"));
        return Err(search.miss.map_or_else(nothing, |(_, error)| error));
    }
    Ok(search.found)
}

struct Search<'a, 'f> {
    optional: Vec<Vec<Step>>,
    is_opened: &'f dyn Fn(&Item) -> bool,
    here: Address,
    found: Vec<Found<'a>>,
    /// The failure that got furthest along the key, with its depth. It is reported if nothing is
    /// found.
    miss: Option<(usize, Error)>,
}

impl<'a> Search<'a, '_> {
    /// `item` is `None` inside an optional table that the file leaves out.
    fn visit(&mut self, item: Option<&'a Item>, steps: &[Step]) -> Result<()> {
        let (step, rest) = match (steps.split_first(), item) {
            (Some(first), _) => first,
            (None, Some(item)) if has_children(item) && (self.is_opened)(item) => {
                (&Step::Any, steps)
            }
            (None, _) => {
                let is_whole = self.optional_paths().any(|rest| rest.is_empty());
                self.found.extend((item.is_some() || is_whole).then(|| (self.here.clone(), item)));
                return Ok(());
            }
        };
        let mut children = item.map_or(Vec::new(), children);
        match step {
            Step::Any if self.here.0.is_empty() => {
                children.retain(|(part, _)| !RULES_HEADER.contains(&&*part.name));
            }
            Step::Any => {}
            Step::Name(name) => children = self.named(item, children, name, rest)?,
        }
        for (part, child) in children {
            self.here.0.push(part);
            self.visit(child, rest)?;
            self.here.0.pop();
        }
        Ok(())
    }

    /// Those of the `children` of `item` that `name` stands for.
    fn named(
        &mut self,
        item: Option<&'a Item>,
        children: Vec<Child<'a>>,
        name: &str,
        rest: &[Step],
    ) -> Result<Vec<Child<'a>>> {
        if item.is_some_and(|item| !has_children(item)) {
            self.note_miss(|search| {
                Error::refusal(format!("`{}` is one value, with no `{name}`", search.here.key()))
            });
            return Ok(Vec::new());
        }
        if let (Some(rolls), Some((Part { slot: Slot::Rolls(_), .. }, _))) =
            (parse_rolls(name), children.first())
        {
            return self.rows(&children, rolls, rest);
        }
        let is_list = item.is_some_and(|item| !item.is_table_like());
        let chosen = match self.only_match(&children, name)? {
            None if !is_list => self.addable(name, rest).map(|name| (key_part(name, None), None)),
            chosen => chosen,
        };
        if chosen.is_none() {
            self.note_miss(|search| search.unknown(&children, name, is_list));
        }
        Ok(Vec::from_iter(chosen))
    }

    /// The child that `name` means. Tries, in order: its id or key, its number in a list, its
    /// `name`, and then the id and the `name` in any letter case.
    fn only_match(&self, children: &[Child<'a>], name: &str) -> Result<Option<Child<'a>>> {
        let (place, wanted) = (name.parse::<usize>().ok(), normalized(name));
        let id = |(part, item): &Child| match (&part.slot, item) {
            (Slot::Entry(index), Some(item)) => name_in_list(item, *index),
            _ => part.name.clone(),
        };
        let title = |(part, _): &Child| part.title.clone();
        let spellings: [&dyn Fn(&Child) -> bool; 5] = [
            &|child| id(child) == name,
            &|(part, _)| matches!(part.slot, Slot::Entry(index) if Some(index + 1) == place),
            &|child| title(child).is_some_and(|title| title == name),
            &|child| normalized(&id(child)) == wanted,
            &|child| title(child).is_some_and(|title| normalized(&title) == wanted),
        ];
        for fits in spellings {
            match &children.iter().filter(|child| fits(child)).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(Some((*only).clone())),
                several => {
                    let names = several
                        .iter()
                        .map(|(part, _)| format!("`{}`", quote_if_needed(&part.name)));
                    return Err(Error::refusal(format!("`{name}` could mean more than one entry"))
                        .hint(format!("choose between {}", and_list(names))));
                }
            }
        }
        Ok(None)
    }

    /// The part of each row that lies in `rolls`. A roll that has no row is an error, unless an
    /// optional path lets it be added.
    fn rows(
        &self,
        rows: &[Child<'a>],
        rolls: RangeInclusive<u8>,
        rest: &[Step],
    ) -> Result<Vec<Child<'a>>> {
        let part_in = |rolls: &RangeInclusive<u8>, (part, item): &Child<'a>| match &part.slot {
            Slot::Rolls(row) => Some(shared_rolls(row, rolls))
                .filter(|shared| !shared.is_empty())
                .map(|shared| (part.with_rolls(shared), *item)),
            _ => None,
        };
        let row_of = |roll: u8| rows.iter().find_map(|row| part_in(&(roll..=roll), row));
        let mut parts: Vec<Child> = rows.iter().filter_map(|row| part_in(&rolls, row)).collect();
        for roll in rolls.filter(|&roll| row_of(roll).is_none()) {
            let Some(name) = self.addable(&roll.to_string(), rest) else {
                let known = rows.iter().map(|(part, _)| &part.name);
                return Err(unknown_name("roll", &roll.to_string(), known)
                    .note(format!("`{}` has no row for it", self.here.key())));
            };
            // Rows 0 and 7, while they are left out, repeat their neighbours.
            let repeated = row_of(roll.clamp(1, 6)).and_then(|(_, item)| item);
            let part = Part { slot: Slot::Rolls(roll..=roll), name, title: None };
            parts.push((part, repeated.filter(|_| rest.is_empty())));
        }
        Ok(parts)
    }

    /// The remaining steps of each optional path that passes through the current address.
    fn optional_paths(&self) -> impl Iterator<Item = &[Step]> {
        self.optional.iter().filter_map(|path| {
            let (start, rest) = path.split_at_checked(self.here.0.len())?;
            start
                .iter()
                .zip(&self.here.0)
                .all(|(step, part)| fits(step, &part.name))
                .then_some(rest)
        })
    }

    /// The key to add here for `name`, if an optional path allows it.
    fn addable(&self, name: &str, rest: &[Step]) -> Option<String> {
        let is_named =
            |(step, given): (&Step, &Step)| matches!(given, Step::Name(name) if fits(step, name));
        self.optional_paths().find_map(|path| match path.split_first()? {
            (step @ Step::Name(known), _) if fits(step, name) => Some(known.clone()),
            (Step::Any, after) if after.len() == rest.len() => {
                after.iter().zip(rest).all(is_named).then(|| name.into())
            }
            _ => None,
        })
    }

    fn unknown(&self, children: &[Child], name: &str, is_list: bool) -> Error {
        let mut known: Vec<&str> = children.iter().map(|(part, _)| &*part.name).collect();
        for path in self.optional_paths() {
            if let Some(Step::Name(addable)) = path.first()
                && !known.contains(&&**addable)
            {
                known.push(addable);
            }
        }
        unknown_name(
            if is_list { "entry" } else { "key" },
            name,
            known.into_iter().map(quote_if_needed),
        )
    }

    fn note_miss(&mut self, error: impl FnOnce(&Self) -> Error) {
        let depth = self.here.0.len();
        if self.found.is_empty() && self.miss.as_ref().is_none_or(|(deepest, _)| depth > *deepest) {
            self.miss = Some((depth, error(self)));
        }
    }
}

fn fits(step: &Step, name: &str) -> bool {
    match step {
        Step::Any => true,
        Step::Name(known) => known.eq_ignore_ascii_case(name),
    }
}

/// The same for names that differ only in letter case, or in how an accent or a space is encoded.
fn normalized(name: &str) -> String {
    name.nfkc().flat_map(char::to_lowercase).collect()
}

pub(in crate::input) fn has_children(item: &Item) -> bool {
    item.is_table_like() || item.is_array() || item.is_array_of_tables()
}

fn title_of(item: &Item) -> Option<String> {
    item.get("name")?.as_str().map(String::from)
}

fn key_part(name: String, title: Option<String>) -> Part {
    Part { slot: Slot::Key, name, title }
}

fn children(item: &Item) -> Vec<Child<'_>> {
    let Some(table) = item.as_table_like() else { return entries(item) };
    let mut children: Vec<Child> = table
        .iter()
        .map(|(key, item)| (key_part(key.into(), title_of(item)), Some(item)))
        .collect();
    let rows: Option<Vec<_>> = table.iter().map(|(key, _)| parse_rolls(key)).collect();
    let covers_a_die = |rows: &Vec<RangeInclusive<u8>>| {
        (1..=6).all(|roll| rows.iter().filter(|row| row.contains(&roll)).count() == 1)
    };
    for ((part, _), rolls) in children.iter_mut().zip(rows.filter(covers_a_die).unwrap_or_default())
    {
        part.slot = Slot::Rolls(rolls);
    }
    children
}

/// A list's entries with unique names. Entries that share a name are called by their numbers, with
/// leading zeros if a number is itself another entry's name.
fn entries(list: &Item) -> Vec<Child<'_>> {
    let items: Vec<&Item> = (0..).map_while(|index| list.get(index)).collect();
    let names: Vec<String> =
        (0..).zip(&items).map(|(index, item)| name_in_list(item, index)).collect();
    let mut counts: HashMap<&str, usize> = HashMap::with_capacity(names.len());
    names.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    let entry = |(index, item): (usize, _)| {
        let mut name = names[index].clone();
        if counts[&*name] > 1 {
            name = (index + 1).to_string();
            while counts.contains_key(&*name) {
                name.insert(0, '0');
            }
        }
        (Part { slot: Slot::Entry(index), name, title: title_of(item) }, Some(item))
    };
    items.into_iter().enumerate().map(entry).collect()
}
