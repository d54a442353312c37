//! How a game describes the sections that it adds to a report. They name tables and columns, and
//! hold no numbers.

use super::{DataTable, Diagram, Scale};

/// A section of `report.html`. It is drawn once for each policy and difficulty of a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Section {
    pub(crate) title: &'static str,
    pub(crate) about: &'static str,
    pub(crate) main: Listing,
    pub(crate) charts: &'static [Chart],
    pub(crate) diagrams: &'static [Diagram],
    pub(crate) folded: &'static [(&'static str, Listing)],
}

impl Section {
    /// A section that shows `main`. It is left out if a run has no such table.
    pub const fn new(title: &'static str, main: Listing) -> Self {
        Self { title, about: "", main, charts: &[], diagrams: &[], folded: &[] }
    }

    /// Adds a sentence under the title.
    #[must_use]
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Adds charts of the main listing's table.
    #[must_use]
    pub const fn charts(self, charts: &'static [Chart]) -> Self {
        Self { charts, ..self }
    }

    /// Adds pictures of the board or the map. A brief report shows them too.
    #[must_use]
    pub const fn diagrams(self, diagrams: &'static [Diagram]) -> Self {
        Self { diagrams, ..self }
    }

    /// Adds more listings, each hidden under its title until the reader opens it.
    #[must_use]
    pub const fn folded(self, folded: &'static [(&'static str, Listing)]) -> Self {
        Self { folded, ..self }
    }

    pub(crate) fn shows(&self, table: &str) -> bool {
        self.main.table == table
            || self.diagrams.iter().any(|diagram| diagram.shows(table))
            || self.folded.iter().any(|(_, listing)| listing.table == table)
    }
}

/// Some columns of one of the tables that [`Plugin::sheets`](crate::Plugin::sheets) makes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Listing {
    pub(crate) table: &'static str,
    pub(crate) columns: &'static [Column<'static>],
    pub(crate) order: &'static [Order],
}

impl Listing {
    /// The rows of the table with this name, in the table's own order.
    pub const fn new(table: &'static str, columns: &'static [Column<'static>]) -> Self {
        Self { table, columns, order: &[] }
    }

    /// Sorts the rows by the first of these, and breaks ties by the next.
    #[must_use]
    pub const fn sorted_by(self, order: &'static [Order]) -> Self {
        Self { order, ..self }
    }
}

/// A column of numbers to sort by. A blank counts as 0.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Order {
    /// The smallest comes first.
    Ascending(&'static str),
    /// The largest comes first.
    Descending(&'static str),
}

/// A column on a page: its heading there, and then its name in the table. One that is blank all
/// the way down is left out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Column<'a> {
    /// Text, or `yes` and `no` for a flag.
    Text(&'a str, &'a str),
    /// A whole number that is not negative.
    Count(&'a str, &'a str),
    /// Any other number.
    Number(&'a str, &'a str, Scale),
    /// One column divided by another, which turns a total into a mean or a share.
    Ratio(&'a str, [&'a str; 2], Scale),
    /// A column as a share of its sum over all the rows.
    Share(&'a str, &'a str),
    /// The three columns of a value and of the low and high ends of its 95% interval.
    Measured(&'a str, [&'a str; 3], Scale),
}

/// A chart with a labelled dot for each row of a table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Chart {
    pub(crate) caption: &'static str,
    pub(crate) label: &'static str,
    /// The columns of the value and of the ends of its interval.
    pub(crate) estimate: [&'static str; 3],
    pub(crate) scale: Scale,
    pub(crate) axis: &'static str,
}

impl Chart {
    /// `label` and `value` are the names of columns.
    pub const fn new(
        caption: &'static str,
        label: &'static str,
        value: &'static str,
        scale: Scale,
    ) -> Self {
        Self { caption, label, estimate: [value; 3], scale, axis: value }
    }

    /// Draws a line through each dot, between the numbers in these two columns.
    #[must_use]
    pub const fn interval(self, low: &'static str, high: &'static str) -> Self {
        Self { estimate: [self.estimate[0], low, high], ..self }
    }

    /// Names the axis. The default is the name of the value's column.
    #[must_use]
    pub const fn axis(self, axis: &'static str) -> Self {
        Self { axis, ..self }
    }
}

/// What a game adds to a result's page and text.
#[derive(Clone, Copy)]
pub(crate) struct Presentation {
    pub sections: &'static [Section],
    pub summary: Option<fn(&str, &[DataTable]) -> String>,
    pub highlights: fn(&[DataTable]) -> Vec<String>,
}

impl Presentation {
    pub const NONE: Self = Self { sections: &[], summary: None, highlights: |_| Vec::new() };
}
