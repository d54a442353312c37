//! A zone card: its track, its tables and its checkpoint, and how they are read from a rules file.

use super::effect::{Effect, Source};
use super::enemy::Contact;
use super::position::Moment;
use super::tables::{MAX_OF_ANYTHING, Tables, TurnRules, is_plain, read_effects};
use super::terrain::Terrain;
use super::trigger::{Trigger, WrittenConditions};
use crate::engine::{FaceValues, Hand};
use crate::input::{Field, Result, RollTable, every, together};

pub(super) const MAX_PATHS: usize = 16;
pub(super) const MAX_SPACES: usize = 100;
const MAX_MODIFIER: i8 = 20;

#[derive(Clone, Debug)]
pub(super) struct Zone {
    pub id: String,
    pub name: String,
    /// The spaces after Start that every path shares.
    pub approach: u8,
    pub paths: Vec<Path>,
    /// The place number of Start while the squad has not yet chosen a path; see [`number_places`].
    pub first_place: usize,
    /// The first of the shortest paths.
    pub shortest_path: u8,
    pub supplies: u8,
    pub ammo: u8,
    pub salvage: RollTable<Effect>,
    pub contacts: RollTable<Contact>,
    pub event: Option<ZoneEvent>,
    /// These two are the game's own, but for what the card overrides.
    pub turn: TurnRules,
    pub tables: Tables,
    pub triggers: Vec<Trigger>,
    /// A bit for each moment that has a trigger.
    moments: u8,
    /// The number of its first trigger among those of the whole deck.
    pub first_trigger: usize,
    /// The number of the condition under which its Checkpoint resolves.
    pub leave_when: Option<usize>,
    pub has_special_rules: bool,
    /// The mean of the contacts' alertness on a plain space, times six.
    pub alertness_in_sixths: i32,
    /// For each kind of terrain.
    grounds: [Ground; 3],
}

#[derive(Clone, Debug)]
pub(super) struct Path {
    pub name: String,
    /// Every space from Start to the Checkpoint, both included.
    pub track: Vec<Terrain>,
    /// The place number of Start once the squad has chosen this path; see [`number_places`].
    pub first_place: usize,
}

/// What a contact is like on one kind of terrain, with the zone's modifiers worked in.
#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub hits: FaceValues,
    pub injuries: RollTable<Effect>,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Modifiers {
    pub combat: i8,
    pub injury: i8,
    pub alertness: i8,
}

#[derive(Clone, Debug)]
pub(super) struct ZoneEvent {
    pub name: String,
    pub table: RollTable<Effect>,
}

impl Path {
    /// The number of the Checkpoint's space, Start being 0.
    #[inline]
    pub fn length(&self) -> u8 {
        self.track.len() as u8 - 1
    }
}

impl Zone {
    #[inline]
    pub fn ground(&self, terrain: Terrain) -> &Ground {
        &self.grounds[terrain as usize]
    }

    #[inline]
    pub fn has_triggers(&self, moment: Moment) -> bool {
        self.moments >> moment as u8 & 1 == 1
    }

    /// The range of place numbers that belong to this zone.
    pub fn places(&self) -> std::ops::Range<usize> {
        self.first_place..self.paths.last().map_or(0, |path| path.first_place + path.track.len())
    }

    /// `turn` and `tables` are the game's own.
    pub fn read<'a>(
        zone: &Field<'a>,
        (turn, tables): (&TurnRules, &Tables),
        conditions: &mut WrittenConditions<'a>,
    ) -> Result<Self> {
        zone.with_keys(&[
            "id",
            "name",
            "modifiers",
            "approach",
            "paths",
            "checkpoint",
            "event",
            "salvage",
            "contacts",
            "overrides",
            "triggers",
            "leave_when",
        ])?;
        let overrides =
            zone.optional("overrides").map(|all| all.with_keys(&["turn", "tables"])).transpose()?;
        let overridden = |key| overrides.as_ref().and_then(|all| all.optional(key));
        let turn = overridden("turn").map_or(Ok(*turn), |own| TurnRules::read(&own, Some(turn)))?;
        let tables = overridden("tables")
            .map_or_else(|| Ok(tables.clone()), |own| Tables::read(&own, Some(tables)));
        let (id, name) = (read_id(&zone.get("id")?)?, zone.get("name")?.name()?.to_owned());
        let approach = zone
            .optional("approach")
            .map_or(Ok(Vec::new()), |spaces| spaces.words(&Terrain::WORDS))?;
        let paths = read_paths(&zone.get("paths")?, &approach);
        let modifiers = zone.optional("modifiers").map_or(Ok(Modifiers::default()), read_modifiers);
        let stores = zone.table("checkpoint", &["supplies", "ammo"]).and_then(|checkpoint| {
            let stock = |key| checkpoint.whole_or_zero(key, 0..=MAX_OF_ANYTHING);
            Ok((stock("supplies")?, stock("ammo")?))
        });
        let salvage = read_effects(&zone.get("salvage")?, Source::Ground);
        let contacts = RollTable::read(&zone.get("contacts")?, |row| Contact::read(row, turn.dice));
        let event = zone.optional("event").map(read_event).transpose();
        let triggers = zone
            .optional("triggers")
            .map_or(Ok(Vec::new()), |all| Trigger::read_all(&all, conditions));
        together!(paths, modifiers, stores, salvage, contacts, event, tables, triggers);

        let leave_when = zone.optional("leave_when").map(|field| conditions.add(field, None));
        let is_plain = overrides.is_none()
            && triggers.is_empty()
            && leave_when.is_none()
            && salvage.by_face().iter().all(Effect::is_plain_find)
            && contacts.by_face().iter().all(|contact| !contact.is_special)
            && event.as_ref().is_none_or(|event| is_plain(&event.table, Source::Harm));
        let shortest = (0..).zip(&paths).min_by_key(|(_, path)| path.length());
        Ok(Self {
            id,
            name,
            approach: approach.len() as u8,
            shortest_path: shortest.map_or(0, |(index, _)| index),
            paths,
            first_place: 0,
            supplies: stores.0,
            ammo: stores.1,
            alertness_in_sixths: contacts
                .sum(|enemy| if enemy.is_nobody { 0 } else { enemy.alertness })
                + 6 * i32::from(modifiers.alertness),
            salvage,
            contacts,
            event,
            grounds: [-1, 0, 1].map(|terrain| Ground::new(&tables, modifiers, terrain)),
            turn,
            tables,
            moments: triggers
                .iter()
                .fold(0, |moments, trigger| moments | 1 << trigger.moment as u8),
            triggers,
            first_trigger: 0,
            leave_when,
            has_special_rules: !is_plain,
        })
    }
}

/// Numbers every trigger and every place where a squad can stand, and gives how many places there are.
pub(super) fn number_places(zones: &mut [Zone]) -> usize {
    let (mut places, mut triggers) = (0, 0);
    for zone in zones {
        zone.first_trigger = triggers;
        triggers += zone.triggers.len();
        zone.first_place = places;
        places += if zone.paths.len() > 1 { usize::from(zone.approach) + 1 } else { 0 };
        for path in &mut zone.paths {
            path.first_place = places;
            places += path.track.len();
        }
    }
    places
}

impl Ground {
    /// Whether its combat and injury rolls give the same results as the other's.
    pub fn fights_like(&self, other: &Self) -> bool {
        (1..=6).all(|face| self.hits.of(face) == other.hits.of(face))
            && self.injuries.by_face() == other.injuries.by_face()
    }

    /// Each number of hits that a combat die can score, with its chance.
    pub fn hit_chances(&self) -> Vec<(u8, f32)> {
        let mut hits = [1, 2, 3, 4, 5, 6].map(|face| self.hits.of(face));
        hits.sort_unstable();
        hits.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len() as f32 / 6.0)).collect()
    }

    /// The mean hits of a combat die, times six.
    #[inline]
    pub fn hits_in_sixths(&self) -> i32 {
        Hand::from_counts([1; 6]).total(&self.hits).into()
    }

    fn new(tables: &Tables, zone: Modifiers, terrain: i8) -> Self {
        let modifiers = Modifiers {
            combat: zone.combat + terrain,
            injury: zone.injury + terrain,
            alertness: zone.alertness + terrain,
        };
        Self {
            hits: FaceValues::new(tables.combat.modified(modifiers.combat).by_face()),
            injuries: tables.injury.modified(modifiers.injury),
            modifiers,
        }
    }
}

/// An id goes into dotted paths and lists of zones, so it has no dots, commas or spaces.
fn read_id(field: &Field) -> Result<String> {
    let id = field.name()?;
    if id.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
        Ok(id.to_owned())
    } else {
        Err(field.refuse("may hold only letters, digits, `_` and `-`"))
    }
}

fn read_paths(list: &Field, approach: &[Terrain]) -> Result<Vec<Path>> {
    let fields = list.items(1..=MAX_PATHS)?;
    let paths = every(fields.iter().map(|path| {
        let spaces = path.with_keys(&["name", "spaces", "length"])?.get("spaces")?;
        let between = [approach, &read_spaces(path)?].concat();
        if between.len() > MAX_SPACES {
            let length = between.len();
            return Err(
                spaces.refuse(format!("makes {length} spaces, and the limit is {MAX_SPACES}"))
            );
        }
        let track = [&[Terrain::Plain], &between[..], &[Terrain::Plain]].concat();
        Ok(Path { name: path.get("name")?.name()?.to_owned(), track, first_place: 0 })
    }))?;
    Field::check_distinct(&fields, "name")?;
    Ok(paths)
}

/// A path's `spaces`. A `length` drops the last ones, or adds plain ones.
pub(super) fn read_spaces(path: &Field) -> Result<Vec<Terrain>> {
    let mut spaces = path.get("spaces")?.words(&Terrain::WORDS)?;
    if let Some(length) = path.optional("length") {
        spaces.resize(length.whole(0..=MAX_SPACES)?, Terrain::Plain);
    }
    Ok(spaces)
}

fn read_modifiers(field: Field) -> Result<Modifiers> {
    field.with_keys(&["combat", "injury", "alertness"])?;
    let read = |key| field.whole_or_zero(key, -MAX_MODIFIER..=MAX_MODIFIER);
    Ok(Modifiers {
        combat: read("combat")?,
        injury: read("injury")?,
        alertness: read("alertness")?,
    })
}

fn read_event(event: Field) -> Result<ZoneEvent> {
    event.with_keys(&["name", "table"])?;
    Ok(ZoneEvent {
        name: event.get("name")?.name()?.to_owned(),
        table: read_effects(&event.get("table")?, Source::Harm)?,
    })
}
