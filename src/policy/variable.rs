//! Named facts that a policy's rules can read, and how a game declares them.

use std::ops::RangeInclusive;

use super::expr::Number;
use crate::engine::Game;

pub(crate) type ReadPosition<G, T> = for<'a> fn(&G, <G as Game>::View<'a>) -> T;
pub(super) type ReadOption<G, T> = for<'a> fn(&G, <G as Game>::View<'a>, <G as Game>::Choice) -> T;

/// Writes a number for each of the options.
pub(super) type ReadOptions<G> =
    for<'a> fn(&G, <G as Game>::View<'a>, &[<G as Game>::Choice], &mut [i32]);

pub(crate) struct Variable<G: Game> {
    pub name: &'static str,
    pub about: &'static str,
    pub decisions: Vec<G::Decision>,
    /// The range of the reader's result. Real numbers have none, and are never put in tables.
    pub range: Option<RangeInclusive<i32>>,
    /// The variable is the reader's result divided by this.
    pub divisor: f64,
    pub(super) reader: Reader<G>,
}

#[repr(u8)]
pub(super) enum Reader<G: Game> {
    /// An index into [`Scripted::bytes`](super::Scripted::bytes), and the variable's value for each
    /// value of that byte.
    Byte(usize, Vec<i32>),
    Whole(ReadPosition<G, i32>),
    Real(ReadPosition<G, f64>),
    OptionWhole(ReadOption<G, i32>),
    OptionReal(ReadOption<G, f64>),
    Options(ReadOptions<G>),
    /// For [`Scripted::numbered_variable`](super::Scripted::numbered_variable).
    Numbered(usize),
    OptionNumbered(usize),
}

impl<G: Game> Variable<G> {
    pub fn is_of_option(&self) -> bool {
        use Reader::{OptionNumbered, OptionReal, OptionWhole, Options};
        matches!(self.reader, OptionWhole(_) | OptionReal(_) | Options(_) | OptionNumbered(_))
    }

    /// Its value when the reader gives `raw`.
    #[inline(always)]
    pub(super) fn scaled(&self, raw: i32) -> Number {
        if self.divisor > 1.0 {
            Number::rounded(f64::from(raw) / self.divisor)
        } else {
            Number::exact(raw.into())
        }
    }
}

struct Declarer<'a, G: Game> {
    variables: &'a mut Vec<Variable<G>>,
    decisions: &'a [G::Decision],
}

impl<G: Game> Declarer<'_, G> {
    fn add(
        &mut self,
        [name, about]: [&'static str; 2],
        range: Option<RangeInclusive<i32>>,
        divisor: i32,
        reader: Reader<G>,
    ) {
        assert!(self.variables.iter().all(|known| known.name != name), "`{name}` is taken");
        let (decisions, divisor) = (self.decisions.to_vec(), divisor.into());
        self.variables.push(Variable { name, about, decisions, range, divisor, reader });
    }
}

/// Declares facts about a position. Each method takes the variable's name, a line about it, and
/// the function that reads it from a seat's view; it panics if the name is taken.
pub struct Variables<'a, G: Game>(Declarer<'a, G>);

impl<'a, G: Game> Variables<'a, G> {
    pub(super) fn new(variables: &'a mut Vec<Variable<G>>, decisions: &'a [G::Decision]) -> Self {
        Self(Declarer { variables, decisions })
    }

    /// A whole number in `range`. Yes and no are 1 and 0.
    pub fn whole(
        &mut self,
        name: &'static str,
        about: &'static str,
        range: RangeInclusive<i32>,
        read: ReadPosition<G, i32>,
    ) -> &mut Self {
        self.0.add([name, about], Some(range), 1, Reader::Whole(read));
        self
    }

    /// A whole number in `range`, which the game reads by its `number`.
    pub(crate) fn numbered(
        &mut self,
        words: [&'static str; 2],
        range: RangeInclusive<i32>,
        number: usize,
    ) {
        self.0.add(words, Some(range), 1, Reader::Numbered(number));
    }

    /// A number that is a multiple of 1/6. `read` gives it in sixths, and `range` is in sixths too.
    pub(crate) fn sixths(
        &mut self,
        name: &'static str,
        about: &'static str,
        range: RangeInclusive<i32>,
        read: ReadPosition<G, i32>,
    ) -> &mut Self {
        self.0.add([name, about], Some(range), 6, Reader::Whole(read));
        self
    }

    /// A whole number that depends only on byte `at` of
    /// [`Scripted::bytes`](super::Scripted::bytes), so reading it needs no call. `values` has the
    /// number for each value of the byte, from 0.
    pub(crate) fn by_byte(
        &mut self,
        name: &'static str,
        about: &'static str,
        at: usize,
        values: impl IntoIterator<Item = i32>,
    ) -> &mut Self {
        self.add_by_byte([name, about], at, values.into_iter().collect(), 1)
    }

    /// As [`Variables::by_byte`], for a number that is each of `values` divided by `divisor`.
    pub(crate) fn fraction_by_byte(
        &mut self,
        name: &'static str,
        about: &'static str,
        (at, divisor): (usize, i32),
        values: impl IntoIterator<Item = i32>,
    ) -> &mut Self {
        self.add_by_byte([name, about], at, values.into_iter().collect(), divisor)
    }

    fn add_by_byte(
        &mut self,
        words: [&'static str; 2],
        at: usize,
        values: Vec<i32>,
        divisor: i32,
    ) -> &mut Self {
        let range = values.iter().min().zip(values.iter().max()).map(|(&min, &max)| min..=max);
        self.0.add(words, range, divisor, Reader::Byte(at, values));
        self
    }

    /// Any finite number, such as a probability. Rules that read one run more slowly.
    pub fn real(
        &mut self,
        name: &'static str,
        about: &'static str,
        read: ReadPosition<G, f64>,
    ) -> &mut Self {
        self.0.add([name, about], None, 1, Reader::Real(read));
        self
    }
}

/// Declares facts about an option, as [`Variables`] does about a position.
pub struct OptionVariables<'a, G: Game>(Declarer<'a, G>);

impl<'a, G: Game> OptionVariables<'a, G> {
    pub(super) fn new(variables: &'a mut Vec<Variable<G>>, decisions: &'a [G::Decision]) -> Self {
        Self(Declarer { variables, decisions })
    }

    /// See [`Variables::whole`].
    pub fn whole(
        &mut self,
        name: &'static str,
        about: &'static str,
        range: RangeInclusive<i32>,
        read: ReadOption<G, i32>,
    ) -> &mut Self {
        self.0.add([name, about], Some(range), 1, Reader::OptionWhole(read));
        self
    }

    /// See [`Variables::numbered`].
    pub(crate) fn numbered(
        &mut self,
        words: [&'static str; 2],
        range: RangeInclusive<i32>,
        number: usize,
    ) {
        self.0.add(words, Some(range), 1, Reader::OptionNumbered(number));
    }

    /// A whole number in `range` divided by `divisor`. `read` gets many options at once, so that it
    /// can work out what they share only once.
    pub(crate) fn of_all(
        &mut self,
        name: &'static str,
        about: &'static str,
        (range, divisor): (RangeInclusive<i32>, i32),
        read: ReadOptions<G>,
    ) -> &mut Self {
        self.0.add([name, about], Some(range), divisor, Reader::Options(read));
        self
    }

    /// See [`Variables::real`].
    pub fn real(
        &mut self,
        name: &'static str,
        about: &'static str,
        read: ReadOption<G, f64>,
    ) -> &mut Self {
        self.0.add([name, about], None, 1, Reader::OptionReal(read));
        self
    }
}
