//! What the network makes of each choice, and of each roll.

use smallvec::SmallVec;

use super::candidates;
use super::features::{Features, Layout};
use super::model::Model;
use crate::engine::{Answer, Game, Hand, Luck, Node, Stream};
use crate::games::choppa::face::CONTACT;
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::{Choice, Choppa, Decision};
use crate::solve::{Aim, RewardModel};

pub(super) struct Valuer<'a> {
    model: &'a Model,
    reward_model: RewardModel<'a, Choppa>,
    unit: f32,
    /// What the present roll or rerolls have led to. Many faces lead to the same.
    seen: SmallVec<[(Position, f32); 8]>,
}

impl<'a> Valuer<'a> {
    pub fn new(model: &'a Model, game: &'a Choppa) -> Self {
        Self {
            model,
            reward_model: RewardModel::new(game, model.aim),
            unit: model.unit(),
            seen: SmallVec::new(),
        }
    }

    pub fn game(&self) -> &'a Choppa {
        self.reward_model.game
    }

    pub fn layout(&self) -> &'a Layout {
        &self.model.layout
    }

    /// As [`RewardModel::step`], in the network's units.
    pub fn step(
        &mut self,
        p: &mut Position,
        turns: &mut u32,
        answer: Option<Answer<Choice>>,
    ) -> (Node<Decision>, f32) {
        let (node, earned) = self.reward_model.step(p, turns, answer);
        (node, earned as f32 / self.unit)
    }

    fn prunes(&self) -> bool {
        !matches!(self.model.aim, Aim::Total(_))
    }

    /// The choices that can be best.
    pub fn list_candidates(&self, p: &Position, decision: Decision, list: &mut Vec<Choice>) {
        if self.prunes() {
            candidates::list(self.game(), p, decision, list);
        } else {
            self.game().list_choices(p, decision, list);
        }
    }

    /// A candidate that is at least as good as `choice`.
    pub fn improved(&self, p: &Position, choice: Choice) -> Choice {
        if self.prunes() { candidates::improved(self.game(), p, choice) } else { choice }
    }

    pub fn appraise(&mut self, p: &Position, choices: &[Choice], values: &mut Vec<f32>) {
        values.clear();
        if p.phase != Phase::Keep {
            self.seen.clear();
            return values.extend(choices.iter().map(|&choice| self.after(p, choice)));
        }
        let held = |index: usize| {
            let Choice::Keep(kept) = choices[index] else { unreachable!("these are all keeps") };
            held(p, kept)
        };
        self.value_keeps(p, choices.len(), held, p.rerolls_left - 1, values);
    }

    #[inline(always)]
    fn value_keeps(
        &self,
        p: &Position,
        count: usize,
        held: impl Fn(usize) -> Hand,
        rerolls_left: u8,
        values: &mut Vec<f32>,
    ) {
        let (game, layout, mut setting) = (self.game(), self.layout(), Features::default());
        layout.add_setting(&mut setting, game, p);
        self.model.network.values(
            &setting,
            count,
            #[inline(always)]
            |index, own| layout.add_keep(own, game, p, held(index), rerolls_left),
            values,
        );
    }

    fn after(&mut self, p: &Position, choice: Choice) -> f32 {
        let mut after = *p;
        let (node, earned) = self.step(&mut after, &mut 0, Some(Answer::Choice(choice)));
        match node {
            Node::Over(_) => earned,
            // The network is not shown a batch's dice, so a reroll is worth the mean of what it
            // would leave if the dice then stood.
            _ if has_dice_pending(&after) => {
                (1..=6).map(|face| self.standing(&after, Luck::Die(face))).sum::<f32>() / 6.0
            }
            _ => earned + self.value(&after),
        }
    }

    /// What `luck` leaves, if no die of it is rerolled.
    fn standing(&mut self, p: &Position, luck: Luck) -> f32 {
        let mut stood = *p;
        let (mut node, mut earned) = self.step(&mut stood, &mut 0, Some(Answer::Luck(luck)));
        if has_dice_pending(&stood) {
            (node, earned) = self.step(&mut stood, &mut 0, Some(Answer::Choice(Choice::Stop)));
        }
        if let Node::Over(_) = node {
            return earned;
        }
        if let Some((_, value)) = self.seen.iter().find(|(seen, _)| *seen == stood) {
            return earned + value;
        }
        let value = self.value(&stood);
        self.seen.push((stood, value));
        earned + value
    }

    /// Roughly what `luck` is worth above the average: each face's value, times how many more of
    /// it fell than were due. The values do not depend on `luck`, so the mean is 0 however poor
    /// they are, and taking this from a target removes noise without adding bias.
    pub fn control_variate(
        &mut self,
        p: &Position,
        luck: Luck,
        stream: &mut Stream,
        values: &mut Vec<f32>,
    ) -> f32 {
        values.clear();
        self.seen.clear();
        let fallen = match luck {
            Luck::Dice(fallen) if p.phase == Phase::Roll => {
                let held = |index| p.hand + Hand::of(1, index as u8 + 1);
                self.value_keeps(p, 6, held, p.rerolls_left, values);
                fallen
            }
            Luck::Dice(fallen) => {
                let others = stream.dice(fallen.len() - 1);
                values.extend(
                    (1..=6).map(|face| self.standing(p, Luck::Dice(others + Hand::of(1, face)))),
                );
                fallen
            }
            Luck::Die(fallen) => {
                values.extend((1..=6).map(|face| self.standing(p, Luck::Die(face))));
                Hand::of(1, fallen)
            }
            _ => return 0.0,
        };
        let due = f32::from(fallen.len()) / 6.0;
        (1..).zip(&*values).map(|(face, value)| (f32::from(fallen.count(face)) - due) * value).sum()
    }

    /// What is still to be earned, in a game that goes on.
    fn value(&self, p: &Position) -> f32 {
        self.value_noting(p, &mut Features::default())
    }

    /// As [`Self::value`], and fills the empty `features` with what the network was shown.
    pub fn value_noting(&self, p: &Position, features: &mut Features) -> f32 {
        self.layout().add_position(features, self.game(), p);
        self.model.network.value(features)
    }
}

/// The dice that stay on the table after a keep: 1s cannot be rerolled.
#[inline(always)]
pub(super) fn held(p: &Position, kept: Hand) -> Hand {
    kept + Hand::of(p.hand.count(CONTACT), CONTACT)
}

/// Whether dice that have been rolled on a table have yet to be applied.
pub(super) fn has_dice_pending(p: &Position) -> bool {
    !matches!(p.phase, Phase::Press | Phase::FireAgain)
        && (p.is_rerolling || !p.open_dice.is_empty())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::network::Network;
    use super::super::trainer::Trainer;
    use super::*;
    use crate::plugin::Simulation;

    #[test]
    fn the_control_variate_has_a_mean_of_zero_at_every_roll() {
        let own = Arc::new(Simulation::<Choppa>::builder().build().unwrap().game().clone());
        let layout = Layout::new(&own);
        let (mut network, mut trainer) =
            (Network::blank(&layout, Aim::Win), Trainer::new(&layout, Aim::Win, 1));
        trainer.uses.fill(1);
        trainer.copy_to(&mut network);
        let model = Model { own: own.clone(), aim: Aim::Win, layout, network };
        let (mut valuer, mut stream) = (Valuer::new(&model, &own), Stream::new(2));
        let (mut p, mut answer, mut rolls_that_matter) = (own.start(), None, 0);
        for _ in 0..1000 {
            answer = match valuer.step(&mut p, &mut 0, answer).0 {
                Node::Over(_) => {
                    p = own.start();
                    None
                }
                Node::Decision(_, decision) => {
                    Some(Answer::Choice(own.random_choice(&p, decision, &mut stream, &mut vec![])))
                }
                Node::Chance(chance) => {
                    let (mut mean, mut size) = (0.0, 0.0);
                    for (luck, probability) in chance.outcomes() {
                        let control_variate =
                            valuer.control_variate(&p, luck, &mut stream.clone(), &mut vec![]);
                        mean += probability * f64::from(control_variate);
                        size += probability * f64::from(control_variate.abs());
                    }
                    assert!(mean.abs() < 1e-6, "{mean} at {p:?}");
                    rolls_that_matter += u32::from(size > 1e-4);
                    Some(Answer::Luck(chance.sample(&mut stream)))
                }
            };
        }
        assert!(rolls_that_matter > 100, "{rolls_that_matter}");
    }
}
