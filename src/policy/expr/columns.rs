//! An expression's values for several options at once. Each part of it is visited once and not once
//! for each option, and a part that reads no option is worked out once.

use super::Number;
use super::tree::Expr;

pub(crate) const MAX_WIDTH: usize = 16;

/// Fills the slice with a variable's value for each option. If it is the same for all, it may fill
/// only the first place, and returns how many it filled.
pub(crate) type ReadColumn<'a> = &'a dyn Fn(usize, &mut [Number]) -> usize;

impl Expr {
    /// Fills `values`, which has at most [`MAX_WIDTH`] places. It is false if some part faults, even
    /// on a side of an `if` that is not taken.
    pub fn values(&self, read: ReadColumn, values: &mut [Number]) -> bool {
        let mut is_sound = true;
        let filled = self.fill(read, values, &mut is_sound);
        widen(values, filled, values.len());
        is_sound
    }

    /// As [`ReadColumn`].
    #[inline(always)]
    fn fill(&self, read: ReadColumn, values: &mut [Number], is_sound: &mut bool) -> usize {
        match (self, self.constant()) {
            (Self::Variable(index), _) => read(*index, values),
            (_, Some(number)) => {
                values[0] = number;
                1
            }
            _ => self.fill_branch(read, values, is_sound),
        }
    }

    fn fill_branch(&self, read: ReadColumn, values: &mut [Number], is_sound: &mut bool) -> usize {
        let (parts, others) = (self.children(), &mut [Number::ZERO; MAX_WIDTH][..values.len()]);
        let mut filled = parts[0].fill(read, values, is_sound);
        // Gives how many places now count in both.
        let next = |part: &Self,
                    values: &mut [Number],
                    others: &mut [Number],
                    filled: usize,
                    is_sound: &mut bool| {
            let others_filled = part.fill(read, others, is_sound);
            widen(values, filled, others_filled);
            widen(others, others_filled, filled);
            filled.max(others_filled)
        };
        match self {
            Self::Unary(operation, _) => {
                values[..filled].iter_mut().for_each(|x| *x = operation.apply(*x))
            }
            Self::Binary(operation, _, place) => {
                filled = next(&parts[1], values, others, filled, is_sound);
                let mut fault = None;
                for (a, b) in values[..filled].iter_mut().zip(others) {
                    *a = operation.apply([*a, *b], place, &mut fault);
                }
                *is_sound &= fault.is_none();
            }
            Self::If(_) if filled == 1 => {
                return parts[1 + usize::from(values[0].is_zero())].fill(read, values, is_sound);
            }
            Self::If(_) => {
                let takes_first: [bool; MAX_WIDTH] = std::array::from_fn(|place| {
                    values.get(place).is_some_and(|test| !test.is_zero())
                });
                for (side, is_first) in [(&parts[1], true), (&parts[2], false)] {
                    next(side, values, others, filled, is_sound);
                    for ((value, other), takes_first) in
                        values.iter_mut().zip(&*others).zip(takes_first)
                    {
                        *value = if takes_first == is_first { *other } else { *value };
                    }
                }
            }
            Self::Sum(_, weights, _) => {
                values[..filled]
                    .iter_mut()
                    .for_each(|first| *first = Number::ZERO.plus(weights[0].times(*first)));
                for (term, weight) in parts.iter().zip(weights).skip(1) {
                    filled = next(term, values, others, filled, is_sound);
                    for (sum, term) in values[..filled].iter_mut().zip(&*others) {
                        *sum = sum.plus(weight.times(*term));
                    }
                }
                *is_sound &= values[..filled].iter().all(|sum| sum.is_finite());
            }
            Self::Number(_) | Self::All | Self::Variable(_) => unreachable!("a leaf has no parts"),
        }
        filled
    }
}

/// Repeats a value that is the same for all options, if more places are needed.
#[inline(always)]
fn widen(values: &mut [Number], filled: usize, needed: usize) {
    if filled < needed {
        let value = values[0];
        values[..needed].fill(value);
    }
}
