//! The section on zones and their contacts.

use maud::{Markup, html};

use super::Tables;
use super::canvas::Scale;
use super::parts::Shown::{Count, Measured, Number, Text};
use super::parts::{Shown, folded, forest, section, table};
use super::table::{Line, grouped_by};

const ROW: [&str; 3] = ["policy", "difficulty", "variant"];
const EFFECT: [&str; 3] = ["effect", "effect_low", "effect_high"];
const WIPE_RATE: [&str; 3] = ["wipe_rate", "wipe_low", "wipe_high"];
const GAIN: [&str; 3] = ["gain", "gain_low", "gain_high"];

pub(super) fn zones(tables: &Tables, lines: &[Line]) -> Markup {
    let of_row = |(label, mut zones): (String, Vec<Line>)| {
        let others = |name: &str| -> Vec<Line> {
            tables.lines(name).into_iter().filter(|line| line.label(&ROW) == label).collect()
        };
        let by = |column: &'static str, sign: f64| {
            move |a: &Line, b: &Line| {
                (sign * a.number(column).unwrap_or_default())
                    .total_cmp(&(sign * b.number(column).unwrap_or_default()))
            }
        };
        zones.sort_by(|a, b| by("effect", 1.0)(a, b).then(by("wipe_rate", -1.0)(a, b)));
        let mut contacts = others("contacts");
        contacts.sort_by(by("members_lost", -1.0));
        let chart = |caption: &str, names, axis, reference| {
            forest(
                &format!("{caption}: {label}"),
                zones.iter().map(|zone| (zone.label(&["zone_name"]), zone.estimate(names))),
                axis,
                reference,
            )
        };
        let body = html! {
            div.figures {
                (chart("Effect on the win rate", EFFECT, ("points of win rate", Scale::Points), Some(0.0)))
                (chart("Squads wiped out", WIPE_RATE, ("share of the squads that enter", Scale::Percent), None))
            }
            (table(&zones, &visit_columns()))
            (folded("Contacts, costliest first", table(&contacts, &contact_columns())))
            (folded("By place in the deal", table(&others("zone_places"), &visit_columns())))
            (folded("Always taking one path", table(&others("paths"), &habit_columns())))
            (folded("Standing still to salvage", table(&others("farming"), &habit_columns())))
        };
        (label, body)
    };
    let about = "A zone's effect is the win rate of the games that were dealt it, less that of the others. Losses are members of the squad.";
    section("Zones", about, super::one_open(grouped_by(lines, &ROW), of_row))
}

fn visit_columns() -> [Shown<'static>; 11] {
    [
        Text("zone", "zone_name"),
        Count("place", "place"),
        Measured("effect", EFFECT, Scale::Points),
        Number("wiped out", "wipe_rate", Scale::Percent),
        Number("turns", "mean_turns", Scale::Plain),
        Number("lost a visit", "mean_lost", Scale::Plain),
        Count("to combat", "lost_to_combat"),
        Count("to salvage", "lost_to_salvage"),
        Count("to recovery", "lost_to_recovery"),
        Count("to shortage", "lost_to_shortage"),
        Count("to event", "lost_to_event"),
    ]
}

fn contact_columns() -> [Shown<'static>; 9] {
    [
        Text("zone", "zone_name"),
        Text("contact", "contact"),
        Count("firepower", "firepower"),
        Count("met", "met"),
        Number("avoided", "avoid_rate", Scale::Percent),
        Number("killed", "kill_rate", Scale::Percent),
        Number("lost a meeting", "mean_lost", Scale::Plain),
        Count("lost in all", "members_lost"),
        Count("squads wiped out", "wiped_out"),
    ]
}

fn habit_columns() -> [Shown<'static>; 5] {
    [
        Text("zone", "zone_name"),
        Text("path", "path"),
        Count("games tried", "games"),
        Count("taken by the policy", "taken"),
        Measured("gain in points", GAIN, Scale::Points),
    ]
}
