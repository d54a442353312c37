//! Which zone is too deadly and why, and what else about the cards a designer would want to know.

mod counters;
mod habits;
mod remarks;
mod tables;

use std::collections::BTreeMap;

use super::Choppa;
use crate::data::Sheet;
use crate::data::Warning;
use crate::input::Result;
use crate::plugin::Diagnosis;
use crate::report::{TextTable, interval, percent, points};
use crate::run::Row;
use crate::run::{DEFAULT_DIFFICULTY, Lineup, Sample};
use crate::stats::{Confidence, Estimate};
use counters::{ENTERED, MEMBERS_LOST, WIPED_OUT};
use habits::{Habit, Trial, try_habits};
use remarks::{detours, far_zones, farmable, shunned};
use tables::{CAUSES, Ledger, ratio};

const ZONES_SHOWN: usize = 16;

impl Choppa {
    pub(super) fn zone_sheets(&self, counters: &[u64]) -> Vec<Sheet> {
        Ledger { game: self, counters }.sheets()
    }

    pub(super) fn zone_effects(&self, counters: &[u64]) -> Vec<(String, Estimate)> {
        let ledger = Ledger { game: self, counters };
        ledger
            .effects(Confidence::single())
            .into_iter()
            .map(|(zone, effect)| (ledger.id(zone).into(), effect))
            .collect()
    }
}

pub(super) fn diagnose(
    rows: &[Row],
    lineup_of: &dyn Fn(usize) -> Result<Lineup<Choppa>>,
    sample: Option<&Sample>,
) -> Result<Diagnosis> {
    let (mut sheets, mut remarks) = (Vec::new(), Vec::new());
    for (place, row) in rows.iter().enumerate() {
        let lineup = &lineup_of(place)?;
        let ledger = Ledger { game: &lineup.game, counters: &row.tally.counters };
        let trials = sample.map_or(Ok(Vec::new()), |sample| try_habits(lineup, sample))?;
        sheets.push(habit_sheets(&lineup.game, &trials));
        remarks.extend(far_zones(ledger, row));
        remarks.extend(trials.iter().filter_map(|trial| farmable(&lineup.game, trial, row)));
        remarks.extend(trials.iter().filter_map(|trial| shunned(&lineup.game, trial, row)));
    }
    remarks.extend(lineup_of(0)?.game.zones.iter().flat_map(detours));
    // Of the rows that show the same thing, the one that shows it most is told.
    remarks.sort_by(|a, b| a.1.total_cmp(&b.1));
    let strongest: BTreeMap<_, _> =
        remarks.into_iter().map(|(subject, _, text)| (subject, text)).collect();
    let warnings =
        strongest.into_iter().map(|((kind, _), text)| Warning::new(kind, text)).collect();

    let usual = rows.iter().position(|row| row.difficulty == DEFAULT_DIFFICULTY).unwrap_or(0);
    let (lineup, row) = (lineup_of(usual)?, &rows[usual]);
    let table = zone_table(Ledger { game: &lineup.game, counters: &row.tally.counters });
    Ok(Diagnosis {
        text: format!("Zones, deadliest first: {}\n{table}", row.name()),
        sheets,
        warnings,
    })
}

fn zone_table(ledger: Ledger) -> String {
    let zones = ledger
        .zones()
        .map(|zone| (zone, ledger.visits(zone)))
        .filter(|(_, visits)| visits.0[ENTERED] > 0);
    let mut zones: Vec<_> = zones
        .map(|(zone, visits)| (zone, ledger.effect(&visits, Confidence::single()), visits))
        .collect();
    let wiped_out = |counts: &[u64]| ratio(counts[WIPED_OUT], counts[ENTERED]).unwrap_or_default();
    let safety = |(_, effect, visits): &(u8, Option<Estimate>, tables::Visits)| {
        effect.map_or(-wiped_out(&visits.0), |effect| effect.value)
    };
    zones.sort_by(|a, b| safety(a).total_cmp(&safety(b)));
    let mut table = TextTable::new([
        "zone",
        ">effect",
        ">95% interval",
        ">wiped out",
        ">lost a visit",
        "most of all to",
    ]);
    for (zone, effect, visits) in zones.iter().take(ZONES_SHOWN) {
        table.add([
            ledger.id(*zone).into(),
            effect.map_or(String::new(), |effect| points(effect.value)),
            effect.map_or(String::new(), interval),
            percent(wiped_out(&visits.0)),
            format!("{:.2}", ratio(visits.members_lost(), visits.0[ENTERED]).unwrap_or_default()),
            worst_cause(ledger, *zone).unwrap_or_default(),
        ]);
    }
    let rest = if zones.len() > ZONES_SHOWN { " zone_stats.csv has every zone." } else { "" };
    let note = match zones.iter().any(|(_, effect, _)| effect.is_some()) {
        true => {
            "The effect is the win rate of the games dealt the zone less that of the others, in points."
        }
        false => "Every game was dealt the same zones, so none has an effect to measure.",
    };
    format!("{table}  {note}{rest}\n")
}

/// The contact or the table that cost the most members, with its share of the zone's losses.
fn worst_cause(ledger: Ledger, zone: u8) -> Option<String> {
    let (visits, meetings) = (ledger.visits(zone), ledger.meetings(zone));
    let tables = CAUSES
        .iter()
        .filter(|(name, _)| *name != "combat")
        .map(|&(name, cause)| (visits.0[cause as usize], name));
    let (lost, name) = meetings
        .iter()
        .map(|met| (met.counts[MEMBERS_LOST], &*met.contact.name))
        .chain(tables)
        .max()?;
    Some(format!("{name} ({:.0}%)", 100.0 * ratio(lost, visits.members_lost())?))
}

fn habit_sheets(game: &Choppa, trials: &[Trial]) -> Vec<Sheet> {
    let [mut farming, mut paths] = ["farming", "paths"].map(Sheet::new);
    for trial in trials {
        let zone = &game.zones[usize::from(trial.zone)];
        let row = match trial.habit {
            Habit::Farm => farming.row().cell("zone", &*zone.id),
            Habit::Path(path) => paths
                .row()
                .cell("zone", &*zone.id)
                .cell("path", &*zone.paths[usize::from(path)].name)
                .cell("taken", trial.taken),
        };
        row.cell("games", trial.games)
            .estimate(["gain", "gain_low", "gain_high"], trial.gain)
            .cell("zone_name", &*zone.name);
    }
    vec![farming, paths]
}
