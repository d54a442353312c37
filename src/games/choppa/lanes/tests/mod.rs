//! Lanes must play the very games of the scalar rules, and count them alike.

mod random_files;

use proptest::prelude::*;

use crate::engine::lanes::InstructionSet;
use crate::games::choppa::Choppa;
use crate::plugin::{Simulation, SimulationBuilder};
use random_files::Dealer;

/// Over twice the lanes, so that lanes are used again and end idle.
const GAMES: std::ops::Range<u64> = 5..305;

/// Lanes go first, so that they meet tables that are not yet filled.
#[track_caller]
fn assert_same_games(simulation: SimulationBuilder<Choppa>, seed: u64, about: &str) {
    let simulation = simulation.build().unwrap_or_else(|error| panic!("{error}\n{about}"));
    let lineup = &simulation.lineup;
    let in_lanes: Vec<_> =
        InstructionSet::all().map(|set| (set, lineup.transcript(Some(set), seed, GAMES))).collect();
    let expected = lineup.transcript(None, seed, GAMES);
    for (set, found) in in_lanes {
        let difference =
            found.lines().zip(expected.lines()).find(|(found, expected)| found != expected);
        assert!(found == expected, "{} differs: {difference:?}\n{about}", set.name());
    }
}

#[test]
fn the_shipped_decks_and_policies() {
    let parts = ["balanced+keep/adaptive+move/covered+tactics/bold", "textbook:mistakes=0.2"];
    for rules in [
        include_str!("../../../../../rules/choppa.toml"),
        include_str!("../../../../../rules/choppa-special.toml"),
    ] {
        for policy in ["textbook", "balanced", "casual", "random"].into_iter().chain(parts) {
            assert_same_games(
                Simulation::builder().rules(rules).difficulty("fubar").policy(policy),
                1,
                policy,
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_rules_and_policies(seed: u64) {
        let mut dealer = Dealer::new(seed);
        let rules = dealer.rules();
        let simulation = || Simulation::<Choppa>::builder().rules(&rules);
        let policy = dealer.policy(simulation().build().unwrap_or_else(|error| panic!("{error}\n{rules}")).game());
        let spec = dealer.one_of(&["balanced+part", "textbook+part", "casual+part:mistakes=0.05", "balanced"]);
        let about = format!("{spec}\n{rules}\n{policy}");
        assert_same_games(simulation().with_policy_text("part", &policy).policy(spec), seed, &about);
    }
}
