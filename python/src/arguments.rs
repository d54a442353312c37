//! Python's keyword arguments, which come as JSON, and the requests that they make.

use std::collections::BTreeMap;
use std::path::PathBuf;

use oddsmith::{
    AdviseRequest, BalanceRequest, CompareRequest, DiffRequest, EnvironmentRequest, Error,
    GameReviewRequest, Method, Output, Play, Position, ReplayRequest, Result, ReviewRequest,
    SimulateRequest, SolveRequest, Stopping, SweepRequest, Variation, Workspace,
};
use serde::Deserialize;

/// The arguments of every question together. Each is as `oddsmith/questions.py` describes it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arguments {
    folder: PathBuf,
    game: String,
    policy: Vec<String>,
    difficulty: Option<String>,
    games: Option<u64>,
    seed: Option<u64>,
    threads: Option<usize>,
    rules: Option<PathBuf>,
    zones: Option<PathBuf>,
    set: Vec<String>,
    flags: BTreeMap<String, String>,

    out: Option<PathBuf>,
    force: bool,
    resume: bool,
    per_game: bool,
    per_decision: bool,

    precision: Option<f64>,
    margin: Option<f64>,
    vary: Vec<String>,
    sensitivity: Option<Vec<String>>,
    targets: Vec<String>,
    only: Vec<String>,
    max_step: Option<u64>,
    keep_order: bool,
    options: Option<usize>,
    tolerance: Option<f64>,
    old: PathBuf,
    new: PathBuf,

    method: Option<MethodName>,
    objective: Option<String>,
    seconds: Option<f64>,
    steps: Option<u64>,
    memory: Option<f64>,
    solver: Option<String>,
    against: Vec<String>,
    pool: Vec<String>,
    start_from: Option<String>,
    any_rules: bool,
    max_rules: Option<usize>,

    pub run: PathBuf,
    game_index: u64,
    row: Option<String>,
    variant: Option<String>,
    position: Option<PathBuf>,
    choice: Option<usize>,
    judged_seat: Option<String>,
    seat: Option<usize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum MethodName {
    Exact,
    Learn,
    Tune,
    Distill,
}

impl Arguments {
    pub fn parse(json: &str) -> Result<Self> {
        let value: serde_json::Value =
            serde_json::from_str(json).map_err(|error| Error::refusal(error.to_string()))?;
        serde_path_to_error::deserialize(value).map_err(|error| {
            let cause = error
                .inner()
                .to_string()
                .replace("usize", "u64")
                .replace("u64", "a whole number from 0 up");
            Error::refusal(format!("`{}`: {}", error.path(), cause.replace("f64", "a number")))
        })
    }

    pub fn workspace(&self) -> Workspace {
        Workspace::default().in_folder(&self.folder)
    }

    pub fn play(&self) -> Play {
        let mut play = Play::new(&self.game);
        (play.rules, play.zones) = (self.rules.clone(), self.zones.clone());
        (play.settings, play.flags) = (self.set.clone(), self.flags.clone());
        (play.policies, play.difficulty) = (self.policy.clone(), self.difficulty.clone());
        (play.games, play.seed, play.threads) =
            (self.games, self.seed.unwrap_or(play.seed), self.threads);
        play
    }

    fn output(&self) -> Output {
        let mut output = self.out.clone().map_or_else(Output::default, Output::to);
        (output.force, output.resume) = (self.force, self.resume);
        (output.per_game, output.per_decision) = (self.per_game, self.per_decision);
        output
    }

    pub fn simulate(&self) -> SimulateRequest {
        let mut request = SimulateRequest::new(self.play());
        (request.precision, request.output) = (self.precision, self.output());
        request
    }

    pub fn compare(&self) -> CompareRequest {
        let mut request = CompareRequest::new(self.play());
        let decided = self.margin.map(|margin| Stopping::Decided { margin });
        (request.stopping, request.output) =
            (decided.or(self.precision.map(Stopping::Precision)), self.output());
        request
    }

    pub fn sweep(&self) -> SweepRequest {
        let variation = self
            .sensitivity
            .clone()
            .map_or_else(|| Variation::Grid(self.vary.clone()), Variation::Sensitivity);
        let mut request = SweepRequest::new(self.play(), variation);
        (request.precision, request.output) = (self.precision, self.output());
        request
    }

    pub fn balance(&self) -> BalanceRequest {
        let mut request = BalanceRequest::new(self.play(), "");
        (request.targets, request.vary, request.only) =
            (self.targets.clone(), self.vary.clone(), self.only.clone());
        (request.max_step, request.keep_order) = (self.max_step, self.keep_order);
        request.options = self.options.unwrap_or(request.options);
        (request.tolerance, request.output) =
            (self.tolerance.unwrap_or(request.tolerance), self.output());
        request
    }

    pub fn diff(&self) -> DiffRequest {
        let mut request = DiffRequest::new(self.play(), &self.old, &self.new);
        (request.precision, request.output) = (self.precision, self.output());
        request
    }

    pub fn solve(&self) -> SolveRequest {
        let mut request = SolveRequest::new(self.play());
        request.method = self.method.map(|method| match method {
            MethodName::Exact => Method::Exact,
            MethodName::Learn => Method::Learn,
            MethodName::Tune => Method::Tune,
            MethodName::Distill => Method::Distill,
        });
        request.objective = self.objective.clone().unwrap_or(request.objective);
        request.gigabytes = self.memory.unwrap_or(request.gigabytes);
        (request.seconds, request.steps, request.solver) =
            (self.seconds, self.steps, self.solver.clone());
        (request.against, request.pool, request.from) =
            (self.against.clone(), self.pool.clone(), self.start_from.clone());
        (request.any_rules, request.max_rules, request.output) =
            (self.any_rules, self.max_rules, self.output());
        request
    }

    pub fn advise(&self) -> AdviseRequest {
        let mut request = AdviseRequest::new(self.play());
        request.position = match (self.position.clone(), self.choice) {
            (Some(file), _) => Position::File(file),
            (None, Some(choice)) => {
                Position::InGame { game: self.stored_game(), choice, save_to: None }
            }
            (None, None) => Position::Flags,
        };
        request
    }

    pub fn review(&self) -> ReviewRequest {
        let mut request = ReviewRequest::new(self.play());
        (request.against, request.output) = (self.against.first().cloned(), self.output());
        request
    }

    pub fn review_game(&self) -> GameReviewRequest {
        let mut request = GameReviewRequest::new(self.stored_game());
        (request.seat, request.against) = (self.judged_seat.clone(), self.against.first().cloned());
        request
    }

    fn stored_game(&self) -> ReplayRequest {
        let mut request = ReplayRequest::new(&self.run, self.game_index);
        (request.policy, request.difficulty, request.variant) =
            (self.row.clone(), self.difficulty.clone(), self.variant.clone());
        request
    }

    pub fn replay(&self) -> ReplayRequest {
        let mut request = self.stored_game();
        request.policy = Some(self.policy.join(",")).filter(|row| !row.is_empty());
        (request.seed, request.settings) = (self.seed, self.set.clone());
        request
    }

    pub fn environment(&self) -> EnvironmentRequest {
        let mut request = EnvironmentRequest::new(self.play());
        request.seat = self.seat;
        request
    }
}
