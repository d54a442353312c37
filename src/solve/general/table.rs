//! The general solver's policy: the value of every position that a choice leads to.

use foldhash::HashMap;

use super::{state_key, wander};
use crate::engine::{Answer, Game, Node, Point, Stream};
use crate::input::Result;
use crate::policy::Oracle;
use crate::run::Measured;
use crate::solve::{Aim, Judge, Packer, Unpacker};

const GAMES_IN_FINGERPRINT: usize = 50;

pub(super) struct Table {
    aim: Aim,
    has_clock: bool,
    values: HashMap<u64, f64>,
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
    pub fn pack<G: Game>(game: &G, values: Vec<(u64, f64)>, has_clock: bool) -> Vec<u8> {
        let (keys, values): (Vec<u64>, Vec<f64>) = values.into_iter().unzip();
        Packer::default().with(&[fingerprint(game), has_clock.into()]).with(&keys).with(&values).0
    }

    /// `None` if the keys are not this version's, so that the game must be solved again.
    pub fn unpack<G: Game>(game: &G, aim: Aim, data: &[u8]) -> Result<Option<Self>> {
        let mut data = Unpacker(data);
        let (header, keys) = (data.list_of::<u64>(2)?, data.list::<u64>()?);
        let values = data.list_of::<f64>(keys.len())?;
        let table = || Self {
            aim,
            has_clock: header[1] == 1,
            values: keys.into_iter().zip(values).collect(),
        };
        Ok((header[0] == fingerprint(game)).then(table))
    }
}

impl<G: Measured> Oracle<G> for Table {
    fn appraise(&self, game: &G, at: &Point<G>, choices: &[G::Choice]) -> Option<Vec<f64>> {
        let mut judge = Judge::new(game, self.aim);
        let worth = |&choice: &G::Choice| {
            let (mut state, mut turns) = (at.state, if self.has_clock { at.turns } else { 0 });
            let (node, mut value) =
                judge.step(&mut state, &mut turns, Some(Answer::Choice(choice)));
            if !matches!(node, Node::Over(_)) {
                game.simplify(&mut state);
                value +=
                    self.values.get(&state_key(&state, if self.has_clock { turns } else { 0 }))?;
            }
            Some(if at.seat == 0 { value } else { 1.0 - value })
        };
        choices.iter().map(worth).collect()
    }
}
