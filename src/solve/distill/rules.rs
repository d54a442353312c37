//! The few forms that a distilled rule may take, and the regret of following one.

use serde::{Deserialize, Serialize};

use super::examples::Examples;

/// Values that differ by less than this are equal on paper.
pub(super) const ROUNDING: f32 = 1e-4;

/// Variables, by their places, each with its factor.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sum(pub Vec<(usize, f32)>);

/// Whether a sum is at least a limit, or else whether it is below it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Test {
    pub sum: Sum,
    pub limit: f32,
    pub is_below: bool,
}

/// A sum plus a whole number.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Amount {
    pub sum: Sum,
    pub constant: i32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Action {
    /// A column of [`Examples::fixed`].
    Fixed(usize),
    Amounts(Vec<Amount>),
    /// Ties are broken at random, since a person does not know which option comes first.
    Best {
        only: Option<Test>,
        prefer: Sum,
    },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Rule {
    /// All must hold.
    pub when: Vec<Test>,
    pub action: Action,
}

impl Sum {
    #[inline]
    pub fn at(&self, columns: &[Vec<f32>], row: usize) -> f32 {
        self.0.iter().map(|&(variable, factor)| factor * columns[variable][row]).sum()
    }

    /// Its value in each of `rows`.
    pub fn fill(&self, columns: &[Vec<f32>], rows: &[u32], values: &mut Vec<f32>) {
        values.clear();
        values.resize(rows.len(), 0.0);
        for &(variable, factor) in &self.0 {
            let column = &columns[variable];
            values
                .iter_mut()
                .zip(rows)
                .for_each(|(sum, &row)| *sum += factor * column[row as usize]);
        }
    }

    pub fn without(&self, variable: usize) -> Self {
        Self(self.0.iter().copied().filter(|&(other, _)| other != variable).collect())
    }

    /// A factor of 0 leaves the variable out.
    pub fn with(&self, variable: usize, factor: f32) -> Self {
        let mut sum = self.without(variable);
        sum.0.extend((factor != 0.0).then_some((variable, factor)));
        sum
    }

    /// Itself, and the sums that differ from it by a variable that is added, dropped or exchanged.
    pub fn neighbours(&self, variables: &[usize], max_length: usize) -> Vec<Self> {
        let shorter = self.0.iter().map(|&(variable, _)| self.without(variable));
        let mut all: Vec<Self> = [self.clone()].into_iter().chain(shorter).collect();
        for stem in all.clone().iter().filter(|stem| stem.0.len() < max_length) {
            let unused = variables.iter().filter(|&&new| self.0.iter().all(|&(old, _)| old != new));
            all.extend(unused.flat_map(|&new| [1.0, -1.0].map(|factor| stem.with(new, factor))));
        }
        all
    }

    /// What a reader has to hold in mind. Each further variable counts for more than the last.
    pub fn length(&self) -> f32 {
        self.0.len().pow(2) as f32
    }
}

impl Test {
    pub fn is_stricter_than(&self, other: &Self) -> bool {
        let is_tighter =
            if self.is_below { self.limit < other.limit } else { self.limit > other.limit };
        is_tighter && self.is_below == other.is_below && self.sum == other.sum
    }

    #[inline]
    pub fn holds(&self, columns: &[Vec<f32>], row: usize) -> bool {
        (self.sum.at(columns, row) + ROUNDING < self.limit) == self.is_below
    }
}

impl Amount {
    /// The constant that stands for `all`.
    pub const ALL: i32 = 255;

    pub fn of(constant: i32) -> Self {
        Self { sum: Sum::default(), constant }
    }

    #[inline]
    pub fn at(&self, examples: &Examples, example: usize, cap: u8) -> usize {
        let sum = whole_part(self.sum.at(&examples.positions, example));
        sum.saturating_add(self.constant).clamp(0, cap.into()) as usize
    }

    pub fn length(&self) -> f32 {
        let is_plain = self.constant == 0 || self.constant == Self::ALL;
        self.sum.length() + if is_plain { 0.0 } else { 0.5 }
    }
}

impl Action {
    /// None if it finds no option, and so leaves the decision to the next rule.
    pub fn regret(&self, examples: &Examples, example: usize) -> Option<f32> {
        match self {
            Self::Fixed(column) => Some(examples.fixed[*column][example]),
            Self::Amounts(amounts) => {
                let (mut cell, mut stride) = (examples.tables[example] as usize, 1);
                for (amount, caps) in amounts.iter().zip(&examples.caps) {
                    cell += stride * amount.at(examples, example, caps[example]);
                    stride *= usize::from(caps[example]) + 1;
                }
                Some(examples.amount_regrets[cell])
            }
            Self::Best { only, prefer } => {
                let columns = &examples.option_columns;
                let passes =
                    |row: &usize| only.as_ref().is_none_or(|test| test.holds(columns, *row));
                let scored = |row| (prefer.at(columns, row), examples.option_regrets[row]);
                regret_of_best(examples.rows_of(example).filter(passes).map(scored))
            }
        }
    }
}

/// Of options with a score and a regret each, the mean regret of those that score most.
#[inline]
pub(super) fn regret_of_best(options: impl Iterator<Item = (f32, f32)>) -> Option<f32> {
    let (mut best, mut total, mut ties) = (f32::NEG_INFINITY, 0.0, 0.0);
    for (score, regret) in options {
        if score > best + ROUNDING {
            (best, total, ties) = (score, regret, 1.0);
        } else if score > best - ROUNDING {
            (total, ties) = (total + regret, ties + 1.0);
        }
    }
    (ties > 0.0).then(|| total / ties)
}

impl Rule {
    pub fn always(action: Action) -> Self {
        Self { when: Vec::new(), action }
    }

    pub fn applies(&self, examples: &Examples, example: usize) -> bool {
        self.when.iter().all(|test| test.holds(&examples.positions, example))
    }

    /// None if it leaves the decision to the next rule.
    pub fn regret(&self, examples: &Examples, example: usize) -> Option<f32> {
        self.applies(examples, example).then(|| self.action.regret(examples, example)).flatten()
    }

    pub fn length(&self) -> f32 {
        let of_action = match &self.action {
            Action::Fixed(_) => 0.0,
            Action::Amounts(amounts) => amounts.iter().map(Amount::length).sum(),
            Action::Best { only, prefer } => prefer.0.len() as f32 + only.iter().count() as f32,
        };
        1.0 + of_action + self.when.iter().map(|test| test.sum.length()).sum::<f32>()
    }
}

/// Rounded down. This is far quicker than `floor` on the oldest processors, which a build is for.
#[inline]
pub(super) fn whole_part(value: f32) -> i32 {
    let (value, towards_zero) = (value + ROUNDING, (value + ROUNDING) as i32);
    towards_zero.saturating_sub(i32::from(towards_zero as f32 > value))
}

/// The least of 1, 2 and 5 times a power of ten that is at least `size`, which is above 0.
pub(super) fn round_up(size: f32) -> f32 {
    let mut power = 1e-6_f64;
    loop {
        match [1.0, 2.0, 5.0]
            .map(|digit| (digit * power) as f32)
            .into_iter()
            .find(|round| *round >= size)
        {
            Some(round) => return round,
            None => power *= 10.0,
        }
    }
}
