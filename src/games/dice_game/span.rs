//! The least and the most that an expression can come to, by interval arithmetic.

use std::ops::RangeInclusive;

use super::position::MAX_NUMBER;
use crate::policy::expr::{Binary, Expr, Unary};

#[derive(Clone, Copy)]
pub(super) struct Span {
    low: f64,
    high: f64,
    is_whole: bool,
}

impl Span {
    const TRUTH: Self = Self { low: 0.0, high: 1.0, is_whole: true };
    /// Wider than any limit, and yet safe to multiply by 0.
    const ANY: Self = Self { low: -1e30, high: 1e30, is_whole: false };

    /// `range_of` gives that of a variable. The expression must not have been folded.
    pub fn of(expr: &Expr, range_of: &dyn Fn(usize) -> RangeInclusive<i32>) -> Self {
        let parts: Vec<_> = expr.children().iter().map(|part| Self::of(part, range_of)).collect();
        match (expr, &parts[..]) {
            (Expr::Number(number), _) => Self::between([number.value], number.value.fract() == 0.0),
            (Expr::Variable(index), _) => {
                Self::between(<[i32; 2]>::from(range_of(*index).into_inner()).map(f64::from), true)
            }
            (Expr::Unary(operation, _), &[x]) => x.after(*operation),
            (Expr::Binary(operation, ..), &[a, b]) => a.with(*operation, b),
            (Expr::If(_), &[_, a, b]) => {
                Self::between([a.low, a.high, b.low, b.high], a.is_whole && b.is_whole)
            }
            _ => Self::ANY,
        }
    }

    /// `None` unless it is surely whole, and within the limit on numbers.
    pub fn as_range(self) -> Option<RangeInclusive<i32>> {
        (self.is_whole && self.size() <= MAX_NUMBER.into())
            .then_some(self.low as i32..=self.high as i32)
    }

    fn between<const N: usize>(ends: [f64; N], is_whole: bool) -> Self {
        let ends = ends.map(|end| end.clamp(Self::ANY.low, Self::ANY.high));
        let (low, high) =
            (ends.into_iter().fold(f64::MAX, f64::min), ends.into_iter().fold(f64::MIN, f64::max));
        Self { low, high, is_whole }
    }

    fn size(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    fn after(self, operation: Unary) -> Self {
        match operation {
            Unary::Not | Unary::Truth => Self::TRUTH,
            Unary::Negate => Self::between([-self.low, -self.high], self.is_whole),
            Unary::Abs => Self::between([0.0, self.size()], self.is_whole),
            Unary::Floor | Unary::Ceil | Unary::Round => {
                Self::between([self.low.floor(), self.high.ceil()], true)
            }
            Unary::Binary => self,
        }
    }

    fn with(self, operation: Binary, other: Self) -> Self {
        let is_whole = self.is_whole && other.is_whole;
        let corners = |combine: fn(f64, f64) -> f64, is_whole| {
            let pairs = [
                (self.low, other.low),
                (self.low, other.high),
                (self.high, other.low),
                (self.high, other.high),
            ];
            Self::between(pairs.map(|(a, b)| combine(a, b)), is_whole)
        };
        match operation {
            Binary::Add => corners(|a, b| a + b, is_whole),
            Binary::Subtract => corners(|a, b| a - b, is_whole),
            Binary::Multiply => corners(|a, b| a * b, is_whole),
            Binary::Min => corners(f64::min, is_whole),
            Binary::Max => corners(f64::max, is_whole),
            Binary::Divide if other.low > 0.0 || other.high < 0.0 => corners(|a, b| a / b, false),
            Binary::Divide => Self::ANY,
            Binary::Remainder => Self::between([0.0, other.size()], is_whole),
            _ => Self::TRUTH,
        }
    }
}
