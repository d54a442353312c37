//! The table of zones that `simulate` prints.

use super::section::EFFECT;
use super::tables::{CAUSES, worst_cause};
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
