//! The flags of the commands that solve a game or use a solution.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::running::RunArgs;
use super::shared::{GameFlags, OutArgs, PlayArgs};
use super::values::{parse_gigabytes, parse_steps, parse_time};
use crate::experiment::{
    self, AdviseRequest, GameReviewRequest, OddsRequest, Output, Position, ReplayRequest,
    ReviewRequest, SolveRequest,
};
use crate::input::{Error, Result, parse_count};

#[derive(Args)]
pub(in crate::cli) struct SolveArgs {
    /// The game
    pub game: String,
    /// [default: exact if that fits the budget, and otherwise learn]
    #[arg(long)]
    pub method: Option<Method>,
    /// `win`; in a solo game also a measure such as `survivors` or `score`, or a victory level
    #[arg(long, value_name = "NAME", default_value = "win")]
    pub objective: String,
    /// The time to spend, such as 90s or 10m [default: 5m, or 1m to tune or distill]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<f64>,
    /// The work to spend on learn, tune or distill, which gives the same policy on any machine
    #[arg(long, value_name = "N", value_parser = parse_steps, conflicts_with = "time")]
    pub steps: Option<u64>,
    /// The memory that an exact solution may take, in gigabytes
    #[arg(long, value_name = "GB", default_value_t = 4.0, value_parser = parse_gigabytes)]
    pub memory: f64,
    /// Which exact solver: `general`, or for choppa `zones` [default: the quickest]
    #[arg(long, value_name = "NAME")]
    pub solver: Option<String>,
    /// The only opponent to learn, tune or distill against; repeatable
    #[arg(long, value_name = "POLICY")]
    pub against: Vec<String>,
    /// A fixed policy to add to the opponents that learn plays; repeatable
    #[arg(long, value_name = "POLICY")]
    pub pool: Vec<String>,
    /// A learned policy to go on learning from, such as `expert`
    #[arg(long, value_name = "POLICY")]
    pub from: Option<String>,
    /// Learn on random rules, for a policy that plays any (choppa)
    #[arg(long)]
    pub any_rules: bool,
    /// The most rules that distill writes, over all decisions [default: 30]
    #[arg(long, value_name = "N")]
    pub max_rules: Option<usize>,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub out: OutArgs,
    /// Go on with the unfinished solution in the folder
    #[arg(long)]
    pub resume: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum Method {
    /// The best play, with a bound on the error
    Exact,
    /// A policy learned from its own games
    Learn,
    /// The best parameters for the policy file that -p names
    Tune,
    /// A short policy file that plays like the policy that -p names
    Distill,
}

#[derive(Args)]
pub(in crate::cli) struct AdviseArgs {
    /// The game
    pub game: String,
    /// A position file
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    pub position: Option<PathBuf>,
    /// The folder of a run in one of whose games the position arose, or a game saved by the studio
    #[arg(long, value_name = "DIR", requires = "choice", conflicts_with_all = ["rules", "zones", "settings"])]
    pub replay: Option<PathBuf>,
    /// With --replay and a run: the game
    #[arg(long, value_name = "I", value_parser = parse_count, requires = "replay")]
    pub game_index: Option<u64>,
    /// With --replay: the choice, as `replay` numbers it
    #[arg(long, value_name = "N", requires = "replay")]
    pub choice: Option<usize>,
    /// With --replay: the row's policy, as the results name it [default: the first]
    #[arg(long, value_name = "POLICY", requires = "replay")]
    pub row: Option<String>,
    /// With --replay: the row's variant, in a sweep or a balance [default: the first]
    #[arg(long, value_name = "NAME", requires = "replay")]
    pub variant: Option<String>,
    /// With --replay: write the position to a new file
    #[arg(long, value_name = "FILE", requires = "replay")]
    pub save_position: Option<PathBuf>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub(in crate::cli) struct ReviewArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// The solved policy to judge by; a second -p does the same [default: expert]
    #[arg(long, value_name = "POLICY")]
    pub against: Option<String>,
    /// Review one game of the run in this folder, or a game saved by the studio, and split its result into luck and choices
    #[arg(long, value_name = "DIR", conflicts_with_all = ["rules", "zones", "settings", "policies", "games", "out", "per_game", "per_decision"])]
    pub replay: Option<PathBuf>,
    /// With --replay and a run: the game
    #[arg(long, value_name = "I", value_parser = parse_count, requires = "replay")]
    pub game_index: Option<u64>,
    /// With --replay: the row's policy, as the results name it [default: the first]
    #[arg(long, value_name = "POLICY", requires = "replay")]
    pub row: Option<String>,
    /// With --replay: the seat to judge [default: the first]
    #[arg(long, value_name = "NAME", requires = "replay")]
    pub seat: Option<String>,
}

#[derive(Args)]
pub(in crate::cli) struct OddsArgs {
    /// The game
    pub game: String,
    /// A position file [default: the start of the first turn]
    #[arg(long, value_name = "FILE")]
    pub position: Option<PathBuf>,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub out: OutArgs,
}

/// A run has many games, and a saved game is only one.
pub(in crate::cli) fn check_game_index(
    replay: &Option<PathBuf>,
    game_index: Option<u64>,
) -> Result<()> {
    match (replay.as_ref().map(|path| path.is_file()), game_index) {
        (Some(false), None) => Err(Error::refusal("--replay with a run needs --game-index")),
        (Some(true), Some(_)) => {
            Err(Error::refusal("--game-index is for a run, and this is one saved game"))
        }
        _ => Ok(()),
    }
}

impl SolveArgs {
    pub fn request(&self, flags: &GameFlags) -> SolveRequest {
        let method = self.method.map(|method| match method {
            Method::Exact => experiment::Method::Exact,
            Method::Learn => experiment::Method::Learn,
            Method::Tune => experiment::Method::Tune,
            Method::Distill => experiment::Method::Distill,
        });
        SolveRequest {
            play: self.play.play(&self.game, flags),
            method,
            objective: self.objective.clone(),
            seconds: self.time,
            steps: self.steps,
            gigabytes: self.memory,
            solver: self.solver.clone(),
            against: self.against.clone(),
            pool: self.pool.clone(),
            from: self.from.clone(),
            any_rules: self.any_rules,
            max_rules: self.max_rules,
            output: Output { resume: self.resume, ..self.out.output() },
        }
    }
}

impl AdviseArgs {
    pub fn request(&self, flags: &GameFlags) -> AdviseRequest {
        let in_game = |folder: &PathBuf| Position::InGame {
            game: ReplayRequest {
                policy: self.row.clone(),
                difficulty: self.play.difficulty.clone(),
                variant: self.variant.clone(),
                ..ReplayRequest::new(folder, self.game_index.unwrap_or_default())
            },
            choice: self.choice.unwrap_or_default(),
            save_to: self.save_position.clone(),
        };
        let position =
            self.replay.as_ref().map(in_game).or(self.position.clone().map(Position::File));
        AdviseRequest {
            play: self.play.play(&self.game, flags),
            position: position.unwrap_or(Position::Flags),
        }
    }
}

impl ReviewArgs {
    /// With `--replay`.
    pub fn of_one_game(&self) -> Option<GameReviewRequest> {
        let game = ReplayRequest {
            policy: self.row.clone(),
            difficulty: self.run.play.difficulty.clone(),
            ..ReplayRequest::new(self.replay.as_ref()?, self.game_index.unwrap_or_default())
        };
        Some(GameReviewRequest { game, seat: self.seat.clone(), against: self.against.clone() })
    }

    pub fn request(&self, flags: &GameFlags) -> ReviewRequest {
        ReviewRequest {
            play: self.run.play(flags),
            against: self.against.clone(),
            output: self.run.output(),
        }
    }
}

impl OddsArgs {
    pub fn request(&self, flags: &GameFlags) -> OddsRequest {
        let play = self.play.play(&self.game, flags);
        OddsRequest { play, position: self.position.clone(), output: self.out.output() }
    }
}
