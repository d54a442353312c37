//! `replay`: the very game that was tallied, from the result folder alone.

use std::fs;

use crate::support::Desk;

#[test]
fn it_tells_a_game_with_the_rule_behind_each_choice() {
    let desk = Desk::new();
    desk.ok("simulate choppa -p textbook --difficulty easy -n 10 --out r");
    insta::assert_snapshot!(desk.ok("replay r --game-index 2"));
}

#[test]
fn it_is_the_game_that_was_tallied_even_after_the_files_are_gone() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    desk.ok("simulate choppa --rules mine/rules.toml --set start.ammo=1 --seed 9 -n 4 --per-game --out r \
             -p random -p mine/policies/balanced.toml:hurry_below=9+mine/policies/move/steady");
    fs::remove_dir_all(desk.path("mine")).unwrap();
    for game in desk.csv("r/games.csv") {
        let [index, policy, difficulty] =
            ["game_index", "policy", "difficulty"].map(|c| game.text(c));
        let told = desk
            .json(&format!("replay r --game-index {index} -p {policy} --difficulty {difficulty}"));
        assert_eq!(told["replay"]["level"], game.text("level"));
        assert_eq!(told["replay"]["turns"].to_string(), game.text("turns"));
        assert_eq!(told["replay"]["measures"]["score"].to_string(), game.text("score"));
    }
}

#[test]
fn it_refuses_a_game_that_the_run_does_not_have() {
    let desk = Desk::new();
    desk.ok("simulate choppa -p textbook -n 10 --out r");
    desk.refuses("replay r --game-index 10", &["games 0 to 9"]);
    desk.refuses("replay r --game-index 0 -p texbook", &["did you mean `textbook`?"]);
    desk.refuses("replay r --game-index 0 --difficulty hrad", &["did you mean `hard`?"]);
    desk.refuses("replay nowhere --game-index 0", &["cannot read", "run.json"]);
}

#[test]
fn it_refuses_a_record_that_was_changed_cut_short_or_is_newer() {
    let desk = Desk::new();
    desk.ok("simulate choppa -n 10 --out r");
    let record = desk.read("r/run.json");
    for (changed, cause) in [
        (record.replace("active = 12", "active = 11"), "does not match its checksum"),
        (record.replace("\"seed\": 1", "\"seed\": 2"), "does not match its checksum"),
        (record[..record.len() / 2].to_owned(), "is damaged"),
        (record.replace("\"format\": 1", "\"format\": 2"), "install a newer oddsmith"),
    ] {
        desk.write("r/run.json", changed);
        desk.refuses("replay r --game-index 0", &[cause]);
    }
}

#[test]
fn it_says_so_if_this_program_would_play_the_run_otherwise() {
    let desk = Desk::new();
    desk.ok("simulate choppa --difficulty easy -n 10 --out r");
    desk.reseal("r/run.json", |run| run["rows"][0]["signature"] = "0".into());
    desk.refuses("replay r --game-index 0", &["cannot reproduce the run"]);
    desk.reseal("r/run.json", |run| run["dice_version"] = 2.into());
    desk.refuses("replay r --game-index 0", &["version 2 of the dice"]);
    desk.reseal("r/run.json", |run| run["signed_games"] = u64::MAX.into());
    desk.refuses("replay r --game-index 0", &["is damaged", "signed_games"]);
}

#[test]
fn a_very_long_game_is_told_in_bounded_memory() {
    let desk = Desk::new();
    desk.ok("simulate battlefield -p textbook+spawn/base+move/hold --set map.flags=[] --set limits.rounds=30000 -n 1 --out r");
    // Kept whole, the JSON of this game does not fit the limit.
    let limit = "ulimit -d 200000; exec >told";
    for (flag, ending) in [("", "after 30,000 rounds"), ("--json", "\"turns\": 30000")] {
        let (status, _, error) =
            desk.run_limited(limit, &format!("replay r --game-index 0 {flag}"));
        assert_eq!(status, 0, "{error}");
        assert!(desk.read("told").contains(ending));
    }
    desk.refuses(
        "advise battlefield --replay r --game-index 0 --choice 200000 --save-position p.toml",
        &["4 MB"],
    );
}
