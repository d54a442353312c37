//! `balance`: searches for the edit, confirms it on fresh seeds, and makes the edited files.

mod levers;
mod outcome;
mod trials;

use super::context::{Progress, Stage};
use super::request::{Output, Play};
use super::result::RunResult;
use super::run::{Conclusion, Run};
use super::setup::{Entry, Setup, request_for};
use crate::data::Warning;
use crate::input::{Error, Result, Setting, check_fraction};
use crate::plugin::{Cards, RULES_FILE, RuleSet, with_cards_in_sheet};
use crate::run::{Group, Plan, PlanRow, Row, Runner, Variant};
use crate::store::{Command, Request};
use crate::study::balance::TargetNames;
use crate::study::{Lever, Targets, search};
use levers::read_levers;
use outcome::{BALANCE_SHEETS, Balanced};
use trials::{Journal, Trials, read, settings};

/// For the confirmation; these measure a win rate to a fifth of a point.
const DEFAULT_GAMES: u64 = 240_000;
const DEFAULT_SEARCHED_GAMES: u64 = 240;

/// What [`Workspace::balance`](crate::Workspace::balance) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BalanceRequest {
    /// The game as it is, and the one policy to balance it for.
    pub play: Play,
    /// Each as `--target` takes it, such as `normal=0.6`.
    pub targets: Vec<String>,
    /// The keys that may change with their bounds, such as `start.ammo=2..9`. If there are none,
    /// the game says which.
    pub vary: Vec<String>,
    /// How near a win rate must come.
    pub tolerance: f64,
    /// What to write.
    pub output: Output,
}

impl BalanceRequest {
    /// With one target, which must be met to within a point. It writes nothing.
    pub fn new(play: Play, target: &str) -> Self {
        Self {
            play,
            targets: vec![target.into()],
            vary: Vec::new(),
            tolerance: 0.01,
            output: Output::default(),
        }
    }
}

/// A request whose targets and levers have been read.
struct Problem<'a> {
    request: &'a BalanceRequest,
    policy: String,
    targets: Targets,
    levers: Vec<Lever>,
}

pub(super) fn balance(entry: &Entry, request: &BalanceRequest) -> Result<RunResult> {
    let (mut setup, play) = (entry.set_up(&request.play)?, &request.play);
    let problem = Problem::read(&mut setup, request)?;
    let unedited = setup.rule_set.clone();
    let before = problem.rows(&mut setup, &unedited)?;
    let mut run = problem.open_run(&setup, &before)?;
    let values = problem.search(&mut setup, &mut run).map_err(|error| run.after_failure(error))?;

    let settings = settings(&problem.levers, &values);
    let edited = unedited.with(&settings)?;
    let named = |row: PlanRow, name: &str, settings: &[Setting]| {
        let settings = settings.iter().map(ToString::to_string).collect();
        row.with_variant(Variant { name: name.into(), settings })
    };
    let pair = |(before, after)| {
        Group::against_first(vec![named(before, "before", &[]), named(after, "after", &settings)])
    };
    let groups = before.into_iter().zip(problem.rows(&mut setup, &edited)?).map(pair).collect();
    let plan = Plan { groups, seed: play.seed, games: run.run_spec.games };
    let played = run.play(&plan)?;
    run.finish(
        &plan,
        played,
        Box::new(|rows, _, _| problem.conclude(&mut setup, &edited, &values, &plan, rows)),
    )
}

impl<'a> Problem<'a> {
    fn read(setup: &mut Setup, request: &'a BalanceRequest) -> Result<Self> {
        let (play, games) = (&request.play, &setup.rule_set.games);
        let tolerance = check_fraction(request.tolerance).map_err(Error::refusal)?;
        if request.targets.is_empty() || request.output.shard.is_some() {
            return Err(Error::refusal("balancing needs a target, and cannot be sharded"));
        }
        let chosen = play.difficulty.as_ref().map(|_| setup.game(play)).transpose()?;
        let known: Vec<_> = games.iter().map(|game| game.difficulty.as_str()).collect();
        let first = chosen.as_ref().map(|game| game.difficulty.as_str());
        let parts = setup.rule_set.game.counted_parts;
        let names = TargetNames { difficulties: &known, seats: &games[0].seat_names, parts };
        let mut targets = Targets::parse(&request.targets, tolerance, first, &names)?;
        if targets.difficulties.is_empty() {
            targets.difficulties.push(setup.game(play)?.difficulty);
        }
        let levers = read_levers(&setup.rule_set, &request.vary)?;
        let [policy] =
            <[_; 1]>::try_from(setup.policies(play, &[setup.rule_set.game.default_policy])?)
                .map_err(|_| Error::refusal("balancing takes one -p"))?;
        Ok(Self { request, policy, targets, levers })
    }

    /// One for each difficulty that has a target.
    fn rows(&self, setup: &mut Setup, rules: &RuleSet) -> Result<Vec<PlanRow>> {
        let games = self.targets.difficulties.iter().map(|name| rules.find(name));
        setup.rows(std::slice::from_ref(&self.policy), &games.collect::<Result<Vec<_>>>()?)
    }

    fn open_run(&self, setup: &Setup, before: &[PlanRow]) -> Result<Run> {
        let BalanceRequest { play, targets, vary, tolerance, output } = self.request;
        let first = setup.rule_set.find(&before[0].difficulty)?;
        let request = Request {
            vary: vary.clone(),
            targets: targets.clone(),
            tolerance: Some(*tolerance),
            ..request_for(vec![self.policy.clone()], &[first])
        };
        let games = match before[0].searches {
            true => DEFAULT_SEARCHED_GAMES,
            false => DEFAULT_GAMES.min(setup.rule_set.game.default_games),
        };
        let edited = [RULES_FILE].into_iter().chain(setup.zones.as_ref().map(|_| Cards::FILE));
        let tables = BALANCE_SHEETS.map(|name| format!("{name}.csv"));
        let files: Vec<_> = edited.map(String::from).chain(tables).collect();
        Run::open(setup, setup.run_spec(Command::Balance, request, play, games), output, &files)
    }

    /// A value for each lever. The search plays other seeds than the confirmation does.
    fn search(&self, setup: &mut Setup, run: &mut Run) -> Result<Vec<i64>> {
        let (context, saved) = (setup.context.clone(), run.saved.take());
        let _stage = context.begin(Stage::Searching);
        let count = |games| context.tell(Progress::Played(games));
        let mut trials = Trials {
            runner: Runner::new(setup.threads, &count, &context.cancel)?,
            journal: Journal::new(run.dir.as_ref().map(|dir| dir.checkpoint()), saved)?,
            setup,
            policy: &self.policy,
            targets: &self.targets,
            levers: &self.levers,
            seed: !self.request.play.seed,
            games: run.run_spec.games,
        };
        trials.check_parts_can_differ()?;
        let values = search(&self.levers, &mut trials)?;
        trials.journal.save().map(|()| values)
    }

    /// The rows before and after the edits, at each difficulty that has no target. A quarter of the
    /// games shows what became of them.
    fn other_difficulties(
        &self,
        setup: &mut Setup,
        edited: &RuleSet,
        plan: &Plan,
    ) -> Result<Vec<Row>> {
        let pairs = setup.rule_set.games.iter().zip(&edited.games);
        let others =
            pairs.filter(|(game, _)| !self.targets.difficulties.contains(&game.difficulty));
        let others: Vec<_> =
            others.flat_map(|(before, after)| [before.clone(), after.clone()]).collect();
        let rows = setup.rows(std::slice::from_ref(&self.policy), &others)?;
        let plan = Plan::of(rows, plan.seed, plan.games.div_ceil(4));
        Ok(Row::all(&plan, &setup.runner()?.run(&plan)?))
    }

    fn conclude(
        &self,
        setup: &mut Setup,
        edited: &RuleSet,
        values: &[i64],
        plan: &Plan,
        rows: &[Row],
    ) -> Result<Conclusion> {
        let [before, after] = [0, 1].map(|place| read(setup, &self.targets, plan, rows, place));
        let edits = self.levers.iter().zip(values.iter().copied());
        let mut balanced = Balanced {
            edits: edits.filter(|(lever, value)| lever.start != *value).collect(),
            readings: before?.into_iter().zip(after?).map(Into::into).collect(),
            side_effects: Vec::new(),
            tolerance: self.request.tolerance,
        };
        if !balanced.edits.is_empty() {
            let elsewhere = self.other_difficulties(setup, edited, plan)?;
            let pairs = rows.chunks(2).chain(elsewhere.chunks(2));
            balanced.side_effects =
                pairs.flat_map(|pair| self.targets.side_effects(&pair[0], &pair[1])).collect();
        }
        let tables = balanced.tables(!edited.file.stand_in().is_empty());
        Ok(Conclusion {
            facts: balanced.facts(),
            files: edited_files(setup, edited)?,
            warnings: too_few_games(&balanced).into_iter().chain(setup.notices()).collect(),
            ..Conclusion::new(balanced.finding(), tables)
        })
    }
}

/// Cards that came from a sheet go back to one.
fn edited_files(setup: &Setup, edited: &RuleSet) -> Result<Vec<(String, Vec<u8>)>> {
    let rules = edited.file.document().source().text();
    let Some(original) = &setup.zones else { return Ok(vec![(RULES_FILE.into(), rules.into())]) };
    Ok(vec![
        (RULES_FILE.into(), with_cards_in_sheet(rules)?.into()),
        (Cards::FILE.into(), edited.zones_sheet(Some(original))?.unwrap_or_default()),
    ])
}

fn too_few_games(balanced: &Balanced) -> Option<Warning> {
    let [_, vague] =
        balanced.readings.iter().find(|[_, after]| after.found.reach() > after.tolerance)?;
    let text = format!(
        "these games cannot measure {} to within its tolerance; raise -n or --tolerance",
        vague.name
    );
    Some(Warning::new("too_few_games", text))
}
