//! What the game brings to the commands: its data and its policies.

use super::rules::SIDES;
use super::scene::SCENES;
use super::spaces::SPACES;
use super::{Battlefield, features, points};
use crate::data::Sheet;
use crate::input::form::Offer::Key;
use crate::input::{Field, Result};
use crate::plugin::{DesignHooks, Flags, Plugin, PositionHooks, built_in_policies};
use crate::solve::Solvers;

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
        "casual",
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

    const OPTIONAL_KEYS: &[&str] = &["sides.china.*", "sides.usa.*"];

    const POSITIONS: PositionHooks<Self> =
        PositionHooks::NONE.with_spaces(SPACES).with_scenes(SCENES);
    const SOLVERS: Solvers<Self> = Solvers::NONE
        .with_size_estimate(positions)
        .with_features(features::COUNT, Self::describe)
        .with_expert(
            include_str!("../../../policies/battlefield/expert/solution.json"),
            include_bytes!("../../../policies/battlefield/expert/policy.bin"),
        );

    const DESIGN: DesignHooks<Self> =
        DesignHooks { left_out: |file, _, key| SIDES.left_out(file, key), ..DesignHooks::NONE }
            .ladders(&[
                ("rulings.ties", &["nobody_dies", "reroll", "all_die"]),
                ("rulings.failed_tank_roll", &["base", "free"]),
            ])
            // The sizes of the teams are who plays, and so are not changed unasked.
            .levers(&[
                "teams.tickets=5..40",
                "teams.tanks=0..4",
                "dice.tank_bonus=0..4",
                "dice.sprint_on=2..6",
            ])
            .handicaps(&[
                "sides.china.tickets=5..80",
                "sides.usa.tickets=5..80",
                "sides.china.tanks=0..4",
                "sides.usa.tanks=0..4",
                "sides.china.tank_on=2..6",
                "sides.usa.tank_on=2..6",
                "sides.china.tank_bonus=0..4",
                "sides.usa.tank_bonus=0..4",
                "sides.china.sprint_on=2..6",
                "sides.usa.sprint_on=2..6",
            ])
            .form(&[(
                &[""],
                &[
                    Key("China's own tickets", "sides.china.tickets", "20"),
                    Key("China's own tanks", "sides.china.tanks", "2"),
                    Key("The USA's own tickets", "sides.usa.tickets", "20"),
                    Key("The USA's own tanks", "sides.usa.tanks", "2"),
                ],
            )])
            .sections(&[points::MAP])
            .highlights(points::highlights);

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self::from_file(rules)?])
    }

    fn sheets(&self, counters: &[u64]) -> Vec<Sheet> {
        self.point_sheets(counters)
    }
}

/// Flags, tickets and each piece's place and kind, times the stages of a round; about half can arise.
fn positions(game: &Battlefield) -> f64 {
    let pieces = game.team_sizes[0] + game.team_sizes[1];
    let places = (game.map.names.len() as f64 * if game.most_tanks != [0; 2] { 2.0 } else { 1.0 }
        + 1.0)
        .powi(pieces.into());
    let flags = 3_f64.powi(game.map.flags.count_ones() as i32);
    flags * game.tickets.map(f64::from).iter().product::<f64>() * places * 4.0 * f64::from(pieces)
}
