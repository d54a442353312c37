//! The commands and their flags.

mod running;
mod shared;
mod solving;
mod tools;
mod values;

use clap::{Parser, Subcommand};

pub(super) use running::{
    BalanceArgs, CompareArgs, DiffArgs, LongRunArgs, MergeArgs, PlannedArgs, SweepArgs,
};
pub(super) use shared::GameFlags;
pub(super) use solving::{AdviseArgs, OddsArgs, ReviewArgs, SolveArgs, check_game_index};
pub(super) use tools::{
    BenchArgs, CheckArgs, InitArgs, ListArgs, ReplayArgs, ReportArgs, StudioArgs,
};

/// A Monte Carlo strategy analyser and solver for tabletop games
#[derive(Parser)]
#[command(name = "oddsmith", version, max_term_width = 100)]
pub(super) struct CommandLine {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Open the studio in a browser: edit rules and see the odds move, or play with a tutor
    Studio(StudioArgs),
    /// How often does this policy win, and how do the games end?
    Simulate(LongRunArgs),
    /// Which of these policies is better, by how much, and how sure is that?
    Compare(CompareArgs),
    /// How does the result move with this rule, table entry or policy parameter?
    Sweep(SweepArgs),
    /// What is the smallest change to the tables that gives the win rates I want?
    Balance(BalanceArgs),
    /// What did my change do?
    Diff(DiffArgs),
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
