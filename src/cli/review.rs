//! `review`: a run of a policy and of a solved one, with each of the policy's choices judged.

use std::sync::Arc;

use super::advise::adviser::exact_error;
use super::args::{PlayArgs, ReviewArgs};
use super::console;
use super::run::{Conclusion, Delivery, Run};
use super::setup::Setup;
use crate::input::{Error, Result};
use crate::plugin::{EXPERT, Plugin};
use crate::report::review::{Subject, review_finding};
use crate::report::{REVIEW_SHEETS, review_sheets, review_text};
use crate::run::{Group, Lineup, Plan, thread_pool};
use crate::solve::Objective;
use crate::store::{Request, flag, shell_line};
use crate::study::review::Hearing;
use crate::study::{self, Loss};

const DEFAULT_GAMES: u64 = 10_000;
const DEFAULT_GAMES_IF_SLOW: u64 = 40;

/// About as many as `solve` manages exactly in its default memory.
const MAX_SOLVABLE_POSITIONS: f64 = 3e7;

pub(super) fn review<G: Plugin>(mut setup: Setup<G>, args: &ReviewArgs) -> Result<()> {
    let (play, game) = (&args.run.play, setup.game(&args.run.play)?);
    let specs =
        [setup.policies(play, &[G::DEFAULT_POLICY])?, args.against.iter().cloned().collect()]
            .concat();
    let how = how_to_get_a_judge(&setup, &game, play);
    let (policy, judge) = match &specs[..] {
        [policy] if G::SPECIALISTS.expert.is_some() => (policy, EXPERT),
        [policy, judge] => (policy, judge.as_str()),
        _ => {
            return Err(
                Error::refusal("a review is of one policy against one solved policy").hint(&how)
            );
        }
    };
    let solved = setup.catalog.solved(judge).map_err(|error| error.for_flag("--against", judge))?;
    let solved = solved.ok_or_else(|| {
        Error::refusal(format!("`{judge}` is not an exact or a learned policy")).hint(&how)
    })?;
    let [reviewed, best] = [("-p", &**policy), ("--against", judge)].map(|(flag, spec)| {
        setup
            .catalog
            .strategy(&game, spec)
            .map(Arc::new)
            .map_err(|error| error.for_flag(flag, spec))
    });
    let ((reviewed, best), oracle, seats) =
        ((reviewed?, best?), setup.catalog.oracle(&game, judge)?, game.seats());

    // The policy sits in each seat in turn, and then in none.
    let lineup = |seat: usize| {
        Lineup::new(
            &game,
            game.difficulty(),
            (0..seats).map(|other| if other == seat { &reviewed } else { &best }.clone()).collect(),
        )
    };
    let lineups: Vec<_> = (0..=seats).map(lineup).collect();
    let request = Request {
        policies: vec![policy.clone(), judge.into()],
        difficulties: vec![game.difficulty().into()],
        ..Request::default()
    };
    let recipe = setup.recipe(
        "review",
        request,
        play,
        if oracle.is_slow() { DEFAULT_GAMES_IF_SLOW } else { DEFAULT_GAMES },
    );
    let (games, labels) =
        (recipe.games, lineups[..seats].iter().map(Lineup::label).collect::<Vec<_>>());
    let plan =
        Plan { groups: lineups.iter().cloned().map(Group::of).collect(), seed: play.seed, games };
    let delivery = Delivery::of(&args.run);
    let folder = delivery.folder(&recipe).display().to_string();
    let objective = Objective::parse(&*game, &solved.objective.name)?;
    let hearing = Hearing {
        lineups: &lineups,
        oracle: &*oracle,
        is_exact: exact_error(&solved, &setup, &game).is_some(),
        aim: objective.aim,
        seed: play.seed,
        games,
    };
    let (run, _) =
        Run::open(&setup, recipe, delivery, &REVIEW_SHEETS.map(|name| format!("{name}.csv")))?;
    let bar = console::progress_bar(games);
    let review = thread_pool(play.machine.threads(), console::interruption())?
        .install(|| study::review(&hearing, &|games| bar.inc(games)))?;
    bar.finish_and_clear();

    let subject = Subject { policy, judge, objective: &objective, lineups: &labels };
    let mut text = review_text(&review, &subject);
    if let Some(mistake) = review.mistakes.first().filter(|mistake| mistake.cost.value > 0.0) {
        let typed = args.against.as_ref().or(play.policies.get(1)).map_or(judge, String::as_str);
        let line = advise_line(G::NAME, &folder, mistake, &labels, typed);
        text += &format!("\nTo look at the first: {line}\n");
    }
    let (finding, sheets) =
        (review_finding(&review, &subject).join(" "), review_sheets(&review, &subject));
    let played = run.play(&plan)?;
    run.finish(&plan, played, |_, _, _| Ok(Conclusion::new(finding, text, sheets)))
}

/// The command that advises on the worst case of a mistake. `judge` is as it was typed.
fn advise_line(
    game: &str,
    folder: &str,
    mistake: &Loss,
    lineups: &[String],
    judge: &str,
) -> String {
    let flags = [
        flag("--replay", folder),
        flag("--row", &lineups[mistake.worst.seat]),
        flag("--game-index", &mistake.worst.game.to_string()),
        flag("--choice", &mistake.worst.choice.to_string()),
        flag("--policy", judge),
    ];
    format!("oddsmith advise {game} {}", shell_line(flags.concat()))
}

/// A command is given only where it would make a solved policy.
fn how_to_get_a_judge<G: Plugin>(setup: &Setup<G>, game: &G, args: &PlayArgs) -> String {
    let is_large = G::SPECIALISTS.positions.is_some_and(|of| of(game) > MAX_SOLVABLE_POSITIONS);
    if G::SPECIALISTS.learner.is_none() && (G::HAS_SECRETS || game.seats() > 2 || is_large) {
        return "these rules are beyond the solvers, so policies can only be compared with each other"
            .into();
    }
    let difficulty = args.difficulty.iter().flat_map(|name| flag("--difficulty", name));
    let words = [G::NAME.into()].into_iter().chain(setup.changes(&args.rules)).chain(difficulty);
    format!(
        "make one with `oddsmith solve {} --out judge`, and add `--against judge`",
        shell_line(words)
    )
}
