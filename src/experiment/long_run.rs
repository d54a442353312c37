//! The runs that can be stopped early, resumed, planned and sharded: `simulate`, `compare`, `sweep` and `diff`.

use std::path::Path;

use super::compare::{self, CompareRequest};
use super::design::{Analysis, Design, Finished};
use super::diff::{self, DiffRequest};
use super::request::{Output, Play};
use super::result::RunResult;
use super::run::{Played, Run, default_folder};
use super::setup::{Entry, Setup};
use super::simulate::{self, SimulateRequest};
use super::sweep::{self, SweepRequest};
use crate::input::{Error, Result};
use crate::plugin::WhichExpert;
use crate::run::{GroupTally, Plan, Row};
use crate::stats::Evidence;
use crate::store::{Checkpoint, Command, Manifest, Request, RunSpec, StoredSolution};

/// A request that can be planned for other machines.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum LongRun<'a> {
    /// See [`Workspace::simulate`](crate::Workspace::simulate).
    Simulate(&'a SimulateRequest),
    /// See [`Workspace::compare`](crate::Workspace::compare).
    Compare(&'a CompareRequest),
    /// See [`Workspace::sweep`](crate::Workspace::sweep).
    Sweep(&'a SweepRequest),
    /// See [`Workspace::diff`](crate::Workspace::diff).
    Diff(&'a DiffRequest),
}

impl<'a> LongRun<'a> {
    pub(super) fn parts(self) -> (&'a Play, &'a Output) {
        match self {
            Self::Simulate(request) => (&request.play, &request.output),
            Self::Compare(request) => (&request.play, &request.output),
            Self::Sweep(request) => (&request.play, &request.output),
            Self::Diff(request) => (&request.play, &request.output),
        }
    }

    fn recorded(self, entry: &Entry) -> Result<(Command, (Setup, Request))> {
        let with_setup = |record: &dyn Fn(&mut Setup) -> Result<Request>| {
            let mut setup = entry.set_up(self.parts().0)?;
            record(&mut setup).map(|request| (setup, request))
        };
        Ok(match self {
            Self::Simulate(request) => {
                (Command::Simulate, with_setup(&|setup| request.recorded(setup))?)
            }
            Self::Compare(request) => {
                (Command::Compare, with_setup(&|setup| request.recorded(setup))?)
            }
            Self::Sweep(request) => (Command::Sweep, with_setup(&|setup| request.recorded(setup))?),
            Self::Diff(request) => (Command::Diff, request.recorded(entry)?),
        })
    }
}

/// A run whose input has all been read, and whose rows are known.
pub(super) struct Prepared {
    pub setup: Setup,
    pub run_spec: RunSpec,
    pub plan: Plan,
    analysis: Box<dyn Analysis>,
}

fn design(setup: &mut Setup, command: Command, request: &Request) -> Result<Design> {
    request.stopping.map_or(Ok(()), |stopping| stopping.check().map_err(Error::refusal))?;
    match command {
        Command::Simulate => simulate::design(setup, request),
        Command::Compare => compare::design(setup, request),
        Command::Sweep => sweep::design(setup, request),
        Command::Diff => diff::design(setup, request),
        Command::Balance | Command::Review => {
            Err(Error::refusal(format!("`{}` cannot be played in parts", command.name())))
        }
    }
}

impl Prepared {
    pub fn new(entry: &Entry, asked: LongRun) -> Result<Self> {
        let (play, output) = asked.parts();
        let (command, (setup, request)) = asked.recorded(entry)?;
        let as_typed = play.policies.iter().map(|spec| setup.policies.expand_as_typed(spec));
        let policies = as_typed.collect::<Result<Vec<_>>>()?.concat();

        let typed = (!policies.is_empty() && policies != request.policies)
            .then(|| Request { policies, ..request.clone() });
        let prepared = Self::of_request(setup, command, request.clone(), play)?;
        if !output.resume {
            return Ok(prepared);
        }

        // Version 0.1.0 called policies by their absolute paths, and its `expert` was one network under any rules.
        let has_generalist = prepared.run_spec.solutions.iter().any(StoredSolution::is_substitute);
        for request in typed.into_iter().chain(has_generalist.then_some(request)) {
            let mut setup = asked.recorded(entry)?.1.0;
            setup.policies.set_expert(WhichExpert::Own);
            let Ok(begun) = Self::of_request(setup, command, request, play) else { continue };
            let folder = output.folder(|| default_folder(&begun.run_spec, output.shard));
            let found =
                folder.and_then(|folder| Checkpoint::identity_in(&entry.context.path(folder)));
            if found == Some(Manifest::identity_of(&begun.run_spec, output.shard)) {
                return Ok(begun);
            }
        }
        Ok(prepared)
    }

    fn of_request(
        mut setup: Setup,
        command: Command,
        request: Request,
        play: &Play,
    ) -> Result<Self> {
        let design = design(&mut setup, command, &request)?;
        let run_spec = setup.run_spec(command, request, play, design.default_games(&setup));
        Ok(Self::of_design(setup, run_spec, design))
    }

    /// The run or the plan that is stored in `folder`.
    pub fn stored(
        entry: &Entry,
        run_spec: RunSpec,
        folder: &Path,
        threads: Option<usize>,
    ) -> Result<Self> {
        let mut setup = entry.set_up_again(&run_spec, folder, threads)?;
        let design = design(&mut setup, run_spec.command, &run_spec.request)?;
        Ok(Self::of_design(setup, run_spec, design))
    }

    fn of_design(setup: Setup, run_spec: RunSpec, Design { groups, analysis }: Design) -> Self {
        Self {
            setup,
            plan: Plan { groups, seed: run_spec.seed, games: run_spec.games },
            run_spec,
            analysis,
        }
    }

    pub fn open(&self, output: &Output) -> Result<Run> {
        self.setup.context.check_engine(self.plan.rows())?;
        let files: Vec<_> =
            self.analysis.tables().iter().map(|name| format!("{name}.csv")).collect();
        Run::open(&self.setup, self.run_spec.clone(), output, &files)
    }

    pub fn carry_out(self, output: &Output) -> Result<RunResult> {
        let mut run = self.open(output)?;
        let played = run.play_saving(&self.plan, &|tallies| self.evidence(tallies))?;
        self.finish(run, played)
    }

    fn evidence(&self, tallies: &[GroupTally]) -> Evidence {
        let rows = Row::all(&self.plan, tallies);
        let rates =
            rows.iter().flat_map(|row| (0..row.seats.len()).map(|seat| row.tally.win_rate(seat)));
        Evidence { rates: rates.collect(), gaps: self.analysis.gaps(&rows, tallies) }
    }

    pub fn finish(self, run: Run, played: Played) -> Result<RunResult> {
        let Self { mut setup, plan, analysis, .. } = self;
        run.finish(
            &plan,
            played,
            Box::new(|rows, tallies, sample| {
                analysis.conclude(&mut setup, &Finished { plan: &plan, rows, tallies, sample })
            }),
        )
    }
}
