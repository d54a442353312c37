//! Builds the graph of a game, a turn at a time and depth first within each.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::graph::{Graph, Kind, TurnLink};
use super::{cost_of, state_key};
use crate::engine::{Answer, Game, Luck, Node, Outcome, Outcomes, Visit};
use crate::input::{Error, Result};
use crate::run::Measured;
use crate::solve::{Aim, Effort, Judge};

/// In place of a node, for a position whose own successors are still being explored.
const UNDER_WAY: u32 = u32::MAX;
const BETWEEN_REPORTS: usize = 1 << 16;
const MOST_DEPTH: usize = 20_000;
const STACK_BYTES: usize = 256 << 20;

struct Explorer<'a, G: Measured> {
    judge: Judge<'a, G>,
    has_rewards: bool,
    /// Whether positions on different turns are told apart.
    has_clock: bool,
    effort: &'a Effort<'a>,
    graph: Graph,
    endings: HashMap<u64, u32>,
    /// By key, each position that begins a turn, with the node that stands for it.
    turn_starts: HashMap<u64, u32>,
    waiting: Vec<(usize, Spot<G>, bool)>,
    /// The key and the stand-in of each position under way that has been met again.
    cycles: Vec<(u64, u32)>,
    outcomes: &'a Outcomes,
    /// The place in [`Graph::chances`] of each list of chances.
    chances: HashMap<Box<[u64]>, u32>,
    /// Room for [`Explorer::merge_alike`].
    places: HashMap<(u32, u32), usize>,
    /// The edges of the positions under way.
    edges: Vec<(u32, f32)>,
    depth: usize,
}

/// A state, the turns begun, and what it waits for.
type Spot<G> = (<G as Game>::State, u32, Node<<G as Game>::Decision>);

pub(super) fn explore<G: Measured>(
    game: &G,
    aim: Aim,
    has_clock: bool,
    effort: &Effort,
) -> Result<Graph> {
    let explore = || {
        let outcomes = Outcomes::new();
        let mut explorer = Explorer {
            judge: Judge::new(game, aim),
            has_rewards: matches!(aim, Aim::Total(_)),
            has_clock,
            effort,
            graph: Graph::default(),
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
        let (start, earned) = explorer.follow(game.start(), 0, None)?;
        while let Some((link, spot, is_chosen)) = explorer.waiting.pop() {
            explorer.graph.turns[link].position = explorer.position(spot, is_chosen)?;
        }
        Ok(Graph { start: (start, earned.into()), ..explorer.graph })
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
    fn follow(
        &mut self,
        mut state: G::State,
        before: u32,
        answer: Option<Answer<G::Choice>>,
    ) -> Result<(u32, f32)> {
        let (mut turns, is_chosen) = (before, matches!(answer, Some(Answer::Choice(_))));
        let (node, earned) = self.judge.step(&mut state, &mut turns, answer);
        if let Node::Over(_) = node {
            let known = self.endings.get(&earned.to_bits()).copied();
            let ending = known.unwrap_or_else(|| self.add(Kind::Given, earned));
            self.endings.insert(earned.to_bits(), ending);
            return Ok((ending, 0.0));
        }
        self.judge.game.simplify(&mut state);
        let spot = (state, if self.has_clock { turns } else { 0 }, node);
        if turns == before {
            return Ok((self.position(spot, is_chosen)?, earned as f32));
        }
        // A position that both chance and choice lead to has a link for each, so that it is marked as chosen.
        let key = state_key(&state, spot.1) ^ u64::from(is_chosen);
        let mut link = match self.turn_starts.get(&key) {
            Some(&link) => link,
            None => {
                self.waiting.push((self.graph.turns.len(), spot, is_chosen));
                let link = self.link(&state, UNDER_WAY);
                self.turn_starts.insert(key, link);
                link
            }
        };
        for _ in before + 1..turns {
            link = self.link(&state, link);
        }
        Ok((link, earned as f32))
    }

    fn link(&mut self, state: &G::State, position: u32) -> u32 {
        let if_cut_off = self.judge.at_end(state, Outcome::CutOff);
        let node = self.add(Kind::Given, if_cut_off);
        self.graph.turns.push(TurnLink { node, position, if_cut_off });
        node
    }

    fn position(&mut self, spot: Spot<G>, is_chosen: bool) -> Result<u32> {
        let key = state_key(&spot.0, spot.1);
        let Some((node, was_chosen)) = self.graph.keys.get_mut(&key) else {
            return self.expand(key, spot, is_chosen);
        };
        *was_chosen |= is_chosen;
        if *node != UNDER_WAY {
            return Ok(*node);
        }
        if self.cycles.iter().all(|&(known, _)| known != key) {
            let if_endless = self.judge.at_end(&spot.0, Outcome::CutOff);
            let stand_in = self.add(Kind::Given, if_endless);
            self.cycles.push((key, stand_in));
        }
        Ok(self.cycles.iter().find(|&&(known, _)| known == key).expect("it was just added").1)
    }

    fn expand(&mut self, key: u64, (state, turns, node): Spot<G>, is_chosen: bool) -> Result<u32> {
        self.graph.keys.insert(key, (UNDER_WAY, is_chosen));
        self.check_budget()?;
        let first = self.edges.len();
        self.depth += 1;
        let follow = |this: &mut Self, answer| {
            this.follow(state, turns, Some(answer)).map(|edge| this.edges.push(edge))
        };
        let kind = match node {
            Node::Chance(chance) => {
                let outcomes = self.outcomes.of(chance);
                outcomes.iter().try_for_each(|&(luck, _)| follow(self, Answer::Luck(luck)))?;
                Kind::Chance(self.merge_alike(first, &outcomes))
            }
            Node::Decision(seat, decision) => {
                let (game, mut result) = (self.judge.game, Ok(()));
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
        self.graph.keys.entry(key).and_modify(|(node, _)| *node = added);
        if let Some(index) = self.cycles.iter().position(|&(known, _)| known == key) {
            let (_, stand_in) = self.cycles.swap_remove(index);
            self.add(Kind::Cycle(stand_in), 0.0);
        }
        Ok(added)
    }

    /// Makes one edge of the outcomes that lead to the same, and gives the place of their chances.
    fn merge_alike(&mut self, first: usize, outcomes: &[(Luck, f64)]) -> u32 {
        let (edges, places, mut chances) =
            (&mut self.edges, &mut self.places, SmallVec::<[f64; 32]>::new());
        places.clear();
        for (index, (_, chance)) in (first..).zip(outcomes) {
            let place =
                *places.entry((edges[index].0, edges[index].1.to_bits())).or_insert(chances.len());
            if place == chances.len() {
                edges[first + place] = edges[index];
                chances.push(0.0);
            }
            chances[place] += chance;
        }
        edges.truncate(first + chances.len());
        let bits: &[u64] = bytemuck::cast_slice(&chances);
        if !self.chances.contains_key(bits) {
            self.chances.insert(bits.into(), self.graph.chances.len() as u32);
            self.graph.chances.push(chances.to_vec());
        }
        self.chances[bits]
    }

    fn check_budget(&self) -> Result<()> {
        if self.depth > MOST_DEPTH {
            return Err(Error::refusal(format!(
                "a turn can have more than {MOST_DEPTH} rolls and choices, which is the limit"
            )));
        }
        let positions = self.graph.positions();
        if !positions.is_multiple_of(BETWEEN_REPORTS) {
            return Ok(());
        }
        let mut cost = cost_of(positions as f64);
        cost.bytes = cost.bytes.max(8.0 * self.graph.edges.len() as f64);
        if !cost.fits(&self.effort.budget) || self.graph.edges.len() > i32::MAX as usize {
            return Err(Error::refusal(format!(
                "the game is larger than it seemed: it has passed {cost}"
            ))
            .hint("make it smaller with --set, or raise --time and --memory"));
        }
        self.effort.report(0.5 * positions as f64 / (positions + 20 * self.waiting.len()) as f64)
    }
}
