//! A parsed expression: its value, its constant parts, and the variables that it reads.

use crate::input::{Error, Place};

/// The value of `all`: more than any amount can be.
pub(super) const ALL: f64 = 255.0;

/// Truth is a number: comparisons give 1 or 0, and anything but 0 counts as true.
// A tag of its own is quicker to match on than one that is folded into a field.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Expr {
    Number(f64),
    All,
    /// A variable by its place in the vocabulary.
    Variable(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>, Box<Place>),
    If(Box<[Expr; 3]>),
    /// Folding makes this of a chain of `+` and `-`: each term times its weight, added in order.
    Sum(Vec<Expr>, Vec<f64>, Box<Place>),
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

/// An operation that has no value.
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
    fn apply(self, x: f64) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Not => (x == 0.0).into(),
            Self::Truth => (x != 0.0).into(),
            Self::Abs => x.abs(),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Round => x.round(),
        }
    }
}

impl Binary {
    fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }

    #[inline(always)]
    fn apply(self, a: f64, b: f64, place: &Place) -> Result<f64, Fault<'_>> {
        let result = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a.rem_euclid(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
        };
        if result.is_finite() {
            Ok(result)
        } else {
            Err(Fault { by_zero: self.divides() && b == 0.0, place })
        }
    }
}

impl Expr {
    /// The value, which is always finite. The branch of an `if` that is not taken cannot fault.
    // Leaves are read in place, which spares most of the calls and their mispredicted jumps.
    #[inline(always)]
    pub fn value(&self, variable: &impl Fn(usize) -> f64) -> Result<f64, Fault<'_>> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Variable(index) => Ok(variable(*index)),
            _ => self.value_of_branch(variable),
        }
    }

    fn value_of_branch(&self, variable: &impl Fn(usize) -> f64) -> Result<f64, Fault<'_>> {
        Ok(match self {
            Self::Number(number) => *number,
            Self::All => ALL,
            Self::Variable(index) => variable(*index),
            Self::Unary(operation, x) => operation.apply(x.value(variable)?),
            Self::Binary(operation, operands, place) => {
                let [a, b] = &**operands;
                operation.apply(a.value(variable)?, b.value(variable)?, place)?
            }
            Self::If(parts) => {
                let [condition, yes, no] = &**parts;
                if condition.value(variable)? != 0.0 { yes } else { no }.value(variable)?
            }
            Self::Sum(terms, weights, place) => {
                let mut sum = 0.0;
                for (term, weight) in terms.iter().zip(weights) {
                    sum += weight * term.value(variable)?;
                }
                Binary::Add.apply(sum, 0.0, place)?
            }
        })
    }

    pub fn constant(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::All => Some(ALL),
            _ => None,
        }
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
                    (Some(a), Some(b)) => Self::Number(operation.apply(a, b, place)?),
                    (_, Some(0.0)) if operation.divides() => {
                        return Err(Fault { by_zero: true, place });
                    }
                    _ if *operation == Binary::Add => a.plus(1.0, b, place),
                    _ if *operation == Binary::Subtract => a.plus(-1.0, b, place),
                    _ => Self::Binary(*operation, [a, b].into(), place.clone()),
                }
            }
            Self::If(parts) => {
                let [condition, yes, no] = &**parts;
                let condition = condition.folded()?;
                if let Some(truth) = condition.constant() {
                    return if truth != 0.0 { yes } else { no }.folded();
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

    /// A [`Expr::Sum`] that rounds exactly as the operations that it stands for do.
    fn plus(self, sign: f64, next: Self, place: &Place) -> Self {
        let (mut terms, mut weights, first) = match self {
            Self::Sum(terms, weights, _) => (terms, weights, None),
            first => (Vec::new(), Vec::new(), Some((1.0, first))),
        };
        for (sign, term) in first.into_iter().chain([(sign, next)]) {
            let (weight, term) = match (&term, term.children()) {
                (Self::Binary(Binary::Multiply, ..), [Self::Number(weight), rest]) => {
                    (*weight, rest.clone())
                }
                _ => (1.0, term),
            };
            weights.push(sign * weight);
            terms.push(term);
        }
        Self::Sum(terms, weights, place.clone().into())
    }

    pub(super) fn children(&self) -> &[Self] {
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
