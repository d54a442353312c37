//! A strategy in a seat, with the memory and the random stream that it has for one game.

use super::script::{Script, Shortcut};
use super::strategy::Part;
use super::vocabulary::MOST_DECISIONS;
use super::{Ask, CodePolicy, Scripted, Strategy};
use crate::engine::{Game, Point, Stream};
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
            None => {
                self.choose_without_script(game, &Point { state: *state, turns, seat, decision })
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn choose_without_script(&mut self, game: &G, at: &Point<G>) -> Result<(G::Choice, usize)> {
        match &self.strategy.parts[at.decision.into()] {
            Part::Code(index) => Ok((self.ask_code(*index, game, at)?, 0)),
            Part::Solved(_, oracle, fallback) => match oracle.choose(game, at, &mut self.choices) {
                Some(choice) => Ok((choice, 0)),
                None => {
                    let view = game.view(&at.state, at.seat);
                    let (choice, rule) = fallback.choose(
                        game,
                        view,
                        at.decision,
                        &mut self.stream,
                        &mut self.choices,
                    )?;
                    Ok((choice, rule + 1))
                }
            },
            _ => unreachable!("a strategy with a part missing is refused"),
        }
    }

    /// The choices that it may make here, each as likely as the others.
    pub fn equally_likely(&mut self, game: &G, at: &Point<G>) -> Result<Vec<G::Choice>> {
        self.begin_game(Stream::new(0));
        let (choice, rule) = self.choose(game, &at.state, (at.seat, at.decision), at.turns)?;
        match self.parts[at.decision.into()].1 {
            _ if self.stream == Stream::new(0) => return Ok(vec![choice]),
            Some(script) if script.is_random(rule) => at.list_choices(game, &mut self.choices),
            // A ranking leaves its tied options in the list.
            Some(_) => {}
            None => {
                return Err(Error::refusal(
                    "this policy draws at random in a way that cannot be counted exactly",
                ));
            }
        }
        Ok(self.choices.clone())
    }

    fn ask_code(&mut self, index: usize, game: &G, at: &Point<G>) -> Result<G::Choice> {
        let Point { ref state, turns, seat, decision } = *at;
        at.list_choices(game, &mut self.choices);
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
