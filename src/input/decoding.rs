//! Reads a file as text, whatever its encoding.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use super::{Error, Result, Source, check_confinement};

pub(crate) const MAX_MEGABYTES: u64 = 4;

/// The top-level domain given to the detector as a hint. A few accents are too little to guess
/// from, and this makes it prefer Western European encodings.
const ENCODING_HINT: &[u8] = b"uk";

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(path, &read_bytes(path)?)
    }

    /// For a text that is not read from a file, and is held to the same limit.
    pub fn of_limited_size(name: &str, text: &str) -> Result<Self> {
        check_size(Path::new(name), text.len()).map(|()| Self::new(name, text))
    }

    pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, encoding, is_malformed) =
            detector.guess(Some(ENCODING_HINT), Utf8Detection::Allow).decode(bytes);
        if text.contains('\0') {
            let cause = "it is not a text file, or it is UTF-16 without a byte-order mark";
            return Err(Error::cannot_read(path, cause).hint("save text as UTF-8"));
        }
        if is_malformed {
            let line = text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
            let cause = format!("line {line} is not valid {}", encoding.name());
            return Err(Error::cannot_read(path, cause).hint("save it as UTF-8"));
        }
        Ok(Self::new(&path.display().to_string(), &text).decoded_from(encoding))
    }

    /// A warning that says which encoding was guessed, unless the file is Unicode.
    pub fn notice(&self) -> Option<String> {
        // The output encoding of UTF-16 is UTF-8, and that of a legacy encoding is itself.
        (self.encoding().output_encoding() != UTF_8).then(|| {
            format!(
                "{} is not Unicode, so its encoding was taken to be {}. If names look wrong, save it as UTF-8.",
                file_name(Path::new(self.name())),
                self.encoding().name()
            )
        })
    }
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    check_confinement(path)?;
    let (max_bytes, mut bytes) = (MAX_MEGABYTES << 20, Vec::new());
    let read = File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    check_size(path, read.map_err(|error| Error::cannot_read(path, error))?).map(|()| bytes)
}

pub(super) fn check_size(path: &Path, bytes: usize) -> Result<()> {
    match bytes as u64 > MAX_MEGABYTES << 20 {
        true => {
            Err(Error::cannot_read(path, format!("it is over the limit of {MAX_MEGABYTES} MB")))
        }
        false => Ok(()),
    }
}

/// The file's name without its folder. Warnings are stored with results, and must not reveal the
/// user's folders.
pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> Result<Source> {
        Source::decode(Path::new("/home/me/x.toml"), bytes)
    }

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
        ] {
            let source = decode(&bytes).unwrap();
            assert_eq!((source.text(), source.notice()), (text, None));
        }
        let western = decode(b"name = \"Caf\xe9\"").unwrap();
        assert_eq!(western.text(), text);
        let notice = western.notice().unwrap();
        assert!(notice.starts_with("x.toml is not Unicode") && notice.contains("windows-1252"));
        for unmarked in [little, big] {
            assert!(decode(&unmarked).unwrap_err().cause().contains("without a byte-order mark"));
        }
    }

    #[test]
    fn binary_files_are_not_text() {
        assert!(decode(b"PK\x03\x04\x14\0\0\0").unwrap_err().cause().contains("not a text file"));
    }
}
