//! What skill is worth: the built-in players from `random` up, under the rules of a run.

use crate::data::Sheet;
use crate::data::columns::WIN_RATE;
use crate::experiment::design::Finished;
use crate::experiment::setup::Setup;
use crate::input::Result;
use crate::plugin::{CASUAL, EXPERT, Policies, Rules, Seating};
use crate::run::{Plan, Row, Runner};
use crate::stats::Confidence;

pub(super) const TABLE: &str = "ladder";

/// A rung that the run has not played gets the run's games divided by this, within bounds that keep
/// it to a small part of the time.
const SHARE: u64 = 100;
const MIN_GAMES: u64 = 400;
const MAX_GAMES: u64 = 4000;
/// A learned policy is this many times slower.
const SLOWNESS: u64 = 8;

/// Empty in a game that has no `casual`. With several seats, each rung plays every seat in turn
/// against the default policy.
pub(super) fn ladder(setup: &mut Setup, run: &Finished, runner: &Runner) -> Result<Sheet> {
    let (game, mut sheet) = (setup.rule_set.game, Sheet::new(TABLE));
    let strongest = setup.policies.strongest().unwrap_or(EXPERT.into());
    let rungs = [
        ("random", "random"),
        (CASUAL, CASUAL),
        ("default", game.default_policy),
        ("strongest", &*strongest),
    ];
    let games = (run.rows[0].tally.games / SHARE)
        .clamp(MIN_GAMES, MAX_GAMES)
        .min(game.default_games / 10)
        .max(1);
    for rules in setup
        .rule_set
        .games
        .iter()
        .filter(|rules| run.rows.iter().any(|row| row.difficulty == rules.difficulty))
    {
        let mut built_in = setup.policies.of_built_in(rules);
        if built_in.parameters_of(CASUAL).is_err() {
            break;
        }
        for (rung, policy) in rungs {
            let is_it = |row: &&Row| {
                (row.is_solo() || policy == game.default_policy)
                    && (row.label == policy || (row.label == EXPERT && policy == strongest))
                    && row.difficulty == rules.difficulty
            };
            let measured = match run.rows.iter().find(is_it) {
                Some(row) => {
                    let seats = rules.seat_names.len();
                    Some((
                        (0..seats).map(|seat| row.tally.wins(seat)).sum::<f64>() / seats as f64,
                        row.tally.games,
                    ))
                }
                None => {
                    let games = if policy == strongest {
                        (games / SLOWNESS).max(MIN_GAMES / 2)
                    } else {
                        games
                    };
                    play((setup, runner), &mut *built_in, rules, policy, (run.plan.seed, games))?
                }
            };
            let Some((wins, games)) = measured else { continue };
            let row = sheet
                .row()
                .cell("difficulty", &*rules.difficulty)
                .cell("rung", rung)
                .cell("policy", policy);
            row.cell("games", games).estimate(WIN_RATE, Confidence::single().rate(wins, games));
            row.cell("opponent", (rules.seat_names.len() > 1).then_some(game.default_policy));
        }
    }
    Ok(sheet)
}

/// The wins and the games, unless the game has no such policy for these rules. Each seat plays a
/// seed of its own, so that the games are independent.
fn play(
    (setup, runner): (&Setup, &Runner),
    built_in: &mut dyn Policies,
    rules: &Rules,
    policy: &str,
    (seed, games): (u64, u64),
) -> Result<Option<(f64, u64)>> {
    let (seats, mut wins) = (rules.seat_names.len(), 0.0);
    let games = games.div_ceil(seats as u64);
    for seat in 0..seats {
        let name = |other| if other == seat { policy } else { setup.default_policy() }.into();
        let seating = Seating { rules: rules.clone(), policies: (0..seats).map(name).collect() };
        let Ok(rows) = built_in.rows(vec![seating], 1) else { return Ok(None) };
        let plan = Plan::of(rows, seed.wrapping_add(seat as u64), games);
        wins += runner.run(&plan)?[0].lineups[0].wins(seat);
    }
    Ok(Some((wins, games * seats as u64)))
}
