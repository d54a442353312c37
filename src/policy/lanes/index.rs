//! Finding each lane's cell in one of a policy's look-up tables.

use super::decider::Positions;
use crate::engine::lanes::{ByteTable, LANES, Mask};
use crate::policy::memo::{Dimension, Memo};
use crate::policy::variable::Reader;
use crate::policy::{Scripted, Variable};

/// The sum that [`Memo::position_index`] makes, in a form that works on columns.
pub(super) struct LaneIndex<'a, G: Scripted> {
    pub memo: &'a Memo<G>,
    groups: Vec<Group>,
    /// Whether it reads a variable that has no column, and so must be worked out lane by lane.
    is_by_lane: bool,
}

/// Dimensions whose share of the index, divided by `stride`, fits one byte.
struct Group {
    stride: u32,
    terms: Vec<(Source, ByteTable)>,
}

enum Source {
    Byte(usize),
    Variable(usize),
}

impl<'a, G: Scripted> LaneIndex<'a, G> {
    /// `in_columns` names the variables that have a column though they are not bytes of the view.
    pub fn new(memo: &'a Memo<G>, variables: &[Variable<G>], in_columns: &[&str]) -> Self {
        let mut index = Self { memo, groups: Vec::new(), is_by_lane: false };
        for dimension in memo.dimensions() {
            let variable = &variables[dimension.variable];
            let place = in_columns.iter().position(|name| *name == variable.name);
            match (&variable.reader, place, &variable.range) {
                (Reader::Byte(at, _), ..) => index.add(Source::Byte(*at), 0, dimension),
                (_, Some(place), Some(range)) => {
                    index.add(Source::Variable(place), *range.start() as usize, dimension);
                }
                _ => index.is_by_lane = true,
            }
        }
        index
    }

    /// `min` is the value of the source that the dimension's first class is for.
    fn add(&mut self, source: Source, min: usize, dimension: &Dimension) {
        let span = dimension.stride * dimension.class_count;
        if self.groups.last().is_none_or(|group| span > 256 * group.stride as usize) {
            self.groups.push(Group { stride: dimension.stride as u32, terms: Vec::new() });
        }
        let group = self.groups.last_mut().expect("there is one by now");
        let scale = dimension.stride / group.stride as usize;
        let classes = std::iter::repeat_n(&0, min).chain(&dimension.classes).take(256);
        group.terms.push((source, ByteTable::new(classes.map(|class| (class * scale) as u8))));
    }

    /// Whether all lanes share one cell.
    pub fn is_constant(&self) -> bool {
        self.memo.dimensions().is_empty() && !self.memo.has_situations()
    }

    #[inline(always)]
    pub fn find<P: Positions<G>>(
        &self,
        (game, positions): (&G, &P),
        (decision, lanes): (G::Decision, &Mask<P::Simd>),
        cells: &mut [u32; LANES],
    ) {
        if self.is_by_lane {
            for lane in lanes.lanes() {
                let state = positions.state(lane, decision);
                cells[lane] = self.memo.position_index(game, game.view(&state, 0)) as u32;
            }
            return;
        }
        if self.memo.has_situations() {
            positions.situations(decision, cells);
        }
        for Group { stride, terms } in &self.groups {
            let mut sum = lanes.times(0);
            for (source, table) in terms {
                sum += table.get(match *source {
                    Source::Byte(at) => *positions.byte(at),
                    Source::Variable(place) => positions.variable(place),
                });
            }
            // Nothing comes before a group whose stride is 1.
            for (lane, cell) in cells.iter_mut().enumerate() {
                let share = u32::from(sum[lane]);
                *cell = if *stride == 1 { share } else { *cell + share * stride };
            }
        }
    }
}
