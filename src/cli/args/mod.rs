//! The commands and their flags.

mod running;
mod solving;
mod tools;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::input::Setting;
use crate::store::{flag, recorded_name};
pub(super) use running::{
    BalanceArgs, CompareArgs, LongRunArgs, MergeArgs, OutArgs, PartArgs, PlannedArgs, RunArgs,
    SweepArgs,
};
pub(super) use solving::{AdviseArgs, Method, OddsArgs, ReviewArgs, SolveArgs};
pub(super) use tools::{BenchArgs, CheckArgs, InitArgs, ListArgs, ReplayArgs, ReportArgs};
pub(super) use values::MOST_GAMES;
use values::parse_games;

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
    Simulate(LongRunArgs),
    /// Which of these policies is better, by how much, and how sure is that?
    Compare(CompareArgs),
    /// How does the result move with this rule, table entry or policy parameter?
    Sweep(SweepArgs),
    /// What is the smallest change to the tables that gives the win rates I want?
    Balance(BalanceArgs),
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
    /// Make one offline HTML page for these results
    Report(ReportArgs),
    /// Play a run, or a shard of it, from the folder that --plan wrote
    Play(PlannedArgs),
    /// Make one result from the shards of a run
    Merge(MergeArgs),
    /// How fast does it play here?
    Bench(BenchArgs),
    /// Write editable copies of a game's built-in rules, zones and policies
    Init(InitArgs),
    /// Are these rules, zones and policy files valid?
    Check(CheckArgs),
    /// Which games, policies, variables and settings are there?
    List(ListArgs),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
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
    #[command(flatten)]
    pub machine: MachineArgs,
}

#[derive(Args, Clone, Copy)]
pub(super) struct MachineArgs {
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
    /// choppa: the zones from a spreadsheet (CSV, TSV, xlsx or ods), in place of those in the rules
    #[arg(long, value_name = "FILE")]
    pub zones: Option<PathBuf>,
    /// Change one value of the rules, by its dotted path; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<Setting>,
}

impl MachineArgs {
    pub fn threads(&self) -> usize {
        let all_cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(all_cores, usize::from)
    }
}

impl RulesArgs {
    pub fn are_given(&self) -> bool {
        self.rules.is_some() || self.zones.is_some() || !self.settings.is_empty()
    }

    /// As they would be typed.
    pub fn words(&self) -> Vec<String> {
        let files = [("--rules", &self.rules), ("--zones", &self.zones)]
            .into_iter()
            .filter_map(|(name, path)| Some(flag(name, &recorded_name(path.as_ref()?))));
        let settings = self.settings.iter().map(|setting| flag("--set", &setting.to_string()));
        files.chain(settings).flatten().collect()
    }
}
