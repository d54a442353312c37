//! Value iteration: each sweep over the graph allows the game one more turn.

use super::graph::{DISCOUNT, Graph};
use crate::data::Warning;
use crate::input::Result;
use crate::solve::context::SolveContext;
use crate::solve::packing::{Packer, Unpacker};

const TOLERANCE: f64 = 1e-9;

/// How far the sweeps have got.
pub(super) struct Sweeps {
    pub count: u32,
    /// No sweep can move a value further than the one before it did, so the last change times the
    /// remaining turns bounds all that they could add.
    unsettled: f64,
    link_values: Vec<f64>,
}

impl Sweeps {
    /// Goes on from the saved work if that is of this graph, and otherwise says that it cannot.
    pub fn begin(graph: &mut Graph, context: &mut SolveContext) -> Result<Self> {
        let mut sweeps =
            Self { count: 0, unsettled: f64::INFINITY, link_values: graph.link_values() };
        let Some(mut saved) = context.saved.as_deref().map(Unpacker) else { return Ok(sweeps) };
        if saved.list::<u64>()? != shape(graph) {
            let text = "the saved work is from a version that lays the game's positions out differently, so it was solved from the start";
            context.warnings.push(Warning::new("solved_again", text));
            return Ok(sweeps);
        }
        (sweeps.unsettled, sweeps.count) = (saved.list_of(1)?[0], saved.list_of(1)?[0]);
        sweeps.link_values = saved.list_of(sweeps.link_values.len())?;
        graph.set_link_values(&sweeps.link_values);
        Ok(sweeps)
    }

    pub fn pack(&self, graph: &Graph) -> Vec<u8> {
        let head = Packer::default().with(&shape(graph)).with(&[self.unsettled]);
        head.with(&[self.count]).with(&self.link_values).0
    }

    pub fn settle(&mut self, graph: &mut Graph, context: &mut SolveContext) -> Result<()> {
        while self.count < graph.turn_limit && self.unsettled > TOLERANCE {
            graph.evaluate(context)?;
            self.count += 1;
            self.unsettled = graph.allow_another_turn() * f64::from(graph.turn_limit - self.count);
            self.link_values = graph.link_values();
            let done = (1.0 - (self.unsettled / TOLERANCE).log10() / 12.0).clamp(0.0, 1.0);
            context.checkpoint(0.5 + done / 2.0, || self.pack(graph))?;
        }
        graph.evaluate(context)
    }

    /// A bound on the error of the graph's values.
    pub fn error(&self, graph: &Graph) -> f64 {
        let largest = graph.values.iter().fold(1.0, |largest: f64, value| largest.max(value.abs()));
        self.unsettled + 2.0 * DISCOUNT * f64::from(graph.turn_limit) * largest
    }
}

fn shape(graph: &Graph) -> [u64; 3] {
    [graph.positions, graph.values.len(), graph.turns.len()].map(|count| count as u64)
}
