//! What a ranking remembers: its best option in each situation that the game can name.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cell::Cell;
use super::expr::Expr;
use super::memo::Memo;
use super::variable::ReadPosition;
use super::vocabulary::context::DecisionContext;
use super::{DecisionKind, Scripted, Vocabulary};
use crate::engine::Game;

/// How many distinct best options are remembered. Any further ones are worked out each time.
const MAX_OPTIONS: usize = 250;

type Slots = Box<[AtomicU64]>;

pub(super) struct Winners<G: Game> {
    /// By the number of the situation, a place in `options`.
    pub by_number: Memo<G>,
    /// Where there are too many situations to number: how to read a key, and the latest key that
    /// came to each slot, with [`Cell::number`] in the byte below it.
    by_key: Option<(ReadPosition<G, u64>, Slots)>,
    options: Box<[OnceLock<G::Choice>]>,
}

/// There are a power of two of `slots`.
#[inline(always)]
fn slot_of(key: u64, slots: &[AtomicU64]) -> &AtomicU64 {
    &slots[((key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize) & (slots.len() - 1)]
}

impl<G: Game> Winners<G> {
    pub fn new(
        expressions: [&Expr; 2],
        kind: &DecisionKind<G>,
        vocabulary: &Vocabulary<G>,
    ) -> Self {
        let read = || {
            expressions
                .iter()
                .flat_map(|all| all.variables())
                .map(|index| &vocabulary.variables[index])
        };
        let is_numbered = kind.determined.is_empty()
            || read().all(|variable| {
                !variable.is_of_option() || kind.determined.contains(&variable.name)
            });
        let situations = kind.situations.filter(|_| is_numbered);
        let by_number = situations.and_then(|all| Memo::by_situation(expressions, vocabulary, all));
        let key = kind.key.filter(|(_, names)| {
            by_number.is_none() && read().all(|variable| names.contains(&variable.name))
        });
        let by_key = key.map(|(read, _)| (read, bytemuck::zeroed_slice_box(vocabulary.max_cells)));
        let options = if by_number.is_some() || by_key.is_some() { MAX_OPTIONS } else { 0 };
        let options = (0..options).map(|_| OnceLock::new()).collect();
        Self { by_number: by_number.unwrap_or_else(Memo::none), by_key, options }
    }
}

impl<G: Scripted> Winners<G> {
    /// What was remembered of this situation, if anything: the best option, or that none passes.
    #[inline(always)]
    pub fn recall(&self, game: &G, view: G::View<'_>) -> Option<Option<G::Choice>> {
        let place = match &self.by_key {
            None => {
                Cell(self.by_number.recall(self.by_number.position_index(game, view))?[0]).index()
            }
            Some((read, slots)) => {
                let key = read(game, view);
                let slot = slot_of(key, slots).load(Relaxed);
                usize::from(slot as u8).checked_sub(1).filter(|_| slot >> 8 == key)?
            }
        };
        self.options.get(place).map_or(Some(None), |option| option.get().copied().map(Some))
    }

    pub fn remember(&self, context: DecisionContext<G>, winner: Option<G::Choice>) {
        let cell_of = |winner| {
            let place =
                self.options.iter().position(|known| *known.get_or_init(|| winner) == winner)?;
            Some(Cell::new(place, (context.vocabulary.as_amounts)(winner)))
        };
        let Some(cell) = winner.map_or(Some(Cell::NOTHING), cell_of) else { return };
        let DecisionContext { game, view, .. } = context;
        match &self.by_key {
            None => self.by_number.remember(self.by_number.position_index(game, view), [cell.0]),
            Some((read, slots)) => {
                let key = read(game, view);
                slot_of(key, slots).store(key << 8 | u64::from(cell.number()), Relaxed);
            }
        }
    }
}
