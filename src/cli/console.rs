//! The only code that prints: results to standard output, all else to standard error.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use crate::experiment::Render;
use crate::input::{Error, Result};

/// Text from users' files and arguments must not be able to drive the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Standard output. A reader that has stopped listening, as `head` does, is no failure.
struct Stdout(BufWriter<StdoutLock<'static>>);

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Each write must be of whole characters.
impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = printable(&String::from_utf8_lossy(bytes));
        unless_closed(self.0.write_all(text.as_bytes())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

fn print_with(write: impl FnOnce(&mut Stdout) -> Result<()>) -> Result<()> {
    let mut out = Stdout(BufWriter::new(io::stdout().lock()));
    write(&mut out).and_then(|()| out.flush().map_err(Error::unwritten))
}

pub(super) fn show(answer: &dyn Render, as_json: bool) -> Result<()> {
    print_with(|out| if as_json { answer.write_json(out) } else { answer.write_text(out) })
}

pub(super) fn print(text: &str) -> Result<()> {
    print_with(|out| out.write_all(text.as_bytes()).map_err(Error::unwritten))
}

/// For the program's own scripts, whose tabs must stay.
pub(super) fn print_script(script: &[u8]) -> Result<()> {
    print_with(|out| unless_closed(out.0.write_all(script)).map_err(Error::unwritten))
}

pub(super) fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}
