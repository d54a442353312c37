//! Finding the best strategy: exactly, by learning, or by tuning a policy's parameters.

mod clock;
pub(crate) mod context;
pub(crate) mod distill;
mod endings;
pub(crate) mod features;
pub(crate) mod general;
mod lookahead;
pub(crate) mod net;
pub(crate) mod objective;
mod packing;
#[cfg(test)]
mod resuming;
mod self_play;
pub(crate) mod solvers;
mod tune;
mod verdict;

pub(crate) use clock::Clock;
pub(crate) use context::{Budget, Cost, SolveContext};
pub(crate) use endings::Endings;
pub(crate) use general::General;
pub(crate) use lookahead::Lookahead;
pub(crate) use objective::{Aim, Objective, RewardModel};
pub(crate) use packing::{Packer, Unpacker};
#[cfg(test)]
pub(crate) use resuming::assert_resumes;
pub(crate) use self_play::SelfPlay;
pub(crate) use solvers::{
    ExactSolution, ExactSolver, LearnedPolicy, Learner, OpenContext, Solvers, TurnLimit,
};
pub(crate) use tune::{Tuner, tuned_file};
pub(crate) use verdict::Verdict;
