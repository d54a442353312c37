//! The flags of the commands that look at results and files.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::Args;

use super::shared::{OutArgs, PlayArgs, RulesArgs, output};
use super::values::parse_setting;
use crate::experiment::{Brief, ReplayRequest, ReportRequest};
use crate::input::parse_count;

#[derive(Args)]
pub(in crate::cli) struct ReplayArgs {
    /// The folder of a run, or a game file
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
    /// The row's variant, in a sweep, a balance or a diff [default: the first]
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// With a game file: the seed [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// With a game file: change one of its values; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse_setting)]
    pub settings: Vec<String>,
    /// Print the game as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(in crate::cli) struct BenchArgs {
    /// The game [default: each one]
    pub game: Option<String>,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub out: OutArgs,
}

#[derive(Args)]
pub(in crate::cli) struct InitArgs {
    /// A built-in game, or an example of a game file: pig, threes, ship, yacht, farkle or ferry
    pub game: String,
    /// The folder to write them in
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Replace files that have been edited
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(in crate::cli) struct CheckArgs {
    /// Rules, zones, game and policy files, or folders of them
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// The rules that zones and policies are tried under [default: the built-in ones, or a
    /// rules.toml or game file that is checked with them]
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(in crate::cli) struct ListArgs {
    /// A game to describe in full
    pub game: Option<String>,
    #[command(flatten)]
    pub rules: RulesArgs,
    /// Print the lists as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(in crate::cli) struct ReportArgs {
    /// Result folders
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    /// A file that ends in .html, or a folder for report.html [default: the one result's own
    /// folder, or results/report]
    #[arg(long, value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// Replace a file that is not such a page or has been edited, or the page of another result
    #[arg(long)]
    pub force: bool,
    /// Write one screen for somebody who will not run the program, as brief.html
    #[arg(long)]
    pub brief: bool,
    /// With --brief: its title [default: the game's]
    #[arg(long, value_name = "TEXT", requires = "brief")]
    pub title: Option<String>,
    /// With --brief: your own notes, as plain text
    #[arg(long, value_name = "FILE", requires = "brief")]
    pub notes: Option<PathBuf>,
}

#[derive(Args)]
pub(in crate::cli) struct StudioArgs {
    /// The folder whose files it shows and saves
    #[arg(value_name = "DIR", default_value = ".")]
    pub folder: PathBuf,
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 6336)]
    pub port: u16,
    /// The address to listen on; give this computer's own to reach it from a phone
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub host: IpAddr,
    /// Only print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
}

impl ReplayArgs {
    pub fn request(self) -> ReplayRequest {
        let Self { folder, game_index, policy, difficulty, variant, seed, settings, .. } = self;
        ReplayRequest { folder, game_index, policy, difficulty, variant, seed, settings }
    }
}

impl ReportArgs {
    pub fn request(self) -> ReportRequest {
        let brief = self.brief.then_some(Brief { title: self.title, notes: self.notes });
        ReportRequest { results: self.folders, output: output(&self.out, self.force), brief }
    }
}
