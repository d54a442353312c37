//! `learn` for any game: self-play against a pool of opponents, from each seat's view alone.

mod brain;
mod encoding;
mod policy;
mod samples;

use std::sync::Arc;

use super::context::SolveContext;
use super::features::FeatureHook;
use super::net::{Course, Network, Stage, Trainer, train};
use super::objective::{Aim, RewardModel};
use super::solvers::{LearnedPolicy, Learner, OpenContext};
use crate::engine::{Answer, Cancel, MAX_SEATS, Node, Outcome, Stream, WHOLE_WIN};
use crate::input::Result;
use crate::policy::{Oracle, Player, Scripted, Strategy};
use crate::run::Measured;
use brain::{ADVANTAGE, Brain};
use encoding::{Description, Encoder, Encoding};
use policy::LearnedPlayer;
use samples::{Footprint, Samples, draw};

/// Each part of a step plays whole games until it has this many samples.
const SAMPLES_IN_PART: usize = 1000;
/// A game with more decisions than this is given up, which bounds the memory that its samples take.
const MAX_DECISIONS: usize = 4000;
/// The variables' usual sizes are taken from this many decisions.
const DECISIONS_SURVEYED: usize = 20_000;
/// The shares of games against the pool's policies, and against past copies. The rest are against itself.
const AGAINST_POOL: f64 = 0.4;
const AGAINST_PAST: f64 = 0.2;
/// As a part of an even share. At the whole of one, two careful sides learn to wait for ever.
const WORTH_OF_CUT_OFF: f32 = 0.3;

pub(crate) struct SelfPlay<G: Scripted> {
    pub hook: Option<FeatureHook<G>>,
    /// For each game that is to be learned, the fixed policies of the pool. There is at least one.
    pub pools: Vec<Vec<Strategy<G>>>,
    /// Whether it plays those alone, and so learns to exploit them.
    pub is_exploiting: bool,
}

struct Lessons<'a, G: Scripted> {
    learner: &'a SelfPlay<G>,
    games: &'a [Arc<G>],
    encoders: Vec<Encoder<G>>,
    aim: Aim,
    unit: f32,
}

/// Who plays the seats besides the learner's own.
enum Rival<'a, G: Scripted> {
    Itself,
    Past(&'a Network),
    Fixed(Vec<Player<'a, G>>),
}

impl<G: Scripted + Measured> Lessons<'_, G> {
    fn rival<'a>(&'a self, game: usize, past: &'a [Network], stream: &mut Stream) -> Rival<'a, G> {
        let (pool, seats) = (&self.learner.pools[game], self.games[game].seats());
        if seats == 1 {
            Rival::Itself
        } else if self.learner.is_exploiting || stream.happens(AGAINST_POOL) {
            let strategy = &pool[stream.pick(pool.len() as u32) as usize];
            let player = |_| {
                let mut player = Player::new(strategy);
                player.begin_game(Stream::new(stream.pick(u32::MAX).into()));
                player
            };
            Rival::Fixed((0..seats).map(player).collect())
        } else if stream.happens(AGAINST_PAST / (1.0 - AGAINST_POOL)) {
            Rival::Past(&past[stream.pick(past.len() as u32) as usize])
        } else {
            Rival::Itself
        }
    }

    /// Gives the number of decisions in it.
    fn play_game(
        &self,
        players: &[Network],
        stage: Stage,
        stream: &mut Stream,
        samples: &mut Samples,
    ) -> Result<usize> {
        let number = stream.pick(self.games.len() as u32) as usize;
        let (game, (networks, past)) = (&*self.games[number], players.split_at(2));
        let (own_seat, mut rival) =
            (stream.pick(game.seats() as u32) as usize, self.rival(number, past, stream));
        let (mut rewards, mut state, mut turns) =
            (RewardModel::new(game, self.aim), game.start(), 0);
        let mut trails: [Vec<Footprint>; MAX_SEATS] = Default::default();
        let (mut description, mut choices, mut advantages, mut chances) =
            (Description::default(), vec![], vec![], vec![]);
        let (mut answer, mut earned, mut decisions, mut outcome) = (None, 0.0, 0, None);
        while decisions < MAX_DECISIONS {
            let turns_before = turns;
            let (node, reward) = rewards.step(&mut state, &mut turns, answer);
            earned += reward as f32 / self.unit;
            if turns > turns_before {
                Cancel::check_thread()?;
            }
            let (seat, decision) = match node {
                Node::Over(ending) => {
                    outcome = Some(ending);
                    break;
                }
                Node::Chance(chance) => {
                    answer = Some(Answer::Luck(chance.sample(stream)));
                    continue;
                }
                Node::Decision(seat, decision) => (seat, decision),
            };
            decisions += 1;
            let past = match &mut rival {
                Rival::Fixed(players) if seat != own_seat => {
                    answer = Some(Answer::Choice(
                        players[seat].choose(game, &state, (seat, decision), turns)?.0,
                    ));
                    continue;
                }
                Rival::Past(network) if seat != own_seat => Some(*network),
                _ => None,
            };
            let view = game.view(&state, seat);
            game.list_choices(view, decision, &mut choices);
            self.encoders[number].describe(
                (game, view, turns),
                (decision, &choices),
                &mut description,
            );
            description.advantages(past.unwrap_or(&networks[ADVANTAGE]), &mut advantages);
            let chosen = if past.is_some() {
                draw(&advantages, stage, stream, &mut chances)
            } else {
                let (chosen, footprint) = samples.choose(
                    (&description, &advantages),
                    (networks, self.aim, earned),
                    stage,
                    stream,
                );
                trails[seat].push(footprint);
                chosen
            };
            answer = Some(Answer::Choice(choices[chosen]));
        }
        for (seat, trail) in trails.iter().enumerate().take(game.seats()) {
            let result = outcome.map(|outcome| match game.seats() {
                1 => earned,
                seats if outcome == Outcome::CutOff => WORTH_OF_CUT_OFF / seats as f32,
                seats => outcome.worth(seat, seats) as f32 / WHOLE_WIN as f32,
            });
            samples.set_targets(trail, result);
        }
        Ok(decisions)
    }
}

impl<G: Scripted + Measured> Course for Lessons<'_, G> {
    type Samples = Samples;
    const PAST_COPIES: usize = 4;

    fn play(&self, players: &[Network], stage: Stage, mut stream: Stream) -> Result<Samples> {
        let (mut samples, mut work) = (Samples::default(), 0);
        // A game may ask the learner nothing.
        while samples.len() < SAMPLES_IN_PART && work < MAX_SEATS * SAMPLES_IN_PART {
            work += 1 + self.play_game(players, stage, &mut stream, &mut samples)?;
        }
        Ok(samples)
    }

    fn teach(&self, trainers: &mut [Trainer], parts: &[Samples], stage: Stage) {
        samples::teach(trainers, parts, self.aim, stage);
    }
}

impl<G: Scripted + Measured> SelfPlay<G> {
    /// For opening policies, which needs no pool.
    pub const fn of(hook: Option<FeatureHook<G>>) -> Self {
        Self { hook, pools: Vec::new(), is_exploiting: false }
    }

    /// Untrained networks, with inputs scaled to what the pool's first policy meets when it often slips.
    fn new_brain(&self, game: &G, aim: Aim, seed: u64) -> Result<Brain> {
        let (vocabulary, mut stream) = (game.vocabulary(), Stream::new(seed));
        let (mut seen, mut choices) = (vec![Vec::new(); vocabulary.variables.len()], Vec::new());
        let (mut player, mut rewards) =
            (Player::new(&self.pools[0][0]), RewardModel::new(game, aim));
        let (mut work, mut games, mut sizes) = (0, 0.0, 0.0);
        while work < DECISIONS_SURVEYED {
            let (mut state, mut turns, mut answer, mut earned) = (game.start(), 0, None, 0.0);
            let (slips, last) = (if stream.happens(0.5) { 0.3 } else { 0.0 }, work + MAX_DECISIONS);
            player.begin_game(stream.clone());
            while work < last {
                let (node, reward) = rewards.step(&mut state, &mut turns, answer);
                earned += reward;
                Cancel::check_thread()?;
                answer = Some(match node {
                    Node::Over(_) => break,
                    Node::Chance(chance) => Answer::Luck(chance.sample(&mut stream)),
                    Node::Decision(seat, decision) => {
                        let view = game.view(&state, seat);
                        let drawn = game.random_choice(view, decision, &mut stream, &mut choices);
                        let is_option = vocabulary.decisions[decision.into()]
                            .actions
                            .iter()
                            .all(|(_, named)| *named != drawn);
                        for (variable, seen) in vocabulary.variables.iter().zip(&mut seen) {
                            if variable.decisions.contains(&decision)
                                && (is_option || !variable.is_of_option())
                            {
                                seen.push(variable.value(game, view, Some(drawn)));
                            }
                        }
                        work += 1;
                        let own = player.choose(game, &state, (seat, decision), turns)?.0;
                        Answer::Choice(if stream.happens(slips) { drawn } else { own })
                    }
                });
            }
            (work, games, sizes) = (work + 1, games + 1.0, sizes + f64::abs(earned));
        }
        let unit = if matches!(aim, Aim::Total(_)) && sizes > 0.0 {
            (sizes / games / 2.0) as f32
        } else {
            1.0
        };
        let encoding = Encoding::new(&vocabulary, &seen, self.hook);
        let networks = [0; 2].map(|_| Network::random(&encoding.first_sizes(), &mut stream)).into();
        Ok(Brain { encoding, unit, networks })
    }

    fn train(
        &self,
        brain: Brain,
        games: &[Arc<G>],
        aim: Aim,
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        let encoders = games.iter().map(|game| Encoder::new(&brain.encoding, &**game, self.hook));
        let lessons = Lessons {
            learner: self,
            games,
            encoders: encoders.collect::<Result<_>>()?,
            aim,
            unit: brain.unit,
        };
        let (networks, steps) = train(&lessons, brain.networks, context)?;
        Ok(LearnedPolicy::new(Brain { networks, ..brain }.pack(), steps))
    }
}

impl<G: Scripted + Measured> Learner<G> for SelfPlay<G> {
    fn learn(
        &self,
        games: &[Arc<G>],
        aim: Aim,
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        self.train(self.new_brain(&games[0], aim, context.seed)?, games, aim, context)
    }

    fn learn_from(
        &self,
        start: &OpenContext<G>,
        games: &[Arc<G>],
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        self.train(Brain::unpack(start.data)?, games, start.aim, context)
    }

    fn open(&self, stored: &mut OpenContext<G>) -> Result<Arc<dyn Oracle<G>>> {
        let brain = Brain::unpack(stored.data)?;
        let encoder = Encoder::new(&brain.encoding, stored.played, self.hook)?;
        Ok(Arc::new(LearnedPlayer { brain, encoder, aim: stored.aim }))
    }
}
