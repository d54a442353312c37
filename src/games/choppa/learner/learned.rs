//! A trained network as a policy.

use std::sync::Arc;

use super::features::Layout;
use super::network::Network;
use super::valuer::Valuer;
use crate::engine::Point;
use crate::games::choppa::{Choice, Choppa};
use crate::policy::{Oracle, first_best};
use crate::solve::Aim;

pub(super) struct Learned {
    /// The game that the network is for.
    pub own: Arc<Choppa>,
    pub aim: Aim,
    pub layout: Layout,
    pub network: Network,
}

impl Learned {
    /// The network counts totals in these, which keeps its outputs near 1.
    pub fn unit(&self) -> f32 {
        if let Aim::Total(metric) = self.aim { self.own.typical_total(metric) } else { 1.0 }
    }
}

impl Oracle<Choppa> for Learned {
    fn suits(&self, game: &Choppa) -> bool {
        self.own.check_same_ground(game).is_ok()
    }

    /// A choice that cannot be best is never practised, so it is given no more than the one that improves on it.
    fn appraise(&self, game: &Choppa, at: &Point<Choppa>, choices: &[Choice]) -> Option<Vec<f64>> {
        let (mut valuer, mut values, mut ceilings) =
            (Valuer::new(self, game), Vec::new(), Vec::new());
        let improved: Vec<_> =
            choices.iter().map(|&choice| valuer.improved(&at.state, choice)).collect();
        valuer.appraise(&at.state, choices, &mut values);
        valuer.appraise(&at.state, &improved, &mut ceilings);
        let capped = |(value, ceiling): (f32, f32)| f64::from(value.min(ceiling) * self.unit());
        Some(values.into_iter().zip(ceilings).map(capped).collect())
    }

    fn choose(&self, game: &Choppa, at: &Point<Choppa>, list: &mut Vec<Choice>) -> Option<Choice> {
        let mut valuer = Valuer::new(self, game);
        valuer.list_candidates(&at.state, at.decision, list);
        if let [only] = list[..] {
            return Some(only);
        }
        let mut values = Vec::with_capacity(list.len());
        valuer.appraise(&at.state, list, &mut values);
        Some(list[first_best(values)])
    }
}
