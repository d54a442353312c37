//! The positions that can follow a decision, as many as a fixed amount of work reaches.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use crate::engine::{Answer, Cancel, Node, Outcome, Outcomes, Point, Stream, step};
use crate::input::Result;
use crate::policy::search::proof::outcome_count;
use crate::run::Measured;
use crate::solve::{Aim, RewardModel};

const MAX_STEPS: u64 = 3_000_000;
const MAX_NODES: usize = 300_000;

/// A game looks large if this share of the positions that random play meets are all different.
const SAMPLES: usize = 10_000;
const DISTINCT_IF_LARGE: f64 = 0.8;

/// One that looks large gets this fraction of the work, in case the best play ends it soon.
const EFFORT_IF_LARGE: f64 = 0.05;

/// The most rolls and choices within a turn, which bounds the recursion.
const MAX_DEPTH: usize = 300;

/// In place of a node's number in the order of visits, once its group is complete.
const GROUPED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A position that was not explored.
    Unknown,
    End(Outcome),
    Chance,
    Decision(usize),
    /// A turn begins and play goes on by the one edge. At the turn limit it is worth this instead.
    NewTurn {
        if_cut_off: f64,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    /// What the step adds to a total, or earns by ending a solo game. It is a whole number.
    pub earned: i32,
    pub probability: f64,
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<(Kind, Range<usize>)>,
    pub edges: Vec<Edge>,
    /// Rolls and decisions, in groups. Within a turn a group leads only to itself and earlier ones.
    pub order: Vec<u32>,
    pub groups: Vec<Group>,
    /// An edge for each choice of the first decision.
    pub first: Vec<Edge>,
}

pub(super) struct Group {
    pub places: Range<usize>,
    pub is_cycle: bool,
}

/// Each with its probability.
type Answers<Choice> = Vec<(Answer<Choice>, f64)>;

struct Spot<G: Measured> {
    node: u32,
    state: G::State,
    request: Node<G::Decision>,
}

/// Goes through the turns in order, and finds the cycles within each by Tarjan's algorithm.
struct Explorer<'a, G: Measured> {
    reward_model: RewardModel<'a, G>,
    has_totals: bool,
    outcomes: &'a Outcomes,
    graph: Graph,
    positions: HashMap<G::State, u32>,
    endings: HashMap<Outcome, u32>,
    /// By the node that follows, what the step earns, and what a cut-off would earn.
    new_turns: HashMap<(u32, i32, i32), u32>,
    /// By the turns begun.
    waiting: BTreeMap<u32, Vec<Spot<G>>>,
    queued: HashSet<(u32, u32)>,
    /// For each node, 0 until it is visited, and then the earliest open visit that it leads to.
    earliest: Vec<u32>,
    visits: u32,
    open: Vec<u32>,
    steps: u64,
    /// The share of the most steps and nodes that it may take.
    context: f64,
    depth: usize,
}

pub(super) fn explore<G: Measured>(
    game: &G,
    aim: Aim,
    at: &Point<G>,
    choices: &[G::Choice],
) -> Result<Graph> {
    let outcomes = Outcomes::new();
    let mut explorer = Explorer {
        reward_model: RewardModel::new(game, aim),
        has_totals: matches!(aim, Aim::Total(_)),
        outcomes: &outcomes,
        graph: Graph::default(),
        positions: HashMap::new(),
        endings: HashMap::new(),
        new_turns: HashMap::new(),
        waiting: BTreeMap::new(),
        queued: HashSet::new(),
        earliest: Vec::new(),
        visits: 0,
        open: Vec::new(),
        steps: 0,
        context: if looks_large(game, at) { EFFORT_IF_LARGE } else { 1.0 },
        depth: 0,
    };
    for &choice in choices {
        let edge = explorer.follow(at.state, at.turns, Answer::Choice(choice))?;
        explorer.graph.first.push(edge);
    }
    while let Some((turns, spots)) = explorer.waiting.pop_first() {
        spots.iter().try_for_each(|spot| explorer.visit(spot, turns))?;
    }
    Ok(explorer.graph)
}

fn looks_large<G: Measured>(game: &G, at: &Point<G>) -> bool {
    let (mut seen, mut stream, mut list) = (HashSet::new(), Stream::new(0), Vec::new());
    let (mut state, mut turns, mut request) = (at.state, at.turns, Node::Over(Outcome::CutOff));
    let mut turns_played = 0;
    for _ in 0..SAMPLES {
        let answer = match request {
            Node::Over(_) => {
                (state, turns) = (at.state, at.turns);
                None
            }
            Node::Chance(chance) => Some(Answer::Luck(chance.sample(&mut stream))),
            Node::Decision(seat, decision) => {
                let view = game.view(&state, seat);
                Some(Answer::Choice(game.random_choice(view, decision, &mut stream, &mut list)))
            }
        };
        let before = turns;
        request = step(game, &mut state, &mut turns, answer, |_, _| {});
        turns_played += u64::from(turns - before);
        if turns_played > MAX_STEPS {
            return true;
        }
        if !matches!(request, Node::Over(_)) {
            game.simplify(&mut state);
            seen.insert(state);
        }
    }
    seen.len() as f64 > DISTINCT_IF_LARGE * SAMPLES as f64
}

impl<G: Measured> Explorer<'_, G> {
    fn add(&mut self, kind: Kind, edges: &[Edge]) -> u32 {
        let edges = self.store(edges);
        self.graph.nodes.push((kind, edges));
        self.earliest.push(if matches!(kind, Kind::Unknown) { 0 } else { GROUPED });
        self.graph.nodes.len() as u32 - 1
    }

    fn store(&mut self, edges: &[Edge]) -> Range<usize> {
        self.graph.edges.extend(edges);
        self.graph.edges.len() - edges.len()..self.graph.edges.len()
    }

    fn is_spent(&self) -> bool {
        self.steps as f64 >= self.context * MAX_STEPS as f64
            || self.graph.nodes.len() as f64 >= self.context * MAX_NODES as f64
    }

    fn follow(&mut self, from: G::State, before: u32, answer: Answer<G::Choice>) -> Result<Edge> {
        let (mut state, mut turns) = (from, before);
        let (request, earned) = self.reward_model.step(&mut state, &mut turns, Some(answer));
        // With several seats an ending is valued by its outcome alone.
        let earned = if self.reward_model.game.seats() == 1 { earned as i32 } else { 0 };
        self.steps += 1 + u64::from(turns - before);
        let unknown = |this: &mut Self| this.add(Kind::Unknown, &[]);
        if turns - before > MAX_DEPTH as u32 {
            return Ok(Edge { to: unknown(self), earned: 0, probability: 1.0 });
        }
        let to = if let Node::Over(outcome) = request {
            let known = self.endings.get(&outcome).copied();
            let node = known.unwrap_or_else(|| self.add(Kind::End(outcome), &[]));
            *self.endings.entry(outcome).or_insert(node)
        } else {
            self.reward_model.game.simplify(&mut state);
            let known = self.positions.get(&state).copied();
            let node = known.unwrap_or_else(|| unknown(self));
            if known.is_none() {
                self.positions.insert(state, node);
            }
            let spot = Spot { node, state, request };
            if turns == before {
                self.visit(&spot, turns)?;
            } else if self.earliest[node as usize] == 0 && self.queued.insert((node, turns)) {
                self.waiting.entry(turns).or_default().push(spot);
            }
            node
        };
        let mut edge = Edge { to, earned, probability: 1.0 };
        for turns_allowed in (0..turns - before).rev() {
            let if_cut_off = self.earned_if_cut_off(from, answer, turns_allowed);
            let key = (edge.to, edge.earned, if_cut_off);
            let known = self.new_turns.get(&key).copied();
            let kind = Kind::NewTurn { if_cut_off: if_cut_off.into() };
            let to = known.unwrap_or_else(|| self.add(kind, &[edge]));
            edge = Edge { to: *self.new_turns.entry(key).or_insert(to), earned: 0, ..edge };
        }
        Ok(edge)
    }

    fn earned_if_cut_off(
        &mut self,
        mut state: G::State,
        answer: Answer<G::Choice>,
        turns_allowed: u32,
    ) -> i32 {
        if !self.has_totals {
            return 0;
        }
        let mut turns = self.reward_model.game.turn_limit() - turns_allowed;
        self.reward_model.step(&mut state, &mut turns, Some(answer)).1 as i32
    }

    /// The answers that a position can get; `None` if they are too many.
    fn answers(&self, spot: &Spot<G>) -> Option<(Kind, Answers<G::Choice>)> {
        let game = self.reward_model.game;
        match spot.request {
            Node::Chance(chance) if outcome_count(chance) <= MAX_NODES as f64 => {
                let outcomes = self.outcomes.of(chance);
                let possible = outcomes.iter().filter(|(_, probability)| *probability > 0.0);
                Some((Kind::Chance, possible.map(|&(luck, p)| (Answer::Luck(luck), p)).collect()))
            }
            Node::Decision(seat, decision) => {
                let mut choices = Vec::new();
                game.list_choices(game.view(&spot.state, seat), decision, &mut choices);
                let answers = choices.into_iter().map(|choice| (Answer::Choice(choice), 1.0));
                Some((Kind::Decision(seat), answers.collect()))
            }
            _ => None,
        }
    }

    fn visit(&mut self, spot: &Spot<G>, turns: u32) -> Result<()> {
        let node = spot.node as usize;
        if self.earliest[node] != 0 || self.is_spent() {
            return Ok(());
        }
        if self.depth >= MAX_DEPTH {
            // It stays unknown, since a later visit would put it after positions that lead to it.
            self.earliest[node] = GROUPED;
            return Ok(());
        }
        Cancel::check_thread()?;
        let Some((kind, answers)) = self.answers(spot) else { return Ok(()) };
        self.visits += 1;
        let (visit, first_open) = (self.visits, self.open.len());
        self.earliest[node] = visit;
        self.open.push(spot.node);

        self.depth += 1;
        let mut edges = Vec::with_capacity(answers.len());
        for (answer, probability) in answers {
            let edge = Edge { probability, ..self.follow(spot.state, turns, answer)? };
            if let reached @ 1.. = self.earliest[edge.to as usize] {
                self.earliest[node] = self.earliest[node].min(reached);
            }
            edges.push(edge);
        }
        self.depth -= 1;
        merge_alike(&mut edges);
        self.graph.nodes[node] = (kind, self.store(&edges));

        if self.earliest[node] == visit {
            let start = self.graph.order.len();
            for member in self.open.drain(first_open..).rev() {
                self.earliest[member as usize] = GROUPED;
                self.graph.order.push(member);
            }
            let places = start..self.graph.order.len();
            let is_cycle = places.len() > 1 || edges.iter().any(|edge| edge.to == spot.node);
            self.graph.groups.push(Group { places, is_cycle });
        }
        Ok(())
    }
}

fn merge_alike(edges: &mut Vec<Edge>) {
    edges.sort_by_key(|edge| (edge.to, edge.earned));
    edges.dedup_by(|next, kept| {
        let is_alike = (next.to, next.earned) == (kept.to, kept.earned);
        if is_alike {
            kept.probability += next.probability;
        }
        is_alike
    });
}
