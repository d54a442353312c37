//! `--per-decision`, and the zones in `games.csv`.

use std::collections::BTreeSet;

use crate::support::Desk;

#[test]
fn its_rows_are_the_choices_of_the_replay_in_every_game() {
    let desk = Desk::with_game_files();
    for game in ["choppa --difficulty easy", "strike", "charlie", "battlefield", "farkle.toml"] {
        desk.ok(&format!("simulate {game} -p casual -n 3 --per-decision --out run --force"));
        let rows = desk.csv("run/decisions.csv");
        let logged = rows.iter().filter(|row| row.text("game_index") == "2");
        let logged: Vec<_> = logged.map(|row| (row.text("choice"), row.text("rule"))).collect();
        let replay = desk.json("replay run --game-index 2");
        let told = replay["replay"]["lines"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|line| line["kind"] == "choice");
        let told: Vec<_> = told
            .map(|line| (line["text"].as_str().unwrap(), line["rule"].as_str().unwrap()))
            .collect();
        assert!(!told.is_empty());
        assert_eq!(logged, told, "{game}");
    }
}

#[test]
fn it_shows_what_the_policy_saw() {
    let desk = Desk::with_game_files();
    desk.ok("simulate pig.toml -n 50 --per-decision --out run");
    let rows = desk.csv("run/decisions.csv");
    assert!(rows.len() > 1000);
    assert!(
        rows.iter()
            .all(|row| (row.number("at_stake") < 20.0) == row.text("choice").contains("roll"))
    );
}

#[test]
fn threads_and_shards_change_nothing() {
    let desk = Desk::new();
    let run = "simulate choppa --difficulty easy -n 600 --per-game --per-decision";
    desk.ok(&format!("{run} --threads 1 --out one"));
    desk.ok(&format!("{run} --threads 3 --out three"));
    for shard in 1..=2 {
        desk.ok(&format!("{run} --shard {shard}/2 --out part-{shard}"));
    }
    desk.ok("merge part-1 part-2 --out merged");
    assert!(desk.tables("one").contains_key("decisions.csv"));
    desk.assert_same_tables("one", "three");
    desk.assert_same_tables("one", "merged");
}

#[test]
fn each_game_names_the_zones_that_it_was_dealt() {
    let desk = Desk::new();
    desk.ok("simulate choppa --difficulty hard -n 500 --per-game --out run");
    let games = desk.csv("run/games.csv");
    assert!(games.iter().all(|game| BTreeSet::from_iter(game.text("zones").split(' ')).len() == 5));
    for zone in desk.csv("run/zone_stats.csv") {
        let dealt = games
            .iter()
            .filter(|game| game.text("zones").split(' ').any(|id| id == zone.text("zone")));
        assert_eq!(dealt.count() as f64, zone.number("dealt"));
    }
}
