//! The counters of one row, read as what each zone and contact cost.

use std::array::from_fn;
use std::ops::{Range, RangeInclusive};

use crate::data::columns::EFFECT;
use crate::data::{Sheet, SheetRow};
use crate::games::choppa::counters::{
    AVOIDED, CUT_OFF, DEALT, DIED, ENTERED, FIRED, GAINED, HELD_BACK, KILLED, MEMBERS_LOST, MET,
    PER_CONTACT, PER_VISIT, SQUADS_LOST, TURNS, WIPED_OUT, WON_WHEN_DEALT,
};
use crate::games::choppa::enemy::Contact;
use crate::games::choppa::events::Change;
use crate::games::choppa::position::Moment;
use crate::games::choppa::{Cause, Choppa};
use crate::stats::{Confidence, Estimate, ratio};

pub(super) const CAUSES: [(&str, Cause); 6] = [
    ("salvage", Cause::Salvage),
    ("combat", Cause::Combat),
    ("recovery", Cause::Recovery),
    ("shortage", Cause::Shortage),
    ("event", Cause::Event),
    ("triggers", Cause::Trigger),
];

#[derive(Clone, Copy)]
pub(super) struct ZoneCounters<'a> {
    pub game: &'a Choppa,
    pub counters: &'a [u64],
}

/// The sums of a zone's counters over some places.
pub(super) struct Visits(pub [u64; PER_VISIT]);

/// Neighbouring rolls with the same contact, and the sums of their counters.
pub(super) struct Meetings<'a> {
    pub contact: &'a Contact,
    pub rolls: RangeInclusive<u8>,
    pub counts: [u64; PER_CONTACT],
}

/// The contact or the table that cost the most members, with its share of a zone's losses. It is
/// given the members lost to each contact, and to each of [`CAUSES`].
pub(super) fn worst_cause(mut losses: Vec<(u64, String)>, to_causes: [u64; 6]) -> Option<String> {
    for ((name, _), lost) in CAUSES.into_iter().zip(to_causes) {
        if name != "combat" && lost > 0 {
            losses.push((lost, name.into()));
        }
    }
    let (lost, name) = losses.into_iter().max()?;
    Some(format!("{name} ({:.0}%)", 100.0 * ratio(lost, to_causes.iter().sum())?))
}

fn rate(count: u64, of: u64) -> Option<Estimate> {
    Confidence::single().rate(count as f64, of)
}

impl Visits {
    pub fn members_lost(&self) -> u64 {
        CAUSES.iter().map(|&(_, cause)| self.0[cause as usize]).sum()
    }
}

impl<'a> ZoneCounters<'a> {
    pub fn zones(self) -> Range<u8> {
        0..self.game.zones.len() as u8
    }

    pub fn id(self, zone: u8) -> &'a str {
        &self.game.zones[usize::from(zone)].id
    }

    pub fn visits(self, zone: u8) -> Visits {
        self.visits_at(zone, 0..self.game.counted_places())
    }

    fn visits_at(self, zone: u8, places: Range<u8>) -> Visits {
        Visits(from_fn(|which| {
            places
                .clone()
                .map(|place| self.counters[self.game.visit_counters(zone, place) + which])
                .sum()
        }))
    }

    /// The win rate of the games that were dealt these visits, less that of the other games.
    pub fn effect(self, Visits(counts): &Visits, confidence: Confidence) -> Option<Estimate> {
        // Every game has one first zone.
        let of_all = |which: usize| {
            self.zones()
                .map(|zone| self.counters[self.game.visit_counters(zone, 0) + which])
                .sum::<u64>()
        };
        let (wins, games) = (counts[WON_WHEN_DEALT], counts[DEALT]);
        confidence.gap((wins, games), (of_all(WON_WHEN_DEALT) - wins, of_all(DEALT) - games))
    }

    pub fn effects(self, confidence: Confidence) -> Vec<(u8, Estimate)> {
        self.zones()
            .filter_map(|zone| Some((zone, self.effect(&self.visits(zone), confidence)?)))
            .collect()
    }

    pub fn meetings(self, zone: u8) -> Vec<Meetings<'a>> {
        let contacts = &self.game.zones[usize::from(zone)].contacts;
        let alike = [1, 2, 3, 4, 5, 6].chunk_by(|&a, &b| contacts.get(a) == contacts.get(b));
        let sum = |rolls: &[u8]| Meetings {
            contact: contacts.get(rolls[0]),
            rolls: rolls[0]..=rolls[rolls.len() - 1],
            counts: from_fn(|which| {
                rolls
                    .iter()
                    .map(|&roll| self.counters[Choppa::contact_counters(zone, roll) + which])
                    .sum()
            }),
        };
        alike.map(sum).collect()
    }

    pub fn worst_cause(self, zone: u8) -> Option<String> {
        let Visits(counts) = self.visits(zone);
        let lost = |met: &Meetings| (met.counts[MEMBERS_LOST], met.contact.name.to_string());
        let to_causes = CAUSES.map(|(_, cause)| counts[cause as usize]);
        worst_cause(self.meetings(zone).iter().map(lost).collect(), to_causes)
    }

    pub fn sheets(self) -> Vec<Sheet> {
        let [mut zones, mut places, mut contacts] =
            ["zone_stats", "zone_places", "contacts"].map(Sheet::new);
        for zone in self.zones() {
            let name = &*self.game.zones[usize::from(zone)].name;
            let row = self.add_visits(zones.row().cell("zone", self.id(zone)), &self.visits(zone));
            row.cell("zone_name", name);
            if self.game.has_special_rules() {
                let held_back = self.counters[self.game.leaving_counters(zone) + HELD_BACK];
                row.cell("held_back", held_back).cell("cut_off", self.cut_off(zone));
            }
            for place in 0..self.game.counted_places() {
                let row =
                    places.row().cell("zone", self.id(zone)).cell("place", u64::from(place) + 1);
                self.add_visits(row, &self.visits_at(zone, place..place + 1))
                    .cell("zone_name", name);
            }
            for meetings in self.meetings(zone) {
                add_meetings(contacts.row().cell("zone", self.id(zone)), &meetings)
                    .cell("zone_name", name);
            }
        }
        let special = self.game.has_special_rules().then(|| self.triggers());
        [zones, places, contacts].into_iter().chain(special).collect()
    }

    /// The games that were cut off in a zone of a deck with special rules.
    pub fn cut_off(self, zone: u8) -> u64 {
        self.counters[self.game.leaving_counters(zone) + CUT_OFF]
    }

    /// How often each trigger fired, and what it did on average.
    fn triggers(self) -> Sheet {
        let mut sheet = Sheet::new("triggers");
        for (zone, card) in self.zones().zip(self.game.zones.iter()) {
            for (number, trigger) in (0..).zip(&card.triggers) {
                let counts = &self.counters[self.game.trigger_counters(zone, number)..];
                let (fired, row) = (counts[FIRED], sheet.row());
                row.cell("zone", &*card.id)
                    .cell("trigger", &*trigger.name)
                    .cell("on", Moment::WORDS[trigger.moment as usize].0)
                    .cell("fired", fired)
                    .cell("mean_fired", ratio(fired, self.visits(zone).0[ENTERED]))
                    .cell("mean_lost", ratio(counts[DIED], fired));
                for (name, &[gained, lost]) in
                    Change::NAMES.iter().zip(counts[GAINED..].as_chunks().0)
                {
                    row.cell(
                        format!("mean_{name}"),
                        (fired > 0).then(|| (gained as f64 - lost as f64) / fired as f64),
                    );
                }
                row.cell("zone_name", &*card.name);
            }
        }
        sheet
    }

    fn add_visits<'r>(
        self,
        row: &'r mut SheetRow,
        visits @ Visits(counts): &Visits,
    ) -> &'r mut SheetRow {
        let entered = counts[ENTERED];
        row.cell("entered", entered)
            .cell("wiped_out", counts[WIPED_OUT])
            .cell("mean_turns", ratio(counts[TURNS], entered));
        for (name, cause) in CAUSES {
            if cause != Cause::Trigger || self.game.has_special_rules() {
                row.cell(format!("lost_to_{name}"), counts[cause as usize]);
            }
        }
        row.estimate(["wipe_rate", "wipe_low", "wipe_high"], rate(counts[WIPED_OUT], entered))
            .cell("dealt", counts[DEALT])
            .cell("wins", counts[WON_WHEN_DEALT])
            .estimate(
                ["win_rate", "win_low", "win_high"],
                rate(counts[WON_WHEN_DEALT], counts[DEALT]),
            )
            .estimate(EFFECT, self.effect(visits, Confidence::single()))
            .cell("mean_lost", ratio(visits.members_lost(), entered))
    }
}

fn add_meetings<'r>(
    row: &'r mut SheetRow,
    Meetings { contact, rolls, counts }: &Meetings,
) -> &'r mut SheetRow {
    let is_met = !contact.is_nobody;
    row.cell("contact", &*contact.name)
        .cell("first_roll", u64::from(*rolls.start()))
        .cell("last_roll", u64::from(*rolls.end()))
        .cell("firepower", is_met.then(|| f64::from(contact.firepower_in_sixths()) / 6.0))
        .cell(
            "alertness",
            (is_met && !contact.is_unavoidable).then_some(u64::from(contact.alertness)),
        )
        .cell("boss", contact.boss)
        .cell("met", counts[MET])
        .cell("avoided", counts[AVOIDED])
        .cell("killed", counts[KILLED])
        .cell("members_lost", counts[MEMBERS_LOST])
        .cell("wiped_out", counts[SQUADS_LOST])
        .estimate(["avoid_rate", "avoid_low", "avoid_high"], rate(counts[AVOIDED], counts[MET]))
        .estimate(["kill_rate", "kill_low", "kill_high"], rate(counts[KILLED], counts[MET]))
        .cell("mean_lost", ratio(counts[MEMBERS_LOST], counts[MET]))
}
