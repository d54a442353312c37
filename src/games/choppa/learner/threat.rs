//! What a contact is worth in one zone with each hand, once the stakes are known.
//!
//! It is a close model of the rules, for choosing among many hands at once: a Command die counts as
//! a little more than a combat die, and an enemy that fights on rolls its injury dice again.

use std::hint::black_box;
use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::SmallVec;

use super::casualties::{self, InjuryRolls};
use super::damage::{damage, mean};
use super::hands::{Arms, ArmsOrder, MAX_DICE};
use super::stakes::{Stakes, at_dice};
use crate::games::choppa::enemy::Contact;
use crate::games::choppa::terrain::Terrain;
use crate::games::choppa::zone::Zone;
use crate::solve::net::math::{add_scaled, greater};

/// A hand counts as up to this many combat dice, less one, and its ammo may add the rest of [`DICE`].
const ARMS: usize = 16;
const DICE: usize = 24;
pub(super) const MAX_FIREPOWER: usize = 24;
/// Further Contact dice add nothing.
const MAX_CONTACTS: usize = 7;
/// The amounts of ammo that are tried.
pub(super) const AMMO_TRIED: [u8; 7] = [1, 2, 3, 4, 5, 6, 8];

/// The value of a contact by its Contact dice, by how many kinds of enemy the hand can avoid, and by its combat dice.
#[repr(align(32))]
pub(super) struct ContactValues([[[f32; ARMS]; 8]; MAX_CONTACTS + 1]);

impl Default for ContactValues {
    fn default() -> Self {
        Self([[[0.0; ARMS]; 8]; MAX_CONTACTS + 1])
    }
}

/// Where a hand's value is in [`ContactValues`]: between this place and the next.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    place: u16,
    fraction: f32,
}

impl ContactValues {
    #[inline(always)]
    pub fn of(&self, Slot { place, fraction }: Slot) -> f32 {
        let (all, place) = (self.0.as_flattened().as_flattened(), usize::from(place));
        let (low, high) = (all[place % all.len()], all[(place + 1) % all.len()]);
        low + fraction * (high - low)
    }
}

/// What is known of a space besides its stakes.
pub(super) struct Options {
    /// The value of avoiding; far below any other where that is not allowed.
    pub avoiding: f32,
    /// The cost of each of [`AMMO_TRIED`] that the squad has, in its zone's units.
    pub ammo_costs: SmallVec<[f32; 8]>,
}

struct Enemy {
    chance: f32,
    /// With one Contact die.
    firepower: usize,
    /// Its place in [`Ground::alertness`]. Past the end if it cannot be avoided.
    rank: usize,
    /// Its place in [`Threat::kinds`]; none for nobody.
    kind: Option<usize>,
}

/// Enemies that differ only in firepower and alertness.
#[derive(PartialEq)]
struct Kind {
    /// For each point of firepower left, over all its rounds.
    injury_dice: u16,
    is_boss: bool,
}

pub(super) struct Ground {
    pub injuries: Arc<InjuryRolls>,
    /// For each number of hits, its chance with each number of dice.
    pub hits: Box<[[f32; DICE]; MAX_FIREPOWER]>,
    /// What one reroll saves among each number of injury dice, counted in such dice.
    pub relief: [f32; MAX_FIREPOWER + 1],
    /// For each of a turn's [`Arms`].
    pub slots: Vec<Slot>,
    /// The different numbers of dice that avoiding takes, lowest first.
    alertness: Vec<u8>,
    /// By kind and firepower.
    enemies: Vec<Enemy>,
    /// The combat dice that a Command die is worth.
    command: f32,
}

pub(super) struct Threat {
    /// How many dice count as one in the hands here, and how many such a turn has.
    pub unit: u8,
    pub dice: usize,
    pub grounds: [Ground; 3],
    kinds: Vec<Kind>,
}

impl Threat {
    /// `rolls` gives the odds of a terrain's injury table.
    pub fn new(zone: &Zone, mut rolls: impl FnMut(Terrain) -> Arc<InjuryRolls>) -> Self {
        let unit = zone.turn.dice.div_ceil(MAX_DICE as u8);
        let (dice, mut kinds) = (usize::from(zone.turn.dice / unit), Vec::new());
        let grounds = Terrain::WORDS.map(|(_, terrain)| {
            let mut ground = Ground::new(zone, terrain, rolls(terrain), unit, &mut kinds);
            let hands = &ArmsOrder::get().all[..ArmsOrder::get().up_to(dice)];
            ground.slots = hands
                .iter()
                .map(|&arms| ground.slot(arms.map(|count| count * unit), unit))
                .collect();
            ground
        });
        Self { unit, dice, grounds, kinds }
    }

    /// Works out the values of the hands with these numbers of Contact dice.
    #[inline(always)]
    pub fn fill(
        &self,
        terrain: Terrain,
        contacts: RangeInclusive<usize>,
        (stakes, options): (&Stakes, &Options),
        values: &mut ContactValues,
    ) {
        let ground = &self.grounds[terrain as usize];
        let contacts = *contacts.start().min(&MAX_CONTACTS)..=*contacts.end().min(&MAX_CONTACTS);
        if contacts.is_empty() {
            return;
        }
        let ranks = ground.alertness.len() + 1;
        for contact in contacts.clone() {
            values.0[contact][..ranks].fill([0.0; ARMS]);
        }
        let (mut ends, mut fights) =
            ([[0.0; 2]; MAX_FIREPOWER + 1], [[0.0; ARMS]; MAX_FIREPOWER + 1]);
        for alike in ground.enemies.chunk_by(|a, b| a.kind == b.kind) {
            let firepower =
                |enemy: &Enemy, contact: usize| (enemy.firepower + contact - 1).min(MAX_FIREPOWER);
            let needed = firepower(&alike[0], *contacts.start())
                ..firepower(&alike[alike.len() - 1], *contacts.end()) + 1;
            match alike[0].kind {
                Some(kind) => {
                    self.kinds[kind].ends(stakes, &mut ends[..needed.end]);
                    for firepower in needed {
                        fights[firepower] = ground.fight(&ends[..=firepower], &options.ammo_costs);
                    }
                }
                None => fights[needed].fill([stakes.injured[0]; ARMS]),
            }
            for enemy in alike {
                for contact in contacts.clone() {
                    // Held in memory, the row is worked on whole, and not a number at a time.
                    let fight = black_box(&fights[firepower(enemy, contact)]);
                    for (avoidable, row) in values.0[contact][..ranks].iter_mut().enumerate() {
                        let avoiding =
                            if enemy.rank < avoidable { options.avoiding } else { f32::MIN };
                        add_better(row, *fight, avoiding, enemy.chance);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn add_better(row: &mut [f32; ARMS], fight: [f32; ARMS], avoiding: f32, chance: f32) {
    for dice in 0..ARMS {
        row[dice] += chance * greater(fight[dice], avoiding);
    }
}

impl Kind {
    /// By the firepower that is left: the value, and how fast it falls with the score.
    #[inline(always)]
    fn ends(&self, stakes: &Stakes, ends: &mut [[f32; 2]]) {
        for (left, end) in ends.iter_mut().enumerate() {
            *end = match left * usize::from(self.injury_dice) {
                dice @ ..casualties::DICE => [stakes.injured[dice], stakes.slopes[dice]],
                dice => {
                    [&stakes.injured, &stakes.slopes].map(|values| at_dice(values, dice as f32))
                }
            };
        }
        ends[0][0] += stakes.kills[usize::from(self.is_boss)];
    }
}

impl Ground {
    fn new(
        zone: &Zone,
        terrain: Terrain,
        injuries: Arc<InjuryRolls>,
        unit: u8,
        kinds: &mut Vec<Kind>,
    ) -> Self {
        let (ground, mut hits) = (zone.ground(terrain), Box::new([[0.0; DICE]; MAX_FIREPOWER]));
        let per_die = ground.hit_chances();
        hits[0][0] = 1.0;
        for dice in 1..DICE {
            for total in 0..MAX_FIREPOWER {
                let ways = per_die.iter().filter_map(|&(scored, chance)| {
                    Some(chance * hits[total.checked_sub(scored.into())?][dice - 1])
                });
                hits[total][dice] = Some(ways.sum()).filter(|&chance| chance > 1e-9).unwrap_or(0.0);
            }
        }
        let needed = |contact: &Contact| {
            let is_avoidable = !contact.is_unavoidable && !contact.is_nobody;
            is_avoidable
                .then(|| contact.alertness.saturating_add_signed(ground.modifiers.alertness))
        };
        let mut alertness: Vec<u8> = zone.contacts.by_face().iter().filter_map(needed).collect();
        alertness.sort_unstable();
        alertness.dedup();
        let mut enemies = Vec::new();
        for alike in zone.contacts.by_face().chunk_by(|a, b| a == b) {
            let contact = &alike[0];
            let rolled = contact.rolled_firepower.as_ref().map(|table| table.by_face());
            let listed = rolled.unwrap_or(std::slice::from_ref(&contact.firepower));
            for same in listed.chunk_by(|a, b| a == b) {
                // A firepower beyond the tables is scaled down, and its injury dice up.
                let firepower = (usize::from(same[0]) + usize::from(unit / 2)) / usize::from(unit);
                let scale = firepower.div_ceil(MAX_FIREPOWER - MAX_CONTACTS).max(1);
                let injury_dice = u16::from(contact.injury_dice * contact.rounds)
                    * u16::from(unit)
                    * scale as u16;
                let kind = Kind { injury_dice, is_boss: contact.boss };
                let number = kinds.iter().position(|known| *known == kind).unwrap_or(kinds.len());
                kinds.extend((number == kinds.len()).then_some(kind));
                enemies.push(Enemy {
                    chance: (alike.len() * same.len()) as f32 / (6 * listed.len()) as f32,
                    firepower: firepower / scale,
                    rank: needed(contact)
                        .map_or(usize::MAX, |dice| alertness.partition_point(|&less| less < dice)),
                    kind: (!contact.is_nobody).then_some(number),
                });
            }
        }
        enemies.sort_by_key(|enemy| (enemy.kind, enemy.firepower));
        let relief = std::array::from_fn(|dice| relief(zone, terrain, dice));
        let hits_per_die = (ground.hits_in_sixths() as f32 / 6.0).max(0.2);
        // The player sees the combat dice before choosing between another and a reroll.
        let command = if zone.turn.command_rerolls {
            (relief[3] / hits_per_die).max(1.0) + 0.15
        } else {
            1.0
        };
        Self { injuries, hits, relief, slots: Vec::new(), alertness, enemies, command }
    }

    /// For real dice, of which `unit` count as one.
    pub fn slot(&self, [contact, stealth, engage, command]: Arms, unit: u8) -> Slot {
        let dice =
            (f32::from(stealth + engage) + self.command * f32::from(command)) / f32::from(unit);
        let (dice, contact) =
            (dice.min(ARMS as f32 - 1.001), usize::from(contact.div_ceil(unit)).min(MAX_CONTACTS));
        let avoidable = self.alertness.partition_point(|&needed| needed <= stealth + command);
        Slot {
            place: ((contact * 8 + avoidable) * ARMS + dice as usize) as u16,
            fraction: dice.fract(),
        }
    }

    /// With each number of combat dice, and the best amount of ammo. `ends` go up to its firepower.
    #[inline(always)]
    fn fight(&self, ends: &[[f32; 2]], ammo_costs: &[f32]) -> [f32; ARMS] {
        let (mut values, mut slopes) = ([ends[0][0]; DICE], [ends[0][1]; DICE]);
        for (chances, [value, slope]) in self.hits.iter().zip(ends[1..].iter().rev()) {
            let (loss, flattening) = (value - ends[0][0], slope - ends[0][1]);
            let chances = black_box(chances);
            add_scaled(&mut values, chances, loss);
            add_scaled(&mut slopes, chances, flattening);
        }
        let (values, slopes) = (black_box(&values), black_box(&slopes));
        let mut best = *values.first_chunk().expect("it is longer");
        for (&spent, cost) in black_box(&AMMO_TRIED).iter().zip(ammo_costs) {
            let (values, slopes) =
                (&values[spent.into()..][..ARMS], &slopes[spent.into()..][..ARMS]);
            for dice in 0..ARMS {
                best[dice] = greater(best[dice], values[dice] - cost * slopes[dice]);
            }
        }
        best
    }
}

/// What it saves to reroll the worst of so many injury dice, counted in such dice.
fn relief(zone: &Zone, terrain: Terrain, dice: usize) -> f32 {
    let injuries = &zone.ground(terrain).injuries;
    let (usual, mut damages) =
        (mean(injuries, damage), [1, 2, 3, 4, 5, 6].map(|face| damage(injuries.get(face))));
    if !zone.turn.command_rerolls || usual <= 0.0 {
        return 0.0;
    }
    damages.sort_by(f32::total_cmp);
    let at_most = |rank: usize| (0..dice).fold(1.0, |chance, _| chance * rank as f32 / 6.0);
    let saving = |(rank, damage): (usize, f32)| {
        (at_most(rank + 1) - at_most(rank)) * (damage - usual).max(0.0)
    };
    damages.into_iter().enumerate().map(saving).sum::<f32>() / usual
}
