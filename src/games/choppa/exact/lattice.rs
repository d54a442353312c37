//! The keep decision, on the lattice of all partial hands: one pass averages over the dice to
//! come, and one takes the best dice to keep. Both work on many squads and stores at once.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use pulp::Arch;
use rayon::prelude::*;

use super::holdings::{Vector, add_scaled, higher};
use crate::engine::vectorised;
use crate::engine::{Cancel, Chance, Hand, Luck};
use crate::games::choppa::face::CONTACT;
use crate::input::Result;

const LANES: usize = 16;

/// Each hand's values are fetched from memory for this many passes at once.
const RUN: usize = 4;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Lanes([f32; LANES]);

impl Lanes {
    const ZERO: Self = Self([0.0; LANES]);
}

pub(super) struct Lattice {
    /// Smallest first.
    pub hands: Vec<Hand>,
    numbers: HashMap<Hand, usize>,
    /// For each hand that is not full, those with one more die. The full hands follow these.
    larger: Vec<[u32; 6]>,
    /// For each hand, those with one die fewer that is not a 1; itself in the empty places.
    smaller: Vec<[u32; 5]>,
    /// Stretches of hands with the same number of those.
    stretches: Vec<(Range<usize>, usize)>,
    /// Of each full hand, when all the dice are rolled.
    chances: Vec<f32>,
    arch: Arch,
}

/// For one full hand, the dice to keep from each entry on.
pub(super) type Keeps = Vec<(u32, u32)>;

impl Lattice {
    pub fn new(dice: u8) -> Self {
        let roll = |(luck, chance)| {
            if let Luck::Dice(hand) = luck {
                (hand, chance as f32)
            } else {
                unreachable!("dice give a hand")
            }
        };
        let mut rolls: Vec<_> =
            (0..=dice).flat_map(|count| Chance::Dice(count).outcomes()).map(roll).collect();
        let kinds = |hand: Hand| hand.without(CONTACT).faces().count();
        rolls.sort_by_key(|&(hand, _)| (hand.len(), kinds(hand)));
        let (hands, mut chances): (Vec<Hand>, Vec<f32>) = rolls.into_iter().unzip();
        chances.drain(..hands.partition_point(|hand| hand.len() < dice));
        let mut end = 0;
        let stretches = hands
            .chunk_by(|&a, &b| kinds(a) == kinds(b))
            .map(|alike| {
                end += alike.len();
                (end - alike.len()..end, kinds(alike[0]))
            })
            .collect();
        let numbers: HashMap<Hand, usize> = hands.iter().copied().zip(0..).collect();
        let larger = |&hand: &Hand| {
            [1, 2, 3, 4, 5, 6].map(|face| numbers[&(hand + Hand::of(1, face))] as u32)
        };
        let smaller = |&hand: &Hand| {
            let fewer = hand.without(CONTACT).faces().map(|face| hand - Hand::of(1, face));
            let mut each = fewer.chain(std::iter::repeat(hand)).map(|hand| numbers[&hand] as u32);
            [(); 5].map(|()| each.next().unwrap_or_default())
        };
        let (larger, smaller) = (
            hands.iter().filter(|hand| hand.len() < dice).map(larger).collect(),
            hands.iter().map(smaller).collect(),
        );
        Self { hands, numbers, larger, smaller, stretches, chances, arch: Arch::new() }
    }

    pub fn full_hands(&self) -> &[Hand] {
        &self.hands[self.larger.len()..]
    }

    /// Its place among [`Lattice::full_hands`].
    pub fn number(&self, full: Hand) -> Option<usize> {
        self.numbers.get(&full)?.checked_sub(self.larger.len())
    }

    /// The value at the start of a turn, from that of each full hand after the last roll.
    pub fn before_rolling(&self, last: &[Arc<Vector>], rerolls: u8) -> Vector {
        let mut value = vec![0.0; last[0].len()];
        let scratch =
            || (vec![Lanes::ZERO; self.hands.len()], vec![[Lanes::ZERO; RUN]; last.len()]);
        value.par_chunks_mut(RUN * LANES).enumerate().with_min_len(6).for_each_init(
            scratch,
            |(cells, runs), (run, value)| {
                let start = run * RUN * LANES;
                for (run, values) in runs.iter_mut().zip(last) {
                    let run: &mut [f32; RUN * LANES] = bytemuck::cast_mut(run);
                    match values[start..].first_chunk() {
                        Some(whole) => *run = *whole,
                        None => run[..value.len()].copy_from_slice(&values[start..]),
                    }
                }
                for (part, value) in value.chunks_mut(LANES).enumerate() {
                    cells[self.larger.len()..]
                        .iter_mut()
                        .zip(&*runs)
                        .for_each(|(cell, run)| *cell = run[part]);
                    for _ in 0..rerolls {
                        self.average(cells);
                        self.take_best(cells);
                    }
                    value.copy_from_slice(&self.mean(&cells[self.larger.len()..])[..value.len()]);
                }
            },
        );
        value
    }

    /// For each number of rerolls left, from 1, and each full hand. A choice is kept from one entry
    /// to the next while it loses no more than `slack`, which makes the lists short.
    pub fn keeps(&self, last: &[Arc<Vector>], rerolls: u8, slack: f32) -> Result<Vec<Vec<Keeps>>> {
        let mut keeps = vec![vec![Keeps::new(); last.len()]; rerolls.into()];
        let mut best = vec![Lanes([0.0; LANES]); self.hands.len()];
        let (mut kept, full) = (best.clone(), self.larger.len());
        for start in (0..last[0].len()).step_by(LANES) {
            Cancel::check_thread()?;
            self.load(&mut best, last, start);
            // Keeping every die ends the rolling, so these stay as they are.
            kept[full..].copy_from_slice(&best[full..]);
            for keeps in &mut keeps {
                self.average(&mut best);
                kept[..full].copy_from_slice(&best[..full]);
                best[full..].copy_from_slice(&kept[full..]);
                self.take_best(&mut best);
                for (hand, keeps) in (full..).zip(keeps) {
                    let loses = |choice: u32, lane: usize| {
                        best[hand].0[lane] - kept[choice as usize].0[lane] > slack
                    };
                    if keeps.last().is_some_and(|&(_, choice)| {
                        !(0..LANES).fold(false, |any, lane| any | loses(choice, lane))
                    }) {
                        continue;
                    }
                    for lane in 0..LANES {
                        if keeps.last().is_none_or(|&(_, choice)| loses(choice, lane)) {
                            keeps.push((
                                (start + lane) as u32,
                                self.best_keep(hand, lane, &kept, &best),
                            ));
                        }
                    }
                }
            }
        }
        keeps.iter_mut().flatten().for_each(Vec::shrink_to_fit);
        Ok(keeps)
    }

    fn best_keep(&self, mut hand: usize, lane: usize, kept: &[Lanes], best: &[Lanes]) -> u32 {
        let value = best[hand].0[lane];
        while kept[hand].0[lane] < value {
            let leads_to_it = |fewer: &&u32| best[**fewer as usize].0[lane] == value;
            hand = *self.smaller[hand]
                .iter()
                .find(leads_to_it)
                .expect("the best value is one of theirs") as usize;
        }
        hand as u32
    }

    fn load(&self, cells: &mut [Lanes], last: &[Arc<Vector>], start: usize) {
        for (cell, values) in cells[self.larger.len()..].iter_mut().zip(last) {
            match values[start..].first_chunk() {
                Some(lanes) => cell.0 = *lanes,
                None => cell.0[..values.len() - start].copy_from_slice(&values[start..]),
            }
        }
    }

    /// Over the full hands. Summing them a few at a time keeps the rounding small.
    fn mean(&self, full: &[Lanes]) -> [f32; LANES] {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                let mut mean = [0.0; LANES];
                for (cells, chances) in full.chunks(48).zip(self.chances.chunks(48)) {
                    let mut part = [0.0; LANES];
                    for (cell, &chance) in cells.iter().zip(chances) {
                        add_scaled(&mut part, chance, &cell.0);
                    }
                    add_scaled(&mut mean, 1.0, &part);
                }
                mean
            },
        )
    }

    fn average(&self, cells: &mut [Lanes]) {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                for (hand, larger) in self.larger.iter().enumerate().rev() {
                    let at = |face: usize| &cells[larger[face] as usize].0;
                    let (a, b, c, d, e, f) = (at(0), at(1), at(2), at(3), at(4), at(5));
                    let mut mean = [0.0; LANES];
                    for lane in 0..LANES {
                        mean[lane] =
                            ((a[lane] + b[lane]) + (c[lane] + d[lane]) + (e[lane] + f[lane]))
                                * (1.0 / 6.0);
                    }
                    cells[hand].0 = mean;
                }
            },
        );
    }

    fn take_best(&self, cells: &mut [Lanes]) {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                for (hands, kinds) in self.stretches.iter().cloned() {
                    match kinds {
                        0 => {}
                        1 => self.take_best_of::<1>(cells, hands),
                        2 => self.take_best_of::<2>(cells, hands),
                        3 => self.take_best_of::<3>(cells, hands),
                        4 => self.take_best_of::<4>(cells, hands),
                        _ => self.take_best_of::<5>(cells, hands),
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn take_best_of<const KINDS: usize>(&self, cells: &mut [Lanes], hands: Range<usize>) {
        for (hand, smaller) in hands.clone().zip(&self.smaller[hands]) {
            let mut best = cells[hand];
            for &fewer in &smaller[..KINDS] {
                let other = &cells[fewer as usize].0;
                (0..LANES).for_each(|lane| best.0[lane] = higher(best.0[lane], other[lane]));
            }
            cells[hand] = best;
        }
    }
}
