//! What the game brings to the commands: its data and its policies.

use super::board::Board;
use super::rules::OF_SIDES;
use super::scene::SCENES;
use super::spaces::SPACES;
use super::{Arm, Strike, features, squares};
use crate::data::Sheet;
use crate::input::form::Offer::Key;
use crate::input::{Field, Result};
use crate::plugin::{DesignHooks, Flags, Plugin, PositionHooks, built_in_policies};
use crate::solve::Solvers;
use crate::stats::binomial;

impl Plugin for Strike {
    const NAME: &str = "strike";
    const TITLE: &str = "Chopper Strike";
    const RULES: &str = include_str!("../../../rules/strike.toml");
    const DEFAULT_POLICY: &str = "formation";
    const ROLLOUT_POLICY: &str = "hunter";
    const DEFAULT_GAMES: u64 = 2000;
    const BENCH_POLICIES: &[&str] = &["random", "careful", "formation"];

    const POLICIES: &[(&str, &str)] = built_in_policies!(
        "strike":
        "formation",
        "careful",
        "casual",
        "hunter",
        "setup/centre",
        "setup/edges",
        "setup/random",
        "move/charge",
        "move/hide",
    );

    const OPTIONAL_KEYS: &[&str] = &["sides.light.*", "sides.dark.*"];

    const POSITIONS: PositionHooks<Self> =
        PositionHooks::NONE.with_spaces(SPACES).with_scenes(SCENES);
    const SOLVERS: Solvers<Self> = Solvers::NONE
        .with_size_estimate(positions)
        .with_features(features::COUNT, Self::describe)
        .with_expert(
            include_str!("../../../policies/strike/expert/solution.json"),
            include_bytes!("../../../policies/strike/expert/policy.bin"),
        );

    const DESIGN: DesignHooks<Self> =
        DesignHooks { left_out: |file, _, key| OF_SIDES.left_out(file, key), ..DesignHooks::NONE }
            .ladders(&[
                ("rulings.closing_jumps", &["off", "one", "chain"]),
                ("rulings.path", &["no_reversal", "no_revisit"]),
            ])
            .levers(&["forces.choppers=1..12", "forces.jeeps=1..12", "dice.pieces=1..4"])
            .handicaps(&[
                "sides.light.choppers=1..12",
                "sides.light.jeeps=1..12",
                "sides.dark.choppers=1..12",
                "sides.dark.jeeps=1..12",
            ])
            .form(&[(
                &[""],
                &[
                    Key("Light's own choppers", "sides.light.choppers", "6"),
                    Key("Light's own jeeps", "sides.light.jeeps", "6"),
                    Key("Dark's own choppers", "sides.dark.choppers", "6"),
                    Key("Dark's own jeeps", "sides.dark.jeeps", "6"),
                ],
            )])
            .sections(&[squares::BOARD])
            .highlights(squares::highlights);

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self::from_file(rules)?])
    }

    fn sheets(&self, counters: &[u64]) -> Vec<Sheet> {
        self.square_sheets(counters)
    }
}

/// Each side's pieces on any squares of their levels, times the stages of a turn.
fn positions(game: &Strike) -> f64 {
    let layouts = |(level, forces): (&Board, &[u8; 2])| -> f64 {
        let of_side =
            |&most: &u8| (1..=most).map(|pieces| binomial(level.len(), pieces)).sum::<f64>();
        forces.iter().map(of_side).product()
    };
    let pieces = game.most_of(Arm::Chopper) + game.most_of(Arm::Jeep);
    let most_moves = game.pieces_die.iter().flatten().max().map_or(1, |&moves| moves.min(pieces));
    let faces = game.spaces_die[0].len().max(game.spaces_die[1].len());
    let stages = f64::from(most_moves).powi(2) * faces as f64 * f64::from(pieces);
    2.0 * stages * game.levels.iter().zip(&game.forces).map(layouts).product::<f64>()
}
