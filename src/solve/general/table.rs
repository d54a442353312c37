//! The general solver's policy: the value of every position that a choice leads to.

use foldhash::HashMap;

use super::graph::Graph;
use super::{state_key, wander};
use crate::engine::{Answer, Game, Node, Point, Stream};
use crate::input::Result;
use crate::policy::Oracle;
use crate::run::Measured;
use crate::solve::{Aim, Packer, RewardModel, Unpacker};

const GAMES_IN_FINGERPRINT: usize = 50;

/// How the values are stored, as the second number of the data says.
const BY_STATE: u64 = 0;
const BY_STATE_AND_TURN: u64 = 1;
const BY_TURNS_LEFT: u64 = 2;

pub(super) struct Table {
    aim: Aim,
    values: Values,
}

enum Values {
    /// The same on every turn.
    Fixed(HashMap<u64, f64>),
    /// The turn is part of the key. Only version 0.1 wrote these.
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

/// Changes if another version of the program gives positions other keys.
fn fingerprint<G: Game>(game: &G) -> u64 {
    let (mut stream, mut print) = (Stream::new(0), 0_u64);
    for _ in 0..GAMES_IN_FINGERPRINT {
        wander(game, &mut stream, |state| {
            let mut state = *state;
            game.simplify(&mut state);
            print = print.rotate_left(1) ^ state_key(&state, 0);
            true
        });
    }
    print
}

impl Table {
    /// The graph's present values, or `layers` of them.
    pub fn pack<G: Game>(game: &G, graph: Graph, layers: Option<Layers>) -> Vec<u8> {
        let value = |&(key, node): &(u64, u32)| (key, graph.values[node as usize]);
        let (keys, values): (Vec<u64>, Vec<f64>) = graph.chosen.iter().map(value).unzip();
        drop(graph);
        let head = |layout| Packer::default().with(&[fingerprint(game), layout]).with(&keys);
        match layers {
            Some(layers) => head(BY_TURNS_LEFT).with(&layers.values).0,
            None => head(BY_STATE).with(&values).0,
        }
    }

    /// `None` if the keys are not this version's, so that the game must be solved again.
    pub fn unpack<G: Game>(game: &G, aim: Aim, data: &[u8]) -> Result<Option<Self>> {
        let mut data = Unpacker(data);
        let (header, keys) = (data.list_of::<u64>(2)?, data.list::<u64>()?);
        let (columns, keys) = (keys.len(), keys.into_iter());
        let values = match header[1] {
            BY_STATE => Values::Fixed(keys.zip(data.list_of(columns)?).collect()),
            BY_STATE_AND_TURN => Values::KeyedByTurn(keys.zip(data.list_of(columns)?).collect()),
            BY_TURNS_LEFT => {
                let values = data.list()?;
                if values.len() < columns || !values.len().is_multiple_of(columns) {
                    return Err(Unpacker::misfit());
                }
                Values::Layered(keys.zip(0..).collect(), Layers { columns, values })
            }
            _ => return Err(Unpacker::misfit()),
        };
        Ok((header[0] == fingerprint(game)).then_some(Self { aim, values }))
    }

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

impl<G: Measured> Oracle<G> for Table {
    fn appraise(&self, game: &G, at: &Point<G>, choices: &[G::Choice]) -> Option<Vec<f64>> {
        let mut judge = RewardModel::new(game, self.aim);
        let has_clock = !matches!(self.values, Values::Fixed(_));
        let worth = |&choice: &G::Choice| {
            let (mut state, mut turns) = (at.state, if has_clock { at.turns } else { 0 });
            let (node, mut value) =
                judge.step(&mut state, &mut turns, Some(Answer::Choice(choice)));
            if !matches!(node, Node::Over(_)) {
                game.simplify(&mut state);
                value += self.value(game, &state, turns)?;
            }
            Some(if at.seat == 0 { value } else { 1.0 - value })
        };
        choices.iter().map(worth).collect()
    }
}
