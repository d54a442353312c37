//! What the game brings to the commands: its data and its policies.

use super::spaces::SPACES;
use super::{Charlie, accusations, features};
use crate::data::Sheet;
use crate::input::{Field, Result};
use crate::plugin::{DesignHooks, Flags, Plugin, PositionHooks, built_in_policies};
use crate::solve::Solvers;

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
        "casual",
        "textbook",
        "gambler",
        "forgetful",
        "accuse/hasty",
        "accuse/patient",
        "swap/always",
        "swap/never",
        "swap/shrewd",
    );

    const POSITIONS: PositionHooks<Self> = PositionHooks::NONE.with_spaces(SPACES);
    const SOLVERS: Solvers<Self> = Solvers::NONE
        .with_features(features::COUNT, |game: &Self, view, choice, features| {
            game.describe(view, choice, features)
        })
        .with_expert(
            include_str!("../../../policies/charlie/expert/solution.json"),
            include_bytes!("../../../policies/charlie/expert/policy.bin"),
        );

    const DESIGN: DesignHooks<Self> = DesignHooks::NONE
        .ladders(&[("rulings.accusation_order", &["random", "clockwise"])])
        .levers(&["target=4..30", "rounds=2..10", "markers.gold=2..6"])
        .sections(&[accusations::ACCUSATIONS])
        .highlights(accusations::highlights);

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self::from_file(rules)?])
    }

    fn sheets(&self, counters: &[u64]) -> Vec<Sheet> {
        accusations::sheets(counters)
    }
}
