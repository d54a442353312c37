//! A strategy in a seat, with the memory and the random stream that it has for one game.

use super::script::{Script, Shortcut};
use super::strategy::Part;
use super::vocabulary::MAX_DECISIONS;
use super::{Ask, CodePolicy, Scripted, Strategy};
use crate::engine::{Cancel, Game, Point, Stream};
use crate::input::{Error, Result};

type HeldPart<'a, G> = (Shortcut<<G as Game>::Choice>, Option<&'a Script<G>>);

pub(crate) struct Player<'a, G: Game> {
    /// The strategy's part for each decision, copied here so that a playout reaches it in one load.
    parts: [HeldPart<'a, G>; MAX_DECISIONS],
    strategy: &'a Strategy<G>,
    code: Vec<Box<dyn CodePolicy<G>>>,
    stream: Stream,
    choices: Vec<G::Choice>,
    /// The last choice of a slow path, and its rule. If those paths returned it instead, the
    /// compiler would also keep the choices of the fast paths in memory, not in registers.
    latest: Option<(G::Choice, usize)>,
    pub solved_choices: SolvedChoices,
}

/// How often a solved policy was asked, and how often another policy had to decide for it.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct SolvedChoices {
    pub asked: u64,
    pub fell_back: u64,
}

impl<'a, G: Scripted> Player<'a, G> {
    pub fn new(strategy: &'a Strategy<G>) -> Self {
        let parts = std::array::from_fn(|decision| match strategy.parts.get(decision) {
            Some(Part::Script(script)) => (script.shortcut(), Some(&**script)),
            _ => (Shortcut::default(), None),
        });
        Self {
            parts,
            strategy,
            code: Vec::new(),
            stream: Stream::new(0),
            choices: Vec::new(),
            latest: None,
            solved_choices: SolvedChoices::default(),
        }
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
        self.latest
            .insert((game.random_choice(view, decision, &mut self.stream, &mut self.choices), 0))
            .0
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
        if let Some(script) = self.parts[decision.into()].1
            && let Some(known) = script.recall(game, game.view(state, seat), decision)
        {
            debug_assert!(
                self.work_out(game, state, (seat, decision), turns).is_ok()
                    && self.latest == Some(known)
            );
            return Ok(known);
        }
        self.work_out(game, state, (seat, decision), turns)?;
        Ok(self.latest.expect("it was just worked out"))
    }

    #[inline(never)]
    fn work_out(
        &mut self,
        game: &G,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        turns: u32,
    ) -> Result<()> {
        let at = || Point { state: *state, turns, seat, decision };
        let (script, rules_before) = match &self.strategy.parts[decision.into()] {
            Part::Script(script) => (script, 0),
            Part::Code(index) => {
                Cancel::check_thread()?;
                self.latest = Some((self.ask_code(*index, game, &at())?, 0));
                return Ok(());
            }
            Part::Solved { oracle, fallback, .. } => {
                self.solved_choices.asked += 1;
                self.latest =
                    oracle.choose(game, &at(), &mut self.choices).map(|choice| (choice, 0));
                if self.latest.is_some() {
                    return Ok(());
                }
                // An oracle that is cancelled gives no answer either.
                Cancel::check_thread()?;
                self.solved_choices.fell_back += 1;
                (fallback, 1)
            }
            Part::Missing => unreachable!("a strategy with a part missing is refused"),
        };
        let (choice, rule) = script.choose(
            game,
            game.view(state, seat),
            decision,
            &mut self.stream,
            &mut self.choices,
        )?;
        self.latest = Some((choice, rules_before + rule));
        Ok(())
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
