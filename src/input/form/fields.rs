//! The values of a rules file, as a tree for a form to show.

use serde::Serialize;
use serde_json::{Value, json};
use toml_edit::{Decor, Item, RawString};

use super::Change;
use super::offer::{FormLayout, Offer, fits, steps};
use crate::input::{Field, LeafValue, Mistake, RulesFile, Source, parse_rolls};

/// One value of a rules file, with those under it. It serialises for a page.
#[derive(Debug, Serialize)]
pub struct FormField {
    key: String,
    path: Vec<String>,
    kind: Kind,
    /// Null for a table or a list, unless that is of numbers.
    value: Value,
    children: Vec<FormField>,
    /// The file's comments on it.
    note: String,
    /// What a text may be, or consist of.
    words: &'static [&'static str],
    actions: Vec<Action>,
    /// Takes it out of the file, if it may be left out.
    removal: Option<Change>,
    is_stand_in: bool,
    mistakes: Vec<Mistake>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Number,
    Numbers,
    Flag,
    Text,
    Spaces,
    Table,
    /// A table with a row for each die roll or range of rolls.
    Rolls,
    List,
}

#[derive(Debug, Serialize)]
struct Action {
    label: &'static str,
    change: Change,
}

struct Walk<'a> {
    file: &'a RulesFile,
    layout: FormLayout,
    ladders: &'static [(&'static str, &'static [&'static str])],
    /// Those that no field has taken yet.
    mistakes: Vec<Mistake>,
    path: Vec<String>,
}

/// Each mistake goes to the innermost value that it lies in. `ladders` are the words of some texts.
pub(crate) fn form_of(
    file: &RulesFile,
    (layout, ladders): (FormLayout, &'static [(&'static str, &'static [&'static str])]),
    mistakes: &[Mistake],
) -> FormField {
    let mut walk = Walk { file, layout, ladders, mistakes: mistakes.into(), path: Vec::new() };
    FormField { mistakes: Vec::new(), ..walk.field(&file.body(), None, String::new()) }
}

fn kind_of(field: &Field) -> Kind {
    let is_number =
        |item: &Field| matches!(item.leaf_value(), Some(LeafValue::Whole(_) | LeafValue::Real(_)));
    match (field.leaf_value(), field.entries(), field.items(1..=usize::MAX)) {
        (Some(LeafValue::Flag(_)), ..) => Kind::Flag,
        (Some(LeafValue::Text(_)), ..) => Kind::Text,
        (Some(_), ..) => Kind::Number,
        (_, Ok(rows), _)
            if !rows.is_empty() && rows.iter().all(|row| parse_rolls(row.key()).is_some()) =>
        {
            Kind::Rolls
        }
        (_, Ok(_), _) => Kind::Table,
        (.., Ok(items)) if items.iter().all(is_number) => Kind::Numbers,
        _ => Kind::List,
    }
}

fn comments(source: &Source, pieces: [Option<&RawString>; 2]) -> String {
    let texts = pieces.into_iter().flatten().filter_map(|piece| source.text().get(piece.span()?));
    // A comment with a blank line below it is about the file, and not about what follows.
    let lines = texts.flat_map(|text| text.rsplit("\n\n").next().unwrap_or_default().lines());
    lines
        .filter_map(|line| Some(line.trim().strip_prefix('#')?.trim()))
        .collect::<Vec<_>>()
        .join(" ")
}

impl Walk<'_> {
    fn offers(&self) -> impl Iterator<Item = &'static Offer> {
        let is_here = |pattern: &&str| fits(steps(pattern), &self.path, false);
        self.layout
            .iter()
            .filter(move |(patterns, _)| patterns.iter().any(is_here))
            .flat_map(|(_, offers)| *offers)
    }

    fn is_optional(&self) -> bool {
        let is_offered = |pattern: &str, offer: &Offer| match offer {
            Offer::Key(_, key, _) => {
                steps(pattern).count() < self.path.len()
                    && fits(steps(pattern).chain(steps(key)), &self.path, true)
            }
            _ => false,
        };
        self.layout.iter().any(|(patterns, offers)| {
            patterns.iter().any(|pattern| offers.iter().any(|offer| is_offered(pattern, offer)))
        })
    }

    fn action(&self, offer: &Offer, field: &Field) -> Option<Action> {
        let below = |key| self.path.iter().cloned().chain(steps(key).map(String::from)).collect();
        let (label, change) = match *offer {
            Offer::Key(label, key, value) => {
                let is_there = steps(key)
                    .try_fold(field.clone(), |table, step| table.optional(step))
                    .is_some();
                (field.is_table() && !is_there)
                    .then(|| (label, Change::Put { path: below(key), toml: value.into() }))?
            }
            Offer::Entry(label, key, value) => {
                (label, Change::Append { path: below(key), toml: value.into() })
            }
            Offer::Instead(label, value) => (value.starts_with('{') != field.is_table())
                .then(|| (label, Change::Put { path: below(""), toml: value.into() }))?,
            Offer::Words(_) | Offer::Spaces(_) => return None,
        };
        Some(Action { label, change })
    }

    fn children(&mut self, field: &Field, kind: Kind, removal: Option<&Change>) -> Vec<FormField> {
        let is_list = kind == Kind::List;
        let all =
            if is_list { field.items(0..=usize::MAX) } else { field.entries() }.unwrap_or_default();
        let child = |(place, child): (usize, &Field)| {
            self.path.push(if is_list { place.to_string() } else { child.key().into() });
            let own = Change::Remove { path: self.path.clone() };
            let removal = match kind {
                Kind::Rolls => (all.len() > 1).then_some(own),
                // A table that may be left out goes with its last value.
                _ if is_list || self.is_optional() => {
                    Some(removal.filter(|_| all.len() == 1).cloned().unwrap_or(own))
                }
                _ => None,
            };
            let key_decor = field
                .item()
                .as_table_like()
                .and_then(|table| table.key(child.key()))
                .map(|key| key.leaf_decor());
            let above = child
                .item()
                .as_table()
                .map(|table| table.decor())
                .or(key_decor)
                .and_then(Decor::prefix);
            let beside = Item::as_value(child.item()).and_then(|value| value.decor().suffix());
            let mut found = self.field(
                child,
                removal,
                comments(self.file.document().source(), [above, beside]),
            );
            if is_list || (kind == Kind::Rolls && child.key().len() > 1) {
                let label = if is_list { "Copy" } else { "Split the rolls" };
                found
                    .actions
                    .push(Action { label, change: Change::Copy { path: self.path.clone() } });
            }
            self.path.pop();
            found
        };
        all.iter().enumerate().map(child).collect()
    }

    fn field(&mut self, field: &Field, removal: Option<Change>, note: String) -> FormField {
        let mut kind = kind_of(field);
        let ladder =
            self.ladders.iter().find(|(pattern, _)| fits(steps(pattern), &self.path, false));
        let mut words = ladder.map_or(&[][..], |(_, words)| words);
        for offer in self.offers().filter(|_| field.is_text()) {
            match *offer {
                Offer::Words(own) => words = own,
                Offer::Spaces(own) => (kind, words) = (Kind::Spaces, own),
                _ => {}
            }
        }
        let value = match field.leaf_value() {
            Some(LeafValue::Flag(flag)) => json!(flag),
            Some(other) => json!(other.to_string()),
            None if kind == Kind::Numbers => {
                let items = field.items(0..=usize::MAX).unwrap_or_default();
                json!(items.iter().map(Field::as_written).collect::<Vec<_>>().join(", "))
            }
            None => Value::Null,
        };
        let children = self.children(field, kind, removal.as_ref().filter(|_| self.is_optional()));
        let is_in_list = self.path.last().is_some_and(|key| key != field.key());
        let spans = [Some(field.place().span), (!is_in_list).then(|| field.key_place().span)];
        let is_here = |mistake: &mut Mistake| {
            mistake.span.as_ref().is_some_and(|own| {
                spans.iter().flatten().any(|span| span.start <= own.start && own.end <= span.end)
            })
        };
        FormField {
            key: field.key().into(),
            path: self.path.clone(),
            kind,
            value,
            children,
            note,
            words,
            actions: self.offers().filter_map(|offer| self.action(offer, field)).collect(),
            removal,
            is_stand_in: !self.path.is_empty() && self.file.is_stand_in(field.path()),
            mistakes: self.mistakes.extract_if(.., is_here).collect(),
        }
    }
}
