//! The flags of the commands that play a run into a result folder.

use std::path::PathBuf;

use clap::Args;

use super::shared::{GameFlags, MachineArgs, OutArgs, PlayArgs};
use super::values::parse_fraction;
use crate::experiment::{
    BalanceRequest, CompareRequest, DiffRequest, MergeRequest, Output, Play, PlayRequest,
    SimulateRequest, SweepRequest, Variation,
};
use crate::stats::Stopping;
use crate::store::Shard;

#[derive(Args)]
pub(in crate::cli) struct RunArgs {
    /// The game; `list` shows them
    pub game: String,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub out: OutArgs,
    /// Also write games.csv, with one row a game
    #[arg(long)]
    pub per_game: bool,
    /// Also write decisions.csv: what each policy saw, what it chose, and by which rule
    #[arg(long)]
    pub per_decision: bool,
}

#[derive(Args)]
pub(in crate::cli) struct LongRunArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// Play until every interval is within this of its value: 0.001 is ±0.1 points. -n is then a cap
    #[arg(long, value_name = "P", value_parser = parse_fraction, conflicts_with_all = ["shard", "plan"])]
    pub precision: Option<f64>,
    #[command(flatten)]
    pub part: PartArgs,
    /// Play nothing, but write the run with all its input to this folder, for `play` on other machines
    #[arg(long, value_name = "DIR", conflicts_with_all = ["shard", "resume"])]
    pub plan: Option<PathBuf>,
}

#[derive(Args, Clone, Copy, Default)]
pub(in crate::cli) struct PartArgs {
    /// Play the Ith of N parts of the run, counting from 1; `merge` joins them
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Go on with the unfinished run in the folder, or extend a finished one to a larger -n
    #[arg(long)]
    pub resume: bool,
}

#[derive(Args)]
pub(in crate::cli) struct CompareArgs {
    #[command(flatten)]
    pub long: LongRunArgs,
    /// Stop as soon as the ranking is settled, by a test that allows for looking. -n is then a cap
    #[arg(long, conflicts_with_all = ["precision", "shard", "plan"])]
    pub until_decided: bool,
    /// With --until-decided: a difference within this is no real one
    #[arg(long, value_name = "M", default_value_t = 0.005, value_parser = parse_fraction, requires = "until_decided")]
    pub margin: f64,
}

#[derive(Args)]
pub(in crate::cli) struct SweepArgs {
    #[command(flatten)]
    pub long: LongRunArgs,
    /// A key of the rules or a policy's parameter, with 1..8, 0..1:0.25 or a,b,c; repeat it for a grid
    #[arg(
        long,
        value_name = "KEY=RANGE",
        required_unless_present = "sensitivity",
        conflicts_with = "sensitivity"
    )]
    pub vary: Vec<String>,
    /// Move each value of the rules a step each way, and rank them by effect
    #[arg(long)]
    pub sensitivity: bool,
    /// With --sensitivity: only the values at or under this key, in which * is any name; repeatable
    #[arg(long, value_name = "KEY", requires = "sensitivity", conflicts_with = "vary")]
    pub keys: Vec<String>,
}

#[derive(Args)]
pub(in crate::cli) struct BalanceArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// A difficulty's or a seat's win rate (normal=0.6), zones=even, seats=even or turns=12; repeatable
    ///
    /// It is for -p, unless it names its own policy: casual@normal=0.5.
    #[arg(long = "target", value_name = "NAME=RATE", required = true)]
    pub targets: Vec<String>,
    /// Keys that may change, with * for any name, and their bounds; repeatable [default: the game's own]
    #[arg(long, value_name = "KEY=RANGE")]
    pub vary: Vec<String>,
    /// Edit only this zone, or what is under this key; repeatable
    #[arg(long, value_name = "KEY")]
    pub only: Vec<String>,
    /// Move no number further than this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub max_step: Option<u64>,
    /// Keep each table's rows in their order of strength
    #[arg(long)]
    pub keep_order: bool,
    /// How many different edits to look for, from 1 to 3
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub options: usize,
    /// How near a win rate must come; zones and turns get twice this
    #[arg(long, value_name = "T", default_value_t = 0.01, value_parser = parse_fraction)]
    pub tolerance: f64,
    /// Go on with the unfinished search in the folder, if there is one
    #[arg(long)]
    pub resume: bool,
}

#[derive(Args)]
pub(in crate::cli) struct DiffArgs {
    #[command(flatten)]
    pub long: LongRunArgs,
    /// The game before the change: a rules file, a zones sheet, a result folder, or `built-in`
    pub old: PathBuf,
    /// The game after it
    pub new: PathBuf,
}

#[derive(Args)]
pub(in crate::cli) struct PlannedArgs {
    /// The folder that --plan wrote
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    #[command(flatten)]
    pub part: PartArgs,
    #[command(flatten)]
    pub out: OutArgs,
    #[command(flatten)]
    pub machine: MachineArgs,
}

#[derive(Args)]
pub(in crate::cli) struct MergeArgs {
    /// The folder of each shard, in any order, or one folder that holds them all
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    #[command(flatten)]
    pub out: OutArgs,
    #[command(flatten)]
    pub machine: MachineArgs,
}

impl RunArgs {
    pub fn play(&self, flags: &GameFlags) -> Play {
        self.play.play(&self.game, flags)
    }

    pub fn output(&self) -> Output {
        Output { per_game: self.per_game, per_decision: self.per_decision, ..self.out.output() }
    }
}

impl PartArgs {
    fn of(self, output: Output) -> Output {
        Output { shard: self.shard, resume: self.resume, ..output }
    }
}

impl LongRunArgs {
    pub fn request(&self, flags: &GameFlags) -> SimulateRequest {
        let output = self.part.of(self.run.output());
        SimulateRequest { play: self.run.play(flags), precision: self.precision, output }
    }
}

impl CompareArgs {
    pub fn request(&self, flags: &GameFlags) -> CompareRequest {
        let SimulateRequest { play, precision, output } = self.long.request(flags);
        let decided = self.until_decided.then_some(Stopping::Decided { margin: self.margin });
        CompareRequest { play, stopping: decided.or(precision.map(Stopping::Precision)), output }
    }
}

impl SweepArgs {
    pub fn request(&self, flags: &GameFlags) -> SweepRequest {
        let SimulateRequest { play, precision, output } = self.long.request(flags);
        let variation = match self.sensitivity {
            true => Variation::Sensitivity(self.keys.clone()),
            false => Variation::Grid(self.vary.clone()),
        };
        SweepRequest { play, variation, precision, output }
    }
}

impl BalanceArgs {
    pub fn request(&self, flags: &GameFlags) -> BalanceRequest {
        BalanceRequest {
            play: self.run.play(flags),
            targets: self.targets.clone(),
            vary: self.vary.clone(),
            only: self.only.clone(),
            max_step: self.max_step,
            keep_order: self.keep_order,
            options: self.options,
            tolerance: self.tolerance,
            output: Output { resume: self.resume, ..self.run.output() },
        }
    }
}

impl DiffArgs {
    pub fn request(&self, flags: &GameFlags) -> DiffRequest {
        let SimulateRequest { play, precision, output } = self.long.request(flags);
        DiffRequest { play, old: self.old.clone(), new: self.new.clone(), precision, output }
    }
}

impl PlannedArgs {
    pub fn request(&self) -> PlayRequest {
        let output = self.part.of(self.out.output());
        PlayRequest { plan: self.folder.clone(), output, threads: self.machine.threads() }
    }
}

impl MergeArgs {
    pub fn request(&self) -> MergeRequest {
        MergeRequest {
            shards: self.folders.clone(),
            output: self.out.output(),
            threads: self.machine.threads(),
        }
    }
}
