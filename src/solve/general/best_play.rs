//! The choices that a solution makes, and the part of the graph that they lead to.

use super::graph::{Batch, Graph, Kind, Link};
use crate::input::Result;
use crate::policy::first_best;
use crate::solve::context::SolveContext;

/// The values of a policy that watches the turn limit, by node and by the turns that may still begin.
pub(super) type ClockedValue<'a> = &'a dyn Fn(u32, u32) -> f64;

/// Such values, and the turns that may still begin now.
type Clock<'a> = Option<(ClockedValue<'a>, u32)>;

const UNREACHED: u32 = u32::MAX;
const NODES_BETWEEN_CHECKS: usize = 1 << 16;

/// The first of a decision's best choices: by the clock, or else by the graph's present values.
pub(super) fn best_edge(graph: &Graph, node: usize, clock: Clock) -> usize {
    let (edges, is_first_seat) =
        (graph.edges_of(node), matches!(graph.nodes[node].0, Kind::Highest));
    let own = |worth: f64| if is_first_seat { worth } else { 1.0 - worth };
    edges.start + first_best(edges.map(|edge| own(worth(graph, edge, clock))))
}

fn worth(graph: &Graph, edge: usize, mut clock: Clock) -> f64 {
    let mut node = graph.edges[edge];
    let value = loop {
        node = match (graph.nodes[node as usize].0, clock) {
            (Kind::Link(link), Some((_, 0))) => break graph.turns[link as usize].if_cut_off,
            (Kind::Link(link), _) => {
                clock = clock.map(|(value, turns_left)| (value, turns_left - 1));
                graph.turns[link as usize].position
            }
            (Kind::StandIn(index), _) => graph.stand_ins[index as usize].position,
            (Kind::Ending(_), _) | (_, None) => break graph.values[node as usize],
            (_, Some((value, turns_left))) => break value(node, turns_left),
        };
    };
    graph.reward(edge) + value
}

/// The edges that play without a clock can take from a node.
fn played_edges(graph: &Graph, node: usize) -> std::ops::Range<usize> {
    if !matches!(graph.nodes[node].0, Kind::Highest | Kind::Lowest) {
        return graph.edges_of(node);
    }
    let best = best_edge(graph, node, None);
    best..best + 1
}

/// The nodes that such play reaches, numbered in their order. The others are [`UNREACHED`].
fn numbers_of_reached(graph: &Graph, context: &SolveContext) -> Result<Vec<u32>> {
    let (mut numbers, mut waiting) = (vec![UNREACHED; graph.nodes.len()], vec![graph.start.0]);
    let mut visits = 0_usize;
    while let Some(node) = waiting.pop().map(|node| node as usize) {
        if std::mem::replace(&mut numbers[node], 0) != UNREACHED {
            continue;
        }
        visits += 1;
        if visits.is_multiple_of(NODES_BETWEEN_CHECKS) {
            context.check()?;
        }
        match graph.nodes[node].0 {
            Kind::Link(link) => waiting.push(graph.turns[link as usize].position),
            Kind::StandIn(index) => waiting.push(graph.stand_ins[index as usize].position),
            _ => waiting.extend(&graph.edges[played_edges(graph, node)]),
        }
    }
    let reached = numbers.iter_mut().filter(|number| **number != UNREACHED);
    reached.zip(0..).for_each(|(number, next)| *number = next);
    Ok(numbers)
}

/// What is left of the graph when every decision is made without a clock. Each decision becomes a
/// chance that is certain. The result can be followed, but not evaluated: it has no ends of cycles.
pub(super) fn as_played(graph: &Graph, context: &SolveContext) -> Result<Graph> {
    let numbers = numbers_of_reached(graph, context)?;
    let certain = Kind::Chance(graph.chances.len() as u32);
    let mut played = Graph {
        seats: graph.seats,
        turn_limit: graph.turn_limit,
        chances: [&graph.chances[..], &[vec![1.0]]].concat(),
        start: (numbers[graph.start.0 as usize], graph.start.1),
        ..Graph::default()
    };
    let copy = |link: &Link, links: &mut Vec<Link>| {
        let [node, position] = [link.node, link.position].map(|node| numbers[node as usize]);
        links.push(Link { node, position, ..*link });
        links.len() as u32 - 1
    };
    for batch in &graph.batches {
        let (first, first_edge) = (played.nodes.len(), played.edges.len());
        for node in batch.nodes().filter(|&node| numbers[node] != UNREACHED) {
            let kind = match graph.nodes[node].0 {
                Kind::Link(at) => Kind::Link(copy(&graph.turns[at as usize], &mut played.turns)),
                Kind::StandIn(at) => {
                    Kind::StandIn(copy(&graph.stand_ins[at as usize], &mut played.stand_ins))
                }
                Kind::Highest | Kind::Lowest => certain,
                other => other,
            };
            let edges = played_edges(graph, node);
            played.edges.extend(graph.edges[edges.clone()].iter().map(|&to| numbers[to as usize]));
            played.rewards.extend_from_slice(graph.rewards.get(edges).unwrap_or_default());
            played.nodes.push((kind, played.edges.len() as u32));
            played.values.push(graph.values[node]);
        }
        if let Some(&(kind, end_of_edges)) = played.nodes.get(first) {
            let (end, first_edge) = (played.nodes.len() as u32, first_edge as u32);
            let width = end_of_edges - first_edge;
            played.batches.push(Batch { kind, first: first as u32, end, first_edge, width });
        }
    }
    context.check().map(|()| played)
}
