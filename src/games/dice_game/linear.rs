//! The commonest expressions, sums of a number or two, in a form that needs no branch.

use super::position::{Position, Slot};
use super::values::as_whole;
use crate::policy::expr::{Binary, Expr, Unary};

const TERMS: usize = 2;

/// A constant, plus each slot's number times its weight.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    slots: [Slot; TERMS],
    weights: [i32; TERMS],
    constant: i32,
}

/// Whether a [`Linear`] is from 0 to `width`. A comparison is that, or its opposite.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    linear: Linear,
    width: u64,
    holds_within: bool,
}

/// The slot of a variable that is simply the number there.
pub(super) type SlotOf<'a> = &'a dyn Fn(usize) -> Option<Slot>;

impl Linear {
    const ZERO: Self = Self { slots: [Slot::SEAT; TERMS], weights: [0; TERMS], constant: 0 };

    /// Of an expression that has been folded.
    pub fn of(expr: &Expr, slot_of: SlotOf) -> Option<Self> {
        Self::ZERO.plus(expr, 1, slot_of)
    }

    fn plus(mut self, expr: &Expr, weight: i32, slot_of: SlotOf) -> Option<Self> {
        let times = |factor| weight.checked_mul(as_whole(factor)?);
        match (expr, expr.children()) {
            (Expr::Number(number), _) => {
                self.constant = self.constant.checked_add(times(*number)?)?
            }
            (Expr::Variable(index), _) => {
                let free = self.weights.iter().position(|&weight| weight == 0)?;
                (self.slots[free], self.weights[free]) = (slot_of(*index)?, weight);
            }
            (Expr::Unary(Unary::Negate, x), _) => {
                return self.plus(x, weight.checked_neg()?, slot_of);
            }
            (
                Expr::Binary(Binary::Multiply, ..),
                [Expr::Number(factor), x] | [x, Expr::Number(factor)],
            ) => {
                return self.plus(x, times(*factor)?, slot_of);
            }
            (Expr::Sum(_, weights, _), terms) => {
                return terms.iter().zip(weights).try_fold(self, |sum, (term, &factor)| {
                    sum.plus(term, times(factor)?, slot_of)
                });
            }
            _ => return None,
        }
        Some(self)
    }

    pub fn times(mut self, factor: i32) -> Option<Self> {
        for number in self.weights.iter_mut().chain([&mut self.constant]) {
            *number = number.checked_mul(factor)?;
        }
        Some(self)
    }

    #[inline(always)]
    pub fn value(&self, position: &Position) -> i64 {
        let term =
            |term: usize| i64::from(position[self.slots[term]]) * i64::from(self.weights[term]);
        (0..TERMS).map(term).sum::<i64>() + i64::from(self.constant)
    }
}

impl Threshold {
    pub const ALWAYS: Self = Self { linear: Linear::ZERO, width: 0, holds_within: true };

    /// Of an expression that has been folded.
    pub fn of(expr: &Expr, slot_of: SlotOf) -> Option<Self> {
        const NO_END: u64 = i64::MAX as u64;
        let (Expr::Binary(comparison, ..), [a, b]) = (expr, expr.children()) else {
            return Some(Self {
                linear: Linear::of(expr, slot_of)?,
                width: 0,
                holds_within: false,
            });
        };
        let ([more, less], width, holds_within) = match comparison {
            Binary::AtLeast => ([a, b], NO_END, true),
            Binary::Less => ([a, b], NO_END, false),
            Binary::AtMost => ([b, a], NO_END, true),
            Binary::Greater => ([b, a], NO_END, false),
            Binary::Equal => ([a, b], 0, true),
            Binary::Unequal => ([a, b], 0, false),
            _ => return None,
        };
        Some(Self {
            linear: Linear::of(more, slot_of)?.plus(less, -1, slot_of)?,
            width,
            holds_within,
        })
    }

    #[inline(always)]
    pub fn holds(&self, position: &Position) -> bool {
        (self.linear.value(position) as u64 <= self.width) == self.holds_within
    }
}
