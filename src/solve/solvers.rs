//! The solvers that a game may bring of its own.

use std::sync::Arc;

use super::context::{Budget, Cost, SolveContext};
use super::endings::Endings;
use super::features::{Describe, FeatureHook};
use super::objective::Aim;
use crate::data::Warning;
use crate::engine::Game;
use crate::input::{Error, Result};
use crate::policy::Oracle;

/// What a game adds to the general solver and the tuner. Start from [`Solvers::NONE`].
#[non_exhaustive]
pub struct Solvers<G: Game> {
    pub(crate) positions: Option<fn(&G) -> f64>,
    pub(crate) exact: Option<&'static dyn ExactSolver<G>>,
    pub(crate) learner: Option<&'static dyn Learner<G>>,
    /// The text of its `solution.json`, and the bytes of its `policy.bin`.
    pub(crate) expert: Option<(&'static str, &'static [u8])>,
    /// The same, of a policy that was learned on random rules. It is `expert` under any but that one's own.
    pub(crate) generalist: Option<(&'static str, &'static [u8])>,
    pub(crate) features: Option<FeatureHook<G>>,
}

impl<G: Game> Solvers<G> {
    /// Nothing of the game's own.
    pub const NONE: Self = Self {
        positions: None,
        exact: None,
        learner: None,
        expert: None,
        generalist: None,
        features: None,
    };

    /// Says roughly how many positions play can reach, so that `solve` knows at once whether the
    /// general solver fits its budget. Without this they are estimated from random games.
    #[must_use]
    pub const fn with_size_estimate(self, positions: fn(&G) -> f64) -> Self {
        Self { positions: Some(positions), ..self }
    }

    /// Adds an exact solver beside the general one.
    #[must_use]
    pub const fn with_exact_solver(self, solver: &'static dyn ExactSolver<G>) -> Self {
        Self { exact: Some(solver), ..self }
    }

    /// Shows the general learner more than the policy variables: up to `count` further numbers.
    ///
    /// `describe` is called with no choice for facts about the position, and then once for each
    /// legal choice. Learned policies depend on what each number means, so only ever add to them.
    #[must_use]
    pub const fn with_features(self, count: usize, describe: Describe<G>) -> Self {
        Self { features: Some(FeatureHook { count, describe }), ..self }
    }

    /// Puts a learner of the game's own in place of the general one.
    #[must_use]
    pub const fn with_learner(self, learner: &'static dyn Learner<G>) -> Self {
        Self { learner: Some(learner), ..self }
    }

    /// Builds in the policy `expert`, from the two files that `solve` wrote for it.
    #[must_use]
    pub const fn with_expert(self, solution_json: &'static str, policy_bin: &'static [u8]) -> Self {
        Self { expert: Some((solution_json, policy_bin)), ..self }
    }

    pub(crate) const fn with_generalist(
        self,
        solution_json: &'static str,
        policy_bin: &'static [u8],
    ) -> Self {
        Self { generalist: Some((solution_json, policy_bin)), ..self }
    }
}

/// Finds the best play, with a bound on the error of its value.
pub trait ExactSolver<G>: Sync {
    /// What `solution.json` and `--solver` call it. `general` is taken.
    fn name(&self) -> &'static str;

    /// What solving is expected to take. It refuses a game or an aim that it cannot solve at all.
    fn cost(&self, game: &G, aim: Aim, budget: &Budget) -> Result<Cost>;

    /// Solves the game. If it refuses, as when the game turns out too large, the next method takes over.
    fn solve(&self, game: &G, aim: Aim, context: &mut SolveContext) -> Result<ExactSolution>;

    /// Makes a policy of the data that [`ExactSolver::solve`] gave.
    fn open(&self, stored: &mut OpenContext<G>) -> Result<Arc<dyn Oracle<G>>>;
}

/// What an [`ExactSolver`] found.
pub struct ExactSolution {
    pub(crate) value: f64,
    pub(crate) error: f64,
    pub(crate) states: u64,
    pub(crate) turn_limit: TurnLimit,
    pub(crate) data: Vec<u8>,
}

impl ExactSolution {
    /// `value` is that of the best play for the first seat, to within `error`. `states` is how many
    /// positions were solved, and `data` is stored as `policy.bin`.
    ///
    /// The solver is taken to have ignored the turn limit, so `solve` plays trial games and refuses
    /// a policy that reaches it.
    pub fn new(value: f64, error: f64, states: u64, data: Vec<u8>) -> Self {
        Self { value, error, states, turn_limit: TurnLimit::Unchecked, data }
    }

    /// Gives the exact chances of a win for each seat, of a draw and of reaching the turn limit,
    /// in place of the trial games. A game with several seats must give them.
    #[must_use]
    pub fn with_endings(self, wins: Vec<f64>, draws: f64, cut_off: f64) -> Self {
        let endings = Endings { wins, draws, cut_off, games: None };
        Self { turn_limit: TurnLimit::Counted(endings), ..self }
    }
}

/// How a solver has dealt with the turn limit.
pub(crate) enum TurnLimit {
    /// It is part of the game that was solved, and the policy's games end like this.
    Counted(Endings),
    /// As [`TurnLimit::Counted`], where the solver did not follow who wins, but only the chance of a cut-off.
    CutOffs(f64),
    /// It was ignored, so the value stands only if the policy's games turn out not to reach it.
    Unchecked,
    /// It was ignored, and is far beyond the length of a game. The policy is too slow to try out.
    Distant,
}

/// Trains a policy, whose value `solve` then estimates by playing it.
pub trait Learner<G>: Sync {
    /// One policy for all of `games`, which differ only in difficulty. It trains for the budget's
    /// steps if those are given, and otherwise for its seconds.
    fn learn(
        &self,
        games: &[Arc<G>],
        aim: Aim,
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy>;

    /// As [`Learner::learn`], for `--from`: it goes on from a policy that was learned for the same aim.
    fn learn_from(
        &self,
        _start: &OpenContext<G>,
        _games: &[Arc<G>],
        _context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        Err(Error::refusal("this game's learner can only start from nothing"))
    }

    /// Makes a policy of the data that [`Learner::learn`] gave. It refuses rules that it cannot play.
    fn open(&self, stored: &mut OpenContext<G>) -> Result<Arc<dyn Oracle<G>>>;
}

/// What a [`Learner`] found.
#[derive(PartialEq)]
pub struct LearnedPolicy {
    pub(crate) data: Vec<u8>,
    pub(crate) steps: Option<u64>,
}

impl LearnedPolicy {
    /// `data` is stored as `policy.bin`. `steps` is the `--steps` that gives the same policy, or
    /// `None` if the time ran out part-way, so that no number does.
    pub fn new(data: Vec<u8>, steps: Option<u64>) -> Self {
        Self { data, steps }
    }
}

/// A stored policy that is about to be played.
pub struct OpenContext<'a, G> {
    /// The rules that it was solved for.
    pub solved_for: &'a Arc<G>,
    /// The rules that it is to play. Only a learned policy is given others than its own.
    pub played: &'a G,
    /// What it was solved for.
    pub aim: Aim,
    /// The bytes of `policy.bin`. Their checksum has been checked.
    pub data: &'a [u8],
    pub(crate) warnings: Vec<Warning>,
}

impl<'a, G> OpenContext<'a, G> {
    pub(crate) fn new(solved_for: &'a Arc<G>, played: &'a G, aim: Aim, data: &'a [u8]) -> Self {
        Self { solved_for, played, aim, data, warnings: Vec::new() }
    }

    /// Tells the user something, such as that old data had to be converted. The policy's name is
    /// put before the text.
    pub fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }
}
