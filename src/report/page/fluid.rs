//! A drawing surface whose SVG stretches to any width. Places across are written as percentages, so
//! the marks spread out on a wide screen while text and lines keep their size.

use std::convert::Infallible;

use maud::{Markup, html};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

/// What charts are laid out for: the width of a phone.
pub(super) const WIDTH: u32 = 360;

pub(super) struct Fluid<'a> {
    pub elements: &'a mut String,
    pub height: u32,
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

fn across(x: i32) -> String {
    format!("{:.1}%", 100.0 * f64::from(x) / f64::from(WIDTH))
}

/// `#rrggbb`, and two more digits unless it is opaque.
pub(super) fn paint(BackendColor { alpha, rgb: (red, green, blue) }: BackendColor) -> String {
    let alpha = if alpha < 1.0 { format!("{:02x}", (255.0 * alpha) as u8) } else { String::new() };
    format!("#{red:02x}{green:02x}{blue:02x}{alpha}")
}

impl Fluid<'_> {
    fn add(&mut self, colour: BackendColor, element: Markup) -> Drawn {
        if colour.alpha > 0.0 {
            self.elements.push_str(&element.0);
        }
        Ok(())
    }
}

impl DrawingBackend for Fluid<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (WIDTH, self.height)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        let width = Some(style.stroke_width()).filter(|&width| width != 1);
        self.add(style.color(), html! {
            line x1=(across(from.0)) y1=(from.1) x2=(across(to.0)) y2=(to.1) stroke=(paint(style.color())) stroke-width=[width] {}
        })
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let points: Vec<_> = path.into_iter().collect();
        points.windows(2).try_for_each(|ends| self.draw_line(ends[0], ends[1], style))
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        is_filled: bool,
    ) -> Drawn {
        let colour = paint(style.color());
        let (fill, stroke) = if is_filled { (&*colour, None) } else { ("none", Some(&colour)) };
        self.add(style.color(), html! {
            rect x=(across(from.0)) y=(from.1) width=(across(to.0 - from.0)) height=(to.1 - from.1) fill=(fill) stroke=[stroke] {}
        })
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        _: bool,
    ) -> Drawn {
        self.add(
            style.color(),
            html! { circle cx=(across(x)) cy=(y) r=(radius) fill=(paint(style.color())) {} },
        )
    }

    /// All text has one size, which the page's style gives.
    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => None,
            HPos::Center => Some("middle"),
            HPos::Right => Some("end"),
        };
        let baseline = y + match style.anchor().v_pos {
            VPos::Top => 9,
            VPos::Center => 4,
            VPos::Bottom => -3,
        };
        self.add(style.color(), html! { text x=(across(x)) y=(baseline) text-anchor=[anchor] fill=(paint(style.color())) { (text) } })
    }
}
