//! A game's positions in an order in which each, within a turn, comes after all that follow it.

use std::ops::Range;

use crate::engine::Outcome;
use crate::input::Result;
use crate::solve::context::SolveContext;

/// Each turn brings a value this much nearer to that of a cut-off, so that of two plans that
/// would otherwise tie, the one that ends the game is taken.
pub(super) const DISCOUNT: f64 = 1e-12;

/// A cycle within a turn is repeated until it changes by less than this share.
const CYCLE_TOLERANCE: f64 = 1e-15;
pub(super) const MAX_CYCLES: u32 = 100_000;

/// A pass over the graph looks this often at whether it has been cancelled.
pub(super) const BATCHES_BETWEEN_CHECKS: usize = 1 << 12;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Ending(Outcome),
    /// The start of a turn, with its place in [`Graph::turns`].
    Link(u32),
    /// A return to a position in the same turn, with its place in [`Graph::stand_ins`].
    StandIn(u32),
    /// With its place in [`Graph::chances`].
    Chance(u32),
    Highest,
    Lowest,
    /// Follows a position that leads back to itself through this stand-in.
    Cycle(u32),
}

/// A node that stands for a position, and has the value that this had when it was last worked out.
pub(super) struct Link {
    pub node: u32,
    pub position: u32,
    pub if_cut_off: f64,
}

/// Nodes that are worked out alike, and whose edges all lead to earlier batches.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    /// That of its first node. Those with no edges may be of several kinds.
    pub kind: Kind,
    pub first: u32,
    pub end: u32,
    pub first_edge: u32,
    /// How many edges each node has.
    pub width: u32,
}

impl Batch {
    #[inline]
    pub fn nodes(&self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

#[derive(Default)]
pub(super) struct Graph {
    pub seats: usize,
    pub turn_limit: u32,
    /// Each node's kind, and where its edges end.
    pub nodes: Vec<(Kind, u32)>,
    pub batches: Vec<Batch>,
    pub values: Vec<f64>,
    pub edges: Vec<u32>,
    /// For each edge, what is earned on it; empty if nothing ever is.
    pub rewards: Vec<f32>,
    pub chances: Vec<Vec<f64>>,
    pub turns: Vec<Link>,
    pub stand_ins: Vec<Link>,
    /// The first position, and what is earned before it.
    pub start: (u32, f64),
    pub positions: usize,
    /// The key and the node of each position that a choice leads to, in the order of the walk.
    pub chosen: Vec<(u64, u32)>,
    /// The most memory that building and using the graph takes.
    pub peak_bytes: f64,
}

impl Graph {
    #[inline]
    pub fn edges_of(&self, node: usize) -> Range<usize> {
        let first = node.checked_sub(1).map_or(0, |before| self.nodes[before].1);
        first as usize..self.nodes[node].1 as usize
    }

    pub fn reward(&self, edge: usize) -> f64 {
        self.rewards.get(edge).map_or(0.0, |&reward| reward.into())
    }

    /// The values from which [`Graph::evaluate`] works out all the others.
    pub fn link_values(&self) -> Vec<f64> {
        let links = self.turns.iter().chain(&self.stand_ins);
        links.map(|link| self.values[link.node as usize]).collect()
    }

    pub fn set_link_values(&mut self, values: &[f64]) {
        for (link, &value) in self.turns.iter().chain(&self.stand_ins).zip(values) {
            self.values[link.node as usize] = value;
        }
    }

    pub fn value(&self) -> f64 {
        self.values[self.start.0 as usize] + self.start.1
    }

    /// Works out every position from the present values of the next turn's.
    pub fn evaluate(&mut self, context: &SolveContext) -> Result<()> {
        let (mut next, mut cycles, mut visits) = (0, 0, 0_usize);
        while let Some(&batch) = self.batches.get(next) {
            if visits.is_multiple_of(BATCHES_BETWEEN_CHECKS) {
                context.check()?;
            }
            (next, visits) = (next + 1, visits + 1);
            let Kind::Cycle(stand_in) = batch.kind else {
                self.evaluate_batch(batch);
                continue;
            };
            let value = self.values[batch.first as usize - 1];
            let before = std::mem::replace(&mut self.values[stand_in as usize], value);
            cycles += 1;
            if (value - before).abs() > CYCLE_TOLERANCE * value.abs().max(1.0)
                && cycles < MAX_CYCLES
            {
                next -= self.batches[..next]
                    .iter()
                    .rev()
                    .take_while(|batch| batch.first > stand_in)
                    .count();
            } else {
                cycles = 0;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn evaluate_batch(&mut self, batch: Batch) {
        // The commonest widths get loops of their own, which the compiler unrolls.
        match (batch.width, self.rewards.is_empty()) {
            (0, _) => {}
            (2, true) => self.evaluate_alike::<false>(Batch { width: 2, ..batch }),
            (6, true) => self.evaluate_alike::<false>(Batch { width: 6, ..batch }),
            (_, true) => self.evaluate_alike::<false>(batch),
            (_, false) => self.evaluate_alike::<true>(batch),
        }
    }

    #[inline(always)]
    fn evaluate_alike<const REWARDS: bool>(&mut self, batch: Batch) {
        let (nodes, first_edge, width) =
            (batch.nodes(), batch.first_edge as usize, batch.width as usize);
        let (known, values) = self.values[..nodes.end].split_at_mut(nodes.start);
        let (known, rewards) = (&*known, &self.rewards);
        let worth = |(&to, edge): (&u32, usize)| {
            if REWARDS { known[to as usize] + f64::from(rewards[edge]) } else { known[to as usize] }
        };
        let worths = (self.edges[first_edge..].chunks_exact(width).enumerate())
            .map(|(place, edges)| edges.iter().zip(first_edge + place * width..).map(worth));
        let each = values.iter_mut().zip(worths);
        match batch.kind {
            Kind::Chance(list) => {
                let chances = &self.chances[list as usize][..width];
                for (value, worths) in each {
                    *value = worths.zip(chances).map(|(worth, chance)| worth * chance).sum();
                }
            }
            Kind::Highest => {
                for (value, worths) in each {
                    *value =
                        worths.fold(f64::MIN, |best, next| if next > best { next } else { best });
                }
            }
            Kind::Lowest => {
                for (value, worths) in each {
                    *value =
                        worths.fold(f64::MAX, |best, next| if next < best { next } else { best });
                }
            }
            _ => unreachable!("no other kind has edges"),
        }
    }

    /// Gives the largest change.
    pub fn allow_another_turn(&mut self) -> f64 {
        let mut largest: f64 = 0.0;
        for link in &self.turns {
            let value = self.values[link.position as usize];
            let value = value + DISCOUNT * (link.if_cut_off - value);
            largest = largest.max(
                (value - std::mem::replace(&mut self.values[link.node as usize], value)).abs(),
            );
        }
        largest
    }
}
