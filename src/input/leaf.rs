//! The single values of a rules file, found by dotted paths in which `*` is any name.

use toml_edit::Value;

use super::Field;
use super::field::name_in_list;
use super::rolls::parse_rolls;

#[derive(Clone)]
pub(crate) struct Leaf {
    /// As `--set` takes it.
    pub key: String,
    /// The same, with the names that the game shows.
    pub words: String,
    pub value: LeafValue,
}

#[derive(Clone, PartialEq)]
pub(crate) enum LeafValue {
    Whole(i64),
    Real(f64),
    Flag(bool),
    Text(String),
}

impl std::fmt::Display for LeafValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

pub(crate) fn key_fits(pattern: &str, key: &str) -> bool {
    pattern.split('.').count() == key.split('.').count()
        && pattern
            .split('.')
            .zip(key.split('.'))
            .all(|(wanted, name)| wanted == "*" || wanted == name)
}

/// The values at or under `pattern`; all, if it is empty. One that is left out counts as 0, if
/// the pattern names it and it fits one of the `optional` paths.
pub(crate) fn leaves(root: &Field, pattern: &str, optional: &[&str]) -> Vec<Leaf> {
    let pattern: Vec<&str> = pattern.split('.').filter(|_| !pattern.is_empty()).collect();
    let mut search = Search { optional, steps: Vec::new(), found: Vec::new() };
    search.visit(root, &pattern);
    search.found
}

struct Search<'a> {
    optional: &'a [&'a str],
    /// The way to here: each step's name in a path, and the `name` of what it leads to.
    steps: Vec<(String, Option<String>)>,
    found: Vec<Leaf>,
}

impl Search<'_> {
    fn visit(&mut self, field: &Field, pattern: &[&str]) {
        let Some((&wanted, rest)) =
            pattern.split_first().or_else(|| children(field).map(|_| (&"*", pattern)))
        else {
            return self.found.extend(value_of(field).map(|value| self.leaf(value)));
        };
        let mut is_there = false;
        for (place, (name, child)) in (1..).zip(children(field).unwrap_or_default()) {
            let is_in_row = || {
                parse_rolls(&name).zip(parse_rolls(wanted)).is_some_and(|(row, rolls)| {
                    row.contains(rolls.start()) && row.contains(rolls.end())
                })
            };
            if wanted == "*"
                || wanted == name
                || if field.is_table() { is_in_row() } else { wanted.parse() == Ok(place) }
            {
                let step = if wanted == "*" || !field.is_table() { name } else { wanted.into() };
                self.steps.push((
                    step,
                    child.optional("name").and_then(|name| name.text().ok()).map(String::from),
                ));
                self.visit(&child, rest);
                self.steps.pop();
                is_there = true;
            }
        }
        if !is_there && field.is_table() && !pattern.is_empty() && !pattern.contains(&"*") {
            self.steps.extend(pattern.iter().map(|&name| (name.into(), None)));
            let absent = self.leaf(LeafValue::Whole(0));
            self.found.extend(
                self.optional.iter().any(|path| key_fits(path, &absent.key)).then_some(absent),
            );
            self.steps.truncate(self.steps.len() - pattern.len());
        }
    }

    /// A named entry needs no word for the list that it is in.
    fn leaf(&self, value: LeafValue) -> Leaf {
        let is_told = |&(place, (_, name)): &(usize, &(String, Option<String>))| {
            name.is_some() || self.steps.get(place + 1).is_none_or(|next| next.1.is_none())
        };
        let words = self.steps.iter().enumerate().filter(is_told).map(|(_, (step, name))| {
            match (name, parse_rolls(step)) {
                (Some(name), Some(_)) => format!("{name} (roll {step})"),
                (Some(name), None) => name.clone(),
                (None, _) => step.replace('_', " "),
            }
        });
        let key: Vec<&str> = self.steps.iter().map(|(step, _)| step.as_str()).collect();
        Leaf { key: key.join("."), words: words.collect::<Vec<_>>().join(", "), value }
    }
}

fn children<'a>(field: &Field<'a>) -> Option<Vec<(String, Field<'a>)>> {
    if field.is_table() {
        return Some(
            field
                .entries()
                .ok()?
                .into_iter()
                .map(|entry| (entry.key().to_owned(), entry))
                .collect(),
        );
    }
    let is_list = field.item().is_array() || field.item().is_array_of_tables();
    let items = is_list.then(|| field.items(0..=usize::MAX))?.ok()?;
    Some(
        items
            .into_iter()
            .enumerate()
            .map(|(index, item)| (name_in_list(item.item(), index), item))
            .collect(),
    )
}

fn value_of(field: &Field) -> Option<LeafValue> {
    Some(match field.item().as_value()? {
        Value::Integer(number) => LeafValue::Whole(*number.value()),
        Value::Float(number) => LeafValue::Real(*number.value()),
        Value::Boolean(flag) => LeafValue::Flag(*flag.value()),
        Value::String(text) => LeafValue::Text(text.value().clone()),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Source};

    fn found(pattern: &str) -> Vec<String> {
        let text = "format = 1\npieces = [4, 3]\n[[zones]]\nid = 'bog'\nname = 'The Bog'\nfoes = { 1-6 = { name = 'Eel', power = 2 } }";
        let document = Document::parse(Source::new("x", text)).unwrap();
        let found = leaves(&document.root(&["format"]), pattern, &["zones.*.bonus.*"]);
        found.iter().map(|leaf| format!("{}={} {}", leaf.key, leaf.value, leaf.words)).collect()
    }

    #[test]
    fn a_pattern_finds_values_rolls_inside_rows_and_what_may_be_added() {
        assert_eq!(found("pieces"), ["pieces.1=4 pieces, 1", "pieces.2=3 pieces, 2"]);
        assert_eq!(
            found("zones.*.foes.*.power"),
            ["zones.bog.foes.1-6.power=2 The Bog, Eel (roll 1-6), power"]
        );
        assert_eq!(
            found("zones.1.foes.3.power"),
            ["zones.bog.foes.3.power=2 The Bog, Eel (roll 3), power"]
        );
        assert_eq!(
            found("zones.*.bonus.combat"),
            ["zones.bog.bonus.combat=0 The Bog, bonus, combat"]
        );
        assert_eq!(found("").len(), 6);
        assert!(found("zones.*.bonnus.combat").is_empty());
    }
}
