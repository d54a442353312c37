//! The only code that prints: results to standard output, all else to standard error.

use std::io::{self, ErrorKind, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::input::{Error, Result, grouped};

/// Text from users' files and arguments must not be able to drive the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// A reader that has stopped listening, as `head` does, is no failure.
pub(super) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(printable(text).as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn print_json(value: &serde_json::Value) -> Result<()> {
    print(&format!("{value:#}\n"))
}

pub(super) fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub(super) fn warn(text: &str) {
    remark(&format!("warning: {text}"));
}

/// Drawn only on a terminal, and cleared when it is dropped.
pub(super) fn progress_bar(games: u64) -> ProgressBar {
    let template = "{bar:30} {percent:>3}%  {human_pos} games  {rate}/s  {eta} left";
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&grouped(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(games)
        .with_style(style.with_key("rate", rate))
        .with_finish(ProgressFinish::AndClear)
}

/// As [`progress_bar`], for work that is measured in thousandths.
pub(super) fn share_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed} so far")
        .expect("the template is valid");
    ProgressBar::new(1000).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The arguments as they were typed, quoted for a shell.
pub(super) fn command_line() -> String {
    let is_plain = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./,:=+".contains(c))
    };
    let quoted = |word: String| {
        if is_plain(&word) { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    let words = std::env::args_os().skip(1).map(|word| quoted(word.to_string_lossy().into_owned()));
    words.fold("oddsmith".into(), |line, word| line + " " + &word)
}

/// A line that says what is going on, shown as [`progress_bar`] is. It never redraws itself,
/// which would take time from a benchmark.
pub(super) fn status(text: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}...").expect("the template is valid");
    let line = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    line.set_message(printable(text));
    line
}

/// A flag that Ctrl-C sets from now on. A second Ctrl-C ends the program at once.
pub(super) fn interruption() -> &'static AtomicBool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // A program that embeds this one may have a handler of its own, which then stays.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(super::INTERRUPTED.into());
            }
        });
    });
    &INTERRUPTED
}
