//! A TOML file with the header that every stored file has: its format and its game.

use toml_edit::{Item, Value};

use super::{Error, Field, Result, Source, lookalikes};

/// The format of every file that this version writes, and the newest that it reads.
pub(crate) const FORMAT: i64 = 1;

/// The keys of a rules file that describe the file and are not rules.
pub(crate) const RULES_HEADER: &[&str] = &["format", "game", "stand_in"];

pub(crate) fn check_format(format: i64) -> Result<()> {
    match format {
        FORMAT => Ok(()),
        ..FORMAT => Err(Error::refusal(format!("there is no format {format}; the first is 1"))),
        _ => Err(Error::refusal(format!(
            "this file is in format {format}, and this version reads up to format {FORMAT}"
        ))
        .hint("install a newer oddsmith")),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Document {
    source: Source,
    root: Item,
}

impl Document {
    pub fn parse(source: Source) -> Result<Self> {
        let parsed = toml_edit::Document::parse(source.text()).map_err(|error| {
            let span = error.span().unwrap_or_default();
            lookalikes::diagnose(&source, span.start).unwrap_or_else(|| {
                Error::refusal(format!("not valid TOML: {}", error.message()))
                    .at(&source.place(span))
            })
        })?;
        let document = Self { root: parsed.into_item(), source };
        let format = document.root(&[]).get("format").map_err(|error| {
            error.hint(format!("rules and policy files begin with `format = {FORMAT}`"))
        })?;
        check_format(format.whole(i64::MIN..=i64::MAX)?).map_err(|e| e.at(&format.place()))?;
        Ok(document)
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The file's top-level table. The keys in `header` are always allowed in it.
    pub fn root(&self, header: &'static [&'static str]) -> Field<'_> {
        Field::root(&self.source, &self.root, header)
    }

    /// The `game` line.
    pub fn game(&self) -> Result<Field<'_>> {
        self.root(&[]).get("game")
    }

    pub fn expect_game(&self, game: &str) -> Result<()> {
        let field = self.game()?;
        match field.text()? {
            named if named == game => Ok(()),
            named => Err(Error::refusal(format!("this file is for `{named}`, not `{game}`"))
                .at(&field.place())),
        }
    }

    /// A digest of the keys and values in order, which comments and spacing do not change.
    pub fn digest(&self) -> String {
        let mut canonical = String::new();
        write_canonical(&self.root, &mut canonical);
        blake3::hash(canonical.as_bytes()).to_string()
    }
}

fn write_canonical(item: &Item, out: &mut String) {
    let quoted = |text: &str| format!("{}:{text}", text.len());
    if let Some(table) = item.as_table_like() {
        out.push('{');
        for (key, child) in table.iter() {
            out.push_str(&quoted(key));
            write_canonical(child, out);
        }
        out.push('}');
    } else if item.is_array() || item.is_array_of_tables() {
        out.push('[');
        (0..).map_while(|index| item.get(index)).for_each(|child| write_canonical(child, out));
        out.push(']');
    } else {
        out.push_str(&match item.as_value() {
            Some(Value::String(text)) => format!("'{}", quoted(text.value())),
            Some(Value::Integer(number)) => format!("={};", number.value()),
            Some(Value::Float(number)) => format!("={};", number.value()),
            Some(Value::Boolean(flag)) => format!("={};", flag.value()),
            _ => format!("={item};"),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digest(body: &str) -> String {
        Document::parse(Source::new("x", &format!("format = 1\n{body}"))).unwrap().digest()
    }

    #[test]
    fn the_digest_follows_the_values_and_not_the_layout() {
        let plain = digest("a = { b = 1, c = ['x'] }");
        assert_eq!(plain, digest("# note\r\n[a]\r\nb=1\r\nc = [ \"x\", ]"));
        assert_ne!(plain, digest("a = { b = 2, c = ['x'] }"));
        assert_ne!(plain, digest("a = { b = '1', c = ['x'] }"));
    }
}
