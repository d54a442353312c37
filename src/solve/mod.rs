//! Finding the best strategy: exactly, by learning, or by tuning a policy's parameters.

mod effort;
mod general;
mod lookahead;
mod objective;
#[cfg(test)]
mod resuming;
mod specialists;
mod tune;

pub(crate) use effort::{Budget, Cost, Effort, Packer, Unpacker};
pub(crate) use general::General;
pub(crate) use lookahead::Lookahead;
pub(crate) use objective::{Aim, Judge, Objective};
#[cfg(test)]
pub(crate) use resuming::assert_resumes;
pub use specialists::Specialists;
pub(crate) use specialists::{Exact, ExactSolver, Learner};
pub(crate) use tune::{Tuner, tuned_file};
