//! What a game can offer its players, through [`Plugin::SOLVERS`](crate::Plugin::SOLVERS) and
//! [`Plugin::POSITIONS`](crate::Plugin::POSITIONS).

pub use crate::plugin::position_hooks::PositionHooks;
pub use crate::solve::Solvers;
