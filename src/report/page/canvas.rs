//! What all charts share: their size, type, colours and axes.

use std::convert::Infallible;
use std::ops::Range;

use maud::{Markup, PreEscaped, html};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    Cartesian2d, ChartBuilder, ChartContext, DrawingArea, DrawingAreaErrorKind, IntoDrawingArea,
    IntoFont, RGBColor, TextStyle,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::fluid::Fluid;
use super::labels::shortened;
use crate::data::Scale;

pub(super) const INK: RGBColor = RGBColor(34, 34, 34);
pub(super) const FAINT: RGBColor = RGBColor(226, 226, 226);
pub(super) const GREY: RGBColor = RGBColor(110, 110, 110);
/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
pub(super) const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
/// Stops of the viridis scale, whose lightness rises steadily.
const VIRIDIS: [[f64; 3]; 5] =
    [[68., 1., 84.], [59., 82., 139.], [33., 145., 140.], [94., 201., 98.], [253., 231., 37.]];

pub(super) type Area<'a> = DrawingArea<Fluid<'a>, Shift>;
pub(super) type Chart<'a, 'b> =
    ChartContext<'a, Fluid<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<Infallible>>;

impl Scale {
    pub(super) fn tick(self, value: f64) -> String {
        let scaled = if self == Self::Plain { value } else { 100.0 * value };
        format!(
            "{}{}",
            (scaled * 1e4).round() / 1e4 + 0.0,
            if self == Self::Percent { "%" } else { "" }
        )
    }

    pub(super) fn value(self, value: f64) -> String {
        match self {
            Self::Percent => crate::report::percent(value),
            Self::Points => crate::report::points(value),
            Self::Plain if value.abs() >= 100.0 => format!("{value:.0}"),
            Self::Plain => format!("{value:.2}"),
        }
    }
}

pub(super) fn svg(height: u32, draw: impl FnOnce(&Area) -> Drawn) -> Markup {
    let mut elements = String::new();
    draw(&Fluid { elements: &mut elements, height }.into_drawing_area())
        .expect("drawing in memory cannot fail");
    html! { svg height=(height) { (PreEscaped(elements)) } }
}

pub(super) fn type_at(across: HPos, colour: &RGBColor) -> TextStyle<'static> {
    ("sans-serif", 15).into_font().color(colour).pos(Pos::new(across, VPos::Center))
}

/// Axes with a grid. A chart of rows has no `y_axis`, and one of categories draws its own labels.
pub(super) fn axes<'a, 'b>(
    area: &'a Area<'b>,
    (x, y): (Range<f64>, Range<f64>),
    x_axis: (&str, Option<Scale>),
    y_axis: Option<Scale>,
) -> Drawn<Chart<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin_top(8).margin_right(20).x_label_area_size(42);
    match y_axis {
        Some(_) => builder.y_label_area_size(50),
        None => builder.margin_left(16),
    };
    let mut chart = builder.build_cartesian_2d(x, y)?;
    let ticks = |scale: Option<Scale>| {
        move |value: &f64| scale.map_or(String::new(), |scale| scale.tick(*value))
    };
    let font = ("sans-serif", 15).into_font().color(&INK);
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(FAINT)
        .axis_style(GREY)
        .label_style(font.clone())
        .axis_desc_style(font)
        .x_labels(if x_axis.1.is_some() { 7 } else { 0 })
        .y_labels(if y_axis.is_some() { 6 } else { 0 })
        .x_label_formatter(&ticks(x_axis.1))
        .y_label_formatter(&ticks(y_axis))
        .x_desc(shortened(x_axis.0, 48))
        .draw()?;
    Ok(chart)
}

/// From the least to the most of `values`, with a little room at each end.
pub(super) fn span(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let (least, most) = values
        .into_iter()
        .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
    let room = (0.06 * (most - least)).max(1e-4 * most.abs()).max(1e-5);
    if least > most { 0.0..1.0 } else { least - room..most + room }
}

/// `share` is from 0 for dark to 1 for light.
pub(super) fn viridis(share: f64) -> RGBColor {
    let along = share.clamp(0.0, 1.0) * 4.0;
    let stop = (along as usize).min(3);
    let channel = |c: usize| {
        (VIRIDIS[stop][c] + (along - stop as f64) * (VIRIDIS[stop + 1][c] - VIRIDIS[stop][c])) as u8
    };
    RGBColor(channel(0), channel(1), channel(2))
}

/// For text on this ground.
pub(super) fn contrasting(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let lightness = 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
    if lightness > 110.0 { RGBColor(0, 0, 0) } else { RGBColor(255, 255, 255) }
}
