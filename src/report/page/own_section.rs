//! Draws a section that a game has described.

use std::cmp::Ordering;

use maud::{Markup, html};

use super::diagrams::diagrams;
use super::excerpt::{ExcerptRow, Excerpts, ROW, grouped_by};
use super::parts::{folded, forest, one_open, section, table};
use crate::data::{Chart, Listing, Order, Scale, Section};

pub(super) fn own_section(own: &Section, tables: &Excerpts, lines: &[ExcerptRow]) -> Markup {
    let of_row = |(label, mut main): (String, Vec<ExcerptRow>)| {
        sort(&mut main, own.main.order);
        let listed = |listing: &Listing| {
            let mut lines = tables.lines(listing.table);
            lines.retain(|line| line.label(&ROW) == label);
            sort(&mut lines, listing.order);
            table(&lines, listing.columns)
        };
        let body = html! {
            div.figures { @for one in own.charts { (chart(one, &label, &main)) } (diagrams(own, tables, &label)) }
            @if !own.diagrams.is_empty() || own.charts.is_empty() { p.quiet { "These are for " (label) "." } }
            (table(&main, own.main.columns))
            @for (title, listing) in own.folded { (folded(title, listed(listing))) }
        };
        (label, body)
    };
    section(own.title, own.about, one_open(grouped_by(lines, &ROW), of_row))
}

fn chart(chart: &Chart, row: &str, lines: &[ExcerptRow]) -> Markup {
    let dots = lines.iter().map(|line| (line.label(&[chart.label]), line.estimate(chart.estimate)));
    let zero = (chart.scale == Scale::Points).then_some(0.0);
    forest(&format!("{}: {row}", chart.caption), dots, (chart.axis, chart.scale), zero)
}

fn sort(lines: &mut [ExcerptRow], order: &[Order]) {
    let key = |line: &ExcerptRow, by: &Order| match *by {
        Order::Ascending(column) => line.number(column).unwrap_or_default(),
        Order::Descending(column) => -line.number(column).unwrap_or_default(),
    };
    lines.sort_by(|a, b| {
        order
            .iter()
            .fold(Ordering::Equal, |so_far, by| so_far.then(key(a, by).total_cmp(&key(b, by))))
    });
}
