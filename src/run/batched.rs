//! Games that wait for each other, so that an agent gets the decisions of many at once.

use std::ops::Range;
use std::sync::Arc;

use super::books::Books;
use super::{Bookkeeper, Measured};
use crate::engine::{Cancel, Episode};
use crate::input::{Error, Result};
use crate::policy::{Ask, BatchPolicy, Finish, Player, PlayerMemory, Scripted, Strategy};

/// An error, with the index of its game.
type Fault = (u64, Error);

pub(super) struct BatchedTable<'a, G: Scripted> {
    pub game: &'a Arc<G>,
    pub seats: &'a [Arc<Strategy<G>>],
    pub seed: u64,
}

struct OpenGame<G: Scripted> {
    index: u64,
    episode: Episode<G>,
    /// One for each seat.
    memories: Vec<PlayerMemory<G>>,
    choices: Vec<G::Choice>,
}

impl<G: Scripted> OpenGame<G> {
    fn choose(&mut self, choice: G::Choice) -> Result<(), Fault> {
        self.choices.push(choice);
        self.episode.advance(choice, &mut |_, _| {}).map_err(|error| (self.index, error))
    }
}

impl<G: Scripted + Measured> BatchedTable<'_, G> {
    /// Keeps up to `size` games open. One that ends gives its place to the next.
    pub fn play(
        &self,
        mut indices: Range<u64>,
        size: usize,
        players: &mut [Player<G>],
        books: &mut Books<G>,
    ) -> Result<(), Fault> {
        let mut open: Vec<OpenGame<G>> = Vec::new();
        while !(open.is_empty() && indices.is_empty()) {
            Cancel::check_thread().map_err(|error| (indices.start, error))?;
            open.extend(indices.by_ref().take(size - open.len()).map(|index| self.begin(index)));
            open.iter_mut().try_for_each(|game| self.play_until_agent(game, players))?;
            for over in open.extract_if(.., |game| game.episode.outcome().is_some()) {
                self.count(&over, books)?;
            }
            let mut agents: Vec<_> = open.iter().filter_map(|game| self.agent_in(game)).collect();
            agents.sort_by_key(|agent| Arc::as_ptr(agent).addr());
            agents.dedup_by(|a, b| Arc::ptr_eq(a, b));
            agents.into_iter().try_for_each(|agent| self.ask(agent, &mut open))?;
        }
        Ok(())
    }

    fn begin(&self, index: u64) -> OpenGame<G> {
        let episode = Episode::new(self.game.clone(), self.seed, index);
        let memory = |(seat, strategy): (usize, &Arc<Strategy<G>>)| {
            PlayerMemory::new(strategy, episode.dice().stream_for_seat(seat))
        };
        let memories = self.seats.iter().enumerate().map(memory).collect();
        OpenGame { index, episode, memories, choices: Vec::new() }
    }

    fn agent_in(&self, game: &OpenGame<G>) -> Option<&Arc<dyn BatchPolicy<G>>> {
        self.seats[game.episode.seat()?].agent_for(game.episode.decision()?)
    }

    fn play_until_agent(
        &self,
        game: &mut OpenGame<G>,
        players: &mut [Player<G>],
    ) -> Result<(), Fault> {
        while let Some(at) = game.episode.point().filter(|_| self.agent_in(game).is_none()) {
            let choice = players[at.seat].choose_in(&mut game.memories[at.seat], self.game, &at);
            game.choose(choice.map_err(|error| (game.index, error))?)?;
        }
        Ok(())
    }

    fn ask(&self, agent: &Arc<dyn BatchPolicy<G>>, open: &mut [OpenGame<G>]) -> Result<(), Fault> {
        let waits = |game: &&mut OpenGame<G>| {
            self.agent_in(game).is_some_and(|own| Arc::ptr_eq(own, agent))
        };
        let mut waiting: Vec<_> = open.iter_mut().filter(waits).collect();
        for games in waiting.chunks_mut(agent.batch_size()) {
            let asks = games.iter_mut().filter_map(|game| {
                let (episode, seat) = (&game.episode, game.episode.seat()?);
                Some(Ask {
                    game: &**self.game,
                    view: episode.view()?,
                    decision: episode.decision()?,
                    seat,
                    turns: episode.turns(),
                    choices: episode.choices(),
                    stream: &mut game.memories[seat].stream,
                })
            });
            let choices = agent.choose_all(asks.collect());
            let choices = choices.map_err(|(place, error)| (games[place].index, error))?;
            games.iter_mut().zip(choices).try_for_each(|(game, choice)| game.choose(choice))?;
        }
        Ok(())
    }

    /// A scorecard follows one game at a time, so each is played again from its choices.
    fn count(&self, over: &OpenGame<G>, books: &mut Books<G>) -> Result<(), Fault> {
        let mut watch =
            |state: &G::State, event| self.game.count_event(state, event, &mut books.card);
        let mut episode = Episode::watched(self.game.clone(), self.seed, over.index, &mut watch);
        let replayed =
            over.choices.iter().try_for_each(|&choice| episode.advance(choice, &mut watch));
        replayed
            .err()
            .or(episode.mistake().cloned())
            .map_or(Ok(()), |error| Err((over.index, error)))?;
        let outcome = episode.outcome().expect("the same choices lead to the same end");
        let (state, turns, dice) = (*episode.state(), episode.turns(), episode.dice().clone());
        books.close_game(over.index, Finish { state, outcome, turns, dice });
        Ok(())
    }
}
