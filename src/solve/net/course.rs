//! The steps of a training run: play, learn, save, and slow down towards the end.

use rayon::prelude::*;

use super::network::Network;
use super::trainer::{Trainer, restore};
use crate::engine::Stream;
use crate::input::Result;
use crate::solve::context::SolveContext;
use crate::solve::packing::{Packer, Unpacker};

/// A step's games are played in this many parts, whatever the threads.
const PARTS: u64 = 16;
/// The rate stays level, and then falls to 0 over twice as many steps. So the steps need not be
/// known until a third of the time has gone.
const TIME_AT_FULL_RATE: f64 = 0.315;
/// The newest past copy is replaced after this many steps, and each older one after twice as many.
const STEPS_BETWEEN_COPIES: u64 = 32;

/// How far a training run has come.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub step: u64,
    /// 1 for the first third of the run, and then falling to 0.
    pub pace: f32,
}

/// What is played, and what is learned from it.
pub(crate) trait Course: Sync {
    type Samples: Send + Sync;
    /// How many past copies of the first network are kept, as opponents.
    const PAST_COPIES: usize = 0;

    /// One part of a step. `players` has the networks, and then the past copies.
    fn play(&self, players: &[Network], stage: Stage, stream: Stream) -> Result<Self::Samples>;

    fn teach(&self, trainers: &mut [Trainer], parts: &[Self::Samples], stage: Stage);
}

/// Play and training overlap: while the trainers learn from the games of one step, copies play the next.
struct Run {
    step: u64,
    /// How many there will be, once that is known.
    steps: Option<u64>,
    trainers: Vec<Trainer>,
    /// The networks that played the games of this step.
    players: Vec<Network>,
}

/// The trained networks, and the `--steps` that gives them; none does if the time ran out part-way.
pub(crate) fn train<C: Course>(
    course: &C,
    networks: Vec<Network>,
    context: &mut SolveContext,
) -> Result<(Vec<Network>, Option<u64>)> {
    let seed = context.seed;
    let play = |players: &[Network], stage: Stage| -> Result<Vec<C::Samples>> {
        let stream = |part: u64| Stream::new(!seed ^ (stage.step * PARTS + part) << 20);
        (0..PARTS).into_par_iter().map(|part| course.play(players, stage, stream(part))).collect()
    };
    let mut run = Run::begin(networks, C::PAST_COPIES, context)?;
    let mut played = play(&run.players, run.stage());
    while run.steps.is_none_or(|steps| run.step < steps) {
        let parts = match played {
            Ok(parts) => parts,
            Err(error) if error.kind() != crate::input::ErrorKind::Interrupted => {
                return Err(error);
            }
            // Unless the user has stopped the work, it is the time that has run out.
            Err(_) => return context.checkpoint(1.0, || run.pack()).map(|()| run.finish(None)),
        };
        let taught = run.stage();
        run.advance();
        let (stage, Run { trainers, players, .. }) = (run.stage(), &mut run);
        played = rayon::join(|| course.teach(trainers, &parts, taught), || play(players, stage)).1;
        let spent = context.seconds() / context.budget.seconds;
        if run.steps.is_none() && spent > TIME_AT_FULL_RATE {
            run.steps = Some(3 * run.step);
        }
        let done = run.steps.map_or(spent, |steps| run.step as f64 / steps as f64);
        context.checkpoint(done, || run.pack())?;
    }
    let steps = Some(run.step);
    Ok(run.finish(steps))
}

/// The place of each sample, as its part and its number there, in a random order.
pub(crate) fn shuffled(counts: impl Iterator<Item = usize>, stage: Stage) -> Vec<(usize, usize)> {
    let places = counts.enumerate().flat_map(|(part, count)| (0..count).map(move |at| (part, at)));
    let (mut places, mut stream) = (places.collect::<Vec<_>>(), Stream::new(stage.step));
    (1..places.len()).for_each(|last| places.swap(last, stream.pick(last as u32 + 1) as usize));
    places
}

impl Run {
    fn begin(networks: Vec<Network>, past_copies: usize, context: &SolveContext) -> Result<Self> {
        let players = [networks.clone(), vec![networks[0].clone(); past_copies]].concat();
        let trainers = networks.into_iter().map(Trainer::new).collect();
        let mut run = Self { step: 0, steps: context.budget.steps, trainers, players };
        if let Some(mut saved) = context.saved.as_deref().map(Unpacker) {
            let counts: Vec<u64> = saved.list_of(3)?;
            (run.step, run.steps) = (counts[1], Some(counts[2]).filter(|&steps| steps > 0));
            run.trainers.iter_mut().try_for_each(|trainer| trainer.restore(&mut saved))?;
            run.players.iter_mut().try_for_each(|player| restore(player, &mut saved))?;
        }
        Ok(run)
    }

    /// It begins with its format, the step and the steps.
    fn pack(&self) -> Vec<u8> {
        let packer = Packer::default().with(&[1, self.step, self.steps.unwrap_or(0)]);
        let packer = self.trainers.iter().fold(packer, |packer, trainer| trainer.pack(packer));
        self.players.iter().fold(packer, |packer, player| player.pack(packer)).0
    }

    fn stage(&self) -> Stage {
        let left = |steps: u64| 1.5 * steps.saturating_sub(self.step) as f32 / steps as f32;
        let is_early = |steps: &u64| 3 * self.step <= *steps;
        let pace = self.steps.filter(|steps| !is_early(steps)).map_or(1.0, left);
        Stage { step: self.step, pace }
    }

    fn advance(&mut self) {
        self.step += 1;
        let (present, past) = self.players.split_at_mut(self.trainers.len());
        for (age, copy) in past.iter_mut().enumerate() {
            if self.step.is_multiple_of(STEPS_BETWEEN_COPIES << age) {
                copy.clone_from(&present[0]);
            }
        }
        for (player, trainer) in present.iter_mut().zip(&self.trainers) {
            player.clone_from(&trainer.network);
        }
    }

    fn finish(self, steps: Option<u64>) -> (Vec<Network>, Option<u64>) {
        (self.trainers.into_iter().map(|trainer| trainer.network).collect(), steps)
    }
}
