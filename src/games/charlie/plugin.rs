//! What the game brings to the commands: its data and its policies.

use super::Charlie;
use crate::input::{Field, Result};
use crate::plugin::{DesignHooks, Flags, Plugin, built_in_policies};

impl Plugin for Charlie {
    const NAME: &str = "charlie";
    const TITLE: &str = "Checkpoint Charlie";
    const RULES: &str = include_str!("../../../rules/charlie.toml");
    const DEFAULT_POLICY: &str = "reader";
    const ROLLOUT_POLICY: &str = "reader";
    const DEFAULT_GAMES: u64 = 100_000;
    const BENCH_POLICIES: &[&str] = &["textbook", "reader"];

    const POLICIES: &[(&str, &str)] = built_in_policies!(
        "charlie":
        "reader",
        "textbook",
        "gambler",
        "forgetful",
        "accuse/hasty",
        "accuse/patient",
        "swap/always",
        "swap/never",
        "swap/shrewd",
    );

    const DESIGN: DesignHooks<Self> =
        DesignHooks::NONE.ladders(&[("rulings.accusation_order", &["random", "clockwise"])]);

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self::from_file(rules)?])
    }
}
