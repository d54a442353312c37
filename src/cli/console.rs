//! The only code that prints: results to standard output, all else to standard error.

use std::io::{self, ErrorKind, Write};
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
pub(super) fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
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
    let template = "{bar:30} {percent:>3}%  {human_pos} games  {pace}";
    let pace = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        if state.elapsed() >= TIME_TO_FIND_PACE {
            let _ = write!(
                out,
                "{}/s  {:#} left",
                grouped(state.per_sec() as u64),
                HumanDuration(state.eta())
            );
        }
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(games)
        .with_style(style.with_key("pace", pace))
        .with_finish(ProgressFinish::AndClear)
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
