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
        let seat = environment.seat().ok_or_else(|| Error::refusal("a vector environment is for one seat"))?;
        let spaces = environment.spaces();
        let most = MAX_GAMES.min(MAX_OUTPUT / (spaces.actions.len() + size_of::<f32>() * spaces.observation.len()));
        if !(1..=most).contains(&copies) {
            return Err(Error::refusal(format!("under these rules there can be 1 to {} environments, not {copies}", grouped(most as u64))));
        }
        let mut vector = Self { games: vec![environment.clone(); copies], have_ended: vec![false; copies], seat };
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
        self.have_ended.fill(false);
        (0..).zip(&mut self.games).try_for_each(|(place, game)| game.reset(seed, first_index.wrapping_add(place)))?;
        Ok(self.timesteps())
    }

    /// Takes an action in each game. An illegal one forfeits its game if `may_forfeit`, and is
    /// otherwise refused. What is refused changes no game.
    pub fn step(&mut self, actions: &[usize], may_forfeit: bool) -> Result<Timesteps> {
        let count = self.games.len();
        if actions.len() != count {
            return Err(Error::refusal(format!("these are {} actions for {count} environments", actions.len())));
        }
        let choice_in = |(place, (game, &action)): (usize, (&Environment, &usize))| {
            let is_waiting = matches!(game.status(), Status::Waiting(_));
            let choice = match is_waiting.then(|| game.choice_of(action)) {
                Some(Ok(None)) if !may_forfeit => Err(game.illegal(action)),
                choice => choice.unwrap_or(Ok(None)),
            };
            choice.map_err(|error| error.within(format!("environment {place}")))
        };
        let choices: Vec<_> = self.games.iter().zip(actions).enumerate().map(choice_in).collect::<Result<_>>()?;
        for ((game, has_ended), (&action, choice)) in self.games_mut().zip(actions.iter().zip(choices)) {
            if std::mem::take(has_ended) {
                let (seed, index) = game.game();
                game.reset(seed, index.wrapping_add(count as u64))?;
                continue;
            }
            // A game can end before its first decision. Its first step then reports that.
            if matches!(game.status(), Status::Waiting(_)) {
                game.take(action, choice)?;
            }
            *has_ended = !matches!(game.status(), Status::Waiting(_));
        }
        Ok(self.timesteps())
    }

    fn timesteps(&self) -> Timesteps {
        let (spaces, count) = (self.games[0].spaces(), self.games.len());
        let (mut observations, mut masks) = (vec![0.0; count * spaces.observation.len()], vec![0; count * spaces.actions.len()]);
        let rows = observations.chunks_mut(spaces.observation.len()).zip(masks.chunks_mut(spaces.actions.len().max(1)));
        self.games.iter().zip(rows).for_each(|(game, (observation, mask))| game.observe(self.seat, observation, mask));
        let ended = |holds: &dyn Fn(&Environment) -> bool| self.games().map(|(game, has_ended)| has_ended && holds(game)).collect();
        Timesteps {
            observations,
            masks,
            rewards: self.games().map(|(game, has_ended)| if has_ended { game.reward(self.seat) } else { 0.0 }).collect(),
            terminated: ended(&|game| game.status() == Status::Terminated),
            truncated: ended(&|game| game.status() == Status::Truncated),
            forfeited: ended(&Environment::is_forfeited),
            game_indices: self.games.iter().map(|game| game.game().1).collect(),
        }
    }
}
