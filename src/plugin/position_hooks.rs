//! What a built-in game offers a player at the table: typed positions, and exact odds.

use super::Flag;
use crate::data::Sheet;
use crate::engine::Game;
use crate::input::{Field, Result};
use crate::policy::Strategy;

/// A state, and a line for each thing that had to be assumed.
pub(crate) type Typed<G> = (<G as Game>::State, Vec<String>);

/// Text to print, and tables to write.
pub(crate) type Odds = (String, Vec<Sheet>);

/// What the built-in games add to `advise` and `odds`.
pub struct PositionHooks<G: Game> {
    /// Each gives the key of a position file that has its name, with `_` for `-`.
    pub(crate) flags: &'static [Flag],
    pub(crate) read_position: Option<ReadTyped<G>>,
    pub(crate) odds: Option<OddsOf<G>>,
}

type ReadTyped<G> = fn(&G, &Field) -> Result<Typed<G>>;
type OddsOf<G> = fn(&G, &<G as Game>::State, &[Strategy<G>]) -> Result<Odds>;

impl<G: Game> PositionHooks<G> {
    pub(crate) const NONE: Self = Self { flags: &[], read_position: None, odds: None };
}
