//! The table of zones that `simulate` prints.

use super::tables::{CAUSES, worst_cause};
use crate::data::columns::EFFECT;
use crate::data::{DataTable, SheetRow};
use crate::report::{TextTable, interval, percent, points};

const MAX_ZONES_SHOWN: usize = 16;

/// `tables` hold only the lines of the row with this name.
pub(in crate::games::choppa) fn zone_text(row_name: &str, tables: &[DataTable]) -> String {
    let contacts: Vec<_> = DataTable::rows_of(tables, "contacts").collect();
    let mut zones: Vec<_> = DataTable::rows_of(tables, "zone_stats").collect();
    zones.retain(|zone| zone.count("entered") > 0);
    let safety = |zone: &SheetRow| zone.number("effect").unwrap_or(-zone.amount("wipe_rate"));
    zones.sort_by(|a, b| safety(a).total_cmp(&safety(b)));
    let mut table = TextTable::new([
        "zone",
        ">effect",
        ">95% interval",
        ">wiped out",
        ">lost a visit",
        "most of all to",
    ]);
    for zone in zones.iter().take(MAX_ZONES_SHOWN) {
        let (id, effect) = (zone.text("zone"), zone.get_estimate(EFFECT));
        let of_zone = contacts.iter().filter(|contact| contact.text("zone") == id);
        let to_contacts =
            of_zone.map(|met| (met.count("members_lost"), met.text("contact").into()));
        let to_causes = CAUSES.map(|(name, _)| zone.count(&format!("lost_to_{name}")));
        table.add([
            id.to_string(),
            effect.map_or(String::new(), |effect| points(effect.value)),
            effect.map_or(String::new(), interval),
            percent(zone.amount("wipe_rate")),
            format!("{:.2}", zone.amount("mean_lost")),
            worst_cause(to_contacts.collect(), to_causes).unwrap_or_default(),
        ]);
    }
    let rest = if zones.len() > MAX_ZONES_SHOWN { " zone_stats.csv has every zone." } else { "" };
    let note = match zones.iter().any(|zone| zone.number("effect").is_some()) {
        true => {
            "The effect is the win rate of the games dealt the zone less that of the others, in points."
        }
        false => "Every game was dealt the same zones, so none has an effect to measure.",
    };
    format!("Zones, deadliest first: {row_name}\n{table}  {note}{rest}\n")
}

/// The deadliest zone and the costliest contact, for a brief report.
pub(in crate::games::choppa) fn zone_highlights(tables: &[DataTable]) -> Vec<String> {
    let zones = DataTable::rows_of(tables, "zone_stats");
    let harmful =
        zones.filter(|zone| zone.get_estimate(EFFECT).is_some_and(|effect| effect.high < 0.0));
    let deadliest = harmful.min_by(|a, b| a.amount("effect").total_cmp(&b.amount("effect"))).map(|zone| {
        let (name, cost) = (zone.text("zone_name"), -100.0 * zone.amount("effect"));
        format!("{name} is the deadliest zone: games that are dealt it are won {cost:.1} points less often.")
    });
    let contacts: Vec<_> = DataTable::rows_of(tables, "contacts").collect();
    let lost: f64 = contacts.iter().map(|contact| contact.amount("members_lost")).sum();
    let costliest =
        contacts.iter().max_by_key(|contact| contact.count("members_lost")).filter(|_| lost > 0.0);
    let costliest = costliest.map(|contact| {
        let (name, zone) = (contact.text("contact"), contact.text("zone_name"));
        let share = 100.0 * contact.amount("members_lost") / lost;
        format!("The costliest contact is {name} in {zone}, with {share:.0}% of the members lost in fights.")
    });
    deadliest.into_iter().chain(costliest).collect()
}
