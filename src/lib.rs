//! A Monte Carlo strategy analyser and solver for tabletop games.
//!
//! [`Program`] is the whole command line. Add a [`Policy`] written in Rust to it, or a game of
//! your own: [`Game`] holds the rules, [`Scripted`] the words of its policy files, [`Measured`]
//! what is counted, [`Narrated`] how a replay is told, and [`Plugin`] its name and data.
//! [`Simulation`] plays games without the command line.

mod cli;
mod conformance;
mod engine;
pub mod games;
mod input;
mod plugin;
mod policy;
mod report;
mod run;
mod solve;
mod stats;
mod store;
mod study;

pub use cli::Program;
pub use conformance::check_conformance;
pub use engine::{
    Answer, Cancel, Chance, Dice, Game, Hand, Luck, MAX_SEATS, Node, Outcome, Pause, Seats, Step,
    Stream, Table, Visit, step,
};
pub use input::{Error, Field, Result};
pub use plugin::{Flag, Flags, Plugin, Simulation, SimulationBuilder, Summary};
pub use policy::{
    Amounts, Ask, DecisionKind, OptionVariables, Policy, Scripted, Variables, Vocabulary,
};
pub use report::{Cell, Sheet, SheetRow};
pub use run::{Measured, Measures, Scorecard};
pub use study::Narrated;
