//! What the game brings to the commands: its data and its policies.

use super::Strike;
use super::board::Board;
use crate::input::{Field, Result};
use crate::plugin::{DesignHooks, Flags, Plugin, built_in_policies};
use crate::solve::Solvers;
use crate::stats::binomial;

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

    const SOLVERS: Solvers<Self> = Solvers { positions: Some(positions), ..Solvers::NONE };

    const DESIGN: DesignHooks<Self> = DesignHooks::NONE.ladders(&[
        ("rulings.closing_jumps", &["off", "one", "chain"]),
        ("rulings.path", &["no_reversal", "no_revisit"]),
    ]);

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self::from_file(rules)?])
    }
}

/// Each side's pieces on any squares of their levels, times the stages of a turn.
fn positions(game: &Strike) -> f64 {
    let layouts = |(level, &most): (&Board, &u8)| {
        (1..=most).map(|pieces| binomial(level.len(), pieces)).sum::<f64>().powi(2)
    };
    let most_moves =
        game.pieces_die.iter().max().map_or(1, |&moves| moves.min(game.forces[0] + game.forces[1]));
    let stages = f64::from(most_moves).powi(2)
        * game.spaces_die.len() as f64
        * f64::from(game.forces[0] + game.forces[1]);
    2.0 * stages * game.levels.iter().zip(&game.forces).map(layouts).product::<f64>()
}
