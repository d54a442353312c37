//! Games as environments for reinforcement learning: numbers in, numbers out.

mod seated;
mod single;
mod vector;

pub use seated::EnvironmentRequest;
pub(super) use seated::environment;
pub use single::{Environment, Status};
pub use vector::{Timesteps, VectorEnvironment};
