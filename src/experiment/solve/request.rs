//! What `solve` is asked.

use std::time::Duration;

use crate::experiment::request::{Output, Play};
use crate::input::{Error, Result, check_gigabytes, check_seconds, check_steps};
use crate::store::flag;

const DEFAULT_GIGABYTES: f64 = 4.0;
const DEFAULT_RULES: usize = 30;
const MAX_RULES: usize = 200;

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
    /// A short policy file that plays like a stronger policy.
    Distill,
}

impl Method {
    pub(super) fn name(self) -> &'static str {
        ["exact", "learn", "tune", "distill"][self as usize]
    }
}

/// What [`Workspace::solve`](crate::Workspace::solve) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveRequest {
    /// Its policy is the one to tune or the teacher to distill, and its games are those that measure an estimate.
    pub play: Play,
    /// The default is exact if that fits the budget, and otherwise learn.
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
    /// The only opponents. The default is a pool to learn against, the policy that is being tuned,
    /// or the game's default policy to distill against.
    pub against: Vec<String>,
    /// Fixed policies to add to the pool that a learner plays against.
    pub pool: Vec<String>,
    /// A learned policy to start from, in place of nothing.
    pub from: Option<String>,
    /// Whether to learn on random rules, for a policy that plays any.
    pub any_rules: bool,
    /// The most rules that a distilled policy has, over all its decisions. The default is 30.
    pub max_rules: Option<usize>,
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
            pool: Vec::new(),
            from: None,
            any_rules: false,
            max_rules: None,
            output: Output::default(),
        }
    }

    pub(super) fn rule_limit(&self) -> usize {
        self.max_rules.unwrap_or(DEFAULT_RULES)
    }

    pub(super) fn check(&self) -> Result<()> {
        let named = |flag: &'static str| move |cause| Error::refusal(cause).within(flag);
        self.seconds.map(check_seconds).transpose().map_err(named("--time"))?;
        self.steps.map(check_steps).transpose().map_err(named("--steps"))?;
        check_gigabytes(self.gigabytes).map_err(named("--memory"))?;
        if self.seconds.is_some() && self.steps.is_some() {
            return Err(Error::refusal("give a time or a number of steps, not both"));
        }
        if let Some(rules) = self.max_rules.filter(|rules| !(1..=MAX_RULES).contains(rules)) {
            return Err(Error::refusal(format!(
                "--max-rules is from 1 to {MAX_RULES}, not {rules}"
            )));
        }
        if !self.against.is_empty() && !self.pool.is_empty() {
            return Err(Error::refusal(
                "--against names the only opponents, so there is no --pool to add to",
            ));
        }
        Ok(())
    }

    /// The method that was named, or else the one that the other flags imply. It refuses a flag
    /// that the method has no use for.
    pub(super) fn asked_method(&self) -> Result<Option<Method>> {
        use Method::{Distill, Exact, Learn, Tune};
        let flags: [(&str, bool, &[Method]); 7] = [
            ("--solver", self.solver.is_some(), &[Exact]),
            ("--max-rules", self.max_rules.is_some(), &[Distill]),
            ("--from", self.from.is_some(), &[Learn]),
            ("--pool", !self.pool.is_empty(), &[Learn]),
            ("--any-rules", self.any_rules, &[Learn]),
            ("-p", !self.play.policies.is_empty(), &[Tune, Distill]),
            ("--against", !self.against.is_empty(), &[Tune, Learn, Distill]),
        ];
        let mut given = flags.iter().filter(|(_, is_given, _)| *is_given);
        let method = self.method.or(given.clone().next().map(|(.., methods)| methods[0]));
        match given.find(|(.., methods)| method.is_some_and(|method| !methods.contains(&method))) {
            None => Ok(method),
            Some((flag, _, methods)) => {
                let names: Vec<_> = methods.iter().map(|method| method.name()).collect();
                Err(Error::refusal(format!("{flag} is for --method {}", names.join(" or "))))
            }
        }
    }

    /// The flags that give all but the rules and the policies, as they would be typed.
    pub(super) fn words(&self) -> Vec<String> {
        let time = |seconds| {
            let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            humantime::format_duration(time).to_string()
        };
        let flags = [
            ("--difficulty", self.play.difficulty.clone()),
            ("--method", self.method.map(|method| method.name().into())),
            ("--solver", self.solver.clone()),
            ("--objective", Some(self.objective.clone()).filter(|name| name != "win")),
            ("--max-rules", self.max_rules.map(|rules| rules.to_string())),
            ("--time", self.seconds.map(time)),
            ("--steps", self.steps.map(|steps| steps.to_string())),
            ("--memory", (self.gigabytes != DEFAULT_GIGABYTES).then(|| self.gigabytes.to_string())),
            ("-n", self.play.games.map(|games| games.to_string())),
            ("--seed", Some(self.play.seed.to_string())),
        ];
        let words =
            flags.into_iter().filter_map(|(name, value)| Some(flag(name, &value?))).flatten();
        self.any_rules.then(|| "--any-rules".into()).into_iter().chain(words).collect()
    }
}
