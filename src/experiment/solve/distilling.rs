//! `solve --method distill`: the teacher, the games that measure each rule, and the crib sheet.

use std::sync::Arc;

use super::measuring::{GRACE_SECONDS, finding};
use super::task::{Attempt, Task};
use crate::input::{Error, Result, plural};
use crate::plugin::{EXPERT, Plugin};
use crate::policy::Strategy;
use crate::run::thread_pool;
use crate::solve::distill::{Distilled, Distiller, Draft, Wording};
use crate::store::{CribRule, CribSheet, Solution, Strength};
use crate::study::Evaluator;
use crate::study::evaluator::Trial;

/// The rest of the time is for measuring.
const TIME_TO_DISTILL: f64 = 0.8;
/// The teacher is measured on the games divided by this, since it is far slower than a file.
const TEACHERS_SLOWNESS: u64 = 20;

impl<G: Plugin> Task<'_, G> {
    /// Its name. It refuses what cannot be distilled, before any work is done.
    pub(super) fn teacher(&mut self) -> Result<String> {
        let game = self.setup.game(&self.request.play)?.typed::<G>();
        let usual = Vec::from_iter(G::SOLVERS.expert.map(|_| EXPERT));
        let specs = self.setup.policies(&self.request.play, &usual)?;
        let [spec] = &specs[..] else {
            return Err(Error::refusal("distilling takes one -p, the teacher")
                .hint("`--method learn` makes one for any game"));
        };
        let (resolver, named) = (self.setup.resolver::<G>(), |error: Error| error.for_flag("-p", spec));
        resolver.strategy(&game, spec).map_err(named)?;
        let theirs = resolver.solved(spec)?.map(|solved| solved.objective.name.clone());
        if let Some(theirs) = theirs.filter(|theirs| *theirs != self.objective.name) {
            let ours = &self.objective.name;
            return Err(named(Error::refusal(format!("it was solved for `{theirs}`, not `{ours}`"))));
        }
        let (least, rules) = (game.vocabulary().decisions.len(), self.request.rule_limit());
        if rules < least {
            return Err(Error::refusal(format!(
                "--max-rules {rules}: a policy of this game needs {least}, one for each kind of decision"
            )));
        }
        self.opponents(G::DEFAULT_POLICY)?;
        Ok(spec.clone())
    }

    /// Fills in the solution, and gives its policy file.
    pub(super) fn distill(&mut self, spec: &str, solution: &mut Solution, mut attempt: Attempt) -> Result<Vec<u8>> {
        let (game, opponents) = (self.games[0].clone(), self.opponents(G::DEFAULT_POLICY)?);
        let [teacher, default] = [spec, G::DEFAULT_POLICY].map(|name| self.setup.resolver::<G>().strategy(&game, name));
        let (teacher, default) = (Arc::new(teacher?), Arc::new(default?));
        let distiller = Distiller::new((&*game, G::NAME), &teacher, &opponents);
        let evaluator = Evaluator { game: game.clone(), objective: &self.objective, opponents: opponents.clone() };
        let games = (G::DEFAULT_GAMES / 10).max(G::DEFAULT_GAMES.min(2000)).div_ceil(evaluator.tables() as u64);

        let end = attempt.time_at(TIME_TO_DISTILL);
        let (runner, pool) = (self.runner(f64::INFINITY)?, thread_pool(attempt.budget.threads, &self.clock.cancel)?);
        let trial = |policies: &[Arc<Strategy<G>>], seed| evaluator.scores(&runner, policies, seed, games);
        let mut context = self.context(&mut attempt, end, &self.clock.cancel);
        let Distilled { best, shorter, steps } = distiller.distill(self.request.rule_limit(), &trial, &pool, &mut context)?;
        solution.steps = Some(steps);

        // Each trial has an equal share of the time that is left.
        let (games, mut trials_left) = (self.request.play.games.unwrap_or(games), 2 + best.rule_count() + shorter.len());
        let mut measure = |policies: &[Arc<Strategy<G>>], games| {
            let now = self.clock.seconds();
            let share = ((attempt.end - now) / trials_left as f64).max(GRACE_SECONDS);
            trials_left -= 1;
            self.measure(&evaluator, policies, games, now + share)
        };
        let (policy, mut curve, mut rules) = (distiller.strategy(&best)?, Vec::new(), Vec::new());
        let whole = measure(&[policy.clone(), default], games)?;
        for draft in shorter.iter().rev() {
            curve.push(strength(Some(draft), &measure(&[distiller.strategy(draft)?], games)?));
        }
        curve.push(strength(Some(&best), &whole));
        for (wording, without) in distiller.wordings(&best).into_iter().zip(best.without_each_rule()) {
            let (Wording { decision, name, when, then, .. }, without) = (wording, distiller.strategy(&without)?);
            let worth = measure(&[policy.clone(), without], games)?.gain;
            let (worth, worth_low, worth_high) = (worth.value, worth.low, worth.high);
            rules.push(CribRule { decision: decision.into(), name, when, then, worth, worth_low, worth_high });
        }
        curve.push(strength(None, &measure(&[teacher.clone()], games.div_ceil(TEACHERS_SLOWNESS).max(games.min(500)))?));

        let glossary = distiller.glossary(&best).into_iter().map(|(word, about)| [word.into(), about.into()]).collect();
        solution.crib_sheet = Some(CribSheet { teacher: spec.into(), rules, curve, glossary });
        solution.results = vec![finding(game.difficulty(), G::DEFAULT_POLICY, whole)];
        let about = format!("{} distilled from {spec}", plural(best.rule_count() as u64, "rule"));
        Ok(distiller.file(&best, &about).into_bytes())
    }
}

/// Of a draft, or else of the teacher.
fn strength(draft: Option<&Draft>, trial: &Trial) -> Strength {
    let value = trial.policy.value;
    Strength { rules: draft.map(Draft::rule_count), games: trial.games, value: value.value, low: value.low, high: value.high }
}
