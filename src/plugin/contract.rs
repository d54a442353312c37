//! What a game declares so that every command can offer it.

use super::{DesignHooks, Flag, Flags, PositionHooks};
use crate::data::Sheet;
use crate::input::{Field, Result};
use crate::policy::Scripted;
use crate::run::Measured;
use crate::solve::Solvers;
use crate::study::Narrated;

/// The built-in policy that models a beginner, in a game that has one.
pub(crate) const CASUAL: &str = "casual";

/// A game that the command line can offer.
pub trait Plugin: Scripted + Measured + Narrated {
    /// What commands and files call it.
    const NAME: &str;

    /// What people call it.
    const TITLE: &str = Self::NAME;

    /// The text of the built-in rules file.
    const RULES: &str;

    /// The built-in policy files, as names and texts. A name with a folder, such as
    /// `keep/rush`, is a part. Every game has a `random`, which picks evenly among the legal
    /// choices unless a file here says otherwise.
    const POLICIES: &[(&str, &str)] = &[];

    /// The policy that plays when none is named.
    const DEFAULT_POLICY: &str = "random";

    /// The policy that plays out the simulations of `mcts`, unless another is named.
    const ROLLOUT_POLICY: &str = "random";

    /// How many games a row has when `-n` is not given.
    const DEFAULT_GAMES: u64 = 1_000_000;

    /// The policies that `bench` times.
    const BENCH_POLICIES: &[&str] = &[Self::DEFAULT_POLICY];

    /// Flags of the game's own, whose values go to [`Plugin::read`].
    const FLAGS: &[Flag] = &[];

    /// The dotted paths that `--set` may add to a rules file that lacks them; `*` is any name.
    const OPTIONAL_KEYS: &[&str] = &[];

    /// Solvers of the game's own, and a solved policy that comes with it.
    const SOLVERS: Solvers<Self> = Solvers::NONE;

    /// Lets `advise` and `odds` read a position from flags.
    const POSITIONS: PositionHooks<Self> = PositionHooks::NONE;

    /// Tells `sweep`, `balance` and reports what a designer of this game may change and wants to see.
    const DESIGN: DesignHooks<Self> = DesignHooks::NONE;

    /// The game that a rules file describes, once for each of its difficulties if it has any.
    fn read(rules: &Field, flags: &Flags) -> Result<Vec<Self>>;

    /// The name that `--difficulty` knows this one by.
    fn difficulty(&self) -> &str {
        ""
    }

    /// Further tables for one row of a run, from the sums of [`Scorecard::count`](crate::Scorecard).
    fn sheets(&self, _counters: &[u64]) -> Vec<Sheet> {
        Vec::new()
    }
}

/// The named files under `policies/GAME/`, for [`Plugin::POLICIES`].
macro_rules! built_in_policies {
    ($game:literal: $($name:literal),* $(,)?) => {
        &[$((
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/policies/", $game, "/", $name, ".toml")),
        )),*]
    };
}
pub(crate) use built_in_policies;
