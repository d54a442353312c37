//! Where a call finds its files, whom it tells of its progress, and what can stop it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::data::Warning;
use crate::engine::Cancel;
use crate::input::Result;
use crate::plugin::Agents;
use crate::run::{Engine, PlanRow, Runner};

/// What a call tells its observer while it works.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A stage of the work has begun.
    Began(Stage<'a>),
    /// This many more games have been played in it.
    Played(u64),
    /// This share of a solver's work is done, from 0 to 1.
    Solved(f64),
    /// The stage has ended, or has failed.
    Ended,
    /// A solver is about to start, or to take over from one that gave up.
    Method {
        /// What is being solved, in a line or two.
        heading: &'a str,
        /// The method, and why it was chosen.
        reason: &'a str,
    },
    /// Something in the input bears on the result. The result will have it too.
    Warning(&'a Warning),
}

/// A stretch of work whose progress is reported.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Stage<'a> {
    /// Playing the games of a run.
    Playing {
        /// How many were played before, if the run has been resumed.
        done: u64,
        /// How many there are, in all rows together.
        total: u64,
    },
    /// Searching for the edits of `balance`, in a number of games that is not known beforehand.
    Searching,
    /// Running a solver.
    Solving,
    /// Timing the game and the policy that this names.
    Timing(&'a str),
}

#[derive(Clone)]
pub(super) struct Context {
    /// Relative paths begin here.
    pub folder: PathBuf,
    pub cancel: Cancel,
    pub engine: Engine,
    pub agents: Agents,
    pub observer: Arc<dyn Fn(Progress) + Send + Sync>,
}

/// Ends its stage when it is dropped.
pub(super) struct OpenStage<'a>(&'a Context);

impl Default for Context {
    fn default() -> Self {
        Self {
            folder: PathBuf::new(),
            cancel: Cancel::default(),
            engine: Engine::Auto,
            agents: Agents::new(),
            observer: Arc::new(|_| {}),
        }
    }
}

impl Context {
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.join(path)
    }

    pub fn runner<'a>(
        &self,
        threads: usize,
        progress: &'a (dyn Fn(u64) + Sync),
    ) -> Result<Runner<'a>> {
        Ok(Runner::new(threads, progress, &self.cancel)?.with_engine(self.engine))
    }

    /// Refuses a row that the engine cannot play.
    pub fn check_engine<'a>(&self, rows: impl IntoIterator<Item = &'a PlanRow>) -> Result<()> {
        let mut obstacles =
            rows.into_iter().filter_map(|row| Some((&row.label, row.obstacle_to_lanes?)));
        obstacles
            .next()
            .map_or(Ok(()), |(label, obstacle)| self.engine.check_obstacle(label, obstacle))
    }

    pub fn tell(&self, progress: Progress) {
        (self.observer)(progress);
    }

    pub fn begin(&self, stage: Stage) -> OpenStage<'_> {
        self.tell(Progress::Began(stage));
        OpenStage(self)
    }
}

impl Drop for OpenStage<'_> {
    fn drop(&mut self) {
        self.0.tell(Progress::Ended);
    }
}
