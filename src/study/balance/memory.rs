//! Spares the search from playing a setting twice, as it would at the start of each option.

use std::collections::HashMap;

use super::search::{Residuals, TrialPlayer};
use crate::input::Result;

/// Every trial plays the same seeds, so a setting would give the same result again.
pub(crate) struct Remembering<'a, P> {
    trials: &'a mut P,
    scouted: HashMap<Vec<i64>, Scouted>,
    checked: HashMap<Vec<i64>, Option<Residuals>>,
}

/// What is known around one setting.
#[derive(Default)]
struct Scouted {
    base: Option<Residuals>,
    moves: HashMap<(usize, i64), Option<Residuals>>,
}

impl<'a, P> Remembering<'a, P> {
    pub fn new(trials: &'a mut P) -> Self {
        Self { trials, scouted: HashMap::new(), checked: HashMap::new() }
    }
}

impl<P: TrialPlayer> TrialPlayer for Remembering<'_, P> {
    fn scout(&mut self, base: &[i64], moves: &[(usize, i64)]) -> Result<Vec<Option<Residuals>>> {
        let known = self.scouted.entry(base.into()).or_default();
        let new: Vec<_> =
            moves.iter().filter(|step| !known.moves.contains_key(step)).copied().collect();
        if !new.is_empty() || known.moves.is_empty() {
            let mut found = self.trials.scout(base, &new)?.into_iter();
            known.base = found.next().flatten();
            known.moves.extend(new.into_iter().zip(found));
        }
        Ok([&known.base]
            .into_iter()
            .chain(moves.iter().map(|step| &known.moves[step]))
            .cloned()
            .collect())
    }

    fn check(&mut self, setting: &[i64]) -> Result<Option<Residuals>> {
        if !self.checked.contains_key(setting) {
            self.checked.insert(setting.into(), self.trials.check(setting)?);
        }
        Ok(self.checked[setting].clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its residual is the sum of the setting, and it counts the settings that it plays.
    struct Counting(usize);

    impl TrialPlayer for Counting {
        fn scout(
            &mut self,
            base: &[i64],
            moves: &[(usize, i64)],
        ) -> Result<Vec<Option<Residuals>>> {
            self.0 += 1 + moves.len();
            let changes = moves.iter().map(|&(lever, value)| value - base[lever]);
            let sum: i64 = base.iter().sum();
            Ok([0].into_iter().chain(changes).map(|by| Some(vec![(sum + by) as f64])).collect())
        }

        fn check(&mut self, setting: &[i64]) -> Result<Option<Residuals>> {
            Ok(self.scout(setting, &[])?.remove(0))
        }
    }

    #[test]
    fn only_what_is_new_is_played() {
        let mut played = Counting(0);
        let mut trials = Remembering::new(&mut played);
        for (base, moves) in [
            ([1, 2], [(0, 5), (1, 7)]),
            ([1, 2], [(1, 7), (0, 5)]),
            ([1, 2], [(0, 0), (1, 7)]),
            ([3, 2], [(0, 5), (1, 7)]),
        ] {
            assert_eq!(
                trials.scout(&base, &moves).unwrap(),
                Counting(0).scout(&base, &moves).unwrap()
            );
            assert_eq!(trials.check(&base).unwrap(), Counting(0).check(&base).unwrap());
        }
        assert_eq!(played.0, (3 + 1) + 2 + (3 + 1));
    }
}
