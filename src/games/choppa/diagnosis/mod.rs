//! Which zone is too deadly and why, and what else about the cards a designer would want to know.

mod habits;
mod remarks;
mod section;
mod tables;
mod text;

use std::collections::BTreeMap;

use super::Choppa;
use super::counters::{DEALT, WON_WHEN_DEALT};
use super::habit::Habit;
use crate::data::{Sheet, Warning};
use crate::input::Result;
use crate::plugin::Diagnosis;
use crate::plugin::design_hooks::PartCount;
use crate::run::{Lineup, Row, Sample};
use habits::{Trial, try_habits};
use remarks::{detours, far_zones, farmable, never_left, shunned};
use tables::{Visits, ZoneCounters};

pub(super) use section::{TRIGGERS, ZONES};
pub(super) use text::{zone_highlights, zone_text};

/// The tables that [`diagnose`] makes.
pub(super) const HABIT_SHEETS: [&str; 2] = ["farming", "paths"];

impl Choppa {
    pub(super) fn zone_sheets(&self, counters: &[u64]) -> Vec<Sheet> {
        ZoneCounters { game: self, counters }.sheets()
    }

    pub(super) fn zone_counts(&self, counters: &[u64]) -> Vec<PartCount> {
        let counted = ZoneCounters { game: self, counters };
        let count = |zone| {
            let Visits(counts) = counted.visits(zone);
            PartCount::new(counted.id(zone), counts[DEALT], counts[WON_WHEN_DEALT])
        };
        counted.zones().map(count).collect()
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
        let counted = ZoneCounters { game: &lineup.game, counters: &row.tally.counters };
        let trials = sample.map_or(Ok(Vec::new()), |sample| try_habits(lineup, sample))?;
        sheets.push(habit_sheets(&lineup.game, &trials));
        remarks.extend(far_zones(counted, row));
        remarks.extend(never_left(counted, row));
        remarks.extend(trials.iter().filter_map(|trial| farmable(&lineup.game, trial, row)));
        remarks.extend(trials.iter().filter_map(|trial| shunned(&lineup.game, trial, row)));
    }
    remarks.extend(lineup_of(0)?.game.zones.iter().flat_map(detours));
    remarks.sort_by(|a, b| a.strength.total_cmp(&b.strength));
    let mut strongest = BTreeMap::new();
    for remark in remarks {
        strongest.insert((remark.kind, remark.subject), Warning::new(remark.kind, remark.text));
    }
    Ok(Diagnosis { sheets, warnings: strongest.into_values().collect() })
}

fn habit_sheets(game: &Choppa, trials: &[Trial]) -> Vec<Sheet> {
    let [mut farming, mut paths] = HABIT_SHEETS.map(Sheet::new);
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
