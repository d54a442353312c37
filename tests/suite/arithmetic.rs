//! Expressions give what a person with a pencil gets.

use oddsmith::games::{battlefield::Battlefield, charlie::Charlie, choppa::Choppa, strike::Strike};
use oddsmith::{Plugin, Simulation};

use crate::support::Desk;

/// It is 0, but makes a rule read too many variables for a table.
const UNTABLED: &str = "0 * (active * wounded * supplies * ammo * space * command_dice)";

/// The lengths and the wins of some games, which differ as soon as play does.
fn play<G: Plugin>(base: &str, rules: &str, games: u64) -> (Vec<(i64, u64)>, f64) {
    let text = format!("format = 1\ngame = '{}'\n{rules}", G::NAME);
    let builder = Simulation::<G>::builder().with_policy_text("part", &text);
    let simulation = builder.policy(&format!("{base}+part")).build();
    let summary = simulation.unwrap_or_else(|error| panic!("{error}")).run(5, games).unwrap();
    (summary.histogram("turns", None).unwrap(), summary.win_rate(0))
}

#[test]
fn amounts_are_the_same_folded_in_a_table_and_worked_out() {
    let spending = |amount: &str| {
        let rules = format!("[parameters]\ntenth = 0.1\n[[ammo]]\nspend = '{amount}'");
        play::<Choppa>("textbook", &rules, 200)
    };
    let expected = ["0", "1", "2"].map(spending);
    assert!(expected[0] != expected[1] && expected[1] != expected[2]);
    // `X` is 1.
    for (amount, pencil) in [
        ("(X - 0.8) * 5", 1),
        ("if(0.1 * 3 * X <= 0.3, 2, 0)", 2),
        ("tenth * X + 0.2 == 0.3", 1),
        ("2000 * 1e-3 * X", 2),
        ("ceil(tenth * 3 * X / 0.3)", 1),
        ("floor(0.3 * X / tenth) - 1", 2),
        ("round(1.005 * X * 100) - 100", 1),
        ("X % 0.1 == 0", 1),
        ("if(0.1 * X + 0.2 - 0.3, 2, 1)", 1),
        ("not (0.1 * X + 0.2 - 0.3)", 1),
        ("(1000000.1 * X - 1000000) * 10", 1),
        ("X * mean_alertness * 0.1 * 60 % 1 == 0", 1),
        ("X * 49 * (1 / 49)", 1),
        // What differs on paper stays apart.
        ("0.999999999999 * X", 0),
        ("X * 1e-30 > 0", 1),
        ("1e9 * X + 0.001 > 1e9", 1),
        ("0.333333333333 * 3 * X < 1", 1),
        ("binary((X - 0.8) * 5)", 0),
    ] {
        for one in ["1", "(ammo >= 0)", &format!("(1 + {UNTABLED})")] {
            let amount = amount.replace('X', one);
            assert!(spending(&amount) == expected[pencil], "{amount} is not {pencil}");
        }
    }
}

#[test]
fn scores_that_are_equal_on_paper_tie_in_every_game() {
    fn check<G: Plugin>(base: &str, decision: &str, fact: &str, games: u64) {
        for ties in ["first", "random"] {
            let ranked = |score: &str| {
                // A player who accuses at once has only one card to choose from.
                let wait = "[[accuse]]\nwhen = 'in_deck_chance > 0.3'\nchoose = 'wait'\n";
                let wait = if decision == "accuse" { wait } else { "" };
                let rule = format!("{wait}[[{decision}]]\nprefer = '{score}'\nties = '{ties}'");
                play::<G>(base, &format!("{rule}\n[[{decision}]]\nchoose = 'first'"), games)
            };
            let level = format!("({fact} + 0.1) * 0.7 - 0.3 * {fact} - 0.4 * {fact}");
            assert!(ranked(&level) == ranked("0"), "{} {fact} {ties}", G::NAME);
            assert!(ranked(&format!("1 + 1e-10 * {fact}")) == ranked(fact), "{}", G::NAME);
            assert!(ranked(fact) != ranked("0"), "{} {fact} {ties}", G::NAME);
        }
    }
    check::<Choppa>("textbook", "march", "spaces_left", 100);
    check::<Choppa>("textbook", "march", &format!("(spaces_left + {UNTABLED})"), 100);
    check::<Battlefield>("textbook", "spawn", "(9 - to_enemy_base)", 20);
    check::<Charlie>("textbook", "accuse", "assistant_chance", 40);
    check::<Strike>("hunter", "place", "to_edge", 5);
}

fn refuses_rule(rule: &str, phrases: &[&str]) {
    let desk = Desk::new();
    desk.write(
        "p.toml",
        format!("format = 1\ngame = 'choppa'\n[definitions]\nlot = 'all'\n{rule}"),
    );
    desk.refuses("simulate choppa -p textbook+p.toml -n 50 --out r", phrases);
}

#[test]
fn dividing_by_what_is_zero_on_paper_is_refused() {
    for amount in ["1 / (0.1 + 0.2 - 0.3)", "1 % (0.1 * 3 * (ammo >= 0) - 0.3)"] {
        refuses_rule(&format!("[[ammo]]\nspend = '{amount}'"), &["division by zero", "p.toml:6"]);
    }
}

#[test]
fn all_is_no_number_through_any_function_or_sign() {
    let amounts = "floor(all) / 2; ceil(lot); round(all); abs(all); -all; binary(all); not all; \
                   all and 1; 0 or all; if(all, 1, 2); min(all, 999) / 2; clamp(all, 0, 9) - 1; \
                   max(1, lot) > 3; if(boss, all, 1) * 2";
    let amounts = amounts.split("; ").map(|amount| format!("[[ammo]]\nspend = '{amount}'"));
    let others = ["when = 'all'\nchoose = 'first'", "only = 'lot'", "prefer = 'max(all, steps)'"];
    for rule in amounts.chain(others.map(|rule| format!("[[march]]\n{rule}"))) {
        refuses_rule(&rule, &["`all` is not a number"]);
    }
    let spending =
        |amount| play::<Choppa>("textbook", &format!("[[ammo]]\nspend = '{amount}'"), 99);
    assert_eq!(spending("if(boss, all, min(all, 2))"), spending("if(boss, ammo, 2)"));
}

#[test]
fn a_look_alike_sign_is_named() {
    for (amount, cause) in [
        ("ammo − 1", "typographic dash (U+2212): write a plain `-`"),
        ("2 × ammo", "write a plain `*`"),
        ("ammo ≥ 2", "write a plain `>=`"),
        ("“all”", "curly quote"),
        ("min（ammo, 1)", "write a plain `(`"),
        ("am\u{200b}mo", "invisible character"),
    ] {
        refuses_rule(&format!("[[ammo]]\nspend = '{amount}'"), &[cause]);
    }
    Desk::new().refuses("simulate choppa -p balanced:risk=−1", &["typographic dash"]);
    let spending =
        |amount| play::<Choppa>("textbook", &format!("[[ammo]]\nspend = '{amount}'"), 99);
    assert_eq!(spending("ammo\u{a0}-\u{202f}1"), spending("ammo - 1"));
}

#[test]
fn a_swept_parameter_takes_the_decimals_that_were_asked_for() {
    let desk = Desk::new();
    let rules = "[parameters]\nshare = 0\n[[ammo]]\nspend = '(1 - share) * 10 - 6'";
    desk.write("p.toml", format!("format = 1\ngame = 'choppa'\n{rules}"));
    desk.ok("sweep choppa -p textbook+p.toml --vary share=0..0.4:0.1 -n 200 --out r");
    for (tenths, point) in desk.csv("r/sweep.csv")[1..].iter().enumerate() {
        assert_eq!(point.number("policy.share"), tenths as f64 / 10.0);
        desk.write(
            "q.toml",
            format!("format = 1\ngame = 'choppa'\n[[ammo]]\nspend = {}", 4 - tenths),
        );
        let alone = desk.json("simulate choppa -p textbook+q.toml --difficulty normal -n 200");
        assert_eq!(alone["summary"][0]["mean_turns"], point.number("mean_turns"));
    }
}
