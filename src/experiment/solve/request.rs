//! What `solve` is asked.

use std::time::Duration;

use crate::experiment::request::{Output, Play};
use crate::input::{Error, Result, check_gigabytes, check_seconds, check_steps};
use crate::store::flag;

const DEFAULT_GIGABYTES: f64 = 4.0;

/// A way of solving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The best play, with a bound on the error.
    Exact,
    /// A policy learned from its own games.
    Learn,
    /// The best parameters for a policy file.
    Tune,
}

/// What [`Workspace::solve`](crate::Workspace::solve) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveRequest {
    /// Its policy is the one to tune, and its games are those that measure an estimate.
    pub play: Play,
    /// The default is exact if that fits the budget, else learn, else tune.
    pub method: Option<Method>,
    /// `win`; in a solo game also a measure or a victory level.
    pub objective: String,
    /// The time to spend. The default is five minutes, or one to tune.
    pub seconds: Option<f64>,
    /// The work to spend on learning or tuning, in place of a time.
    pub steps: Option<u64>,
    /// The memory that an exact solution may take.
    pub gigabytes: f64,
    /// The name of an exact solver. The default is the quickest.
    pub solver: Option<String>,
    /// The opponents to tune against. The default is the policy that is being tuned.
    pub against: Vec<String>,
    /// Where the solution goes.
    pub output: Output,
}

impl SolveRequest {
    /// For the best chance of winning, by whichever method fits. It writes nothing.
    pub fn new(play: Play) -> Self {
        Self {
            play,
            method: None,
            objective: "win".into(),
            seconds: None,
            steps: None,
            gigabytes: DEFAULT_GIGABYTES,
            solver: None,
            against: Vec::new(),
            output: Output::default(),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let named = |flag: &'static str| move |cause| Error::refusal(cause).within(flag);
        self.seconds.map(check_seconds).transpose().map_err(named("--time"))?;
        self.steps.map(check_steps).transpose().map_err(named("--steps"))?;
        check_gigabytes(self.gigabytes).map_err(named("--memory"))?;
        if self.seconds.is_some() && self.steps.is_some() {
            return Err(Error::refusal("give a time or a number of steps, not both"));
        }
        Ok(())
    }

    /// The flags that give all but the rules and the policies, as they would be typed.
    pub(super) fn words(&self) -> Vec<String> {
        let time = |seconds| {
            let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            humantime::format_duration(time).to_string()
        };
        let flags = [
            ("--difficulty", self.play.difficulty.clone()),
            ("--method", self.method.map(|method| format!("{method:?}").to_lowercase())),
            ("--solver", self.solver.clone()),
            ("--objective", Some(self.objective.clone()).filter(|name| name != "win")),
            ("--time", self.seconds.map(time)),
            ("--steps", self.steps.map(|steps| steps.to_string())),
            ("--memory", (self.gigabytes != DEFAULT_GIGABYTES).then(|| self.gigabytes.to_string())),
            ("-n", self.play.games.map(|games| games.to_string())),
            ("--seed", Some(self.play.seed.to_string())),
        ];
        flags.into_iter().filter_map(|(name, value)| Some(flag(name, &value?))).flatten().collect()
    }
}
