//! The names that policy files may use: a game's decisions, and the variables of each.

pub(super) mod context;

use super::variable::{OptionVariables, ReadPosition, Variable, Variables};
use crate::engine::{Game, Hand, Visit};

pub(crate) const MAX_DECISIONS: usize = 16;

/// The size of the largest look-up table that rules compile to.
pub(super) const MAX_CELLS: usize = 1 << 18;

/// The amounts that a rule gives, in the order in which they were declared.
#[derive(Clone, Copy, Debug)]
pub struct Amounts(pub(super) u64);

impl Amounts {
    pub(crate) const MAX_COUNT: usize = 6;

    /// Rounds each down, to between 0 and 255.
    pub(crate) fn new(values: impl IntoIterator<Item = f64>) -> Self {
        let bytes =
            (0..Self::MAX_COUNT).zip(values).map(|(at, value)| u64::from(value as u8) << (8 * at));
        Self(bytes.sum())
    }

    pub(crate) fn of(amounts: &[u8]) -> Self {
        Self(amounts.iter().rev().fold(0, |packed, &amount| packed << 8 | u64::from(amount)))
    }

    /// The amount at `index`, which is below 6. `all` is 255.
    #[inline]
    pub fn get(self, index: usize) -> u8 {
        self.0.to_le_bytes()[..Self::MAX_COUNT][index]
    }

    /// The first five amounts as a hand: the numbers of 2s, 3s, 4s, 5s and 6s.
    #[inline]
    pub(crate) fn as_twos_to_sixes(self) -> Hand {
        Hand::from_packed_counts(self.0 << 8)
    }
}

/// A game that policy files can play.
pub trait Scripted: Game {
    /// Whether it has variables that are read by [`Scripted::numbered_variable`].
    #[doc(hidden)]
    const HAS_NUMBERED_VARIABLES: bool = false;

    /// For a game whose variables are not known until its rules are read.
    #[doc(hidden)]
    #[inline(always)]
    fn numbered_variable(&self, _: usize, _: Self::View<'_>, _option: Option<Self::Choice>) -> i32 {
        0
    }

    /// The decisions and variables that policy files may name.
    fn vocabulary(&self) -> Vocabulary<Self>;

    /// The view as raw bytes, if the game has such a form. The default is none.
    ///
    /// This is only a speed-up: a variable that depends on one byte is read from here without a
    /// function call. Only the built-in games can declare such variables, so other games should
    /// keep the default.
    #[inline(always)]
    fn bytes<'a>(_view: Self::View<'a>) -> &'a [u8] {
        &[]
    }

    /// The legal choice nearest to `amounts`. Only a game that declares amounts needs this.
    #[inline]
    fn choice_from_amounts(
        &self,
        view: Self::View<'_>,
        decision: Self::Decision,
        _amounts: Amounts,
    ) -> Self::Choice {
        first_choice(self, view, decision)
    }
}

#[inline(always)]
pub(super) fn first_choice<G: Game>(
    game: &G,
    view: G::View<'_>,
    decision: G::Decision,
) -> G::Choice {
    let mut first = None;
    let _ = game.choices(view, decision, |choice| {
        first = Some(choice);
        Visit::Break(())
    });
    first.expect("a decision has a legal choice")
}

/// A game's decisions and variables. Variables should state facts about the game, and leave
/// strategy to the policy.
pub struct Vocabulary<G: Game> {
    pub(crate) decisions: Vec<DecisionKind<G>>,
    pub(crate) variables: Vec<Variable<G>>,
    /// The size of the largest table that rules may compile to. It changes no choice.
    pub(super) max_cells: usize,
    /// How many of the first variables have names that a policy file may not use for its own.
    pub(super) reserved: usize,
    pub(super) as_amounts: fn(G::Choice) -> Amounts,
}

/// How policy files name and answer one kind of decision.
pub struct DecisionKind<G: Game> {
    pub(crate) id: G::Decision,
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) amounts: &'static [&'static str],
    pub(crate) actions: Vec<(&'static str, G::Choice)>,
    pub(crate) named_options: Vec<NamedOption>,
    pub(super) situations: Option<Situations<G>>,
    /// If not empty, the situation determines only these variables of options.
    pub(super) determined: &'static [&'static str],
    pub(super) key: Option<(ReadPosition<G, u64>, &'static [&'static str])>,
}

/// An option that `choose` can name. Unlike an action it can be ranked, and need not be legal.
pub(crate) struct NamedOption {
    pub name: &'static str,
    /// The place in the vocabulary of the variable that is 1 for this option alone.
    pub variable: usize,
    pub is_always_legal: bool,
}

/// How many situations there are, and the number of the present one.
pub(super) type Situations<G> = (usize, ReadPosition<G, usize>);

impl<G: Game> Default for Vocabulary<G> {
    fn default() -> Self {
        Self {
            decisions: Vec::new(),
            variables: Vec::new(),
            max_cells: MAX_CELLS,
            reserved: usize::MAX,
            as_amounts: |_| Amounts(0),
        }
    }
}

impl<G: Game> Vocabulary<G> {
    /// Declares a decision, which policy files answer under `[[name]]`.
    ///
    /// # Panics
    /// If decisions are not declared in the order of their numbers, from 0, or are more than 16.
    pub fn decision(
        &mut self,
        id: G::Decision,
        name: &'static str,
        about: &'static str,
    ) -> &mut DecisionKind<G> {
        assert_eq!(id.into(), self.decisions.len(), "declare decisions in order");
        assert!(id.into() < MAX_DECISIONS, "too many decisions");
        let (amounts, actions, situations, determined) = (&[][..], Vec::new(), None, &[][..]);
        self.decisions.push(DecisionKind {
            id,
            name,
            about,
            amounts,
            actions,
            named_options: Vec::new(),
            situations,
            determined,
            key: None,
        });
        &mut self.decisions[id.into()]
    }

    /// Declares facts about the position, for the rules of these decisions.
    pub fn variables<'a>(&'a mut self, decisions: &'a [G::Decision]) -> Variables<'a, G> {
        Variables::new(&mut self.variables, decisions)
    }

    /// Declares facts about each option of these decisions, for `only` and `prefer`.
    /// The options are the legal choices that are not named actions.
    pub fn option_variables<'a>(
        &'a mut self,
        decisions: &'a [G::Decision],
    ) -> OptionVariables<'a, G> {
        OptionVariables::new(&mut self.variables, decisions)
    }

    /// A policy file may use the names of the variables that are declared from here on for its own
    /// parameters and definitions. So new variables do not break the files that people have.
    pub(crate) fn stop_reserving_names(&mut self) {
        self.reserved = self.variables.len();
    }

    /// Says how a game that is played in lanes wants its choices: amounts as they were declared, and
    /// any other choice as at most two numbers.
    pub(crate) fn in_lanes(&mut self, as_amounts: fn(G::Choice) -> Amounts) {
        self.as_amounts = as_amounts;
    }

    /// Limits tables to an eighth of the usual size. Full tables for the many policies of a large
    /// sweep would take gigabytes.
    pub(crate) fn with_small_tables(self) -> Self {
        Self { max_cells: MAX_CELLS / 8, ..self }
    }

    pub(crate) fn variables_of(&self, decision: G::Decision) -> impl Iterator<Item = &Variable<G>> {
        self.variables.iter().filter(move |variable| variable.decisions.contains(&decision))
    }

    pub(crate) fn has_options(&self, decision: G::Decision) -> bool {
        self.variables_of(decision).any(Variable::is_of_option)
    }
}

impl<G: Game> DecisionKind<G> {
    /// The game's own words for `choose`.
    pub(crate) fn choice_names(&self) -> impl Iterator<Item = &'static str> {
        let actions = self.actions.iter().map(|&(name, _)| name);
        actions.chain(self.named_options.iter().map(|option| option.name))
    }

    /// Lets rules give these amounts, which [`Scripted::choice_from_amounts`] makes a choice of.
    ///
    /// # Panics
    /// If there are more than 6.
    pub fn amounts(&mut self, names: &'static [&'static str]) -> &mut Self {
        assert!(names.len() <= Amounts::MAX_COUNT, "too many amounts");
        self.amounts = names;
        self
    }

    /// Groups positions into `count` situations, numbered by `read`. Positions in one situation
    /// must have the same options with the same variables, so a rule can cache its best option for
    /// each.
    pub(crate) fn situations(&mut self, count: usize, read: ReadPosition<G, usize>) -> &mut Self {
        self.situations = Some((count, read));
        self
    }

    /// Says that a situation determines only these variables of options. Rules that read others are
    /// not cached by situation.
    pub(crate) fn determining(&mut self, names: &'static [&'static str]) -> &mut Self {
        self.determined = names;
        self
    }

    /// For situations that are too many to number. `read` gives a key of at most 56 bits, which must
    /// determine the options and these variables. A rule that reads no others remembers its best
    /// option for the keys that it has met lately.
    pub(crate) fn keyed(
        &mut self,
        read: ReadPosition<G, u64>,
        names: &'static [&'static str],
    ) -> &mut Self {
        self.key = Some((read, names));
        self
    }

    /// Lets rules say `choose = "name"`. The choice must be legal whenever this is decided.
    pub fn action(&mut self, name: &'static str, choice: G::Choice) -> &mut Self {
        self.actions.push((name, choice));
        self
    }
}
