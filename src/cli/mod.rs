//! The command line: flags to a request, and a result to text and an exit status.

mod args;
mod commands;
mod console;
mod progress;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::engine::Cancel;
use crate::experiment::Workspace;
use crate::input::ErrorKind;
use crate::plugin::{Flag, Plugin};
use crate::policy::Policy;
use crate::store::shell_line;
use args::{CommandLine, GameFlags};
use commands::Commands;
use progress::Display;

const FAILED: u8 = 1;
const REFUSED: u8 = 2;
const INTERRUPTED: u8 = 130;

/// The whole command line, with the built-in games and any games and policies added to it.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     oddsmith::Program::default().run()
/// }
/// ```
#[derive(Default)]
pub struct Program(Workspace);

impl Program {
    /// Adds a game, in place of any of the same name.
    #[must_use]
    pub fn with_game<G: Plugin>(self) -> Self {
        Self(self.0.with_game::<G>())
    }

    /// Adds a policy in Rust that `-p name` plays, and its game if that is new.
    #[must_use]
    pub fn with_policy<G: Plugin>(self, name: &str, about: &str, policy: impl Policy<G>) -> Self {
        Self(self.0.with_policy(name, about, policy))
    }

    /// Carries out the process's arguments. The status is 0 when done, 2 if the input was
    /// refused, 130 if interrupted, and 1 for any other failure.
    pub fn run(self) -> ExitCode {
        self.run_with(std::env::args_os()).into()
    }

    /// As [`Program::run`], for these arguments, the first of which is the program's name.
    pub fn run_with(self, arguments: impl IntoIterator<Item = OsString>) -> u8 {
        let arguments: Vec<_> = arguments.into_iter().collect();
        let matches = self.command().get_matches_from(&arguments);
        let line = CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let given = matches.subcommand().expect("a command is required").1;
        let display = Arc::new(Display::new(matches!(given.try_get_one("json"), Ok(Some(true)))));
        let observer = display.clone();
        let workspace = self.0.clone().on_progress(move |progress| observer.show(progress));
        let workspace = workspace.cancelled_by(cancel_on_signals());
        let engine = given.try_get_one("engine").ok().flatten().copied();
        let workspace = engine.into_iter().fold(workspace, Workspace::with_engine);

        let commands =
            Commands { workspace: &workspace, display: &display, flags: &self.flags_in(given) };
        let Err(mut error) = commands.carry_out(line.command, |shell| self.completions(shell))
        else {
            return 0;
        };
        if error.is_work_saved() && given.try_get_one::<bool>("resume").is_ok() {
            error = error.hint(how_to_resume(&arguments));
        }
        console::remark(&error.to_string());
        match error.kind() {
            ErrorKind::Refused => REFUSED,
            ErrorKind::Failed => FAILED,
            ErrorKind::Interrupted => INTERRUPTED,
        }
    }

    fn completions(&self, shell: clap_complete::Shell) -> Vec<u8> {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut self.command(), "oddsmith", &mut script);
        script
    }

    /// The games' own flags, each once, with a line of help for each game that has it.
    fn game_flags(&self, of_positions: bool) -> BTreeMap<&'static str, (Flag, Vec<String>)> {
        let mut flags = BTreeMap::new();
        for game in self.0.game_types() {
            for &flag in
                game.flags.iter().chain(game.position_flags.iter().filter(|_| of_positions))
            {
                let whose = if game.is_from_file() { "game files" } else { game.name };
                let (_, help) = flags.entry(flag.name).or_insert((flag, Vec::new()));
                help.push(format!("{whose}: {}", flag.help));
            }
        }
        flags
    }

    /// The commands, with the games' own flags on those that play games.
    fn command(&self) -> clap::Command {
        let as_argument = |(flag, help): (Flag, Vec<String>)| {
            let argument = Arg::new(flag.name).long(flag.name).value_name(flag.value_name);
            argument.allow_negative_numbers(true).help(help.join("\n"))
        };
        CommandLine::command().mut_subcommands(|command| {
            let has = |id: &str| command.get_arguments().any(|argument| argument.get_id() == id);
            let flags =
                if has("games") { self.game_flags(has("position")) } else { BTreeMap::new() };
            command.args(flags.into_values().map(as_argument))
        })
    }

    fn flags_in(&self, given: &ArgMatches) -> GameFlags {
        let value =
            |name: &str| Some((name.to_owned(), given.try_get_one::<String>(name).ok()??.clone()));
        self.game_flags(true).into_keys().filter_map(value).collect()
    }
}

/// Ctrl-C and SIGTERM cancel the token from now on. A second Ctrl-C ends the program at once.
fn cancel_on_signals() -> Cancel {
    let interrupted = Arc::new(AtomicBool::new(false));
    // Without these a signal kills the program, which checkpoints allow for too.
    let _ = flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), interrupted.clone());
    let _ = [SIGINT, SIGTERM].map(|signal| flag::register(signal, interrupted.clone()));
    interrupted.into()
}

/// The command as it was typed, with `--resume` in place of `--force`.
fn how_to_resume(arguments: &[OsString]) -> String {
    let words = arguments.iter().map(|word| word.to_string_lossy().into_owned());
    let command = shell_line(words.filter(|word| word != "--force" && word != "--resume"));
    format!("the work so far is saved; to go on: {command} --resume")
}
