//! What a game offers a player at the table: a position from flags, and exact odds.

use super::{Flag, SceneHooks, SpaceHooks};
use crate::data::Sheet;
use crate::engine::{Game, Point};
use crate::input::{Field, Result};
use crate::policy::{Player, Scripted, Strategy};

/// A state, and a sentence for each thing that had to be assumed.
pub(crate) type Typed<G> = (<G as Game>::State, Vec<String>);

type ReadPosition<G> = fn(&G, &Field) -> Result<Typed<G>>;
type WorkOutOdds<G> = fn(&G, &<G as Game>::State, &mut [NamedPolicy<G>]) -> Result<Odds>;

/// What a game adds to `advise` and `odds`. Start from [`PositionHooks::NONE`].
#[non_exhaustive]
pub struct PositionHooks<G: Game> {
    pub(crate) flags: &'static [Flag],
    pub(crate) read_position: Option<ReadPosition<G>>,
    pub(crate) odds: Option<WorkOutOdds<G>>,
    pub(crate) spaces: SpaceHooks<G>,
    pub(crate) scenes: SceneHooks<G>,
}

impl<G: Game> PositionHooks<G> {
    /// A position can then come only from a replay, or from a file that holds a game's history.
    pub const NONE: Self = Self {
        flags: &[],
        read_position: None,
        odds: None,
        spaces: SpaceHooks::BY_PLACE,
        scenes: SceneHooks::NONE,
    };

    /// Lets `advise` and `odds` read a position from these flags, or from a file with the same keys.
    ///
    /// `read` finds each flag that was given under its name, with `_` for `-`. It returns the state,
    /// and a sentence for each thing that it had to assume. A flag named `turn` also sets the
    /// number of the turn.
    #[must_use]
    pub const fn with_flags(self, flags: &'static [Flag], read: ReadPosition<G>) -> Self {
        Self { flags, read_position: Some(read), ..self }
    }

    pub(crate) const fn with_spaces(self, spaces: SpaceHooks<G>) -> Self {
        Self { spaces, ..self }
    }

    pub(crate) const fn with_scenes(self, scenes: SceneHooks<G>) -> Self {
        Self { scenes, ..self }
    }

    /// Gives the game the `odds` command. `odds` gets the position, and each policy that `-p` names.
    #[must_use]
    pub const fn with_odds(self, odds: WorkOutOdds<G>) -> Self {
        Self { odds: Some(odds), ..self }
    }
}

/// What the `odds` command shows.
pub struct Odds {
    pub(crate) text: String,
    pub(crate) tables: Vec<Sheet>,
}

impl Odds {
    /// `text` is for the terminal, and `tables` are for CSV files and JSON.
    pub fn new(text: impl Into<String>, tables: Vec<Sheet>) -> Self {
        Self { text: text.into(), tables }
    }
}

/// A policy that can be asked what it would do.
pub struct NamedPolicy<'a, G: Game> {
    game: &'a G,
    name: &'a str,
    player: Player<'a, G>,
}

impl<'a, G: Scripted> NamedPolicy<'a, G> {
    pub(crate) fn new(game: &'a G, strategy: &'a Strategy<G>) -> Self {
        Self { game, name: &strategy.label, player: Player::new(strategy) }
    }

    /// What the user called it.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The choices that it may make in a state that waits for this decision, each with its
    /// chance. It is asked as if on the first turn. A policy whose random choices cannot be counted,
    /// such as `mcts`, is refused.
    pub fn choices(
        &mut self,
        state: &G::State,
        seat: usize,
        decision: G::Decision,
    ) -> Result<Vec<(G::Choice, f64)>> {
        self.player.chances(self.game, &Point { state: *state, turns: 1, seat, decision })
    }
}
