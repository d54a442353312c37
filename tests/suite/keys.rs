//! Keys reach every value that they name.

use oddsmith::Plugin;
use oddsmith::games::choppa::Choppa;

use crate::support::{Desk, PROGRAM, finish};

const ZONES: [&str; 8] =
    ["cartel", "saucer", "hunter", "bunker", "zombies", "headhunters", "valley", "swamp"];

/// For arguments with spaces in them.
#[track_caller]
fn ok(desk: &Desk, line: &str, more: &[&str]) -> String {
    let (status, out, error) = finish(desk.command(PROGRAM).args(line.split(' ')).args(more));
    assert_eq!(status, 0, "{line} {more:?}\n{error}");
    out
}

/// The win rate and the mean length of the last row.
fn outcome(desk: &Desk) -> [f64; 2] {
    let row = desk.csv("r/summary.csv").pop().unwrap();
    [row.number("win_rate"), row.number("mean_turns")]
}

/// `--set` and `--vary` of `setting` must both play as the `plain` settings do.
#[track_caller]
fn assert_reaches(game: &str, setting: &str, plain: &[String]) {
    let (desk, run) = (Desk::new(), format!("{game} -p textbook -n 150 --out r --force"));
    let simulate = format!("simulate {run}");
    ok(&desk, &simulate, &[]);
    let unchanged = outcome(&desk);
    ok(&desk, &simulate, &Vec::from_iter(plain.iter().flat_map(|one| ["--set", one])));
    let expected = outcome(&desk);
    assert_ne!(expected, unchanged, "{setting} must matter");
    ok(&desk, &simulate, &["--set", setting]);
    assert_eq!(outcome(&desk), expected, "--set {setting}");
    ok(&desk, &format!("sweep {run}"), &["--vary", setting]);
    assert_eq!(outcome(&desk), expected, "--vary {setting}");
    ok(&desk, "replay r --game-index 0", &["--variant", setting]);
}

fn in_each_zone(rests: &[&str]) -> Vec<String> {
    ZONES.iter().flat_map(|id| rests.iter().map(move |rest| format!("zones.{id}.{rest}"))).collect()
}

fn stepped_keys(desk: &Desk) -> Vec<String> {
    let rows = desk.csv("r/sensitivity.csv");
    let mut keys: Vec<String> = rows.iter().map(|row| row.text("key").into()).collect();
    keys.sort();
    keys.dedup();
    keys
}

#[test]
fn a_wildcard_and_a_range_of_rolls_reach_every_match() {
    let choppa = "choppa --difficulty easy";
    let each = in_each_zone(&["contacts.5.firepower=9", "contacts.6.firepower=9"]);
    assert_reaches(choppa, "zones.*.contacts.5-6.firepower=9", &each);
    assert_reaches(choppa, "zones.*.modifiers.combat=2", &in_each_zone(&["modifiers.combat=2"]));
    let stores = in_each_zone(&["checkpoint.ammo=0", "checkpoint.supplies=0"]);
    assert_reaches(choppa, "zones.*.checkpoint=0", &stores);
    let rolls = [3, 4, 5, 6, 7].map(|roll| format!("tables.combat.{roll}=3"));
    assert_reaches(choppa, "tables.combat.3-7=3", &rolls);
    assert_reaches("battlefield", "teams.pieces.*=2", &["teams.pieces=2,2".into()]);
    assert_reaches(
        "charlie",
        "*.gold=9",
        &["markers.gold=9,9,9,9,9".into(), "adler.gold=[9]".into()],
    );
}

#[test]
fn every_spelling_reaches_the_same_value() {
    for zone in ["1", "Cartel Fields", "CARTEL", "\"cartel fields\"", "'cartel'"] {
        let setting = format!("zones.{zone}.Contacts.1–4.firepower=12");
        let plain = ["1-2", "3-4"].map(|row| format!("zones.cartel.contacts.{row}.firepower=12"));
        assert_reaches("choppa --difficulty easy", &setting, &plain);
    }
    assert_reaches("charlie", "Players=3", &["players=3".into()]);
}

#[test]
fn two_spellings_that_overlap_in_a_sweep_are_refused() {
    let desk = Desk::new();
    for (game, first, second) in [
        ("choppa", "zones.cartel.checkpoint.ammo=0,9", "zones.1.checkpoint.ammo=3,4"),
        ("choppa", "zones.*.contacts.1-3.firepower=1,2", "zones.8.contacts.3-4.firepower=3,4"),
        ("choppa", "zones.*.modifiers.injury=1,2", "zones.SWAMP.modifiers.injury=3,4"),
        ("choppa", "tables.combat.7=1,2", "tables.combat.6-7=3,4"),
        ("choppa", "hurry_below=1,2", "policy.hurry_below=3,4"),
        ("battlefield", "teams.pieces=[4,3],[2,2]", "teams.pieces.2=1,2"),
        ("strike", "dice.spaces.1=1,2", "dice.spaces.01=3,4"),
        ("charlie", "players=3,4", "\"players\"=4,5"),
    ] {
        desk.refuses(&format!("sweep {game} --vary {first} --vary {second}"), &["varied twice"]);
    }
    desk.ok("sweep choppa --vary tables.combat.1=0,1 --vary tables.combat.2-4=0,1 -n 20 --out r");
}

#[test]
fn a_key_that_would_miss_is_refused() {
    let desk = Desk::new();
    for (flags, phrase) in [
        ("simulate choppa --set zones.*.contacts.6-7.firepower=1", "unknown roll `7`"),
        ("simulate choppa --set zones.*.contacts.6.firepwr=1", "did you mean `firepower`?"),
        ("simulate choppa --set start..ammo=1", "a name is missing"),
        ("simulate choppa --set start.ammo=−1", "typographic dash"),
        ("simulate battlefield --set rulings.ties=“reroll”", "curly quote"),
        ("simulate choppa --set difficulties.“easy”.zones=1", "curly quote"),
        ("sweep choppa --vary start.ammo=1…3", "ellipsis"),
        ("sweep choppa --vary start.ammo=1–3", "a range is written 1..8"),
        ("sweep choppa --vary stand_in.1=a,b", "no rule"),
        ("sweep choppa --sensitivity --keys start --keys zones.*.modifiers.combt", "`combat`?"),
        ("balance choppa --target easy=0.5 --vary zones.*.checkpoint.amo=1..3", "`ammo`?"),
        ("balance choppa --target easy=0.5 --vary start.ammo=−1,2", "typographic dash"),
    ] {
        desk.refuses(flags, &[phrase]);
    }
    let pasted = ["simulate", "battlefield", "--set", "teams.pieces=4,\u{a0}3"];
    let (status, _, error) = finish(desk.command(PROGRAM).args(pasted));
    assert!(status == 2 && error.contains("no-break space"), "{error}");
}

#[test]
fn an_odd_name_survives_a_printed_key_and_a_replay() {
    for (name, step) in [("v1.5", "\"v1.5\""), ("a=b", "\"a=b\""), ("*", "\"*\""), ("2 up", "2 up")]
    {
        let desk = Desk::new();
        desk.write("odd.toml", Choppa::RULES.replace("\nhard =", &format!("\n\"{name}\" =")));
        let run = "choppa -p textbook --rules odd.toml -n 100 --force --out r";
        let steps = ["--difficulty", name, "--sensitivity", "--keys", "difficulties.*.crash_dice"];
        ok(&desk, &format!("sweep {run}"), &steps);
        let key = format!("difficulties.{step}.crash_dice");
        assert!(stepped_keys(&desk).contains(&key), "{key}");
        let variant = format!("{key}=5");
        ok(&desk, "replay r --game-index 0", &["--variant", &variant]);
        let rows = desk.csv("r/sweep.csv");
        let swept = rows.iter().find(|row| row.text("variant") == variant).unwrap();
        ok(&desk, &format!("simulate {run}"), &["--difficulty", name, "--set", &variant]);
        assert_eq!(outcome(&desk), [swept.number("win_rate"), swept.number("mean_turns")]);
    }
}

#[test]
fn a_name_with_a_dot_is_listed_and_is_among_the_usual_steps() {
    let desk = Desk::new();
    desk.write("odd.toml", Choppa::RULES.replace("\nhard =", "\n\"v1.5\" ="));
    let key = "difficulties.\"v1.5\".crash_dice";
    assert!(desk.ok("list choppa --rules odd.toml").contains(key));
    desk.ok("sweep choppa -p textbook --rules odd.toml --difficulty v1.5 --route swamp --sensitivity -n 5 --out r");
    assert!(stepped_keys(&desk).contains(&key.to_owned()));
}

#[test]
fn an_id_of_digits_comes_before_a_place_and_a_shared_name_is_refused() {
    let desk = Desk::new();
    let rules = Choppa::RULES.replace("id = \"swamp\"", "id = \"1\"");
    desk.write("odd.toml", rules.replace("Dead Village", "Twin").replace("Lost Valley", "Twin"));
    let sweep = "sweep choppa -p textbook --rules odd.toml --sensitivity -n 5 --out r --keys";
    desk.ok(&format!("{sweep} zones.1.checkpoint.ammo"));
    assert_eq!(stepped_keys(&desk), ["zones.1.checkpoint.ammo"]);
    desk.refuses(&format!("{sweep} zones.Twin"), &["`zombies` and `valley`"]);
}

#[test]
fn steps_reach_rolls_across_rows_and_values_that_are_left_out() {
    let desk = Desk::new();
    desk.ok("sweep choppa -p textbook --sensitivity --keys zones.*.contacts.5-6.boss --keys tables.combat.7 -n 5 --out r");
    // Rolls 5 and 6 share a row in Hunter's Ground alone.
    assert_eq!(stepped_keys(&desk).len(), 7 * 2 + 1 + 1);
    let rows = desk.csv("r/sensitivity.csv");
    let seven = rows.iter().find(|row| row.text("key") == "tables.combat.7").unwrap();
    assert_eq!([seven.text("before"), seven.text("stand_in")], ["2", "true"]);
}

#[test]
fn a_later_lever_takes_over_only_the_rolls_that_it_names() {
    let desk = Desk::new();
    desk.ok("balance choppa -p textbook --target easy=1 --vary tables.combat.1-3=0..1 --vary TABLES.combat.2=0 -n 1000 --out r");
    let edits = desk.csv("r/edits.csv");
    let keys: Vec<_> = edits.iter().map(|edit| edit.text("key")).collect();
    assert_eq!(keys, ["tables.combat.1", "tables.combat.3"]);
}

#[test]
fn balancing_leaves_the_teams_their_players_unless_asked() {
    let desk = Desk::new();
    desk.ok(
        "balance battlefield -p textbook --set teams.pieces=4,3 --target seats=even -n 200 --out r",
    );
    assert!(desk.read("r/rules.toml").contains("pieces = [4,3]"));
}
