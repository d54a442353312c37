//! `learn`: a small neural network that values the position after each choice, trained on its own games.

mod features;
mod network;
mod practice;
mod valuer;

use std::sync::Arc;

use rayon::prelude::*;

use super::Choppa;
use crate::engine::Stream;
use crate::input::Result;
use crate::policy::Oracle;
use crate::solve::{Aim, Effort, Learner, Packer, Unpacker};
use features::Layout;
use network::Network;
use practice::{Lesson, practise};
use valuer::Valuer;

/// A step is this many turns of play in each of this many parts, whatever the threads.
const TURNS_IN_PART: u32 = 500;
const PARTS: u64 = 16;

const RATE: f32 = 0.1;

/// The rate stays level, and then falls to 0 over as many steps again. So the steps need not be
/// known until the time is half gone.
const TIME_AT_FULL_RATE: f64 = 0.46;

pub(super) struct ChoppaLearner;

/// Play and training overlap: while `latest` learns from the games of the step before, a copy plays the next.
struct Course {
    step: u64,
    /// How many there will be, once that is known.
    steps: Option<u64>,
    latest: Network,
    /// The network that played the last step's games.
    player: Network,
}

impl Learner<Choppa> for ChoppaLearner {
    fn learn(
        &self,
        games: &[Arc<Choppa>],
        aim: Aim,
        effort: &mut Effort,
    ) -> Result<(Vec<u8>, u64)> {
        let (layout, seed) = (Layout::new(&games[0]), effort.seed);
        let play = |network: &Network, step: u64| -> Vec<Lesson> {
            let valuer = Valuer::new(&games[0], aim, &layout, network);
            let part = |part: u64| {
                practise(
                    &valuer,
                    games,
                    TURNS_IN_PART,
                    Stream::new(!seed ^ (step * PARTS + part) << 20),
                )
            };
            let mut lessons = (0..PARTS).into_par_iter().map(part).collect::<Vec<_>>().concat();
            let mut stream = Stream::new(step);
            (1..lessons.len())
                .for_each(|last| lessons.swap(last, stream.pick(last as u32 + 1) as usize));
            lessons
        };
        let mut course = Course::begin(&layout, aim, effort)?;
        let mut lessons = play(&course.player, course.step);
        while course.steps.is_none_or(|steps| course.step < steps) {
            let left =
                course.steps.map_or(1.0, |steps| 2.0 * (steps - course.step) as f32 / steps as f32);
            course.player.clone_from(&course.latest);
            course.step += 1;
            let Course { latest, player, step, .. } = &mut course;
            lessons = rayon::join(
                || latest.study(&lessons, RATE * left.min(1.0)),
                || play(player, *step),
            )
            .1;

            let spent = effort.seconds() / effort.budget.seconds;
            if course.steps.is_none() && spent > TIME_AT_FULL_RATE {
                course.steps = Some(2 * course.step);
            }
            let done = course
                .steps
                .map_or(0.5 * spent / TIME_AT_FULL_RATE, |steps| course.step as f64 / steps as f64);
            effort.checkpoint(done, || course.pack())?;
        }
        Ok((course.latest.pack_rounded(), course.step))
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
        let network = Network::unpack_rounded(layout.rows(), aim, data)?;
        Ok(Arc::new(valuer::Learned { own: own.clone(), aim, layout, network }))
    }
}

impl Course {
    fn begin(layout: &Layout, aim: Aim, effort: &Effort) -> Result<Self> {
        let fresh = Network::new(layout, aim, effort.seed);
        let mut course =
            Self { step: 0, steps: effort.budget.steps, latest: fresh.clone(), player: fresh };
        if let Some(mut saved) = effort.saved.as_deref().map(Unpacker) {
            let counts: Vec<u64> = saved.list_of(2)?;
            (course.step, course.steps) = (counts[0], Some(counts[1]).filter(|&steps| steps > 0));
            for network in [&mut course.latest, &mut course.player] {
                network.weights = saved.list_of(network.weights.len())?;
            }
        }
        Ok(course)
    }

    fn pack(&self) -> Vec<u8> {
        let counts = [self.step, self.steps.unwrap_or(0)];
        Packer::default().with(&counts).with(&self.latest.weights).with(&self.player.weights).0
    }
}
