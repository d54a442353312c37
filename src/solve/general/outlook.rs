//! What a policy earns, and how its games end, by following all of its games at once.

use foldhash::HashMap;

use super::best_play::{ClockedValue, as_played, best_edge};
use super::graph::{BATCHES_BETWEEN_CHECKS, Batch, Graph, Kind, MAX_CYCLES};
use crate::engine::{Outcome, WHOLE_WIN};
use crate::input::Result;
use crate::solve::context::SolveContext;
use crate::solve::endings::Endings;

/// Games are followed until the chance that one is still going on is less than this.
const MIN_CHANCE_IN_PLAY: f64 = 1e-13;
/// A cycle within a turn is gone round until the chance of coming round again is less than this.
const MIN_CHANCE_IN_CYCLE: f64 = 1e-20;

pub(super) struct Outlook {
    pub value: f64,
    pub endings: Endings,
}

/// The games in play, all on the same turn.
struct Flow<'a> {
    graph: &'a Graph,
    clocked: Option<ClockedValue<'a>>,
    turns: u32,
    /// For each node, the chance that a game is waiting there.
    chances: Vec<f64>,
    outlook: Outlook,
}

/// Every seat takes the first of its best choices, as the solution's table does: by `clocked`, or
/// else by the graph's present values.
pub(super) fn outlook(
    graph: &Graph,
    clocked: Option<ClockedValue>,
    context: &SolveContext,
) -> Result<Outlook> {
    let as_played = clocked.is_none().then(|| as_played(graph, context)).transpose()?;
    let graph = as_played.as_ref().unwrap_or(graph);
    let endings = Endings { wins: vec![0.0; graph.seats], draws: 0.0, cut_off: 0.0, games: None };
    let (chances, outlook) =
        (vec![0.0; graph.nodes.len()], Outlook { value: graph.start.1, endings });
    let mut flow = Flow { graph, clocked, turns: 0, chances, outlook };
    flow.chances[graph.start.0 as usize] = 1.0;
    loop {
        flow.play_turn(context)?;
        if flow.begin_turn() < MIN_CHANCE_IN_PLAY {
            return Ok(flow.outlook);
        }
    }
}

impl Flow<'_> {
    /// Moves every game on, to an ending or to the start of its next turn.
    fn play_turn(&mut self, context: &SolveContext) -> Result<()> {
        let (graph, mut rounds) = (self.graph, HashMap::<u32, u32>::default());
        let (mut left, mut visits) = (graph.batches.len(), 0_usize);
        while let Some(&batch) = graph.batches[..left].last() {
            if visits.is_multiple_of(BATCHES_BETWEEN_CHECKS) {
                context.check()?;
            }
            (left, visits) = (left - 1, visits + 1);
            match batch.kind {
                Kind::Link(_) | Kind::Ending(_) => self.end_games(batch),
                Kind::Chance(list) => self.roll(batch, &graph.chances[list as usize]),
                Kind::Highest | Kind::Lowest => self.choose(batch),
                Kind::StandIn(index) => {
                    let chance = std::mem::take(&mut self.chances[batch.first as usize]);
                    if chance < MIN_CHANCE_IN_CYCLE {
                        continue;
                    }
                    let (stand_in, round) = (&graph.stand_ins[index as usize], rounds.entry(index));
                    if *round.and_modify(|round| *round += 1).or_default() > MAX_CYCLES {
                        self.end(Outcome::CutOff, chance, stand_in.if_cut_off);
                    } else {
                        self.chances[stand_in.position as usize] += chance;
                        let later = graph.batches[left..].iter();
                        left += later.take_while(|batch| batch.first <= stand_in.position).count();
                    }
                }
                Kind::Cycle(_) => {}
            }
        }
        Ok(())
    }

    /// Games at a link wait there for the next turn.
    fn end_games(&mut self, batch: Batch) {
        for node in batch.nodes() {
            if self.chances[node] > 0.0
                && let Kind::Ending(outcome) = self.graph.nodes[node].0
            {
                let chance = std::mem::take(&mut self.chances[node]);
                self.end(outcome, chance, self.graph.values[node]);
            }
        }
    }

    fn roll(&mut self, batch: Batch, shares: &[f64]) {
        let (graph, first_edge) = (self.graph, batch.first_edge as usize);
        let (earlier, own) = self.chances[..batch.end as usize].split_at_mut(batch.first as usize);
        for (place, chance) in own.iter_mut().enumerate().filter(|(_, chance)| **chance > 0.0) {
            let (chance, start) = (std::mem::take(chance), first_edge + place * shares.len());
            let edges = start..start + shares.len();
            for (&to, share) in graph.edges[edges.clone()].iter().zip(shares) {
                earlier[to as usize] += chance * share;
            }
            for (&reward, share) in graph.rewards.get(edges).unwrap_or_default().iter().zip(shares)
            {
                self.outlook.value += chance * share * f64::from(reward);
            }
        }
    }

    fn choose(&mut self, batch: Batch) {
        let graph = self.graph;
        let clock = self.clocked.map(|value| (value, graph.turn_limit - self.turns));
        for node in batch.nodes() {
            if self.chances[node] > 0.0 {
                let (chance, edge) =
                    (std::mem::take(&mut self.chances[node]), best_edge(graph, node, clock));
                self.chances[graph.edges[edge] as usize] += chance;
                self.outlook.value += chance * graph.reward(edge);
            }
        }
    }

    /// Begins the next turn or cuts the games off, and gives the chance that one is still in play.
    fn begin_turn(&mut self) -> f64 {
        let links = &self.graph.turns;
        let waiting: Vec<f64> = links
            .iter()
            .map(|link| std::mem::take(&mut self.chances[link.node as usize]))
            .collect();
        if self.turns == self.graph.turn_limit {
            for (link, chance) in links.iter().zip(waiting) {
                self.end(Outcome::CutOff, chance, link.if_cut_off);
            }
            return 0.0;
        }
        self.turns += 1;
        for (link, chance) in links.iter().zip(&waiting) {
            self.chances[link.position as usize] += chance;
        }
        waiting.iter().sum()
    }

    fn end(&mut self, outcome: Outcome, chance: f64, value: f64) {
        let endings = &mut self.outlook.endings;
        for (seat, wins) in endings.wins.iter_mut().enumerate() {
            *wins += chance * f64::from(outcome.wins(seat)) / f64::from(WHOLE_WIN);
        }
        endings.draws += chance * f64::from(outcome == Outcome::Draw);
        endings.cut_off += chance * f64::from(outcome == Outcome::CutOff);
        self.outlook.value += chance * value;
    }
}
