//! `solve --method learn`: the training, and the games that measure what came of it.

use std::sync::Arc;

use super::measuring::{GRACE_SECONDS, finding};
use super::task::{Attempt, Task};
use crate::input::{Error, Result};
use crate::plugin::{Plugin, Solved, WhichExpert};
use crate::policy::Strategy;
use crate::run::thread_pool;
use crate::solve::{LearnedPolicy, Learner, Objective, SelfPlay};
use crate::store::Solution;
use crate::study::Evaluator;

/// The rest of the time is for measuring.
const TIME_TO_LEARN: f64 = 0.95;
/// The games that measure a policy, unless the time runs out first.
const GAMES_TO_MEASURE: u64 = 20_000;

impl<G: Plugin> Task<'_, G> {
    /// Refuses flags that this game's learner cannot follow, before any work is done.
    pub(super) fn check_learning(&mut self) -> Result<()> {
        let request = self.request;
        if request.any_rules && G::SOLVERS.generalist.is_none() {
            return Err(Error::refusal(format!(
                "--any-rules: {} has no random rules to learn on",
                self.setup.rule_set.game.name
            )));
        }
        if request.any_rules && request.objective != Objective::WIN {
            return Err(Error::refusal("--any-rules: only `win` means the same under any rules"));
        }
        for (flag, named) in [("--against", &request.against), ("--pool", &request.pool)] {
            self.opponents_named(0, flag, named)?;
            if !named.is_empty() && G::SOLVERS.learner.is_some() {
                return Err(Error::refusal(format!(
                    "{flag}: this game's learner picks its own opponents"
                )));
            }
        }
        self.start_of_learning().map(drop)
    }

    /// The policy that `--from` names.
    fn start_of_learning(&mut self) -> Result<Option<Arc<Solved<G>>>> {
        let Some(name) = &self.request.from else { return Ok(None) };
        let named = |error: Error| error.for_flag("--from", name);
        let resolver = self.setup.resolver::<G>();
        resolver.which_expert = WhichExpert::Generalist;
        resolver.expand_as_typed(name).map_err(named)?;
        let solved = resolver
            .solved(name)
            .map_err(named)?
            .filter(|solved| solved.solution.method == "learn");
        let solved = solved.ok_or_else(|| named(Error::refusal("this is not a learned policy")))?;
        if solved.objective.name != self.objective.name {
            let (theirs, ours) = (&solved.objective.name, &self.objective.name);
            return Err(named(Error::refusal(format!(
                "it was learned for `{theirs}`, not `{ours}`"
            ))));
        }
        Ok(Some(solved))
    }

    /// The general learner, with its pool: the policies that were named, and unless those are to be
    /// the only opponents, the default one.
    fn self_play(&mut self) -> Result<SelfPlay<G>> {
        let (request, mut pools) = (self.request, Vec::new());
        let is_exploiting = !request.against.is_empty();
        for (number, game) in self.games.clone().iter().enumerate() {
            let mut pool = self.opponents_named(number, "--against", &request.against)?;
            if !is_exploiting {
                let default = self.setup.default_policy();
                pool.push(self.setup.resolver::<G>().strategy(game, default)?);
            }
            pool.extend(self.opponents_named(number, "--pool", &request.pool)?);
            pools.push(pool);
        }
        Ok(SelfPlay { hook: G::SOLVERS.features, pools, is_exploiting })
    }

    /// Fills in the solution, and gives its policy.
    pub(super) fn learn(
        &mut self,
        solution: &mut Solution,
        mut attempt: Attempt,
    ) -> Result<Vec<u8>> {
        let (end, games, start) =
            (attempt.time_at(TIME_TO_LEARN), self.games.clone(), self.start_of_learning()?);
        let general = self.self_play()?;
        let (learner, aim): (&dyn Learner<G>, _) =
            (G::SOLVERS.learner.unwrap_or(&general), self.objective.aim);
        let mut context = self.context(&mut attempt, end, &self.clock.cancel);
        context.is_for_any_rules = self.request.any_rules;
        let pool = thread_pool(attempt.budget.threads, &self.clock.until(end + GRACE_SECONDS))?;
        let LearnedPolicy { data, steps } = pool.install(|| match &start {
            Some(start) => learner.learn_from(&start.context(&games[0], aim), &games, &mut context),
            None => learner.learn(&games, aim, &mut context),
        })?;
        solution.steps = steps;
        solution.caveat = steps.is_none().then(|| {
            "the time ran out before the training was done, so no --steps gives this policy".into()
        });
        self.hold_policy(solution, &data)?;
        let end = attempt.end.max(self.clock.seconds() + GRACE_SECONDS);
        let baseline = self.setup.expand("--against", &self.request.against)?.into_iter().next();
        let baseline = baseline.unwrap_or(self.setup.default_policy().into());
        for (done, game) in games.iter().enumerate() {
            let [learned, first] = [Self::NEW_POLICY, &baseline]
                .map(|name| self.setup.resolver::<G>().strategy(game, name));
            let policies: [Arc<Strategy<G>>; 2] = [learned?.into(), first?.into()];
            let opponents = Vec::from_iter((game.seats() > 1).then(|| policies[1].clone()));
            let evaluator = Evaluator { game: game.clone(), objective: &self.objective, opponents };
            let now = self.clock.seconds();
            let own_end = now + (end - now) / (games.len() - done) as f64;
            let to_measure =
                self.request.play.games.unwrap_or(GAMES_TO_MEASURE.min(G::DEFAULT_GAMES));
            let trial = self.measure(&evaluator, &policies, to_measure, own_end)?;
            solution.results[done] = finding(game.difficulty(), &baseline, trial);
        }
        Ok(data)
    }
}
