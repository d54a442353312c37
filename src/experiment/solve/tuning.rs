//! `solve --method tune`: the games that score each candidate, and the file that comes of it.

use std::sync::Arc;

use super::measuring::{GRACE_SECONDS, finding};
use super::task::{Attempt, StartingPolicy, Task};
use crate::input::{Error, Result};
use crate::plugin::Plugin;
use crate::policy::{Parameter, PolicyFile, Strategy};
use crate::solve::{Tuner, tuned_file};
use crate::store::Solution;
use crate::study::Evaluator;

/// The rest of the time is for measuring.
const TIME_TO_TUNE: f64 = 0.85;
/// Games so slow that the first step takes more than this share of the time need the rest to be measured.
const TIME_FOR_FIRST_STEP: f64 = 0.5;

impl<G: Plugin> Task<'_, G> {
    pub(super) fn policy_to_tune(&mut self) -> Result<StartingPolicy> {
        let (game, specs) = (
            self.setup.game(&self.request.play)?.typed::<G>(),
            self.setup.policies(&self.request.play, &[self.setup.default_policy()])?,
        );
        let [spec] = &specs[..] else { return Err(Error::refusal("tuning takes one -p")) };
        let resolver = self.setup.resolver::<G>();
        let layers = resolver
            .strategy(&game, spec)
            .and_then(|_| resolver.files_of(spec))
            .map_err(|error| error.for_flag("-p", spec))?;
        if tunable(&layers).next().is_none() {
            return Err(Error::refusal(format!(
                "`{spec}` has no parameter with a `range`, so there is nothing to tune"
            )));
        }
        tuned_file(&layers, "")?;
        self.opponents(spec)?;
        Ok(StartingPolicy { spec: spec.clone(), layers })
    }

    /// Fills in the solution, and gives its policy: the one that it began with, if that scores more.
    pub(super) fn tune(
        &mut self,
        StartingPolicy { spec, layers }: &StartingPolicy,
        solution: &mut Solution,
        mut attempt: Attempt,
    ) -> Result<Vec<u8>> {
        let (game, opponents) = (self.games[0].clone(), self.opponents(spec)?);
        let vocabulary = Arc::new(game.vocabulary());
        let with_values = |values: &[f64]| {
            let mut layers = layers.clone();
            let parameters = layers
                .iter_mut()
                .flat_map(|layer| &mut layer.parameters)
                .filter(|p| p.range.is_some());
            parameters.zip(values).for_each(|(parameter, &value)| parameter.value = value);
            layers
        };
        let strategy = |layers: &[PolicyFile]| {
            let mut strategy = Strategy::new(spec, &vocabulary);
            layers.iter().try_for_each(|layer| {
                layer.compile(&vocabulary).map(|scripts| strategy.lay_scripts(&scripts))
            })?;
            Ok(Arc::new(strategy))
        };
        let evaluator = Evaluator { game, objective: &self.objective, opponents };
        let tuner = Tuner {
            parameters: tunable(layers).cloned().collect(),
            games: (G::DEFAULT_GAMES / 250 / evaluator.tables() as u64).max(4),
        };
        let [first_end, end] =
            [TIME_FOR_FIRST_STEP, TIME_TO_TUNE].map(|share| attempt.time_at(share));
        let mut trial = |candidates: &[Vec<f64>], games: u64, seed: u64| {
            let strategies = candidates
                .iter()
                .map(|values| strategy(&with_values(values)))
                .collect::<Result<Vec<_>>>()?;
            let runner = self.runner(if games == tuner.games { first_end } else { end })?;
            evaluator.scores(&runner, &strategies, seed, games)
        };
        let (values, steps) =
            tuner.tune(&mut trial, &mut self.context(&mut attempt, end, &self.clock.cancel))?;
        solution.steps = Some(steps);

        let tuned = with_values(&values);
        let is_new = steps > 0 && tunable(layers).map(|parameter| parameter.value).ne(values);
        let policies = is_new.then_some(&tuned).into_iter().chain([layers]);
        let policies = policies.map(|layers| strategy(layers)).collect::<Result<Vec<_>>>()?;
        let games =
            self.request.play.games.unwrap_or(25 * tuner.games_of_step(steps.saturating_sub(1)));
        let end = attempt.end.max(self.clock.seconds() + GRACE_SECONDS);
        let trial = self.measure(&evaluator, &policies, games, end)?;
        let (trial, file) = if is_new && trial.gain.value >= 0.0 {
            (trial, tuned_file(&tuned, &format!("{spec}, tuned for `{}`", self.objective.name))?)
        } else {
            (
                trial.of_baseline(),
                tuned_file(layers, &format!("{spec}, which tuning did not improve"))?,
            )
        };
        solution.results = vec![finding(evaluator.game.difficulty(), spec, trial)];
        solution.caveat = (steps == 0)
            .then(|| "not one step of tuning fitted in the time; give more --time".into());
        Ok(file.into_bytes())
    }
}

fn tunable(layers: &[PolicyFile]) -> impl Iterator<Item = &Parameter> {
    layers.iter().flat_map(|layer| &layer.parameters).filter(|parameter| parameter.range.is_some())
}
