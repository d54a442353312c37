//! The hook through which a game shows the general learner more than its policy variables.

use super::net::Input;
use crate::engine::Game;

pub(crate) type Describe<G> =
    for<'a> fn(&G, <G as Game>::View<'a>, Option<<G as Game>::Choice>, &mut Features);

pub(crate) struct FeatureHook<G: Game> {
    pub count: usize,
    pub describe: Describe<G>,
}

impl<G: Game> Clone for FeatureHook<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for FeatureHook<G> {}

/// Numbered facts about a position or a choice, for [`Solvers::with_features`](super::Solvers::with_features).
/// Those that are not set are 0.
pub struct Features<'a> {
    pub(super) inputs: &'a mut Vec<Input>,
    pub(super) first_row: usize,
    /// How many the game has declared, and how many the network knows.
    pub(super) declared: usize,
    pub(super) known: usize,
}

impl Features<'_> {
    /// Adds to the feature with this number. Learning is quickest with values from about −2 to 2.
    ///
    /// # Panics
    /// If `number` is not below the count that was declared, or `value` is not finite.
    #[inline]
    pub fn add(&mut self, number: usize, value: f32) {
        assert!(number < self.declared && value.is_finite(), "feature {number} cannot be {value}");
        if value != 0.0 && number < self.known {
            self.inputs.push(Input { row: (self.first_row + number) as u32, value });
        }
    }

    /// Adds 1, for a fact that holds or a thing that is counted.
    #[inline]
    pub fn mark(&mut self, number: usize) {
        self.add(number, 1.0);
    }
}
