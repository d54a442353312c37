//! `solve --method distill`: the teacher, the games that measure each rule, and the crib sheet.

use std::sync::Arc;

use super::measuring::{GRACE_SECONDS, finding};
use super::task::{Attempt, Task};
use crate::input::{Error, Result, plural};
use crate::plugin::{EXPERT, Plugin};
use crate::policy::Strategy;
use crate::run::thread_pool;
use crate::solve::Objective;
use crate::solve::distill::{Classroom, Distilled, Distiller, Draft, Wording};
use crate::store::{CribRule, CribSheet, Solution, Strength};
use crate::study::Evaluator;
use crate::study::evaluator::Trial;

/// The rest of the time is for measuring.
const TIME_TO_DISTILL: f64 = 0.9;
/// The teacher is measured on the games divided by this, since it is far slower than a file.
const TEACHERS_SLOWNESS: u64 = 5;
/// However short the time, a rule is measured on the games divided by this.
const MAX_HURRY: u64 = 10;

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
        let (resolver, named) =
            (self.setup.resolver::<G>(), |error: Error| error.for_flag("-p", spec));
        resolver.strategy(&game, spec).map_err(named)?;
        let theirs = resolver.solved(spec)?.map(|solved| solved.objective.name.clone());
        if let Some(theirs) = theirs.filter(|theirs| *theirs != self.objective.name) {
            let ours = &self.objective.name;
            return Err(named(Error::refusal(format!(
                "it was solved for `{theirs}`, not `{ours}`"
            ))));
        }
        let (least, rules) = (game.vocabulary().decisions.len(), self.request.rule_limit());
        if least == 0 {
            return Err(Error::refusal("this game has no choices, so there are no rules to find"));
        }
        if rules < least {
            return Err(Error::refusal(format!(
                "--max-rules {rules}: a policy of this game needs {least}, one for each kind of decision"
            )));
        }
        self.opponents(self.setup.default_policy())?;
        Ok(spec.clone())
    }

    /// Fills in the solution, and gives its policy file.
    pub(super) fn distill(
        &mut self,
        spec: &str,
        solution: &mut Solution,
        mut attempt: Attempt,
    ) -> Result<Vec<u8>> {
        let (game, opponents) =
            (self.games[0].clone(), self.opponents(self.setup.default_policy())?);
        let [teacher, default] = [spec, self.setup.default_policy()]
            .map(|name| self.setup.resolver::<G>().strategy(&game, name));
        let (teacher, default) = (Arc::new(teacher?), Arc::new(default?));
        let classroom =
            Classroom::new((&*game, self.setup.rule_set.game.name), &teacher, &opponents);
        let evaluator = Evaluator {
            game: game.clone(),
            objective: &self.objective,
            opponents: opponents.clone(),
        };
        let games = (G::DEFAULT_GAMES / 50)
            .max(G::DEFAULT_GAMES.min(1000))
            .div_ceil(evaluator.tables() as u64);

        let end = attempt.time_at(TIME_TO_DISTILL);
        let (runner, pool) =
            (self.runner(f64::INFINITY)?, thread_pool(attempt.budget.threads, &self.clock.cancel)?);
        let trial = |drafts: &[Draft], seed| {
            let policies =
                drafts.iter().map(|draft| classroom.strategy(draft)).collect::<Result<Vec<_>>>()?;
            evaluator.scores(&runner, &policies, seed, games)
        };
        let (max_rules, is_rate, seed) =
            (self.request.rule_limit(), self.objective.is_rate(), self.request.play.seed);
        let distiller =
            Distiller { trainee: &classroom, trial: &trial, pool: &pool, max_rules, is_rate, seed };
        let Distilled { best, shorter, steps } =
            distiller.distill(&mut self.context(&mut attempt, end, &self.clock.cancel))?;
        solution.steps = Some(steps);

        let (policy, mut curve, mut rules) = (classroom.strategy(&best)?, Vec::new(), Vec::new());
        let measure = |policies: &[Arc<Strategy<G>>], games| {
            self.measure(&evaluator, policies, games, f64::INFINITY)
        };
        let (games, started) = (self.request.play.games.unwrap_or(games), self.clock.seconds());
        let whole = measure(&[policy.clone(), default], games)?;
        // The other trials play as many games as there is time for.
        let (now, trials) = (self.clock.seconds(), 2 + best.rule_count() + shorter.len());
        let share = (attempt.end - now) / (now - started) / trials as f64;
        let games = ((games as f64 * share) as u64).clamp(games.div_ceil(MAX_HURRY), games);
        for draft in shorter.iter().rev() {
            curve.push(strength(
                &self.objective,
                Some(draft),
                &measure(&[classroom.strategy(draft)?], games)?,
            ));
        }
        curve.push(strength(&self.objective, Some(&best), &whole));
        for (wording, without) in
            classroom.wordings(&best).into_iter().zip(best.without_each_rule())
        {
            let (Wording { decision, name, when, then, .. }, without) =
                (wording, classroom.strategy(&without)?);
            let worth = measure(&[policy.clone(), without], games)?.gain;
            let (worth, worth_low, worth_high) = (worth.value, worth.low, worth.high);
            rules.push(CribRule {
                decision: decision.into(),
                name,
                when,
                then,
                worth,
                worth_low,
                worth_high,
            });
        }
        let runner = self.runner(attempt.end.max(self.clock.seconds() + GRACE_SECONDS))?;
        let games = games.div_ceil(TEACHERS_SLOWNESS).max(games.min(500));
        let taught = evaluator.trial(
            &runner,
            std::slice::from_ref(&teacher),
            self.request.play.seed,
            games,
        )?;
        self.clock.cancel.check()?;
        curve.extend(taught.map(|trial| strength(&self.objective, None, &trial)));

        let glossary = classroom
            .glossary(&best)
            .into_iter()
            .map(|(word, about)| [word.into(), about.into()])
            .collect();
        solution.crib_sheet = Some(CribSheet { teacher: spec.into(), rules, curve, glossary });
        solution.results = vec![finding(game.difficulty(), self.setup.default_policy(), whole)];
        let about = format!("{} distilled from {spec}", plural(best.rule_count() as u64, "rule"));
        Ok(classroom.file(&best, &about).into_bytes())
    }
}

/// Of a draft, or else of the teacher.
fn strength(objective: &Objective, draft: Option<&Draft>, trial: &Trial) -> Strength {
    let value = objective.shown_estimate(trial.policy.value);
    Strength {
        rules: draft.map(Draft::rule_count),
        games: trial.games,
        value: value.value,
        low: value.low,
        high: value.high,
    }
}
