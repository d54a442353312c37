//! What the general learner found, as a policy.

use std::cell::RefCell;

use super::brain::{ADVANTAGE, Brain, VALUE};
use super::encoding::{Description, Encoder};
use crate::policy::oracle::SeatView;
use crate::policy::{Oracle, Scripted, first_best};
use crate::solve::net::math::squash;
use crate::solve::objective::Aim;

pub(super) struct LearnedPlayer<G: Scripted> {
    pub brain: Brain,
    pub encoder: Encoder<G>,
    pub aim: Aim,
}

thread_local! {
    static ROOM: RefCell<(Description, Vec<f32>)> = RefCell::default();
}

impl<G: Scripted> LearnedPlayer<G> {
    /// Lists the legal choices, and gives `read` their description and advantages.
    fn weigh<T>(
        &self,
        at: &SeatView<G>,
        list: &mut Vec<G::Choice>,
        read: impl FnOnce(&Description, &[f32]) -> T,
    ) -> T {
        at.game.list_choices(at.view, at.decision, list);
        ROOM.with_borrow_mut(|(description, advantages)| {
            self.encoder.describe((at.game, at.view, at.turns), (at.decision, list), description);
            description.advantages(&self.brain.networks[ADVANTAGE], advantages);
            read(description, advantages)
        })
    }
}

impl<G: Scripted> Oracle<G> for LearnedPlayer<G> {
    fn values(&self, at: &SeatView<'_, G>, choices: &[G::Choice]) -> Option<Vec<f64>> {
        let mut legal = Vec::new();
        let values: Vec<f64> = self.weigh(at, &mut legal, |description, advantages| {
            let best = first_best(advantages);
            let score = description.score(&self.brain.networks[VALUE], best) - advantages[best];
            advantages
                .iter()
                .map(|advantage| (self.brain.unit * squash(self.aim, score + advantage)).into())
                .collect()
        });
        let value = |choice| Some(values[legal.iter().position(|known| known == choice)?]);
        if legal == choices { Some(values) } else { choices.iter().map(value).collect() }
    }

    fn best_choice(&self, at: &SeatView<'_, G>, list: &mut Vec<G::Choice>) -> Option<G::Choice> {
        let best = self.weigh(at, list, |_, advantages| first_best(advantages));
        Some(list[best])
    }
}
