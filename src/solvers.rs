//! What a game can offer its players, through [`Plugin::SOLVERS`](crate::Plugin::SOLVERS) and
//! [`Plugin::POSITIONS`](crate::Plugin::POSITIONS). `docs/solver-hooks.md` walks through them.

pub use crate::plugin::position_hooks::{NamedPolicy, Odds, PositionHooks};
pub use crate::policy::oracle::{Oracle, SeatView};
pub use crate::solve::context::{Budget, Cost, SolveContext};
pub use crate::solve::features::Features;
pub use crate::solve::objective::Aim;
pub use crate::solve::solvers::{
    ExactSolution, ExactSolver, LearnedPolicy, Learner, OpenContext, Solvers,
};
