//! A table of the results of some expressions, indexed by the variables that they read.
//!
//! Values of a variable that the expressions cannot tell apart share an index: `squad < 5` needs
//! two cells, however large the squad. A cell is filled when a game first reaches it, so the
//! table costs only what play visits. Threads that race to fill one write the same result.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::expr::{Expr, Number};
use super::variable::{ReadOption, ReadOptions, ReadPosition, Reader, Variable};
use super::vocabulary::{MAX_CELLS, Situations};
use super::{Scripted, Vocabulary};
use crate::engine::Game;

const MAX_VALUES: usize = 2048;

pub(super) const MAX_OPTIONS_AT_ONCE: usize = 48;

/// The mark of a word not yet filled. No word of a result may be this.
const UNKNOWN: u64 = 0;

/// Each cell holds `WORDS` words.
pub(super) struct Memo<G: Game, const WORDS: usize = 1> {
    situation: Option<ReadPosition<G, usize>>,
    bytes: Vec<ByteAxis>,
    position: Vec<Axis<ReadPosition<G, i32>>>,
    option: Vec<Axis<ReadOption<G, i32>>>,
    options: Vec<Axis<ReadOptions<G>>>,
    numbered: Vec<Axis<usize>>,
    option_numbered: Vec<Axis<usize>>,
    /// The variables that the index depends on, with the smallest stride first.
    dimensions: Vec<Dimension>,
    /// Empty if the expressions do not fit a table, so that they are worked out every time.
    cells: Box<[[AtomicU64; WORDS]]>,
}

pub(super) struct Dimension {
    pub variable: usize,
    /// The class of each value, from the lowest up. It adds `stride` times that to a cell's index.
    pub classes: Vec<usize>,
    pub class_count: usize,
    pub stride: usize,
}

struct Axis<Read> {
    read: Read,
    min: i32,
    /// What each value, from `min` up, adds to a cell's index.
    offsets: Box<[u32]>,
}

struct ByteAxis {
    at: usize,
    /// What each value of the byte adds to a cell's index.
    offsets: [u32; 256],
}

impl<Read> Axis<Read> {
    /// A value outside the declared range points beyond the cells, and so is never remembered.
    #[inline]
    fn offset(&self, value: i32) -> usize {
        let index = value.wrapping_sub(self.min) as u32 as usize;
        self.offsets.get(index).map_or(MAX_CELLS, |&offset| offset as usize)
    }
}

impl<G: Game, const WORDS: usize> Memo<G, WORDS> {
    /// A table with no cells, in which every look-up misses.
    pub fn none() -> Self {
        Self {
            situation: None,
            bytes: Vec::new(),
            position: Vec::new(),
            option: Vec::new(),
            options: Vec::new(),
            numbered: Vec::new(),
            option_numbered: Vec::new(),
            dimensions: Vec::new(),
            cells: Box::default(),
        }
    }

    /// `None` if the expressions read a real number, or would need too many cells.
    pub fn new<'a>(
        expressions: impl IntoIterator<Item = &'a Expr>,
        vocabulary: &Vocabulary<G>,
    ) -> Option<Self> {
        Self::build(expressions, vocabulary, None)
    }

    /// As [`Memo::new`], but indexed by the game's situation number in place of the variables of
    /// options.
    pub fn by_situation<'a>(
        expressions: impl IntoIterator<Item = &'a Expr>,
        vocabulary: &Vocabulary<G>,
        situations: Situations<G>,
    ) -> Option<Self> {
        Self::build(expressions, vocabulary, Some(situations))
    }

    fn build<'a>(
        expressions: impl IntoIterator<Item = &'a Expr>,
        vocabulary: &Vocabulary<G>,
        situations: Option<Situations<G>>,
    ) -> Option<Self> {
        let (variables, max_cells, mut parts) =
            (&vocabulary.variables, vocabulary.max_cells, Vec::new());
        expressions.into_iter().for_each(|expr| expr.collect_single_variable_parts(&mut parts));
        parts.retain(|&(variable, _)| situations.is_none() || !variables[variable].is_of_option());
        parts.sort_by_key(|&(variable, _)| variable);

        let mut memo = Self { situation: situations.map(|(_, read)| read), ..Self::none() };
        let mut cells =
            Some(situations.map_or(1, |(count, _)| count)).filter(|&n| n <= max_cells)?;
        for parts in parts.chunk_by(|a, b| a.0 == b.0) {
            let variable = &variables[parts[0].0];
            let classes = classes(variable, parts)?;
            let class_count = classes.iter().max()? + 1;
            let min = *variable.range.as_ref()?.start();
            let offsets: Box<[u32]> = classes.iter().map(|class| (class * cells) as u32).collect();
            match variable.reader {
                _ if class_count * cells > max_cells => return None,
                _ if class_count == 1 && matches!(variable.reader, Reader::Byte(..)) => continue,
                Reader::Byte(at, _) => {
                    let offset =
                        |byte: usize| offsets.get(byte).copied().unwrap_or(MAX_CELLS as u32);
                    memo.bytes.push(ByteAxis { at, offsets: std::array::from_fn(offset) });
                }
                Reader::Whole(read) => memo.position.push(Axis { read, min, offsets }),
                Reader::OptionWhole(read) => memo.option.push(Axis { read, min, offsets }),
                Reader::Options(read) => memo.options.push(Axis { read, min, offsets }),
                Reader::Numbered(read) => memo.numbered.push(Axis { read, min, offsets }),
                Reader::OptionNumbered(read) => {
                    memo.option_numbered.push(Axis { read, min, offsets })
                }
                Reader::Real(_) | Reader::OptionReal(_) => return None,
            }
            if class_count > 1 {
                memo.dimensions.push(Dimension {
                    variable: parts[0].0,
                    classes,
                    class_count,
                    stride: cells,
                });
            }
            cells *= class_count;
        }
        memo.cells = bytemuck::zeroed_slice_box(cells);
        Some(memo)
    }

    pub fn dimensions(&self) -> &[Dimension] {
        &self.dimensions
    }

    pub fn has_situations(&self) -> bool {
        self.situation.is_some()
    }

    #[inline(always)]
    pub fn cells(&self) -> &[[AtomicU64; WORDS]] {
        &self.cells
    }

    #[inline(always)]
    pub fn position_index(&self, game: &G, view: G::View<'_>) -> usize
    where
        G: Scripted,
    {
        let (mut start, bytes) =
            (self.situation.map_or(0, |read| read(game, view)), G::bytes(view));
        for axis in self.bytes.iter().filter(|_| !bytes.is_empty()) {
            start += axis.offsets[usize::from(bytes[axis.at])] as usize;
        }
        for axis in self.numbered.iter().filter(|_| G::HAS_NUMBERED_VARIABLES) {
            start += axis.offset(game.numbered_variable(axis.read, view, None));
        }
        self.position.iter().fold(start, |index, axis| index + axis.offset((axis.read)(game, view)))
    }

    /// The index of each option's cell.
    #[inline(always)]
    pub fn option_indices(
        &self,
        game: &G,
        view: G::View<'_>,
        options: &[G::Choice],
    ) -> [u32; MAX_OPTIONS_AT_ONCE]
    where
        G: Scripted,
    {
        let mut indices = [self.position_index(game, view) as u32; MAX_OPTIONS_AT_ONCE];
        for axis in &self.option {
            for (index, &option) in indices.iter_mut().zip(options) {
                *index += axis.offset((axis.read)(game, view, option)) as u32;
            }
        }
        for axis in self.option_numbered.iter().filter(|_| G::HAS_NUMBERED_VARIABLES) {
            for (index, &option) in indices.iter_mut().zip(options) {
                *index += axis.offset(game.numbered_variable(axis.read, view, Some(option))) as u32;
            }
        }
        for axis in &self.options {
            let values = &mut [0; MAX_OPTIONS_AT_ONCE][..options.len()];
            (axis.read)(game, view, options, values);
            for (index, &mut value) in indices.iter_mut().zip(values) {
                *index += axis.offset(value) as u32;
            }
        }
        indices
    }

    #[inline(always)]
    pub fn recall(&self, index: usize) -> Option<[u64; WORDS]> {
        let result = self.cells.get(index)?.each_ref().map(|word| word.load(Relaxed));
        result.iter().all(|&word| word != UNKNOWN).then_some(result)
    }

    #[inline]
    pub fn remember(&self, index: usize, result: [u64; WORDS]) {
        debug_assert!(!result.contains(&UNKNOWN));
        if let Some(cell) = self.cells.get(index) {
            cell.iter().zip(result).for_each(|(word, result)| word.store(result, Relaxed));
        }
    }
}

/// Groups the values of `variable` into classes on which all `parts` give the same results, and
/// gives each value's class.
fn classes<G: Game>(variable: &Variable<G>, parts: &[(usize, &Expr)]) -> Option<Vec<usize>> {
    let values: Vec<i32> = match &variable.reader {
        Reader::Byte(_, values) => values.clone(),
        _ => variable.range.clone().filter(|range| range.size_hint().0 <= MAX_VALUES)?.collect(),
    };
    let mut seen = HashMap::new();
    let class_of = |raw: i32| {
        let value = |_| variable.scaled(raw);
        let results: Vec<Option<[u64; 2]>> =
            parts.iter().map(|(_, part)| part.value(&value).ok().map(Number::to_bits)).collect();
        let next_class = seen.len();
        *seen.entry(results).or_insert(next_class)
    };
    Some(values.into_iter().map(class_of).collect())
}
