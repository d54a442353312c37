//! A review's measures of the game itself, in a climb that is short enough to work out by hand.

use oddsmith::{Output, ReviewRequest, SheetRow};

use crate::solver_hooks::{LEAP_CHANCE, STEP_CHANCE, climb, exclusive, solve, workspace};
use crate::support::{Desk, Reference};

const GAMES: u64 = 20_000;

/// The rows of `review_game`, and the one of `review_stakes`, for a climber who never leaps.
fn review(top: u8) -> (impl Fn(&str) -> f64, SheetRow) {
    let (_guard, desk, play) = (exclusive(), Desk::new(), climb().set(&format!("top={top}")));
    desk.write("steps.toml", "format = 1\ngame = \"climb\"\n[[move]]\nchoose = \"step\"\n");
    solve(&desk, play.clone(), "general").unwrap();
    let mut request = ReviewRequest::new(play.policy("steps.toml").games(GAMES));
    (request.against, request.output) = (Some("general".into()), Output::to("r"));
    let result = workspace(&desk).review(&request).unwrap();
    let rows: Vec<_> = result.table("review_game").unwrap().rows().collect();
    let measure = move |name: &str| {
        rows.iter().find(|row| row.text("measure") == name).unwrap().number("value").unwrap()
    };
    (measure, result.table("review_stakes").unwrap().rows().next().unwrap())
}

/// With two to climb, one leap wins 26 times in 36, and two steps 25 times.
#[test]
fn luck_choices_and_stakes_are_those_of_a_pencil() {
    let ((measure, stakes), own) = (review(2), STEP_CHANCE * STEP_CHANCE);
    assert!((measure("choices") - 1.0 / 36.0).abs() < 1e-6);
    // Luck is 1 - 25/36 in a win, and -25/36 in a loss.
    let variance = own * (1.0 - own) * (2.0 * own - 1.0).powi(2);
    Reference::EXACT.check_mean(
        "luck",
        (measure("luck"), variance),
        GAMES,
        2.0 * own * (1.0 - own),
    );
    assert!(
        (measure("choice_share") - measure("choices") / (measure("choices") + measure("luck")))
            .abs()
            < 1e-9
    );

    // The best play leads at its one decision, and loses the lead only by falling.
    assert_eq!(
        ["open_share", "decided_turn", "turns", "comebacks"].map(&measure),
        [1.0, 1.0, 1.0, 0.0]
    );
    Reference::EXACT.check_rate("lead changes", measure("lead_changes"), GAMES, 1.0 - LEAP_CHANCE);
    let columns = ["per_game", "mean_choices", "no_choice_share", "key_share"];
    assert_eq!(columns.map(|column| stakes.number(column).unwrap()), [1.0, 2.0, 0.0, 1.0]);
    assert!((stakes.number("at_stake").unwrap() - 1.0 / 72.0).abs() < 1e-6);
}

/// Ten leaps win 3.9% of games and nine 5.3%. So a fall at the first was decided from the start,
/// and every win comes from behind.
#[test]
fn a_long_shot_is_decided_early_and_won_from_behind() {
    let (measure, _) = review(20);
    Reference::EXACT.check_rate("open", measure("open_share"), GAMES, LEAP_CHANCE);
    assert_eq!(measure("comebacks"), 1.0);
}

/// With one to climb, a step wins 30 times in 36 and a leap 26, so the policy is the best play.
#[test]
fn the_best_play_owes_all_of_its_result_to_luck() {
    let (measure, stakes) = review(1);
    assert_eq!(["choices", "choice_share"].map(measure), [0.0, 0.0]);
    assert!((stakes.number("at_stake").unwrap() - 2.0 / 36.0).abs() < 1e-6);
}
