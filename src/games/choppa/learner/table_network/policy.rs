//! A trained network as a policy.

use super::model::TableNetwork;
use super::valuer::Valuer;
use crate::games::choppa::{Choice, Choppa};
use crate::policy::oracle::{Oracle, SeatView, first_best};

impl Oracle<Choppa> for TableNetwork {
    fn suits(&self, game: &Choppa) -> bool {
        self.own.check_same_ground(game).is_ok()
    }

    /// A choice that cannot be best is never trained on, so its value is capped by that of a better one.
    fn values(&self, at: &SeatView<Choppa>, choices: &[Choice]) -> Option<Vec<f64>> {
        let (mut valuer, mut values, mut ceilings) =
            (Valuer::new(self, at.game), Vec::new(), Vec::new());
        let improved: Vec<_> =
            choices.iter().map(|&choice| valuer.improved(at.view, choice)).collect();
        valuer.appraise(at.view, choices, &mut values);
        valuer.appraise(at.view, &improved, &mut ceilings);
        let capped = |(value, ceiling): (f32, f32)| {
            f64::from(value.min(ceiling) * self.own.unit_of(self.aim))
        };
        Some(values.into_iter().zip(ceilings).map(capped).collect())
    }

    fn best_choice(&self, at: &SeatView<Choppa>, list: &mut Vec<Choice>) -> Option<Choice> {
        let mut valuer = Valuer::new(self, at.game);
        valuer.list_candidates(at.view, at.decision, list);
        if let [only] = list[..] {
            return Some(only);
        }
        let mut values = Vec::with_capacity(list.len());
        valuer.appraise(at.view, list, &mut values);
        Some(list[first_best(values)])
    }
}
