//! The built-in games.

pub mod battlefield;
pub mod charlie;
pub mod choppa;
pub mod strike;
