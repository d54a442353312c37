//! How a game numbers its choices, and what an observation has besides its policy variables.

use crate::engine::Game;

/// In place of an action, for a choice that an environment cannot offer.
pub(crate) const NO_ACTION: u32 = u32::MAX;
/// By default, the choices are known by their places, up to this many.
const PLACES: u32 = 256;

type NumberChoices<G> = fn(&G, <G as Game>::Decision, &[<G as Game>::Choice], &mut Vec<u32>);

/// Trained agents depend on all of this, so a change needs a new [`Spaces::VERSION`](super::Spaces::VERSION).
pub(crate) struct SpaceHooks<G: Game> {
    /// The name of each action.
    pub actions: fn(&G) -> Vec<String>,
    /// Adds the action of each legal choice. No two may have the same.
    pub number: NumberChoices<G>,
    /// The name of each further number, and the most that it can be. The least is 0.
    pub fields: fn(&G) -> Vec<(String, u8)>,
    /// Writes those that are not 0 for a seat, in any position.
    pub observe: for<'a> fn(&G, G::View<'a>, usize, &mut [f32]),
}

impl<G: Game> SpaceHooks<G> {
    pub const BY_PLACE: Self = Self {
        actions: |_| (1..=PLACES).map(|place| format!("choice {place}")).collect(),
        number: |_, _, choices, actions| {
            actions.extend((0..PLACES).chain(std::iter::repeat(NO_ACTION)).take(choices.len()))
        },
        fields: |_| Vec::new(),
        observe: |_, _, _, _| {},
    };
}
