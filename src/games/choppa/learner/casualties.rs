//! The exact odds of what injury dice leave of a squad.

use std::array::from_fn;

use crate::games::choppa::effect::Effect;
use crate::games::choppa::squad::Squad;
use crate::games::choppa::terrain::Terrain;
use crate::games::choppa::zone::Zone;
use crate::games::choppa::{Choppa, Position};

/// The odds are for 0 to 15 dice.
pub(super) const DICE: usize = 16;
pub(super) type ByDice = [f32; DICE];
/// Of more squads than this, the least likely are taken for their nearest neighbours.
pub(super) const MAX_SQUADS: usize = 32;
/// A mix of results is left out if no number of dice gives it this often.
const MIN_CHANCE: f32 = 5e-4;
/// Likewise a squad.
const MIN_CHANCE_OF_SQUAD: f32 = 0.02;

/// The mixes of results that an injury table gives.
pub(super) struct InjuryRolls {
    /// Those that do something, highest face first, which is the order in which they apply.
    results: Vec<Effect>,
    /// How often each comes up, and the chance of just that with each number of dice.
    mixes: Vec<([u8; 6], ByDice)>,
}

impl InjuryRolls {
    pub fn new(zone: &Zone, terrain: Terrain) -> Self {
        let faces: Vec<Effect> =
            zone.ground(terrain).injuries.by_face().iter().rev().copied().collect();
        let runs = || faces.chunk_by(|a, b| a == b).filter(|run| run[0] != Effect::NONE);
        // A mix's weight is its multinomial chance, but for the dice that do nothing and their orders.
        let mut weights = vec![([0_u8; 6], 1.0_f64)];
        for (result, run) in runs().enumerate() {
            let more = |&(mut counts, mut weight): &([u8; 6], f64)| {
                (0..DICE as u8 - counts.iter().sum::<u8>()).map(move |count| {
                    weight *=
                        if count == 0 { 1.0 } else { run.len() as f64 / 6.0 / f64::from(count) };
                    counts[result] = count;
                    (counts, weight)
                })
            };
            weights = weights.iter().flat_map(more).collect();
        }
        let nothing = 1.0 - runs().map(<[Effect]>::len).sum::<usize>() as f64 / 6.0;
        let chances = |(counts, weight): ([u8; 6], f64)| {
            let (used, mut chances) = (usize::from(counts.iter().sum::<u8>()), [0.0; DICE]);
            let mut chance = (1..=used).fold(weight, |chance, die| chance * die as f64);
            for (dice, slot) in chances.iter_mut().enumerate().skip(used) {
                *slot = chance as f32;
                chance *= nothing * (dice + 1) as f64 / (dice + 1 - used) as f64;
            }
            chances.iter().any(|&chance| chance > MIN_CHANCE).then_some((counts, chances))
        };
        Self {
            results: runs().map(|run| run[0]).collect(),
            mixes: weights.into_iter().filter_map(chances).collect(),
        }
    }
}

/// What can be left of one squad in one zone.
pub(super) struct Casualties {
    /// The first is the squad unharmed. None is wiped out.
    pub squads: Vec<Squad>,
    /// The place of one that has had a bad fight, and how far each has gone towards that, or beyond.
    pub hurt: usize,
    pub hurts: [f32; MAX_SQUADS],
    /// By terrain and squad. The rest of the chance is that nobody is left.
    pub chances: [Vec<ByDice>; 3],
}

fn hit_points(squad: Squad) -> f32 {
    2.0 * f32::from(squad.active) + f32::from(squad.wounded)
}

fn distance(a: Squad, b: Squad) -> u16 {
    3 * u16::from(a.size().abs_diff(b.size())) + u16::from(a.wounded.abs_diff(b.wounded))
}

impl Casualties {
    pub fn new(game: &Choppa, rolls: [&InjuryRolls; 3], squad: Squad) -> Self {
        let (mut all, mut totals) = (vec![(squad, [[0.0; DICE]; 3])], [[0.0; DICE]; 3]);
        for (terrain, InjuryRolls { results, mixes }) in rolls.into_iter().enumerate() {
            for (counts, chances) in mixes {
                let mut left = Position::at_start(squad, 0, 0);
                for (result, &count) in results.iter().zip(counts) {
                    (0..count).for_each(|_| _ = game.apply(&mut left, result));
                }
                let known =
                    all.iter().position(|(known, _)| *known == left.squad).unwrap_or(all.len());
                if known == all.len() {
                    all.push((left.squad, [[0.0; DICE]; 3]));
                }
                add(&mut all[known].1[terrain], chances);
                add(&mut totals[terrain], chances);
            }
        }
        all.retain(|(squad, _)| !squad.is_wiped_out());
        // The first few dice are rolled most often.
        let weight = |chances: &[ByDice; 3]| {
            let by_dice = (0..DICE).map(|dice| {
                chances.iter().map(|of| of[dice]).fold(0.0, f32::max) * 8.0 / (4 + dice) as f32
            });
            by_dice.fold(0.0, f32::max)
        };
        all[1..].sort_by_cached_key(|(_, chances)| std::cmp::Reverse(weight(chances).to_bits()));
        while all.len() > MAX_SQUADS
            || (all.len() > 8 && weight(&all[all.len() - 1].1) < MIN_CHANCE_OF_SQUAD)
        {
            let (rare, chances) = all.pop().expect("there are several");
            let nearest = all
                .iter_mut()
                .min_by_key(|(squad, _)| distance(*squad, rare))
                .expect("the first stays");
            nearest.1.iter_mut().zip(&chances).for_each(|(sum, chances)| add(sum, chances));
        }
        let of_terrain = |terrain: usize| {
            all.iter()
                .map(|(_, chances)| {
                    from_fn(|dice| chances[terrain][dice] / totals[terrain][dice].max(1e-6))
                })
                .collect()
        };
        let squads: Vec<Squad> = all.iter().map(|(squad, _)| *squad).collect();
        let loss = |place: usize| {
            squads.get(place).map_or(0.0, |left| hit_points(squad) - hit_points(*left))
        };
        let miss = |&place: &usize| {
            ((loss(place) - (hit_points(squad) / 3.0).min(4.0)).abs() * 4.0) as u32
        };
        let hurt = (0..squads.len()).min_by_key(miss).unwrap_or(0);
        let hurts = from_fn(|place| (loss(place) / loss(hurt).max(1.0)).clamp(0.0, 1.5));
        Self { chances: from_fn(of_terrain), hurt, hurts, squads }
    }
}

fn add(sums: &mut ByDice, chances: &ByDice) {
    sums.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
}
