//! Following a game as it is played.

use crate::engine::{Game, Luck};

/// Sees a game as it is played. What it does not look at costs nothing.
pub(crate) trait Watcher<G: Game> {
    /// Whether the game is compiled again with this watcher inside it. That is faster, and adds to
    /// the build, so it is only for the watchers that nearly all games are played with.
    const IS_INLINED: bool = false;

    /// Whether [`Watcher::revise`] is asked.
    const REVISES: bool = false;

    /// The choice to make in place of the one that the seat's policy proposes.
    fn revise(
        &mut self,
        _state: &G::State,
        _asked: (usize, G::Decision),
        proposed: G::Choice,
    ) -> G::Choice {
        proposed
    }

    fn event(&mut self, _state: &G::State, _event: G::Event) {}

    /// `state` is as it was when the seat was asked; `rule` is for `Strategy::describe_rule`.
    fn choice(
        &mut self,
        _state: &G::State,
        _asked: (usize, G::Decision),
        _choice: G::Choice,
        _rule: usize,
    ) {
    }

    fn luck(&mut self, _luck: Luck) {}

    fn turn(&mut self, _number: u32) {}
}

impl<G: Game> Watcher<G> for () {}

/// A [`Watcher`] of any type. Each method is the watcher's own.
pub(super) trait AnyWatcher<G: Game> {
    fn on_proposal(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        proposed: G::Choice,
    ) -> G::Choice;
    fn on_event(&mut self, state: &G::State, event: G::Event);
    fn on_choice(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    );
    fn on_luck(&mut self, luck: Luck);
    fn on_turn(&mut self, number: u32);
}

impl<G: Game, W: Watcher<G>> AnyWatcher<G> for W {
    fn on_proposal(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        proposed: G::Choice,
    ) -> G::Choice {
        self.revise(state, asked, proposed)
    }

    fn on_event(&mut self, state: &G::State, event: G::Event) {
        self.event(state, event);
    }

    fn on_choice(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    ) {
        self.choice(state, asked, choice, rule);
    }

    fn on_luck(&mut self, luck: Luck) {
        self.luck(luck);
    }

    fn on_turn(&mut self, number: u32) {
        self.turn(number);
    }
}

/// Stands for every watcher that is not inlined, so that a game is compiled once for them all.
pub(super) struct Indirect<'a, G>(pub &'a mut dyn AnyWatcher<G>);

impl<G: Game> Watcher<G> for Indirect<'_, G> {
    const REVISES: bool = true;

    fn revise(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        proposed: G::Choice,
    ) -> G::Choice {
        self.0.on_proposal(state, asked, proposed)
    }

    fn event(&mut self, state: &G::State, event: G::Event) {
        self.0.on_event(state, event);
    }

    fn choice(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    ) {
        self.0.on_choice(state, asked, choice, rule);
    }

    fn luck(&mut self, luck: Luck) {
        self.0.on_luck(luck);
    }

    fn turn(&mut self, number: u32) {
        self.0.on_turn(number);
    }
}
