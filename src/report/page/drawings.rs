//! A game's board or map with some results on it, for a page that is not a report.

use maud::html;

use super::diagrams::diagrams;
use super::excerpt::{Excerpt, Excerpts, Filter, ROW};
use crate::data::{DataTable, Presentation};

/// As HTML. The tables are those that the game makes for one row of a run.
pub(crate) fn drawings(presentation: Presentation, tables: &[DataTable]) -> String {
    let excerpt = |table: &DataTable| {
        (table.name().into(), Excerpt::read(table, &Filter { variant: None, rows_by: &ROW }))
    };
    let tables = Excerpts(tables.iter().map(excerpt).collect());
    let drawn = html! { @for section in presentation.sections {
        @if let Some(line) = tables.lines(section.main.table).first() { (diagrams(section, &tables, &line.label(&ROW))) }
    } };
    drawn.into_string()
}
