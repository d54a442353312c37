//! `--precision` and `--until-decided`. How often their intervals miss is tested beside the rule.

use crate::support::Desk;

#[test]
fn precision_plays_until_every_interval_is_that_narrow_and_little_longer() {
    let desk = Desk::new();
    for threads in [1, 3] {
        desk.ok(&format!(
            "simulate choppa -p textbook --precision 0.01 --threads {threads} --out {threads}"
        ));
    }
    desk.assert_same_tables("1", "3");
    let rows = desk.csv("1/summary.csv");
    let widest = rows
        .iter()
        .map(|row| (row.number("win_high") - row.number("win_low")) / 2.0)
        .fold(0.0, f64::max);
    assert!((0.009..=0.01).contains(&widest), "{widest}");
    desk.ok(&format!("simulate choppa -p textbook -n {} --out fixed", rows[0].text("games")));
    desk.assert_same_tables("1", "fixed");
}

#[test]
fn a_wide_gap_is_decided_sooner_than_a_narrow_one_at_any_thread_count() {
    let desk = Desk::new();
    let games = |rival: &str, threads: u8| {
        let result = desk.json(&format!(
            "compare choppa -p balanced -p {rival} --until-decided --threads {threads}"
        ));
        assert_eq!(result["comparisons"][0]["verdict"], "a is better");
        result["games"].as_u64().unwrap()
    };
    let narrow = games("balanced+move/open", 1);
    assert_eq!(narrow, games("balanced+move/open", 3));
    assert!(games("random", 2) < 100 && narrow > 100);
}

#[test]
fn equals_end_as_no_real_difference_and_a_cap_is_told() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    let run = "compare choppa -p textbook -p mine/policies/textbook --until-decided --margin 0.02";
    assert_eq!(desk.json(run)["comparisons"][0]["verdict"], "no real difference");
    let (_, out, warning) = desk.run(&format!("{run} -n 50"));
    assert!(out.contains("cannot tell") && warning.contains("the cap of -n was reached"));
}

#[test]
fn a_tournament_can_be_played_until_it_is_decided() {
    let result = Desk::new().json("compare battlefield -p textbook -p random --until-decided");
    assert_eq!(result["comparisons"][0]["verdict"], "a is better");
}
