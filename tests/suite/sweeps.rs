//! `sweep`: grids and single steps, on the seeds of the unchanged game.

use crate::support::Desk;

#[test]
fn it_prints_each_value_against_the_unchanged_game() {
    insta::assert_snapshot!(
        Desk::new().ok("sweep choppa -p textbook --vary turn.rerolls=0..3 -n 2000 --out r")
    );
}

#[test]
fn each_point_is_the_run_that_set_would_give() {
    let desk = Desk::new();
    desk.ok("sweep choppa --vary start.ammo=0,6 --vary hurry_below=2,9 -n 500 --out r");
    let points = desk.csv("r/sweep.csv");
    assert_eq!(points.len(), 5);
    for point in &points[1..] {
        let (ammo, hurry) = (point.text("start.ammo"), point.text("policy.hurry_below"));
        let alone = desk.json(&format!("simulate choppa --difficulty normal --set start.ammo={ammo} -p balanced:hurry_below={hurry} -n 500"));
        assert_eq!(alone["summary"][0]["mean_turns"], point.number("mean_turns"));
        assert!(
            (point.number("win_rate") - points[0].number("win_rate") - point.number("difference"))
                .abs()
                < 1e-9
        );
    }
}

#[test]
fn shared_seeds_make_a_small_edit_measurable() {
    let desk = Desk::new();
    desk.ok("sweep choppa -p textbook --vary zones.cartel.contacts.5.firepower=6 -n 10k --out r");
    let point = &desk.csv("r/sweep.csv")[1];
    assert_eq!(point.text("verdict"), "lower");
    assert!(
        3.0 * (point.number("high") - point.number("low"))
            < point.number("win_high") - point.number("win_low")
    );
}

#[test]
fn every_game_sweeps_its_rulings_and_a_variant_can_be_replayed() {
    let desk = Desk::new();
    for (game, vary, rows) in [
        ("strike -p random", "rulings.closing_jumps=chain,one,off", 8),
        ("battlefield -p textbook", "rulings.ties=nobody_dies,all_die", 6),
        ("charlie -p textbook", "players=3..5", 16),
    ] {
        desk.ok(&format!("sweep {game} --vary {vary} -n 30 --out r --force"));
        assert_eq!(desk.csv("r/sweep.csv").len(), rows, "{game}");
    }
    assert!(desk.ok("replay r --game-index 0 --variant players=5").contains("player 5"));
}

#[test]
fn sensitivity_ranks_the_steps_and_marks_the_stand_ins() {
    let desk = Desk::new();
    let text = desk.ok(
        "sweep choppa -p textbook --sensitivity --keys tables.combat --keys start -n 1000 --out r",
    );
    assert!(text.contains("The 5 steps tried in the stand-in data, each alone, gave from"));
    let steps = desk.csv("r/sensitivity.csv");
    // No die can score fewer than 0 hits.
    assert_eq!(steps.len(), 2 * 6 - 1);
    assert_eq!([steps[0].text("key"), steps[0].text("stand_in")], ["tables.combat.1-3", "true"]);
    assert!(
        steps.is_sorted_by(|a, b| a.number("difference").abs() >= b.number("difference").abs())
    );
    assert!(
        steps
            .iter()
            .any(|step| step.text("key") == "start.ammo" && step.text("stand_in") == "false")
    );
}

#[test]
fn a_bad_key_or_value_is_refused_before_any_game() {
    let desk = Desk::new();
    for (flags, phrase) in [
        ("--vary start.amo=1..3", "did you mean `ammo`?"),
        ("--vary hurry_belw=1..3", "did you mean `hurry_below`?"),
        ("--vary start.ammo=19..21", "--vary start.ammo=21"),
        ("--vary start.ammo=3..1", "must rise"),
        ("--vary start.ammo=1,2 --vary start.*=1,2", "varied twice"),
        ("--sensitivity --keys tabels", "unknown key `tabels`"),
    ] {
        desk.refuses(&format!("sweep choppa {flags}"), &[phrase]);
    }
    assert_eq!(desk.list(""), [""; 0]);
}

/// Threads share a large sweep by row, and a small one by game.
#[test]
fn a_large_sweep_plays_the_games_that_a_small_one_does() {
    let (desk, run) = (Desk::new(), "sweep choppa -p textbook --route cartel -n 150 --per-game");
    desk.ok(&format!("{run} --vary start.ammo=0..19 --vary start.active=9..12 --out large"));
    desk.ok(&format!("{run} --vary start.ammo=3,4 --vary start.active=9 --out small"));
    for file in ["games.csv", "summary.csv", "zone_stats.csv"] {
        let (large, small) =
            (desk.read(&format!("large/{file}")), desk.read(&format!("small/{file}")));
        let variants = ["variant", "unchanged", "ammo=3 start.active=9", "ammo=4 start.active=9"];
        let is_shared = |line: &&str| {
            line.split(',').any(|cell| variants.iter().any(|name| cell.ends_with(name)))
        };
        let shared = large.lines().filter(is_shared);
        assert!(shared.eq(small.lines()), "{file}");
    }
    let [large, small] = ["large", "small"].map(|name| desk.csv(&format!("{name}/sweep.csv")));
    assert_eq!(large[1 + 3 * 4].text("difference"), small[1].text("difference"));
}
