//! `review`: a run of a policy and of a solved one, with each of the policy's choices judged.

use std::sync::Arc;

use super::args::ReviewArgs;
use super::console;
use super::run::{Conclusion, Delivery, Run};
use super::setup::Setup;
use crate::input::{Error, Result};
use crate::plugin::{EXPERT, Plugin};
use crate::report::{REVIEW_SHEETS, percent, review_sheets, review_text};
use crate::run::{Group, Lineup, Plan, thread_pool};
use crate::store::Request;
use crate::study::{self, Row};

const USUAL_GAMES: u64 = 10_000;
const USUAL_GAMES_IF_SLOW: u64 = 40;

pub(super) fn review<G: Plugin>(mut setup: Setup<G>, args: &ReviewArgs) -> Result<()> {
    let (play, game) = (&args.run.play, setup.game(&args.run.play)?);
    let specs =
        [setup.policies(play, &[G::DEFAULT_POLICY])?, args.against.iter().cloned().collect()]
            .concat();
    let how =
        || format!("make one with `solve {} --out DIR`, and give it with --against DIR", G::NAME);
    let (policy, judge) = match &specs[..] {
        [policy] if G::SPECIALISTS.expert.is_some() => (policy, EXPERT),
        [policy, judge] => (policy, judge.as_str()),
        _ => {
            return Err(
                Error::refusal("a review is of one policy against one solved policy").hint(how())
            );
        }
    };
    let solved = setup.catalog.solved(judge).map_err(|error| error.for_flag("--against", judge))?;
    let solved = solved.ok_or_else(|| {
        Error::refusal(format!("`{judge}` is not an exact or a learned policy")).hint(how())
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
        if oracle.is_slow() { USUAL_GAMES_IF_SLOW } else { USUAL_GAMES },
    );
    let (games, labels) =
        (recipe.games, lineups[..seats].iter().map(Lineup::label).collect::<Vec<_>>());
    let plan =
        Plan { groups: lineups.iter().cloned().map(Group::of).collect(), seed: play.seed, games };
    let (run, _) = Run::open(
        &setup,
        recipe,
        Delivery::of(&args.run),
        &REVIEW_SHEETS.map(|name| format!("{name}.csv")),
    )?;
    let bar = console::progress_bar(games);
    let review = thread_pool(play.machine.threads(), console::interruption())?.install(|| {
        study::review(&lineups[..seats], &*oracle, (play.seed, games), &|games| bar.inc(games))
    })?;
    bar.finish_and_clear();

    let objective = &solved.objective;
    let shown =
        |value: f64| if objective.is_rate() { percent(value) } else { format!("{value:.3}") };
    let unit = if objective.is_rate() { (100.0, "points") } else { (1.0, objective.name.as_str()) };
    let basis = if solved.solution.method == "exact" {
        "exact values"
    } else {
        "estimates, which tend to overstate the loss"
    };
    let played = run.play(&plan)?;
    run.finish(&plan, played, |rows, _, _| {
        let value = |row: &Row, seat| {
            if seats == 1 { objective.measure(&row.tally) } else { row.tally.win_rate(seat) }
        };
        let mean =
            |of: &dyn Fn(usize) -> f64| shown((0..seats).map(of).sum::<f64>() / seats as f64);
        let (ours, theirs) = (
            mean(&|seat| value(&rows[seat], seat).value),
            mean(&|seat| value(&rows[seats], seat).value),
        );
        let finding = format!(
            "For `{}`, {policy} gets {ours} and {judge} {theirs} in these games.",
            objective.name
        );
        let text = format!(
            "{finding}\nEach choice is judged by {judge}'s {basis}.\n{}",
            review_text(&review, &labels, unit)
        );
        Ok(Conclusion::new(finding, text, review_sheets(&review, &labels)))
    })
}
