//! Walks a game one request at a time, as search and solvers need to.

use super::{Chance, Game, Hand, Luck, Outcome, Pause, Step, Table};

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node<Decision> {
    /// Nothing: it has ended, and must not be stepped again.
    Over(Outcome),
    /// Dice, or some other draw.
    Chance(Chance),
    /// A choice by this seat.
    Decision(usize, Decision),
}

/// What a [`Node`] was waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<Choice> {
    /// How a chance came out.
    Luck(Luck),
    /// A legal choice.
    Choice(Choice),
}

/// A game that is waiting for a decision.
pub(crate) struct Point<G: Game> {
    pub state: G::State,
    /// How many turns have begun.
    pub turns: u32,
    pub seat: usize,
    pub decision: G::Decision,
}

impl<G: Game> Clone for Point<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Point<G> {}

impl<G: Game> Point<G> {
    #[inline]
    pub fn list_choices(&self, game: &G, list: &mut Vec<G::Choice>) {
        game.list_choices(game.view(&self.state, self.seat), self.decision, list);
    }
}

/// Gives the game `answer`, plays on to its next request and returns that. With no answer, or
/// one of the wrong kind, it returns the request that is waiting.
///
/// Each turn that begins adds one to `turns`, and each event goes to `watch`.
#[inline]
pub fn step<G: Game>(
    game: &G,
    state: &mut G::State,
    turns: &mut u32,
    answer: Option<Answer<G::Choice>>,
    mut watch: impl FnMut(&G::State, G::Event),
) -> Node<G::Decision> {
    step_with_turns(game, state, turns, answer, &mut |state, event, _| watch(state, event))
}

type TurnWatcher<'a, G> = dyn FnMut(&<G as Game>::State, <G as Game>::Event, u32) + 'a;

/// As [`step`], and `watch` also gets the turn of each event. One copy of the game serves all callers.
#[inline(never)]
pub(crate) fn step_with_turns<G: Game>(
    game: &G,
    state: &mut G::State,
    turns: &mut u32,
    answer: Option<Answer<G::Choice>>,
    watch: &mut TurnWatcher<G>,
) -> Node<G::Decision> {
    answer_once(game, state, turns, answer, watch)
}

/// As [`step`], with a copy of the game for this caller alone. It is for a solver's inner loop.
#[inline]
pub(crate) fn step_inlined<G: Game>(
    game: &G,
    state: &mut G::State,
    turns: &mut u32,
    answer: Option<Answer<G::Choice>>,
    mut watch: impl FnMut(&G::State, G::Event),
) -> Node<G::Decision> {
    answer_once(game, state, turns, answer, |state, event, _| watch(state, event))
}

#[inline(always)]
fn answer_once<G: Game>(
    game: &G,
    state: &mut G::State,
    turns: &mut u32,
    answer: Option<Answer<G::Choice>>,
    watch: impl FnMut(&G::State, G::Event, u32),
) -> Node<G::Decision> {
    let waiting = Node::Over(Outcome::CutOff);
    let mut table = OneAnswer { answer, waiting, turns, turn_limit: game.turn_limit(), watch };
    match game.play(state, &mut table) {
        Ok(outcome) => Node::Over(outcome),
        Err(_) => table.waiting,
    }
}

struct OneAnswer<'a, G: Game, Watch> {
    answer: Option<Answer<G::Choice>>,
    waiting: Node<G::Decision>,
    turns: &'a mut u32,
    turn_limit: u32,
    watch: Watch,
}

impl<G: Game, Watch> OneAnswer<'_, G, Watch> {
    #[inline]
    fn wait_for<T>(&mut self, node: Node<G::Decision>) -> Step<T> {
        self.waiting = node;
        Err(Pause(()))
    }
}

impl<G: Game, Watch: FnMut(&G::State, G::Event, u32)> Table<G> for OneAnswer<'_, G, Watch> {
    #[inline]
    fn die(&mut self) -> Step<u8> {
        match self.answer.take() {
            Some(Answer::Luck(Luck::Die(face))) => Ok(face),
            _ => self.wait_for(Node::Chance(Chance::Die)),
        }
    }

    #[inline]
    fn dice(&mut self, count: u8) -> Step<Hand> {
        if count == 0 {
            return Ok(Hand::EMPTY);
        }
        match self.answer.take() {
            Some(Answer::Luck(Luck::Dice(hand))) => Ok(hand),
            _ => self.wait_for(Node::Chance(Chance::Dice(count))),
        }
    }

    #[inline]
    fn pick(&mut self, among: u32) -> Step<u32> {
        match self.answer.take() {
            Some(Answer::Luck(Luck::Pick(picked))) => Ok(picked),
            _ => self.wait_for(Node::Chance(Chance::Pick(among))),
        }
    }

    #[inline]
    fn happens(&mut self, probability: f64) -> Step<bool> {
        match self.answer.take() {
            Some(Answer::Luck(Luck::Happens(happened))) => Ok(happened),
            _ => self.wait_for(Node::Chance(Chance::Happens(probability))),
        }
    }

    #[inline]
    fn decide(&mut self, _: &G::State, seat: usize, decision: G::Decision) -> Step<G::Choice> {
        match self.answer.take() {
            Some(Answer::Choice(choice)) => Ok(choice),
            _ => self.wait_for(Node::Decision(seat, decision)),
        }
    }

    #[inline]
    fn record(&mut self, state: &G::State, event: G::Event) {
        (self.watch)(state, event, *self.turns);
    }

    #[inline]
    fn begin_turn(&mut self) -> Step {
        if *self.turns >= self.turn_limit {
            return self.wait_for(Node::Over(Outcome::CutOff));
        }
        *self.turns += 1;
        Ok(())
    }
}
