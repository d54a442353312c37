//! Dice rolled together on a table, applied highest first, after any Command rerolls.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::holdings::{Holdings, Vector, add_scaled};
use crate::engine::{Cancel, vectorised};
use crate::games::choppa::effect::Effect;
use crate::games::choppa::position::Position;
use crate::games::choppa::squad::Fate;
use crate::input::RollTable;

/// How many dice gave each of a table's results.
pub(super) type Counts = [u8; 6];

pub(super) fn with(mut counts: Counts, result: usize, change: i8) -> Counts {
    counts[result] = counts[result].wrapping_add_signed(change);
    counts
}

/// A table's results in the order in which they apply, each with its chance and where it takes each entry.
pub(super) struct Transitions(pub Vec<(f32, Vec<u32>)>);

impl Transitions {
    /// Faces are one result if they do the same and nothing comes between them.
    pub fn new(holdings: &Holdings, apply: impl Fn(&mut Position, u8)) -> Self {
        let (mut results, mut idle): (Vec<(f32, Vec<u32>)>, f32) = (Vec::new(), 0.0);
        let unmoved = holdings.moves(|_| {});
        for moves in (1..=6).rev().map(|face| holdings.moves(|p| apply(p, face))) {
            match results.last_mut() {
                _ if moves == unmoved => idle += 1.0,
                Some((faces, last)) if *last == moves => *faces += 1.0,
                _ => results.push((1.0, moves)),
            }
        }
        results.extend((idle > 0.0).then_some((idle, unmoved)));
        Self(results.into_iter().map(|(faces, moves)| (faces / 6.0, moves)).collect())
    }

    /// For a table whose results are all plain words.
    pub fn of_harm(holdings: &Holdings, table: &RollTable<Effect>) -> Self {
        Self::new(holdings, |p, face| p.squad.meet(table.get(face).fate.unwrap_or(Fate::None)))
    }

    /// Every way that this many dice can fall, with its chance.
    fn rolls(&self, dice: u8) -> BTreeMap<Counts, f64> {
        (0..dice).fold(BTreeMap::from([([0; 6], 1.0)]), |fewer, _| {
            let mut more = BTreeMap::new();
            for (counts, chance) in fewer {
                for (result, (of_result, _)) in self.0.iter().enumerate() {
                    *more.entry(with(counts, result, 1)).or_default() +=
                        chance * f64::from(of_result * 6.0).round() / 6.0;
                }
            }
            more
        })
    }
}

pub(super) struct Batch<'a> {
    holdings: &'a Holdings,
    table: &'a Transitions,
    /// The value afterwards, by the Command dice left.
    next: Vec<Arc<Vector>>,
    /// By the dice that may be rerolled, those that have been, and the Command dice left.
    known: HashMap<(Counts, Counts, u8), Arc<Vector>>,
}

impl<'a> Batch<'a> {
    pub fn new(holdings: &'a Holdings, table: &'a Transitions, next: Vec<Arc<Vector>>) -> Self {
        Self { holdings, table, next, known: HashMap::new() }
    }

    /// With this many Command dice to reroll with. A large batch takes seconds, so it stops short
    /// if its thread is cancelled: check for that before keeping what comes of it.
    pub fn roll(&mut self, dice: u8, command: u8) -> Vector {
        let (holdings, rolls) = (self.holdings, self.table.rolls(dice).into_iter().enumerate());
        let rolls = rolls.take_while(|&(done, _)| done == 0 || Cancel::check_thread().is_ok());
        holdings.mix(
            rolls.map(|(_, (counts, chance))| (chance as f32, self.value(counts, [0; 6], command))),
        )
    }

    fn value(&mut self, open: Counts, settled: Counts, command: u8) -> Arc<Vector> {
        if let Some(known) = self.known.get(&(open, settled, command)) {
            return known.clone();
        }
        let (holdings, table) = (self.holdings, self.table);
        let value = if open == [0; 6] {
            let Some(first) = settled.iter().position(|&count| count > 0) else {
                return self.next[usize::from(command)].clone();
            };
            let rest = self.value(open, with(settled, first, -1), command);
            table.0[first].1.iter().map(|&to| rest[to as usize]).collect()
        } else {
            let standing = self.value(
                [0; 6],
                std::array::from_fn(|result| open[result] + settled[result]),
                command,
            );
            if command == 0 {
                return standing;
            }
            let mut best = Vector::clone(&standing);
            for taken in (0..6).filter(|&result| open[result] > 0) {
                let after = |(result, (chance, _)): (usize, &(f32, _))| {
                    (
                        *chance,
                        self.value(with(open, taken, -1), with(settled, result, 1), command - 1),
                    )
                };
                holdings.improve(&mut best, &holdings.mix(table.0.iter().enumerate().map(after)));
            }
            best
        };
        self.known.entry((open, settled, command)).or_insert(Arc::new(value)).clone()
    }
}

/// A batch without rerolls that changes only the squad: the chance of going from each to each.
pub(super) struct Casualties(Vec<SquadChange>);

/// Each squad is given by its first entry in a vector.
struct SquadChange {
    from: usize,
    to: usize,
    chance: f32,
}

impl Casualties {
    pub fn new(holdings: &Holdings, table: &Transitions, dice: u8) -> Self {
        let (rolls, mut chances) = (table.rolls(dice), BTreeMap::new());
        for from in (0..holdings.len()).step_by(holdings.block) {
            for (counts, chance) in &rolls {
                let dice = table
                    .0
                    .iter()
                    .zip(counts)
                    .flat_map(|((_, moves), &count)| std::iter::repeat_n(moves, count.into()));
                *chances
                    .entry((from, dice.fold(from, |at, moves| moves[at] as usize)))
                    .or_insert(0.0) += chance;
            }
        }
        Self(
            chances
                .into_iter()
                .map(|((from, to), chance)| SquadChange { from, to, chance: chance as f32 })
                .collect(),
        )
    }

    pub fn before(&self, holdings: &Holdings, after: &[f32]) -> Vector {
        let mut before = vec![0.0; after.len()];
        vectorised(
            holdings.arch,
            #[inline(always)]
            || {
                for &SquadChange { from, to, chance } in &self.0 {
                    add_scaled(&mut before[from..][..holdings.block], chance, &after[to..]);
                }
            },
        );
        before
    }
}
