//! What the game brings to the commands: its data and its policies.

use super::Battlefield;
use crate::input::{Field, Result};
use crate::plugin::{Flags, Plugin, built_in_policies};

impl Plugin for Battlefield {
    const NAME: &str = "battlefield";
    const TITLE: &str = "Battlefield re-enactment";
    const RULES: &str = include_str!("../../../rules/battlefield.toml");
    const DEFAULT_POLICY: &str = "captain";
    const ROLLOUT_POLICY: &str = "textbook";
    const DEFAULT_GAMES: u64 = 100_000;
    const BENCH_POLICIES: &[&str] = &["textbook", "captain"];

    const POLICIES: &[(&str, &str)] = built_in_policies!(
        "battlefield":
        "captain",
        "textbook",
        "rusher",
        "stacker",
        "camper",
        "spawn/base",
        "spawn/front",
        "spawn/tank",
        "move/hold",
        "move/spread",
    );

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self::from_file(rules)?])
    }
}
