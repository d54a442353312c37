//! `simulate`: its files, and what they promise.

use oddsmith::Plugin;
use oddsmith::games::choppa::Choppa;

use crate::support::Desk;

#[test]
fn a_first_run_needs_no_flags_or_files() {
    let desk = Desk::new();
    let (status, out, error) = desk.run("simulate choppa -n 2000");
    assert_eq!(status, 0);
    insta::assert_snapshot!(out);
    let remarks = error.lines().filter(|line| !line.starts_with("warning: "));
    assert_eq!(remarks.count(), 1, "no progress bar when piped: {error}");
}

#[test]
fn the_files_have_the_promised_columns() {
    let desk = Desk::new();
    desk.ok("compare choppa -p textbook -p random -n 10 --per-game --out r");
    for (file, columns) in [
        (
            "summary",
            "game,difficulty,policy,seat,games,wins,draws,cut_off,win_rate,win_low,win_high,mean_turns,",
        ),
        ("victory_levels", "difficulty,policy,level,count,share,example,"),
        (
            "difficulty",
            "policy,difficulty,games,win_rate,win_low,win_high,failure,pyrrhic,marginal,",
        ),
        ("histograms", "difficulty,policy,seat,metric,value,count,"),
        ("zone_stats", "difficulty,policy,zone,entered,wiped_out,mean_turns,lost_to_salvage,"),
        ("comparisons", "difficulty,policy_a,policy_b,difference,low,high,verdict,"),
        (
            "games",
            "difficulty,policy,game_index,level,won,turns,survivors,score,zones_cleared,zones\n",
        ),
    ] {
        assert!(desk.read(&format!("r/{file}.csv")).starts_with(columns), "{file}");
    }
}

#[test]
fn the_bytes_depend_on_the_seed_and_not_on_the_threads() {
    let desk = Desk::new();
    for (folder, flags) in
        [("1", "--threads 1"), ("2", "--threads 2"), ("7", "--threads 7"), ("other", "--seed 2")]
    {
        desk.ok(&format!(
            "compare choppa -p balanced -p random -n 9001 --per-game --out {folder} {flags}"
        ));
    }
    for file in desk.list("1").iter().filter(|name| name.ends_with(".csv")) {
        let bytes = |folder| desk.read(&format!("{folder}/{file}"));
        assert!(bytes("1") == bytes("2") && bytes("1") == bytes("7"), "{file}");
        assert!(bytes("1") != bytes("other") || file == "warnings.csv", "{file}");
    }
}

#[test]
fn a_longer_run_begins_with_the_games_of_a_shorter_one() {
    let desk = Desk::new();
    desk.ok("simulate choppa --difficulty hard -n 100 --per-game --out short");
    desk.ok("simulate choppa --difficulty hard -n 3000 --per-game --out long");
    assert!(desk.read("long/games.csv").starts_with(&desk.read("short/games.csv")));
}

#[test]
fn the_tallies_are_those_of_the_games_one_by_one() {
    let desk = Desk::new();
    desk.ok("simulate choppa -p textbook --difficulty easy --set limits.turns=12 -n 3000 --per-game --out r");
    let games = desk.csv("r/games.csv");
    let having = |column: &str, value: &str| -> Vec<_> {
        games.iter().filter(|game| game.text(column) == value).collect()
    };
    let summary = &desk.csv("r/summary.csv")[0];
    assert_eq!(summary.number("wins"), having("won", "1").len() as f64);
    assert_eq!(summary.number("cut_off"), having("level", "cut_off").len() as f64);
    assert!(summary.number("cut_off") > 100.0);
    assert!(
        having("level", "cut_off")
            .iter()
            .all(|game| game.text("won") == "0" && game.text("turns") == "12")
    );
    for level in desk.csv("r/victory_levels.csv") {
        let ended_so = having("level", level.text("level"));
        assert_eq!(level.number("count"), ended_so.len() as f64);
        assert_eq!(
            level.text("example"),
            ended_so.first().map_or("", |game| game.text("game_index"))
        );
    }
    let bars = desk.csv("r/histograms.csv");
    assert_eq!(bars.iter().map(|bar| bar.number("count")).sum::<f64>(), 4.0 * 3000.0);
    for bar in bars {
        assert_eq!(bar.number("count"), having(bar.text("metric"), bar.text("value")).len() as f64);
    }
}

#[test]
fn two_games_that_cannot_be_won_still_have_an_interval() {
    let desk = Desk::new();
    let (_, _, warning) =
        desk.run("simulate choppa --difficulty normal --set limits.turns=1 -n 2 --out r");
    assert!(warning.contains("2 games reached the turn limit"));
    let row = &desk.csv("r/summary.csv")[0];
    assert_eq!([row.text("win_rate"), row.text("win_low"), row.text("cut_off")], ["0", "0", "2"]);
    // z² / (n + z²)
    assert!((row.number("win_high") - 0.65762).abs() < 1e-5);
}

#[test]
fn the_stand_in_line_stays_until_the_list_is_empty() {
    let desk = Desk::new();
    for (setting, is_stand_in) in [("--set stand_in=['zones']", true), ("--set stand_in=[]", false)]
    {
        let run = format!("choppa -p textbook -p random -n 5 --out r --force {setting}");
        for line in
            [format!("simulate {run}"), format!("compare {run}"), "replay r --game-index 0".into()]
        {
            assert_eq!(desk.ok(&line).contains("Stand-in data"), is_stand_in, "{line}");
            assert_eq!(desk.json(&line)["stand_in"][0] == "zones", is_stand_in, "{line}");
        }
        assert_eq!(desk.csv("r/summary.csv")[0].text("stand_in"), is_stand_in.to_string());
    }
}

#[test]
fn a_setting_is_the_same_as_editing_the_file() {
    let desk = Desk::new();
    let row = "3-4 = { name = \"Gunmen\", firepower = 4, alertness = 5 }";
    let split =
        format!("{}\n{}", row.replace("3-4", "3"), row.replace("3-4", "4").replace("= 4", "= 9"));
    desk.write("edited.toml", Choppa::RULES.replace(row, &split));
    desk.ok("simulate choppa -n 2000 --rules edited.toml --out file");
    desk.ok("simulate choppa -n 2000 --set zones.cartel.contacts.4.firepower=9 --out flag");
    desk.ok("simulate choppa -n 2000 --out neither");
    assert_eq!(desk.read("file/zone_stats.csv"), desk.read("flag/zone_stats.csv"));
    assert_ne!(desk.read("file/zone_stats.csv"), desk.read("neither/zone_stats.csv"));
}

#[test]
fn a_route_fixes_the_zones_and_their_number() {
    let desk = Desk::new();
    desk.ok("simulate choppa --route swamp,cartel --difficulty fubar -n 500 --out r");
    let zones = desk.csv("r/zone_stats.csv");
    let dealt = zones.iter().filter(|zone| zone.text("dealt") != "0");
    assert_eq!(dealt.map(|zone| zone.text("zone")).collect::<Vec<_>>(), ["cartel", "swamp"]);
    assert!(desk.ok("replay r --game-index 3").contains("Zone 1 of 2: Fever Swamp"));
}

#[test]
fn json_has_the_same_tables_as_the_files() {
    let desk = Desk::new();
    let json = desk.json("simulate choppa -n 300 --out r");
    assert_eq!(json["summary"][3]["difficulty"], "fubar");
    assert_eq!(json["summary"][3]["win_low"], desk.csv("r/summary.csv")[3].number("win_low"));
    assert_eq!(json["zone_stats"].as_array().unwrap().len(), 4 * 8);
}

#[test]
fn names_from_a_file_stay_text_in_every_table() {
    let desk = Desk::new();
    desk.write(
        "rules.toml",
        Choppa::RULES.replace("easy =", "'=1+1,\"' =").replace("pyrrhic =", "'@x' ="),
    );
    desk.ok("simulate choppa --rules rules.toml -n 200 --per-game --out r");
    for file in ["summary", "victory_levels", "games"] {
        assert_eq!(desk.csv(&format!("r/{file}.csv"))[0].text("difficulty"), "'=1+1,\"");
    }
    assert!(desk.read("r/difficulty.csv").contains(",'@x,"));
}
