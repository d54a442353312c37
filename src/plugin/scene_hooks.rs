//! How a game is drawn, and how a person plays it.

use crate::data::scene::{DiceRow, Prompt, Scene};
use crate::engine::{Chance, Game};

type Kept<G> =
    fn(&G, &<G as Game>::State, <G as Game>::Decision, <G as Game>::Choice) -> Option<DiceRow>;
type Ask<G> = fn(&G, &<G as Game>::State, Chance) -> Prompt;

pub(crate) struct SceneHooks<G: Game> {
    /// For any position. Without it, a position is only told in words.
    pub draw: Option<fn(&G, &G::State) -> Scene>,
    /// Of a choice among dice: the name of their row in the scene, and those that it keeps.
    pub kept: Kept<G>,
    /// What a chance is for. A person can play only a game that has this.
    pub prompt: Option<Ask<G>>,
}

impl<G: Game> SceneHooks<G> {
    pub const NONE: Self = Self { draw: None, kept: |_, _, _, _| None, prompt: None };
}
