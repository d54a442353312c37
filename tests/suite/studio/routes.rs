//! The studio gives the command line's numbers, and its commands run.

use serde_json::{Value, json};

use super::client::Served;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn enter(studio: &Served, game: &Value, entry: &str) -> Value {
    studio.ok(
        "play",
        json!({ "file": game["file"], "version": game["version"], "move": { "enter": entry } }),
    )
}

#[test]
fn a_comparison_has_the_numbers_of_its_command() {
    let studio = Served::new();
    let asked =
        json!({ "rules": { "game": "pig.toml" }, "policies": ["hold", "casual"], "games": 500 });
    let compared = studio.ok("compare", asked);
    let direct = studio.desk.json("compare inside/pig.toml -p hold -p casual -n 500");
    assert_eq!(compared["ranking"], direct["ranking"]);
    studio.run(&compared);
    assert_eq!(studio.ok("list", json!({}))["results"][0]["folder"], compared["folder"]);
}

#[test]
fn every_game_can_be_stepped_through() {
    let studio = Served::new();
    for (game, drawn) in [
        ("choppa", "tracks"),
        ("strike", "board"),
        ("battlefield", "map"),
        ("charlie", "text"),
        ("pig.toml", "dice"),
    ] {
        let made = studio
            .ok("simulate", json!({ "rules": { "game": game }, "policy": "casual", "games": 4 }));
        let mut asked = studio.ok("run", made.clone())["rows"][0].clone();
        (asked["folder"], asked["game_index"], asked["first"]) =
            (made["folder"].clone(), 3.into(), 0.into());
        let scenes = studio.ok("scenes", asked);
        let is_drawn = |step: &Value| step["scene"][drawn].to_string().len() > 20;
        assert!(scenes["steps"].as_array().unwrap().iter().any(is_drawn), "{game}");
        studio.run(&scenes);
    }
}

#[test]
fn a_game_is_saved_hinted_and_reviewed() {
    let studio = Served::new();
    let asked = json!({ "rules": { "game": "choppa" }, "difficulty": "easy", "seats": [""], "enters_dice": false, "seed": 5 });
    let mut game = studio.ok("start", asked);
    let (file, mut given_away) = (json!({ "file": game["file"] }), 0.0);
    let explained = studio.ok("hints", json!({ "file": game["file"], "explained": [0] }));
    let hints = explained["choices"].as_array().unwrap();
    assert!(
        hints
            .iter()
            .enumerate()
            .all(|(rank, hint)| hint["why"].is_string() == (rank == 0 || hint["place"] == 0))
    );
    studio.run(&explained);
    while game["waiting"]["kind"] == "choice" {
        let hints = studio.ok("hints", file.clone());
        let second = &hints["choices"][1];
        given_away += number(&second["cost"]);
        game = enter(&studio, &game, &format!("choose {}", number(&second["place"]) + 1.0));
    }
    let review = studio.ok("review", file);
    let [expected, luck, choices, result] =
        ["expected", "luck", "choices", "result"].map(|key| number(&review[key]));
    assert!(given_away > 0.0 && (choices + given_away).abs() < 1e-6, "{choices} {given_away}");
    assert!((expected + luck + choices - result).abs() < 1e-9);
    assert_eq!(result as usize, game["waiting"]["winners"].as_array().unwrap().len());
    studio.run(&review);
}

#[test]
fn taking_a_choice_back_brings_the_same_dice() {
    let studio = Served::new();
    let start = studio
        .ok("start", json!({ "rules": { "game": "choppa" }, "seats": [], "enters_dice": false }));
    let first = enter(&studio, &start, "choose 1");
    let stale = json!({ "file": start["file"], "version": start["version"], "move": { "enter": "choose 1" } });
    studio.refuses("play", stale, "another tab");
    let entries = start["log"].as_array().unwrap().len() - 1;
    let back = studio.ok("play", json!({ "file": first["file"], "version": first["version"], "move": { "back_to": entries } }));
    assert_eq!(back, start);
    assert_eq!(enter(&studio, &back, "choose 1"), first);
}

#[test]
fn real_dice_are_entered_and_a_game_file_gets_a_judge() {
    let studio = Served::new();
    let text = studio.desk.read("inside/pig.toml").replace("goal = 100", "goal = 20");
    let game = studio.ok("start", json!({ "rules": { "game": "pig.toml", "text": text }, "seats": ["", ""], "enters_dice": true }));
    let file = &game["file"];
    let judge = studio.ok("judge", json!({ "file": file }));
    let hints = studio.ok("hints", json!({ "file": file, "judge": judge }));
    assert!(
        hints["is_exact"] == true
            && (number(&hints["choices"][0]["value"]) - 0.615_558_55).abs() < 1e-6
    );
    studio.run(&hints);

    let game = enter(&studio, &game, "choose 1");
    let wrong = json!({ "file": file, "version": game["version"], "move": { "enter": "roll 7" } });
    studio.refuses("play", wrong, "does not fit");
    let game = enter(&studio, &game, "roll 5");
    assert_eq!(game["scene"]["counters"][2]["values"], json!([["at stake", 5]]));
    studio.run(&studio.ok("review", json!({ "file": file, "judge": judge })));
}

#[test]
fn rules_with_a_sheet_are_saved_back_to_it() {
    let studio = Served::new();
    studio.desk.ok("init choppa inside/own");
    let rules = json!({ "game": "choppa", "file": "own/rules.toml" });
    let opened = studio.ok("open", json!({ "rules": rules }));
    let change =
        json!({ "change": "number", "path": ["zones", "0", "checkpoint", "ammo"], "text": "7" });
    let draft = studio.ok(
        "edit",
        json!({ "rules": { "game": "choppa", "text": opened["text"] }, "change": change }),
    );
    studio.ok("save", json!({ "file": "own/rules.toml", "game": "choppa", "text": draft["text"], "version": opened["version"] }));

    let file = studio.desk.read("inside/own/rules.toml");
    assert!(file.contains("zones.csv") && !file.contains("[[zones]]"));
    let listed = studio.desk.json("list choppa --rules inside/own/rules.toml");
    assert!(
        listed["settings"]
            .as_array()
            .unwrap()
            .contains(&json!({ "key": "zones.cartel.checkpoint.ammo", "value": "7" }))
    );
    let brief =
        studio.ok("brief", json!({ "rules": rules, "title": "<b>Mine</b>", "notes": "it's <i>" }));
    let page = studio.get(&format!("/files/{}", brief["page"].as_str().unwrap())).body;
    assert!(page.contains("&lt;b&gt;Mine") && page.contains("it's &lt;i&gt;"));
    studio.run(&brief);
}
