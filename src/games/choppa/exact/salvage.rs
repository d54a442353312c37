//! Salvage dice, and Command dice spent as more of them.

use crate::games::choppa::vectorised::vectorised;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::batch::{Batch, Table};
use super::holdings::{Holdings, Vector};

/// A stripe runs on across this many entries that it does not change.
const LONGEST_GAP: usize = 24;

pub(super) struct Salvage {
    table: Table,
    may_reroll: bool,
    /// One die as a matrix, where there are no rerolls and the order of the finds makes no difference.
    stripes: Option<Vec<Stripe>>,
}

/// A stretch of one of the matrix's diagonals.
struct Stripe {
    start: usize,
    source: usize,
    chances: Vec<f32>,
}

impl Salvage {
    pub fn new(holdings: &Holdings, table: Table, may_reroll: bool) -> Self {
        // Entries for a squad that is wiped out are the same to the solver if their values are.
        let mut labels: Vector = (0..holdings.len()).map(|index| -1e6 - index as f32).collect();
        holdings.mark_wiped_out(&mut labels);
        let after = |first: &[u32], second: &[u32], from: usize| {
            labels[second[first[from] as usize] as usize]
        };
        let commute = |a: &[u32], b: &[u32]| {
            (0..holdings.len()).all(|from| after(a, b, from) == after(b, a, from))
        };
        let is_simple =
            !may_reroll && table.0.iter().all(|(_, a)| table.0.iter().all(|(_, b)| commute(a, b)));
        Self { stripes: is_simple.then(|| stripes(&table)), table, may_reroll }
    }

    /// Takes the value before the march for each number of Command dice. Gives it after the last
    /// roll, for hands in which the rest of as many dice as the most Command dice are Salvage dice.
    pub fn before(
        &self,
        holdings: &Holdings,
        marches: impl ExactSizeIterator<Item = Vector>,
        mut give: impl FnMut(u8, Arc<Vector>),
    ) {
        let (dice, mut searches) = (marches.len() as u8 - 1, Vec::<Arc<Vector>>::new());
        for (command, mut best) in (0..).zip(marches) {
            holdings.mark_wiped_out(&mut best);
            if command > 0 {
                holdings.improve(&mut best, &self.roll(holdings, 1, &searches));
            }
            searches.push(Arc::new(best));
            give(command, self.roll(holdings, dice - command, &searches));
        }
    }

    /// `after` is by the Command dice left, up to those in hand.
    fn roll(&self, holdings: &Holdings, dice: u8, after: &[Arc<Vector>]) -> Arc<Vector> {
        let usable = if self.may_reroll { after } else { &after[after.len() - 1..] };
        match &self.stripes {
            Some(stripes) => (0..dice)
                .fold(usable[0].clone(), |value, _| Arc::new(one_die(holdings, stripes, &value))),
            None => Arc::new(
                Batch::new(holdings, &self.table, usable.to_vec())
                    .roll(dice, usable.len() as u8 - 1),
            ),
        }
    }
}

fn one_die(holdings: &Holdings, stripes: &[Stripe], after: &[f32]) -> Vector {
    let mut before = vec![0.0; after.len()];
    vectorised(
        holdings.arch,
        #[inline(always)]
        || {
            for Stripe { start, source, chances } in stripes {
                let parts = chances.iter().zip(&after[*source..]);
                before[*start..]
                    .iter_mut()
                    .zip(parts)
                    .for_each(|(sum, (chance, value))| *sum += chance * value);
            }
        },
    );
    before
}

fn stripes(table: &Table) -> Vec<Stripe> {
    let mut diagonals = BTreeMap::<(isize, usize), f32>::new();
    for (chance, moves) in &table.0 {
        for (from, &to) in moves.iter().enumerate() {
            *diagonals.entry((to as isize - from as isize, from)).or_default() += chance;
        }
    }
    let mut stripes: Vec<Stripe> = Vec::new();
    for ((offset, from), chance) in diagonals {
        let continues = |last: &&mut Stripe| {
            last.source as isize - last.start as isize == offset
                && from <= last.start + last.chances.len() + LONGEST_GAP
        };
        match stripes.last_mut().filter(continues) {
            Some(last) => {
                last.chances.resize(from - last.start, 0.0);
                last.chances.push(chance);
            }
            None => stripes.push(Stripe {
                start: from,
                source: from.wrapping_add_signed(offset),
                chances: vec![chance],
            }),
        }
    }
    stripes
}
