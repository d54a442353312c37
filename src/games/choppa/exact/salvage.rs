//! Salvage dice, and Command dice spent as more of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::batch::{Batch, Transitions};
use super::holdings::{Holdings, Vector};
use crate::engine::vectorised;

const LANES: usize = 24;

pub(super) struct Salvage {
    table: Transitions,
    may_reroll: bool,
    /// Where there are no rerolls and the order of the finds makes no difference.
    one_die: Option<Matrix>,
}

/// The chance of going from each entry to each. Neighbours mostly move alike, so a few rows at a
/// time are the sum of a few stretches of the vector, each times one of a few patterns of chances.
struct Matrix {
    /// For each stretch, its end and its pattern.
    bands: Vec<Vec<(u32, u32)>>,
    patterns: Vec<[f32; LANES]>,
}

impl Salvage {
    pub fn new(holdings: &Holdings, table: Transitions, may_reroll: bool) -> Self {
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
        Self { one_die: is_simple.then(|| Matrix::new(&table, holdings.len())), table, may_reroll }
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
        let mut with_one_die: Option<Arc<Vector>> = None;
        for (command, mut best) in (0..).zip(marches) {
            holdings.mark_wiped_out(&mut best);
            match &with_one_die {
                _ if command == 0 => {}
                Some(searched) => holdings.improve(&mut best, searched),
                None => holdings.improve(&mut best, &self.roll(holdings, 1, &searches)),
            }
            let best = Arc::new(best);
            let Some(matrix) = &self.one_die else {
                searches.push(best);
                give(command, self.roll(holdings, dice - command, &searches).into());
                continue;
            };
            let rolled = (0..dice - command).fold(best, |after, die| {
                let before = Arc::new(matrix.times(holdings, &after));
                if die == 0 {
                    with_one_die = Some(before.clone());
                }
                before
            });
            give(command, rolled);
        }
    }

    /// `after` is by the Command dice left, up to those in hand.
    fn roll(&self, holdings: &Holdings, dice: u8, after: &[Arc<Vector>]) -> Vector {
        let usable = if self.may_reroll { after } else { &after[after.len() - 1..] };
        Batch::new(holdings, &self.table, usable.to_vec()).roll(dice, usable.len() as u8 - 1)
    }
}

impl Matrix {
    fn new(table: &Transitions, rows: usize) -> Self {
        let mut numbers = BTreeMap::new();
        let mut patterns = Vec::new();
        let bands = (0..rows).step_by(LANES).map(|first| {
            let mut stretches = BTreeMap::<usize, [f32; LANES]>::new();
            for (chance, moves) in &table.0 {
                for (lane, &to) in moves[first..].iter().take(LANES).enumerate() {
                    stretches.entry(LANES + to as usize - lane).or_insert([0.0; LANES])[lane] +=
                        chance;
                }
            }
            let numbered = stretches.into_iter().map(|(end, pattern)| {
                let number = numbers.entry(pattern.map(f32::to_bits)).or_insert_with(|| {
                    patterns.push(pattern);
                    patterns.len() as u32 - 1
                });
                (end as u32, *number)
            });
            numbered.collect()
        });
        Self { bands: bands.collect(), patterns }
    }

    fn times(&self, holdings: &Holdings, after: &[f32]) -> Vector {
        let (mut before, mut spare) = (Vector::with_capacity(after.len() + LANES), [0.0; LANES]);
        vectorised(
            holdings.arch,
            #[inline(always)]
            || {
                for stretches in &self.bands {
                    let mut sum = [0.0; LANES];
                    for &(end, pattern) in stretches {
                        let values = match after.get(..end as usize).and_then(<[f32]>::last_chunk) {
                            Some(values) => values,
                            None => at_edge(after, end as usize, &mut spare),
                        };
                        let chances = &self.patterns[pattern as usize];
                        (0..LANES).for_each(|lane| sum[lane] += chances[lane] * values[lane]);
                    }
                    before.extend_from_slice(&sum);
                }
            },
        );
        before.truncate(after.len());
        before
    }
}

/// The values from `LANES` before `end`, with zeros beyond either end of the vector.
#[cold]
fn at_edge<'a>(values: &[f32], end: usize, scratch: &'a mut [f32; LANES]) -> &'a [f32; LANES] {
    *scratch = std::array::from_fn(|lane| {
        values.get((end + lane).wrapping_sub(LANES)).map_or(0.0, |&value| value)
    });
    scratch
}
