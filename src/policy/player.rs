//! A strategy in a seat, with the memory and the random stream that it has for one game.

use super::script::{Script, Shortcut};
use super::strategy::Part;
use super::vocabulary::MOST_DECISIONS;
use super::{Ask, CodePolicy, Scripted, Strategy};
use crate::engine::{Game, Stream};
use crate::input::{Error, Result};

type HeldPart<'a, G> = (Shortcut<<G as Game>::Choice>, Option<&'a Script<G>>);

pub(crate) struct Player<'a, G: Game> {
    /// By decision. Held here, a part is one load away in a playout.
    parts: [HeldPart<'a, G>; MOST_DECISIONS],
    strategy: &'a Strategy<G>,
    code: Vec<Box<dyn CodePolicy<G>>>,
    stream: Stream,
    choices: Vec<G::Choice>,
}

impl<'a, G: Scripted> Player<'a, G> {
    pub fn new(strategy: &'a Strategy<G>) -> Self {
        let parts = std::array::from_fn(|decision| match strategy.parts.get(decision) {
            Some(Part::Script(script)) => (script.shortcut(), Some(&**script)),
            _ => (Shortcut::default(), None),
        });
        Self { parts, strategy, code: Vec::new(), stream: Stream::new(0), choices: Vec::new() }
    }

    #[inline]
    pub fn begin_game(&mut self, stream: Stream) {
        self.stream = stream;
        if !self.strategy.code.is_empty() {
            self.code = self.strategy.code.iter().map(|(_, policy)| policy.fresh()).collect();
        }
    }

    #[inline(always)]
    pub(super) fn shortcut(&self, decision: G::Decision) -> &Shortcut<G::Choice> {
        &self.parts[decision.into()].0
    }

    #[inline(always)]
    pub(super) fn choose_at_random(
        &mut self,
        game: &G,
        view: G::View<'_>,
        decision: G::Decision,
    ) -> G::Choice {
        game.random_choice(view, decision, &mut self.stream, &mut self.choices)
    }

    /// The choice, and the number of the rule that made it.
    #[inline(always)]
    pub fn choose(
        &mut self,
        game: &G,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        turns: u32,
    ) -> Result<(G::Choice, usize)> {
        match self.parts[decision.into()].1 {
            Some(script) => {
                let view = game.view(state, seat);
                script.choose(game, view, decision, &mut self.stream, &mut self.choices)
            }
            None => Ok((self.ask_code(game, state, (seat, decision), turns)?, 0)),
        }
    }

    #[cold]
    #[inline(never)]
    fn ask_code(
        &mut self,
        game: &G,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        turns: u32,
    ) -> Result<G::Choice> {
        let Part::Code(index) = self.strategy.parts[decision.into()] else {
            unreachable!("a strategy with a part missing is refused")
        };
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
