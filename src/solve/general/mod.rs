//! The exact solver for any solo or two-sided game with nothing hidden but the future.
//!
//! Every position that play can reach goes into a graph. Each sweep over it allows one more turn,
//! so the values are those of the game with its own turn limit, cycles and all. Where the best
//! choices depend on the turns that are left, the policy keeps the values of every sweep.

mod arrange;
mod best_play;
mod encoding;
mod explorer;
mod graph;
mod keys;
mod outlook;
mod size;
mod sweeps;
mod table;
mod walk;

use std::sync::Arc;

use super::context::{Budget, Cost, SolveContext};
use super::objective::{Aim, check_solvable};
use super::packing::Unpacker;
use super::solvers::{ExactSolution, ExactSolver, OpenContext, TurnLimit};
use crate::data::Warning;
use crate::input::{Error, Result};
use crate::policy::Oracle;
use crate::run::Measured;
use arrange::arrange;
pub(crate) use encoding::is_keyed_by_hash;
use encoding::{decode, encode};
use explorer::explore;
use graph::Graph;
use outlook::{Outlook, outlook};
use size::{cost_of, sampled_positions};
use sweeps::Sweeps;
use table::{Layers, ValueTable};

/// What `solution.json` and `--solver` call it.
pub(crate) const NAME: &str = "general";

/// A policy that ignores the turn limit may miss the value by this share of it.
const MAX_SHORTFALL: f64 = 1e-8;
/// When the turn limit is near, values for each number of turns left are always kept if they take no more than this.
const MAX_SPARE_LAYER_BYTES: f64 = 5e7;

pub(crate) struct General<G> {
    /// The game's own estimate of its positions.
    pub positions: Option<fn(&G) -> f64>,
}

impl<G: Measured> ExactSolver<G> for General<G> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cost(&self, game: &G, aim: Aim, budget: &Budget) -> Result<Cost> {
        check_solvable(game)?;
        Ok(cost_of(
            self.positions
                .map_or_else(|| sampled_positions(game, aim, budget), |positions| positions(game)),
        ))
    }

    fn solve(&self, game: &G, aim: Aim, context: &mut SolveContext) -> Result<ExactSolution> {
        let mut graph = explore(game, aim, context)?;
        arrange(&mut graph, context)?;
        let at_limit = graph.link_values();
        let mut sweeps = Sweeps::begin(&mut graph, context)?;
        let policy = sweeps.settle(&mut graph, context).and_then(|()| {
            let value = graph.value();
            Ok((value, choose_policy(&mut graph, &sweeps, &at_limit, context)?))
        });
        let (value, (layers, earned)) = policy
            .or_else(|error| context.checkpoint(1.0, || sweeps.pack(&graph)).and(Err(error)))?;
        Ok(ExactSolution {
            value,
            error: sweeps.error(&graph).max((value - earned.value).abs()),
            states: graph.positions as u64,
            turn_limit: match aim.keeps_endings(game) {
                true => TurnLimit::Counted(earned.endings),
                false => TurnLimit::CutOffs(earned.endings.cut_off),
            },
            data: encode(game, aim, graph, layers),
        })
    }

    fn open(&self, stored: &mut OpenContext<G>) -> Result<Arc<dyn Oracle<G>>> {
        let (game, aim) = (&**stored.solved_for, stored.aim);
        if let Some(values) = decode(game, aim, stored.data)? {
            return Ok(Arc::new(ValueTable { aim, values }));
        }
        let cause = if is_keyed_by_hash(stored.data) {
            "it is in the old encoding, and this build hashes positions differently"
        } else {
            "the game's code no longer reaches the positions that it was stored with"
        };
        let text = format!(
            "had to be solved again, because {cause}; to store the result, repeat the command in its solution.json with --force"
        );
        stored.warn(Warning::new("solved_again", text));
        let again = self.solve(game, aim, &mut SolveContext::unlimited())?;
        let values = decode(game, aim, &again.data)?.ok_or_else(Unpacker::misfit)?;
        Ok(Arc::new(ValueTable { aim, values }))
    }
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
