//! What the game brings to the commands: its data and its policies.

use super::Strike;
use crate::input::{Field, Result};
use crate::plugin::{Flags, Plugin, built_in_policies};

impl Plugin for Strike {
    const NAME: &str = "strike";
    const TITLE: &str = "Chopper Strike";
    const RULES: &str = include_str!("../../../rules/strike.toml");
    const DEFAULT_POLICY: &str = "careful";
    const ROLLOUT_POLICY: &str = "hunter";
    const DEFAULT_GAMES: u64 = 2000;
    const BENCH_POLICIES: &[&str] = &["random", "careful"];

    const POLICIES: &[(&str, &str)] = built_in_policies!(
        "strike":
        "careful",
        "hunter",
        "setup/centre",
        "setup/edges",
        "setup/random",
        "move/charge",
        "move/hide",
    );

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self::from_file(rules)?])
    }
}
