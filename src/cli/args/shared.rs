//! The flags that many commands have.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;

use super::values::{parse_games, parse_setting};
use crate::experiment::{Destination, MAX_THREADS, Output, Play};
use crate::run::Engine;

/// The values of the games' own flags, by name.
pub(in crate::cli) type GameFlags = BTreeMap<String, String>;

#[derive(Args)]
pub(in crate::cli) struct PlayArgs {
    /// A built-in name or a policy file; repeatable
    ///
    /// `+` lays parts over it (balanced+keep/rush), `*` is all of a folder (balanced+keep/*),
    /// `:` sets a parameter (balanced:hurry_below=4), and `,` seats a table (textbook,random).
    #[arg(short, long = "policy", value_name = "POLICY")]
    pub policies: Vec<String>,
    /// Games for each row, such as 1000000, 1_000_000, 1e6 or 1M
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_games, allow_negative_numbers = true)]
    pub games: Option<u64>,
    /// A difficulty, several with commas, or `all` [default: all for simulate and diff, else normal]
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
pub(in crate::cli) struct MachineArgs {
    /// How many threads play; the results do not depend on it [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64), allow_negative_numbers = true)]
    pub threads: Option<u16>,
    /// How games are played; the results do not depend on it
    #[arg(long, value_enum, default_value_t)]
    pub engine: Engine,
    /// Print the result as JSON instead of tables
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(in crate::cli) struct RulesArgs {
    /// A rules file [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// choppa: the zones from a spreadsheet (CSV, TSV, xlsx, xlsm or ods), in place of those in the rules
    #[arg(long, value_name = "FILE")]
    pub zones: Option<PathBuf>,
    /// Change one value of the rules, by its dotted path; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse_setting)]
    pub settings: Vec<String>,
}

#[derive(Args)]
pub(in crate::cli) struct OutArgs {
    /// The folder to write to [default: one under results/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace a different, edited or unfinished result in the folder
    #[arg(long)]
    pub force: bool,
}

impl RulesArgs {
    pub fn play(&self, game: &str) -> Play {
        let Self { rules, zones, settings } = self;
        Play {
            rules: rules.clone(),
            zones: zones.clone(),
            settings: settings.clone(),
            ..Play::new(game)
        }
    }
}

impl PlayArgs {
    pub fn play(&self, game: &str, flags: &GameFlags) -> Play {
        Play {
            flags: flags.clone(),
            policies: self.policies.clone(),
            difficulty: self.difficulty.clone(),
            games: self.games,
            seed: self.seed,
            threads: self.machine.threads(),
            ..self.rules.play(game)
        }
    }
}

impl MachineArgs {
    pub fn threads(self) -> Option<usize> {
        self.threads.map(usize::from)
    }
}

impl OutArgs {
    pub fn output(&self) -> Output {
        output(&self.out, self.force)
    }
}

pub(super) fn output(out: &Option<PathBuf>, force: bool) -> Output {
    let destination = out.clone().map_or(Destination::DefaultFolder, Destination::Folder);
    Output { destination, force, ..Output::default() }
}
