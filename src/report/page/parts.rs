//! The pieces that a page's sections are made of: figures, and tables of the same numbers.

use maud::{Markup, html};

use super::charts;
use super::excerpt::{ExcerptRow, MAX_CHARTS};
use crate::data::{Column, Scale};
use crate::input::grouped;
use crate::report::interval;
use crate::run::DEFAULT_DIFFICULTY;
use crate::stats::Estimate;

/// Beyond these a page would be too long to read or to send, and the CSV has the rest.
pub(super) const MAX_ROWS_IN_CHART: usize = 32;
const MAX_ROWS_IN_TABLE: usize = 200;
/// Shorter text is never wrapped; its table scrolls instead.
const LONG_TEXT: usize = 56;

pub(super) fn section(title: &str, about: &str, body: Markup) -> Markup {
    html! { section { h2 { (title) } @if !about.is_empty() { p.quiet { (about) } } (body) } }
}

pub(super) fn figure(caption: &str, chart: Markup) -> Markup {
    html! { figure { figcaption { (caption) } div role="img" aria-label=(caption) { (chart) } } }
}

pub(super) fn figures(all: impl ExactSizeIterator<Item = Markup>) -> Markup {
    let count = all.len();
    html! { div.figures { @for one in all.take(MAX_CHARTS) { (one) } } (left_out(MAX_CHARTS, count, "charts")) }
}

pub(super) fn left_out(shown: usize, all: usize, what: &str) -> Markup {
    html! { @if all > shown { p.quiet { "These are the first " (shown) " of " (grouped(all as u64)) " " (what) "; the CSV files have the rest." } } }
}

pub(super) fn forest(
    caption: &str,
    rows: impl IntoIterator<Item = (String, Option<Estimate>)>,
    axis: (&str, Scale),
    reference: Option<f64>,
) -> Markup {
    let rows: Vec<_> =
        rows.into_iter().filter_map(|(label, estimate)| Some((label, estimate?))).collect();
    let shown = &rows[..rows.len().min(MAX_ROWS_IN_CHART)];
    html! { @if !rows.is_empty() {
        (figure(caption, html! { (charts::intervals(shown, axis, reference)) (left_out(shown.len(), rows.len(), "rows")) }))
    } }
}

/// Columns that are blank all the way down are left out.
pub(super) fn table(lines: &[ExcerptRow], columns: &[Column]) -> Markup {
    let shown = &lines[..lines.len().min(MAX_ROWS_IN_TABLE)];
    let column = |heading: &str, is_number: bool, cell: &dyn Fn(ExcerptRow) -> Option<String>| {
        (
            heading.to_owned(),
            is_number,
            shown.iter().map(|&line| cell(line).unwrap_or_default()).collect::<Vec<_>>(),
        )
    };
    let ends = |estimate: Estimate, scale: Scale| match scale {
        Scale::Plain => format!("{} to {}", scale.value(estimate.low), scale.value(estimate.high)),
        _ => interval(estimate),
    };
    let columns = columns.iter().flat_map(|kind| match *kind {
        Column::Text(heading, name) => {
            vec![column(heading, false, &|line| Some(in_words(line.text(name)).into()))]
        }
        Column::Count(heading, name) => {
            vec![column(heading, true, &|line| Some(grouped(line.number(name)? as u64)))]
        }
        Column::Number(heading, name, scale) => {
            vec![column(heading, true, &|line| Some(scale.value(line.number(name)?)))]
        }
        Column::Ratio(heading, [count, of], scale) => {
            let ratio = |line: ExcerptRow| {
                Some(line.number(count)? / line.number(of).filter(|&of| of != 0.0)?)
            };
            vec![column(heading, true, &|line| Some(scale.value(ratio(line)?)))]
        }
        Column::Share(heading, name) => {
            let sum = Some(lines.iter().filter_map(|line| line.number(name)).sum::<f64>())
                .filter(|&sum| sum != 0.0);
            vec![column(heading, true, &|line| {
                Some(Scale::Percent.value(line.number(name)? / sum?))
            })]
        }
        Column::Measured(heading, names, scale) => vec![
            column(heading, true, &|line| Some(scale.value(line.number(names[0])?))),
            column("95% interval", true, &|line| Some(ends(line.estimate(names)?, scale))),
        ],
    });
    let columns: Vec<_> =
        columns.filter(|(.., cells)| cells.iter().any(|cell| !cell.is_empty())).collect();
    html! { @if !columns.is_empty() {
        div.table tabindex="0" {
            table {
                thead { tr { @for (heading, is_number, _) in &columns { th.number[*is_number] scope="col" { (heading) } } } }
                tbody { @for row in 0..shown.len() { tr { @for (_, is_number, cells) in &columns { td.number[*is_number].long[cells[row].len() > LONG_TEXT] { (cells[row]) } } } } }
            }
            (left_out(shown.len(), lines.len(), "rows"))
        }
    } }
}

fn in_words(text: &str) -> &str {
    match text {
        "true" => "yes",
        "false" => "no",
        _ => text,
    }
}

pub(super) fn folded(summary: &str, body: Markup) -> Markup {
    html! { @if !body.0.is_empty() { details { summary { (summary) } (body) } } }
}

/// Shows the default difficulty's part, or else the first, and folds the others away.
pub(super) fn one_open<'a>(
    mut groups: Vec<(String, Vec<ExcerptRow<'a>>)>,
    make: impl Fn((String, Vec<ExcerptRow<'a>>)) -> (String, Markup),
) -> Markup {
    let usual = groups
        .iter()
        .position(|(_, lines)| lines[0].text("difficulty") == DEFAULT_DIFFICULTY)
        .unwrap_or(0);
    groups[..=usual].rotate_right(1);
    let count = groups[0].1[0].rows_in_file().max(groups.len());
    html! {
        @for (place, (label, body)) in groups.into_iter().take(MAX_CHARTS).map(make).enumerate() {
            @if place == 0 { (body) } @else { (folded(&format!("The same for {label}"), body)) }
        }
        (left_out(MAX_CHARTS, count, "rows"))
    }
}
