//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::input::{Setting, grouped, parse_count};

const MOST_GAMES: u64 = 1_000_000_000_000;
const MOST_THREADS: i64 = 1024;

/// A Monte Carlo strategy analyser and solver for tabletop games
#[derive(Parser)]
#[command(name = "oddsmith", version, max_term_width = 100)]
pub(super) struct CommandLine {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// How often does this policy win, and how do the games end?
    Simulate(RunArgs),
    /// Which of these policies is better, by how much, and how sure is that?
    Compare(RunArgs),
    /// What is the best strategy, and what is it worth?
    Solve(SolveArgs),
    /// What should I do in this position, and what does each other choice cost?
    Advise(AdviseArgs),
    /// Where does this policy lose most against a solved one?
    Review(ReviewArgs),
    /// What are the exact odds of a turn's final hand under each way of keeping dice?
    Odds(OddsArgs),
    /// What happened in one game of a run, and which policy rule made each choice?
    Replay(ReplayArgs),
    /// How fast does it play here?
    Bench(BenchArgs),
    /// Write editable copies of a game's built-in rules and policies
    Init(InitArgs),
    /// Are these rules and policy files valid?
    Check(CheckArgs),
    /// Which games, policies, variables and settings are there?
    List(ListArgs),
}

#[derive(Args)]
pub(super) struct RunArgs {
    /// The game; `list` shows them
    pub game: String,
    #[command(flatten)]
    pub play: PlayArgs,
    /// The folder for the results [default: one under results/, named after the run]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also write games.csv, with one row a game
    #[arg(long)]
    pub per_game: bool,
    /// Replace a different run's results in the folder
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct SolveArgs {
    /// The game
    pub game: String,
    /// [default: exact if that fits the budget, else learn, else tune]
    #[arg(long)]
    pub method: Option<Method>,
    /// `win`; in a solo game also a measure such as `survivors` or `score`, or a victory level
    #[arg(long, value_name = "NAME", default_value = "win")]
    pub objective: String,
    /// The time to spend, such as 90s or 10m [default: 5m, or 1m to tune]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<f64>,
    /// The work to spend on learn or tune, which gives the same policy on any machine
    #[arg(long, value_name = "N", value_parser = parse_steps, conflicts_with = "time")]
    pub steps: Option<u64>,
    /// The memory that an exact solution may take, in gigabytes
    #[arg(long, value_name = "GB", default_value_t = 4.0, value_parser = parse_gigabytes)]
    pub memory: f64,
    /// Which exact solver: `general`, or for choppa `zones` [default: the quickest]
    #[arg(long, value_name = "NAME")]
    pub solver: Option<String>,
    /// An opponent to tune against; repeatable [default: the policy that is being tuned]
    #[arg(long, value_name = "POLICY")]
    pub against: Vec<String>,
    #[command(flatten)]
    pub play: PlayArgs,
    /// The folder for the solution [default: one under results/, named after it]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Go on with the unfinished solution in the folder
    #[arg(long, conflicts_with = "force")]
    pub resume: bool,
    /// Replace a different or unfinished solution in the folder
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Method {
    /// The best play, with a bound on the error
    Exact,
    /// A policy learned from its own games
    Learn,
    /// The best parameters for the policy file that -p names
    Tune,
}

#[derive(Args)]
pub(super) struct AdviseArgs {
    /// The game
    pub game: String,
    /// A position file
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    pub position: Option<PathBuf>,
    /// The folder of a run, in one of whose games the position arose
    #[arg(long, value_name = "DIR", requires_all = ["game_index", "choice"], conflicts_with_all = ["rules", "settings"])]
    pub replay: Option<PathBuf>,
    /// With --replay: the game
    #[arg(long, value_name = "I", value_parser = parse_count, requires = "replay")]
    pub game_index: Option<u64>,
    /// With --replay: the choice, as `replay` numbers it
    #[arg(long, value_name = "N", requires = "replay")]
    pub choice: Option<usize>,
    /// With --replay: the row's policy, as the results name it [default: the first]
    #[arg(long, value_name = "POLICY", requires = "replay")]
    pub row: Option<String>,
    /// With --replay: write the position to a new file
    #[arg(long, value_name = "FILE", requires = "replay")]
    pub save_position: Option<PathBuf>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub(super) struct ReviewArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// The solved policy to judge by; a second -p does the same [default: expert]
    #[arg(long, value_name = "POLICY")]
    pub against: Option<String>,
}

#[derive(Args)]
pub(super) struct OddsArgs {
    /// The game
    pub game: String,
    /// A position file [default: the start of the first turn]
    #[arg(long, value_name = "FILE")]
    pub position: Option<PathBuf>,
    #[command(flatten)]
    pub play: PlayArgs,
    /// The folder for the tables, which replace any of the same name
    #[arg(long, value_name = "DIR", default_value = "results/odds")]
    pub out: PathBuf,
}

#[derive(Args)]
pub(super) struct PlayArgs {
    /// A built-in name or a policy file; repeatable
    ///
    /// `+` lays parts over it (balanced+keep/rush), `*` is all of a folder (balanced+keep/*),
    /// `:` sets a parameter (balanced:hurry_below=4), and `,` seats a table (textbook,random).
    #[arg(short, long = "policy", value_name = "POLICY")]
    pub policies: Vec<String>,
    /// Games for each row, such as 1000000, 1_000_000, 1e6 or 1M
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_games, allow_negative_numbers = true)]
    pub games: Option<u64>,
    /// A difficulty, several with commas, or `all` [default: all for simulate, else normal]
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
    #[command(flatten)]
    pub rules: RulesArgs,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1, allow_negative_numbers = true)]
    pub seed: u64,
    /// How many threads play; the results do not depend on it [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS), allow_negative_numbers = true)]
    threads: Option<u16>,
    /// Print the result as JSON instead of tables
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct RulesArgs {
    /// A rules file [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Change one value of the rules, by its dotted path; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<Setting>,
}

#[derive(Args)]
pub(super) struct ReplayArgs {
    /// The folder of a run
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The game, counted from 0; victory_levels.csv has an example of each ending
    #[arg(long, value_name = "I", value_parser = parse_count, allow_negative_numbers = true)]
    pub game_index: u64,
    /// The row's policy, as the results name it [default: the first]
    #[arg(short, long)]
    pub policy: Option<String>,
    /// The row's difficulty [default: normal if the run has it, else the first]
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
    /// Print the game as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct BenchArgs {
    /// The game [default: each one]
    pub game: Option<String>,
    #[command(flatten)]
    pub play: PlayArgs,
    /// The folder for bench.csv, which replaces any that is there
    #[arg(long, value_name = "DIR", default_value = "results/bench")]
    pub out: PathBuf,
}

#[derive(Args)]
pub(super) struct InitArgs {
    /// The game
    pub game: String,
    /// The folder to write them in
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Replace files that have been edited
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct CheckArgs {
    /// Rules and policy files, or folders of them
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// The rules that policies are tried under [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct ListArgs {
    /// A game to describe in full
    pub game: Option<String>,
    #[command(flatten)]
    pub rules: RulesArgs,
    /// Print the lists as JSON
    #[arg(long)]
    pub json: bool,
}

impl PlayArgs {
    pub fn threads(&self) -> usize {
        let all_cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(all_cores, usize::from)
    }
}

impl RulesArgs {
    pub fn are_given(&self) -> bool {
        self.rules.is_some() || !self.settings.is_empty()
    }
}

fn parse_games(text: &str) -> Result<u64, String> {
    match parse_count(text)? {
        0 => Err("at least one game must be played".into()),
        games if games > MOST_GAMES => Err(format!("the limit is {} games", grouped(MOST_GAMES))),
        games => Ok(games),
    }
}

/// In seconds.
fn parse_time(text: &str) -> Result<f64, String> {
    let seconds = humantime::parse_duration(text)
        .map_err(|error| format!("{error}; write it as 90s or 10m"))?
        .as_secs_f64();
    if seconds > 0.0 { Ok(seconds) } else { Err("some time is needed".into()) }
}

fn parse_steps(text: &str) -> Result<u64, String> {
    Some(parse_count(text)?)
        .filter(|steps| (1..=MOST_GAMES).contains(steps))
        .ok_or_else(|| format!("it must be from 1 to {}", grouped(MOST_GAMES)))
}

fn parse_gigabytes(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|gigabytes| (1e-3..=1e6).contains(gigabytes))
        .ok_or_else(|| "it must be a number from 0.001 to a million".into())
}
