//! The tables on zones and contacts, and the warnings.

use crate::support::{Desk, Record, Reference};

fn total(rows: &[Record], column: &str) -> f64 {
    rows.iter().map(|row| row.number(column)).sum()
}

/// The warnings of this kind that a run gives, on standard error and in its folder.
#[track_caller]
fn warnings(desk: &Desk, line: &str, kind: &str) -> Vec<String> {
    let (status, _, error) = desk.run(&format!("{line} --out r --force"));
    assert_eq!(status, 0, "{error}");
    let all =
        if desk.path("r/warnings.csv").exists() { desk.csv("r/warnings.csv") } else { Vec::new() };
    assert!(all.iter().all(|row| error.contains(row.text("warning"))));
    all.iter()
        .filter(|row| row.text("kind") == kind)
        .map(|row| row.text("warning").into())
        .collect()
}

#[test]
fn contacts_and_places_add_up_to_their_zones() {
    let desk = Desk::new();
    desk.ok("simulate choppa -p textbook --difficulty normal -n 1000 --out r");
    let [zones, places, contacts] =
        ["zone_stats", "zone_places", "contacts"].map(|name| desk.csv(&format!("r/{name}.csv")));
    assert_eq!(total(&contacts, "members_lost"), total(&zones, "lost_to_combat"));
    assert_eq!(total(&zones, "dealt"), 4000.0);
    assert_eq!(total(&zones, "wiped_out"), 1000.0 - total(&desk.csv("r/summary.csv"), "wins"));
    for column in ["entered", "wiped_out", "wins", "lost_to_event"] {
        assert_eq!(total(&places, column), total(&zones, column), "{column}");
    }
    assert!(
        contacts.iter().all(|row| row.number("avoided") + row.number("killed") < row.number("met"))
    );
    let of_cartel = |rows: Vec<Record>| -> Vec<Record> {
        rows.into_iter().filter(|row| row.text("zone") == "cartel").collect()
    };
    let cartel = of_cartel(contacts);
    let met = total(&cartel, "met");
    Reference::EXACT.check_rate(
        "rolls 1 and 2",
        cartel[0].number("met") / met,
        met as u64,
        1.0 / 3.0,
    );
}

#[test]
fn a_zones_effect_is_what_fixed_routes_show() {
    let desk = Desk::new();
    let flags = "choppa -p textbook --difficulty normal --set start.active=4";
    let rate = |zone: &str| {
        desk.json(&format!("simulate {flags} --route {zone} -n 1900"))["summary"][0]["win_rate"]
            .as_f64()
            .unwrap()
    };
    desk.ok(&format!("simulate {flags} --set difficulties.normal.zones=1 -n 40k --out r"));
    let zones = desk.csv("r/zone_stats.csv");
    let others = zones[1..].iter().map(|zone| rate(zone.text("zone"))).sum::<f64>() / 7.0;
    // Each of the four rates has a variance of at most a quarter over its games.
    let variance = 0.25 * (1.0 / 5000.0 + 1.0 / 35_000.0 + 1.0 / 1900.0 + 1.0 / 13_300.0);
    Reference::EXACT.check_mean(
        "effect",
        (zones[0].number("effect"), variance),
        1,
        rate("cartel") - others,
    );
}

#[test]
fn a_spoiled_zone_is_named_with_its_worst_contact() {
    let (desk, run) = (Desk::new(), "simulate choppa --difficulty normal -n 10k");
    assert!(warnings(&desk, run, "zone_far_from_rest").iter().all(|text| !text.contains("Cartel")));
    let found = warnings(
        &desk,
        &format!("{run} --set zones.cartel.contacts.3-4.firepower=20"),
        "zone_far_from_rest",
    );
    assert!(
        found[0].contains("Cartel Fields is far deadlier") && found[0].contains("Gunmen"),
        "{found:?}"
    );
}

#[test]
fn a_detour_and_a_zone_that_pays_to_farm_are_named() {
    let desk = Desk::new();
    let detour =
        "zones.cartel.paths.hedgerow.spaces=\"plain\\topen\\topen\\topen\\topen\\topen\\tplain\"";
    let found =
        warnings(&desk, &format!("simulate choppa -n 10 --set {detour}"), "path_never_better");
    assert!(found[0].contains("`hedgerow` of Cartel Fields seems never better than `airstrip`"));

    let run = "simulate choppa -p textbook --difficulty hard -n 40k";
    assert_eq!(warnings(&desk, run, "zone_worth_farming"), [""; 0]);
    let found = warnings(
        &desk,
        &format!("{run} --set zones.saucer.salvage.1-3={{recruit=2,ammo=2}}"),
        "zone_worth_farming",
    );
    assert!(found.len() == 1 && found[0].contains("Saucer Crater"), "{found:?}");
}

#[test]
fn cut_off_games_a_strong_seat_and_an_idle_rule_are_named() {
    let desk = Desk::new();
    let found = warnings(&desk, "simulate choppa --set limits.turns=12 -n 200", "cut_off");
    assert!(found[0].contains("of the games of balanced on fubar"), "{found:?}");

    let run = "simulate battlefield -p textbook -n 1000";
    assert!(
        warnings(&desk, &format!("{run} --set teams.pieces=4,2"), "seat_advantage")[0]
            .contains("seat china")
    );
    assert_eq!(warnings(&desk, "simulate charlie -p textbook -n 1000", "seat_advantage"), [""; 0]);

    let rules =
        "[[ammo]]\nname = 'hoard'\nwhen = 'squad + ammo > 99'\nspend = 0\n[[ammo]]\nspend = 1";
    desk.write("part.toml", format!("format = 1\ngame = 'choppa'\n{rules}"));
    let found = warnings(&desk, "simulate choppa -p textbook+part -n 2000", "idle_rule");
    assert!(found.len() == 1 && found[0].contains("[hoard, part.toml:3] never fires"), "{found:?}");
}
