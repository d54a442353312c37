//! A strategy in a seat, with the memory and the random stream that it has for one game.

use super::script::{Script, Shortcut};
use super::strategy::{Part, SLIP};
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

/// What a [`Player`] keeps in the course of one game, for a game that is put aside between choices.
pub(crate) struct PlayerMemory<G: Game> {
    code: Vec<Box<dyn CodePolicy<G>>>,
    pub stream: Stream,
}

impl<G: Game> PlayerMemory<G> {
    pub fn new(strategy: &Strategy<G>, stream: Stream) -> Self {
        Self { code: strategy.code.iter().map(|(_, policy)| policy.fresh()).collect(), stream }
    }
}

impl<G: Game> Clone for PlayerMemory<G> {
    fn clone(&self) -> Self {
        Self {
            code: self.code.iter().map(|policy| policy.fresh()).collect(),
            stream: self.stream.clone(),
        }
    }
}

/// How often a solved policy was asked, and how often another policy had to decide for it.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct SolvedChoices {
    pub asked: u64,
    pub fell_back: u64,
}

impl<'a, G: Scripted> Player<'a, G> {
    pub fn new(strategy: &'a Strategy<G>) -> Self {
        let parts = std::array::from_fn(|decision| {
            let script = strategy.sure_script(decision);
            (script.map(Script::shortcut).unwrap_or_default(), script)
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
        let (strategy, view) = (self.strategy, game.view(state, seat));
        let mut slips = self.happens(strategy.mistakes);
        for (first, part) in strategy.numbered_parts(decision.into()) {
            slips = slips || matches!(part, Part::Script(script) if self.happens(script.slips));
            let (choice, rule) = match part {
                _ if slips => {
                    self.latest = Some((self.choose_at_random(game, view, decision), SLIP));
                    return Ok(());
                }
                Part::Script(script) => {
                    script.choose(game, view, decision, &mut self.stream, &mut self.choices)?
                }
                _ => (
                    self.ask_other(part, game, &Point { state: *state, turns, seat, decision })?,
                    0,
                ),
            };
            if let Some(choice) = choice {
                self.latest = Some((choice, first + rule));
                return Ok(());
            }
        }
        unreachable!("a strategy that may leave a decision open is refused")
    }

    /// Chooses in the game that `memory` belongs to.
    pub fn choose_in(
        &mut self,
        memory: &mut PlayerMemory<G>,
        game: &G,
        at: &Point<G>,
    ) -> Result<G::Choice> {
        let mut swap = |player: &mut Self| {
            std::mem::swap(&mut player.code, &mut memory.code);
            std::mem::swap(&mut player.stream, &mut memory.stream);
        };
        swap(self);
        let worked_out = self.work_out(game, &at.state, (at.seat, at.decision), at.turns);
        swap(self);
        worked_out.map(|()| self.latest.expect("it was just worked out").0)
    }

    /// A chance of 0 draws nothing, so the policy's other random choices stay as they are.
    #[inline(always)]
    fn happens(&mut self, chance: f64) -> bool {
        chance > 0.0 && self.stream.happens(chance)
    }

    /// Asks a part that is not a file. An oracle may not know.
    #[inline(never)]
    fn ask_other(&mut self, part: &Part<G>, game: &G, at: &Point<G>) -> Result<Option<G::Choice>> {
        let choice = match part {
            Part::Solved { oracle, .. } => {
                let choice = oracle.choose(game, at, &mut self.choices);
                self.solved_choices.asked += 1;
                self.solved_choices.fell_back += u64::from(choice.is_none());
                choice
            }
            Part::Code(index) => {
                Cancel::check_thread()?;
                Some(self.ask_code(*index, game, at)?)
            }
            Part::Script(_) => None,
        };
        // An oracle that is cancelled gives no answer either.
        choice.map_or_else(|| Cancel::check_thread().map(|()| None), |choice| Ok(Some(choice)))
    }

    /// The choices that it may make here, each with its chance. One may be listed twice.
    pub fn chances(&mut self, game: &G, at: &Point<G>) -> Result<Vec<(G::Choice, f64)>> {
        let (strategy, untouched) = (self.strategy, Stream::new(0));
        self.begin_game(untouched.clone());
        let mut steady = 1.0 - strategy.mistakes;
        let mut meant = Vec::new();
        for part in &strategy.layers[at.decision.into()] {
            let choice = if let Part::Script(script) = part {
                steady *= 1.0 - script.slips;
                let view = game.view(&at.state, at.seat);
                let (choice, rule) =
                    script.choose(game, view, at.decision, &mut self.stream, &mut self.choices)?;
                if script.is_random(rule) {
                    at.list_choices(game, &mut self.choices);
                }
                choice
            } else {
                let choice = self.ask_other(part, game, at)?;
                if self.stream != untouched {
                    return Err(Error::refusal(
                        "this policy draws at random in a way that cannot be counted exactly",
                    ));
                }
                choice
            };
            if let Some(choice) = choice {
                // A ranking that draws leaves its tied options in the list.
                meant = if self.stream == untouched { vec![choice] } else { self.choices.clone() };
                break;
            }
        }
        at.list_choices(game, &mut self.choices);
        let shared = |choices: &[G::Choice], chance: f64| -> Vec<_> {
            choices
                .iter()
                .filter(|_| chance > 0.0)
                .map(|&choice| (choice, chance / choices.len() as f64))
                .collect()
        };
        Ok([shared(&meant, steady), shared(&self.choices, 1.0 - steady)].concat())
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
