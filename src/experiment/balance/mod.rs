//! `balance`: searches for edits, confirms them on fresh seeds, and makes the edited files.

mod levers;
mod outcome;
mod problem;
mod request;
mod side_effects;
mod trials;

use super::context::{Progress, Stage};
use super::result::RunResult;
use super::run::{Conclusion, Run};
use super::setup::{Entry, Setup, request_for};
use crate::data::Warning;
use crate::input::{Result, Setting};
use crate::plugin::{RuleSet, edited_files};
use crate::plugin::{WhichExpert, rule_set::Games};
use crate::run::{Group, Plan, PlanRow, Row, Variant};
use crate::store::{AFTER, BEFORE, Command, Request};
use crate::study::balance::{Found, Remembering, search};
use outcome::{BALANCE_SHEETS, Balanced, Proposal};
use problem::Problem;
pub use request::BalanceRequest;
use side_effects::Bystanders;
use trials::{Journal, Trials, read, rows_for, settings};

/// For the confirmation; these measure a win rate to a fifth of a point.
const DEFAULT_GAMES: u64 = 240_000;
const DEFAULT_SEARCHED_GAMES: u64 = 240;

pub(super) fn balance(entry: &Entry, request: &BalanceRequest) -> Result<RunResult> {
    let mut setup = entry.set_up(&request.play)?;
    setup.policies.set_expert(WhichExpert::Generalist);
    let (problem, unedited) = (Problem::read(&mut setup, request)?, setup.rule_set.clone());
    let before = problem.rows(&mut setup, &unedited)?;
    setup.context.check_engine(&before)?;
    let mut run = problem.open_run(&setup, &before)?;
    let found = problem.search(&mut setup, &mut run).map_err(|error| run.after_failure(error))?;

    let settings = settings(&problem.levers, &found.options[0]);
    let named = |row: PlanRow, name: &str, settings: &[Setting]| {
        let settings = settings.iter().map(ToString::to_string).collect();
        row.with_variant(Variant { name: name.into(), settings })
    };
    let pair = |(before, after)| {
        Group::against_first(vec![named(before, BEFORE, &[]), named(after, AFTER, &settings)])
    };
    let after = problem.rows(&mut setup, &unedited.with(&settings)?)?;
    let groups = before.into_iter().zip(after).map(pair).collect();
    let plan = Plan { groups, seed: request.play.seed, games: run.run_spec.games };
    let played = run.play(&plan)?;
    run.finish(
        &plan,
        played,
        Box::new(|rows, _, _| problem.conclude(&mut setup, found, &plan, rows)),
    )
}

/// What the names of an option's files have before the dot. Options are numbered from 1.
fn suffix(option: usize) -> String {
    if option == 1 { String::new() } else { format!("-{option}") }
}

impl Problem<'_> {
    fn rows(&self, setup: &mut Setup, rules: &RuleSet) -> Result<Vec<PlanRow>> {
        rows_for(setup, &self.targets.pairings, &Games(rules.games.clone()))
    }

    fn open_run(&self, setup: &Setup, before: &[PlanRow]) -> Result<Run> {
        let BalanceRequest { play, vary, tolerance, output, options, .. } = self.request;
        let request = Request {
            vary: vary.clone(),
            targets: self.target_texts.clone(),
            tolerance: Some(*tolerance),
            limits: self.request.limits(),
            ..request_for(
                vec![self.usual.policy.clone()],
                &[setup.rule_set.find(&self.usual.difficulty)?],
            )
        };
        let games = match before.iter().any(|row| row.searches) {
            true => DEFAULT_SEARCHED_GAMES,
            false => DEFAULT_GAMES.min(setup.rule_set.game.default_games),
        };
        let mut files: Vec<_> = BALANCE_SHEETS.map(|name| format!("{name}.csv")).into();
        for (name, _) in edited_files(&setup.rule_set, setup.zones.as_ref(), "")? {
            files.extend((1..=*options).map(|option| name.replace('.', &(suffix(option) + "."))));
        }
        Run::open(setup, setup.run_spec(Command::Balance, request, play, games), output, &files)
    }

    /// The search plays other seeds than the confirmation does.
    fn search(&self, setup: &mut Setup, run: &mut Run) -> Result<Found> {
        let (context, saved) = (setup.context.clone(), run.saved.take());
        let _stage = context.begin(Stage::Searching);
        let count = |games| context.tell(Progress::Played(games));
        let mut trials = Trials {
            runner: context.runner(setup.threads, &count)?,
            journal: Journal::new(run.dir.as_ref().map(|dir| dir.checkpoint()), saved)?,
            setup,
            targets: &self.targets,
            levers: &self.levers,
            seed: !self.request.play.seed,
            games: run.run_spec.games,
        };
        trials.check_parts_can_differ()?;
        let found = search(&self.levers, self.request.options, &mut Remembering::new(&mut trials))?;
        trials.journal.save().map(|()| found)
    }

    /// `plan` and `rows` are those of the first option. An alternative is offered only if it too
    /// meets the targets on their seeds.
    fn conclude(
        &self,
        setup: &mut Setup,
        found: Found,
        plan: &Plan,
        rows: &[Row],
    ) -> Result<Conclusion> {
        let (mut proposals, mut files) = (Vec::new(), Vec::new());
        let mut bystanders = Bystanders::new(setup, &self.targets, plan);
        let unedited: Vec<&Row> = rows.iter().step_by(2).collect();
        for values in &found.options {
            let edited = setup.rule_set.with(&settings(&self.levers, values))?;
            let again = match proposals.is_empty() {
                true => None,
                false => Some(Plan::of(self.rows(setup, &edited)?, plan.seed, plan.games)),
            };
            let played = again
                .as_ref()
                .map(|plan| setup.runner()?.run(plan).map(|tallies| Row::all(plan, &tallies)))
                .transpose()?;
            let (after, readings): (Vec<&Row>, _) = match again.as_ref().zip(played.as_ref()) {
                Some((plan, rows)) => {
                    (rows.iter().collect(), read(setup, &self.targets, plan, rows, 0)?)
                }
                None => (
                    rows.iter().skip(1).step_by(2).collect(),
                    read(setup, &self.targets, plan, rows, 1)?,
                ),
            };
            if again.is_some() && !readings.iter().all(|reading| reading.is_met()) {
                continue;
            }
            let edits = self.levers.iter().zip(values.iter().copied());
            let edits: Vec<_> = edits.filter(|(lever, value)| lever.start != *value).collect();
            let mut side_effects = Vec::new();
            if !edits.is_empty() {
                let pairs = self.targets.pairings.iter().zip(unedited.iter().zip(after));
                side_effects.extend(pairs.flat_map(|(pairing, (before, after))| {
                    self.targets.side_effects(pairing, [before, after])
                }));
                side_effects.extend(bystanders.side_effects(setup, &self.targets, &edited)?);
            }
            proposals.push(Proposal { edits, readings, side_effects });
            files.extend(edited_files(&edited, setup.zones.as_ref(), &suffix(proposals.len()))?);
        }
        let before = read(setup, &self.targets, plan, rows, 0)?;
        let balanced = Balanced { problem: self, before, proposals, obstacles: found.obstacles };
        Ok(Conclusion {
            facts: balanced.facts(),
            files,
            warnings: too_few_games(&balanced).into_iter().chain(setup.notices()).collect(),
            ..Conclusion::new(
                balanced.finding(),
                balanced.tables(!setup.rule_set.file.stand_in().is_empty()),
            )
        })
    }
}

fn too_few_games(balanced: &Balanced) -> Option<Warning> {
    let vague = balanced.proposals[0]
        .readings
        .iter()
        .find(|after| after.found.reach() > after.tolerance)?;
    let text = format!(
        "these games cannot measure {} to within its tolerance; raise -n or --tolerance",
        vague.name
    );
    Some(Warning::new("too_few_games", text))
}
