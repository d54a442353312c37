//! What every game's rules file has in common: its header, and changes made from the command line.

use toml_edit::DocumentMut;

use super::{Document, Error, Field, Result, Setting, Source, every};

const HEADER: &[&str] = &["format", "game", "stand_in"];

/// The highest turn limit that a rules file may set.
pub(crate) const MOST_TURNS: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct RulesFile {
    document: Document,
    stand_in: Vec<String>,
}

impl RulesFile {
    pub fn parse(source: Source, game: &str) -> Result<Self> {
        let document = Document::parse(source)?;
        document.expect_game(game)?;
        let listed = document.root(HEADER).optional("stand_in");
        let listed = listed.map_or(Ok(Vec::new()), |list| list.items(0..=usize::MAX))?;
        let stand_in = every(listed.iter().map(|item| item.name().map(str::to_owned)))?;
        Ok(Self { document, stand_in })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Everything but the header.
    pub fn body(&self) -> Field<'_> {
        self.document.root(HEADER)
    }

    /// The parts of the file that were invented rather than taken from the published game.
    pub fn stand_in(&self) -> &[String] {
        &self.stand_in
    }

    /// Makes `settings` in order and hands the result to `read`. A problem that a setting brought
    /// about names that setting. See [`Setting::apply`] for `optional`.
    pub fn read_with<T>(
        self,
        settings: &[Setting],
        optional: &[&str],
        read: impl Fn(&Self) -> Result<T>,
    ) -> Result<(Self, T)> {
        let mut versions = vec![self];
        for setting in settings {
            let edited = versions[versions.len() - 1].with(setting, optional);
            versions
                .push(edited.map_err(|error| error.within(format!("{} {setting}", setting.flag)))?);
        }
        let last = versions.pop().expect("there is at least the file itself");
        let error = match read(&last) {
            Ok(value) => return Ok((last, value)),
            Err(error) => error,
        };
        let free_of_it = |version: &Self| !read(version).is_err_and(|e| e.includes(&error));
        match versions.iter().rposition(free_of_it) {
            Some(index) => {
                Err(error
                    .note(format!("this is after {} {}", settings[index].flag, settings[index])))
            }
            None => Err(versions.first().and_then(|first| read(first).err()).unwrap_or(error)),
        }
    }

    fn with(&self, setting: &Setting, optional: &[&str]) -> Result<Self> {
        let mut text = self.editable()?;
        setting.apply(text.as_item_mut(), optional)?;
        self.with_text(&text.to_string())
    }

    fn editable(&self) -> Result<DocumentMut> {
        self.document.source().text().parse().map_err(|error| Error::failure(format!("{error}")))
    }

    fn with_text(&self, text: &str) -> Result<Self> {
        Self::parse(Source::new(self.document.source().name(), text), self.document.game()?.text()?)
    }

    /// With the tables in `text` at its end, in place of those under `key`; and where they begin.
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

    /// Whether the value at this dotted path is among the invented ones.
    pub fn is_stand_in(&self, key: &str) -> bool {
        self.stand_in.iter().any(|part| {
            key.strip_prefix(part).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }

    /// Each value's dotted path and its text. Of a list of tables, only the first is given.
    pub fn settings(&self) -> Vec<(String, String)> {
        let mut settings = Vec::new();
        collect_settings(&self.body(), &mut settings);
        settings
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
