//! The rules' numbers in the form that all lanes look up at once.

use crate::engine::lanes::ByteTable;
use crate::games::choppa::Choppa;
use crate::games::choppa::effect::Effect;
use crate::games::choppa::position::{Moment, Position};
use crate::games::choppa::terrain::Terrain;
use crate::games::choppa::trigger::Trigger;
use crate::games::choppa::zone::{Ground, Zone};
use crate::input::RollTable;

/// The kind of ground is a byte.
const MAX_GROUNDS: usize = 256;

pub(super) struct Tables<'a> {
    // By zone.
    pub dice: ByteTable,
    pub rerolls: ByteTable,
    pub command_rerolls: ByteTable,
    pub ammo_allowed: ByteTable,
    pub supplies: ByteTable,
    pub ammo: ByteTable,
    pub has_event: ByteTable,
    pub has_leave_when: ByteTable,
    pub salvage: Results,
    pub recovery: Results,
    pub shortage: Results,
    pub event: Results,
    /// For each terrain, each zone's kind of ground. Grounds on which fights go alike are one kind.
    pub grounds: [ByteTable; 3],

    // By kind of ground.
    pub hits: [ByteTable; 6],
    pub hits_in_sixths: ByteTable,
    pub injuries: Results,

    pub crash: Results,
    pub max_hits: u8,
    pub has_special_contacts: bool,
    /// For each zone.
    pub starts: Vec<Start>,
    /// For each zone and roll.
    pub enemies: Vec<[Enemy; 6]>,
    /// By place number.
    pub terrains: Vec<u8>,
    /// By moment, in the order written.
    pub triggers: [Vec<ZoneTrigger<'a>>; Moment::WORDS.len()],
}

/// Where a squad on a zone's Start is.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub path: u8,
    pub fork: u8,
    pub to_go: u8,
    pub place: u32,
}

pub(super) struct Enemy {
    pub firepower: u8,
    pub boss: u8,
    /// On each terrain.
    pub alertness: [u8; 3],
}

pub(super) struct ZoneTrigger<'a> {
    pub zone: u8,
    pub number: u8,
    pub rule: &'a Trigger,
    pub results: Results,
}

/// A roll table for each value of some key. It lists the faces that do anything, highest first.
pub(super) struct Results(pub Vec<FaceResult>);

pub(super) struct FaceResult {
    pub face: u8,
    /// Whether it does at most one thing to one member, whatever the key. Several dice can then
    /// be applied together, and its amounts are 255 in place of 1.
    pub adds_up: bool,
    /// Those that are not 0 for every key, in the order in which they apply.
    pub parts: Vec<(Part, ByteTable)>,
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    GainSupplies,
    LoseSupplies,
    GainAmmo,
    LoseAmmo,
    Recruit,
    Heal,
    Wound,
    KillWounded,
    KillActive,
    /// Its amount is a signed byte.
    Move,
}

impl Part {
    fn amounts(effect: &Effect) -> [(Self, u8); 10] {
        [
            (Self::GainSupplies, effect.supplies.max(0).unsigned_abs()),
            (Self::LoseSupplies, effect.supplies.min(0).unsigned_abs()),
            (Self::GainAmmo, effect.ammo.max(0).unsigned_abs()),
            (Self::LoseAmmo, effect.ammo.min(0).unsigned_abs()),
            (Self::Recruit, effect.recruit),
            (Self::Heal, effect.heal),
            (Self::Wound, effect.wound),
            (Self::KillWounded, effect.kill_wounded),
            (Self::KillActive, effect.kill_active),
            (Self::Move, effect.spaces.cast_unsigned()),
        ]
    }
}

impl Results {
    fn new<'a>(tables: impl IntoIterator<Item = &'a RollTable<Effect>>, may_add_up: bool) -> Self {
        let tables: Vec<_> = tables.into_iter().collect();
        let of_face = |face| {
            let adds_up = may_add_up && tables.iter().all(|table| table.get(face).fate.is_some());
            let scale = if adds_up { u8::MAX } else { 1 };
            let amounts: Vec<_> =
                tables.iter().map(|table| Part::amounts(table.get(face))).collect();
            let given =
                (0..amounts[0].len()).filter(|&part| amounts.iter().any(|all| all[part].1 > 0));
            let part = |part: usize| {
                (amounts[0][part].0, ByteTable::new(amounts.iter().map(|all| scale * all[part].1)))
            };
            FaceResult { face, adds_up, parts: given.map(part).collect() }
        };
        Self((1..=6).rev().map(of_face).filter(|result| !result.parts.is_empty()).collect())
    }
}

/// The different kinds of ground, and each zone's kind on each terrain.
fn kinds_of_ground(game: &Choppa) -> (Vec<&Ground>, Vec<[usize; 3]>) {
    let mut kinds: Vec<&Ground> = Vec::new();
    let mut kind_of = |ground| {
        let is_alike = |known: &&Ground| known.fights_like(ground);
        kinds.iter().position(is_alike).unwrap_or_else(|| {
            kinds.push(ground);
            kinds.len() - 1
        })
    };
    let of_zones = game
        .zones
        .iter()
        .map(|zone| Terrain::WORDS.map(|(_, terrain)| kind_of(zone.ground(terrain))))
        .collect();
    (kinds, of_zones)
}

/// Why these rules cannot be played in lanes, if they cannot.
pub(super) fn obstacle(game: &Choppa) -> Option<&'static str> {
    (3 * game.zones.len() > MAX_GROUNDS && kinds_of_ground(game).0.len() > MAX_GROUNDS).then_some(
        "its zones have over 256 different combat and injury tables, counting each terrain",
    )
}

impl<'a> Tables<'a> {
    pub fn new(game: &'a Choppa) -> Self {
        let (zones, no_event) = (&*game.zones, RollTable::uniform(Effect::NONE));
        let by_zone = |value: fn(&Zone) -> u8| ByteTable::new(zones.iter().map(value));
        let (kinds, kinds_of_zones) = kinds_of_ground(game);
        let hits = [1, 2, 3, 4, 5, 6]
            .map(|face| ByteTable::new(kinds.iter().map(|kind| kind.hits.of(face))));
        let events =
            zones.iter().map(|zone| zone.event.as_ref().map_or(&no_event, |event| &event.table));
        Self {
            dice: by_zone(|zone| zone.turn.dice),
            rerolls: by_zone(|zone| zone.turn.rerolls),
            command_rerolls: by_zone(|zone| zone.turn.command_rerolls.into()),
            ammo_allowed: by_zone(|zone| zone.turn.ammo_allowed.into()),
            supplies: by_zone(|zone| zone.supplies),
            ammo: by_zone(|zone| zone.ammo),
            has_event: by_zone(|zone| zone.event.is_some().into()),
            has_leave_when: by_zone(|zone| zone.leave_when.is_some().into()),
            salvage: Results::new(zones.iter().map(|zone| &zone.salvage), true),
            recovery: Results::new(zones.iter().map(|zone| &zone.tables.recovery), true),
            shortage: Results::new(zones.iter().map(|zone| &zone.tables.shortage), true),
            event: Results::new(events, true),
            grounds: [0, 1, 2].map(|terrain| {
                ByteTable::new(kinds_of_zones.iter().map(|kinds| kinds[terrain] as u8))
            }),
            max_hits: hits.iter().map(ByteTable::max).max().unwrap_or(0),
            hits,
            hits_in_sixths: ByteTable::new(kinds.iter().map(|kind| kind.hits_in_sixths() as u8)),
            injuries: Results::new(kinds.iter().map(|kind| &kind.injuries), true),
            crash: Results::new([&game.tables.injury], true),
            has_special_contacts: zones
                .iter()
                .flat_map(|zone| zone.contacts.by_face())
                .any(|contact| contact.is_special),
            starts: (0..zones.len() as u8).map(|zone| start(game, zone)).collect(),
            enemies: zones.iter().map(enemies).collect(),
            terrains: zones.iter().flat_map(terrains).collect(),
            triggers: Moment::WORDS.map(|(_, moment)| triggers(zones, moment)),
        }
    }
}

fn start(game: &Choppa, zone: u8) -> Start {
    let mut p = Position { zone, ..game.start };
    game.put_on_start(&mut p);
    Start { path: p.path, fork: p.fork, to_go: p.to_go, place: game.place_number(&p) as u32 }
}

fn enemies(zone: &Zone) -> [Enemy; 6] {
    [1, 2, 3, 4, 5, 6].map(|face| {
        let contact = zone.contacts.get(face);
        let on = |terrain| {
            contact.alertness.saturating_add_signed(zone.ground(terrain).modifiers.alertness)
        };
        let alertness = Terrain::WORDS.map(|(_, terrain)| on(terrain));
        Enemy { firepower: contact.firepower, boss: contact.boss.into(), alertness }
    })
}

/// Those of the approach, if there is a choice of path, and then those of each path.
fn terrains(zone: &Zone) -> impl Iterator<Item = u8> {
    let approach = &zone.paths[0].track[..zone.paths[0].first_place - zone.first_place];
    approach
        .iter()
        .chain(zone.paths.iter().flat_map(|path| &path.track))
        .map(|&terrain| terrain as u8)
}

fn triggers(zones: &[Zone], moment: Moment) -> Vec<ZoneTrigger<'_>> {
    let mut triggers = Vec::new();
    for (zone, card) in (0..).zip(zones) {
        for (number, rule) in (0..).zip(&card.triggers).filter(|(_, rule)| rule.moment == moment) {
            // What each die of a trigger changes is counted, so they apply one by one.
            triggers.push(ZoneTrigger {
                zone,
                number,
                rule,
                results: Results::new([&rule.results], false),
            });
        }
    }
    triggers
}
