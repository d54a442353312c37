//! Builds the graph of a game, a turn at a time and depth first within each.
//!
//! Positions must be finished in the order that `walk.rs` defines, because their values are stored in it.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::graph::{Graph, Kind, Link};
use super::keys::{Keys, Position, map_bytes, state_key};
use super::size::cost_of;
use crate::engine::{Answer, Game, Luck, Node, Outcome, Outcomes, Visit};
use crate::input::{Error, Result};
use crate::run::Measured;
use crate::solve::context::{Cost, SolveContext};
use crate::solve::objective::{Aim, RewardModel};

/// In place of a node, for a position whose own successors are still being explored.
const UNDER_WAY: u32 = u32::MAX;
const EDGES_BETWEEN_CHECKS: usize = 1 << 13;
/// Among so few edges, a search is faster than a map.
const MAX_EDGES_TO_SEARCH: usize = 8;
const MAX_DEPTH: usize = 20_000;
const STACK_BYTES: usize = 256 << 20;

/// Lists and maps grow by moving, and the allocator keeps their old room for a while. This covers
/// that, and the policy's table at the end. Measured on the shipped miniatures and their variants.
const PEAK_OVER_HELD: f64 = 2.0;

struct Explorer<'a, G: Measured> {
    reward_model: RewardModel<'a, G>,
    has_rewards: bool,
    context: &'a SolveContext<'a>,
    graph: Graph,
    keys: Keys,
    /// By the outcome and the bits of what it earns.
    endings: HashMap<(Outcome, u64), u32>,
    /// The links before endings that come as a turn begins, by the node that follows and the bits
    /// of what a cut-off earns.
    last_links: HashMap<(u32, u64), u32>,
    /// By key, each position that begins a turn, with the node that stands for it.
    turn_starts: HashMap<u64, u32>,
    waiting: Vec<TurnStart<G>>,
    /// For each position under way that has been met again, its key and its place among the stand-ins.
    cycles: Vec<(u64, u32)>,
    outcomes: &'a Outcomes,
    /// The place in [`Graph::chances`] of each list of chances.
    chances: HashMap<Box<[u64]>, u32>,
    chance_bytes: usize,
    /// Room for [`Explorer::merge_alike`].
    places: HashMap<(u32, u32), usize>,
    /// The edges of the positions under way.
    edges: Vec<(u32, f32)>,
    depth: usize,
    edges_followed: usize,
}

/// A state, and what it waits for.
type Spot<G> = (<G as Game>::State, Node<<G as Game>::Decision>);

/// A position that begins a turn, and has yet to be explored.
struct TurnStart<G: Game> {
    /// Its place in [`Graph::turns`].
    link: usize,
    spot: Spot<G>,
    is_chosen: bool,
}

pub(super) fn explore<G: Measured>(game: &G, aim: Aim, context: &SolveContext) -> Result<Graph> {
    let explore = || {
        let outcomes = Outcomes::new();
        let mut explorer = Explorer {
            reward_model: RewardModel::new(game, aim),
            has_rewards: matches!(aim, Aim::Total(_)),
            context,
            graph: Graph { seats: game.seats(), turn_limit: game.turn_limit(), ..Graph::default() },
            keys: Keys::new(),
            last_links: HashMap::new(),
            chance_bytes: 0,
            edges_followed: 0,
            endings: HashMap::new(),
            turn_starts: HashMap::new(),
            waiting: Vec::new(),
            cycles: Vec::new(),
            outcomes: &outcomes,
            chances: HashMap::new(),
            places: HashMap::new(),
            edges: Vec::new(),
            depth: 0,
        };
        let (start, earned) = explorer.follow(game.start(), None)?;
        while let Some(TurnStart { link, spot, is_chosen }) = explorer.waiting.pop() {
            explorer.graph.turns[link].position = explorer.position(spot, is_chosen)?;
        }
        explorer.check_budget()?;
        let (peak_bytes, positions) = (explorer.peak_bytes(), explorer.keys.count());
        let chosen = explorer.keys.into_chosen(|| context.check())?;
        Ok(Graph { start: (start, earned.into()), positions, chosen, peak_bytes, ..explorer.graph })
    };
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, explore);
        let thread =
            thread.map_err(|error| Error::failure(format!("cannot start a thread: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl<G: Measured> Explorer<'_, G> {
    fn add(&mut self, kind: Kind, value: f64) -> u32 {
        self.graph.nodes.push((kind, self.graph.edges.len() as u32));
        self.graph.values.push(value);
        self.graph.nodes.len() as u32 - 1
    }

    /// The node that an answer leads to, and what is earned on the way.
    fn follow(&mut self, from: G::State, answer: Option<Answer<G::Choice>>) -> Result<(u32, f32)> {
        self.edges_followed += 1;
        if self.edges_followed.is_multiple_of(EDGES_BETWEEN_CHECKS) {
            self.check_budget()?;
        }
        let (mut state, mut turns) = (from, 0);
        let (node, earned) = self.reward_model.step(&mut state, &mut turns, answer);
        if let Node::Over(outcome) = node {
            let ending = self.ending(outcome, earned);
            let before = |node, left| self.link_before_ending(from, answer, left, node);
            return Ok(((0..turns).rev().fold(ending, before), 0.0));
        }
        self.reward_model.simplify(&mut state);
        let (spot, is_chosen) = ((state, node), matches!(answer, Some(Answer::Choice(_))));
        if turns == 0 {
            return Ok((self.position(spot, is_chosen)?, earned as f32));
        }
        // A position that both chance and choice lead to has a link for each, so that it is marked as chosen.
        let key = state_key(&state, 0) ^ u64::from(is_chosen);
        let mut link = match self.turn_starts.get(&key) {
            Some(&link) => link,
            None => {
                self.waiting.push(TurnStart { link: self.graph.turns.len(), spot, is_chosen });
                let link = self.link_from(&state, UNDER_WAY);
                self.turn_starts.insert(key, link);
                link
            }
        };
        for _ in 1..turns {
            link = self.link_from(&state, link);
        }
        Ok((link, earned as f32))
    }

    fn ending(&mut self, outcome: Outcome, earned: f64) -> u32 {
        let key = (outcome, earned.to_bits());
        let known = self.endings.get(&key).copied();
        let ending = known.unwrap_or_else(|| self.add(Kind::Ending(outcome), earned));
        self.endings.insert(key, ending);
        ending
    }

    /// A game that ends as a turn begins is cut off first, if only `left` more turns may begin.
    fn link_before_ending(
        &mut self,
        mut state: G::State,
        answer: Option<Answer<G::Choice>>,
        left: u32,
        next: u32,
    ) -> u32 {
        let (_, if_cut_off) =
            self.reward_model.step(&mut state, &mut (self.graph.turn_limit - left), answer);
        let key = (next, if_cut_off.to_bits());
        let link =
            self.last_links.get(&key).copied().unwrap_or_else(|| self.link(if_cut_off, next));
        self.last_links.insert(key, link);
        link
    }

    fn link_from(&mut self, state: &G::State, position: u32) -> u32 {
        let if_cut_off = self.reward_model.at_end(state, Outcome::CutOff);
        self.link(if_cut_off, position)
    }

    fn link(&mut self, if_cut_off: f64, position: u32) -> u32 {
        let node = self.add(Kind::Link(self.graph.turns.len() as u32), if_cut_off);
        self.graph.turns.push(Link { node, position, if_cut_off });
        node
    }

    fn position(&mut self, spot: Spot<G>, is_chosen: bool) -> Result<u32> {
        let key = state_key(&spot.0, 0);
        let Some(known) = self.keys.get_mut(key) else {
            return self.expand(key, spot, is_chosen);
        };
        known.is_chosen |= is_chosen;
        if known.node != UNDER_WAY {
            return Ok(known.node);
        }
        if let Some(&(_, index)) = self.cycles.iter().find(|&&(known, _)| known == key) {
            return Ok(self.graph.stand_ins[index as usize].node);
        }
        let if_cut_off = self.reward_model.at_end(&spot.0, Outcome::CutOff);
        let index = self.graph.stand_ins.len() as u32;
        let node = self.add(Kind::StandIn(index), if_cut_off);
        self.graph.stand_ins.push(Link { node, position: UNDER_WAY, if_cut_off });
        self.cycles.push((key, index));
        Ok(node)
    }

    fn expand(&mut self, key: u64, (state, node): Spot<G>, is_chosen: bool) -> Result<u32> {
        self.keys.add(key, Position { node: UNDER_WAY, is_chosen });
        if self.depth > MAX_DEPTH {
            return Err(Error::refusal(format!(
                "a turn can have more than {MAX_DEPTH} rolls and choices, which is the limit"
            )));
        }
        let first = self.edges.len();
        self.depth += 1;
        let follow = |this: &mut Self, answer| {
            this.follow(state, Some(answer)).map(|edge| this.edges.push(edge))
        };
        let kind = match node {
            Node::Chance(chance) => {
                let outcomes = self.outcomes.of(chance);
                outcomes.iter().try_for_each(|&(luck, _)| follow(self, Answer::Luck(luck)))?;
                Kind::Chance(self.merge_alike(first, &outcomes))
            }
            Node::Decision(seat, decision) => {
                let (game, mut result) = (self.reward_model.game, Ok(()));
                let _ = game.choices(game.view(&state, seat), decision, |choice| {
                    result = follow(self, Answer::Choice(choice));
                    if result.is_ok() { Visit::Continue(()) } else { Visit::Break(()) }
                });
                result?;
                if seat == 0 { Kind::Highest } else { Kind::Lowest }
            }
            Node::Over(_) => unreachable!("an ending is no position"),
        };
        self.depth -= 1;
        self.graph.edges.extend(self.edges[first..].iter().map(|&(to, _)| to));
        self.graph.rewards.extend(
            self.edges.drain(first..).map(|(_, earned)| earned).filter(|_| self.has_rewards),
        );
        let added = self.add(kind, 0.0);
        self.keys.get_mut(key).expect("it was added above").node = added;
        if let Some(index) = self.cycles.iter().position(|&(known, _)| known == key) {
            let stand_in = &mut self.graph.stand_ins[self.cycles.swap_remove(index).1 as usize];
            stand_in.position = added;
            let cycle = Kind::Cycle(stand_in.node);
            self.add(cycle, 0.0);
        }
        Ok(added)
    }

    /// Makes one edge of the outcomes that lead to the same, and gives the place of their chances.
    fn merge_alike(&mut self, first: usize, outcomes: &[(Luck, f64)]) -> u32 {
        let (edges, places, mut chances) =
            (&mut self.edges, &mut self.places, SmallVec::<[f64; 32]>::new());
        let is_short = outcomes.len() <= MAX_EDGES_TO_SEARCH;
        if !is_short {
            places.clear();
        }
        for (index, (_, chance)) in (first..).zip(outcomes) {
            let key = |index: usize| (edges[index].0, edges[index].1.to_bits());
            let place = if is_short {
                (0..chances.len())
                    .find(|place| key(first + place) == key(index))
                    .unwrap_or(chances.len())
            } else {
                *places.entry(key(index)).or_insert(chances.len())
            };
            if place == chances.len() {
                edges[first + place] = edges[index];
                chances.push(0.0);
            }
            chances[place] += chance;
        }
        edges.truncate(first + chances.len());
        let bits: &[u64] = bytemuck::cast_slice(&chances);
        if let Some(&known) = self.chances.get(bits) {
            return known;
        }
        let added = self.graph.chances.len() as u32;
        self.chances.insert(bits.into(), added);
        self.graph.chances.push(chances.to_vec());
        self.chance_bytes += 2 * size_of_val(bits) + size_of::<Vec<f64>>();
        added
    }

    fn peak_bytes(&self) -> f64 {
        let Graph { nodes, values, edges, rewards, turns, stand_ins, .. } = &self.graph;
        let held = [
            size_of_val(&nodes[..]),
            size_of_val(&values[..]),
            size_of_val(&edges[..]),
            size_of_val(&rewards[..]),
            size_of_val(&turns[..]),
            size_of_val(&stand_ins[..]),
            size_of_val(&self.waiting[..]),
            self.keys.bytes(),
            map_bytes(&self.turn_starts),
            map_bytes(&self.chances),
            self.chance_bytes,
        ];
        PEAK_OVER_HELD * held.iter().sum::<usize>() as f64
    }

    fn check_budget(&self) -> Result<()> {
        if let Some(mistake) = self.reward_model.game.mistake() {
            return Err(mistake.clone());
        }
        let positions = self.keys.count();
        let cost = Cost { bytes: self.peak_bytes(), ..cost_of(positions as f64) };
        if !cost.fits(&self.context.budget) || self.graph.edges.len() > i32::MAX as usize {
            return Err(Error::refusal(format!(
                "the game is larger than it seemed: it has passed {cost}"
            )));
        }
        self.context
            .report(0.5 * positions as f64 / (1 + positions + 20 * self.waiting.len()) as f64)
    }
}
