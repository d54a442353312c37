//! The command line: flags to a request, and a result to an exit status.

mod advise;
mod args;
mod balance;
mod bench;
mod check;
mod console;
mod entry;
mod init;
mod list;
mod replay;
mod report;
mod review;
mod run;
mod setup;
mod solve;
mod spread;
mod tables;

use std::any::Any;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches};

use crate::games::battlefield::Battlefield;
use crate::games::charlie::Charlie;
use crate::games::choppa::Choppa;
use crate::games::strike::Strike;
use crate::input::{ErrorKind, Result, unknown_name};
use crate::plugin::{CodeEntry, Flag, Flags, Plugin};
use crate::policy::Policy;
use args::{Command, CommandLine};
use entry::{AnyGame, Entry};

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
pub struct Program {
    games: Vec<Box<dyn AnyGame>>,
}

impl Default for Program {
    fn default() -> Self {
        Self { games: Vec::new() }
            .with_game::<Choppa>()
            .with_game::<Strike>()
            .with_game::<Charlie>()
            .with_game::<Battlefield>()
    }
}

impl Program {
    /// Adds a game, in place of any of the same name.
    #[must_use]
    pub fn with_game<G: Plugin>(mut self) -> Self {
        self.games.retain(|game| game.name() != G::NAME);
        self.games.push(Box::new(Entry::<G>::default()));
        self
    }

    /// Adds a policy in Rust that `-p name` plays, and its game if that is new.
    #[must_use]
    pub fn with_policy<G: Plugin>(
        mut self,
        name: &str,
        about: &str,
        policy: impl Policy<G>,
    ) -> Self {
        let mut entries = self.games.iter_mut().map(|game| &mut **game as &mut dyn Any);
        let Some(entry) = entries.find_map(|game| game.downcast_mut::<Entry<G>>()) else {
            return self.with_game::<G>().with_policy(name, about, policy);
        };
        entry.code.retain(|known| known.name != name);
        entry.code.push(CodeEntry::new(name, about, policy));
        self
    }

    /// Carries out the process's arguments. The status is 0 when done, 2 if the input was
    /// refused, 130 if interrupted, and 1 for any other failure.
    pub fn run(self) -> ExitCode {
        let matches = self.command().get_matches();
        let line = CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let Err(error) = self.carry_out(line.command, self.flags_in(&matches)) else {
            return ExitCode::SUCCESS;
        };
        console::remark(&error.to_string());
        ExitCode::from(match error.kind() {
            ErrorKind::Refused => REFUSED,
            ErrorKind::Failed => FAILED,
            ErrorKind::Interrupted => INTERRUPTED,
        })
    }

    fn carry_out(&self, command: Command, flags: Flags) -> Result<()> {
        match command {
            Command::Simulate(args) => self.game(&args.run.game)?.simulate(&args, flags),
            Command::Compare(args) => self.game(&args.long.run.game)?.compare(&args, flags),
            Command::Sweep(args) => self.game(&args.long.run.game)?.sweep(&args, flags),
            Command::Balance(args) => self.game(&args.run.game)?.balance(&args, flags),
            Command::Play(args) => spread::play(self, &args),
            Command::Merge(args) => spread::merge(self, &args),
            Command::Report(args) => report::report(&args),
            Command::Solve(args) => self.game(&args.game)?.solve(&args, flags),
            Command::Advise(args) => self.game(&args.game)?.advise(&args, flags),
            Command::Review(args) => self.game(&args.run.game)?.review(&args, flags),
            Command::Odds(args) => self.game(&args.game)?.odds(&args, flags),
            Command::Replay(args) => replay::replay(self, &args),
            Command::Bench(args) => bench::bench(self, &args, &flags),
            Command::Init(args) => self.game(&args.game)?.init(&args),
            Command::Check(args) => check::check(self, &args),
            Command::List(args) => list::list(self, &args),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut self.command(), "oddsmith", &mut script);
                console::print_bytes(&script)
            }
        }
    }

    fn game(&self, name: &str) -> Result<&dyn AnyGame> {
        let game = self.games.iter().find(|game| game.name() == name).map(|game| &**game);
        game.ok_or_else(|| unknown_name("game", name, self.games.iter().map(|game| game.name())))
    }

    /// The games' own flags, each once, with the first game that has it.
    fn game_flags(&self, of_positions: bool) -> Vec<(&'static str, Flag)> {
        let all = self
            .games
            .iter()
            .flat_map(|game| game.flags(of_positions).into_iter().map(|f| (game.name(), f)));
        let mut flags: Vec<_> = all.collect();
        flags.sort_by_key(|(_, flag)| flag.name);
        flags.dedup_by_key(|(_, flag)| flag.name);
        flags
    }

    /// The commands, with the games' own flags on those that play games.
    fn command(&self) -> clap::Command {
        let as_argument = |(game, flag): (&str, Flag)| {
            let help = format!("{game}: {}", flag.help);
            Arg::new(flag.name)
                .long(flag.name)
                .value_name(flag.value_name)
                .allow_negative_numbers(true)
                .help(help)
        };
        CommandLine::command().mut_subcommands(|command| {
            let has = |id: &str| command.get_arguments().any(|argument| argument.get_id() == id);
            let flags = if has("seed") { self.game_flags(has("position")) } else { Vec::new() };
            command.args(flags.into_iter().map(as_argument))
        })
    }

    fn flags_in(&self, matches: &ArgMatches) -> Flags {
        let given = |(_, flag): (&str, Flag)| {
            let value = matches.subcommand()?.1.try_get_one::<String>(flag.name).ok()??;
            Some((flag.name.to_owned(), value.clone()))
        };
        Flags(self.game_flags(true).into_iter().filter_map(given).collect())
    }
}
