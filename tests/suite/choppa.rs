//! Get to da Choppa! against values from programs that share no code with this one.

use oddsmith::games::choppa::Choppa;
use oddsmith::{Plugin, Simulation, SimulationBuilder, check_conformance};

use crate::plain_loop;
use crate::support::{Desk, Reference, moments};

const MINI: &str = include_str!("../../rules/choppa-mini.toml");

fn playing(policy: &str) -> SimulationBuilder<Choppa> {
    Simulation::builder().policy(policy)
}

#[test]
fn textbook_matches_ten_million_games_of_two_other_programs() {
    const GAMES: u64 = 1_000_000;
    let reference = Reference { games: 1e7, rounding: 5e-6 };
    for (difficulty, win_rate, turns, levels) in [
        ("easy", 0.52745, 10.796, [0.19581, 0.19400, 0.11235, 0.02521, 0.00009]),
        ("normal", 0.25415, 12.281, [0.13424, 0.08787, 0.02937, 0.00265, 0.0]),
        ("hard", 0.09523, 12.716, [0.06187, 0.02781, 0.00537, 0.00018, 0.0]),
        ("fubar", 0.02854, 12.601, [0.02114, 0.00665, 0.00074, 0.00001, 0.0]),
    ] {
        let summary =
            playing("textbook").difficulty(difficulty).build().unwrap().run(1, GAMES).unwrap();
        reference.check_rate(difficulty, summary.win_rate(0), GAMES, win_rate);
        Reference { rounding: 5e-4, ..reference }.check_mean(
            difficulty,
            moments(&summary, "turns"),
            GAMES,
            turns,
        );
        for ((level, count), share) in summary.levels().skip(1).zip(levels) {
            reference.check_rate(
                &format!("{difficulty} {level}"),
                count as f64 / GAMES as f64,
                GAMES,
                share,
            );
        }
    }
}

#[test]
fn textbook_matches_the_exact_values_of_the_miniature() {
    const GAMES: u64 = 2_000_000;
    let hidden = playing("textbook").rules(MINI);
    let known = playing("textbook").rules(MINI).flag("route", "clearing,graveyard");
    for (builder, [win_rate, turns, score]) in
        [(hidden, [0.4334024, 4.4344555, 22.5800844]), (known, [0.4318090, 4.4165242, 23.4113326])]
    {
        let summary = builder.build().unwrap().run(1, GAMES).unwrap();
        Reference::EXACT.check_rate("wins", summary.win_rate(0), GAMES, win_rate);
        Reference::EXACT.check_mean("turns", moments(&summary, "turns"), GAMES, turns);
        Reference::EXACT.check_mean("score", moments(&summary, "score"), GAMES, score);
    }
}

/// The shipped rules with features that they do not use: rows 0 and 7, an injury modifier,
/// losses from salvage, more than nine dice, tight limits, and games that are cut off.
fn unusual_rules() -> String {
    let edits = [
        ("dice = 9", "dice = 11"),
        ("rerolls = 2", "rerolls = 1"),
        ("squad = 15", "squad = 12"),
        ("ammo = 20", "ammo = 7"),
        ("turns = 500", "turns = 14"),
        (
            "combat = { 1-3 = 0, 4-5 = 1, 6 = 2 }",
            "combat = { 0 = 1, 1-3 = 0, 4-5 = 1, 6 = 2, 7 = 4 }",
        ),
        ("injury = { 1 = \"none\"", "injury = { 0 = \"kill_active\", 7 = \"none\", 1 = \"none\""),
        ("modifiers = { combat = -1 }", "modifiers = { combat = -2, injury = 2, alertness = -4 }"),
        ("2-3 = {}", "2-3 = { supplies = -2, ammo = -1, recruit = 1, wound = 2 }"),
    ];
    edits.iter().fold(Choppa::RULES.to_owned(), |rules, (old, new)| {
        assert!(rules.contains(old), "{old}");
        rules.replace(old, new)
    })
}

#[test]
fn textbook_matches_the_plain_loop_on_unusual_rules() {
    const GAMES: u64 = 400_000;
    let rules = unusual_rules();
    let summary = playing("textbook").rules(&rules).build().unwrap().run(1, GAMES).unwrap();
    let plain = plain_loop::play(&plain_loop::Rules::read(&rules, "normal"), 1, GAMES);
    let (reference, mean) =
        (Reference { games: GAMES as f64, rounding: 0.0 }, |sum: f64| sum / GAMES as f64);
    assert!(summary.levels().any(|(level, count)| level == "cut_off" && count > 1000));
    reference.check_rate("wins", summary.win_rate(0), GAMES, mean(plain.wins as f64));
    reference.check_mean("turns", moments(&summary, "turns"), GAMES, mean(plain.turns as f64));
    reference.check_mean("score", moments(&summary, "score"), GAMES, mean(plain.score as f64));
}

#[test]
fn it_conforms() {
    for builder in [
        playing("balanced"),
        playing("balanced").rules(&unusual_rules()),
        playing("random")
            .rules(MINI)
            .set("turn.command_rerolls=false")
            .flag("route", "graveyard,clearing"),
    ] {
        check_conformance(&builder.build().unwrap(), 250).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn balanced_is_strong() {
    for (difficulty, least) in [("normal", 0.87), ("fubar", 0.63)] {
        let summary =
            playing("balanced").difficulty(difficulty).build().unwrap().run(1, 100_000).unwrap();
        assert!(*summary.win_interval(0).start() > least, "{difficulty}: {}", summary.win_rate(0));
    }
}

#[test]
fn zone_stats_account_for_every_game_and_member() {
    let desk = Desk::new();
    // With no crash and no recruits, all twelve members either survive or are lost in some zone.
    desk.write(
        "rules.toml",
        Choppa::RULES.replace("recruit = 1", "").replace("crash_dice = 3", "crash_dice = 0"),
    );
    desk.ok("simulate choppa --rules rules.toml -p textbook --difficulty normal -n 40k --out r");
    let (summary, zones) = (&desk.csv("r/summary.csv")[0], desk.csv("r/zone_stats.csv"));
    let total = |column: &str| zones.iter().map(|zone| zone.number(column)).sum::<f64>();
    let causes = ["salvage", "combat", "recovery", "shortage", "event"];
    let lost = causes.map(|cause| total(&format!("lost_to_{cause}")));
    assert!(lost.iter().all(|&members| members > 0.0));
    assert_eq!(
        lost.iter().sum::<f64>(),
        (40_000.0 * (12.0 - summary.number("mean_survivors"))).round()
    );
    assert_eq!(total("wiped_out"), 40_000.0 - summary.number("wins"));
    assert_eq!((total("dealt"), total("wins")), (4.0 * 40_000.0, 4.0 * summary.number("wins")));
    let turns: f64 =
        zones.iter().map(|zone| zone.number("mean_turns") * zone.number("entered")).sum();
    assert!((turns / 40_000.0 - summary.number("mean_turns")).abs() < 1e-6);
}

#[test]
fn the_deal_is_the_same_for_every_policy_however_soon_it_loses() {
    let desk = Desk::new();
    desk.ok("compare choppa -p random -p balanced -n 20k --out r");
    let dealt: Vec<f64> =
        desk.csv("r/zone_stats.csv").iter().map(|zone| zone.number("dealt")).collect();
    assert_eq!(dealt[..8], dealt[8..]);
    dealt
        .iter()
        .for_each(|count| Reference::EXACT.check_rate("dealt", count / 20_000.0, 20_000, 0.5));
}
