//! `solve --method tune`: the games that score each candidate, and the file that comes of it.

use std::sync::Arc;

use super::Task;
use crate::input::{Error, Result};
use crate::plugin::Plugin;
use crate::policy::{Parameter, PolicyFile, Strategy};
use crate::solve::{Effort, Tuner, tuned_file};
use crate::store::Solution;
use crate::study::Gauge;

impl<G: Plugin> Task<'_, G> {
    pub(super) fn policy_to_tune(&mut self) -> Result<(String, Vec<PolicyFile>)> {
        let (game, specs) = (
            self.setup.game(&self.args.play)?,
            self.setup.policies(&self.args.play, &[G::DEFAULT_POLICY])?,
        );
        let [spec] = &specs[..] else { return Err(Error::refusal("tuning takes one -p")) };
        let catalog = &mut self.setup.catalog;
        let layers = catalog
            .strategy(&game, spec)
            .and_then(|_| catalog.files_of(spec))
            .map_err(|error| error.for_flag("-p", spec))?;
        if tunable(&layers).next().is_none() {
            return Err(Error::refusal(format!(
                "`{spec}` has no parameter with a `range`, so there is nothing to tune"
            )));
        }
        tuned_file(&layers, "")?;
        self.opponents(spec)?;
        Ok((spec.clone(), layers))
    }

    fn opponents(&mut self, start: &String) -> Result<Vec<Arc<Strategy<G>>>> {
        let (game, named) = (&self.games[0], &self.args.against[..]);
        if game.seats() == 1 {
            return if named.is_empty() {
                Ok(Vec::new())
            } else {
                Err(Error::refusal("--against: a solo game has no opponents"))
            };
        }
        let opponent = |spec: &String| {
            self.setup
                .catalog
                .strategy(game, spec)
                .map(Arc::new)
                .map_err(|error| error.for_flag("--against", spec))
        };
        (if named.is_empty() { std::slice::from_ref(start) } else { named })
            .iter()
            .map(opponent)
            .collect()
    }

    pub(super) fn tune(
        &mut self,
        (spec, layers): &(String, Vec<PolicyFile>),
        solution: &mut Solution,
        effort: &mut Effort,
    ) -> Result<Vec<u8>> {
        let (game, opponents) = (self.games[0].clone(), self.opponents(spec)?);
        let (vocabulary, runner) = (Arc::new(game.vocabulary()), self.runner()?);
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
        let tables = (opponents.len() * game.seats()).max(1) as u64;
        let gauge = Gauge { game, objective: &self.objective, opponents };
        let mut played = 0;
        let mut trial = |candidates: &[Vec<f64>], games: u64, seed: u64| {
            let strategies = candidates
                .iter()
                .map(|values| strategy(&with_values(values)))
                .collect::<Result<Vec<_>>>()?;
            played = games;
            gauge.scores(&runner, &strategies, seed, games)
        };
        let tuner = Tuner {
            parameters: tunable(layers).cloned().collect(),
            games: (G::DEFAULT_GAMES / 250 / tables).max(4),
        };
        let (values, steps) = tuner.tune(&mut trial, effort)?;

        let tuned = with_values(&values);
        let games = self.args.play.games.unwrap_or(25 * played.max(tuner.games));
        solution.results =
            vec![self.measure(&gauge, [strategy(&tuned)?, strategy(layers)?], games)?];
        solution.steps = Some(steps);
        let is_proven =
            solution.results[0].measured.as_ref().is_some_and(|measured| measured.gain_low > 0.0);
        solution.caveat = (!is_proven).then(|| format!("it is not clearly better than `{spec}`"));
        Ok(tuned_file(&tuned, &format!("{spec}, tuned for `{}`", self.objective.name))?
            .into_bytes())
    }
}

fn tunable(layers: &[PolicyFile]) -> impl Iterator<Item = &Parameter> {
    layers.iter().flat_map(|layer| &layer.parameters).filter(|parameter| parameter.range.is_some())
}
