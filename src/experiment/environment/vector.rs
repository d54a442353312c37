//! Many games in step, with Gymnasium's convention for those that end.

use super::single::{Environment, Status};
use crate::input::{Error, Result, grouped};

const MAX_GAMES: usize = 1 << 20;
/// In bytes, of one step's observations and masks.
const MAX_OUTPUT: usize = 1 << 30;

/// Copies of an [`Environment`] for one seat. Of `n` copies, copy `i` plays games `i`, `i + n`
/// and so on. The step after a game's end ignores its action, and begins the next game.
#[derive(Clone)]
pub struct VectorEnvironment {
    games: Vec<Environment>,
    /// Whether each game's end has been reported.
    have_ended: Vec<bool>,
    seat: usize,
}

/// What a [`VectorEnvironment`] gives, with an entry or a row for each of its games.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Timesteps {
    /// The rows, one after the other.
    pub observations: Vec<f32>,
    /// Likewise, with a 1 for each legal action.
    pub masks: Vec<i8>,
    /// The share of the win, at a game's end.
    pub rewards: Vec<f64>,
    /// Whether it has ended by its rules, or been forfeited.
    pub terminated: Vec<bool>,
    /// Whether it has been cut off.
    pub truncated: Vec<bool>,
    /// Whether an illegal action has ended it.
    pub forfeited: Vec<bool>,
    /// Its index.
    pub game_indices: Vec<u64>,
}

impl VectorEnvironment {
    /// So many copies, at the first games of its seed.
    pub fn new(environment: &Environment, copies: usize) -> Result<Self> {
        let seat = environment
            .seat()
            .ok_or_else(|| Error::refusal("a vector environment is for one seat"))?;
        let spaces = environment.spaces();
        let most = MAX_GAMES
            .min(MAX_OUTPUT / (spaces.actions.len() + size_of::<f32>() * spaces.observation.len()));
        if !(1..=most).contains(&copies) {
            return Err(Error::refusal(format!(
                "under these rules there can be 1 to {} environments, not {copies}",
                grouped(most as u64)
            )));
        }
        let mut vector = Self {
            games: vec![environment.clone(); copies],
            have_ended: vec![false; copies],
            seat,
        };
        vector.reset(environment.game().0, 0).map(|_| vector)
    }

    /// Each copy, with whether the end of its game has been reported.
    pub fn games(&self) -> impl Iterator<Item = (&Environment, bool)> {
        self.games.iter().zip(self.have_ended.iter().copied())
    }

    /// The same, to change.
    pub fn games_mut(&mut self) -> impl Iterator<Item = (&mut Environment, &mut bool)> {
        self.games.iter_mut().zip(&mut self.have_ended)
    }

    /// Begins the games from `first_index` on.
    pub fn reset(&mut self, seed: u64, first_index: u64) -> Result<Timesteps> {
        self.with_each(|place, game, has_ended| {
            *has_ended = false;
            game.reset(seed, first_index.wrapping_add(place as u64))
        })
    }

    /// Takes an action in each game. An illegal one forfeits its game if `may_forfeit`, and is
    /// otherwise refused. What is refused changes no game.
    pub fn step(&mut self, actions: &[usize], may_forfeit: bool) -> Result<Timesteps> {
        let count = self.games.len();
        if actions.len() != count {
            return Err(Error::refusal(format!(
                "these are {} actions for {count} environments",
                actions.len()
            )));
        }
        let known = self.games[0].spaces().actions.len();
        for (place, (game, &action)) in self.games.iter().zip(actions).enumerate() {
            if (action >= known || !may_forfeit) && is_waiting(game) {
                let choice =
                    game.choice_of(action).and_then(|own| own.ok_or_else(|| game.illegal(action)));
                choice.map_err(|error| error.within(format!("environment {place}")))?;
            }
        }
        self.with_each(|place, game, has_ended| {
            if std::mem::take(has_ended) {
                let (seed, index) = game.game();
                return game.reset(seed, index.wrapping_add(count as u64));
            }
            // A game can end before its first decision. Its first step then reports that.
            if is_waiting(game) {
                game.take(actions[place], game.choice_of(actions[place])?)?;
            }
            *has_ended = !is_waiting(game);
            Ok(())
        })
    }

    /// Each game is observed as soon as it has been advanced, while it is still in the cache.
    fn with_each(
        &mut self,
        mut advance: impl FnMut(usize, &mut Environment, &mut bool) -> Result<()>,
    ) -> Result<Timesteps> {
        let (spaces, count, seat) = (self.games[0].spaces(), self.games.len(), self.seat);
        let (numbers, actions) = (spaces.observation.len(), spaces.actions.len());
        let mut steps = Timesteps {
            observations: vec![0.0; count * numbers],
            masks: vec![0; count * actions],
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
            forfeited: vec![false; count],
            game_indices: vec![0; count],
        };
        for (place, (game, has_ended)) in self.games_mut().enumerate() {
            advance(place, game, has_ended)?;
            let observation = &mut steps.observations[place * numbers..][..numbers];
            game.observe(seat, observation, &mut steps.masks[place * actions..][..actions]);
            steps.game_indices[place] = game.game().1;
            if *has_ended {
                steps.rewards[place] = game.reward(seat);
                steps.terminated[place] = game.status() == Status::Terminated;
                steps.truncated[place] = game.status() == Status::Truncated;
                steps.forfeited[place] = game.is_forfeited();
            }
        }
        Ok(steps)
    }
}

fn is_waiting(game: &Environment) -> bool {
    matches!(game.status(), Status::Waiting(_))
}
