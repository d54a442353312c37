//! One game of a run, played from outside a choice at a time.

use std::sync::Arc;

use super::{Dice, Game, Hand, Outcome, Pause, Point, Step, Table};
use crate::input::{Error, Result};

/// A game that waits at each decision for your choice. It rolls the very dice that a run with the
/// same seed gives the game of the same index, so the same choices lead to the same end.
///
/// A clone goes on with the same dice to come. To look ahead without knowing them, use
/// [`Game::imagine`] and [`step`](super::step).
///
/// ```
/// use oddsmith::{Simulation, games::choppa::Choppa};
///
/// let mut episode = Simulation::<Choppa>::builder().build()?.episode(1, 0);
/// while let Some(&first) = episode.choices().first() {
///     episode.choose(first)?;
/// }
/// assert!(episode.outcome().is_some() && episode.turns() > 0);
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub struct Episode<G: Game> {
    game: Arc<G>,
    state: G::State,
    dice: Dice,
    turns: u32,
    status: Status<G::Decision>,
    choices: Vec<G::Choice>,
    mistake: Option<Error>,
}

/// Is told of each event.
type Watch<'a, G> = &'a mut dyn FnMut(&<G as Game>::State, <G as Game>::Event);

#[derive(Clone, Copy)]
enum Status<Decision> {
    Asking(usize, Decision),
    Over(Outcome),
}

impl<G: Game> Clone for Episode<G> {
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            dice: self.dice.clone(),
            choices: self.choices.clone(),
            mistake: self.mistake.clone(),
            ..*self
        }
    }
}

impl<G: Game> Episode<G> {
    /// Game `index` of `seed`, played up to its first decision.
    pub fn new(game: Arc<G>, seed: u64, index: u64) -> Self {
        Self::watched(game, seed, index, &mut |_, _| {})
    }

    pub(crate) fn watched(game: Arc<G>, seed: u64, index: u64, watch: Watch<G>) -> Self {
        let (state, dice, status) =
            (game.start(), Dice::new(seed, index), Status::Over(Outcome::CutOff));
        let mut episode =
            Self { game, state, dice, turns: 0, status, choices: Vec::new(), mistake: None };
        episode.play_on(None, watch);
        episode
    }

    /// The seat that is to choose, from 0; `None` once the game is over.
    pub fn seat(&self) -> Option<usize> {
        self.asked().map(|(seat, _)| seat)
    }

    /// The kind of decision that is waiting.
    pub fn decision(&self) -> Option<G::Decision> {
        self.asked().map(|(_, decision)| decision)
    }

    /// What the seat that is to choose may know.
    pub fn view(&self) -> Option<G::View<'_>> {
        self.seat().map(|seat| self.game.view(&self.state, seat))
    }

    /// The legal choices; none once the game is over.
    pub fn choices(&self) -> &[G::Choice] {
        &self.choices
    }

    /// How many turns have begun.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Status::Over(outcome) = self.status { Some(outcome) } else { None }
    }

    /// The mistake in a game file that has cut this game off, if one has.
    pub fn mistake(&self) -> Option<&Error> {
        self.mistake.as_ref()
    }

    /// Makes a choice, and plays on to the next decision or the end. An illegal one changes nothing.
    pub fn choose(&mut self, choice: G::Choice) -> Result<()> {
        match self.decision() {
            None => return Err(Error::refusal("the game is over")),
            Some(decision) if !self.choices.contains(&choice) => {
                return Err(Error::refusal(format!("{choice:?} is not legal at {decision:?}")));
            }
            Some(_) => self.play_on(Some(choice), &mut |_, _| {}),
        }
        self.mistake.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn state(&self) -> &G::State {
        &self.state
    }

    pub(crate) fn dice(&self) -> &Dice {
        &self.dice
    }

    /// The decision that is waiting, with all that is hidden from its seat.
    pub(crate) fn point(&self) -> Option<Point<G>> {
        self.asked().map(|(seat, decision)| Point {
            state: self.state,
            turns: self.turns,
            seat,
            decision,
        })
    }

    /// As [`Episode::choose`], for a choice that is known to be legal.
    pub(crate) fn advance(&mut self, choice: G::Choice, watch: Watch<G>) -> Result<()> {
        self.play_on(Some(choice), watch);
        self.mistake.clone().map_or(Ok(()), Err)
    }

    fn asked(&self) -> Option<(usize, G::Decision)> {
        if let Status::Asking(seat, decision) = self.status { Some((seat, decision)) } else { None }
    }

    fn play_on(&mut self, choice: Option<G::Choice>, watch: Watch<G>) {
        let Self { game, state, dice, turns, choices, mistake, .. } = self;
        let mut table = OwnDice::<G> {
            choice,
            asked: None,
            dice,
            turns,
            turn_limit: game.turn_limit(),
            mistake,
            watch,
        };
        choices.clear();
        self.status = match (game.play(state, &mut table), table.asked) {
            (Ok(outcome), _) => Status::Over(outcome),
            (Err(_), None) => Status::Over(Outcome::CutOff),
            (Err(_), Some((seat, decision))) => {
                game.list_choices(game.view(state, seat), decision, choices);
                Status::Asking(seat, decision)
            }
        };
    }
}

/// Rolls the game's own dice, gives one choice, and pauses at the next decision.
struct OwnDice<'a, G: Game> {
    choice: Option<G::Choice>,
    asked: Option<(usize, G::Decision)>,
    dice: &'a mut Dice,
    turns: &'a mut u32,
    turn_limit: u32,
    mistake: &'a mut Option<Error>,
    watch: Watch<'a, G>,
}

impl<G: Game> OwnDice<'_, G> {
    /// On their way back to the decision that was waiting, the rules may announce a stage or a phase
    /// again, or roll no dice. Neither may move the dice on, or back.
    fn is_resuming(&self) -> bool {
        self.choice.is_some()
    }
}

impl<G: Game> Table<G> for OwnDice<'_, G> {
    fn die(&mut self) -> Step<u8> {
        Ok(self.dice.stream().die())
    }

    fn dice(&mut self, count: u8) -> Step<Hand> {
        Ok(if self.is_resuming() { Hand::EMPTY } else { self.dice.stream().dice(count) })
    }

    fn pick(&mut self, among: u32) -> Step<u32> {
        Ok(self.dice.stream().pick(among))
    }

    fn happens(&mut self, probability: f64) -> Step<bool> {
        Ok(self.dice.stream().happens(probability))
    }

    fn decide(&mut self, _: &G::State, seat: usize, decision: G::Decision) -> Step<G::Choice> {
        self.asked = self.choice.is_none().then_some((seat, decision));
        self.choice.take().ok_or(Pause(()))
    }

    fn record(&mut self, state: &G::State, event: G::Event) {
        (self.watch)(state, event);
    }

    fn begin_turn(&mut self) -> Step {
        if *self.turns >= self.turn_limit {
            return Err(Pause(()));
        }
        *self.turns += 1;
        self.dice.begin_turn();
        Ok(())
    }

    fn refuse(&mut self, mistake: Error) -> Pause {
        *self.mistake = Some(mistake);
        Pause(())
    }

    fn begin_stage(&mut self, stage: u32) {
        if !self.is_resuming() {
            self.dice.begin_stage(stage);
        }
    }

    fn begin_phase(&mut self, phase: u32) {
        if !self.is_resuming() {
            self.dice.begin_phase(phase);
        }
    }
}
