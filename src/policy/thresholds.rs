//! A condition that only sets variables against numbers, such as `chance >= 0.3 and cards < 9`.
//! Most that fit no table are of this kind, and a list of them is quicker to test than a tree.

use super::Scripted;
use super::expr::{Binary, Expr, Number, Unary};
use super::vocabulary::context::DecisionContext;

/// All of them must hold.
pub(super) struct Thresholds(Vec<Threshold>);

struct Threshold {
    variable: usize,
    limit: Number,
    /// Whether it holds if the variable is below the limit, equal to it, or above it.
    holds_if: [bool; 3],
}

impl Thresholds {
    /// `None` if the condition is of any other kind.
    pub fn of(condition: &Expr) -> Option<Self> {
        let one = |variable: &usize, limit, holds_if| {
            Some(Self(vec![Threshold { variable: *variable, limit, holds_if }]))
        };
        match (condition, condition.children()) {
            (Expr::Variable(variable), _) => one(variable, Number::ZERO, [true, false, true]),
            (Expr::Unary(Unary::Truth, inner), _) => Self::of(inner),
            // This is how `and` is parsed.
            (Expr::If(_), [first, second, otherwise]) if otherwise.is_never_true() => {
                Some(Self(Self::of(first)?.0.into_iter().chain(Self::of(second)?.0).collect()))
            }
            (Expr::Binary(comparison, ..), [Expr::Variable(variable), Expr::Number(limit)]) => {
                let holds_if = match comparison {
                    Binary::Less => [true, false, false],
                    Binary::AtMost => [true, true, false],
                    Binary::Equal => [false, true, false],
                    Binary::Unequal => [true, false, true],
                    Binary::AtLeast => [false, true, true],
                    Binary::Greater => [false, false, true],
                    _ => return None,
                };
                one(variable, *limit, holds_if)
            }
            _ => None,
        }
    }

    #[inline]
    pub fn hold<G: Scripted>(&self, context: DecisionContext<G>) -> bool {
        let DecisionContext { game, view, vocabulary, .. } = context;
        self.hold_for(|variable| vocabulary.variables[variable].number(game, view, None))
    }

    #[inline(always)]
    fn hold_for(&self, value_of: impl Fn(usize) -> Number) -> bool {
        self.0.iter().all(|&Threshold { variable, limit, ref holds_if }| {
            let value = value_of(variable);
            holds_if[usize::from(!value.is_below(limit)) + usize::from(limit.is_below(value))]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Source;
    use crate::policy::expr::parse;

    fn parsed(text: &str) -> Expr {
        let meaning = |name: &str| Ok(Expr::Variable(usize::from(name == "b")));
        parse(text, &Source::new("test", text).place(0..text.len()), &meaning)
            .unwrap()
            .folded()
            .unwrap()
    }

    #[test]
    fn they_hold_just_when_the_condition_is_true() {
        let values = [-1.0, 0.0, 0.1 + 0.2, 0.3, 0.31].map(Number::rounded);
        for sign in ["<", "<=", "==", "!=", ">=", ">"] {
            for text in [format!("a {sign} 0.3"), format!("b and a {sign} 0.3 and b > -1")] {
                let condition = parsed(&text);
                let thresholds = Thresholds::of(&condition).unwrap();
                for pair in values.iter().flat_map(|&a| values.map(|b| [a, b])) {
                    let is_true = !condition.value(&|index| pair[index]).unwrap().is_zero();
                    assert_eq!(
                        thresholds.hold_for(|index| pair[index]),
                        is_true,
                        "{text} {pair:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn other_conditions_are_left_to_the_tree() {
        for text in ["a < 1 or b < 1", "a < b", "a * 2", "not a", "if(a, b, 1)"] {
            assert!(Thresholds::of(&parsed(text)).is_none(), "{text}");
        }
    }
}
