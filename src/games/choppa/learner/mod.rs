//! `learn`: a small neural network that values the position after each choice, trained on its own games.

mod candidates;
mod features;
mod model;
mod network;
mod policy;
mod self_play;
mod trainer;
mod valuer;

use std::sync::Arc;

use rayon::prelude::*;

use super::Choppa;
use crate::engine::Stream;
use crate::input::Result;
use crate::policy::Oracle;
use crate::solve::{Aim, LearnedPolicy, Learner, OpenContext, Packer, SolveContext, Unpacker};
use features::Layout;
use model::Model;
use network::Network;
use self_play::{Sample, self_play};
use trainer::Trainer;

/// A step is this many turns of play in each of this many parts, whatever the threads.
const TURNS_IN_PART: u32 = 500;
const PARTS: u64 = 16;

const LEARNING_RATE: f32 = 0.045;

/// The rate stays level, and then falls to 0 over as many steps again. So the steps need not be
/// known until the time is half gone.
const TIME_AT_FULL_RATE: f64 = 0.46;

pub(super) struct ChoppaLearner;

/// Play and training overlap: while the trainer learns from the games of the step before, a copy plays the next.
struct Training {
    step: u64,
    /// How many there will be, once that is known.
    steps: Option<u64>,
    trainer: Trainer,
    /// The network that played the last step's games.
    player: Model,
}

impl Learner<Choppa> for ChoppaLearner {
    fn learn(
        &self,
        games: &[Arc<Choppa>],
        aim: Aim,
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        let seed = context.seed;
        let play = |player: &Model, step: u64| -> Result<Vec<Sample>> {
            let part = |part: u64| {
                self_play(
                    player,
                    games,
                    TURNS_IN_PART,
                    Stream::new(!seed ^ (step * PARTS + part) << 20),
                )
            };
            let mut samples =
                (0..PARTS).into_par_iter().map(part).collect::<Result<Vec<_>>>()?.concat();
            let mut stream = Stream::new(step);
            (1..samples.len())
                .for_each(|last| samples.swap(last, stream.pick(last as u32 + 1) as usize));
            Ok(samples)
        };
        let mut training = Training::begin(&games[0], aim, context)?;
        let mut played = play(&training.player, training.step);
        while training.steps.is_none_or(|steps| training.step < steps) {
            let Ok(samples) = played else {
                // Unless the user has stopped the work, it is the time that has run out.
                context.checkpoint(1.0, || training.pack())?;
                training.trainer.copy_to(&mut training.player.network);
                return Ok(LearnedPolicy::new(training.player.network.pack(), None));
            };
            let left = training
                .steps
                .map_or(1.0, |steps| 2.0 * (steps - training.step) as f32 / steps as f32);
            training.trainer.copy_to(&mut training.player.network);
            training.step += 1;
            let Training { trainer, player, step, .. } = &mut training;
            played = rayon::join(
                || trainer.train(&samples, LEARNING_RATE * left.min(1.0)),
                || play(player, *step),
            )
            .1;

            let spent = context.seconds() / context.budget.seconds;
            if training.steps.is_none() && spent > TIME_AT_FULL_RATE {
                training.steps = Some(2 * training.step);
            }
            let done = training.steps.map_or(0.5 * spent / TIME_AT_FULL_RATE, |steps| {
                training.step as f64 / steps as f64
            });
            context.checkpoint(done, || training.pack())?;
        }
        training.trainer.copy_to(&mut training.player.network);
        Ok(LearnedPolicy::new(training.player.network.pack(), Some(training.step)))
    }

    fn open(&self, stored: &mut OpenContext<Choppa>) -> Result<Arc<dyn Oracle<Choppa>>> {
        let OpenContext { solved_for: own, played, aim, data, .. } = *stored;
        own.check_same_ground(played)?;
        let layout = Layout::new(own);
        let network = Network::unpack(&layout, aim, data)?;
        Ok(Arc::new(Model { own: own.clone(), aim, layout, network }))
    }
}

impl Training {
    fn begin(own: &Arc<Choppa>, aim: Aim, context: &SolveContext) -> Result<Self> {
        let layout = Layout::new(own);
        let network = Network::blank(&layout, aim);
        let mut training = Self {
            step: 0,
            steps: context.budget.steps,
            trainer: Trainer::new(&layout, aim, context.seed),
            player: Model { own: own.clone(), aim, layout, network },
        };
        if let Some(mut saved) = context.saved.as_deref().map(Unpacker) {
            let counts: Vec<u64> = saved.list_of(2)?;
            (training.step, training.steps) =
                (counts[0], Some(counts[1]).filter(|&steps| steps > 0));
            training.trainer.weights = saved.list_of(training.trainer.weights.len())?;
            training.player.network.weights = saved.list_of(training.trainer.weights.len())?;
            training.trainer.uses = saved.list_of(training.trainer.uses.len())?;
        }
        Ok(training)
    }

    fn pack(&self) -> Vec<u8> {
        let counts = [self.step, self.steps.unwrap_or(0)];
        let Trainer { weights, uses, .. } = &self.trainer;
        Packer::default()
            .with(&counts)
            .with(weights)
            .with(&self.player.network.weights)
            .with(uses)
            .0
    }
}
