//! How a game describes a picture of its board or its map. Like a section, it holds no numbers.

use super::Scale;

/// Columns of a table, each after the name that a legend gives it.
type Parts = &'static [(&'static str, &'static str)];

/// A picture of one of the tables that [`Plugin::sheets`](crate::Plugin::sheets) makes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Diagram {
    pub(crate) caption: &'static str,
    pub(crate) table: &'static str,
    pub(crate) layout: Layout,
    pub(crate) parts: Parts,
    pub(crate) scale: Scale,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    Board,
    /// With the name of the table of roads.
    Map(&'static str),
    /// With the name of the column that numbers the bars.
    Bars(&'static str),
}

impl Diagram {
    /// A board, with each square shaded by the sum of `parts`. The table has a row for each square,
    /// with its `column` and `row` from 1 at the bottom left, and perhaps a short `mark`.
    pub const fn board(caption: &'static str, table: &'static str, parts: Parts) -> Self {
        Self { caption, table, layout: Layout::Board, parts, scale: Scale::Plain }
    }

    /// A map, with a pie of `parts` on each point and an area that goes by their sum. The table has
    /// `point`, and whole numbers `x` and `y` from 0. The table `roads` has `from` and `to`.
    pub const fn map(
        caption: &'static str,
        [table, roads]: [&'static str; 2],
        parts: Parts,
    ) -> Self {
        Self { caption, table, layout: Layout::Map(roads), parts, scale: Scale::Plain }
    }

    /// A stack of `parts` for each row of the table, placed by the whole number in the column `along`.
    pub const fn bars(
        caption: &'static str,
        [table, along]: [&'static str; 2],
        parts: Parts,
    ) -> Self {
        Self { caption, table, layout: Layout::Bars(along), parts, scale: Scale::Plain }
    }

    /// Says that the parts are shares. A pie is then of a whole, and shows what they leave.
    #[must_use]
    pub const fn in_percent(self) -> Self {
        Self { scale: Scale::Percent, ..self }
    }

    pub(crate) fn shows(&self, table: &str) -> bool {
        self.table == table || matches!(self.layout, Layout::Map(roads) if roads == table)
    }
}
