//! One value of a TOML file, read with checks that point at it.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml_edit::Item;

use super::quoting::quote_if_needed;
use super::{Error, Place, Result, Source, every, unknown_name};

/// A value in a rules file, which knows its dotted path and its line.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    source: &'a Source,
    item: &'a Item,
    path: String,
    key: &'a str,
    key_span: Range<usize>,
    /// Keys that have been read already, which [`Field::with_keys`] always allows.
    header: &'static [&'static str],
}

/// What a dotted path calls an entry of a list: its `id`, its `name`, or its place from 1.
pub(super) fn name_in_list(item: &Item, index: usize) -> String {
    let named = ["id", "name"].iter().find_map(|key| item.get(key)?.as_str());
    named.map_or_else(|| (index + 1).to_string(), str::to_owned)
}

impl<'a> Field<'a> {
    pub(super) fn root(
        source: &'a Source,
        item: &'a Item,
        header: &'static [&'static str],
    ) -> Self {
        Self { source, item, path: String::new(), key: "", key_span: 0..0, header }
    }

    fn child(&self, item: &'a Item, name: &str, key: &'a str, key_span: Range<usize>) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        let path = [&self.path, dot, &quote_if_needed(name)].concat();
        Self { source: self.source, item, path, key, key_span, header: &[] }
    }

    /// With keys that have been read already, and that [`Field::entries`] leaves out.
    pub(crate) fn allowing(self, header: &'static [&'static str]) -> Self {
        Self { header, ..self }
    }

    /// The key that this value stands under.
    pub fn key(&self) -> &'a str {
        self.key
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn place(&self) -> Place {
        self.source.place(self.item.span().unwrap_or(self.key_span.clone()))
    }

    pub(crate) fn key_place(&self) -> Place {
        self.source.place(self.key_span.clone())
    }

    /// The value as the file has it.
    pub(crate) fn as_written(&self) -> &'a str {
        &self.source.text()[self.place().span]
    }

    /// The value as `--set` takes it.
    pub(crate) fn as_inline(&self) -> String {
        let value = self.item.clone().into_value().map(|value| value.decorated("", ""));
        value.map(|value| value.to_string()).unwrap_or_default()
    }

    pub(super) fn item(&self) -> &'a Item {
        self.item
    }

    pub(crate) fn is_table(&self) -> bool {
        self.item.is_table_like()
    }

    pub(crate) fn is_list(&self) -> bool {
        self.item.is_array() || self.item.is_array_of_tables()
    }

    /// The values of the table under `key`, of which there may be `limit`. None, if it is left out.
    pub(crate) fn section(&self, key: &str, limit: usize) -> Result<Vec<Self>> {
        let Some(table) = self.optional(key) else { return Ok(Vec::new()) };
        match table.entries()? {
            all if all.len() > limit => {
                Err(table.refuse(format!("has {} entries, and the limit is {limit}", all.len())))
            }
            all => Ok(all),
        }
    }

    pub(crate) fn is_text(&self) -> bool {
        self.item.is_str()
    }

    /// An error that points at this value. `fault` completes a sentence that begins with the
    /// value's path, as in "must be even".
    pub fn refuse(&self, fault: impl Display) -> Error {
        let subject =
            if self.path.is_empty() { "the file".into() } else { format!("`{}`", self.path) };
        Error::refusal(format!("{subject} {fault}")).at(&self.place())
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.item.type_name() {
            "string" => "text",
            "integer" | "float" => "a number",
            "boolean" => "true or false",
            "array" | "array of tables" => "a list",
            "datetime" => "a date",
            _ => "a table",
        };
        self.refuse(format!("must be {what}, not {found}"))
    }

    /// The values of a table, in the file's order.
    pub fn entries(&self) -> Result<Vec<Self>> {
        let table = self.item.as_table_like().ok_or_else(|| self.expected("a table"))?;
        let keys = table.iter().map(|(key, _)| key).filter(|key| !self.header.contains(key));
        Ok(keys.filter_map(|key| self.optional(key)).collect())
    }

    /// The values of a list, whose length must be in `length`.
    pub fn items(&self, length: RangeInclusive<usize>) -> Result<Vec<Self>> {
        if !self.is_list() {
            let error = self.expected("a list");
            let hint = format!("a list of tables has double brackets: [[{}]]", self.key);
            return Err(if self.item.is_table() { error.hint(hint) } else { error });
        }
        let items = (0..).map_while(|index| {
            let item = self.item.get(index)?;
            Some(self.child(item, &name_in_list(item, index), self.key, self.key_span.clone()))
        });
        let items: Vec<Self> = items.collect();
        let (found, min, max) = (items.len(), *length.start(), *length.end());
        match found {
            _ if length.contains(&found) => Ok(items),
            _ if min == max => Err(self.refuse(format!("must list {min}, not {found}"))),
            _ if found < min => Err(self.refuse(format!("must list at least {min}"))),
            _ => Err(self.refuse(format!("lists {found}, and the limit is {max}"))),
        }
    }

    /// Refuses two `tables` with the same text under `key`.
    pub(crate) fn check_distinct(tables: &[Self], key: &str) -> Result<()> {
        let mut seen = HashSet::new();
        tables.iter().try_for_each(|table| {
            let field = table.get(key)?;
            let text = field.text()?;
            let twice = || Error::refusal(format!("the {key} `{text}` is used twice"));
            if seen.insert(text) { Ok(()) } else { Err(twice().at(&field.place())) }
        })
    }

    /// This value, if it is a table with no keys but `allowed`.
    pub fn with_keys(&self, allowed: &[&str]) -> Result<Self> {
        every(self.entries()?.iter().map(|entry| {
            if allowed.contains(&entry.key) {
                return Ok(());
            }
            let known = self.header.iter().chain(allowed);
            Err(unknown_name("key", entry.key, known).at(&entry.key_place()))
        }))?;
        Ok(self.clone())
    }

    /// The value under `key`, if this is a table that has one.
    pub fn optional(&self, key: &str) -> Option<Self> {
        let (key, item) = self.item.as_table_like()?.get_key_value(key)?;
        Some(self.child(item, key.get(), key.get(), key.span().unwrap_or_default()))
    }

    /// The value under `key`.
    pub fn get(&self, key: &str) -> Result<Self> {
        self.optional(key).ok_or_else(|| self.refuse(format!("has no `{key}`")))
    }

    /// The table under `key`, which may have no keys but `allowed`.
    pub fn table(&self, key: &str, allowed: &[&str]) -> Result<Self> {
        self.get(key)?.with_keys(allowed)
    }

    /// A whole number in `range`.
    pub fn whole<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = match self.item.as_float() {
            Some(number) if number.fract() == 0.0 => number as i64,
            Some(number) => return Err(self.refuse(format!("must be whole, not {number}"))),
            None => self.item.as_integer().ok_or_else(|| self.expected("a whole number"))?,
        };
        let in_range = T::try_from(number).ok().filter(|number| range.contains(number));
        in_range.ok_or_else(|| self.out_of(&range))
    }

    /// The whole number under `key`, in `range`, or 0 if the key is left out.
    pub(crate) fn whole_or_zero<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display + Default,
    {
        self.optional(key).map_or(Ok(T::default()), |field| field.whole(range))
    }

    /// The flag under `key`, or `usual` if the key is left out.
    pub(crate) fn flag_or(&self, key: &str, usual: bool) -> Result<bool> {
        self.optional(key).map_or(Ok(usual), |field| field.flag())
    }

    /// The whole number under `key`, in `range`, or `usual` if the key is left out.
    pub(crate) fn whole_or(&self, key: &str, range: RangeInclusive<u8>, usual: u8) -> Result<u8> {
        self.optional(key).map_or(Ok(usual), |field| field.whole(range))
    }

    /// A number in `range`.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = self.item.as_float().or(self.item.as_integer().map(|whole| whole as f64));
        let number = number.ok_or_else(|| self.expected("a number"))?;
        if range.contains(&number) { Ok(number) } else { Err(self.out_of(&range)) }
    }

    fn out_of(&self, range: &RangeInclusive<impl Display>) -> Error {
        let (min, max) = (range.start(), range.end());
        self.refuse(format!("must be from {min} to {max}, not {}", self.as_written()))
    }

    /// `true` or `false`.
    pub fn flag(&self) -> Result<bool> {
        self.item.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// Any text.
    pub fn text(&self) -> Result<&'a str> {
        self.item.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text to show as a name: one line, and not blank.
    pub fn name(&self) -> Result<&'a str> {
        self.as_name(self.text()?)
    }

    /// [`Field::key`], checked as [`Field::name`] is.
    pub(crate) fn key_as_name(&self) -> Result<&'a str> {
        self.as_name(self.key).map_err(|error| error.at(&self.key_place()))
    }

    fn as_name(&self, text: &'a str) -> Result<&'a str> {
        if text.trim().is_empty() || text.contains(char::is_control) {
            return Err(self.refuse("must be a name: one line of text that is not blank"));
        }
        Ok(text)
    }

    /// Reads one of a fixed set of words, and gives the value that `meanings` pairs with it.
    pub fn word<T: Copy>(&self, meanings: &[(&str, T)]) -> Result<T> {
        self.meaning_of(self.text()?, meanings)
    }

    /// As [`Field::word`], for a text of several words with spaces between them.
    pub(crate) fn words<T: Copy>(&self, meanings: &[(&str, T)]) -> Result<Vec<T>> {
        every(self.text()?.split_whitespace().map(|word| self.meaning_of(word, meanings)))
    }

    fn meaning_of<T: Copy>(&self, word: &str, meanings: &[(&str, T)]) -> Result<T> {
        let meaning = meanings.iter().find(|(known, _)| *known == word);
        meaning.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let text = self.item.as_str().unwrap_or_default();
            let start = text.find(word).unwrap_or_default();
            unknown_name("word", word, meanings.iter().map(|(known, _)| known))
                .within(format!("`{}`", self.path))
                .at(&self.place().of_part(text, start..start + word.len()))
        })
    }
}
