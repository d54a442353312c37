//! `solve`: picks a method, runs it with progress and checkpoints, and stores what it found.

mod attempts;
mod distilling;
mod exact;
mod learning;
mod measuring;
mod method;
mod request;
mod result;
mod task;
mod tuning;

use std::path::Path;

use serde_json::json;

pub use request::{Method, SolveRequest};
pub use result::SolveResult;

use super::context::{Progress, Stage};
use super::setup::Entry;
use crate::data::Warning;
use crate::input::{ErrorKind, FORMAT, Result};
use crate::plugin::{GAME_COPY, GameType, Plugin, Rules};
use crate::solve::{Clock, Objective, general};
use crate::store::{
    Checkpoint, Finding, Intent, OutputDir, OutputKind, PAGE_FILE, Saved, Solution, StoredFile,
    flag, shell_line,
};
use attempts::Observer;
use method::{Algorithm, Plan};
use task::Task;

pub(super) fn solve<G: Plugin>(entry: &Entry, request: &SolveRequest) -> Result<SolveResult> {
    let clock = Clock::start(&entry.context.cancel);
    request.check()?;
    let mut setup = entry.set_up(&request.play)?;
    let games = setup.games(&request.play)?;
    setup.try_game_file(&games)?;
    let games: Vec<_> = games.iter().map(Rules::typed::<G>).collect();
    let objective = Objective::parse(&*games[0], &request.objective)
        .map_err(|error| error.within("--objective"))?;
    let mut task = Task { setup, request, games, objective, clock };
    let (plan, command) = (method::choose(&mut task)?, task.command_line()?);
    // The first algorithm names the folder and the checkpoint. A solution has the identity of the one that found it.
    let blanks: Vec<_> =
        plan.algorithms.iter().map(|algorithm| task.blank_solution(algorithm, &command)).collect();

    let name = || format!("solve-{}-{}", entry.game.name, &blanks[0].identity[..8]);
    let Some(folder) = request.output.folder(name).map(|folder| entry.context.path(folder)) else {
        return task.solve(&plan, &blanks, None, None);
    };
    if let Some(stored) =
        finished_before(entry.game, &folder, &blanks).filter(|_| !request.output.force)
    {
        if let Some(notice) = old_encoding_notice(&stored) {
            entry.context.tell(Progress::Warning(&notice));
        }
        return Ok(stored);
    }
    let intent = Intent {
        identity: blanks[0].identity.clone(),
        names: blanks
            .iter()
            .map(|blank| blank.policy_file.clone())
            .chain([Solution::FILE, PAGE_FILE].map(String::from))
            .chain(entry.game.is_from_file().then(|| GAME_COPY.into()))
            .collect(),
        inputs: task.setup.policies.log().inputs.clone(),
        resume: request.output.resume,
        ..Intent::new(OutputKind::Result, request.output.force)
    };
    let (mut dir, saved) = OutputDir::claim(&folder, intent)?;
    let result = task.solve(&plan, &blanks, Some(dir.checkpoint()), saved)?;
    result
        .store(&mut dir)
        .map_err(|error| if dir.checkpoint().exists() { error.with_work_saved() } else { error })?;
    Ok(SolveResult { folder: Some(folder), ..result })
}

/// The solution in the folder, if it is the one that is asked for and no other work is there.
fn finished_before(game: &GameType, folder: &Path, blanks: &[Solution]) -> Option<SolveResult> {
    let (solution, policy) = Solution::read(folder).ok()?;
    let is_it = blanks.iter().any(|blank| blank.identity == solution.identity);
    (is_it && Checkpoint::identity_in(folder).is_none()).then(|| SolveResult {
        solution,
        policy,
        folder: Some(folder.into()),
        was_stored: true,
        has_game_file: game.is_from_file(),
        inputs: Vec::new(),
    })
}

fn old_encoding_notice(stored: &SolveResult) -> Option<Warning> {
    let is_general = stored.solution.solver.as_deref() == Some(general::NAME);
    let text = "the stored solution is in the old encoding, which another build may have to solve again each time it is played; add --force to store it in the new one";
    (is_general && general::is_keyed_by_hash(&stored.policy))
        .then(|| Warning::new("old_encoding", text))
}

impl<G: Plugin> Task<'_, G> {
    fn solve(
        &mut self,
        plan: &Plan<G>,
        blanks: &[Solution],
        checkpoint: Option<Checkpoint>,
        saved: Option<Saved>,
    ) -> Result<SolveResult> {
        let (context, notices) = (self.setup.context.clone(), self.setup.warn());
        let difficulty = if let [game] = &self.games[..] { game.difficulty() } else { "" };
        let heading = &self.setup.heading(difficulty);
        let tell_method = |reason: &str| context.tell(Progress::Method { heading, reason });
        tell_method(&plan.reason);

        let _stage = context.begin(Stage::Solving);
        let observer = Observer {
            progress: &|done| context.tell(Progress::Solved(done)),
            save: &|work, seconds| {
                checkpoint.iter().try_for_each(|to| to.save(work, seconds, None))
            },
            falls_back: &tell_method,
        };
        self.clock.seconds_before = saved.as_ref().map_or(0.0, |saved| saved.seconds);
        let solved = self.try_algorithms(plan, blanks, saved.map(|saved| saved.work), &observer);
        let (mut solution, policy) = solved.map_err(|error| match error.kind() {
            _ if !checkpoint.as_ref().is_some_and(Checkpoint::exists) => error,
            ErrorKind::Refused => {
                error.hint("the work so far is saved, for --resume with a larger budget")
            }
            _ => error.with_work_saved(),
        })?;
        solution.warnings.splice(..0, notices);
        let (has_game_file, inputs) =
            (self.setup.rule_set.game.is_from_file(), self.setup.policies.log().inputs.clone());
        Ok(SolveResult { solution, policy, folder: None, was_stored: false, has_game_file, inputs })
    }

    fn command_line(&mut self) -> Result<String> {
        let request = self.request;
        let mut words = [
            ["oddsmith", "solve", self.setup.rule_set.game.argument].map(String::from).into(),
            self.setup.changes(&request.play),
        ]
        .concat();
        let named = [
            ("-p", &request.play.policies[..]),
            ("--against", &request.against),
            ("--pool", &request.pool),
            ("--from", request.from.as_slice()),
        ];
        for (name, specs) in named {
            words.extend(self.setup.expand(name, specs)?.iter().flat_map(|spec| flag(name, spec)));
        }
        Ok(shell_line([words, request.words()].concat()))
    }

    fn blank_solution(&self, algorithm: &Algorithm<G>, command: &str) -> Solution {
        let (request, rule_set) = (self.request, &self.setup.rule_set);
        let (method, solver) = algorithm.names();
        let rules = StoredFile::of(rule_set.file.document());
        let difficulties: Vec<_> = self.games.iter().map(|game| game.difficulty()).collect();
        let files: Vec<_> =
            self.setup.policies.files().into_iter().map(|file| file.stored.digest).collect();
        let mut search = json!([
            request.play.seed,
            request.steps,
            request.seconds,
            request.play.games,
            request.play.policies,
            request.against,
            files
        ]);
        let solved: Vec<_> =
            self.setup.policies.solutions().into_iter().map(|solved| solved.digest).collect();
        // Saved work is found by this, so what older versions could not ask for adds nothing to it.
        if !(solved.is_empty() && request.pool.is_empty())
            || request.any_rules
            || request.max_rules.is_some()
        {
            search = json!([
                search,
                solved,
                request.pool,
                request.from,
                request.any_rules,
                request.max_rules
            ]);
        }
        let asked = json!([
            rule_set.game.name,
            method,
            solver,
            request.objective,
            rules.digest,
            rule_set.flags.0,
            difficulties,
            solver.is_none().then_some(search)
        ]);
        Solution {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            game: rule_set.game.name.into(),
            method: method.into(),
            solver: solver.map(String::from),
            reason: None,
            objective: request.objective.clone(),
            is_for_any_rules: request.any_rules,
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
            crib_sheet: None,
            caveat: None,
            warnings: Vec::new(),
            states: None,
            steps: None,
            seconds: 0.0,
            seed: request.play.seed,
            command: command.into(),
            identity: blake3::hash(asked.to_string().as_bytes()).to_string(),
            stand_in: rule_set.file.stand_in().to_vec(),
            flags: rule_set.flags.0.clone(),
            rules,
            policy_file: Solution::policy_file_of(method).into(),
            policy_digest: String::new(),
        }
    }
}
