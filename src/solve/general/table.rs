//! The general solver's policy: the value of every position that a choice leads to.

use foldhash::HashMap;

use super::keys::state_key;
use crate::engine::{Answer, Game, Node, Stream};
use crate::policy::oracle::{Oracle, SeatView};
use crate::run::Measured;
use crate::solve::objective::{Aim, RewardModel};

pub(super) struct ValueTable {
    pub aim: Aim,
    pub values: Values,
}

/// By the key of a position.
pub(super) enum Values {
    /// The same on every turn.
    Fixed(HashMap<u64, f64>),
    /// The turn is part of the key. Only the old encoding has these.
    KeyedByTurn(HashMap<u64, f64>),
    /// With the column of each key.
    Layered(HashMap<u64, u32>, Layers),
}

/// A row of values for each number of turns that may still begin, from 0. The last row serves for
/// all higher numbers too.
pub(super) struct Layers {
    pub columns: usize,
    pub values: Vec<f32>,
}

impl Layers {
    pub fn get(&self, column: u32, turns_left: u32) -> f64 {
        let row = (turns_left as usize).min(self.values.len() / self.columns - 1);
        self.values[row * self.columns + column as usize].into()
    }
}

impl ValueTable {
    fn value<G: Game>(&self, game: &G, state: &G::State, turns: u32) -> Option<f64> {
        match &self.values {
            Values::Fixed(values) => values.get(&state_key(state, 0)).copied(),
            Values::KeyedByTurn(values) => values.get(&state_key(state, turns)).copied(),
            Values::Layered(columns, layers) => {
                let turns_left = game.turn_limit().saturating_sub(turns);
                Some(layers.get(*columns.get(&state_key(state, 0))?, turns_left))
            }
        }
    }
}

impl<G: Measured> Oracle<G> for ValueTable {
    /// It is opened in the same way for any rules, and opening it takes a walk through the game.
    fn suits(&self, _: &G) -> bool {
        true
    }

    fn values(&self, at: &SeatView<'_, G>, choices: &[G::Choice]) -> Option<Vec<f64>> {
        // A game with secrets has no general solution, so nothing is drawn here.
        let (game, state) = (at.game, at.game.imagine(at.view, &mut Stream::new(0)));
        let mut reward_model = RewardModel::new(game, self.aim);
        let has_clock = !matches!(self.values, Values::Fixed(_));
        let worth = |&choice: &G::Choice| {
            let (mut state, mut turns) = (state, if has_clock { at.turns } else { 0 });
            let (node, mut value) =
                reward_model.step(&mut state, &mut turns, Some(Answer::Choice(choice)));
            if !matches!(node, Node::Over(_)) {
                reward_model.simplify(&mut state);
                value += self.value(game, &state, turns)?;
            }
            Some(if at.seat == 0 { value } else { 1.0 - value })
        };
        choices.iter().map(worth).collect()
    }
}
