//! Evaluates variables and expressions at one decision of a game.

use super::{Scripted, Vocabulary};
use crate::engine::Game;
use crate::input::{Error, Result, and_list};
use crate::policy::expr::columns::MAX_WIDTH;
use crate::policy::expr::{Expr, Number};
use crate::policy::variable::{Reader, Variable};

/// A decision to be made, with what is needed to work out expressions about it.
pub(in crate::policy) struct DecisionContext<'a, G: Game> {
    pub game: &'a G,
    pub view: G::View<'a>,
    pub decision: G::Decision,
    pub vocabulary: &'a Vocabulary<G>,
}

impl<G: Game> Clone for DecisionContext<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for DecisionContext<'_, G> {}

impl<G: Scripted> DecisionContext<'_, G> {
    #[inline(always)]
    pub fn value(&self, expr: &Expr, option: Option<G::Choice>) -> Result<Number> {
        let (game, view, variables) = (self.game, self.view, &self.vocabulary.variables[..]);
        expr.value(&inlined(
            #[inline(always)]
            move |index| variables[index].number(game, view, option),
        ))
        .map_err(|fault| self.explained(fault.into(), expr, option))
    }

    /// As [`DecisionContext::value`], for callers that are not worth a copy of it.
    #[inline(never)]
    pub fn value_apart(&self, expr: &Expr, option: G::Choice) -> Result<Number> {
        self.value(expr, Some(option))
    }

    /// The value for each option, unless some part of the expression faults.
    pub fn values(&self, expr: &Expr, options: &[G::Choice]) -> Option<[Number; MAX_WIDTH]> {
        let (game, view) = (self.game, self.view);
        let read = |index: usize, values: &mut [Number]| {
            let variable = &self.vocabulary.variables[index];
            let pairs = values.iter_mut().zip(options);
            match variable.reader {
                Reader::OptionWhole(read) => pairs.for_each(|(value, &option)| {
                    *value = Number::exact(read(game, view, option).into())
                }),
                Reader::OptionReal(read) => pairs.for_each(|(value, &option)| {
                    *value = Number::rounded(read(game, view, option))
                }),
                Reader::OptionNumbered(number) => pairs.for_each(|(value, &option)| {
                    *value =
                        Number::exact(game.numbered_variable(number, view, Some(option)).into())
                }),
                Reader::Options(read) => {
                    let raw = &mut [0; MAX_WIDTH][..options.len()];
                    read(game, view, options, raw);
                    values
                        .iter_mut()
                        .zip(raw)
                        .for_each(|(value, raw)| *value = variable.scaled(*raw));
                }
                _ => {
                    values[0] = variable.number(game, view, None);
                    return 1;
                }
            }
            options.len()
        };
        let mut values = [Number::ZERO; MAX_WIDTH];
        expr.values(&read, &mut values[..options.len()]).then_some(values)
    }

    #[cold]
    fn explained(&self, error: Error, expr: &Expr, option: Option<G::Choice>) -> Error {
        let state = |index: usize| {
            let variable = &self.vocabulary.variables[index];
            format!("{} = {}", variable.name, variable.value(self.game, self.view, option))
        };
        error.note(format!("with {}", and_list(expr.variables().into_iter().map(state))))
    }
}

/// Returns its argument. Rust allows `#[inline]` on a closure only where it is passed to a
/// function.
fn inlined(read: impl Fn(usize) -> Number) -> impl Fn(usize) -> Number {
    read
}

impl<G: Scripted> Variable<G> {
    /// Its value; `option` must be given if it is a fact about one.
    pub fn value(&self, game: &G, view: G::View<'_>, option: Option<G::Choice>) -> f64 {
        self.number(game, view, option).value
    }

    /// Adds its value for each of the options to `values`.
    pub fn add_values(
        &self,
        game: &G,
        view: G::View<'_>,
        options: &[G::Choice],
        values: &mut Vec<f64>,
    ) {
        let Reader::Options(read) = self.reader else {
            return values
                .extend(options.iter().map(|&option| self.value(game, view, Some(option))));
        };
        for options in options.chunks(MAX_WIDTH) {
            let raw = &mut [0; MAX_WIDTH][..options.len()];
            read(game, view, options, raw);
            values.extend(raw.iter().map(|&raw| f64::from(raw) / self.divisor));
        }
    }

    #[inline(always)]
    pub(in crate::policy) fn number(
        &self,
        game: &G,
        view: G::View<'_>,
        option: Option<G::Choice>,
    ) -> Number {
        let option = || option.expect("option variables are refused outside `only` and `prefer`");
        match self.reader {
            Reader::Byte(at, ref values) => self.scaled(values[usize::from(G::bytes(view)[at])]),
            Reader::Whole(read) => self.scaled(read(game, view)),
            Reader::Real(read) => Number::rounded(read(game, view)),
            Reader::OptionWhole(read) => Number::exact(read(game, view, option()).into()),
            Reader::OptionReal(read) => Number::rounded(read(game, view, option())),
            Reader::Numbered(number) => {
                Number::exact(game.numbered_variable(number, view, None).into())
            }
            Reader::OptionNumbered(number) => {
                Number::exact(game.numbered_variable(number, view, Some(option())).into())
            }
            Reader::Options(read) => {
                let mut raw = [0];
                read(game, view, &[option()], &mut raw);
                self.scaled(raw[0])
            }
        }
    }
}
