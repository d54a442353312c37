//! What each choice of a saved game's waiting decision is worth, and why.

use serde::Serialize;

use crate::data::scene::Scene;
use crate::engine::Dice;
use crate::experiment::adviser::exact_error;
use crate::experiment::record::Record;
use crate::experiment::review::judge;
use crate::experiment::setup::Entry;
use crate::input::{Error, Result};
use crate::plugin::Plugin;
use crate::policy::Player;
use crate::report::advice::explanation;
use crate::run::thread_pool;
use crate::study::advice::Question;
use crate::study::read_history;
use crate::study::review::course::grade;

const MAX_EXPLAINED: usize = 8;
const TRIALS: u64 = 2000;

/// What [`Workspace::hints`](crate::Workspace::hints) is asked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HintsRequest {
    /// The solved policy whose values are given. The default is the game's `expert`.
    pub judge: Option<String>,
    /// Up to eight choices, by their places from 0, that also say what follows from them. The best
    /// is then explained too.
    pub explained: Vec<usize>,
}

/// A solved policy's value for every legal choice. It serialises for a page.
#[derive(Serialize)]
pub struct Hints {
    judge: String,
    is_exact: bool,
    /// Best first.
    choices: Vec<Hint>,
}

#[derive(Serialize)]
struct Hint {
    /// Among the legal choices, from 0.
    place: usize,
    value: f64,
    cost: f64,
    grade: &'static str,
    /// What follows from it in the rest of the turn.
    why: Option<String>,
}

pub(in crate::experiment) fn hints<G: Plugin>(
    entry: &Entry,
    record: &Record,
    request: &HintsRequest,
) -> Result<Hints> {
    let mut setup = entry.set_up(&record.play)?;
    let game = setup.game(&record.play)?.typed::<G>();
    let (at, mut choices) = (read_history(&*game, &record.history()?)?, Vec::new());
    let (name, solved) =
        judge::<G>(&mut setup, request.judge.as_slice(), "`oddsmith solve` makes one")?;
    if !solved.objective.is_rate() {
        return Err(Error::refusal(format!(
            "hints are chances, and `{name}` was solved for a total"
        )));
    }
    at.list_choices(&game, &mut choices);
    let values = setup.resolver::<G>().oracle(&game, &name)?.appraise(&game, &at, &choices);
    let values =
        values.ok_or_else(|| Error::refusal(format!("`{name}` does not know this position")))?;
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    let is_asked = |place: &usize| *place == order[0] || request.explained.contains(place);
    let explained: Vec<_> = order.iter().copied().filter(is_asked).take(MAX_EXPLAINED).collect();
    let mut reasons = Vec::new();
    if !request.explained.is_empty() {
        let policy = setup.resolver::<G>().strategy(&game, &name)?;
        let question = Question {
            game: &*game,
            at,
            aim: solved.objective.aim,
            policy: &policy,
            seed: 1,
            rollouts: None,
        };
        reasons = thread_pool(setup.threads, &entry.context.cancel)?.install(|| match question
            .consequences(&explained, TRIALS)?
        {
            Some(followed) => {
                Ok((0..explained.len()).map(|place| explanation(&followed, place)).collect())
            }
            None => explained
                .iter()
                .map(|&place| change_in_counters(&question, choices[place]))
                .collect::<Result<_>>(),
        })?;
    }
    let mut reasons = reasons.into_iter();
    let hint = |&place: &usize| {
        let cost = values[order[0]] - values[place];
        let why = if explained.contains(&place) { reasons.next() } else { None };
        Hint { place, value: values[place], cost, grade: grade(cost), why }
    };
    Ok(Hints {
        is_exact: exact_error(&solved, &setup, &game).is_some(),
        judge: name,
        choices: order.iter().map(hint).collect(),
    })
}

/// For a game that names no consequences: how the seat's own counters move by the end of the turn.
fn change_in_counters<G: Plugin>(question: &Question<G>, choice: G::Choice) -> Result<String> {
    let (game, seat) = (question.game, question.at.seat);
    let counters = |state: &G::State| -> Vec<(String, i32)> {
        let Scene { counters, .. } =
            G::POSITIONS.scenes.draw.map(|draw| draw(game, state)).unwrap_or_default();
        counters.into_iter().filter(|of| of.seat == Some(seat)).flat_map(|of| of.values).collect()
    };
    let (before, mut players) = (
        counters(&question.at.state),
        Vec::from_iter((0..game.seats()).map(|_| Player::new(question.policy))),
    );
    // For each counter: the sum of its changes, and the trials in which it moved.
    let mut changes = vec![(0_i64, 0_u64); before.len()];
    for trial in 0..TRIALS {
        let (_, state) = question.follow(choice, &Dice::new(question.seed, trial), &mut players)?;
        for (((_, old), (_, new)), (sum, moved)) in
            before.iter().zip(counters(&state)).zip(&mut changes)
        {
            (*sum, *moved) = (*sum + i64::from(new - old), *moved + u64::from(new != *old));
        }
    }
    let phrases = before.iter().zip(changes).filter(|(_, (_, moved))| *moved > 0).map(
        |((name, _), (sum, moved))| {
            let (mean, still) =
                (sum as f64 / TRIALS as f64, 100.0 * (TRIALS - moved) as f64 / TRIALS as f64);
            let risk = if still < 0.5 {
                String::new()
            } else {
                format!(", with no change {still:.0}% of the time")
            };
            format!("{name} {mean:+.1} on average{risk}")
        },
    );
    Ok(Some(phrases.collect::<Vec<_>>().join("; "))
        .filter(|text| !text.is_empty())
        .unwrap_or("no counter of yours changes".into()))
}
