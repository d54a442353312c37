//! The text of a file, however it was encoded, and places in it.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Error, Result};

const MOST_MEGABYTES: u64 = 4;

/// A named text, cheap to clone. Its lines end in `\n` alone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.replace("\r\n", "\n").replace('\r', "\n").into() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(path, &read_bytes(path)?)
    }

    pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Self> {
        let text =
            decode(bytes).ok_or_else(|| Error::cannot_read(path, "it is not a text file"))?;
        Ok(Self::new(&path.display().to_string(), &text))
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

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (most_bytes, mut bytes) = (MOST_MEGABYTES << 20, Vec::new());
    let read = File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::cannot_read(path, error))? as u64 > most_bytes {
        return Err(Error::cannot_read(
            path,
            format!("it is over the limit of {MOST_MEGABYTES} MB"),
        ));
    }
    Ok(bytes)
}

/// UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252.
fn decode(bytes: &[u8]) -> Option<String> {
    let (encoding, body) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => (encoding, &bytes[mark..]),
        (None, [1..=255, 0, ..]) => (UTF_16LE, bytes),
        (None, [0, 1..=255, ..]) => (UTF_16BE, bytes),
        (None, _) if str::from_utf8(bytes).is_ok() => (encoding_rs::UTF_8, bytes),
        (None, _) => (WINDOWS_1252, bytes),
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(body)?;
    (!text.contains('\0')).then(|| text.into_owned())
}

/// A stretch of a source.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub source: Source,
    pub span: Range<usize>,
}

impl Place {
    /// The place of `part` of `value`, a string that is written here. Where escapes make the two
    /// differ, it is the whole string's.
    pub fn of_part(&self, value: &str, part: Range<usize>) -> Self {
        let written = &self.source.text[self.span.clone()];
        // It follows up to three quotes and a line end.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_encodings_give_the_same_text() {
        let text = "name = \"Café\"";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
            b"name = \"Caf\xe9\"".to_vec(),
        ] {
            assert_eq!(decode(&bytes).as_deref(), Some(text));
        }
    }

    #[test]
    fn binary_files_are_not_text() {
        assert_eq!(decode(b"PK\x03\x04\x14\0\0\0"), None);
    }
}
