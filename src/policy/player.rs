//! A strategy in a seat, with the memory and the random stream that it has for one game.

use super::strategy::Part;
use super::{Ask, CodePolicy, Scripted, Strategy};
use crate::engine::{Game, Stream};
use crate::input::{Error, Result};

pub(crate) struct Player<'a, G: Game> {
    strategy: &'a Strategy<G>,
    code: Vec<Box<dyn CodePolicy<G>>>,
    stream: Stream,
    choices: Vec<G::Choice>,
}

impl<'a, G: Scripted> Player<'a, G> {
    pub fn new(strategy: &'a Strategy<G>) -> Self {
        Self { strategy, code: Vec::new(), stream: Stream::new(0), choices: Vec::new() }
    }

    #[inline]
    pub(super) fn begin_game(&mut self, stream: Stream) {
        self.stream = stream;
        if !self.strategy.code.is_empty() {
            self.code = self.strategy.code.iter().map(|(_, policy)| policy.fresh()).collect();
        }
    }

    /// The choice, and the number of the rule that made it.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        game: &G,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        turns: u32,
    ) -> Result<(G::Choice, usize)> {
        match &self.strategy.parts[decision.into()] {
            Part::Script(script) => {
                let view = game.view(state, seat);
                script.choose(game, view, decision, &mut self.stream, &mut self.choices)
            }
            Part::Code(index) => Ok((self.ask(*index, game, state, (seat, decision), turns)?, 0)),
            Part::Missing => unreachable!("a strategy with a part missing is refused"),
        }
    }

    #[inline(never)]
    fn ask(
        &mut self,
        index: usize,
        game: &G,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        turns: u32,
    ) -> Result<G::Choice> {
        game.list_choices(game.view(state, seat), decision, &mut self.choices);
        let (view, choices, stream) = (game.view(state, seat), &self.choices[..], &mut self.stream);
        let choice =
            self.code[index].choose(Ask { game, view, decision, seat, turns, choices, stream })?;
        if self.choices.contains(&choice) {
            return Ok(choice);
        }
        let name = &self.strategy.code[index].0;
        Err(Error::failure(format!(
            "`{name}` chose {choice:?}, which is not legal at {decision:?}"
        )))
    }
}
