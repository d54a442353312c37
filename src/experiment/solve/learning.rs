//! `solve --method learn`: the training, and the games that measure what came of it.

use std::sync::Arc;

use super::measuring::{GRACE_SECONDS, finding};
use super::task::{Attempt, Task};
use crate::input::Result;
use crate::plugin::Plugin;
use crate::run::thread_pool;
use crate::solve::{LearnedPolicy, Learner};
use crate::store::Solution;
use crate::study::Evaluator;

/// The rest of the time is for measuring.
const TIME_TO_LEARN: f64 = 0.95;

/// What one thread takes for a game of a learned policy and one of its baseline.
const SECONDS_PER_GAME: f64 = 90e-6;

impl<G: Plugin> Task<'_, G> {
    /// Fills in the solution, and gives its policy.
    pub(super) fn learn(
        &mut self,
        learner: &dyn Learner<G>,
        solution: &mut Solution,
        mut attempt: Attempt,
    ) -> Result<Vec<u8>> {
        let (end, games) = (attempt.time_at(TIME_TO_LEARN), self.games.clone());
        let to_measure = self.games_to_measure(attempt.end - end, attempt.budget.threads);
        let mut context = self.context(&mut attempt, end, &self.clock.cancel);
        let pool = thread_pool(attempt.budget.threads, &self.clock.until(end + GRACE_SECONDS))?;
        let aim = self.objective.aim;
        let LearnedPolicy { data, steps } =
            pool.install(|| learner.learn(&games, aim, &mut context))?;
        solution.steps = steps;
        solution.caveat = steps.is_none().then(|| {
            "the time ran out before the training was done, so no --steps gives this policy".into()
        });
        self.hold_policy(solution, &data)?;
        let end = attempt.end.max(self.clock.seconds() + GRACE_SECONDS);
        for (done, game) in games.iter().enumerate() {
            let [learned, baseline] = [Self::NEW_POLICY, G::DEFAULT_POLICY]
                .map(|name| self.setup.resolver::<G>().strategy(game, name).map(Arc::new));
            let (learned, baseline) = (learned?, baseline?);
            let opponents = Vec::from_iter((game.seats() > 1).then(|| baseline.clone()));
            let evaluator = Evaluator { game: game.clone(), objective: &self.objective, opponents };
            let now = self.clock.seconds();
            let own_end = now + (end - now) / (games.len() - done) as f64;
            let trial = self.measure(&evaluator, &[learned, baseline], to_measure, own_end)?;
            solution.results[done] = finding(game.difficulty(), G::DEFAULT_POLICY, trial);
        }
        Ok(data)
    }

    /// For each difficulty.
    fn games_to_measure(&self, seconds: f64, threads: usize) -> u64 {
        let in_time =
            (seconds * threads as f64 / SECONDS_PER_GAME) as u64 / self.games.len() as u64;
        let usual =
            if self.request.steps.is_some() { 50_000 } else { in_time.clamp(2000, 200_000) };
        self.request.play.games.unwrap_or(usual / 1000 * 1000)
    }
}
