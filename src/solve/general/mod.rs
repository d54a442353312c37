//! The exact solver for any solo or two-sided game with nothing hidden but the future.
//!
//! Every position that play can reach goes into a graph. Each sweep over it allows one more turn,
//! so the values are those of the game with its own turn limit, cycles and all.

mod explorer;
mod graph;
mod table;

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};

use super::objective::check_solvable;
use super::{Aim, Budget, Cost, Effort, Exact, ExactSolver, Packer, Unpacker};
use crate::engine::{Answer, Game, Node, Stream, step};
use crate::input::Result;
use crate::policy::Oracle;
use crate::run::Measured;
use explorer::explore;
use graph::{DISCOUNT, Graph};
use table::Table;

const TOLERANCE: f64 = 1e-9;

/// Measured on the shipped miniatures and Pig.
const BYTES_PER_STATE: f64 = 110.0;
const SECONDS_PER_STATE: f64 = 3e-6;

/// Positions are told apart by 64 bits. Two of ten million share them about once in 400,000 games.
fn state_key(state: &impl Hash, turns: u32) -> u64 {
    FixedState::default().hash_one((state, turns))
}

pub(crate) struct General<G> {
    /// The game's own estimate of its positions.
    pub positions: Option<fn(&G) -> f64>,
}

pub(super) fn cost_of(states: f64) -> Cost {
    Cost { states, bytes: states * BYTES_PER_STATE, seconds: states * SECONDS_PER_STATE }
}

impl<G: Measured> ExactSolver<G> for General<G> {
    fn name(&self) -> &'static str {
        "general"
    }

    fn cost(&self, game: &G, _: Aim, _: &Budget) -> Result<Cost> {
        check_solvable(game)?;
        Ok(cost_of(
            self.positions.map_or_else(|| sampled_positions(game), |positions| positions(game)),
        ))
    }

    fn solve(&self, game: &G, aim: Aim, effort: &mut Effort) -> Result<Exact> {
        let (limit, mut has_clock, mut caveat) = (game.turn_limit(), false, None);
        let mut graph = explore(game, aim, has_clock, effort)?;
        let (sweeps, mut error) = sweep(&mut graph, limit, effort)?;
        // Values that settle only near the limit depend on the turn, and then so does the best play.
        if sweeps > limit / 2 {
            has_clock = cost_of(graph.positions() as f64 * f64::from(limit)).fits(&effort.budget);
            if has_clock {
                graph = explore(game, aim, has_clock, effort)?;
                error = sweep(&mut graph, limit, effort)?.1;
            } else {
                caveat = Some("games can run near the turn limit, and the policy does not watch it; the value does".into());
            }
        }
        let (value, states) = (graph.value(), graph.positions() as u64);
        Ok(Exact {
            value,
            error,
            states,
            caveat,
            data: Table::pack(game, graph.into_choice_values(), has_clock),
        })
    }

    fn open(&self, own: &Arc<G>, _: &G, aim: Aim, data: &[u8]) -> Result<Arc<dyn Oracle<G>>> {
        let table = match Table::unpack(&**own, aim, data)? {
            Some(table) => table,
            None => {
                let again = self.solve(own, aim, &mut Effort::unwatched())?;
                Table::unpack(&**own, aim, &again.data)?.ok_or_else(Unpacker::misfit)?
            }
        };
        Ok(Arc::new(table))
    }
}

/// The sweeps made, and a bound on the error. No sweep can move a value further than the one
/// before it did, so the last change bounds all that the remaining turns could add.
fn sweep(graph: &mut Graph, limit: u32, effort: &mut Effort) -> Result<(u32, f64)> {
    let (mut sweeps, mut unsettled) = (0, f64::INFINITY);
    let shape = [graph.positions() as u64, graph.values.len() as u64];
    if let Some(saved) = &effort.saved {
        let mut saved = Unpacker(saved);
        if saved.list::<u64>()? == shape {
            unsettled = saved.list_of(1)?[0];
            (sweeps, graph.values) =
                (saved.list_of::<u32>(1)?[0], saved.list_of(graph.values.len())?);
        }
    }
    while sweeps < limit && unsettled > TOLERANCE {
        graph.evaluate();
        sweeps += 1;
        unsettled = graph.allow_another_turn() * f64::from(limit - sweeps);
        let done = (1.0 - (unsettled / TOLERANCE).log10() / 12.0).clamp(0.0, 1.0);
        effort.checkpoint(0.5 + done / 2.0, || {
            Packer::default().with(&shape).with(&[unsettled]).with(&[sweeps]).with(&graph.values).0
        })?;
    }
    graph.evaluate();
    let largest = graph.values.iter().fold(1.0, |largest: f64, value| largest.max(value.abs()));
    let unsettled = if sweeps == limit { 0.0 } else { unsettled };
    Ok((sweeps, unsettled + 2.0 * DISCOUNT * f64::from(limit) * largest))
}

/// Each request of a random game, for as long as `visit` asks for more.
fn wander<G: Game>(game: &G, stream: &mut Stream, mut visit: impl FnMut(&G::State) -> bool) {
    let (mut state, mut turns, mut answer, mut list) = (game.start(), 0, None, Vec::new());
    loop {
        answer = Some(match step(game, &mut state, &mut turns, answer, |_, _| {}) {
            Node::Over(_) => return,
            _ if !visit(&state) => return,
            Node::Chance(chance) => Answer::Luck(chance.sample(stream)),
            Node::Decision(seat, decision) => Answer::Choice(game.random_choice(
                game.view(&state, seat),
                decision,
                stream,
                &mut list,
            )),
        });
    }
}

/// Chao's estimate, from how often random play meets positions again. It errs low.
fn sampled_positions<G: Game>(game: &G) -> f64 {
    const SAMPLES: u32 = 1_000_000;
    let (mut seen, mut stream, mut samples) = (HashMap::<u64, u32>::new(), Stream::new(0), 0);
    while samples < SAMPLES {
        samples += 1;
        wander(game, &mut stream, |state| {
            *seen.entry(state_key(state, 0)).or_default() += 1;
            samples += 1;
            samples < SAMPLES
        });
    }
    let [once, twice] =
        [1, 2].map(|times| seen.values().filter(|&&count| count == times).count() as f64);
    seen.len() as f64 + once * once / (2.0 * (twice + 1.0))
}
