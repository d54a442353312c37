//! The exact value of each choice, where the rest of the game is small.
//!
//! Each sweep over the graph allows one more turn. A position that was not explored may be worth
//! anything, so every value is a pair of sure bounds, and counts as exact only where they meet.

use super::graph::{Edge, Graph, Kind, explore};
use super::scoring::{EndingCounts, Endings, SCORE_UNIT};
use crate::engine::{Cancel, Outcome, Point};
use crate::input::Result;
use crate::run::Measured;
use crate::solve::Aim;

/// No exact value is further than this from the truth.
pub(crate) const TOLERANCE: f64 = 1e-7;

/// Values this close differ only by rounding.
const ROUNDING: f64 = 1e-13;

/// The edges that all sweeps together may follow.
const MAX_WORK: usize = 150_000_000;

/// Far beyond any total, which is a sum of 32-bit numbers.
const UNBOUNDED: f64 = 1e30;

/// What a position holds for the seat that is advised, with the best play by all.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    pub low: f64,
    pub high: f64,
    pub endings: Endings,
}

impl Prospect {
    fn add(&mut self, other: &Self, weight: f64) {
        self.low += weight * other.low;
        self.high += weight * other.high;
        self.endings.wins += weight * other.endings.wins;
        self.endings.draws += weight * other.endings.draws;
        self.endings.cut_off += weight * other.endings.cut_off;
    }

    /// Without the traces of endings that settling a cycle leaves behind.
    fn tidied(mut self) -> Self {
        for chance in [&mut self.endings.wins, &mut self.endings.draws, &mut self.endings.cut_off] {
            *chance = if *chance < ROUNDING { 0.0 } else { *chance };
        }
        self
    }

    fn distance(&self, other: &Self) -> f64 {
        let (ours, theirs) = (self.endings, other.endings);
        let apart = [
            self.low - other.low,
            self.high - other.high,
            ours.draws - theirs.draws,
            ours.cut_off - theirs.cut_off,
        ];
        apart.into_iter().fold(0.0, |furthest, apart| apart.abs().max(furthest))
    }
}

struct Sweeper<'a> {
    graph: &'a Graph,
    seat: usize,
    seats: usize,
    values: Vec<Prospect>,
    work: usize,
}

/// A prospect for each choice; `None` if the game has secrets or too much of it is left.
pub(super) fn work_out<G: Measured>(
    game: &G,
    aim: Aim,
    at: &Point<G>,
    choices: &[G::Choice],
) -> Result<Option<Vec<Prospect>>> {
    if G::HAS_SECRETS {
        return Ok(None);
    }
    let graph = explore(game, aim, at, choices)?;
    let mut sweeper = Sweeper::new(&graph, aim, at.seat, game.seats());
    let mut turns_left = game.turn_limit().saturating_sub(at.turns);
    sweeper.sweep();
    while turns_left > 0 && sweeper.work < MAX_WORK {
        Cancel::check_thread()?;
        turns_left -= 1;
        // No sweep moves a value further than the one before it, so this bounds all that are left.
        if sweeper.allow_another_turn() * f64::from(turns_left) <= TOLERANCE / 4.0 {
            turns_left = 0;
        }
        sweeper.sweep();
    }
    let prospects: Vec<_> = graph.first.iter().map(|edge| sweeper.along(edge).tidied()).collect();
    let have_met = prospects.iter().all(|each| each.high - each.low <= TOLERANCE / 2.0);
    Ok((sweeper.work < MAX_WORK && have_met).then_some(prospects))
}

impl<'a> Sweeper<'a> {
    /// With no more turns allowed.
    fn new(graph: &'a Graph, aim: Aim, seat: usize, seats: usize) -> Self {
        let (low, high) =
            if matches!(aim, Aim::Total(_)) { (-UNBOUNDED, UNBOUNDED) } else { (0.0, 1.0) };
        let ending = |outcome: Outcome, earned: f64| {
            let shared = f64::from(outcome.worth(seat, seats)) * SCORE_UNIT;
            let value = if seats == 1 { earned } else { shared };
            Prospect { low: value, high: value, endings: EndingCounts::of(outcome, seat).shares() }
        };
        let values = graph.nodes.iter().map(|(kind, _)| match *kind {
            Kind::Unknown => Prospect { low, high, ..Prospect::default() },
            Kind::End(outcome) => ending(outcome, 0.0),
            Kind::NewTurn { if_cut_off } => ending(Outcome::CutOff, if_cut_off),
            Kind::Chance | Kind::Decision(_) => ending(Outcome::CutOff, 0.0),
        });
        Self { graph, seat, seats, values: values.collect(), work: 0 }
    }

    fn along(&self, edge: &Edge) -> Prospect {
        let (next, earned) = (self.values[edge.to as usize], f64::from(edge.earned));
        Prospect { low: next.low + earned, high: next.high + earned, ..next }
    }

    /// Gives the largest change.
    fn allow_another_turn(&mut self) -> f64 {
        let mut largest: f64 = 0.0;
        // Of two turns that begin in one step the later was added first, and must be read before it changes.
        for (node, (kind, edges)) in self.graph.nodes.iter().enumerate().rev() {
            if let Kind::NewTurn { .. } = kind {
                let value = self.along(&self.graph.edges[edges.start]);
                largest = largest.max(value.distance(&self.values[node]));
                self.values[node] = value;
            }
        }
        self.work += self.graph.nodes.len();
        largest
    }

    fn sweep(&mut self) {
        let graph = self.graph;
        for group in &graph.groups {
            loop {
                let members = graph.order[group.places.clone()].iter();
                let change = members.map(|&node| self.update(node as usize)).fold(0.0, f64::max);
                if !group.is_cycle || change < ROUNDING / 100.0 || self.work >= MAX_WORK {
                    break;
                }
            }
        }
    }

    /// Works a position out from those that follow it, and gives its relative change.
    fn update(&mut self, node: usize) -> f64 {
        let (kind, edges) = &self.graph.nodes[node];
        let edges = &self.graph.edges[edges.clone()];
        self.work += edges.len();
        let mut value = Prospect::default();
        if let Kind::Decision(chooser) = *kind {
            let options = edges.iter().map(|edge| self.along(edge));
            value = options.reduce(|a, b| self.preferred(chooser, a, b)).unwrap_or(value);
        } else {
            edges.iter().for_each(|edge| value.add(&self.along(edge), edge.probability));
        }
        value.distance(&std::mem::replace(&mut self.values[node], value)) / value.low.abs().max(1.0)
    }

    /// Of two choices that are worth the same, a seat takes the one that is cut off less often.
    fn preferred(&self, chooser: usize, a: Prospect, b: Prospect) -> Prospect {
        let is_ours = chooser == self.seat;
        let gain = if is_ours { b.low - a.low } else { a.low - b.low };
        let ends_sooner = b.endings.cut_off < a.endings.cut_off - ROUNDING;
        let takes_b = gain > ROUNDING || (gain >= -ROUNDING && ends_sooner);
        Prospect {
            low: if is_ours { a.low.max(b.low) } else { a.low.min(b.low) },
            // One of several rivals may do best by helping the advised seat.
            high: if is_ours || self.seats > 2 { a.high.max(b.high) } else { a.high.min(b.high) },
            endings: if takes_b { b.endings } else { a.endings },
        }
    }
}
