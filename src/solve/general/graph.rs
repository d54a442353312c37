//! A game's positions in an order in which each, within a turn, comes after all that follow it.

/// Each turn brings a value this much nearer to that of a cut-off, so that of two plans that
/// would otherwise tie, the one that ends the game is taken.
pub(super) const DISCOUNT: f64 = 1e-12;

/// A cycle within a turn is repeated until it changes by less than this share.
const CYCLE_TOLERANCE: f64 = 1e-15;
const MOST_CYCLES: u32 = 100_000;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// An ending, or a stand-in for a position that comes later in the order.
    Given,
    /// With its place in [`Graph::chances`].
    Chance(u32),
    Highest,
    Lowest,
    /// Follows a position that leads back to itself through this stand-in.
    Cycle(u32),
}

/// Stands for a position at the start of a turn, with its value from the sweep before.
pub(super) struct TurnLink {
    pub node: u32,
    pub position: u32,
    pub if_cut_off: f64,
}

#[derive(Default)]
pub(super) struct Graph {
    /// Each node's kind, and where its edges end.
    pub nodes: Vec<(Kind, u32)>,
    pub values: Vec<f64>,
    pub edges: Vec<u32>,
    /// For each edge, what is earned on it; empty if nothing ever is.
    pub rewards: Vec<f32>,
    pub chances: Vec<Vec<f64>>,
    pub turns: Vec<TurnLink>,
    /// The first position, and what is earned before it.
    pub start: (u32, f64),
    /// The key and the node of every position, and whether a choice leads straight to it.
    pub keys: foldhash::HashMap<u64, (u32, bool)>,
}

impl Graph {
    pub fn positions(&self) -> usize {
        self.keys.len()
    }

    pub fn value(&self) -> f64 {
        self.values[self.start.0 as usize] + self.start.1
    }

    /// Works out every position from the present values of the next turn's.
    pub fn evaluate(&mut self) {
        if self.rewards.is_empty() {
            self.evaluate_with::<false>()
        } else {
            self.evaluate_with::<true>()
        }
    }

    fn evaluate_with<const REWARDS: bool>(&mut self) {
        let (mut node, mut first, mut cycles) = (0, 0, 0);
        while let Some(&(kind, end)) = self.nodes.get(node) {
            let edges = self.edges[first..end as usize].iter().zip(first..);
            let reward = |edge: usize| if REWARDS { f64::from(self.rewards[edge]) } else { 0.0 };
            let next = edges.map(|(&to, edge)| self.values[to as usize] + reward(edge));
            self.values[node] = match kind {
                Kind::Given => self.values[node],
                Kind::Chance(chance) => {
                    next.zip(&self.chances[chance as usize]).map(|(value, p)| value * p).sum()
                }
                Kind::Highest => {
                    next.fold(f64::MIN, |best, value| if value > best { value } else { best })
                }
                Kind::Lowest => {
                    next.fold(f64::MAX, |best, value| if value < best { value } else { best })
                }
                Kind::Cycle(stand_in) => {
                    let value = self.values[node - 1];
                    let before = std::mem::replace(&mut self.values[stand_in as usize], value);
                    cycles += 1;
                    if (value - before).abs() > CYCLE_TOLERANCE * value.abs().max(1.0)
                        && cycles < MOST_CYCLES
                    {
                        node = stand_in as usize;
                    } else {
                        cycles = 0;
                    }
                    value
                }
            };
            (first, node) = (self.nodes[node].1 as usize, node + 1);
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

    /// The keys and values of the positions that choices lead to, in the order of the keys.
    pub fn into_choice_values(self) -> Vec<(u64, f64)> {
        let chosen = self.keys.iter().filter(|(_, (_, is_chosen))| *is_chosen);
        let mut values: Vec<_> =
            chosen.map(|(&key, &(node, _))| (key, self.values[node as usize])).collect();
        values.sort_unstable_by_key(|&(key, _)| key);
        values
    }
}
