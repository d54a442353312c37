//! The text of a file, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

/// A named text, cheap to clone. Its lines end in `\n` alone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    name: Arc<str>,
    text: Arc<str>,
    encoding: &'static Encoding,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.into(), text: text.into(), encoding: UTF_8 }
    }

    pub(super) fn decoded_from(self, encoding: &'static Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// The encoding that the file had on disk.
    pub(super) fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        let span = if self.text.get(span.clone()).is_some() { span } else { 0..0 };
        Place { source: self.clone(), span }
    }
}

/// A range of bytes in a source.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub source: Source,
    pub span: Range<usize>,
}

impl Place {
    /// The place of the bytes `part` within the string `value`, which is written at this place. If
    /// the string has escapes, gives the place of the whole string.
    pub fn of_part(&self, value: &str, part: Range<usize>) -> Self {
        let written = &self.source.text[self.span.clone()];
        // The value begins after up to three quotes and a line end.
        let begins_at =
            |&offset: &usize| written.get(offset..).is_some_and(|rest| rest.starts_with(value));
        match (0..=4).find(begins_at) {
            Some(offset) if !value.is_empty() => {
                let start = self.span.start + offset;
                self.source.place(start + part.start..start + part.end)
            }
            _ => self.clone(),
        }
    }
}

/// The file and the line.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.source.text[..self.span.start].matches('\n').count() + 1;
        write!(f, "{}:{line}", self.source.name)
    }
}
