//! A decision of any game, as its seat sees it.

use std::sync::Arc;

use rand::Rng;

use super::Plugin;
use super::space_hooks::NO_ACTION;
use super::spaces::{Observer, Spaces, mark_legal};
use crate::engine::{Point, Stream};
use crate::input::{Result, unknown_name};
use crate::policy::{Amounts, Ask};

/// A decision in words and numbers, for code that does not know the game's Rust types. It holds
/// nothing that its seat may not know. A choice is known by its place among the legal ones.
///
/// Its methods panic at a place that is not below [`DecisionView::choices`].
pub struct DecisionView {
    seat: usize,
    turn: u32,
    random: f64,
    actions: Vec<u32>,
    spaces: Arc<Spaces>,
    position: Box<dyn AnyPosition>,
}

/// Each method is that of [`DecisionView`].
trait AnyPosition: Send + Sync {
    fn name(&self) -> &'static str;
    fn text(&self) -> String;
    fn variables(&self, choice: Option<usize>) -> Vec<(&'static str, f64)>;
    fn choice_text(&self, choice: usize) -> String;
    fn nearest(&self, amounts: &[(String, f64)]) -> Result<usize>;
    fn observe(&self, out: &mut [f32]);
}

struct Imagined<G: Plugin> {
    observer: Arc<Observer<G>>,
    at: Point<G>,
    choices: Vec<G::Choice>,
}

impl DecisionView {
    /// Whatever is hidden is drawn afresh, so nothing that is worked out from it can give that away.
    pub(super) fn new<G: Plugin>(observer: &Arc<Observer<G>>, ask: Ask<'_, G>) -> Self {
        let Ask { game, view, decision, seat, turns, choices, stream } = ask;
        let (state, mut actions) = (game.imagine(view, &mut Stream::new(0)), Vec::new());
        observer.number(decision, choices, &mut actions);
        let at = Point { state, turns, seat, decision };
        Self {
            seat,
            turn: turns,
            random: (stream.next_u64() >> 11) as f64 / (1_u64 << 53) as f64,
            actions,
            spaces: observer.spaces.clone(),
            position: Box::new(Imagined {
                observer: observer.clone(),
                at,
                choices: choices.into(),
            }),
        }
    }

    /// The kind of decision, as policy files name it.
    pub fn name(&self) -> &'static str {
        self.position.name()
    }

    /// The seat that decides, from 0.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// How many turns have begun.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// A random number from 0 up to 1 that says nothing about the dice. An agent that draws from
    /// nothing else plays games that can be replayed.
    pub fn random(&self) -> f64 {
        self.random
    }

    /// The position in words.
    pub fn text(&self) -> String {
        self.position.text()
    }

    /// What a policy file could read here.
    pub fn variables(&self) -> Vec<(&'static str, f64)> {
        self.position.variables(None)
    }

    /// How many choices are legal.
    pub fn choices(&self) -> usize {
        self.actions.len()
    }

    /// A choice in words.
    pub fn choice_text(&self, choice: usize) -> String {
        self.position.choice_text(choice)
    }

    /// What a policy file could read of a choice.
    pub fn choice_variables(&self, choice: usize) -> Vec<(&'static str, f64)> {
        self.position.variables(Some(choice))
    }

    /// The choice that a policy file's rule with these amounts would make.
    pub fn nearest(&self, amounts: &[(String, f64)]) -> Result<usize> {
        self.position.nearest(amounts)
    }

    /// What the numbers of [`DecisionView::observe`] and [`DecisionView::action`] mean.
    pub fn spaces(&self) -> &Arc<Spaces> {
        &self.spaces
    }

    /// The action that makes a choice, unless the game has none for it.
    pub fn action(&self, choice: usize) -> Option<usize> {
        Some(self.actions[choice])
            .filter(|&action| action != NO_ACTION)
            .map(|action| action as usize)
    }

    /// The choice that an action makes, if it is legal.
    pub fn choice_of(&self, action: usize) -> Option<usize> {
        (0..self.choices()).find(|&choice| self.action(choice) == Some(action))
    }

    /// Writes what an environment would observe, and a 1 for each legal action. Both must be all
    /// zeros, and as long as [`Spaces`] says.
    pub fn observe(&self, observation: &mut [f32], mask: &mut [i8]) {
        self.position.observe(observation);
        mark_legal(&self.actions, mask);
    }
}

impl<G: Plugin> AnyPosition for Imagined<G> {
    fn name(&self) -> &'static str {
        self.observer.vocabulary.decisions[self.at.decision.into()].name
    }

    fn text(&self) -> String {
        self.observer.game.tell_position(&self.at.state, self.at.seat)
    }

    fn variables(&self, choice: Option<usize>) -> Vec<(&'static str, f64)> {
        let (Observer { game, vocabulary, .. }, at) = (&*self.observer, &self.at);
        let (view, option) =
            (game.view(&at.state, at.seat), choice.map(|place| self.choices[place]));
        let is_action = vocabulary.decisions[at.decision.into()]
            .actions
            .iter()
            .any(|&(_, named)| Some(named) == option);
        let known = vocabulary
            .variables_of(at.decision)
            .filter(|of| of.is_of_option() == option.is_some() && !is_action);
        known.map(|variable| (variable.name, variable.value(game, view, option))).collect()
    }

    fn choice_text(&self, choice: usize) -> String {
        self.observer.game.tell_choice(&self.at.state, self.at.decision, self.choices[choice])
    }

    fn nearest(&self, amounts: &[(String, f64)]) -> Result<usize> {
        let (game, at) = (&self.observer.game, &self.at);
        let names = self.observer.vocabulary.decisions[at.decision.into()].amounts;
        if names.is_empty() {
            return Err(crate::input::Error::refusal("this decision takes no amounts"));
        }
        if let Some((name, _)) = amounts.iter().find(|(name, _)| !names.contains(&&**name)) {
            return Err(unknown_name("amount", name, names));
        }
        let given = |name: &&str| {
            amounts.iter().find(|(own, _)| own == name).map_or(0.0, |(_, amount)| *amount)
        };
        let choice = game.choice_from_amounts(
            game.view(&at.state, at.seat),
            at.decision,
            Amounts::new(names.iter().map(given)),
        );
        Ok(self
            .choices
            .iter()
            .position(|&legal| legal == choice)
            .expect("amounts give a legal choice"))
    }

    fn observe(&self, out: &mut [f32]) {
        let Point { ref state, turns, seat, decision } = self.at;
        self.observer.observe(state, (seat, turns), Some(decision), out);
    }
}
