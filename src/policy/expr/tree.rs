//! A parsed expression: its value, its constant parts, and the variables that it reads.

use super::Number;
use crate::input::{Error, Place};

/// The value of `all`: more than any amount can be.
const ALL: Number = Number::exact(255.0);

/// Truth is a number: comparisons give 1 or 0, and anything but 0 counts as true.
// `repr(u8)` gives the enum a separate tag, which is quicker to match on than one packed into a
// field.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Expr {
    Number(Number),
    All,
    /// A variable by its place in the vocabulary.
    Variable(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>, Box<Place>),
    If(Box<[Expr; 3]>),
    /// Folding makes this of a chain of `+` and `-`: each term times its weight, added in order.
    Sum(Vec<Expr>, Vec<Number>, Box<Place>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unary {
    Negate,
    Not,
    Truth,
    Abs,
    Floor,
    Ceil,
    Round,
    /// Drops the error bound, so that the floating-point value is taken as exact.
    Binary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

/// A division by zero or an overflow.
#[derive(Debug)]
pub(crate) struct Fault<'a> {
    by_zero: bool,
    place: &'a Place,
}

impl From<Fault<'_>> for Error {
    fn from(fault: Fault<'_>) -> Self {
        let error = if fault.by_zero {
            Error::refusal("division by zero")
                .hint("guard it, as in `if(b > 0, a / b, 0)` or `a / max(b, 1)`")
        } else {
            Error::refusal("this number is too large")
        };
        error.at(fault.place)
    }
}

impl Unary {
    #[inline(always)]
    pub(super) fn apply(self, x: Number) -> Number {
        match self {
            Self::Negate => x.negated(),
            Self::Not => x.is_zero().into(),
            Self::Truth => (!x.is_zero()).into(),
            Self::Abs => x.abs(),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Round => x.round(),
            Self::Binary => Number::exact(x.value),
        }
    }
}

impl Binary {
    fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }

    /// The first fault is kept in `fault`, and the result then means nothing.
    #[inline(always)]
    pub(super) fn apply<'a>(
        self,
        [a, b]: [Number; 2],
        place: &'a Place,
        fault: &mut Option<Fault<'a>>,
    ) -> Number {
        let result = match self {
            Self::Add => a.plus(b),
            Self::Subtract => a.plus(b.negated()),
            Self::Multiply => a.times(b),
            Self::Divide => a.over(b),
            Self::Remainder => a.remainder(b),
            Self::Min => return a.min(b),
            Self::Max => return a.max(b),
            Self::Less => return a.is_below(b).into(),
            Self::AtMost => return (!b.is_below(a)).into(),
            Self::Greater => return b.is_below(a).into(),
            Self::AtLeast => return (!a.is_below(b)).into(),
            Self::Equal => return a.is_equal_to(b).into(),
            Self::Unequal => return (!a.is_equal_to(b)).into(),
        };
        if !result.is_finite() {
            fault.get_or_insert(Fault { by_zero: self.divides() && b.is_zero(), place });
        }
        result
    }
}

impl Expr {
    /// The value, which is always finite. The branch of an `if` that is not taken cannot fault.
    #[inline(always)]
    pub fn value(&self, variable: &impl Fn(usize) -> Number) -> Result<Number, Fault<'_>> {
        let mut fault = None;
        let value = self.evaluate(variable, &mut fault);
        fault.map_or(Ok(value), Err)
    }

    // Numbers and variables are read inline, which saves most calls and their mispredicted jumps. A
    // fault goes to `fault` rather than into a `Result`, so that the number is returned in
    // registers.
    #[inline(always)]
    fn evaluate<'a>(
        &'a self,
        variable: &impl Fn(usize) -> Number,
        fault: &mut Option<Fault<'a>>,
    ) -> Number {
        match self {
            Self::Number(number) => *number,
            Self::Variable(index) => variable(*index),
            _ => self.evaluate_branch(variable, fault),
        }
    }

    fn evaluate_branch<'a>(
        &'a self,
        variable: &impl Fn(usize) -> Number,
        fault: &mut Option<Fault<'a>>,
    ) -> Number {
        match self {
            Self::Number(number) => *number,
            Self::All => ALL,
            Self::Variable(index) => variable(*index),
            Self::Unary(operation, x) => operation.apply(x.evaluate(variable, fault)),
            Self::Binary(operation, operands, place) => {
                let [a, b] = &**operands;
                let operands = [a.evaluate(variable, fault), b.evaluate(variable, fault)];
                operation.apply(operands, place, fault)
            }
            Self::If(parts) => {
                let [condition, yes, no] = &**parts;
                let taken = if condition.evaluate(variable, fault).is_zero() { no } else { yes };
                taken.evaluate(variable, fault)
            }
            Self::Sum(terms, weights, place) => {
                let mut sum = Number::ZERO;
                for (term, weight) in terms.iter().zip(weights) {
                    let term = term.evaluate(variable, fault);
                    sum = sum.plus(weight.times(term));
                }
                if !sum.is_finite() {
                    fault.get_or_insert(Fault { by_zero: false, place });
                }
                sum
            }
        }
    }

    pub fn constant(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::All => Some(ALL),
            _ => None,
        }
    }

    /// Whether it is a constant that counts as false.
    pub fn is_never_true(&self) -> bool {
        self.constant().is_some_and(Number::is_zero)
    }

    /// Whether `all` can be its value, or bound its value. Folding loses this.
    pub fn depends_on_all(&self) -> bool {
        match self {
            Self::All => true,
            Self::If(parts) => parts[1..].iter().any(Self::depends_on_all),
            Self::Binary(Binary::Min | Binary::Max, operands, _) => {
                operands.iter().any(Self::depends_on_all)
            }
            _ => false,
        }
    }

    /// Whether it divides by something that varies, or multiplies by a number that could overflow.
    pub fn may_fault(&self) -> bool {
        let is_risky = match self {
            Self::Binary(operation, operands, _) => {
                operation.divides() && operands[1].constant().is_none()
            }
            Self::Number(number) => number.value.abs() > 1e9,
            _ => false,
        };
        is_risky || self.children().iter().any(Self::may_fault)
    }

    /// The same expression, not yet folded, as if each of its parts were inside `binary`.
    pub fn in_binary(&self) -> Self {
        let inner = match self {
            Self::Unary(operation, x) => Self::Unary(*operation, x.in_binary().into()),
            Self::Binary(operation, operands, place) => {
                let operands = operands.each_ref().map(Self::in_binary);
                Self::Binary(*operation, operands.into(), place.clone())
            }
            Self::If(parts) => Self::If(parts.each_ref().map(Self::in_binary).into()),
            _ => self.clone(),
        };
        Self::Unary(Unary::Binary, inner.into())
    }

    /// The same expression with its constant parts worked out. Dividing by a constant 0 is a
    /// fault already, unless a constant condition rules that branch out.
    pub fn folded(&self) -> Result<Self, Fault<'_>> {
        Ok(match self {
            Self::Number(_) | Self::All | Self::Variable(_) | Self::Sum(..) => self.clone(),
            Self::Unary(operation, x) => {
                let x = x.folded()?;
                let number = x.constant().map(|x| Self::Number(operation.apply(x)));
                number.unwrap_or_else(|| Self::Unary(*operation, x.into()))
            }
            Self::Binary(operation, operands, place) => {
                let (a, b) = (operands[0].folded()?, operands[1].folded()?);
                match (a.constant(), b.constant()) {
                    (Some(a), Some(b)) => {
                        let mut fault = None;
                        let number = operation.apply([a, b], place, &mut fault);
                        fault.map_or(Ok(Self::Number(number)), Err)?
                    }
                    _ if operation.divides() && b.is_never_true() => {
                        return Err(Fault { by_zero: true, place });
                    }
                    _ if *operation == Binary::Add => a.plus(false, b, place),
                    _ if *operation == Binary::Subtract => a.plus(true, b, place),
                    _ => Self::Binary(*operation, [a, b].into(), place.clone()),
                }
            }
            Self::If(parts) => {
                let [condition, yes, no] = &**parts;
                let condition = condition.folded()?;
                if let Some(truth) = condition.constant() {
                    return if truth.is_zero() { no } else { yes }.folded();
                }
                let (yes, no) = (yes.folded()?, no.folded()?);
                if yes.constant().is_some() && yes.constant() == no.constant() {
                    yes
                } else {
                    Self::If([condition, yes, no].into())
                }
            }
        })
    }

    /// Adds or subtracts `next`, giving an [`Expr::Sum`] that rounds exactly as the separate
    /// operations would.
    fn plus(self, subtracts: bool, next: Self, place: &Place) -> Self {
        let (mut terms, mut weights, first) = match self {
            Self::Sum(terms, weights, _) => (terms, weights, None),
            first => (Vec::new(), Vec::new(), Some((false, first))),
        };
        for (subtracts, term) in first.into_iter().chain([(subtracts, next)]) {
            let (weight, term) = match (&term, term.children()) {
                (Self::Binary(Binary::Multiply, ..), [Self::Number(weight), rest]) => {
                    (*weight, rest.clone())
                }
                _ => (Number::ONE, term),
            };
            weights.push(if subtracts { weight.negated() } else { weight });
            terms.push(term);
        }
        Self::Sum(terms, weights, place.clone().into())
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::All | Self::Variable(_) => &[],
            Self::Unary(_, x) => std::slice::from_ref(x),
            Self::Binary(_, operands, _) => &operands[..],
            Self::If(parts) => &parts[..],
            Self::Sum(terms, ..) => terms,
        }
    }

    /// The variables that it reads, in the vocabulary's order.
    pub fn variables(&self) -> Vec<usize> {
        if let Self::Variable(index) = self {
            return vec![*index];
        }
        let mut variables: Vec<usize> = self.children().iter().flat_map(Self::variables).collect();
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// Adds the largest parts that read exactly one variable, each with that variable.
    pub fn collect_single_variable_parts<'a>(&'a self, parts: &mut Vec<(usize, &'a Self)>) {
        match self.variables()[..] {
            [] => {}
            [variable] => parts.push((variable, self)),
            _ => self.children().iter().for_each(|part| part.collect_single_variable_parts(parts)),
        }
    }
}
