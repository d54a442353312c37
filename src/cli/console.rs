//! The only code that prints: results to standard output, all else to standard error.

use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::engine::Cancel;
use crate::input::{Error, Result, grouped};
use crate::store::shell_line;

/// The first games fill tables, and their pace says little about the rest.
const TIME_TO_FIND_PACE: Duration = Duration::from_millis(300);

/// Text from users' files and arguments must not be able to drive the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// A reader that has stopped listening, as `head` does, is no failure.
fn print_raw(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn print_bytes(bytes: &[u8]) -> Result<()> {
    print_raw(|out| out.write_all(bytes))
}

/// For text that is too long to hold in memory. Each write must be of whole characters.
pub(super) fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    print_raw(|out| write(&mut Printable(out)))
}

struct Printable<'a>(&'a mut dyn Write);

impl Write for Printable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(printable(&String::from_utf8_lossy(bytes)).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(super) fn print(text: &str) -> Result<()> {
    print_bytes(printable(text).as_bytes())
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
    resumed_bar(0, games)
}

/// As [`progress_bar`]. The games that were played `before` count as done, but not towards the pace.
pub(super) fn resumed_bar(before: u64, games: u64) -> ProgressBar {
    let template = "{bar:30} {percent:>3}%  {human_pos} games  {pace}";
    let pace = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&pace(before..state.pos(), games, state.elapsed()));
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(games)
        .with_style(style.with_key("pace", pace))
        .with_position(before)
        .with_finish(ProgressFinish::AndClear)
}

/// The rate and the time left, where the `played` games of `all` took `elapsed`.
fn pace(played: Range<u64>, all: u64, elapsed: Duration) -> String {
    if elapsed < TIME_TO_FIND_PACE || played.is_empty() {
        return String::new();
    }
    let rate = (played.end - played.start) as f64 / elapsed.as_secs_f64();
    let left = Duration::from_secs((all.saturating_sub(played.end) as f64 / rate).min(1e15) as u64);
    format!("{}/s  {:#} left", grouped(rate as u64), HumanDuration(left))
}

/// A path as a word of a command, which no shell and no flag will take for anything else.
pub(super) fn path_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    shell_line([if text.starts_with('-') { format!("./{text}") } else { text.into() }])
}

/// As [`progress_bar`], for games whose number is not known beforehand.
pub(super) fn counter(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}: {human_pos} games in {elapsed}")
        .expect("the template is valid");
    ProgressBar::no_length()
        .with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// As [`progress_bar`], for work that is measured in thousandths.
pub(super) fn share_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed} so far")
        .expect("the template is valid");
    ProgressBar::new(1000).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The command as it was typed and quoted for a shell, less `--force` and `--resume`.
pub(super) fn command_line() -> String {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    format!("oddsmith {}", shell_line(words.filter(|word| word != "--force" && word != "--resume")))
}

/// For work that stopped with a checkpoint in place. The program is named as it was started.
pub(super) fn how_to_resume() -> String {
    let program =
        shell_line(std::env::args_os().next().map(|name| name.to_string_lossy().into_owned()));
    format!(
        "the work so far is saved; to go on: {} --resume",
        command_line().replacen("oddsmith", &program, 1)
    )
}

/// A line that says what is going on, shown as [`progress_bar`] is. It never redraws itself,
/// which would take time from a benchmark.
pub(super) fn status(text: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}...").expect("the template is valid");
    let line = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    line.set_message(printable(text));
    line
}

/// Ctrl-C and SIGTERM cancel this from now on. A second Ctrl-C ends the program at once.
pub(super) fn interruption() -> &'static Cancel {
    static INTERRUPTED: OnceLock<Cancel> = OnceLock::new();
    INTERRUPTED.get_or_init(|| {
        let interrupted = Arc::new(AtomicBool::new(false));
        // Without these a signal kills the program, which checkpoints allow for too.
        let _ = flag::register_conditional_shutdown(
            SIGINT,
            super::INTERRUPTED.into(),
            interrupted.clone(),
        );
        let _ = [SIGINT, SIGTERM].map(|signal| flag::register(signal, interrupted.clone()));
        interrupted.into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_from_before_a_resume_do_not_count_towards_the_pace() {
        assert_eq!(
            pace(1_000_000..1_002_000, 1_032_000, Duration::from_secs(2)),
            "1,000/s  30s left"
        );
    }
}
