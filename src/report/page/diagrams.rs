//! Draws the boards and maps that a game has described.

use std::f64::consts::TAU;

use maud::{Markup, html};
use plotters::style::{Color, RGBColor};

use super::canvas::{COLOURS, FAINT, contrasting, viridis};
use super::charts::{legend, stacks};
use super::excerpt::{ExcerptRow, Excerpts, ROW};
use super::fluid::paint;
use super::labels::shortened_apart;
use super::parts::figure;
use crate::data::{Diagram, Layout, Scale, Section};

/// In pixels: the side of a board, the room for its edge, and a map's points and their spacing.
const BOARD_SIDE: f64 = 312.0;
const EDGE: f64 = 20.0;
const RADIUS: f64 = 20.0;
const POINT_WIDTH: f64 = 62.0;
const HALF_ROW: f64 = 44.0;

/// A section's diagrams for the row of the run that has this label.
pub(super) fn diagrams(section: &Section, tables: &Excerpts, row: &str) -> Markup {
    let lines = |table: &str| -> Vec<_> {
        tables.lines(table).into_iter().filter(|line| line.label(&ROW) == row).collect()
    };
    let draw = |diagram: &Diagram| {
        let places = Some(lines(diagram.table)).filter(|lines| !lines.is_empty())?;
        Some(match diagram.layout {
            Layout::Board => {
                html! { div.board { (figure(diagram.caption, board(diagram, &places))) } }
            }
            Layout::Map(roads) => {
                html! { div.map { (figure(diagram.caption, map(diagram, &places, &lines(roads)))) } }
            }
            Layout::Bars(along) => {
                let heights: Vec<_> =
                    places.iter().map(|line| (amount(line, along), parts(diagram, line))).collect();
                let names: Vec<_> = diagram.parts.iter().map(|(name, _)| *name).collect();
                figure(diagram.caption, stacks(&heights, &names, (along, diagram.scale)))
            }
        })
    };
    html! { @for drawn in section.diagrams.iter().filter_map(draw) { (drawn) } }
}

fn amount(line: &ExcerptRow, column: &str) -> f64 {
    line.number(column).unwrap_or_default()
}

fn parts(diagram: &Diagram, line: &ExcerptRow) -> Vec<f64> {
    diagram.parts.iter().map(|(_, column)| amount(line, column)).collect()
}

fn most(lines: &[ExcerptRow], value: impl Fn(&ExcerptRow) -> f64) -> f64 {
    lines.iter().map(value).fold(0.0, f64::max)
}

fn fill(colour: RGBColor) -> String {
    paint(colour.to_backend_color())
}

/// Shades go by the square root, so that a few crowded squares do not hide the rest.
fn board(diagram: &Diagram, squares: &[ExcerptRow]) -> Markup {
    let value = |square: &ExcerptRow| parts(diagram, square).iter().sum::<f64>();
    let [columns, rows] =
        ["column", "row"].map(|along| most(squares, |square| amount(square, along)).max(1.0));
    let (side, highest) =
        ((BOARD_SIDE / columns.max(rows)).floor().min(40.0), most(squares, value));
    let corner = |column: f64, row: f64| (EDGE + side * (column - 1.0), side * (rows - row));
    let stops = [0.0, 0.5, 1.0].map(|shade: f64| {
        let value = highest * shade * shade;
        (
            if diagram.scale == Scale::Percent {
                diagram.scale.value(value)
            } else {
                format!("{value:.3}")
            },
            viridis(shade),
        )
    });
    html! {
        svg.fixed viewBox={ "0 0 " (EDGE + side * columns) " " (EDGE + side * rows) } text-anchor="middle" {
            @for square in squares {
                @let ((x, y), colour) = (corner(amount(square, "column"), amount(square, "row")), viridis((value(square) / highest.max(f64::MIN_POSITIVE)).sqrt()));
                path d={ "M" (x) " " (y) "h" (side - 1.0) "v" (side - 1.0) "H" (x) } fill=(fill(colour)) {}
                @if !square.text("mark").is_empty() { text x=(x + side / 2.0) y=(y + side / 2.0 + 4.0) fill=(fill(contrasting(colour))) { (square.text("mark")) } }
            }
            @for (column, letter) in (1..=columns as u8).zip('a'..='z') { text x=(corner(column.into(), 1.0).0 + side / 2.0) y=(side * rows + 14.0) { (letter) } }
            @for row in 1..=rows as u8 { text x=(EDGE / 2.0) y=(corner(1.0, row.into()).1 + side / 2.0 + 4.0) { (row) } }
        }
        (legend(stops.into_iter()))
    }
}

fn map(diagram: &Diagram, points: &[ExcerptRow], roads: &[ExcerptRow]) -> Markup {
    let [columns, half_rows] =
        ["x", "y"].map(|along| most(points, |point| amount(point, along)) + 1.0);
    let place = |point: &ExcerptRow| {
        (
            format!("{:.1}%", 100.0 * (amount(point, "x") + 0.5) / columns),
            RADIUS + 20.0 + HALF_ROW * amount(point, "y"),
        )
    };
    let end = |road: &ExcerptRow, column: &str| {
        points.iter().find(|point| point.text("point") == road.text(column)).map(place)
    };
    let (is_of_whole, largest) =
        (diagram.scale == Scale::Percent, most(points, |point| parts(diagram, point).iter().sum()));
    let names: Vec<String> = points.iter().map(|point| point.text("point").into()).collect();
    let pie_of = |point: &ExcerptRow| {
        let (parts, is_blank) = (
            parts(diagram, point),
            diagram.parts.iter().all(|(_, column)| point.number(column).is_none()),
        );
        let sum: f64 = parts.iter().sum();
        let (whole, radius, numbers) = match is_of_whole {
            _ if is_blank || (!is_of_whole && sum == 0.0) => {
                return html! { circle r="4" fill="#6e6e6e" {} };
            }
            true => (
                1.0,
                RADIUS,
                parts
                    .iter()
                    .map(|share| format!("{:.0}", 100.0 * share))
                    .collect::<Vec<_>>()
                    .join(" : "),
            ),
            false => (sum, (RADIUS * (sum / largest).sqrt()).max(3.0), Scale::Plain.value(sum)),
        };
        html! { (pie(&parts, whole, radius)) text y=(RADIUS + 14.0) { (numbers) } }
    };
    let rest = is_of_whole.then_some(("neither", FAINT));
    html! {
        div.scrolls tabindex="0" {
            svg height=(2.0 * RADIUS + 42.0 + HALF_ROW * (half_rows - 1.0)) style={ "min-width: " (POINT_WIDTH * columns) "px" } text-anchor="middle" {
                @for ((x1, y1), (x2, y2)) in roads.iter().filter_map(|road| end(road, "from").zip(end(road, "to"))) {
                    line x1=(x1) y1=(y1) x2=(x2) y2=(y2) stroke="#b5b5b5" stroke-width="2" {}
                }
                @for (point, name) in points.iter().zip(shortened_apart(&names, 10)) {
                    @let (x, y) = place(point);
                    svg x=(x) y=(y) overflow="visible" { text y=(-RADIUS - 5.0) { (name) } (pie_of(point)) }
                }
            }
        }
        (legend(diagram.parts.iter().map(|(name, _)| *name).zip(COLOURS).chain(rest)))
    }
}

/// Around the origin, clockwise from the top. Each slice is a dash in the thick outline of a circle.
fn pie(parts: &[f64], whole: f64, radius: f64) -> Markup {
    let lengths = parts.iter().map(|part| TAU * radius / 2.0 * part / whole);
    let slices = lengths
        .scan(0.0, |start, length| Some((std::mem::replace(start, *start + length), length)));
    html! {
        circle r=(format!("{radius:.1}")) fill=(fill(FAINT)) {}
        @for ((start, length), colour) in slices.zip(COLOURS).filter(|((_, length), _)| *length > 0.0) {
            circle r=(format!("{:.1}", radius / 2.0)) fill="none" stroke=(fill(colour)) stroke-width=(format!("{radius:.1}"))
                stroke-dasharray=(format!("0 {start:.1} {length:.1} 999")) transform="rotate(-90)" {}
        }
    }
}
