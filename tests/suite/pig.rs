//! A game from outside the crate, against its published values.

use oddsmith::Simulation;

use crate::pig_example::Pig;
use crate::support::{Reference, assert_conforms, moments};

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
