//! A Monte Carlo strategy analyser and solver for tabletop games.
//!
//! A [`Workspace`] has one call for each question, such as [`Workspace::simulate`] and
//! [`Workspace::balance`]. [`Program`] is the command line, which only shows their results.
//!
//! Either takes a [`Policy`] written in Rust, or a game of your own: [`Game`] holds the rules,
//! [`Scripted`] the words of its policy files, [`Measured`] what is counted, [`Narrated`] how a
//! replay is told, and [`Plugin`] its name and data. [`Simulation`] gives typed access to one
//! game's rules and policies.

mod cli;
mod conformance;
mod data;
pub mod design;
mod engine;
mod experiment;
pub mod games;
mod input;
mod plugin;
mod policy;
mod report;
mod run;
mod solve;
pub mod solvers;
mod stats;
mod store;
mod studio;
mod study;

pub use cli::Program;
pub use conformance::check_conformance;
pub use data::{Cell, DataTable, Sheet, SheetRow, Warning};
pub use engine::{
    Answer, Cancel, Chance, Dice, Episode, Game, Hand, Luck, MAX_SEATS, Node, Outcome, Pause,
    Seats, Step, Stream, Table, Visit, step,
};
pub use experiment::{
    AdviseRequest, AdviseResult, BalanceRequest, BenchResult, Brief, CheckRequest, CheckResult,
    CompareRequest, Destination, DiffRequest, Draft, Environment, EnvironmentRequest, GameInPlay,
    GameReview, GameReviewRequest, GameSummary, Hints, HintsRequest, InitResult, LiveRates,
    LongRun, MergeRequest, Method, Move, NewGame, OddsRequest, OddsResult, Output, Page,
    PlanRequest, Play, PlayRequest, PolicyTrial, Position, Progress, Render, Replay, ReplayRequest,
    ReportRequest, ReviewRequest, RunResult, Scenes, SimulateRequest, SolveRequest, SolveResult,
    Speed, Stage, Status, SweepRequest, Timesteps, ValidFile, Variation, VectorEnvironment,
    WatchRequest, Workspace,
};
pub use input::form::{Change, FormField};
pub use input::{Error, ErrorKind, ErrorPlace, Field, Mistake, Result};
pub use plugin::{
    Agent, DecisionLog, DecisionView, Flag, Flags, MadeChoice, Plugin, Simulation,
    SimulationBuilder, Spaces, Summary,
};
pub use policy::{
    Amounts, Ask, DecisionKind, OptionVariables, Policy, Scripted, Variables, Vocabulary,
};
pub use report::description::Description;
pub use run::{Engine, Measured, Measures, Scorecard};
pub use stats::Stopping;
pub use store::Shard;
pub use studio::Studio;
pub use study::{Narrated, ReplayLine};

/// The programs on this page of the manual are run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
