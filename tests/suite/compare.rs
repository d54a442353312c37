//! `compare`: pairing, the correction for many comparisons, and the verdict.

use crate::support::{Desk, Record};

fn width(row: &Record) -> f64 {
    row.number("high") - row.number("low")
}

#[test]
fn it_ranks_and_gives_a_verdict() {
    insta::assert_snapshot!(
        Desk::new().ok("compare choppa -p textbook -p balanced -p random -n 2000")
    );
}

#[test]
fn the_difference_and_its_interval_come_from_the_pairs() {
    let desk = Desk::new();
    desk.ok("compare choppa -p balanced+keep/rush -p balanced -n 20k --per-game --out r");
    let games = desk.csv("r/games.csv");
    let gaps: Vec<f64> =
        games.chunks(2).map(|pair| pair[0].number("won") - pair[1].number("won")).collect();
    let mean = gaps.iter().sum::<f64>() / 20_000.0;
    let variance = gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / 20_000.0;

    let row = &desk.csv("r/comparisons.csv")[0];
    assert!((row.number("difference") - mean).abs() < 1e-9);
    let plain_width = 2.0 * 1.959_964 * (variance / 20_000.0).sqrt();
    assert!(
        (width(row) / plain_width - 1.0).abs() < 0.002,
        "at this size the adjustment is slight"
    );
    assert_eq!(row.text("verdict"), "b is better");
}

#[test]
fn shared_seeds_make_the_interval_narrower_than_separate_runs_would() {
    let desk = Desk::new();
    desk.ok(
        "compare choppa -p balanced -p balanced+tactics/cautious --difficulty fubar -n 20k --out r",
    );
    let rows = desk.csv("r/summary.csv");
    let apart = rows.iter().map(|row| (row.number("win_high") - row.number("win_low")).powi(2));
    let saving = apart.sum::<f64>() / width(&desk.csv("r/comparisons.csv")[0]).powi(2);
    assert!(saving > 1.5, "{saving}");
}

#[test]
fn more_comparisons_widen_each_interval() {
    let desk = Desk::new();
    desk.ok("compare choppa -p textbook -p balanced -n 5000 --out one");
    desk.ok("compare choppa -p textbook -p balanced -p random --difficulty normal,hard -n 5000 --out six");
    let (one, six) = (desk.csv("one/comparisons.csv"), desk.csv("six/comparisons.csv"));
    assert_eq!((one[0].text("difference"), six.len()), (six[0].text("difference"), 6));
    // The normal quantiles for 0.05 / 6 and for 0.05.
    assert!((width(&six[0]) / width(&one[0]) - 2.638_257 / 1.959_964).abs() < 0.005);
}

#[test]
fn it_cannot_tell_equals_apart_or_anything_from_two_games() {
    let desk = Desk::new();
    for policies in ["-p textbook -p textbook -n 5000", "-p balanced -p random -n 2"] {
        assert!(
            desk.ok(&format!("compare choppa {policies} --out r --force"))
                .contains("Verdict: cannot tell")
        );
        assert_eq!(desk.csv("r/comparisons.csv")[0].text("verdict"), "cannot tell");
    }
}

#[test]
fn the_finding_for_several_difficulties_names_each_leader_once() {
    let desk = Desk::new();
    for (rival, doubt) in [
        ("random", "No lead is in doubt."),
        ("balanced", "The lead is in doubt on every difficulty."),
    ] {
        desk.ok(&format!(
            "compare choppa -p balanced -p {rival} --difficulty all -n 500 --out r --force"
        ));
        let finding = format!("<h1>First place: balanced on every difficulty. {doubt}</h1>");
        assert!(desk.read("r/report.html").contains(&finding));
    }
}

#[test]
fn wildcards_make_a_matrix_of_parts_that_all_play_differently() {
    let desk = Desk::new();
    desk.ok("compare choppa -p balanced+keep/*+move/* -n 1000 --out r");
    let rows = desk.csv("r/summary.csv");
    assert_eq!(rows.len(), 6 * 4);
    assert_eq!(rows[1].text("policy"), "balanced+keep/adaptive+move/dash");
    let mut plays: Vec<_> =
        rows.iter().map(|row| (row.text("mean_turns"), row.text("mean_score"))).collect();
    plays.sort_unstable();
    plays.dedup();
    assert_eq!(plays.len(), rows.len());
    assert_eq!(desk.csv("r/comparisons.csv").len(), 24 * 23 / 2);
}
