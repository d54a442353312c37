//! Each limit in `docs/limits.md` is refused by name, under a cap on memory and processor time.

use std::io::Write;

use oddsmith::Plugin;
use oddsmith::games::{battlefield::Battlefield, choppa::Choppa, strike::Strike};

use crate::support::Desk;

/// Half a gigabyte of data. The cap on time only ends a hang.
const CAPS: &str = "ulimit -d 500000; ulimit -t 30";

fn with_zones(count: usize) -> String {
    let (head, zones) = Choppa::RULES.split_once("[[zones]]").unwrap();
    let card = zones.split_once("[[zones]]").unwrap().0;
    (0..count).fold(head.into(), |file, zone| {
        file + "[[zones]]" + &card.replace("cartel", &format!("z{zone}"))
    })
}

fn workbook_that_unpacks_to_much() -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 65 << 20]).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn beyond_a_limit_is_a_refusal_that_names_it() {
    let desk = Desk::new();
    let policy =
        |spend: String| format!("format = 1\ngame = 'choppa'\n[[ammo]]\nspend = '{spend}'");
    let doubling: String = (1..60).map(|n| format!("d{n} = 'd{0} + d{0}'\n", n - 1)).collect();
    desk.write("large.toml", "#".repeat(5 << 20));
    desk.write("deep.toml", policy("(".repeat(500_000)));
    desk.write("long.toml", policy("ammo + ".repeat(500_000) + "1"));
    desk.write(
        "doubling.toml",
        policy("d59".into()) + "\n[definitions]\nd0 = 'ammo'\n" + &doubling,
    );
    desk.write("nested.toml", format!("format = 1\nx = {}", "[".repeat(500_000)));
    desk.write("zones.toml", with_zones(2000));
    desk.write("path.toml", Choppa::RULES.replacen("plain open", &"plain ".repeat(500_000), 1));
    desk.write("rows.csv", "x\n".repeat(1_000_000));
    desk.write("large.xlsx", workbook_that_unpacks_to_much());
    desk.write(
        "board.toml",
        Strike::RULES.replacen("............\n", &"............\n".repeat(100_000), 1),
    );
    let points: Vec<String> = (0..5000).map(|point| format!("p{point}")).collect();
    desk.write(
        "map.toml",
        Battlefield::RULES.replace("farm mill", &format!("farm {} mill", points.join(" "))),
    );
    for (flags, limit) in [
        ("choppa --rules large.toml", "limit of 4 MB"),
        ("choppa --rules /dev/zero", "limit of 4 MB"),
        ("choppa --rules nested.toml", "recurs"),
        ("choppa -p textbook+deep", "limit is 50 levels"),
        ("choppa -p textbook+long", "limit is 1000 names"),
        ("choppa -p textbook+doubling", "limit is 1000 names"),
        ("choppa --rules zones.toml", "limit is 128"),
        ("choppa --rules path.toml", "limit is 100"),
        ("choppa --zones rows.csv", "limit is 20,000 rows"),
        ("choppa --zones large.xlsx", "limit of 64 MB"),
        ("choppa --set turn.dice=1000000000", "from 1 to 30"),
        ("choppa --set zones.cartel.contacts.1.firepower=1000000000", "from 0 to 200"),
        ("choppa -n 1e13", "limit is 1,000,000,000,000 games"),
        ("choppa -p balanced+keep/*+keep/*+keep/*+keep/*+keep/*+keep/*+keep/*", "limit is 1000"),
        ("strike --rules board.toml", "limit is 16 by 16"),
        ("battlefield --rules map.toml", "limit is 60 points"),
    ] {
        let (status, _, error) = desk.run_limited(CAPS, &format!("simulate {flags}"));
        assert!(
            status == 2 && error.contains(limit) && error.len() < 10_000,
            "{flags:.80}: {status}\n{error:.2000}"
        );
    }
    let grid = "sweep choppa --vary limits.turns=1..2000 --vary scoring.kill=1..1000 --vary scoring.zone=1..1000";
    let (status, _, error) = desk.run_limited(CAPS, grid);
    assert!(status == 2 && error.contains("limit is 2,500"), "{error}");
}

#[test]
fn a_game_at_its_limits_is_played_under_the_same_caps() {
    let desk = Desk::new();
    desk.write(
        "rules.toml",
        with_zones(128).replacen("plain open open open open plain", &"open ".repeat(100), 1),
    );
    let most = "difficulties.normal.zones=128 turn.dice=30 turn.rerolls=20 limits.squad=200 limits.ammo=200 \
                limits.supplies=200 start.active=200 start.ammo=200 zones.z0.contacts.6.firepower=200";
    let settings: String =
        most.split_whitespace().map(|setting| format!(" --set {setting}")).collect();
    let run = format!(
        "compare choppa --rules rules.toml{settings} -p balanced -p textbook -p random -n 20 --threads 2 --out r"
    );
    let (status, _, error) = desk.run_limited(CAPS, &run);
    assert_eq!(status, 0, "{error}");
    assert_eq!(desk.csv("r/zone_stats.csv").len(), 3 * 128);
}

#[test]
fn the_largest_sweep_and_tournament_fit_under_the_cap_on_memory() {
    let grid = "--vary start.ammo=0..19 --vary start.supplies=0..20 --vary start.active=8..12";
    let entrants: String = (0..32).map(|n| format!("-p gambler:threshold=0.{} ", 40 + n)).collect();
    for (line, rows) in [
        (format!("sweep choppa {grid} --route cartel -n 2"), 2101),
        (format!("compare charlie --set players=5 --set rounds=1 {entrants} -n 2"), 32 * 31 * 25),
    ] {
        let desk = Desk::new();
        let (status, _, error) = desk.run_limited("ulimit -d 500000", &format!("{line} --out r"));
        assert_eq!(status, 0, "{error}");
        assert_eq!(desk.csv("r/summary.csv").len(), rows);
    }
}
