//! Finding what a rule should do, in the examples that come to it.

use super::conditions::Limits;
use super::examples::{Examples, Word};
use super::rules::{Action, Amount, Sum, Test, regret_of_best, round_up, whole_part};

const MAX_VARIABLES_IN_AMOUNT: usize = 3;
const MAX_VARIABLES_IN_RANKING: usize = 4;
/// The constant in an amount is no further than this from 0, unless it is `all`.
const MAX_CONSTANT: i32 = 16;
/// The factors that a variable may have in a ranking, times a power of ten.
const FACTORS: [f32; 11] = [0.1, 0.2, 0.3, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0];
/// At most this many limits of a variable are tried as a filter.
const MAX_FILTERS: usize = 6;

pub(super) struct ActionSearch<'a> {
    pub examples: &'a Examples,
    pub option_words: &'a [Word],
    /// The variables to try: in an amount, and of an option.
    pub variables: [&'a [usize]; 2],
    /// The gain that each unit of length must bring.
    pub price: f32,
    pub rows: &'a [u32],
    /// Each row's regret if the rule passes it on. None for the last rule, which may not.
    pub otherwise: Option<&'a [f32]>,
}

impl ActionSearch<'_> {
    pub fn regret(&self, action: &Action) -> f32 {
        let of_row = |(place, &row): (usize, &u32)| {
            action.regret(self.examples, row as usize).unwrap_or_else(|| self.passed(place))
        };
        self.rows.iter().enumerate().map(of_row).sum()
    }

    fn passed(&self, place: usize) -> f32 {
        self.otherwise.map_or(0.0, |regrets| regrets[place])
    }

    /// Keeps the action's form, and improves each part of it in turn.
    pub fn improve(&self, action: &mut Action) {
        match action {
            Action::Fixed(_) => {
                let all = (0..self.examples.fixed.len()).rev().map(Action::Fixed);
                *action = cheapest(all.map(|fixed| (self.regret(&fixed), fixed)))
                    .unwrap_or(action.clone());
            }
            Action::Amounts(amounts) => {
                (0..amounts.len())
                    .for_each(|place| amounts[place] = self.best_amount(amounts, place));
            }
            Action::Best { only, prefer } => {
                self.improve_ranking(only.as_ref(), prefer);
                if self.otherwise.is_some() {
                    *only = self.best_filter(prefer);
                }
            }
        }
    }

    fn best_amount(&self, amounts: &[Amount], place: usize) -> Amount {
        let examples = self.examples;
        // How the regret changes as the amount goes from each number to the next, in the rows where it does.
        let (mut rows, mut changes, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for &row in self.rows {
            let example = row as usize;
            let (mut cell, mut stride, mut own_stride) = (examples.tables[example] as usize, 1, 0);
            for (other, (amount, caps)) in amounts.iter().zip(&examples.caps).enumerate() {
                if other == place {
                    own_stride = stride;
                } else {
                    cell += stride * amount.at(examples, example, caps[example]);
                }
                stride *= usize::from(caps[example]) + 1;
            }
            let regret =
                |amount: u8| examples.amount_regrets[cell + own_stride * usize::from(amount)];
            let cap = examples.caps[place][example];
            if cap > 0 {
                changes.extend((0..cap).map(|amount| regret(amount + 1) - regret(amount)));
                rows.push(row);
                ends.push(changes.len());
            }
        }
        let mut best = (changes.iter().sum::<f32>(), Amount::of(Amount::ALL));
        let mut values = Vec::new();
        for sum in amounts[place].sum.neighbours(self.variables[0], MAX_VARIABLES_IN_AMOUNT) {
            sum.fill(&examples.positions, &rows, &mut values);
            // Each change comes about once the constant is high enough. The last place is for those that never do.
            let (mut by_constant, mut start) = ([0.0; 2 * MAX_CONSTANT as usize + 2], 0);
            for (value, &end) in values.iter().zip(&ends) {
                let first = (MAX_CONSTANT + 1).saturating_sub(whole_part(*value));
                for (amount, change) in (0..).zip(&changes[start..end]) {
                    by_constant
                        [first.saturating_add(amount).clamp(0, 2 * MAX_CONSTANT + 1) as usize] +=
                        change;
                }
                start = end;
            }
            let (mut amount, mut regret) = (Amount { sum, constant: 0 }, 0.0);
            for (constant, change) in (-MAX_CONSTANT..=MAX_CONSTANT).zip(by_constant) {
                (amount.constant, regret) = (constant, regret + change);
                let cost = regret + self.price * amount.length();
                if cost < best.0 {
                    best = (cost, amount.clone());
                }
            }
        }
        best.1
    }

    /// Tries each variable at each factor.
    fn improve_ranking(&self, only: Option<&Test>, prefer: &mut Sum) {
        let (examples, columns) = (self.examples, &self.examples.option_columns);
        let (mut options, mut groups) = (Vec::new(), Vec::new());
        for &row in self.rows {
            let start = options.len();
            let passes = |option: &usize| only.is_none_or(|test| test.holds(columns, *option));
            options
                .extend(examples.rows_of(row as usize).filter(passes).map(|option| option as u32));
            groups.extend((options.len() > start + 1).then_some(start..options.len()));
        }
        let regrets: Vec<f32> =
            options.iter().map(|&option| examples.option_regrets[option as usize]).collect();
        let spread = |values: &[f32]| -> f32 {
            let of_group = |group: &[f32]| {
                group.iter().copied().fold(f32::MIN, f32::max)
                    - group.iter().copied().fold(f32::MAX, f32::min)
            };
            groups.iter().map(|group| of_group(&values[group.clone()])).sum()
        };
        let (mut scores, mut values) = (Vec::new(), Vec::new());
        for &variable in self.variables[1] {
            let rest = prefer.without(variable);
            rest.fill(columns, &options, &mut scores);
            Sum(vec![(variable, 1.0)]).fill(columns, &options, &mut values);
            let (of_rest, own) = (spread(&scores), spread(&values));
            let mut factors = vec![0.0];
            factors.extend(
                prefer.0.iter().filter(|&&(old, _)| old == variable).map(|&(_, factor)| factor),
            );
            if own > 0.0 && of_rest == 0.0 {
                factors.extend([1.0, -1.0]);
            } else if own > 0.0 && rest.0.len() < MAX_VARIABLES_IN_RANKING {
                let unit = power_of_ten_near(of_rest / own);
                factors.extend(FACTORS.iter().flat_map(|factor| [unit * factor, -unit * factor]));
            }
            let cost = |&factor: &f32| {
                let scored =
                    |option: usize| (scores[option] + factor * values[option], regrets[option]);
                let regret: f32 = groups
                    .iter()
                    .filter_map(|group| regret_of_best(group.clone().map(scored)))
                    .sum();
                let sum = rest.with(variable, factor);
                (regret + self.price * sum.0.len() as f32, sum)
            };
            *prefer = cheapest(factors.iter().map(cost)).unwrap_or(rest);
        }
    }

    fn best_filter(&self, prefer: &Sum) -> Option<Test> {
        let (examples, columns) = (self.examples, &self.examples.option_columns);
        let scores: Vec<f32> =
            (0..examples.option_regrets.len()).map(|option| prefer.at(columns, option)).collect();
        let mut filters = vec![None];
        for &variable in self.variables[1] {
            let sum = Sum(vec![(variable, 1.0)]);
            let limits = Limits::of(&sum, self.option_words, &columns[variable]);
            for place in (1..limits.count).step_by(limits.count.div_ceil(MAX_FILTERS)) {
                let limit = limits.at(place);
                filters.extend(
                    [false, true].map(|is_below| Some(Test { sum: sum.clone(), limit, is_below })),
                );
            }
        }
        let cost = |only: Option<Test>| {
            let of_row = |(place, &row): (usize, &u32)| {
                let passes =
                    |option: &usize| only.as_ref().is_none_or(|test| test.holds(columns, *option));
                let options = examples.rows_of(row as usize).filter(passes);
                regret_of_best(
                    options.map(|option| (scores[option], examples.option_regrets[option])),
                )
                .unwrap_or_else(|| self.passed(place))
            };
            let regret: f32 = self.rows.iter().enumerate().map(of_row).sum();
            (regret + if only.is_some() { self.price } else { 0.0 }, only)
        };
        cheapest(filters.into_iter().map(cost)).flatten()
    }
}

/// The first of those that cost least.
pub(super) fn cheapest<T>(costed: impl Iterator<Item = (f32, T)>) -> Option<T> {
    costed.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, item)| item)
}

fn power_of_ten_near(size: f32) -> f32 {
    let (size, mut power) = (round_up(size), 1e-6_f64);
    while power * 3.0 < f64::from(size) {
        power *= 10.0;
    }
    power as f32
}
