//! `learn`: a small neural network that values the position after each choice, trained on its own games.

mod candidates;
mod features;
mod learned;
mod network;
mod practice;
mod trainer;
mod valuer;

use std::sync::Arc;

use rayon::prelude::*;

use super::Choppa;
use crate::engine::Stream;
use crate::input::Result;
use crate::policy::Oracle;
use crate::solve::{Aim, Learner, Packer, SolveContext, Unpacker};
use features::Layout;
use learned::Learned;
use network::Network;
use practice::{Lesson, practise};
use trainer::Trainer;

/// A step is this many turns of play in each of this many parts, whatever the threads.
const TURNS_IN_PART: u32 = 500;
const PARTS: u64 = 16;

const RATE: f32 = 0.045;

/// The rate stays level, and then falls to 0 over as many steps again. So the steps need not be
/// known until the time is half gone.
const TIME_AT_FULL_RATE: f64 = 0.46;

pub(super) struct ChoppaLearner;

/// Play and training overlap: while the trainer learns from the games of the step before, a copy plays the next.
struct Course {
    step: u64,
    /// How many there will be, once that is known.
    steps: Option<u64>,
    trainer: Trainer,
    /// The network that played the last step's games.
    player: Learned,
}

impl Learner<Choppa> for ChoppaLearner {
    fn learn(
        &self,
        games: &[Arc<Choppa>],
        aim: Aim,
        context: &mut SolveContext,
    ) -> Result<(Vec<u8>, Option<u64>)> {
        let seed = context.seed;
        let play = |player: &Learned, step: u64| -> Result<Vec<Lesson>> {
            let part = |part: u64| {
                practise(
                    player,
                    games,
                    TURNS_IN_PART,
                    Stream::new(!seed ^ (step * PARTS + part) << 20),
                )
            };
            let mut lessons =
                (0..PARTS).into_par_iter().map(part).collect::<Result<Vec<_>>>()?.concat();
            let mut stream = Stream::new(step);
            (1..lessons.len())
                .for_each(|last| lessons.swap(last, stream.pick(last as u32 + 1) as usize));
            Ok(lessons)
        };
        let mut course = Course::begin(&games[0], aim, context)?;
        let mut played = play(&course.player, course.step);
        while course.steps.is_none_or(|steps| course.step < steps) {
            let Ok(lessons) = played else {
                // Unless the user has stopped the work, it is the time that has run out.
                context.checkpoint(1.0, || course.pack())?;
                course.trainer.teach(&mut course.player.network);
                return Ok((course.player.network.pack(), None));
            };
            let left =
                course.steps.map_or(1.0, |steps| 2.0 * (steps - course.step) as f32 / steps as f32);
            course.trainer.teach(&mut course.player.network);
            course.step += 1;
            let Course { trainer, player, step, .. } = &mut course;
            played = rayon::join(
                || trainer.study(&lessons, RATE * left.min(1.0)),
                || play(player, *step),
            )
            .1;

            let spent = context.seconds() / context.budget.seconds;
            if course.steps.is_none() && spent > TIME_AT_FULL_RATE {
                course.steps = Some(2 * course.step);
            }
            let done = course
                .steps
                .map_or(0.5 * spent / TIME_AT_FULL_RATE, |steps| course.step as f64 / steps as f64);
            context.checkpoint(done, || course.pack())?;
        }
        course.trainer.teach(&mut course.player.network);
        Ok((course.player.network.pack(), Some(course.step)))
    }

    fn open(
        &self,
        own: &Arc<Choppa>,
        played: &Choppa,
        aim: Aim,
        data: &[u8],
    ) -> Result<Arc<dyn Oracle<Choppa>>> {
        own.check_same_ground(played)?;
        let layout = Layout::new(own);
        let network = Network::unpack(&layout, aim, data)?;
        Ok(Arc::new(Learned { own: own.clone(), aim, layout, network }))
    }
}

impl Course {
    fn begin(own: &Arc<Choppa>, aim: Aim, context: &SolveContext) -> Result<Self> {
        let layout = Layout::new(own);
        let network = Network::blank(&layout, aim);
        let mut course = Self {
            step: 0,
            steps: context.budget.steps,
            trainer: Trainer::new(&layout, aim, context.seed),
            player: Learned { own: own.clone(), aim, layout, network },
        };
        if let Some(mut saved) = context.saved.as_deref().map(Unpacker) {
            let counts: Vec<u64> = saved.list_of(2)?;
            (course.step, course.steps) = (counts[0], Some(counts[1]).filter(|&steps| steps > 0));
            course.trainer.weights = saved.list_of(course.trainer.weights.len())?;
            course.player.network.weights = saved.list_of(course.trainer.weights.len())?;
            course.trainer.uses = saved.list_of(course.trainer.uses.len())?;
        }
        Ok(course)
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
