//! Vectors with a value for every squad and store, and the arithmetic on them.

use std::sync::Arc;

use pulp::Arch;

use crate::engine::Outcome;
use crate::engine::vectorised;
use crate::games::choppa::Choppa;
use crate::games::choppa::position::Position;
use crate::games::choppa::squad::Squad;
use crate::solve::{Aim, RewardModel};

/// By squad, then supplies, then ammo. Squads go by size and then by their wounded, so the first
/// block is that of a squad that was wiped out.
pub(super) type Vector = Vec<f32>;

pub(super) struct Holdings {
    /// A position with each squad and store.
    pub all: Vec<Position>,
    ammo_levels: usize,
    /// The entries for each squad.
    pub block: usize,
    wiped_out: Vec<f32>,
    /// 0 where there is ammo, and elsewhere so low that it is never the best.
    without_ammo: Vector,
    pub arch: Arch,
}

impl Holdings {
    pub fn new(game: &Choppa, aim: Aim) -> Self {
        let limits = game.limits;
        let squads = (0..=limits.squad).flat_map(|size| {
            (0..=size).map(move |wounded| Squad { active: size - wounded, wounded })
        });
        let stores = move || {
            (0..=limits.supplies)
                .flat_map(move |supplies| (0..=limits.ammo).map(move |ammo| (supplies, ammo)))
        };
        let all: Vec<_> = squads
            .flat_map(|squad| {
                stores().map(move |(supplies, ammo)| Position::at_start(squad, supplies, ammo))
            })
            .collect();
        let (block, mut reward_model) = (stores().count(), RewardModel::new(game, aim));
        Self {
            ammo_levels: usize::from(limits.ammo) + 1,
            block,
            wiped_out: all[..block]
                .iter()
                .map(|p| reward_model.at_end(p, Outcome::Lost) as f32)
                .collect(),
            without_ammo: all
                .iter()
                .map(|p| if p.ammo > 0 { 0.0 } else { f32::NEG_INFINITY })
                .collect(),
            all,
            arch: Arch::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn squad_index(squad: Squad) -> usize {
        let size = usize::from(squad.size());
        size * (size + 1) / 2 + usize::from(squad.wounded)
    }

    pub fn index(&self, p: &Position) -> usize {
        Self::squad_index(p.squad) * self.block
            + usize::from(p.supplies) * self.ammo_levels
            + usize::from(p.ammo)
    }

    /// Where `change` takes each entry. Nothing happens to a squad that is wiped out.
    pub fn moves(&self, change: impl Fn(&mut Position)) -> Vec<u32> {
        let moved = |mut p: Position| {
            if !p.squad.is_wiped_out() {
                change(&mut p);
            }
            self.index(&p) as u32
        };
        self.all.iter().copied().map(moved).collect()
    }

    /// Needed before anything that can wipe a squad out reads the vector.
    pub fn mark_wiped_out(&self, vector: &mut [f32]) {
        vector[..self.block].copy_from_slice(&self.wiped_out);
    }

    /// The sum of at least one vector, each times its weight.
    pub fn mix<V: AsRef<Vector>>(&self, parts: impl IntoIterator<Item = (f32, V)>) -> Vector {
        let mut sum = Vector::new();
        for (weight, part) in parts {
            vectorised(
                self.arch,
                #[inline(always)]
                || match sum.is_empty() {
                    true => sum.extend(part.as_ref().iter().map(|value| weight * value)),
                    false => add_scaled(&mut sum, weight, part.as_ref()),
                },
            );
        }
        sum
    }

    /// As [`Holdings::mix`], in one pass where there are three parts, as for most combat dice.
    pub fn mix_at_once(&self, parts: &[(f32, Arc<Vector>)]) -> Vector {
        let [(x, a), (y, b), (z, c)] = parts else {
            return self.mix(parts.iter().map(|(weight, part)| (*weight, &**part)));
        };
        let (x, y, z) = (*x, *y, *z);
        self.build(
            &[],
            a.iter().zip(b.iter().zip(c.iter())).map(move |(a, (b, c))| x * a + y * b + z * c),
        )
    }

    #[inline(always)]
    fn build(&self, start: &[f32], rest: impl Iterator<Item = f32>) -> Vector {
        let mut vector = Vector::with_capacity(self.len());
        vector.extend(start);
        vectorised(
            self.arch,
            #[inline(always)]
            || vector.extend(rest),
        );
        vector
    }

    /// Adds the better of two vectors, times a weight.
    pub fn add_better(&self, sum: &mut [f32], weight: f32, first: &[f32], second: &[f32]) {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                sum.iter_mut()
                    .zip(first.iter().zip(second))
                    .for_each(|(sum, (&a, &b))| *sum += weight * higher(a, b))
            },
        );
    }

    /// Takes `other` wherever that is better.
    pub fn improve(&self, best: &mut [f32], other: &[f32]) {
        vectorised(
            self.arch,
            #[inline(always)]
            || keep_higher(best, other.iter().copied()),
        );
    }

    /// The better of two vectors, entry by entry.
    pub fn better(&self, first: &[f32], second: &[f32]) -> Vector {
        self.build(&[], first.iter().zip(second).map(|(&a, &b)| higher(a, b)))
    }

    /// The better of `now`, and of `spent` at one ammo less.
    pub fn better_by_ammo(&self, now: &[f32], spent: &[f32]) -> Vector {
        let spent = spent.iter().zip(&self.without_ammo[1..]).map(|(value, barred)| value + barred);
        self.build(&now[..1], now[1..].iter().zip(spent).map(|(&a, b)| higher(a, b)))
    }

    /// Healing one member leads to the squad before, with one supply less.
    pub fn improve_by_healing(&self, values: &mut [f32]) {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                for start in (0..self.len())
                    .step_by(self.block)
                    .filter(|&start| self.all[start].squad.wounded > 0)
                {
                    let (earlier, ours) = values.split_at_mut(start);
                    keep_higher(
                        &mut ours[self.ammo_levels..self.block],
                        earlier[start - self.block..].iter().copied(),
                    );
                }
            },
        );
    }
}

#[inline(always)]
pub(super) fn add_scaled(sum: &mut [f32], weight: f32, part: &[f32]) {
    sum.iter_mut().zip(part).for_each(|(sum, value)| *sum += weight * value);
}

/// Without the addition this compiles to masked stores, which some processors are very slow at.
#[inline(always)]
fn keep_higher(best: &mut [f32], other: impl Iterator<Item = f32>) {
    best.iter_mut().zip(other).for_each(|(best, other)| *best = higher(*best, other) + 0.0);
}

#[inline(always)]
pub(super) fn higher(first: f32, second: f32) -> f32 {
    if second > first { second } else { first }
}
