//! The games that measure a new policy against its baseline.

use std::sync::Arc;

use super::task::Task;
use crate::input::{Error, Result};
use crate::plugin::{Plugin, Solved};
use crate::policy::Strategy;
use crate::run::Runner;
use crate::store::{Finding, Measurement, Solution};
use crate::study::Evaluator;
use crate::study::evaluator::Trial;

/// However little time is left, training has this long to finish its plan, and so has measuring.
pub(super) const GRACE_SECONDS: f64 = 0.75;

impl<G: Plugin> Task<'_, G> {
    /// What the resolver calls the policy of a solution that has no folder yet.
    pub(super) const NEW_POLICY: &'static str = "learned";

    pub(super) fn hold_policy(&mut self, solution: &Solution, data: &[u8]) -> Result<()> {
        let solved = Solved::new(self.setup.rule_set.game, solution.clone(), None, data.to_vec())?;
        self.setup.resolver::<G>().hold_solved(Self::NEW_POLICY, solved);
        Ok(())
    }

    /// Its games stop when the clock reads `end`.
    pub(super) fn runner(&self, end: f64) -> Result<Runner<'static>> {
        Ok(Runner::new(self.setup.threads, &|_| {}, &self.clock.until(end))?
            .with_engine(self.setup.context.engine))
    }

    /// As many of `games` as there is time for, on the seed that was given. The search derives
    /// others from that seed, but never plays it.
    pub(super) fn measure(
        &self,
        evaluator: &Evaluator<G>,
        policies: &[Arc<Strategy<G>>],
        games: u64,
        end: f64,
    ) -> Result<Trial> {
        let trial = evaluator.trial(&self.runner(end)?, policies, self.request.play.seed, games)?;
        self.clock.cancel.check()?;
        trial.ok_or_else(|| {
            Error::refusal("--time: these games are too slow for even one to be measured")
                .hint("give more --time, or --steps in its place")
        })
    }
}

pub(super) fn finding(difficulty: &str, baseline: &str, trial: Trial) -> Finding {
    let measured = Measurement {
        games: trial.games,
        baseline: baseline.into(),
        baseline_value: trial.baseline.value.value,
        baseline_endings: Some(trial.baseline.endings),
        gain: trial.gain.value,
        gain_low: trial.gain.low,
        gain_high: trial.gain.high,
        verdict: Some(trial.verdict),
    };
    let value = trial.policy.value;
    Finding {
        difficulty: difficulty.into(),
        value: value.value,
        error: (value.high - value.low) / 2.0,
        endings: Some(trial.policy.endings),
        measured: Some(measured),
    }
}
