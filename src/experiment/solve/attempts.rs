//! Tries each algorithm in turn until one gives a solution.

use super::method::{Algorithm, Plan};
use super::task::{Attempt, Task};
use crate::input::{Error, ErrorKind, Result};
use crate::plugin::Plugin;
use crate::run::DEFAULT_DIFFICULTY;
use crate::solve::{Packer, Unpacker};
use crate::store::Solution;

/// The share of the time at which the exact solvers give way, if there is another method to try.
const TIME_FOR_EXACT: f64 = 0.8;

/// Marks the saved work of any algorithm but the first. Its identity and its start time follow.
const FALLBACK_TAG: &[u8] = b"fallback";

/// How the caller follows the work.
pub(super) struct Observer<'a> {
    /// Told the share that is done.
    pub progress: &'a (dyn Fn(f64) + Sync),
    /// Given the work so far, and the seconds that it has taken.
    pub save: &'a (dyn Fn(&[u8], f64) -> Result<()> + Sync),
    /// Told the method that takes over from one that has failed, and why.
    pub falls_back: &'a dyn Fn(&str),
}

/// The algorithm to go on with, when it began, and its work.
struct Resumed {
    algorithm: usize,
    start: f64,
    work: Option<Vec<u8>>,
}

impl Resumed {
    fn from(work: Option<Vec<u8>>, blanks: &[Solution]) -> Result<Self> {
        let Some(tagged) = work.as_deref().and_then(|work| work.strip_prefix(FALLBACK_TAG)) else {
            return Ok(Self { algorithm: 0, start: 0.0, work });
        };
        let mut tagged = Unpacker(tagged);
        let (identity, start) = (tagged.list::<u8>()?, tagged.list_of(1)?[0]);
        let other = || {
            Error::refusal("the unfinished work is that of another method, or of other flags")
                .hint("give the flags that it began with, or start afresh with --force alone")
        };
        let algorithm = blanks.iter().position(|blank| blank.identity.as_bytes() == identity);
        Ok(Self { algorithm: algorithm.ok_or_else(other)?, start, work: Some(tagged.0.into()) })
    }
}

impl<G: Plugin> Task<'_, G> {
    /// The solution and its policy. `blanks` has one for each algorithm, and `saved` is unfinished work.
    pub(super) fn try_algorithms(
        &mut self,
        plan: &Plan<G>,
        blanks: &[Solution],
        saved: Option<Vec<u8>>,
        observer: &Observer,
    ) -> Result<(Solution, Vec<u8>)> {
        let Resumed { algorithm: mut index, mut start, mut work } = Resumed::from(saved, blanks)?;
        let mut reason = plan.reason.clone();
        if index > 0 {
            reason = format!("{}, which had taken over", plan.algorithms[index].title());
            (observer.falls_back)(&reason);
        }
        loop {
            let (algorithm, mut solution) = (&plan.algorithms[index], blanks[index].clone());
            let tag =
                Packer(FALLBACK_TAG.into()).with(solution.identity.as_bytes()).with(&[start]).0;
            let save = |work: &[u8], seconds: f64| match index {
                0 => (observer.save)(work, start + seconds),
                _ => (observer.save)(&[&tag, work].concat(), start + seconds),
            };
            let attempt = Attempt {
                start,
                end: self.end_of(algorithm, plan, start),
                budget: plan.budget,
                saved: work.take(),
                progress: observer.progress,
                save: &save,
            };
            let policy = match algorithm {
                Algorithm::Exact(solver) => self.solve_exactly(*solver, &mut solution, attempt),
                Algorithm::Learn => self.learn(&mut solution, attempt),
                Algorithm::Tune(first) => self.tune(first, &mut solution, attempt),
                Algorithm::Distill(teacher) => self.distill(teacher, &mut solution, attempt),
            };
            self.setup.rule_set.check_play()?;
            match (policy, plan.algorithms.get(index + 1)) {
                (Ok(policy), _) => return Ok((self.finished(solution, reason, &policy), policy)),
                (Err(error), Some(next)) if error.kind() == ErrorKind::Refused => {
                    reason = format!("{} instead, because {}", next.title(), error.cause());
                    (observer.falls_back)(&reason);
                }
                (Err(error), _)
                    if error.kind() == ErrorKind::Refused
                        && matches!(algorithm, Algorithm::Exact(_)) =>
                {
                    return Err(error.hint(super::method::INSTEAD_OF_EXACT));
                }
                (Err(error), _) => return Err(error),
            }
            (index, start) = (index + 1, self.clock.seconds());
        }
    }

    fn end_of(&self, algorithm: &Algorithm<G>, plan: &Plan<G>, start: f64) -> f64 {
        let is_last_method = matches!(plan.algorithms.last(), Some(Algorithm::Exact(_)));
        match algorithm {
            Algorithm::Exact(_) if is_last_method => plan.budget.seconds,
            Algorithm::Exact(_) => TIME_FOR_EXACT * plan.budget.seconds,
            _ if plan.budget.steps.is_some() => f64::INFINITY,
            Algorithm::Learn | Algorithm::Distill(_) => plan.budget.seconds,
            Algorithm::Tune(_) => {
                self.request.seconds.unwrap_or(start + super::method::DEFAULT_SECONDS_TO_TUNE)
            }
        }
    }

    fn finished(&self, mut solution: Solution, reason: String, policy: &[u8]) -> Solution {
        for finding in &mut solution.results {
            let baseline = finding.measured.iter_mut().map(|of| &mut of.baseline_value);
            baseline
                .chain([&mut finding.value])
                .for_each(|value| *value = self.objective.shown(*value));
        }
        let usual = solution.results.iter().find(|result| result.difficulty == DEFAULT_DIFFICULTY);
        let usual = usual.unwrap_or(&solution.results[0]).clone();
        (solution.value, solution.error, solution.endings) =
            (usual.value, usual.error, usual.endings);
        solution.value_means = Some(solution.meaning_of_value().into());
        solution.is_recommended = Some(solution.earns_recommendation());
        (solution.seconds, solution.reason) = (self.clock.seconds(), Some(reason));
        solution.policy_digest = blake3::hash(policy).to_string();
        solution
    }
}
