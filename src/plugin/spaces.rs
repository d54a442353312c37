//! A game as numbers: an observation for each position, and an action for each choice.

use std::sync::Arc;

use super::Plugin;
use super::space_hooks::NO_ACTION;
use crate::policy::Vocabulary;

/// Bounds a variable that has no range of its own.
const MAX_REAL: f32 = 1e6;

/// What each number of an observation means, and what each action does. It is the same for all
/// games under the same rules.
#[derive(Debug)]
#[non_exhaustive]
pub struct Spaces {
    /// The name of each number.
    pub observation: Vec<String>,
    /// The least that each can be.
    pub low: Vec<f32>,
    /// The most that each can be.
    pub high: Vec<f32>,
    /// The name of each action.
    pub actions: Vec<String>,
    /// The name of each seat; one empty name in a solo game.
    pub seats: Vec<String>,
}

impl Spaces {
    /// It rises whenever the same rules would get other spaces.
    pub const VERSION: u32 = 0;

    fn add(&mut self, name: String, low: f32, high: f32) {
        // Any number is 0 where it is not known.
        let low = low.min(0.0);
        self.observation.push(name);
        self.low.push(low);
        self.high.push(high.max(0.0).max(low + 1.0));
    }
}

/// Writes the observations and numbers the choices of one game's rules.
pub(crate) struct Observer<G: Plugin> {
    pub game: Arc<G>,
    pub vocabulary: Vocabulary<G>,
    pub spaces: Arc<Spaces>,
    /// For each decision, each of its variables' places in the vocabulary and in an observation.
    known: Vec<Vec<(usize, usize)>>,
    first_field: usize,
}

impl<G: Plugin> Observer<G> {
    pub fn new(game: &Arc<G>) -> Arc<Self> {
        let (vocabulary, hooks) = (game.vocabulary(), G::POSITIONS.spaces);
        let mut spaces = Spaces {
            observation: Vec::new(),
            low: Vec::new(),
            high: Vec::new(),
            actions: (hooks.actions)(game),
            seats: (0..game.seats()).map(|seat| game.seat_name(seat)).collect(),
        };
        spaces.add("game:turn".into(), 0.0, game.turn_limit() as f32);
        spaces.add("game:seat".into(), 0.0, game.seats() as f32 - 1.0);
        vocabulary
            .decisions
            .iter()
            .for_each(|kind| spaces.add(format!("decision:{}", kind.name), 0.0, 1.0));
        let mut known = vec![Vec::new(); vocabulary.decisions.len()];
        for (place, variable) in
            vocabulary.variables.iter().enumerate().filter(|(_, of)| !of.is_of_option())
        {
            variable
                .decisions
                .iter()
                .for_each(|&id| known[id.into()].push((place, spaces.observation.len())));
            let scaled = |end: &i32| (f64::from(*end) / variable.divisor) as f32;
            let [low, high] = variable
                .range
                .as_ref()
                .map_or([-MAX_REAL, MAX_REAL], |range| [range.start(), range.end()].map(scaled));
            spaces.add(variable.name.into(), low, high);
        }
        let first_field = spaces.observation.len();
        (hooks.fields)(game)
            .into_iter()
            .for_each(|(name, most)| spaces.add(name, 0.0, most.into()));
        Arc::new(Self { game: game.clone(), vocabulary, spaces: spaces.into(), known, first_field })
    }

    /// `decision` is the one that this seat is asked, if any. `out` must be all zeros.
    pub fn observe(
        &self,
        state: &G::State,
        (seat, turns): (usize, u32),
        decision: Option<G::Decision>,
        out: &mut [f32],
    ) {
        let (game, view) = (&*self.game, self.game.view(state, seat));
        (out[0], out[1]) = (turns as f32, seat as f32);
        if let Some(decision) = decision.map(Into::into) {
            out[2 + decision] = 1.0;
            for &(variable, place) in &self.known[decision] {
                out[place] = self.vocabulary.variables[variable].value(game, view, None) as f32;
            }
        }
        (G::POSITIONS.spaces.observe)(game, view, seat, &mut out[self.first_field..]);
    }

    /// The action of each choice, or [`NO_ACTION`].
    pub fn number(&self, decision: G::Decision, choices: &[G::Choice], actions: &mut Vec<u32>) {
        actions.clear();
        (G::POSITIONS.spaces.number)(&self.game, decision, choices, actions);
    }
}

/// Sets the mask of each action. It must be all zeros.
pub(crate) fn mark_legal(actions: &[u32], mask: &mut [i8]) {
    actions
        .iter()
        .filter(|&&action| action != NO_ACTION)
        .for_each(|&action| mask[action as usize] = 1);
}
