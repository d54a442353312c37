//! Finding when a rule should apply.

use super::examples::Word;
use super::rules::{ROUNDING, Sum, Test, round_up, whole_part};

const MAX_TESTS: usize = 3;
const MAX_VARIABLES: usize = 3;
/// A sum's range is cut into at most this many steps, which keeps limits round.
const MAX_STEPS: f32 = 40.0;

/// The round numbers at which a sum may be split.
pub(super) struct Limits {
    step: f32,
    first: i32,
    pub count: usize,
}

impl Limits {
    pub fn of(sum: &Sum, words: &[Word], values: &[f32]) -> Self {
        let span = |(least, most): (f32, f32), &value: &f32| (least.min(value), most.max(value));
        let (least, most) = values.iter().fold((f32::MAX, f32::MIN), span);
        let is_whole = sum.0.iter().all(|&(variable, _)| words[variable].is_whole);
        let step = round_up(((most - least) / MAX_STEPS).max(if is_whole { 1.0 } else { 0.01 }));
        let [first, last] = [least, most].map(|value| whole_part(value / step));
        Self { step, first, count: (i64::from(last) - i64::from(first) + 1).max(1) as usize }
    }

    #[inline]
    fn place_of(&self, value: f32) -> usize {
        ((value / self.step + ROUNDING - self.first as f32) as usize).min(self.count - 1)
    }

    pub fn at(&self, place: usize) -> f32 {
        (self.first as f32 + place as f32) * self.step
    }
}

/// Looks for the tests that pick out the examples in which an action gains most.
pub(super) struct ConditionSearch<'a> {
    pub columns: &'a [Vec<f32>],
    pub words: &'a [Word],
    /// Those that are worth testing, and those of them that may be added to others.
    pub variables: &'a [usize],
    pub addable: &'a [usize],
    /// The gain that each unit of length must bring.
    pub price: f32,
}

impl ConditionSearch<'_> {
    /// Improves each test in turn, and tries one more. `gains` has examples, each with its gain.
    pub fn improve(&self, tests: &mut Vec<Test>, gains: &[(u32, f32)]) {
        let mut place = 0;
        while place <= tests.len() && place < MAX_TESTS {
            let old = (place < tests.len()).then(|| tests.remove(place));
            let holds = |(row, _): &(u32, f32)| {
                tests.iter().all(|test| test.holds(self.columns, *row as usize))
            };
            let (rows, gains): (Vec<u32>, Vec<f32>) = gains.iter().copied().filter(holds).unzip();
            match self.best_test(old.as_ref(), &rows, &gains) {
                Some(test) => {
                    tests.insert(place, test);
                    place += 1;
                }
                None if old.is_none() => break,
                None => {}
            }
        }
        let all = tests.clone();
        tests.retain(|test| !all.iter().any(|other| other.is_stricter_than(test)));
    }

    /// None if no test is worth its length.
    fn best_test(&self, old: Option<&Test>, rows: &[u32], gains: &[f32]) -> Option<Test> {
        let mut sums: Vec<Sum> =
            self.variables.iter().map(|&variable| Sum(vec![(variable, 1.0)])).collect();
        let stem =
            old.filter(|old| old.sum.0.iter().all(|(variable, _)| self.addable.contains(variable)));
        sums.extend(stem.iter().flat_map(|old| old.sum.neighbours(self.addable, MAX_VARIABLES)));
        let total: f32 = gains.iter().sum();
        let (mut best, mut most, mut values) = (None, total, Vec::new());
        for sum in sums.iter().filter(|sum| !sum.0.is_empty() && !rows.is_empty()) {
            sum.fill(self.columns, rows, &mut values);
            let limits = Limits::of(sum, self.words, &values);
            let mut by_place = vec![0.0; limits.count];
            values
                .iter()
                .zip(gains)
                .for_each(|(&value, gain)| by_place[limits.place_of(value)] += gain);
            let mut below = 0.0;
            for place in 1..limits.count {
                below += by_place[place - 1];
                let gain = below.max(total - below) - self.price * sum.length();
                if gain > most {
                    let test = Test {
                        sum: sum.clone(),
                        limit: limits.at(place),
                        is_below: below > total - below,
                    };
                    (best, most) = (Some(test), gain);
                }
            }
        }
        best
    }
}
