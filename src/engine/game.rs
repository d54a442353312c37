//! The two traits that rules are written against.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::{Hand, Outcome, Stream};
use crate::input::Error;

/// The table has stopped the game. Rules pass this up with `?` and never make one themselves.
#[derive(Debug)]
pub struct Pause(pub(crate) ());

/// The result of asking a [`Table`] for something.
pub type Step<T = ()> = Result<T, Pause>;

/// Whether a walk through the legal choices should go on.
pub type Visit = ControlFlow<()>;

/// The rules of a game, with all its data. Immutable, and shared by every thread.
pub trait Game: Sized + Send + Sync + 'static {
    /// Everything that affects the future of one game, and nothing else.
    type State: Copy + Eq + Hash + Debug + Send + Sync;
    /// What one seat may know of a state: its observation. Nothing about it, including its hash,
    /// may reveal hidden information.
    type View<'a>: Copy + Hash;
    /// A kind of decision. As a `usize`, it is its index among the decisions of the game's
    /// [`Vocabulary`](crate::Vocabulary).
    type Decision: Copy + Eq + Debug + Into<usize> + Send + Sync;
    /// An answer to a decision.
    type Choice: Copy + Eq + Debug + Send + Sync;
    /// Something that happened, for tallies and narration.
    type Event: Copy + PartialEq + Debug;

    /// Whether the game has hidden information: anything in a state that some seat does not know.
    /// Dice and cards that are drawn only when they are revealed do not count.
    const HAS_SECRETS: bool = false;

    /// How many players there are, from 1 to [`MAX_SEATS`](super::MAX_SEATS).
    fn seats(&self) -> usize;

    /// A game still running after this many turns is cut off.
    fn turn_limit(&self) -> u32;

    /// The state before anything has been rolled or chosen.
    fn start(&self) -> Self::State;

    /// Plays on from `state` until the game ends or the table pauses it.
    ///
    /// The table may pause at any request for dice or a choice. `state` must then be such that
    /// calling this again repeats that request first, and records no event twice.
    fn play(&self, state: &mut Self::State, table: &mut impl Table<Self>) -> Step<Outcome>;

    /// What `seat` may know of `state`.
    fn view<'a>(&self, state: &'a Self::State, seat: usize) -> Self::View<'a>;

    /// Visits each legal choice once, always in the same order.
    fn choices(
        &self,
        view: Self::View<'_>,
        decision: Self::Decision,
        visit: impl FnMut(Self::Choice) -> Visit,
    ) -> Visit;

    /// Samples a state that is consistent with `view`, drawing all hidden information at random.
    /// Search calls this determinization.
    fn imagine(&self, view: Self::View<'_>, stream: &mut Stream) -> Self::State;

    /// Changes `state` into one with the same future and the same request waiting, so that states
    /// which differ only in detail become equal. The exact solver then has fewer to solve.
    #[inline]
    fn simplify(&self, _state: &mut Self::State) {}

    /// Says what is impossible about `state`, if anything. Only the conformance suite asks.
    fn check(&self, _state: &Self::State) -> Result<(), String> {
        Ok(())
    }

    /// The first mistake that any game has met in rules that a user wrote. See [`Table::refuse`].
    #[doc(hidden)]
    #[inline]
    fn mistake(&self) -> Option<&Error> {
        None
    }

    /// The legal choices as a list, in the order of [`Game::choices`].
    #[inline]
    fn list_choices(
        &self,
        view: Self::View<'_>,
        decision: Self::Decision,
        list: &mut Vec<Self::Choice>,
    ) {
        list.clear();
        let _ = self.choices(view, decision, |choice| {
            list.push(choice);
            Visit::Continue(())
        });
    }

    /// A legal choice, picked uniformly at random. `list` is a scratch buffer. Override this only
    /// to reach the same choice faster.
    #[inline]
    fn random_choice(
        &self,
        view: Self::View<'_>,
        decision: Self::Decision,
        stream: &mut Stream,
        list: &mut Vec<Self::Choice>,
    ) -> Self::Choice {
        // Two choices stay in registers.
        let (mut pair, mut count) = ([None; 2], 0);
        let _ = self.choices(view, decision, |choice| {
            count += 1;
            pair.get_mut(count - 1).map_or(Visit::Break(()), |place| {
                *place = Some(choice);
                Visit::Continue(())
            })
        });
        if let ([Some(first), Some(second)], 2) = (pair, count) {
            return if stream.coin() { first } else { second };
        }
        self.list_choices(view, decision, list);
        list[stream.pick(list.len() as u32) as usize]
    }
}

/// For [`Game::check`]: takes invariants with their messages, and gives the message of the first
/// that is false.
pub(crate) fn first_fault<const N: usize>(invariants: [(bool, &str); N]) -> Result<(), String> {
    invariants.iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, fault)| Err((*fault).into()))
}

/// Where the rules get their dice and choices, and send their events.
///
/// A simulation's table answers everything at once, so a game runs as straight-line code.
/// The table behind [`step`](super::step) answers one request and pauses at the next.
pub trait Table<G: Game> {
    /// One six-sided die.
    fn die(&mut self) -> Step<u8>;

    /// `count` six-sided dice, rolled together. Asking for none never pauses.
    fn dice(&mut self, count: u8) -> Step<Hand>;

    /// One of `0..among`, each as likely as the others. `among` is at least 1.
    fn pick(&mut self, among: u32) -> Step<u32>;

    /// Whether something with this probability happens.
    fn happens(&mut self, probability: f64) -> Step<bool>;

    /// A legal choice for `seat`. Ask only when there are at least two.
    fn decide(&mut self, state: &G::State, seat: usize, decision: G::Decision) -> Step<G::Choice>;

    /// [`Table::decide`] if `is_open`, and otherwise `forced`, the only legal choice.
    ///
    /// This saves a simulation an unpredictable branch on `is_open`. A policy that always takes the
    /// first choice, or always gives the same amounts, is applied without testing it. So when the
    /// decision is not open, the first choice and any amounts must both result in `forced`.
    #[inline(always)]
    fn decide_if(
        &mut self,
        is_open: bool,
        state: &G::State,
        seat: usize,
        decision: G::Decision,
        forced: G::Choice,
    ) -> Step<G::Choice> {
        if is_open { self.decide(state, seat, decision) } else { Ok(forced) }
    }

    /// Reports an event. `state` is as the event left it.
    fn record(&mut self, state: &G::State, event: G::Event);

    /// Counts a turn and gives it fresh dice, or cuts the game off at its turn limit.
    fn begin_turn(&mut self) -> Step;

    /// Stops the game at a mistake in its rules. A table that cannot report one cuts the game off,
    /// so whoever steps a game must ask for [`Game::mistake`] before trusting what came of it.
    #[doc(hidden)]
    fn refuse(&mut self, _mistake: Error) -> Pause {
        Pause(())
    }

    /// Gives a part of the game dice that do not depend on how many turns came before it.
    /// No number may be used twice in a game; a game starts in stage 0.
    fn begin_stage(&mut self, _stage: u32) {}

    /// Gives a part of a turn dice that do not depend on how many were rolled before it.
    /// No number may be used twice in a turn; a turn or a stage starts in phase 0.
    fn begin_phase(&mut self, _phase: u32) {}
}
