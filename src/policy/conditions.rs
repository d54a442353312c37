//! Expressions of the policy language that a game's own rules test.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::expr::{self, Expr, Number};
use super::variable::Variable;
use super::{Scripted, Vocabulary};
use crate::engine::Game;
use crate::input::{Error, Field, Result, and_list, unknown_name};

/// A condition is tried on at most this many combinations of its variables' values.
const MAX_CASES: usize = 1 << 20;

/// The values that a variable can have where a condition is tested, as in [`Variable::range`].
pub(crate) type Bounds<'a, G> = &'a dyn Fn(&Variable<G>) -> RangeInclusive<i32>;

/// Conditions by their numbers, from 0 in the order in which they were added.
pub(crate) struct Conditions<G: Game> {
    vocabulary: Arc<Vocabulary<G>>,
    tests: Vec<Expr>,
}

impl<G: Game> Clone for Conditions<G> {
    fn clone(&self) -> Self {
        Self { vocabulary: self.vocabulary.clone(), tests: self.tests.clone() }
    }
}

impl<G: Game> fmt::Debug for Conditions<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tests.fmt(f)
    }
}

impl<G: Scripted> Conditions<G> {
    pub fn new(vocabulary: Vocabulary<G>) -> Self {
        Self { vocabulary: vocabulary.into(), tests: Vec::new() }
    }

    /// Reads a condition over the variables for which `is_known` holds.
    pub fn add(&mut self, field: &Field, is_known: &dyn Fn(&Variable<G>) -> bool) -> Result<()> {
        let variables = &self.vocabulary.variables;
        let meaning = |name: &str| {
            let known = || variables.iter().enumerate().filter(|(_, variable)| is_known(variable));
            match known().find(|(_, variable)| variable.name == name) {
                Some((index, _)) => Ok(Expr::Variable(index)),
                None if variables.iter().any(|variable| variable.name == name) => {
                    Err(Error::refusal(format!("`{name}` is not known when this is tested")))
                }
                None => Err(unknown_name("variable", name, known().map(|(_, known)| known.name))),
            }
        };
        let test = match field.flag() {
            Ok(truth) => Expr::Number(truth.into()),
            Err(_) => expr::parse(field.text()?, &field.place(), &meaning)?,
        };
        if test.depends_on_all() {
            return Err(expr::not_a_number(&field.place()));
        }
        self.tests.push(test.folded()?);
        Ok(())
    }

    /// It must have passed [`Conditions::check_arithmetic`].
    pub fn holds(&self, number: usize, game: &G, view: G::View<'_>) -> bool {
        let read = |index: usize| self.vocabulary.variables[index].number(game, view, None);
        self.tests[number].value(&read).is_ok_and(|value| !value.is_zero())
    }

    /// Refuses a condition that could divide by zero, for the rules cannot stop in mid-game.
    pub fn check_arithmetic(&self, number: usize, field: &Field, bounds: Bounds<G>) -> Result<()> {
        let test = &self.tests[number];
        if !test.may_fault() {
            return Ok(());
        }
        let cases = self.cases(test, bounds).ok_or_else(|| {
            field.refuse(
                "divides, and reads too many variables to be sure that it never divides by 0",
            )
        })?;
        for case in cases {
            if let Err(fault) = test.value(&|index| value_in(&case, index)) {
                let state = |&(index, number): &(usize, Number)| {
                    format!("{} = {}", self.vocabulary.variables[index].name, number.value)
                };
                return Err(
                    Error::from(fault).note(format!("with {}", and_list(case.iter().map(state))))
                );
            }
        }
        Ok(())
    }

    /// Whether it is surely false for all values within `bounds`.
    pub fn never_holds(&self, number: usize, bounds: Bounds<G>) -> bool {
        let test = &self.tests[number];
        self.cases(test, bounds).is_some_and(|mut cases| {
            cases.all(|case| test.value(&|index| value_in(&case, index)).is_ok_and(Number::is_zero))
        })
    }

    /// Every combination of values for the variables that it reads, unless they are too many.
    fn cases(&self, test: &Expr, bounds: Bounds<G>) -> Option<impl Iterator<Item = Case>> {
        let variables = &self.vocabulary.variables;
        let axes: Vec<_> =
            test.variables().into_iter().map(|index| (index, bounds(&variables[index]))).collect();
        let count = axes.iter().try_fold(1_usize, |count, (_, range)| {
            count.checked_mul(range.size_hint().0).filter(|&count| count <= MAX_CASES)
        })?;
        Some((0..count).map(move |mut rest| {
            let value = |(index, range): &(usize, RangeInclusive<i32>)| {
                let size = range.size_hint().0;
                let raw = range.start() + (rest % size) as i32;
                rest /= size;
                (*index, variables[*index].scaled(raw))
            };
            axes.iter().map(value).collect()
        }))
    }
}

/// Some variables by their places in the vocabulary, each with a value.
type Case = Vec<(usize, Number)>;

fn value_in(case: &Case, index: usize) -> Number {
    case.iter().find(|(known, _)| *known == index).map_or(Number::ZERO, |&(_, value)| value)
}
