//! A game from outside the crate, against its published values.

use oddsmith::Simulation;
use oddsmith::games::battlefield::Battlefield;

use crate::pig_example::Pig;
use crate::support::{Reference, assert_conforms, moments, simulation};

#[test]
fn random_play_matches_the_exact_values() {
    const GAMES: u64 = 500_000;
    let summary =
        Simulation::<Pig>::builder().policy("random").build().unwrap().run(1, GAMES).unwrap();
    Reference::EXACT.check_rate("wins", summary.win_rate(0), GAMES, 0.5126582);
    Reference::EXACT.check_mean("turns", moments(&summary, "turns"), GAMES, 70.94276);
    Reference::EXACT.check_mean("rolls", moments(&summary, "rolls"), GAMES, 59.95094);
}

#[test]
fn it_conforms() {
    assert_conforms::<Pig>("hold,mcts:sims=10", &[], 50);
}

#[test]
fn the_best_play_has_its_published_value() {
    // Neller and Presser (2004) give 53.06% for a goal of 100.
    for (goal, known) in [("goal=20", 0.6155585), ("goal=100", 0.5305927)] {
        assert!(
            (simulation::<Pig>("random", &[goal]).exact_win_rate().unwrap() - known).abs() < 6e-8
        );
    }
}

#[test]
fn a_game_that_is_cut_off_is_no_part_of_an_exact_win_rate() {
    let rules = include_str!("../../rules/battlefield-mini.toml");
    // Nobody can lose three tickets in one round.
    let builder = Simulation::<Battlefield>::builder().rules(rules).set("limits.rounds=1");
    assert_eq!(builder.build().unwrap().exact_win_rate().unwrap(), 0.0);
}
