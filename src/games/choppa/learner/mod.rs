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
use crate::solve::net::math::squash;
use crate::solve::net::{Course, Network, Stage, Sums, Trainer, shuffled, train};
use crate::solve::{Aim, LearnedPolicy, Learner, OpenContext, SolveContext, knob};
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
const TURNS_FOR_RANDOM_RULES: u32 = 600;
const BATCH: usize = 64;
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
            Some(survey) => (self.games, survey, knob("TURNS", TURNS_IN_PART as f32) as u32),
            None => {
                random_game = [Arc::new(random_rules::game(&mut stream)?)];
                random_survey = Survey::new(&random_game[0]);
                (&random_game[..], &random_survey, knob("TURNS", TURNS_FOR_RANDOM_RULES as f32) as u32)
            }
        };
        let (mut samples, mut memory, mut played) = (Samples::default(), Memory::default(), 0);
        let teacher = self.teacher.as_ref().filter(|_| stage.step < STEPS_TO_IMITATE);
        let game = &*games[stream.pick(games.len() as u32) as usize];
        while played < turns {
            let (network, knows_deck, aim) = (&players[0], self.survey.is_some(), self.aim);
            let model = Model { game, survey, network, knows_deck, aim, unit: self.games[0].unit_of(aim) };
            let mut self_play = SelfPlay { samples: &mut samples, stream: &mut stream, memory: &mut memory, teacher, pace: stage.pace, eval: None };
            played += 1 + self_play.play(model)?;
        }
        Ok(samples)
    }

    fn teach(&self, trainers: &mut [Trainer], parts: &[Samples], stage: Stage) {
        let trainer = &mut trainers[0];
        let order = shuffled(parts.iter().map(|part| part.all.len()), stage);
        for batch in order.repeat(knob("PASSES", 2.0) as usize).chunks(knob("BATCH", BATCH as f32) as usize) {
            for &(part, number) in batch {
                let sample = &parts[part].all[number];
                let inputs = &parts[part].inputs[sample.inputs.clone()];
                let hidden = trainer.network.activations(&[], inputs);
                let error = sample.target - squash(self.aim, hidden.output);
                trainer.backward(inputs, &hidden, error.clamp(-1.0, 1.0), &mut Sums::ZERO.clone());
            }
            trainer.update(knob("RATE", self.rate) * stage.pace.powi(knob("POW", 1.0) as i32));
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
        let (networks, steps) = train(&Lessons { games, survey, aim, rate, teacher }, vec![network], context)?;
        if knob("EVAL", 0.0) > 0.0 {
            use rayon::prelude::*;
            eprint!("trained in {:.1}s ", context.seconds());
            let survey = Survey::new(&games[0]);
            let all: Vec<f32> = (0..8u64).into_par_iter().flat_map(|part| {
                let (mut all, mut stream, mut memory) = (Vec::new(), Stream::new(part), Memory::default());
                let model = Model { game: &games[0], survey: &survey, network: &networks[0], knows_deck: !context.is_for_any_rules, aim, unit: 1.0 };
                for _ in 0..knob("EVAL", 0.0) as usize / 8 {
                    _ = SelfPlay { samples: &mut Samples::default(), stream: &mut stream, memory: &mut memory, teacher: None, pace: 0.0, eval: Some(&mut all) }.play(model);
                }
                all
            }).collect();
            let mean = all.iter().sum::<f32>() / all.len() as f32;
            let sd = (all.iter().map(|x| (x - mean) * (x - mean)).sum::<f32>() / all.len() as f32).sqrt();
            eprint!("{:.2} +- {:.2}", 100.0 * mean, 100.0 * sd / (all.len() as f32).sqrt());
        }
        if let Ok(path) = std::env::var("REF") {
            use crate::engine::*;
            use rayon::prelude::*;
            let (g, data) = (&games[0], std::fs::read(path).unwrap());
            let reference = ChoppaLearner.open(&mut OpenContext::new(g, g, aim, &data))?;
            let own = ChoppaLearner.open(&mut OpenContext::new(g, g, aim, &policy::pack(&networks[0])))?;
            let all: Vec<[f64; 11]> = (0..400u64).into_par_iter().map(|i| {
                let (mut s, mut t, mut stream, mut a, mut list, mut r) = (g.start(), 0, Stream::new(i), None, vec![], [0.0; 11]);
                loop { a = Some(match step(&**g, &mut s, &mut t, a, |_, _| {}) {
                    Node::Over(_) => return r,
                    Node::Chance(c) => Answer::Luck(c.sample(&mut stream)),
                    Node::Decision(seat, decision) => {
                        let at = Point { state: s, turns: t, seat, decision };
                        let c = own.choose(&**g, &at, &mut list).unwrap();
                        let b = reference.choose(&**g, &at, &mut list).unwrap();
                        if b != c { let v = reference.appraise(&**g, &at, &[b, c]).unwrap(); r[decision as usize] += v[0] - v[1]; }
                        Answer::Choice(c)
                    }
                }) }
            }).collect();
            let m = |k: usize| all.iter().map(|x| x[k]).sum::<f64>() / 4.0;
            eprint!(" regret {:.2} (keep {:.2} search {:.2} march {:.2} heal {:.2} avoid {:.2} ammo {:.2} combat {:.2}) ", (0..11).map(m).sum::<f64>(), m(0), m(2), m(3), m(4), m(5), m(6), m(7));
        }
        Ok(LearnedPolicy::new(policy::pack(&networks[0]), steps))
    }
}

impl Learner<Choppa> for ChoppaLearner {
    fn learn(&self, games: &[Arc<Choppa>], aim: Aim, context: &mut SolveContext) -> Result<LearnedPolicy> {
        Self::train((None, None), games, aim, context)
    }

    fn learn_from(
        &self,
        start: &OpenContext<Choppa>,
        games: &[Arc<Choppa>],
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        let same_ground = start.solved_for.check_same_ground(&games[0]);
        let origin = match policy::unpack(start)? {
            Some(mut network) => {
                if same_ground.is_err() {
                    network.resize_inputs(COMMON_ROWS);
                }
                (Some(network), None)
            }
            None if context.is_for_any_rules => {
                return Err(Error::refusal("it is a kind of network that plays only its own zones"));
            }
            None => (None, Some(same_ground.and_then(|()| TableNetwork::open(start.solved_for, start.aim, start.data))?)),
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
