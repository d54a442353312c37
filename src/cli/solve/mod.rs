//! `solve`: picks a method, runs it with progress and checkpoints, and stores what it found.

mod attempts;
mod exact;
mod learning;
mod measuring;
mod method;
mod tuning;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::args::SolveArgs;
use super::console;
use super::setup::Setup;
use crate::input::{Error, ErrorKind, FORMAT, Result, plural};
use crate::plugin::Plugin;
use crate::report::{Exhibit, PAGE_FILE, page, solution_text, stand_in_notice};
use crate::solve::{Clock, Objective};
use crate::store::{Checkpoint, Finding, Folder, Manifest, Solution, StoredFile, seal};
use attempts::Observer;
use method::Way;

/// What is to be solved.
struct Task<'a, G: Plugin> {
    setup: Setup<'a, G>,
    args: &'a SolveArgs,
    games: Vec<Arc<G>>,
    objective: Objective,
    clock: Clock,
}

pub(super) fn solve<G: Plugin>(setup: Setup<G>, args: &SolveArgs) -> Result<()> {
    let clock = Clock::start(console::interruption());
    let games = setup.games(&args.play)?;
    let objective = Objective::parse(&*games[0], &args.objective)
        .map_err(|error| error.within("--objective"))?;
    let mut task = Task { setup, args, games, objective, clock };
    let plan = method::choose(&mut task)?;
    let blanks: Vec<Solution> = plan.ways.iter().map(|way| task.blank_solution(way)).collect();
    // The first way names the folder and the checkpoint. A solution has the identity of the way that found it.
    let solution = &blanks[0];
    let path = args.out.clone().unwrap_or_else(|| {
        PathBuf::from(format!("results/solve-{}-{}", G::NAME, &solution.identity[..8]))
    });
    let identity = solution.identity.clone();
    let mut folder = Folder::open(&path)?;
    let checkpoint = Checkpoint { folder: &folder, identity: &identity };
    let saved = checkpoint.take_up(args.resume, args.force)?;
    if saved.is_none() && !args.force {
        blanks.iter().map(|blank| check_free(&path, blank)).reduce(Result::or).transpose()?;
    }
    task.setup.warn();
    if !args.play.machine.json {
        task.print_heading(&plan.reason)?;
    }

    let bar = console::share_bar();
    let (progress, save) = (
        |done: f64| bar.set_position((1000.0 * done) as u64),
        |work: &[u8], seconds| checkpoint.save(work, seconds, None),
    );
    let falls_back = |reason: &str| match args.play.machine.json {
        true => Ok(()),
        false => bar.suspend(|| console::print(&format!("Method: {reason}.\n\n"))),
    };
    let observer = Observer { progress: &progress, save: &save, falls_back: &falls_back };
    task.clock.seconds_before = saved.as_ref().map_or(0.0, |saved| saved.seconds);
    let solved = task.carry_out(&plan, &blanks, saved.map(|saved| saved.work), &observer);
    let (solution, policy) = solved.map_err(|error| match error.kind() {
        ErrorKind::Interrupted if checkpoint.exists() => error.hint(console::how_to_resume()),
        ErrorKind::Refused if checkpoint.exists() => {
            error.hint("the work so far is saved, for --resume with a larger budget")
        }
        _ => error,
    })?;
    bar.finish_and_clear();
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
            reason: None,
            objective: args.objective.clone(),
            is_rate: self.objective.is_rate(),
            value: 0.0,
            error: 0.0,
            endings: None,
            value_means: None,
            is_recommended: None,
            error_kind: if solver.is_some() { "bound" } else { "95% half-width" }.into(),
            results: difficulties
                .iter()
                .map(|&name| Finding {
                    difficulty: name.into(),
                    value: 0.0,
                    error: 0.0,
                    endings: None,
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
        let work: String = work.into_iter().flatten().map(|work| work + " and ").collect();
        let how = if solution.earns_recommendation() {
            format!("; play it with -p {folder}")
        } else {
            String::new()
        };
        let (text, seconds) = (solution_text(solution), solution.seconds);
        console::print(&format!("{text}\nIt took {work}{seconds:.1} s. Written to {folder}{how}\n"))
    }
}
