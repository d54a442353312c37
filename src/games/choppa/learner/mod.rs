//! `learn`: a network values the squad between turns, and exact odds do the rest.
//!
//! The network is never shown dice. It is asked about the ways in which a turn can end (`outlook`). From those
//! follow the worth of a fight (`volley`), of each hand on each space (`threat`, `landing`), and of each keep
//! (`keeps`). So little has to be learned, and what is learned holds for any deck.

mod candidates;
mod casualties;
mod damage;
mod hands;
mod inputs;
mod keeps;
mod landing;
mod outlook;
mod policy;
mod random_rules;
mod scorer;
mod self_play;
mod stakes;
mod survey;
mod table_network;
mod threat;
mod valuer;
mod volley;

use std::sync::Arc;

use super::Choppa;
use crate::engine::Stream;
use crate::input::{Error, Result};
use crate::policy::Oracle;
use crate::solve::net::math::shortfall;
use crate::solve::net::{Course, Network, Stage, Sums, Trainer, shuffled, train};
use crate::solve::{Aim, LearnedPolicy, Learner, OpenContext, SolveContext};
use inputs::{COMMON_ROWS, first_sizes, rows_for};
use policy::LookaheadPolicy;
use scorer::Model;
use self_play::{Samples, SelfPlay};
use survey::Survey;
use table_network::TableNetwork;
use valuer::Memory;

/// Each part of a step plays whole games until it has this many turns.
const TURNS_IN_PART: u32 = 100;
/// A part that has random rules to itself plays more, since surveying them takes time too.
const TURNS_FOR_RANDOM_RULES: u32 = 150;
const BATCH: usize = 64;
/// A sample takes far longer to make than to learn from, so each is used this often.
const PASSES: usize = 2;
const LEARNING_RATE: f32 = 0.001;
/// A network that has been trained before needs only to adjust.
const RATE_TO_ADJUST: f32 = 0.0005;
/// A table network cannot be trained, so a new one takes over its values in this many steps.
const STEPS_TO_IMITATE: u64 = 40;

pub(super) struct ChoppaLearner;

struct Lessons<'a> {
    games: &'a [Arc<Choppa>],
    /// `None` where each part plays random rules of its own.
    survey: Option<Survey>,
    aim: Aim,
    rate: f32,
    teacher: Option<TableNetwork>,
}

impl Course for Lessons<'_> {
    type Samples = Samples;

    fn play(&self, players: &[Network], stage: Stage, mut stream: Stream) -> Result<Samples> {
        let (random_game, random_survey);
        let (games, survey, turns) = match &self.survey {
            Some(survey) => (self.games, survey, TURNS_IN_PART),
            None => {
                random_game = [Arc::new(random_rules::game(&mut stream)?)];
                random_survey = Survey::new(&random_game[0]);
                (&random_game[..], &random_survey, TURNS_FOR_RANDOM_RULES)
            }
        };
        let (mut samples, mut memory, mut played) = (Samples::default(), Memory::default(), 0);
        let teacher = self.teacher.as_ref().filter(|_| stage.step < STEPS_TO_IMITATE);
        let game = &*games[stream.pick(games.len() as u32) as usize];
        while played < turns {
            let (network, knows_deck, aim) = (&players[0], self.survey.is_some(), self.aim);
            let model =
                Model { game, survey, network, knows_deck, aim, unit: self.games[0].unit_of(aim) };
            let mut self_play = SelfPlay {
                samples: &mut samples,
                stream: &mut stream,
                memory: &mut memory,
                teacher,
            };
            played += 1 + self_play.play(model)?;
        }
        Ok(samples)
    }

    fn teach(&self, trainers: &mut [Trainer], parts: &[Samples], stage: Stage) {
        let trainer = &mut trainers[0];
        let order = shuffled(parts.iter().map(|part| part.all.len()), stage);
        for batch in order.repeat(PASSES).chunks(BATCH) {
            for &(part, number) in batch {
                let sample = &parts[part].all[number];
                let inputs = &parts[part].inputs[sample.inputs.clone()];
                let hidden = trainer.network.activations(&[], inputs);
                let error = shortfall(self.aim, hidden.output, sample.target);
                trainer.backward(inputs, &hidden, error.clamp(-1.0, 1.0), &mut Sums::ZERO.clone());
            }
            trainer.update(self.rate * stage.pace);
        }
    }
}

impl ChoppaLearner {
    fn train(
        start: (Option<Network>, Option<TableNetwork>),
        games: &[Arc<Choppa>],
        aim: Aim,
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        let (trained, mut teacher) = start;
        if let Some(work) = &context.saved
            && let Some(unfinished) = TableNetwork::of_checkpoint(&games[0], aim, work)?
        {
            teacher = Some(unfinished);
            context.begin_again();
        }
        let rate = if trained.is_some() { RATE_TO_ADJUST } else { LEARNING_RATE };
        let fresh = || Network::random(&first_sizes(), &mut Stream::new(context.seed));
        let mut network = trained.unwrap_or_else(fresh);
        let rows = if context.is_for_any_rules { COMMON_ROWS } else { rows_for(&games[0]) };
        network.resize_inputs(rows);
        let survey = (!context.is_for_any_rules).then(|| Survey::new(&games[0]));
        let (networks, steps) =
            train(&Lessons { games, survey, aim, rate, teacher }, vec![network], context)?;
        Ok(LearnedPolicy::new(policy::pack(&networks[0]), steps))
    }
}

impl Learner<Choppa> for ChoppaLearner {
    fn learn(
        &self,
        games: &[Arc<Choppa>],
        aim: Aim,
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        Self::train((None, None), games, aim, context)
    }

    fn learn_from(
        &self,
        start: &OpenContext<Choppa>,
        games: &[Arc<Choppa>],
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        let same_ground = start.solved_for.check_same_ground(&games[0]);
        let origin =
            match policy::unpack(start)? {
                Some(mut network) => {
                    if same_ground.is_err() {
                        network.resize_inputs(COMMON_ROWS);
                    }
                    (Some(network), None)
                }
                None if context.is_for_any_rules => {
                    return Err(Error::refusal(
                        "it is a kind of network that plays only its own zones",
                    ));
                }
                None => (
                    None,
                    Some(same_ground.and_then(|()| {
                        TableNetwork::open(start.solved_for, start.aim, start.data)
                    })?),
                ),
            };
        Self::train(origin, games, start.aim, context)
    }

    fn open(&self, stored: &mut OpenContext<Choppa>) -> Result<Arc<dyn Oracle<Choppa>>> {
        if let Some(network) = policy::unpack(stored)? {
            return Ok(Arc::new(LookaheadPolicy::open(network, stored)?));
        }
        stored.solved_for.check_same_ground(stored.played)?;
        Ok(Arc::new(TableNetwork::open(stored.solved_for, stored.aim, stored.data)?))
    }
}
