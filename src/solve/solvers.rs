//! The solvers that a game may bring of its own.

use std::sync::Arc;

use super::{Aim, Budget, Cost, Endings, SolveContext};
use crate::input::Result;
use crate::policy::Oracle;

/// What the built-in games add to the general solvers.
pub struct Solvers<G: 'static> {
    /// Roughly how many positions the general solver would meet.
    pub(crate) positions: Option<fn(&G) -> f64>,
    pub(crate) exact: Option<&'static dyn ExactSolver<G>>,
    pub(crate) learner: Option<&'static dyn Learner<G>>,
    /// A built-in solved policy: its `solution.json`, and its data.
    pub(crate) expert: Option<(&'static str, &'static [u8])>,
}

impl<G> Solvers<G> {
    pub(crate) const NONE: Self =
        Self { positions: None, exact: None, learner: None, expert: None };
}

pub(crate) struct Exact {
    pub value: f64,
    /// The best value, and what the policy earns, are within this of `value`.
    pub error: f64,
    pub states: u64,
    pub turn_limit: TurnLimit,
    pub data: Vec<u8>,
}

/// What a solver has made of the turn limit.
pub(crate) enum TurnLimit {
    /// It is part of the game that was solved, whose games end so under the policy.
    Counted(Endings),
    /// It was ignored, so the value stands only if the policy's games turn out not to reach it.
    Unchecked,
    /// It was ignored, and is far beyond the length of a game. The policy is too slow to try out.
    Distant,
}

pub(crate) trait ExactSolver<G>: Sync {
    /// What `solution.json` and `--solver` call it.
    fn name(&self) -> &'static str;

    /// Refuses a game that it cannot solve at any cost.
    fn cost(&self, game: &G, aim: Aim, budget: &Budget) -> Result<Cost>;

    /// Refuses a game that turns out too large, or whose policy would not earn its value.
    fn solve(&self, game: &G, aim: Aim, context: &mut SolveContext) -> Result<Exact>;

    /// The policy of `data`, which was solved for `own` and is to be played in `played`.
    fn open(&self, own: &Arc<G>, played: &G, aim: Aim, data: &[u8]) -> Result<Arc<dyn Oracle<G>>>;
}

pub(crate) trait Learner<G>: Sync {
    /// One policy for all of `games`, which differ only in difficulty, and the steps that give it.
    /// There are none if the deadline of the thread pool cut the training short.
    fn learn(
        &self,
        games: &[Arc<G>],
        aim: Aim,
        context: &mut SolveContext,
    ) -> Result<(Vec<u8>, Option<u64>)>;

    /// As [`ExactSolver::open`].
    fn open(&self, own: &Arc<G>, played: &G, aim: Aim, data: &[u8]) -> Result<Arc<dyn Oracle<G>>>;
}
