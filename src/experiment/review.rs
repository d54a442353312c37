//! `review`: a run of a policy and of a solved one, with each of the policy's choices judged.

mod one_game;
mod sheets;

use std::sync::Arc;

pub use one_game::{GameReview, GameReviewRequest};
pub(super) use one_game::{review_game, review_record};

use super::adviser::exact_error;
use super::context::{Progress, Stage};
use super::request::{Output, Play};
use super::result::RunResult;
use super::run::{Conclusion, Run};
use super::setup::{Entry, Setup, request_for};
use crate::data::RunFacts;
use crate::input::{Error, Result};
use crate::plugin::{EXPERT, Plugin, Solved};
use crate::report::text::review_finding;
use crate::run::{Lineup, Plan, thread_pool};
use crate::solve::Objective;
use crate::store::{Command, flag, shell_line};
use crate::study;
use crate::study::review::{REVIEW_SHEETS, ReviewPlan};
use sheets::Subject;

const DEFAULT_GAMES: u64 = 10_000;
const DEFAULT_GAMES_IF_SLOW: u64 = 40;

/// What [`Workspace::review`](crate::Workspace::review) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewRequest {
    /// Its policy is the one that is judged.
    pub play: Play,
    /// The solved policy to judge by. The default is the game's `expert`.
    pub against: Option<String>,
    /// What to write.
    pub output: Output,
}

impl ReviewRequest {
    /// It writes nothing.
    pub fn new(play: Play) -> Self {
        Self { play, against: None, output: Output::default() }
    }
}

pub(super) fn review<G: Plugin>(entry: &Entry, request: &ReviewRequest) -> Result<RunResult> {
    entry.context.engine.check_obstacle("a review", "it follows each game choice by choice")?;
    let (mut setup, play, context) = (entry.set_up(&request.play)?, &request.play, &entry.context);
    let rules = setup.game(play)?;
    setup.try_game_file(std::slice::from_ref(&rules))?;
    let game = rules.typed::<G>();
    let mut specs = setup.policies(play, &[setup.default_policy()])?;
    specs.extend(request.against.clone());
    let (policy, how) = (specs.remove(0), how_to_get_a_judge(&setup, play));
    let (judge, solved) = judge::<G>(&mut setup, &specs, &how)?;
    let (lineups, oracle) = (
        seat_in_turn(&mut setup, &game, &policy, &judge)?,
        setup.resolver::<G>().oracle(&game, &judge)?,
    );

    let games = if oracle.is_slow() {
        DEFAULT_GAMES_IF_SLOW
    } else {
        DEFAULT_GAMES.min(G::DEFAULT_GAMES / 20).max(DEFAULT_GAMES_IF_SLOW)
    };
    let run_spec = setup.run_spec(
        Command::Review,
        request_for(vec![policy.clone(), judge.clone()], &[rules]),
        play,
        games,
    );
    let plan = Plan::of(lineups.iter().cloned().map(Into::into), play.seed, run_spec.games);
    let objective = Objective::parse(&*game, &solved.objective.name)?;
    let review_plan = ReviewPlan {
        lineups: &lineups,
        oracle: &*oracle,
        is_exact: exact_error(&solved, &setup, &game).is_some(),
        aim: objective.aim,
        seed: play.seed,
        games: plan.games,
    };
    let output = Output { resume: false, shard: None, ..request.output.clone() };
    let parts_table = format!("review_{}", G::PARTS);
    let mut files = REVIEW_SHEETS.map(|name| format!("{name}.csv")).to_vec();
    files.push(format!("{parts_table}.csv"));
    let run = Run::open(&setup, run_spec, &output, &files)?;
    let stage = context.begin(Stage::Playing { done: 0, total: plan.games });
    let review = thread_pool(setup.threads, &context.cancel)?
        .install(|| study::review(&review_plan, &|games| context.tell(Progress::Played(games))))?;
    drop(stage);
    setup.rule_set.check_play()?;

    let labels: Vec<_> = lineups[..game.seats()].iter().map(Lineup::label).collect();
    let subject = Subject {
        policy: &policy,
        judge: &judge,
        objective: &objective,
        lineups: &labels,
        part: G::PART,
        parts_table: &parts_table,
    };
    let facts = RunFacts {
        exact_loss: review.exact_total.map(|total| [total.value, total.low, total.high]),
        judge_as_typed: request.against.as_ref().or(play.policies.get(1)).cloned(),
        ..RunFacts::default()
    };
    let finding = review_finding(&subject.total(&review), objective.is_rate()).join(" ");
    let conclusion = Conclusion { facts, ..Conclusion::new(finding, subject.tables(&review)) };
    let played = run.play(&plan)?;
    run.finish(&plan, played, Box::new(|_, _, _| Ok(conclusion)))
}

/// The one solved policy that is named, or else the game's `expert`. `how` says how to get one.
pub(super) fn judge<G: Plugin>(
    setup: &mut Setup,
    named: &[String],
    how: &str,
) -> Result<(String, Arc<Solved<G>>)> {
    let name = match &setup.expand("--against", named)?[..] {
        [] if G::SOLVERS.expert.is_some() => EXPERT.to_owned(),
        [name] => name.clone(),
        _ => {
            return Err(
                Error::refusal("a review is of one policy against one solved policy").hint(how)
            );
        }
    };
    match setup.resolver::<G>().solved(&name).map_err(|error| error.for_flag("--against", &name))? {
        Some(solved) => Ok((name, solved)),
        None => {
            Err(Error::refusal(format!("`{name}` is not an exact or a learned policy")).hint(how))
        }
    }
}

/// The policy sits in each seat in turn, and then in none. The judge takes the other seats.
fn seat_in_turn<G: Plugin>(
    setup: &mut Setup,
    game: &Arc<G>,
    policy: &str,
    judge: &str,
) -> Result<Vec<Lineup<G>>> {
    let mut strategy = |flag, spec| {
        setup
            .resolver::<G>()
            .strategy(game, spec)
            .map(Arc::new)
            .map_err(|error| error.for_flag(flag, spec))
    };
    let (reviewed, best, seats) =
        (strategy("-p", policy)?, strategy("--against", judge)?, game.seats());
    let lineup = |seat: usize| {
        let table = (0..seats).map(|other| if other == seat { &reviewed } else { &best }.clone());
        Lineup::new(game, game.difficulty(), table.collect())
    };
    Ok((0..=seats).map(lineup).collect())
}

fn how_to_get_a_judge(setup: &Setup, play: &Play) -> String {
    let difficulty = play.difficulty.iter().flat_map(|name| flag("--difficulty", name));
    let words = [setup.rule_set.game.argument.into()]
        .into_iter()
        .chain(setup.changes(play))
        .chain(difficulty);
    format!(
        "make one with `oddsmith solve {} --out judge`, and add `--against judge`",
        shell_line(words)
    )
}
