//! The named values of a game file, at one difficulty.

use std::ops::RangeInclusive;

use super::position::MAX_NUMBER;
use crate::input::{Error, Field, Result, every, unknown_name};
use crate::policy::expr::{self, Expr, Number};

const MAX_VALUES: usize = 100;
const MAX_DIFFICULTIES: usize = 16;
const MAX_SEATS: i32 = 5;

/// Names that every game file has.
const BUILT_IN_NAMES: [&str; 8] =
    ["seat", "seats", "turns_left", "rerolls_left", "boxes_left", "amount", "points", "kept"];

pub(super) struct Values<'a> {
    /// Empty in a game that has none.
    pub difficulty: &'a str,
    pub all: Vec<(&'a str, Number)>,
    pub seats: usize,
}

/// The key of `field`, if expressions could use it for something new.
pub(super) fn new_name<'a>(field: &Field<'a>, is_taken: bool) -> Result<&'a str> {
    let name = field.key();
    let fault = if !expr::is_name(name) {
        "is not a name: use letters from a to z, digits and `_`, and do not begin with a digit"
    } else if is_taken
        || expr::is_reserved(name)
        || BUILT_IN_NAMES.contains(&name)
        || name.starts_with("is_")
    {
        "has a meaning already: choose another name"
    } else {
        return Ok(name);
    };
    Err(Error::refusal(format!("`{name}` {fault}")).at(&field.key_place()))
}

/// A number, a flag or an expression.
pub(super) fn read_expression(field: &Field, names: &dyn Fn(&str) -> Result<Expr>) -> Result<Expr> {
    if !field.is_text() {
        return read_number(field).map(Expr::Number);
    }
    let parsed = expr::parse(field.text()?, &field.place(), names)?;
    if parsed.depends_on_all() { Err(expr::not_a_number(&field.place())) } else { Ok(parsed) }
}

fn read_number(field: &Field) -> Result<Number> {
    let most = f64::from(MAX_NUMBER);
    field.flag().map(Number::from).or_else(|_| field.number(-most..=most).map(Number::written))
}

/// The number as an integer, if it is whole and within the limit.
pub(super) fn as_whole(number: Number) -> Option<i32> {
    let nearest = number.value.round();
    (number.is_equal_to(Number::exact(nearest)) && nearest.abs() <= MAX_NUMBER.into())
        .then_some(nearest as i32)
}

impl<'a> Values<'a> {
    /// One for each difficulty, and at least one.
    pub fn read_all(root: &Field<'a>) -> Result<Vec<Self>> {
        let (common, difficulties) =
            (root.section("values", MAX_VALUES)?, root.section("difficulties", MAX_DIFFICULTIES)?);
        let Some(first) = difficulties.first() else {
            return Ok(vec![Self::read(root, "", &common)?]);
        };
        let varied: Vec<_> = first.entries()?.iter().map(Field::key).collect();
        every(difficulties.iter().map(|difficulty| {
            let name = difficulty.key_as_name()?;
            if name.eq_ignore_ascii_case("all") {
                return Err(
                    difficulty.refuse("has the name that `--difficulty` uses for every one")
                );
            }
            let same = |error: Error| {
                error.hint("each difficulty gives the same values, and [values] has the others")
            };
            let own = every(varied.iter().map(|key| difficulty.get(key))).map_err(same)?;
            difficulty.with_keys(&varied).map_err(same)?;
            Self::read(root, name, &[&common[..], &own].concat())
        }))
    }

    fn read(root: &Field, difficulty: &'a str, fields: &[Field<'a>]) -> Result<Self> {
        let mut values = Self { difficulty, all: Vec::new(), seats: 1 };
        if let Some(extra) = fields.get(MAX_VALUES) {
            return Err(extra.refuse(format!("is one too many: the limit is {MAX_VALUES} values")));
        }
        for field in fields {
            let name = new_name(field, values.get(field.key()).is_some())?;
            values.all.push((name, read_number(field)?));
        }
        values.seats = values.whole_or(root, "seats", 1..=MAX_SEATS, 1)? as usize;
        Ok(values)
    }

    pub fn get(&self, name: &str) -> Option<Number> {
        let seats = ("seats", Number::exact(self.seats as f64));
        self.all.iter().chain([&seats]).find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// A whole number in `range`, written as one or as an expression over the values.
    pub fn whole(&self, field: &Field, range: RangeInclusive<i32>) -> Result<i32> {
        if !field.is_text() {
            return field.whole(range);
        }
        let names = |name: &str| {
            let unknown = || unknown_name("value", name, self.all.iter().map(|(name, _)| name));
            self.get(name).map(Expr::Number).ok_or_else(unknown)
        };
        let number = read_expression(field, &names)?.value(&|_| Number::ZERO)?;
        as_whole(number).filter(|whole| range.contains(whole)).ok_or_else(|| {
            let (min, max) = (range.start(), range.end());
            field.refuse(format!(
                "must be a whole number from {min} to {max}, and comes to {}",
                number.value
            ))
        })
    }

    /// As [`Values::whole`] for the field under `key`, or `usual` if that is left out.
    pub fn whole_or(
        &self,
        table: &Field,
        key: &str,
        range: RangeInclusive<i32>,
        usual: i32,
    ) -> Result<i32> {
        table.optional(key).map_or(Ok(usual), |field| self.whole(&field, range))
    }
}
