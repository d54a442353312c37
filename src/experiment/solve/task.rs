//! What is to be solved, and one method's share of the work.

use std::sync::Arc;

use super::request::SolveRequest;
use crate::engine::Cancel;
use crate::experiment::setup::Setup;
use crate::input::{Error, Result};
use crate::plugin::Plugin;
use crate::policy::{PolicyFile, Strategy};
use crate::solve::{Budget, Clock, Objective, SolveContext};

pub(super) struct Task<'a, G> {
    pub setup: Setup,
    pub request: &'a SolveRequest,
    /// One for each difficulty.
    pub games: Vec<Arc<G>>,
    pub objective: Objective,
    pub clock: Clock,
}

/// The policy that tuning starts from.
pub(super) struct StartingPolicy {
    /// What the user called it.
    pub spec: String,
    pub layers: Vec<PolicyFile>,
}

/// One algorithm's part of the work. Times are readings of the task's clock.
pub(super) struct Attempt<'a> {
    pub start: f64,
    /// Infinite if `--steps` takes the place of the clock.
    pub end: f64,
    pub budget: Budget,
    pub saved: Option<Vec<u8>>,
    pub progress: &'a (dyn Fn(f64) + Sync),
    pub save: &'a (dyn Fn(&[u8], f64) -> Result<()> + Sync),
}

impl Attempt<'_> {
    /// When this share of its time has gone.
    pub fn time_at(&self, share: f64) -> f64 {
        self.start + share * (self.end - self.start)
    }
}

impl<G: Plugin> Task<'_, G> {
    /// The policies that a flag names, for the game of this number.
    pub(super) fn opponents_named(
        &mut self,
        game: usize,
        flag: &str,
        specs: &[String],
    ) -> Result<Vec<Strategy<G>>> {
        let (game, specs) = (&self.games[game], self.setup.expand(flag, specs)?);
        if game.seats() == 1 && !specs.is_empty() {
            return Err(Error::refusal(format!("{flag}: a solo game has no opponents")));
        }
        let resolver = self.setup.resolver::<G>();
        specs
            .iter()
            .map(|spec| resolver.strategy(game, spec).map_err(|error| error.for_flag(flag, spec)))
            .collect()
    }

    /// Those of `--against`, or else `usual`; none in a solo game.
    pub(super) fn opponents(&mut self, usual: &str) -> Result<Vec<Arc<Strategy<G>>>> {
        let mut opponents = self.opponents_named(0, "--against", &self.request.against)?;
        if opponents.is_empty() && self.games[0].seats() > 1 {
            opponents.push(self.setup.resolver::<G>().strategy(&self.games[0], usual)?);
        }
        Ok(opponents.into_iter().map(Arc::new).collect())
    }

    /// What a solver may spend if it is to be done at `end`. Its clock begins with the attempt.
    pub(super) fn context<'a>(
        &self,
        attempt: &mut Attempt<'a>,
        end: f64,
        cancel: &Cancel,
    ) -> SolveContext<'a> {
        let budget =
            Budget { seconds: (end - attempt.start).max(f64::MIN_POSITIVE), ..attempt.budget };
        let mut context = SolveContext::new(
            budget,
            self.request.play.seed,
            cancel,
            attempt.progress,
            attempt.save,
        );
        (context.saved, context.seconds_before) =
            (attempt.saved.take(), self.clock.seconds() - attempt.start);
        context
    }
}
