//! What every game's rules file has in common: its header, and changes made from the command line.

use toml_edit::{DocumentMut, Item};

use super::leaf::address::Address;
use super::leaf::path::{Step, parse_key};
use super::leaf::resolve::resolve;
use super::rolls::parse_rolls;
use super::{Document, Error, Field, Result, Setting, Source, every};

/// The highest turn limit that a rules file may set.
pub(crate) const MAX_TURNS: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct RulesFile {
    document: Document,
    stand_in: Vec<String>,
    /// The keys that describe the file and are not rules.
    header: &'static [&'static str],
}

impl RulesFile {
    pub fn new(document: Document, header: &'static [&'static str]) -> Result<Self> {
        let listed = document.root(header).optional("stand_in");
        let listed = listed.map_or(Ok(Vec::new()), |list| list.items(0..=usize::MAX))?;
        let stand_in = every(listed.iter().map(|item| item.name().map(str::to_owned)))?;
        Ok(Self { document, stand_in, header })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Everything but the header.
    pub fn body(&self) -> Field<'_> {
        self.document.root(self.header)
    }

    /// The parts of the file that were invented rather than taken from the published game.
    pub fn stand_in(&self) -> &[String] {
        &self.stand_in
    }

    /// The places that `setting` changes. It may add a key that fits one of the `optional` paths.
    /// The header's keys are not rules, and cannot be set.
    pub fn addresses(&self, setting: &Setting, optional: &[&str]) -> Result<Vec<Address>> {
        let found = setting.addresses(self.body().item(), optional);
        let found = found.map_err(|error| setting.refusal(error))?;
        if found.iter().any(|address| address.is_under(self.header)) {
            return Err(setting.refusal(Error::refusal("this describes the file, and is no rule")));
        }
        Ok(found)
    }

    /// The places that a key reaches, which may be tables and lists.
    pub fn reaches(&self, key: &str, optional: &[&str]) -> Result<Vec<Address>> {
        let found = resolve(self.body().item(), key, optional, &|_| false)?;
        Ok(found.into_iter().map(|(address, _)| address).collect())
    }

    /// Applies `settings` in order and passes the result to `read`. If a setting makes the rules
    /// invalid, the error names that setting.
    pub fn read_with<T>(
        &self,
        settings: &[Setting],
        optional: &[&str],
        read: impl Fn(&Self) -> Result<T>,
    ) -> Result<(Self, T)> {
        // The outer error is in a key, and the inner one in the rules that the settings make.
        let after_first = |count: usize| -> Result<Result<(Self, T)>> {
            let file = match count {
                0 => Ok(self.clone()),
                _ => self.with_text(&self.text_with(&settings[..count], optional)?),
            };
            Ok(file.and_then(|file| read(&file).map(|value| (file, value))))
        };
        let error = match after_first(settings.len())? {
            Err(error) if !settings.is_empty() => error,
            outcome => return outcome,
        };
        let same_error =
            |count: usize| after_first(count).ok()?.err().filter(|e| e.includes(&error));
        if let Some(in_the_file) = same_error(0) {
            return Err(in_the_file);
        }
        let counts: Vec<usize> = (1..settings.len()).collect();
        let culprit = &settings[counts.partition_point(|&count| same_error(count).is_none())];
        Err(culprit.blame(error))
    }

    fn text_with(&self, settings: &[Setting], optional: &[&str]) -> Result<String> {
        let mut text = self.editable()?;
        for setting in settings {
            setting.apply(text.as_item_mut(), optional).map_err(|error| setting.refusal(error))?;
        }
        Ok(text.to_string())
    }

    pub fn scratch(&self) -> Scratch<'_> {
        Scratch {
            source: self.document.source(),
            root: self.body().item().clone(),
            header: self.header,
        }
    }

    fn editable(&self) -> Result<DocumentMut> {
        self.document.source().text().parse().map_err(|error| Error::failure(format!("{error}")))
    }

    fn with_text(&self, text: &str) -> Result<Self> {
        Self::new(Document::parse(Source::new(self.document.source().name(), text))?, self.header)
    }

    /// This file with the tables under `key` removed and `text` appended, and the offset at which
    /// `text` begins.
    pub fn with_tables(&self, key: &str, text: &str, are_stand_in: bool) -> Result<(Self, usize)> {
        let mut rest = self.editable()?;
        rest.remove(key);
        let mut stand_in: Vec<&str> = self.stand_in.iter().map(String::as_str).collect();
        stand_in
            .retain(|part| (are_stand_in && *part == key) || part.split('.').next() != Some(key));
        stand_in.extend((are_stand_in && !stand_in.contains(&key)).then_some(key));
        if stand_in != self.stand_in {
            rest["stand_in"] = toml_edit::value(toml_edit::Array::from_iter(stand_in));
        }
        let rest = rest.to_string().trim_end().to_owned() + "\n";
        Ok((self.with_text(&format!("{rest}{text}"))?, rest.len()))
    }

    /// Whether the value at this key, or a roll of it, is among the invented ones.
    pub fn is_stand_in(&self, key: &str) -> bool {
        let steps = parse_key(key).unwrap_or_default();
        let covers = |part: Vec<Step>| {
            part.len() <= steps.len() && part.iter().zip(&steps).all(|(a, b)| overlap(a, b))
        };
        self.stand_in.iter().any(|part| parse_key(part).is_ok_and(covers))
    }

    /// Each value's dotted path and its text. Of a list of tables, only the first is given.
    pub fn settings(&self) -> Vec<(String, String)> {
        let mut settings = Vec::new();
        collect_settings(&self.body(), &mut settings);
        settings
    }
}

fn overlap(a: &Step, b: &Step) -> bool {
    let (Step::Name(a), Step::Name(b)) = (a, b) else { return true };
    let rolls = parse_rolls(a).zip(parse_rolls(b));
    a == b || rolls.is_some_and(|(mut a, b)| a.any(|roll| b.contains(&roll)))
}

/// A copy of a file's values on which to try many settings, with no text printed or parsed.
pub(crate) struct Scratch<'a> {
    source: &'a Source,
    root: Item,
    header: &'static [&'static str],
}

impl Scratch<'_> {
    /// Applies `settings`, passes the body to `read`, and undoes them. `None` if anything is wrong;
    /// [`RulesFile::read_with`] gives the error.
    pub fn read_with<T>(
        &mut self,
        settings: &[Setting],
        optional: &[&str],
        read: impl Fn(&Field) -> Result<T>,
    ) -> Option<T> {
        let mut originals = Vec::new();
        let applied =
            settings.iter().try_for_each(|setting| self.apply(setting, optional, &mut originals));
        let value =
            applied.and_then(|()| read(&Field::root(self.source, &self.root, self.header)).ok());
        for (section, original) in originals.into_iter().rev() {
            *section.open(&mut self.root) = original;
        }
        value
    }

    /// Applies one setting, after saving in `originals` each section that it changes.
    fn apply(
        &mut self,
        setting: &Setting,
        optional: &[&str],
        originals: &mut Vec<(Address, Item)>,
    ) -> Option<()> {
        for address in setting.addresses(&self.root, optional).ok()? {
            let section = address.section(&self.root);
            if originals.last().is_none_or(|(last, _)| *last != section) {
                let original = section.open(&mut self.root).clone();
                originals.push((section, original));
            }
            setting.replace(address.open(&mut self.root));
        }
        Some(())
    }
}

fn collect_settings(field: &Field, settings: &mut Vec<(String, String)>) {
    let first_table = || field.items(1..=usize::MAX).ok()?.into_iter().find(Field::is_table);
    match field.entries().ok().or_else(|| Some(vec![first_table()?])) {
        Some(children) if !children.is_empty() => {
            children.iter().for_each(|child| collect_settings(child, settings));
        }
        _ => settings.push((field.path().to_owned(), field.as_written().to_owned())),
    }
}
