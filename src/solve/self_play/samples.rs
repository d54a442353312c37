//! What is learned from each choice: a λ-return, from one of a seat's decisions to its next.
//!
//! The advantages are fitted to the returns, and choices are drawn by their softmax. That is a
//! policy gradient with an entropy bonus, whose logits also mean something.

use std::ops::Range;

use super::brain::{ADVANTAGE, SIZE_OF_ADVANTAGE, VALUE};
use super::encoding::Description;
use crate::engine::Stream;
use crate::policy::first_best;
use crate::solve::net::math::{exp, shortfall, squash};
use crate::solve::net::{Activations, Input, Network, Stage, Sums, Trainer, shuffled};
use crate::solve::objective::Aim;

/// How much of a target comes from beyond the seat's next estimate.
const LAMBDA: f32 = 0.7;
/// The advantage that makes a choice e times as likely, at the start of training and at its end.
const TEMPERATURES: [f32; 2] = [0.03, 0.005];
/// The share of choices that are made evenly at random, so that blunders get a value too.
const BLUNDERS: f32 = 0.02;
/// A choice that is less likely than this, and was not made, is left out of a sample.
const MIN_CHANCE: f32 = 0.02;
const BATCH: usize = 256;
const RATES: [f32; 2] = [0.001, 0.002];

struct Sample {
    position: Range<usize>,
    /// In [`Samples::choices`]. The best is first.
    choices: Range<usize>,
    chosen: usize,
    target: f32,
}

#[derive(Default)]
pub(super) struct Samples {
    all: Vec<Sample>,
    /// Each one's inputs, and its chance.
    choices: Vec<(Range<usize>, f32)>,
    inputs: Vec<Input>,
    chances: Vec<f32>,
}

/// One of a seat's decisions in the game that is under way.
pub(super) struct Footprint {
    sample: usize,
    /// The estimates of the position, and of the choice that was made.
    before: f32,
    after: f32,
    /// What had been earned by then.
    earned: f32,
}

/// Draws a place by the softmax of the advantages, and leaves each one's chance in `chances`.
pub(super) fn draw(
    advantages: &[f32],
    stage: Stage,
    stream: &mut Stream,
    chances: &mut Vec<f32>,
) -> usize {
    let [hot, cold] = TEMPERATURES;
    let (temperature, best) =
        (cold + (hot - cold) * stage.pace, advantages[first_best(advantages)]);
    chances.clear();
    chances.extend(
        advantages.iter().map(|advantage| exp(((advantage - best) / temperature).max(-20.0))),
    );
    let sum: f32 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
    let mut left = stream.pick(1 << 24) as f32 / (1 << 24) as f32;
    let is_drawn = |chance: &f32| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(is_drawn).unwrap_or_else(|| first_best(advantages))
}

impl Samples {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    fn copy(&mut self, inputs: &[Input]) -> Range<usize> {
        self.inputs.extend_from_slice(inputs);
        self.inputs.len() - inputs.len()..self.inputs.len()
    }

    /// Makes a choice and notes it. Gives its place, and the footprint.
    pub fn choose(
        &mut self,
        (description, advantages): (&Description, &[f32]),
        (networks, aim, earned): (&[Network], Aim, f32),
        stage: Stage,
        stream: &mut Stream,
    ) -> (usize, Footprint) {
        let (mut chances, best) = (std::mem::take(&mut self.chances), first_best(advantages));
        let drawn = draw(advantages, stage, stream, &mut chances);
        let blunders = stream.happens((BLUNDERS * stage.pace.max(0.3)).into());
        let chosen = if blunders { stream.pick(advantages.len() as u32) as usize } else { drawn };
        let others = (0..chances.len())
            .filter(|&at| at != best && (at == chosen || chances[at] >= MIN_CHANCE));
        let kept = [best].into_iter().chain(others);
        let (share, first) = (kept.clone().map(|at| chances[at]).sum::<f32>(), self.choices.len());
        let (mut mean, mut place) = (0.0, 0);
        for (number, at) in kept.enumerate() {
            let inputs = self.copy(&description.inputs[description.choices[at].clone()]);
            self.choices.push((inputs, chances[at] / share));
            mean += advantages[at] * chances[at] / share;
            place = if at == chosen { number } else { place };
        }
        let position = self.copy(&description.inputs[description.position.clone()]);
        self.all.push(Sample {
            position,
            choices: first..self.choices.len(),
            chosen: place,
            target: 0.0,
        });
        self.chances = chances;
        let score = description.score(&networks[VALUE], best);
        let (before, after) = (squash(aim, score), squash(aim, score + advantages[chosen] - mean));
        (chosen, Footprint { sample: self.all.len() - 1, before, after, earned })
    }

    /// `result` is all that the seat has earned. A game that was given up has none.
    pub fn set_targets(&mut self, trail: &[Footprint], result: Option<f32>) {
        let Some(last) = trail.last() else { return };
        let mut later = result.unwrap_or(last.earned + last.after);
        for &Footprint { sample, before, after, earned } in trail.iter().rev() {
            self.all[sample].target = later - earned;
            later = earned + before + LAMBDA * (later - earned - after);
        }
    }
}

pub(super) fn teach(trainers: &mut [Trainer], parts: &[Samples], aim: Aim, stage: Stage) {
    let [advantage, value] = trainers.get_disjoint_mut([ADVANTAGE, VALUE]).expect("there are two");
    let mut hiddens: Vec<Activations> = Vec::new();
    for batch in shuffled(parts.iter().map(Samples::len), stage).chunks(BATCH) {
        for &(part, number) in batch {
            let (Samples { choices, inputs, .. }, sample) =
                (&parts[part], &parts[part].all[number]);
            let (position, choices) =
                (&inputs[sample.position.clone()], &choices[sample.choices.clone()]);
            let inputs_of = |choice: usize| &inputs[choices[choice].0.clone()];
            // How much a choice's advantage counts in that of the one which was made.
            let weight =
                |choice: usize| f32::from(u8::from(choice == sample.chosen)) - choices[choice].1;
            let mut lead = 0.0;
            hiddens.clear();
            if choices.len() > 1 {
                let sums = advantage.network.sums(&[], position);
                for choice in 0..choices.len() {
                    hiddens.push(advantage.network.activations(&[&sums], inputs_of(choice)));
                    lead += weight(choice) * hiddens[choice].output;
                }
            }
            let hidden =
                value.network.activations(&[&value.network.sums(&[], position)], inputs_of(0));
            let score = hidden.output + SIZE_OF_ADVANTAGE * lead;
            let error = shortfall(aim, score, sample.target).clamp(-3.0, 3.0);
            let mut shared = Sums::ZERO;
            value.backward(inputs_of(0), &hidden, error, &mut shared);
            value.credit(position, &shared);
            if !hiddens.is_empty() {
                shared = Sums::ZERO;
                for (choice, hidden) in hiddens.iter().enumerate() {
                    advantage.backward(
                        inputs_of(choice),
                        hidden,
                        error * weight(choice),
                        &mut shared,
                    );
                }
                advantage.credit(position, &shared);
            }
        }
        advantage.update(RATES[ADVANTAGE] * stage.pace);
        value.update(RATES[VALUE] * stage.pace);
    }
}
