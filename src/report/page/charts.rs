//! The kinds of chart. None relies on colour alone: each has its numbers or labels beside its marks.

use maud::{Markup, Render, html};
use plotters::prelude::{Circle, Color, LineSeries, PathElement, RGBColor, Rectangle, Text, WHITE};
use plotters::style::text_anchor::HPos;

use super::canvas::{COLOURS, FAINT, INK, axes, contrasting, span, svg, type_at, viridis};
use super::fluid::WIDTH;
use super::labels::{shortened, shortened_apart};
use crate::data::Scale;
use crate::stats::Estimate;

const AXIS_HEIGHT: u32 = 50;
const MAX_BARS: i64 = 40;

pub(super) struct Curve {
    pub name: String,
    /// By the place of their value along the axis.
    pub points: Vec<(usize, Estimate)>,
    /// A level to draw across.
    pub unchanged: Option<f64>,
}

/// A forest plot: a dot and a whisker for each row, and a mark at `reference`.
pub(super) fn intervals(
    rows: &[(String, Estimate)],
    (axis, scale): (&str, Scale),
    reference: Option<f64>,
) -> Markup {
    svg(AXIS_HEIGHT + 34 * rows.len() as u32, |area| {
        let ends =
            rows.iter().flat_map(|(_, estimate)| [estimate.low, estimate.high]).chain(reference);
        let (mut x, top) = (span(ends), rows.len() as f64);
        if scale == Scale::Percent {
            x = 0.0..if x.end > 0.25 { 1.0 } else { x.end };
        }
        let mut chart = axes(area, (x.clone(), 0.0..top), (axis, Some(scale)), None)?;
        let labels = shortened_apart(rows.iter().map(|row| &row.0), 43);
        for (place, (_, Estimate { value, low, high })) in rows.iter().enumerate() {
            let (words, marks) = (top - place as f64 - 0.3, top - place as f64 - 0.68);
            chart.draw_series([Rectangle::new(
                [(x.start, marks + 0.14), (x.end, marks - 0.14)],
                FAINT.mix(0.5).filled(),
            )])?;
            chart.draw_series(
                reference.map(|at| PathElement::new([(at, marks + 0.24), (at, marks - 0.24)], INK)),
            )?;
            let from_zero = (scale == Scale::Percent).then(|| {
                Rectangle::new(
                    [(0.0, marks + 0.14), (*value, marks - 0.14)],
                    COLOURS[5].mix(0.45).filled(),
                )
            });
            chart.draw_series(from_zero)?;
            chart.draw_series([PathElement::new(
                [(*low, marks), (*high, marks)],
                COLOURS[0].stroke_width(2),
            )])?;
            chart.draw_series([Circle::new((*value, marks), 3, COLOURS[0].filled())])?;
            chart.draw_series([
                Text::new(labels[place].clone(), (x.start, words), type_at(HPos::Left, &INK)),
                Text::new(scale.value(*value), (x.end, words), type_at(HPos::Right, &INK)),
            ])?;
        }
        Ok(())
    })
}

/// A bar for each row, divided among `parts`, which run from dark to light.
pub(super) fn stacked(rows: &[(String, Vec<f64>)], parts: &[String]) -> Markup {
    let colours: Vec<_> = (0..parts.len())
        .map(|part| viridis(part as f64 / (parts.len().max(2) - 1) as f64))
        .collect();
    let chart = svg(AXIS_HEIGHT + 44 * rows.len() as u32, |area| {
        let top = rows.len() as f64;
        let mut chart =
            axes(area, (0.0..1.0, 0.0..top), ("share of games", Some(Scale::Percent)), None)?;
        let labels = shortened_apart(rows.iter().map(|row| &row.0), 50);
        for (place, (_, shares)) in rows.iter().enumerate() {
            let (y, mut left) = (top - place as f64, 0.0);
            chart.draw_series([Text::new(
                labels[place].clone(),
                (0.0, y - 0.2),
                type_at(HPos::Left, &INK),
            )])?;
            for (&share, &colour) in shares.iter().zip(&colours).filter(|(share, _)| **share > 0.0)
            {
                let corners = [(left, y - 0.42), (left + share, y - 0.9)];
                chart.draw_series([
                    Rectangle::new(corners, colour.filled()),
                    Rectangle::new(corners, WHITE),
                ])?;
                let number = Text::new(
                    format!("{:.0}", 100.0 * share),
                    (left + share / 2.0, y - 0.66),
                    type_at(HPos::Center, &contrasting(colour)),
                );
                chart.draw_series((share >= 0.06).then_some(number))?;
                left += share;
            }
        }
        Ok(())
    });
    html! { (chart) (legend(parts.iter().zip(colours))) }
}

/// `counts` are whole values with their counts, in rising order.
pub(super) fn histogram(counts: &[(i64, f64)], axis: &str) -> Markup {
    let total: f64 = counts.iter().map(|(_, count)| count).sum();
    let (least, most) = (counts[0].0, counts[counts.len() - 1].0);
    let width = most.saturating_sub(least).max(0) / MAX_BARS + 1;
    let bins = counts.chunk_by(|a, b| a.0.div_euclid(width) == b.0.div_euclid(width));
    let bars: Vec<_> = bins
        .map(|bin| {
            (
                bin[0].0.div_euclid(width) as f64 * width as f64 - 0.5,
                bin.iter().map(|(_, count)| count).sum::<f64>() / total.max(1.0),
            )
        })
        .collect();
    let axis = if width > 1 { format!("{axis}, in bars of {width}") } else { axis.into() };
    svg(190, |area| {
        // At least six values wide, so that no tick falls between whole numbers.
        let x = bars[0].0..(bars[bars.len() - 1].0 + width as f64).max(bars[0].0 + 6.0);
        let y = 0.0..span(bars.iter().map(|bar| bar.1).chain([0.0])).end;
        let mut chart = axes(area, (x, y), (&axis, Some(Scale::Plain)), Some(Scale::Percent))?;
        let gap = 0.06 * width as f64;
        let bar = |&(left, share): &(f64, f64)| {
            Rectangle::new(
                [(left + gap, share), (left + width as f64 - gap, 0.0)],
                COLOURS[0].filled(),
            )
        };
        chart.draw_series(bars.iter().map(bar)).map(drop)
    })
}

/// A stack of bars at each whole value, with one bar for each of `parts`.
pub(super) fn stacks(
    stacks: &[(f64, Vec<f64>)],
    parts: &[&str],
    (axis, scale): (&str, Scale),
) -> Markup {
    let chart = svg(220, |area| {
        let x = span(stacks.iter().flat_map(|(at, _)| [at - 0.5, at + 0.5]));
        let y = 0.0..span(stacks.iter().map(|(_, heights)| heights.iter().sum()).chain([0.0])).end;
        let mut chart = axes(area, (x, y), (axis, Some(Scale::Plain)), Some(scale))?;
        for (at, heights) in stacks {
            let mut bottom = 0.0;
            for (height, colour) in heights.iter().zip(COLOURS) {
                chart.draw_series([Rectangle::new(
                    [(at - 0.42, bottom + height), (at + 0.42, bottom)],
                    colour.filled(),
                )])?;
                bottom += height;
            }
        }
        Ok(())
    });
    html! { (chart) (legend(parts.iter().zip(COLOURS))) }
}

/// Win rates over `values`, which are spaced as numbers if they all are.
pub(super) fn curves(curves: &[Curve], values: &[String], axis: &str) -> Markup {
    let numbers: Option<Vec<f64>> =
        values.iter().map(|value| value.parse().ok().filter(|n: &f64| n.abs() < 1e15)).collect();
    let at = |place: usize| numbers.as_ref().map_or(place as f64, |numbers| numbers[place]);
    let chart = svg(260, |area| {
        let x = if numbers.is_some() {
            span((0..values.len()).map(at))
        } else {
            -0.5..values.len() as f64 - 0.5
        };
        let ends = |curve: &Curve| {
            curve
                .points
                .iter()
                .flat_map(|(_, e)| [e.low, e.high])
                .chain(curve.unchanged)
                .collect::<Vec<_>>()
        };
        let (y, has_ticks) =
            (span(curves.iter().flat_map(ends)), numbers.is_some() && values.len() > 8);
        let mut chart = axes(
            area,
            (x.clone(), y.clone()),
            (axis, has_ticks.then_some(Scale::Plain)),
            Some(Scale::Percent),
        )?;
        let labels = shortened_apart(values, 44 / values.len().min(8));
        for (place, label) in
            labels.iter().enumerate().step_by(values.len().div_ceil(8)).filter(|_| !has_ticks)
        {
            let (across, down) = chart.backend_coord(&(at(place), y.start));
            area.draw_text(label, &type_at(HPos::Center, &INK), (across, down + 12))?;
        }
        let mut last_points = Vec::new();
        for (number, (curve, colour)) in (1..).zip(curves.iter().zip(COLOURS)) {
            let mut points: Vec<_> =
                curve.points.iter().map(|&(place, estimate)| (at(place), estimate)).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let level = curve.unchanged.map(|rate| {
                plotters::element::DashedPathElement::new(
                    [(x.start, rate), (x.end, rate)],
                    4,
                    4,
                    colour,
                )
            });
            chart.draw_series(level)?;
            chart.draw_series(LineSeries::new(
                points.iter().map(|(x, e)| (*x, e.value)).filter(|_| numbers.is_some()),
                colour.stroke_width(2),
            ))?;
            chart.draw_series(points.iter().map(|(x, e)| {
                PathElement::new([(*x, e.low), (*x, e.high)], colour.stroke_width(2))
            }))?;
            chart.draw_series(
                points.iter().map(|(x, e)| Circle::new((*x, e.value), 3, colour.filled())),
            )?;
            last_points.extend(
                points.last().map(|(_, last)| (chart.backend_coord(&(x.end, last.value)), number)),
            );
        }
        // Where curves end together, their numbers are moved apart.
        last_points.sort_unstable();
        let mut free_from = i32::MIN;
        for ((across, down), number) in last_points.into_iter().filter(|_| curves.len() > 1) {
            let down = down.max(free_from);
            area.draw_text(&number.to_string(), &type_at(HPos::Left, &INK), (across, down))?;
            free_from = down + 11;
        }
        Ok(())
    });
    let names: Vec<_> =
        (1..).zip(curves).map(|(number, curve)| format!("{number}: {}", curve.name)).collect();
    html! { (chart) @if curves.len() > 1 { (legend(names.iter().zip(COLOURS))) } }
}

/// Rates by row and column, lighter where they are higher.
pub(super) fn heat_map(
    cells: &[Vec<Option<f64>>],
    [rows, columns]: [&[String]; 2],
    axis: &str,
) -> Markup {
    let label_width =
        rows.iter().map(|row| row.chars().count().min(18)).max().unwrap_or(0) as i32 * 7 + 10;
    let (across, down) = (
        f64::from(WIDTH as i32 - label_width - 4) / columns.len() as f64,
        (480.0 / rows.len() as f64).min(28.0),
    );
    let (range, bottom) =
        (span(cells.iter().flatten().flatten().copied()), (down * rows.len() as f64) as i32);
    let chart = svg(bottom as u32 + 44, |area| {
        let corner =
            |row: f64, column: f64| (label_width + (across * column) as i32, (down * row) as i32);
        for (row, line) in cells.iter().enumerate() {
            for (column, rate) in
                line.iter().enumerate().filter_map(|(column, rate)| Some((column as f64, (*rate)?)))
            {
                let (row, colour) =
                    (row as f64, viridis((rate - range.start) / (range.end - range.start)));
                area.draw(&Rectangle::new(
                    [corner(row, column), corner(row + 1.0, column + 1.0)],
                    colour.filled(),
                ))?;
                if across >= 20.0 && down >= 14.0 {
                    let number = format!("{:.*}", usize::from(across >= 36.0), 100.0 * rate);
                    area.draw_text(
                        &number,
                        &type_at(HPos::Center, &contrasting(colour)),
                        corner(row + 0.5, column + 0.5),
                    )?;
                }
            }
        }
        for (row, name) in
            shortened_apart(rows, 18).iter().enumerate().step_by((14.0 / down).ceil() as usize)
        {
            area.draw_text(
                name,
                &type_at(HPos::Right, &INK),
                (label_width - 5, corner(row as f64 + 0.5, 0.0).1),
            )?;
        }
        let every = (22.0 / across).ceil();
        let names = shortened_apart(columns, (every * across / 6.5) as usize);
        for (column, name) in names.iter().enumerate().step_by(every as usize) {
            area.draw_text(
                name,
                &type_at(HPos::Center, &INK),
                (corner(0.0, column as f64 + 0.5).0, bottom + 11),
            )?;
        }
        area.draw_text(
            &shortened(axis, 48),
            &type_at(HPos::Center, &INK),
            (WIDTH as i32 / 2, bottom + 31),
        )
    });
    let floor = cells.iter().flatten().flatten().fold(0.0, |floor: f64, rate| floor.min(*rate));
    let stops = [0.0, 0.5, 1.0].map(|share| {
        (
            format!(
                "{:.1}%",
                100.0 * (range.start + share * (range.end - range.start)).clamp(floor, 1.0)
            ),
            viridis(share),
        )
    });
    html! { (chart) (legend(stops.iter().map(|(name, colour)| (name, *colour)))) }
}

pub(super) fn legend(entries: impl Iterator<Item = (impl Render, RGBColor)>) -> Markup {
    html! {
        ul.legend {
            @for (name, RGBColor(red, green, blue)) in entries {
                li { i style={ "background: rgb(" (red) " " (green) " " (blue) ")" } {} (name) }
            }
        }
    }
}
