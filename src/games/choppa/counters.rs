//! What is counted of each zone: at each place in the deal, and for each roll of its contacts.

use std::convert::Infallible;

use super::checkpoint::zone_stage;
use super::events::Change;
use super::position::Position;
use super::zone::Zone;
use super::{Cause, Choppa, Happening, Purpose};
use crate::engine::{Dice, Outcome};
use crate::run::Scorecard;

/// A zone's counters at a place: members lost to each [`Cause`], and then these.
pub const ENTERED: usize = Cause::Trigger as usize + 1;
pub const WIPED_OUT: usize = ENTERED + 1;
pub const TURNS: usize = ENTERED + 2;
pub const DEALT: usize = ENTERED + 3;
pub const WON_WHEN_DEALT: usize = ENTERED + 4;
pub const PER_VISIT: usize = ENTERED + 5;

/// A contact's counters.
pub const MET: usize = 0;
pub const AVOIDED: usize = 1;
pub const KILLED: usize = 2;
pub const MEMBERS_LOST: usize = 3;
pub const SQUADS_LOST: usize = 4;
pub const PER_CONTACT: usize = 5;

/// With special rules, each zone also counts these.
pub const HELD_BACK: usize = 0;
pub const CUT_OFF: usize = 1;
const PER_ZONE: usize = 2;

/// A trigger's counters: how often it fired, the members who died, and then what was gained and
/// what was lost of each of [`Change::NAMES`].
pub const FIRED: usize = 0;
pub const DIED: usize = 1;
pub const GAINED: usize = 2;
const PER_TRIGGER: usize = GAINED + 2 * Change::NAMES.len();

/// Later places in the deal are counted with the last of these, which bounds the counters.
pub const MAX_PLACES: u8 = 12;
/// The scorecard's notes: where the counters of this visit and of the latest contact begin, and
/// from here on the zone at each place.
const VISIT: usize = 0;
const CONTACT: usize = 1;
const DEAL: usize = 2;

impl Choppa {
    pub(super) fn counted_places(&self) -> u8 {
        self.difficulty.zones.min(MAX_PLACES)
    }

    pub(super) fn zone_counters(&self) -> usize {
        let triggers: usize = self.zones.iter().map(|zone| zone.triggers.len()).sum();
        let special = self.zones.len() * PER_ZONE + triggers * PER_TRIGGER;
        self.plain_counters() + if self.has_special_rules() { special } else { 0 }
    }

    fn plain_counters(&self) -> usize {
        self.zones.len() * (6 * PER_CONTACT + usize::from(self.counted_places()) * PER_VISIT)
    }

    pub(super) fn leaving_counters(&self, zone: u8) -> usize {
        self.plain_counters() + usize::from(zone) * PER_ZONE
    }

    pub(super) fn trigger_counters(&self, zone: u8, number: u8) -> usize {
        let trigger = self.zones[usize::from(zone)].first_trigger + usize::from(number);
        self.plain_counters() + self.zones.len() * PER_ZONE + trigger * PER_TRIGGER
    }

    #[inline(always)]
    pub(super) fn contact_counters(zone: u8, roll: u8) -> usize {
        (6 * usize::from(zone) + usize::from(roll) - 1) * PER_CONTACT
    }

    #[inline(always)]
    pub(super) fn visit_counters(&self, zone: u8, place: u8) -> usize {
        let (zones, place) = (self.zones.len(), usize::from(place.min(MAX_PLACES - 1)));
        zones * 6 * PER_CONTACT + (place * zones + usize::from(zone)) * PER_VISIT
    }

    #[inline(always)]
    pub(super) fn count_in_zone(&self, p: &Position, happening: Happening, card: &mut Scorecard) {
        let [visit, contact] = [VISIT, CONTACT].map(|note| usize::from(card.notes[note]));
        match happening {
            Happening::EnteredZone => {
                let visit = self.visit_counters(p.zone, p.zones_passed);
                card.notes[VISIT] = visit as u16;
                card.notes[DEAL + usize::from(p.zones_passed)] = p.zone.into();
                card.count(visit + ENTERED, 1_u8);
            }
            Happening::TurnBegan => card.count(visit + TURNS, 1_u8),
            Happening::Salvaged { died, .. } => card.count(visit + Cause::Salvage as usize, died),
            Happening::Contact { face, .. } => {
                let contact = Self::contact_counters(p.zone, face);
                card.notes[CONTACT] = contact as u16;
                card.count(contact + MET, 1_u8);
            }
            Happening::Avoided => card.count(contact + AVOIDED, 1_u8),
            Happening::Killed { .. } => card.count(contact + KILLED, 1_u8),
            Happening::Lost { cause, members } if cause != Cause::Crash => {
                card.count(visit + cause as usize, members);
                if cause == Cause::Combat {
                    card.count(contact + MEMBERS_LOST, members);
                    card.count(contact + SQUADS_LOST, p.squad.is_wiped_out());
                }
            }
            Happening::HeldBack => card.count(self.leaving_counters(p.zone) + HELD_BACK, 1_u8),
            Happening::Triggered { number, .. } => {
                card.count(self.trigger_counters(p.zone, number) + FIRED, 1_u8);
            }
            Happening::TriggerApplied { number, change, .. } => {
                let trigger = self.trigger_counters(p.zone, number);
                card.count(visit + Cause::Trigger as usize, change.died);
                card.count(trigger + DIED, change.died);
                for (kind, rise) in change.rises.into_iter().enumerate() {
                    card.count(
                        trigger + GAINED + 2 * kind + usize::from(rise < 0),
                        rise.unsigned_abs(),
                    );
                }
            }
            _ => {}
        }
    }

    /// For a game whose events were not counted: the zone at each place that it reached.
    #[inline]
    pub(super) fn note_deal(zones: &[u8], card: &mut Scorecard) {
        card.notes[DEAL..].iter_mut().zip(zones).for_each(|(note, &zone)| *note = zone.into());
    }

    /// The zones that were turned up, in order.
    pub(super) fn noted_deal(p: &Position, card: &Scorecard) -> impl Iterator<Item = u8> {
        card.notes[DEAL..][..{ p.dealt }.count_ones() as usize].iter().map(|&zone| zone as u8)
    }

    /// Every zone of a game that [`Choppa::count_deal`] has counted, in order.
    pub(super) fn whole_deal(&self, card: &Scorecard) -> impl Iterator<Item = &Zone> {
        card.notes[DEAL..][..self.difficulty.zones.into()]
            .iter()
            .map(|&zone| &self.zones[usize::from(zone)])
    }

    /// Counts every zone of the game, with those that it ended too soon to turn up. Counting only
    /// the zones that were reached would credit late zones with the wins of squads that got that far.
    #[inline]
    pub(super) fn count_deal(
        &self,
        p: &Position,
        outcome: Outcome,
        dice: &mut Dice,
        card: &mut Scorecard,
    ) {
        let (mut dealt, turned_up) = (p.dealt, p.dealt.count_ones() as u8);
        card.count(
            self.visit_counters(p.zone, p.zones_passed) + WIPED_OUT,
            outcome == Outcome::Lost && turned_up > 0,
        );
        if outcome == Outcome::CutOff && self.has_special_rules() {
            card.count(self.leaving_counters(p.zone) + CUT_OFF, 1_u8);
        }
        for place in 0..self.difficulty.zones {
            let mut zone = card.notes[DEAL + usize::from(place)] as u8;
            if place >= turned_up {
                dice.begin_stage(zone_stage(place));
                dice.begin_phase(Purpose::Deal as u32);
                Ok(zone) = self.next_zone(dealt, place, |among| {
                    Ok::<_, Infallible>(dice.stream().pick(among))
                });
                dealt |= 1 << zone;
                card.notes[DEAL + usize::from(place)] = zone.into();
            }
            let visit = self.visit_counters(zone, place);
            card.count(visit + DEALT, 1_u8);
            card.count(visit + WON_WHEN_DEALT, matches!(outcome, Outcome::Won(_)));
        }
    }
}
