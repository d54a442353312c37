//! The built-in games.

pub mod battlefield;
pub mod charlie;
pub mod choppa;
pub mod dice_game;
pub mod strike;

use crate::experiment::Workspace;

impl Default for Workspace {
    /// With the built-in games, and game files.
    fn default() -> Self {
        Self::empty()
            .with_game::<choppa::Choppa>()
            .with_game::<strike::Strike>()
            .with_game::<charlie::Charlie>()
            .with_game::<battlefield::Battlefield>()
            .with_game::<dice_game::DiceGame>()
    }
}
