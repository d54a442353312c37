//! Digests of files. Git may give a text file Windows line ends, and that is no change to it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use crate::input::{Error, Result, check_confinement};

/// A page carries its own digest here, so that an edited one is known wherever it lies.
const PAGE_MARK: &str = "data-made-by=\"oddsmith\"";
const PAGE_DIGEST: &str = " data-digest=\"";

/// A device or a pipe in a file's place might never end.
pub(super) fn open(path: &Path) -> Result<File> {
    check_confinement(path)?;
    match path.metadata() {
        Ok(about) if !about.is_file() => Err(Error::cannot_read(path, "it is not a plain file")),
        _ => File::open(path).map_err(|error| Error::cannot_read(path, error)),
    }
}

pub(super) fn digest(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}

/// Passes bytes on to a writer, and keeps their digest.
pub(super) struct Digesting<W> {
    out: W,
    hasher: blake3::Hasher,
}

impl<W> Digesting<W> {
    pub fn new(out: W) -> Self {
        Self { out, hasher: blake3::Hasher::new() }
    }

    pub fn digest(&self) -> String {
        self.hasher.finalize().to_string()
    }
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Ends the last line of `text` with `\n`, if it ends with `\r\n`.
pub(super) fn end_in_newline(text: &mut Vec<u8>) {
    if text.ends_with(b"\r\n") {
        text.remove(text.len() - 2);
    }
}

/// Whether the file has this digest, as it is or with `\n` for each `\r\n`.
pub(super) fn has_digest(path: &Path, expected: &str) -> Result<bool> {
    let failed = |error| Error::cannot_read(path, error);
    let mut hasher = blake3::Hasher::new();
    if hasher.update_reader(open(path)?).map_err(failed)?.finalize().to_string() == expected {
        return Ok(true);
    }
    let (mut lines, mut line) = (BufReader::new(open(path)?), Vec::new());
    hasher.reset();
    while lines.read_until(b'\n', &mut line).map_err(failed)? > 0 {
        end_in_newline(&mut line);
        hasher.update(&line);
        line.clear();
    }
    Ok(hasher.finalize().to_string() == expected)
}

/// The page, with its digest in its first tag.
pub(crate) fn sign_page(html: &str) -> String {
    html.replacen(PAGE_MARK, &format!("{PAGE_MARK}{PAGE_DIGEST}{}\"", digest(html.as_bytes())), 1)
}

/// Whether the file is a page that [`sign_page`] made and nobody has edited.
pub(super) fn is_untouched_page(path: &Path) -> bool {
    let check = || {
        let mut html = String::new();
        open(path).ok()?.read_to_string(&mut html).ok()?;
        let (before, rest) = html.split_once(PAGE_DIGEST)?;
        let (stated, after) = rest.split_once('"')?;
        Some(digest([before, after].concat().replace("\r\n", "\n").as_bytes()) == stated)
    };
    path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("html")) && check() == Some(true)
}
