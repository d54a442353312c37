//! Reorders a graph's nodes so that a sweep over them is fast.
//!
//! As they are found, most nodes need the value of the one just before, and their kinds alternate.
//! Sorted, they form batches of one shape that do not depend on each other, so the processor can
//! work on many at once and has no branch to guess.

use std::ops::Range;

use super::graph::{Batch, Graph, Kind};
use crate::input::Result;
use crate::solve::context::SolveContext;

/// Nodes move only within a window of so many, whose values stay in the processor's nearest cache.
const WINDOW: usize = 1 << 12;

/// Also fills in [`Graph::batches`].
pub(super) fn arrange(graph: &mut Graph, context: &SolveContext) -> Result<()> {
    let mut new_numbers = vec![0; graph.nodes.len()];
    let mut first = 0;
    while first < graph.nodes.len() {
        context.check()?;
        let free = (first..graph.nodes.len()).take(WINDOW).take_while(|&n| may_move(graph, n));
        let window = first..first + free.count().max(1);
        sort_window(graph, window.clone(), &mut new_numbers);
        first = window.end;
    }
    let links = graph.turns.iter_mut().chain(&mut graph.stand_ins);
    let mentions = (links.flat_map(|link| [&mut link.node, &mut link.position]))
        .chain(graph.chosen.iter_mut().map(|(_, node)| node))
        .chain([&mut graph.start.0]);
    mentions.for_each(|node| *node = new_numbers[*node as usize]);
    Ok(())
}

/// A cycle is the stretch from its stand-in to the position before its end, and must stay so.
fn may_move(graph: &Graph, node: usize) -> bool {
    !matches!(graph.nodes[node].0, Kind::StandIn(_) | Kind::Cycle(_))
        && !matches!(graph.nodes.get(node + 1), Some((Kind::Cycle(_), _)))
}

/// Nodes of one shape are worked out in the same way, from the same number of edges.
fn shape(kind: Kind, edges: usize) -> u64 {
    let (class, detail) = match kind {
        Kind::Ending(_) | Kind::Link(_) | Kind::StandIn(_) | Kind::Cycle(_) => (0, 0),
        Kind::Chance(list) => (1, list.into()),
        Kind::Highest => (2, edges as u64),
        Kind::Lowest => (3, edges as u64),
    };
    class << u32::BITS | detail
}

/// The window's nodes by height, then by shape, as `batch * WINDOW + place`. A node's height is the
/// length of its longest path within the window.
fn sorted_keys(graph: &Graph, window: Range<usize>) -> Vec<u64> {
    let mut heights: Vec<u64> = Vec::with_capacity(window.len());
    let key = |node: usize| {
        let edges = &graph.edges[graph.edges_of(node)];
        let within = edges.iter().filter_map(|&to| (to as usize).checked_sub(window.start));
        let height = within.map(|place| heights[place] + 1).max().unwrap_or(0);
        heights.push(height);
        let batch = height << (u32::BITS + 2) | shape(graph.nodes[node].0, edges.len());
        batch * WINDOW as u64 + (node - window.start) as u64
    };
    let mut keys: Vec<_> = window.clone().map(key).collect();
    keys.sort_unstable();
    keys
}

fn sort_window(graph: &mut Graph, window: Range<usize>, new_numbers: &mut [u32]) {
    let keys = sorted_keys(graph, window.clone());
    let first_edge = graph.edges_of(window.start).start;
    let (mut nodes, mut values) = (Vec::with_capacity(keys.len()), Vec::with_capacity(keys.len()));
    let (mut edges, mut rewards) = (Vec::new(), Vec::new());
    for batch in keys.chunk_by(|one, other| one / WINDOW as u64 == other / WINDOW as u64) {
        let (start, start_of_edges) = (nodes.len(), edges.len());
        for node in batch.iter().map(|&key| window.start + key as usize % WINDOW) {
            let own = graph.edges_of(node);
            new_numbers[node] = (window.start + nodes.len()) as u32;
            edges.extend(graph.edges[own.clone()].iter().map(|&to| new_numbers[to as usize]));
            rewards.extend_from_slice(graph.rewards.get(own).unwrap_or_default());
            nodes.push((graph.nodes[node].0, (first_edge + edges.len()) as u32));
            values.push(graph.values[node]);
        }
        graph.batches.push(Batch {
            kind: nodes[start].0,
            first: (window.start + start) as u32,
            end: (window.start + nodes.len()) as u32,
            first_edge: (first_edge + start_of_edges) as u32,
            width: ((edges.len() - start_of_edges) / batch.len()) as u32,
        });
    }
    graph.nodes[window.clone()].copy_from_slice(&nodes);
    graph.values[window].copy_from_slice(&values);
    graph.edges[first_edge..][..edges.len()].copy_from_slice(&edges);
    if !rewards.is_empty() {
        graph.rewards[first_edge..][..rewards.len()].copy_from_slice(&rewards);
    }
}
