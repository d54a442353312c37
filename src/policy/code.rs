//! Policies written in Rust.

use crate::engine::{Game, Stream};
use crate::input::{Error, Result};

/// A decision put to a policy. It holds what the seat may know, and never the game's dice.
#[non_exhaustive]
pub struct Ask<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The position as the seat sees it.
    pub view: G::View<'a>,
    /// The kind of decision.
    pub decision: G::Decision,
    /// The seat that decides, from 0.
    pub seat: usize,
    /// How many turns have begun.
    pub turns: u32,
    /// The legal choices.
    pub choices: &'a [G::Choice],
    /// The seat's own random stream. Draw from nothing else, or games cannot be replayed.
    pub stream: &'a mut Stream,
}

/// A policy in Rust. Each seat of each game is played by a fresh clone of the one that was
/// registered, so its fields are a memory that lasts for one game.
pub trait Policy<G: Game>: Clone + Send + Sync + 'static {
    /// One of `ask.choices`. Any other choice, like an error, stops the run.
    fn choose(&mut self, ask: Ask<'_, G>) -> Result<G::Choice>;

    /// Whether it makes this kind of decision. A policy that makes only some kinds must be combined
    /// with another, as in `balanced+mine`.
    fn decides(&self, _decision: G::Decision) -> bool {
        true
    }
}

/// A [`Policy`] of any type.
pub(crate) trait CodePolicy<G: Game>: Send + Sync {
    fn choose(&mut self, ask: Ask<'_, G>) -> Result<G::Choice>;
    fn decides(&self, decision: G::Decision) -> bool;
    fn fresh(&self) -> Box<dyn CodePolicy<G>>;
}

impl<G: Game, P: Policy<G>> CodePolicy<G> for P {
    fn choose(&mut self, ask: Ask<'_, G>) -> Result<G::Choice> {
        Policy::choose(self, ask)
    }

    fn decides(&self, decision: G::Decision) -> bool {
        Policy::decides(self, decision)
    }

    fn fresh(&self) -> Box<dyn CodePolicy<G>> {
        Box::new(self.clone())
    }
}

/// A policy that answers the decisions of many games at once.
pub(crate) trait BatchPolicy<G: Game>: Send + Sync {
    /// The most decisions that it takes at a time.
    fn batch_size(&self) -> usize;

    /// A legal choice for each, or the place of one that it failed at.
    fn choose_all(&self, asks: Vec<Ask<'_, G>>) -> Result<Vec<G::Choice>, (usize, Error)>;
}
