//! Finding the best strategy: exactly, by learning, or by tuning a policy's parameters.

pub(crate) mod clock;
pub(crate) mod effort;
pub(crate) mod endings;
pub(crate) mod general;
pub(crate) mod lookahead;
pub(crate) mod objective;
#[cfg(test)]
pub(crate) mod resuming;
pub(crate) mod specialists;
pub(crate) mod tune;
pub(crate) mod verdict;

pub(crate) use clock::Clock;
pub(crate) use effort::{Budget, Cost, Effort, Packer, Unpacker};
pub(crate) use endings::Endings;
pub(crate) use general::General;
pub(crate) use lookahead::Lookahead;
pub(crate) use objective::{Aim, Judge, Objective};
#[cfg(test)]
pub(crate) use resuming::assert_resumes;
pub use specialists::Specialists;
pub(crate) use specialists::{Exact, ExactSolver, Learner, TurnLimit};
pub(crate) use tune::{Tuner, tuned_file};
pub(crate) use verdict::Verdict;
