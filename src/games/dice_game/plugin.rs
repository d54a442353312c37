//! How the commands reach game files.

use super::coverage::idle_steps;
use super::odds::odds_of_turn;
use super::rules::DiceGame;
use super::scene::SCENES;
use super::spaces::SPACES;
use super::typed::{FLAGS, read_position};
use crate::input::{Field, Result, every};
use crate::plugin::{DesignHooks, Flags, POLICIES, Plugin, PositionHooks};
use crate::policy::{Scripted, check_policy};

macro_rules! examples {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/games/", $name, ".toml")))),*]
    };
}

/// Each file gives its own name, rules and policies.
impl Plugin for DiceGame {
    const NAME: &str = "";
    const RULES: &str = "";
    const DEFAULT_GAMES: u64 = 200_000;

    const POSITIONS: PositionHooks<Self> = PositionHooks::NONE
        .with_flags(FLAGS, read_position)
        .with_odds(odds_of_turn)
        .with_spaces(SPACES)
        .with_scenes(SCENES);

    const DESIGN: DesignHooks<Self> = DesignHooks {
        examples: Some(examples!["pig", "threes", "ship", "yacht", "farkle", "ferry"]),
        try_out: idle_steps,
        bears_on_winning: |_, key| {
            ["values.", "difficulties."].iter().any(|section| key.starts_with(section))
        },
        ..DesignHooks::NONE
    };

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        let games = Self::read_all(rules)?;
        let vocabulary = games[0].vocabulary().with_small_tables();
        every(
            rules
                .section(POLICIES, usize::MAX)?
                .iter()
                .map(|policy| check_policy(policy, &vocabulary)),
        )?;
        Ok(games)
    }

    fn difficulty(&self) -> &str {
        &self.difficulty
    }
}
