//! A deck as the network knows it: each zone by its numbers and special rules, and not by its name.

use std::sync::{Arc, PoisonError, RwLock};

use foldhash::HashMap;

use super::casualties::{Casualties, InjuryRolls};
use super::damage::{damage, mean, mean_of_triggers};
use super::hands::Lattice;
use super::stakes::Stakes;
use super::threat::{AMMO_TRIED, ContactValues, Options, Threat};
use crate::games::choppa::Choppa;
use crate::games::choppa::effect::Effect;
use crate::games::choppa::position::{Moment, Position};
use crate::games::choppa::squad::Squad;
use crate::games::choppa::terrain::Terrain;
use crate::games::choppa::zone::Zone;

/// About 6 MB.
const CASUALTIES_KEPT: usize = 1000;
/// The kinds of space: the three terrains, and then these two.
pub(super) const SPACES: usize = 5;
const START: usize = 3;
const CHECKPOINT: usize = 4;

pub(super) fn kind_of_space(p: &Position) -> usize {
    match (p.space, p.spaces_to_go()) {
        (0, _) => START,
        (_, 0) => CHECKPOINT,
        _ => p.terrain as usize,
    }
}

/// For each kind of space, the hit points that a turn takes if it is not rerolled: with no ammo, with
/// cheap ammo, and where large losses count for more.
type Danger = [[f32; 3]; SPACES];

/// What crossing a zone takes and gives, in numbers of about 1 that add up over zones.
pub(super) type Crossing = [f32; CROSSING];
pub(super) const CROSSING: usize = 14;
/// What else matters while the squad is in it.
pub(super) const DETAILS: usize = 30;
/// In a [`Crossing`]: the cost with cheap ammo, in fours of hit points, and the turns, in fours.
pub(super) const COST: usize = 1;
pub(super) const TURNS: usize = 3;

pub(super) struct ZoneSurvey {
    pub threat: Threat,
    pub danger: Danger,
    /// Zones with the same number have the same injury tables.
    injuries: usize,
    pub crossing: Crossing,
    pub details: [f32; DETAILS],
    /// The spaces that a turn covers.
    pub speed: f32,
}

pub(super) struct Survey {
    /// Those that it was made for, which every difficulty of a game shares.
    deck: Arc<[Zone]>,
    pub zones: Vec<ZoneSurvey>,
    /// For each place, the cost of walking on to the Checkpoint, in the three ways of [`Danger`].
    pub ways: Vec<[f32; 3]>,
    /// Those that have been needed, by [`ZoneSurvey::injuries`].
    casualties: RwLock<HashMap<(usize, Squad), Arc<Casualties>>>,
}

fn supplies(effect: &Effect) -> f32 {
    effect.supplies.into()
}

fn ammo(effect: &Effect) -> f32 {
    effect.ammo.into()
}

/// The damage to members alone.
fn harm(effect: &Effect) -> f32 {
    damage(&Effect { supplies: 0, ammo: 0, spaces: 0, ..*effect })
}

fn deaths(effect: &Effect) -> f32 {
    f32::from(effect.kill_wounded) + f32::from(effect.kill_active)
}

impl Survey {
    pub fn new(game: &Choppa) -> Self {
        let mut ways = vec![[0.0; 3]; game.places];
        let mut known: Vec<(&[Effect], Arc<InjuryRolls>)> = Vec::new();
        let mut zones = Vec::new();
        for zone in game.zones.iter() {
            let threat = Threat::new(zone, |terrain| {
                let table = zone.ground(terrain).injuries.by_face();
                let place =
                    known.iter().position(|(known, _)| *known == table).unwrap_or(known.len());
                known.extend(
                    (place == known.len()).then(|| (table, InjuryRolls::new(zone, terrain).into())),
                );
                known[place].1.clone()
            });
            let is_alike = |other: &ZoneSurvey| {
                threat
                    .grounds
                    .iter()
                    .zip(&other.threat.grounds)
                    .all(|(a, b)| Arc::ptr_eq(&a.injuries, &b.injuries))
            };
            let injuries = zones.iter().position(is_alike).unwrap_or(zones.len());
            zones.push(ZoneSurvey::new(zone, (threat, injuries), &mut ways));
        }
        Self { deck: game.zones.clone(), zones, ways, casualties: RwLock::default() }
    }

    pub fn casualties(&self, game: &Choppa, p: &Position) -> Arc<Casualties> {
        let zone = &self.zones[usize::from(p.zone)];
        let key = (zone.injuries, p.squad);
        if let Some(known) =
            self.casualties.read().unwrap_or_else(PoisonError::into_inner).get(&key)
        {
            return known.clone();
        }
        let rolls = zone.threat.grounds.each_ref().map(|ground| &*ground.injuries);
        let new = Arc::new(Casualties::new(game, rolls, p.squad));
        let mut all = self.casualties.write().unwrap_or_else(PoisonError::into_inner);
        if all.len() >= CASUALTIES_KEPT {
            all.clear();
        }
        all.insert(key, new.clone());
        new
    }

    pub fn is_of(&self, game: &Choppa) -> bool {
        Arc::ptr_eq(&self.deck, &game.zones)
    }
}

impl ZoneSurvey {
    fn new(zone: &Zone, (threat, injuries): (Threat, usize), ways: &mut [[f32; 3]]) -> Self {
        let (danger, speed) = (danger(zone, &threat), 0.25 + f32::from(zone.turn.dice) / 3.6);
        for path in &zone.paths {
            let mut cost = danger[CHECKPOINT].map(|danger| danger / 2.0);
            for space in (0..path.track.len() - 1).rev() {
                let kind = if space == 0 { START } else { path.track[space] as usize };
                // A turn on Start is likely to end further on.
                let share = if space == 0 { 0.3 } else { 1.0 } / speed;
                cost.iter_mut()
                    .zip(danger[kind])
                    .for_each(|(cost, danger)| *cost += share * danger);
                ways[path.first_place + space] = cost;
            }
        }
        for space in 0..zone.paths[0].first_place - zone.first_place {
            let by_path = zone.paths.iter().map(|path| ways[path.first_place + space]);
            let cheapest = by_path.min_by(|a, b| a[COST].total_cmp(&b[COST]));
            ways[zone.first_place + space] = cheapest.unwrap_or_default();
        }
        let crossing = crossing(zone, &danger, ways[zone.first_place], speed);
        Self { details: details(zone, &danger), threat, danger, injuries, crossing, speed }
    }
}

fn danger(zone: &Zone, threat: &Threat) -> Danger {
    let mut values = ContactValues::default();
    let [after_kill, after_avoiding] =
        [Moment::Kill, Moment::Avoid].map(|on| mean_of_triggers(zone, on, damage));
    let chances = Lattice::get().chances_of_arms(threat.dice);
    std::array::from_fn(|space| {
        let terrain = Terrain::WORDS.get(space).map_or(Terrain::Plain, |(_, terrain)| *terrain);
        let per_die = mean(&zone.ground(terrain).injuries, damage);
        let retreat = [0.3, 0.3, 0.3, 1e6, 0.0][space];
        [(false, 0.0), (true, 0.0), (true, 0.15)].map(|(has_ammo, fear)| {
            let injured =
                std::array::from_fn(|dice| -per_die * dice as f32 * (1.0 + fear * dice as f32));
            let stakes = Stakes { injured, slopes: [1.0; _], kills: [-after_kill; 2] };
            let amounts = AMMO_TRIED.iter().filter(|_| has_ammo && zone.turn.ammo_allowed);
            let ammo_costs = amounts.map(|&spent| 0.22 * f32::from(spent * threat.unit)).collect();
            let options = Options { avoiding: -retreat - after_avoiding, ammo_costs };
            threat.fill(terrain, 1..=threat.dice, (&stakes, &options), &mut values);
            let slots = &threat.grounds[terrain as usize].slots;
            slots.iter().zip(&chances).map(|(&slot, chance)| -chance * values.of(slot)).sum()
        })
    })
}

/// The mean cost of a turn on the safest kind of space that the zone has short of its Checkpoint.
fn least_danger(zone: &Zone, danger: &Danger) -> f32 {
    let between = zone.paths.iter().flat_map(|path| &path.track[1..path.track.len() - 1]);
    between.map(|&terrain| danger[terrain as usize][COST]).fold(danger[START][COST], f32::min)
}

fn crossing(zone: &Zone, danger: &Danger, way: [f32; 3], speed: f32) -> Crossing {
    let turns = 0.5 + f32::from(zone.paths[usize::from(zone.shortest_path)].length()) / speed;
    let finds = f32::from(zone.turn.dice) / 6.0;
    let triggered = |amount: fn(&Effect) -> f32| {
        let [enter, turn, checkpoint] = [Moment::Enter, Moment::Turn, Moment::Checkpoint]
            .map(|on| mean_of_triggers(zone, on, amount));
        enter + turns * turn + checkpoint
    };
    let event = zone.event.as_ref().map_or(0.0, |event| mean(&event.table, damage));
    let gain =
        -2.0 * finds * mean(&zone.salvage, damage) - mean_of_triggers(zone, Moment::Turn, damage);
    [
        way[0] / 4.0,
        way[1] / 4.0,
        way[2] / 4.0,
        turns / 4.0,
        (f32::from(zone.supplies) + triggered(supplies)) / 6.0,
        (f32::from(zone.ammo) + triggered(ammo)) / 6.0,
        turns * finds * mean(&zone.salvage, supplies) / 3.0,
        turns * finds * mean(&zone.salvage, ammo) / 3.0,
        turns * finds * mean(&zone.salvage, harm) / 3.0,
        finds * mean(&zone.salvage, |find| find.recruit.into()) * 2.0,
        // Whether standing still to salvage may pay.
        (gain - 0.4 * least_danger(zone, danger)).clamp(0.0, 2.0),
        triggered(harm) / 3.0,
        event + mean(&zone.tables.recovery, damage),
        0.5 * f32::from(u8::from(zone.leave_when.is_some())),
    ]
}

fn details(zone: &Zone, danger: &Danger) -> [f32; DETAILS] {
    let (turn, tables) = (zone.turn, &zone.tables);
    let each_turn = |amount: fn(&Effect) -> f32| mean_of_triggers(zone, Moment::Turn, amount);
    let on_leaving =
        |amount: fn(&Effect) -> f32| mean_of_triggers(zone, Moment::Checkpoint, amount) / 3.0;
    let injuries = &zone.ground(Terrain::Plain).injuries;
    [
        (f32::from(turn.dice) - 9.0) / 4.0,
        f32::from(turn.rerolls.min(4)) / 2.0 - 1.0,
        f32::from(u8::from(!turn.command_rerolls)),
        f32::from(u8::from(!turn.ammo_allowed)),
        2.0 * mean(&zone.salvage, supplies),
        2.0 * mean(&zone.salvage, ammo),
        4.0 * mean(&zone.salvage, |find| find.recruit.into()),
        4.0 * mean(&zone.salvage, |find| f32::from(find.wound) + deaths(find)),
        3.0 * mean(&zone.salvage, |find| find.heal.into()),
        3.0 * mean(&zone.salvage, |find| find.spaces.into()),
        f32::from(zone.supplies) / 4.0,
        f32::from(zone.ammo) / 4.0,
        zone.event.as_ref().map_or(0.0, |event| 2.0 * mean(&event.table, damage)),
        3.0 * mean(&tables.recovery, deaths),
        2.0 * mean(&tables.recovery, |result| result.heal.into()) - 1.0,
        mean(&tables.shortage, damage),
        mean(injuries, |injury| injury.wound.into()) * 2.0,
        mean(injuries, |injury| injury.kill_wounded.into()) * 2.0,
        mean(injuries, |injury| injury.kill_active.into()) * 2.0,
        each_turn(harm),
        each_turn(supplies),
        each_turn(ammo),
        on_leaving(harm),
        on_leaving(supplies),
        on_leaving(ammo),
        least_danger(zone, danger),
        danger[START][COST] / 2.0,
        danger[CHECKPOINT][COST],
        danger[0][COST],
        danger[2][COST] / 2.0,
    ]
}
