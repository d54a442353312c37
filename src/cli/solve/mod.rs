//! `solve`: picks a method, runs it with progress and checkpoints, and stores what it found.

mod method;
mod tuning;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::args::SolveArgs;
use super::console;
use super::setup::Setup;
use crate::input::{Error, ErrorKind, FORMAT, Result, plural};
use crate::plugin::{Plugin, Solved};
use crate::policy::Strategy;
use crate::report::{Exhibit, PAGE_FILE, page, solution_text, stand_in_notice};
use crate::run::{Runner, USUAL_DIFFICULTY, thread_pool};
use crate::solve::{Budget, Effort, Objective};
use crate::store::{
    Checkpoint, Finding, Folder, Manifest, Measurement, Solution, StoredFile, seal,
};
use crate::study::Gauge;
use method::Way;

/// What one thread takes for a million games of a learned policy and of its baseline.
const SECONDS_TO_MEASURE: f64 = 90.0;

/// What is to be solved.
struct Task<'a, G: Plugin> {
    setup: Setup<'a, G>,
    args: &'a SolveArgs,
    games: Vec<Arc<G>>,
    objective: Objective,
}

pub(super) fn solve<G: Plugin>(setup: Setup<G>, args: &SolveArgs) -> Result<()> {
    let games = setup.games(&args.play)?;
    let objective = Objective::parse(&*games[0], &args.objective)
        .map_err(|error| error.within("--objective"))?;
    let mut task = Task { setup, args, games, objective };
    let (way, reason, budget) = method::choose(&mut task)?;
    let mut solution = task.blank_solution(&way);
    let path = args.out.clone().unwrap_or_else(|| {
        PathBuf::from(format!("results/solve-{}-{}", G::NAME, &solution.identity[..8]))
    });
    let identity = solution.identity.clone();
    let mut folder = Folder::open(&path)?;
    let checkpoint = Checkpoint { folder: &folder, identity: &identity };
    let saved = checkpoint.take_up(args.resume, args.force)?;
    if saved.is_none() && !args.force {
        check_free(&path, &solution)?;
    }
    task.setup.warn();
    if !args.play.machine.json {
        task.print_heading(&reason)?;
    }

    let bar = console::share_bar();
    let (progress, save) = (
        |done: f64| bar.set_position((1000.0 * done) as u64),
        |work: &[u8], seconds| checkpoint.save(work, seconds, None),
    );
    let mut effort = Effort::new(budget, args.play.seed, console::interruption(), &progress, &save);
    if let Some(saved) = saved {
        (effort.saved, effort.seconds_before) = (Some(saved.work), saved.seconds);
    }
    let policy =
        task.carry_out(&way, &mut solution, &mut effort).map_err(|error| match error.kind() {
            ErrorKind::Interrupted if checkpoint.exists() => error.hint(console::how_to_resume()),
            _ => error,
        })?;
    bar.finish_and_clear();
    (solution.seconds, solution.policy_digest) =
        (effort.seconds(), blake3::hash(&policy).to_string());
    let usual = solution.results.iter().find(|result| result.difficulty == USUAL_DIFFICULTY);
    let Finding { value, error, .. } = *usual.unwrap_or(&solution.results[0]);
    (solution.value, solution.error) = (value, error);
    folder.stage(PAGE_FILE, page(&[Exhibit::of_solution(&solution)]).as_bytes())?;
    solution.write(&mut folder, &policy)?;
    Checkpoint { folder: &folder, identity: &identity }.remove()?;
    if args.play.machine.json {
        return console::print_json(&seal(&solution));
    }
    task.print(&solution, &path.display().to_string())
}

fn check_free(path: &Path, solution: &Solution) -> Result<()> {
    let is_same =
        Solution::read(path).is_ok_and(|(earlier, _)| earlier.identity == solution.identity);
    if is_same
        || [Solution::FILE, &solution.policy_file, Manifest::FILE, PAGE_FILE]
            .iter()
            .all(|name| !path.join(name).exists())
    {
        return Ok(());
    }
    Err(Error::refusal(format!("{} holds a different result", path.display()))
        .hint("choose another folder with --out, or replace it with --force"))
}

impl<G: Plugin> Task<'_, G> {
    fn blank_solution(&self, way: &Way<G>) -> Solution {
        let (args, edition) = (self.args, &self.setup.edition);
        let (method, solver) = way.names();
        let rules = StoredFile::of(edition.file.document());
        let difficulties: Vec<_> = self.games.iter().map(|game| game.difficulty()).collect();
        let files: Vec<_> =
            self.setup.catalog.files().into_iter().map(|file| file.stored.digest).collect();
        let search = json!([
            args.play.seed,
            args.steps,
            args.time,
            args.play.games,
            args.play.policies,
            args.against,
            files
        ]);
        let asked = json!([
            G::NAME,
            method,
            solver,
            args.objective,
            rules.digest,
            edition.flags.0,
            difficulties,
            solver.is_none().then_some(search)
        ]);
        Solution {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            game: G::NAME.into(),
            method: method.into(),
            solver: solver.map(String::from),
            objective: args.objective.clone(),
            is_rate: self.objective.is_rate(),
            value: 0.0,
            error: 0.0,
            error_kind: if solver.is_some() { "bound" } else { "95% half-width" }.into(),
            results: difficulties
                .iter()
                .map(|&name| Finding {
                    difficulty: name.into(),
                    value: 0.0,
                    error: 0.0,
                    measured: None,
                })
                .collect(),
            caveat: None,
            states: None,
            steps: None,
            seconds: 0.0,
            seed: args.play.seed,
            command: console::command_line(),
            identity: blake3::hash(asked.to_string().as_bytes()).to_string(),
            stand_in: edition.file.stand_in().to_vec(),
            flags: edition.flags.0.clone(),
            rules,
            policy_file: if matches!(way, Way::Tune(_)) { Solution::TEXT } else { Solution::DATA }
                .into(),
            policy_digest: String::new(),
        }
    }

    /// Fills in the solution, and gives its policy.
    fn carry_out(
        &mut self,
        way: &Way<G>,
        solution: &mut Solution,
        effort: &mut Effort,
    ) -> Result<Vec<u8>> {
        let (pool, aim, games) = (
            thread_pool(effort.budget.threads, console::interruption())?,
            self.objective.aim,
            &self.games,
        );
        match way {
            Way::Exact(solver) => {
                let exact = pool.install(|| solver.solve(&games[0], aim, effort))?;
                (solution.results[0].value, solution.results[0].error) = (exact.value, exact.error);
                (solution.states, solution.caveat) = (Some(exact.states), exact.caveat);
                Ok(exact.data)
            }
            Way::Learn(learner) => {
                let to_measure = self.games_to_measure(&effort.budget);
                effort.budget.seconds *= 0.95;
                let (data, steps) = pool.install(|| learner.learn(games, aim, effort))?;
                solution.steps = Some(steps);
                self.setup
                    .catalog
                    .hold_solved("learned", Solved::new(solution.clone(), None, data.clone())?);
                for (game, result) in self.games.clone().iter().zip(&mut solution.results) {
                    let [learned, baseline] = ["learned", G::DEFAULT_POLICY]
                        .map(|name| self.setup.catalog.strategy(game, name));
                    let gauge = Gauge {
                        game: game.clone(),
                        objective: &self.objective,
                        opponents: Vec::new(),
                    };
                    *result = self.measure(
                        &gauge,
                        [Arc::new(learned?), Arc::new(baseline?)],
                        to_measure,
                    )?;
                }
                Ok(data)
            }
            Way::Tune(start) => self.tune(start, solution, effort),
        }
    }

    /// For each difficulty: what takes about a twentieth of the time.
    fn games_to_measure(&self, budget: &Budget) -> u64 {
        let in_time = budget.seconds / 20.0 * budget.threads as f64 * 1e6 / SECONDS_TO_MEASURE;
        let usual = if budget.steps.is_some() {
            50_000
        } else {
            (in_time as u64 / self.games.len() as u64).clamp(2000, 200_000)
        };
        self.args.play.games.unwrap_or(usual / 1000 * 1000)
    }

    fn runner(&self) -> Result<Runner<'static>> {
        Runner::new(self.args.play.machine.threads(), &|_| {}, console::interruption())
    }

    /// On the seed that was given, from which the search derives others but which it never plays.
    fn measure(
        &self,
        gauge: &Gauge<G>,
        policies: [Arc<Strategy<G>>; 2],
        games: u64,
    ) -> Result<Finding> {
        let baseline = policies[1].label.clone();
        let ([found, before], gain) =
            gauge.gain(&self.runner()?, policies, self.args.play.seed, games)?;
        let measured = Measurement {
            games,
            baseline,
            baseline_value: before.value,
            gain: gain.value,
            gain_low: gain.low,
            gain_high: gain.high,
        };
        Ok(Finding {
            difficulty: gauge.game.difficulty().into(),
            value: found.value,
            error: (found.high - found.low) / 2.0,
            measured: Some(measured),
        })
    }

    fn print_heading(&self, reason: &str) -> Result<()> {
        let on = match &self.games[..] {
            [game] if !game.difficulty().is_empty() => format!(" on {}", game.difficulty()),
            _ => String::new(),
        };
        let notice = stand_in_notice(self.setup.edition.file.stand_in())
            .map_or(String::new(), |line| line + "\n");
        console::print(&format!("{}{on}\n{notice}Method: {reason}.\n\n", G::TITLE))
    }

    fn print(&self, solution: &Solution, folder: &str) -> Result<()> {
        let work = [(solution.states, "state"), (solution.steps, "step")]
            .map(|(count, unit)| Some(plural(count?, unit)));
        console::print(&format!(
            "{}\nIt took {} and {:.1} s. Written to {folder}; play it with -p {folder}\n",
            solution_text(solution, self.games[0].seats() == 1),
            work.into_iter().flatten().collect::<String>(),
            solution.seconds,
        ))
    }
}
