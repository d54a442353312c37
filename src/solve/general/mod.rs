//! The exact solver for any solo or two-sided game with nothing hidden but the future.
//!
//! Every position that play can reach goes into a graph. Each sweep over it allows one more turn,
//! so the values are those of the game with its own turn limit, cycles and all. Where the best
//! choices depend on the turns that are left, the policy keeps the values of every sweep.

mod explorer;
mod graph;
mod keys;
mod outlook;
mod table;

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};

use super::objective::check_solvable;
use super::{Aim, Budget, Cost, Exact, ExactSolver, Packer, SolveContext, TurnLimit, Unpacker};
use crate::engine::{Answer, Game, Node, Stream, step};
use crate::input::{Error, Result};
use crate::policy::Oracle;
use crate::run::Measured;
use explorer::explore;
use graph::{DISCOUNT, Graph};
use outlook::{Outlook, outlook};
use table::{Layers, Table};

const TOLERANCE: f64 = 1e-9;

/// A policy that ignores the turn limit may miss the value by this share of it.
const MAX_SHORTFALL: f64 = 1e-8;
/// Values for each number of turns left are kept even without need, if they take no more than this.
const MAX_SPARE_LAYER_BYTES: f64 = 5e7;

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

    fn cost(&self, game: &G, _: Aim, budget: &Budget) -> Result<Cost> {
        check_solvable(game)?;
        Ok(cost_of(
            self.positions
                .map_or_else(|| sampled_positions(game, budget), |positions| positions(game)),
        ))
    }

    fn solve(&self, game: &G, aim: Aim, context: &mut SolveContext) -> Result<Exact> {
        let mut graph = explore(game, aim, context)?;
        let at_limit = graph.link_values();
        let mut sweeps = Sweeps::begin(&mut graph, context)?;
        let policy = sweeps.settle(&mut graph, context).and_then(|()| {
            let value = graph.value();
            Ok((value, choose_policy(&mut graph, &sweeps, &at_limit, context)?))
        });
        let (value, (layers, earned)) = policy
            .or_else(|error| context.checkpoint(1.0, || sweeps.pack(&graph)).and(Err(error)))?;
        Ok(Exact {
            value,
            error: sweeps.error(&graph).max((value - earned.value).abs()),
            states: graph.positions as u64,
            turn_limit: TurnLimit::Counted(earned.endings),
            data: Table::pack(game, graph, layers),
        })
    }

    fn open(&self, own: &Arc<G>, _: &G, aim: Aim, data: &[u8]) -> Result<Arc<dyn Oracle<G>>> {
        let table = match Table::unpack(&**own, aim, data)? {
            Some(table) => table,
            None => {
                let again = self.solve(own, aim, &mut SolveContext::unwatched())?;
                Table::unpack(&**own, aim, &again.data)?.ok_or_else(Unpacker::misfit)?
            }
        };
        Ok(Arc::new(table))
    }
}

/// How far the sweeps have got.
struct Sweeps {
    count: u32,
    /// No sweep can move a value further than the one before it did, so the last change times the
    /// remaining turns bounds all that they could add.
    unsettled: f64,
    link_values: Vec<f64>,
}

impl Sweeps {
    /// From the saved work, if that is of this graph.
    fn begin(graph: &mut Graph, context: &SolveContext) -> Result<Self> {
        let mut sweeps =
            Self { count: 0, unsettled: f64::INFINITY, link_values: graph.link_values() };
        if let Some(mut saved) = context.saved.as_deref().map(Unpacker)
            && saved.list::<u64>()? == shape(graph)
        {
            (sweeps.unsettled, sweeps.count) = (saved.list_of(1)?[0], saved.list_of(1)?[0]);
            sweeps.link_values = saved.list_of(sweeps.link_values.len())?;
            graph.set_link_values(&sweeps.link_values);
        }
        Ok(sweeps)
    }

    fn pack(&self, graph: &Graph) -> Vec<u8> {
        let head = Packer::default().with(&shape(graph)).with(&[self.unsettled]);
        head.with(&[self.count]).with(&self.link_values).0
    }

    fn settle(&mut self, graph: &mut Graph, context: &mut SolveContext) -> Result<()> {
        while self.count < graph.turn_limit && self.unsettled > TOLERANCE {
            graph.evaluate(context)?;
            self.count += 1;
            self.unsettled = graph.allow_another_turn() * f64::from(graph.turn_limit - self.count);
            self.link_values = graph.link_values();
            let done = (1.0 - (self.unsettled / TOLERANCE).log10() / 12.0).clamp(0.0, 1.0);
            context.checkpoint(0.5 + done / 2.0, || self.pack(graph))?;
        }
        graph.evaluate(context)
    }

    /// A bound on the error of the graph's values.
    fn error(&self, graph: &Graph) -> f64 {
        let largest = graph.values.iter().fold(1.0, |largest: f64, value| largest.max(value.abs()));
        self.unsettled + 2.0 * DISCOUNT * f64::from(graph.turn_limit) * largest
    }
}

fn shape(graph: &Graph) -> [u64; 3] {
    [graph.positions, graph.values.len(), graph.turns.len()].map(|count| count as u64)
}

/// The layers of a policy that must watch the turn limit, and what the policy earns with or
/// without them. `at_limit` are the links' values when no turn may begin.
fn choose_policy(
    graph: &mut Graph,
    sweeps: &Sweeps,
    at_limit: &[f64],
    context: &SolveContext,
) -> Result<(Option<Layers>, Outlook)> {
    let (value, rows) = (graph.value(), sweeps.count as usize + 1);
    // The layers are held twice, as numbers and as the bytes of their file.
    let layer_bytes = 2.0 * size_of::<f32>() as f64 * rows as f64 * graph.chosen.len() as f64;
    let cost = Cost { bytes: graph.peak_bytes + layer_bytes, ..cost_of(graph.positions as f64) };
    let fits = cost.bytes <= context.budget.bytes;
    // Values that settle only near the limit depend on the turn, and an opponent could make use of that.
    let is_limit_near = sweeps.count > graph.turn_limit / 2;
    if !is_limit_near || (graph.seats == 1 && (!fits || layer_bytes > MAX_SPARE_LAYER_BYTES)) {
        let earned = outlook(graph, None, context)?;
        let allowed = sweeps.error(graph).max(MAX_SHORTFALL * value.abs());
        if (value - earned.value).abs() <= allowed {
            return Ok((None, earned));
        }
    }
    if !fits {
        return Err(Error::refusal(format!(
            "the best play depends on the turns that are left, and a policy that counts them needs {cost}"
        )));
    }
    graph.set_link_values(at_limit);
    let (layers, mut columns) = (record_layers(graph, rows, context)?, vec![0; graph.nodes.len()]);
    graph.chosen.iter().zip(0..).for_each(|(&(_, node), column)| columns[node as usize] = column);
    let clocked = |node: u32, turns_left| layers.get(columns[node as usize], turns_left);
    let earned = outlook(graph, Some(&clocked), context)?;
    Ok((Some(layers), earned))
}

fn record_layers(graph: &mut Graph, rows: usize, context: &SolveContext) -> Result<Layers> {
    let columns = graph.chosen.len();
    let mut values = Vec::with_capacity(rows * columns);
    for _ in 0..rows {
        graph.evaluate(context)?;
        values.extend(graph.chosen.iter().map(|&(_, node)| graph.values[node as usize] as f32));
        graph.allow_another_turn();
    }
    Ok(Layers { columns, values })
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
fn sampled_positions<G: Game>(game: &G, budget: &Budget) -> f64 {
    let affordable = (budget.bytes / BYTES_PER_STATE).min(budget.seconds / SECONDS_PER_STATE / 4.0);
    let wanted = affordable.clamp(1e3, 1e6) as u32;
    let (mut seen, mut stream, mut samples) = (HashMap::<u64, u32>::new(), Stream::new(0), 0);
    while samples < wanted {
        samples += 1;
        wander(game, &mut stream, |state| {
            *seen.entry(state_key(state, 0)).or_default() += 1;
            samples += 1;
            samples < wanted
        });
    }
    let [once, twice] =
        [1, 2].map(|times| seen.values().filter(|&&count| count == times).count() as f64);
    seen.len() as f64 + once * once / (2.0 * (twice + 1.0))
}
