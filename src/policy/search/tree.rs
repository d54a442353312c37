//! The search tree below the root. During a simulation it makes the choices in place of the rollout
//! policy, until play reaches a position that is not yet in the tree.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};
use smallvec::{SmallVec, smallvec};

use crate::engine::{Game, MAX_SEATS, Outcome, Stream, WHOLE_WIN};
use crate::policy::Watcher;

/// Progressive widening: a node with `k` choices tries another after this many visits times `k²`.
/// Trying every choice at once would spoil a good rollout policy's results with blunders.
const VISITS_TO_WIDEN: u32 = 8;

/// What a simulation was worth to each seat. A win is [`WHOLE_WIN`].
pub(super) type Worths = [f64; MAX_SEATS];

type Widen<'a, Choice> = &'a dyn Fn(&[Choice], &mut Stream) -> Choice;

pub(super) fn worths_of(outcome: Outcome, seats: usize) -> Worths {
    std::array::from_fn(|seat| if seat < seats { outcome.worth(seat, seats).into() } else { 0.0 })
}

pub(super) struct Tree<'a, G: Game> {
    game: &'a G,
    searcher: usize,
    exploration: f64,
    stream: Stream,
    /// Each node's index, by a hash of the deciding seat's view, so that no node uses hidden
    /// information.
    known: HashMap<u64, usize>,
    nodes: Vec<Node<G::Choice>>,
    /// The choice at the root, until it has been made.
    opening: Option<G::Choice>,
    has_left_tree: bool,
    /// The node and the edge of each choice in this simulation.
    path: Vec<(usize, usize)>,
    list: Vec<G::Choice>,
}

struct Node<Choice> {
    seat: usize,
    visits: u32,
    has_every_choice: bool,
    edges: SmallVec<[Edge<Choice>; 2]>,
}

struct Edge<Choice> {
    choice: Choice,
    visits: u32,
    worth: f64,
}

impl<'a, G: Game> Tree<'a, G> {
    pub fn new(game: &'a G, searcher: usize, exploration: f64, stream: Stream) -> Self {
        let (known, nodes, path, list) = (HashMap::new(), Vec::new(), Vec::new(), Vec::new());
        Self {
            game,
            searcher,
            exploration,
            stream,
            known,
            nodes,
            opening: None,
            has_left_tree: false,
            path,
            list,
        }
    }

    /// Readies a simulation that opens with `choice`.
    pub fn begin(&mut self, choice: G::Choice) {
        (self.opening, self.has_left_tree) = (Some(choice), false);
    }

    /// Backpropagation: adds to each choice of the simulation the reward of the seat that made it.
    pub fn backpropagate(&mut self, worths: &Worths) {
        for (node, edge) in self.path.drain(..) {
            let node = &mut self.nodes[node];
            node.edges[edge].worth += worths[node.seat];
        }
    }

    /// The choice to make in place of the one that the rollout policy proposes. `widen` picks the
    /// next to try at a node, of those that it has not.
    #[inline(always)]
    pub fn choose(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        proposed: G::Choice,
        widen: Widen<G::Choice>,
    ) -> G::Choice {
        if self.has_left_tree && self.opening.is_none() {
            proposed
        } else {
            self.descend(state, asked, proposed, widen)
        }
    }

    #[inline(never)]
    fn descend(
        &mut self,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        proposed: G::Choice,
        widen: Widen<G::Choice>,
    ) -> G::Choice {
        if let Some(opening) = self.opening.take() {
            return opening;
        }
        // With hidden information, rivals follow the rollout policy. Their nodes would be visited
        // too seldom to learn anything.
        if G::HAS_SECRETS && seat != self.searcher {
            return proposed;
        }
        let view = self.game.view(state, seat);
        let key = FixedState::default().hash_one((view, seat, decision.into()));
        let index = *self.known.entry(key).or_insert(self.nodes.len());
        if index == self.nodes.len() {
            let edges = smallvec![Edge { choice: proposed, visits: 0, worth: 0.0 }];
            self.nodes.push(Node { seat, visits: 0, has_every_choice: false, edges });
            self.has_left_tree = true;
        }
        let node = &mut self.nodes[index];
        if !node.has_every_choice
            && node.visits >= VISITS_TO_WIDEN * (node.edges.len() as u32).pow(2)
        {
            self.game.list_choices(view, decision, &mut self.list);
            self.list.retain(|&choice| node.edges.iter().all(|edge| edge.choice != choice));
            node.has_every_choice = self.list.len() <= 1;
            if !self.list.is_empty() {
                let choice = widen(&self.list, &mut self.stream);
                node.edges.push(Edge { choice, visits: 0, worth: 0.0 });
            }
        }
        // Counting the visit now steers a game that comes back to this position out of the cycle.
        let edge = node.select_edge(self.exploration);
        node.visits = node.visits.saturating_add(1);
        node.edges[edge].visits = node.edges[edge].visits.saturating_add(1);
        self.path.push((index, edge));
        node.edges[edge].choice
    }
}

impl<Choice> Node<Choice> {
    /// The UCB1 rule. The logarithm is rounded down to whole bits, so that it is the same on every
    /// machine.
    fn select_edge(&self, exploration: f64) -> usize {
        let log_visits = f64::from((self.visits | 1).ilog2()) * std::f64::consts::LN_2;
        let upper_bound = |edge: &Edge<Choice>| match f64::from(edge.visits) {
            0.0 => f64::INFINITY,
            visits => {
                edge.worth / (visits * f64::from(WHOLE_WIN))
                    + exploration * (log_visits / visits).sqrt()
            }
        };
        let ranked = self.edges.iter().map(upper_bound).enumerate().rev();
        ranked.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(edge, _)| edge)
    }
}

impl<G: Game> Watcher<G> for Tree<'_, G> {
    const IS_INLINED: bool = true;
    const REVISES: bool = true;

    #[inline(always)]
    fn revise(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        proposed: G::Choice,
    ) -> G::Choice {
        self.choose(state, asked, proposed, &|untried, stream| {
            untried[stream.pick(untried.len() as u32) as usize]
        })
    }
}
