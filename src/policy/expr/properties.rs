//! Holds random expressions to exact fractions.

use std::cmp::Ordering;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Expr, Number, parse};
use crate::input::Source;

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Fraction(i128, i128);

impl Fraction {
    /// `None` for a division by zero.
    fn new(top: i128, bottom: i128) -> Option<Self> {
        let (mut divisor, mut rest) = (top.abs(), bottom.abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let divisor = divisor * bottom.signum();
        (bottom != 0).then(|| Self(top / divisor, bottom / divisor))
    }

    fn compare(self, other: Self) -> Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }

    fn unary(self, function: &str) -> Self {
        let Self(top, bottom) = self;
        match function {
            "-" => Self(-top, bottom),
            "abs" => Self(top.abs(), bottom),
            "floor" => Self(top.div_euclid(bottom), 1),
            "ceil" => Self(-(-top).div_euclid(bottom), 1),
            "round" => Self(top.signum() * ((2 * top.abs() + bottom) / (2 * bottom)), 1),
            _ => Self((top == 0).into(), 1),
        }
    }

    fn binary(self, operator: &str, other: Self) -> Option<Self> {
        let (ours, theirs, bottom) = (self.0 * other.1, other.0 * self.1, self.1 * other.1);
        let truth = |truth: bool| Some(Self(truth.into(), 1));
        match operator {
            "+" => Self::new(ours + theirs, bottom),
            "-" => Self::new(ours - theirs, bottom),
            "*" => Self::new(self.0 * other.0, bottom),
            "/" => Self::new(ours, theirs),
            "%" => Self::new(ours.checked_rem_euclid(theirs)?, bottom),
            "min" => Self::new(ours.min(theirs), bottom),
            "max" => Self::new(ours.max(theirs), bottom),
            "<" => truth(ours < theirs),
            "<=" => truth(ours <= theirs),
            ">" => truth(ours > theirs),
            ">=" => truth(ours >= theirs),
            "==" => truth(ours == theirs),
            "!=" => truth(ours != theirs),
            "and" => truth(ours != 0 && theirs != 0),
            _ => truth(ours != 0 || theirs != 0),
        }
    }
}

/// An expression, and its exact value unless some part of it divides by zero.
type Worked = (String, Option<Fraction>);

/// `sN` is a variable of N sixths, and `wN` a whole one.
fn leaf() -> impl Strategy<Value = Worked> {
    prop_oneof![
        (0..12_i128).prop_map(|n| (n.to_string(), Fraction::new(n, 1))),
        (0..12_i128).prop_map(|n| (format!("w{n}"), Fraction::new(n, 1))),
        (0..20_i128).prop_map(|n| (format!("s{n}"), Fraction::new(n, 6))),
        (0..15_i128).prop_map(|n| (format!("{}.{}", n / 10, n % 10), Fraction::new(n, 10))),
        (0..40_i128).prop_map(|n| (format!("{n}e-2"), Fraction::new(n, 100))),
    ]
}

fn expression() -> impl Strategy<Value = Worked> {
    let functions = ["-", "abs", "floor", "ceil", "round", "not"];
    let operators = "+ + + - - - * * * / / % min max < <= > >= == != and or";
    leaf().prop_recursive(4, 10, 2, move |inner| {
        let function = prop::sample::select(functions.to_vec());
        let operator = prop::sample::select(Vec::from_iter(operators.split(' ')));
        prop_oneof![
            1 => (function, inner.clone()).prop_map(|(function, (text, value))| {
                (format!("({function}({text}))"), value.map(|value| value.unary(function)))
            }),
            4 => (inner.clone(), operator, inner).prop_map(|((a, x), operator, (b, y))| {
                let text = match operator {
                    "min" | "max" => format!("{operator}({a}, {b})"),
                    _ => format!("({a} {operator} {b})"),
                };
                (text, x.zip(y).and_then(|(x, y)| x.binary(operator, y)))
            }),
        ]
    })
}

/// Here the variables in sixths differ between three options, and the whole ones do not.
fn check_columns(expr: &Expr, variable: &dyn Fn(usize) -> Number) {
    let of_option = |index: usize, option: usize| variable(index + 2 * option * (index % 2));
    let read = |index: usize, values: &mut [Number]| {
        let filled = if index % 2 == 1 { values.len() } else { 1 };
        (0..filled).for_each(|option| values[option] = of_option(index, option));
        filled
    };
    let mut together = [Number::ZERO; 3];
    if expr.values(&read, &mut together) {
        let alone = [0, 1, 2].map(|option| expr.value(&|index| of_option(index, option)).ok());
        assert_eq!(together.map(Some), alone);
    }
}

/// As written, and folded.
fn values(text: &str) -> [Option<Number>; 2] {
    let names = |name: &str| {
        let count: usize = name[1..].parse().unwrap();
        Ok(Expr::Variable(2 * count + usize::from(name.starts_with('s'))))
    };
    let variable = |index: usize| match (index % 2, (index / 2) as f64) {
        (0, count) => Number::exact(count),
        (_, count) => Number::rounded(count / 6.0),
    };
    let expr = parse(text, &Source::new("test", text).place(0..text.len()), &names).unwrap();
    let value = |expr: &Expr| expr.value(&variable).ok();
    expr.folded().iter().for_each(|folded| check_columns(folded, &variable));
    [value(&expr), expr.folded().ok().as_ref().and_then(value)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn amounts_truth_and_ranks_are_those_of_exact_fractions((text, exact) in expression()) {
        let Some(exact @ Fraction(top, bottom)) = exact else {
            // `and` and `or` may skip the side that divides by zero.
            let may_skip = text.contains(" and ") || text.contains(" or ");
            prop_assert!(may_skip || values(&text)[0].is_none());
            return Ok(());
        };
        // The same number by another road, and one that differs in the ninth digit.
        let size = top.abs() / bottom + 1;
        let [same, above] = [format!("{top} / {bottom}"), format!("{top} / {bottom} + {size}e-8")]
            .map(|text| values(&text)[0].unwrap());
        for number in values(&text) {
            let number = number.unwrap();
            prop_assert_eq!(number.as_amount() as u8, exact.unary("floor").0.clamp(0, 255) as u8);
            prop_assert_eq!(number.is_zero(), top == 0);
            prop_assert!(number.is_equal_to(same) && number.is_below(above));
        }
    }

    #[test]
    fn scores_tie_just_when_they_are_equal(first in expression(), second in expression()) {
        let (Some(x), Some(y)) = (first.1, second.1) else { return Ok(()) };
        // Adding the exact difference makes a tie, which random scores seldom are.
        let Fraction(top, bottom) = x.binary("-", y).unwrap();
        let level = format!("{} + {top} / {bottom}", second.0);
        let bounds = |text: &str| values(text)[1].unwrap().bounds();
        let [min, max] = bounds(&first.0);
        let order = |[low, high]: [f64; 2]| (min > high).cmp(&(low > max));
        prop_assert_eq!(order(bounds(&second.0)), x.compare(y));
        prop_assert_eq!(order(bounds(&level)), Ordering::Equal);
    }
}
