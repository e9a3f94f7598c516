//! A sheet to draw on. A smaller figure gets a smaller sheet, so that its text stays large enough to read.

use super::marks::INK;
use super::svg::{Svg, UNITS};
use super::{Figure, FigureId, Style, fonts};
use crate::lesson::words::{Inline, printable};
use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::cell::Cell;

/// A position in pixels of the sheet, from its top left.
pub type Spot = (f64, f64);
/// Left, top, right, bottom.
pub type Area = [f64; 4];

/// A sheet for a phone is narrower than this.
const NARROW: f64 = 660.0;
/// A sheet is laid out tightly below this width or height.
const SMALL: Spot = (720.0, 500.0);
/// No text is smaller than this many pixels, and so than 7 points.
pub const LEAST_TEXT: f64 = 14.0;
const MOST_PIXELS_PER_INCH: f64 = LEAST_TEXT * 72.0 / 7.0;
/// Nothing fits on less, so a figure under 2 by 1.5 inches is a miniature of this one.
const LEAST_SHEET: Spot = (288.0, 216.0);

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: RGBColor,
    pub align: HPos,
    /// Reads from the bottom up.
    pub turned: bool,
}

impl Font {
    pub const LABEL: Font = Font { size: 17.0, bold: false, colour: INK, align: HPos::Center, turned: false };
    pub const SMALL: Font = Font { size: 15.0, align: HPos::Left, ..Font::LABEL };

    pub fn width(&self, text: &str) -> f64 {
        self.size * fonts::width(text, self.bold)
    }

    /// Smaller, within reason, if the text is wider than `room`.
    pub fn shrunk(self, text: &str, room: f64) -> Self {
        let size = self.size * (0.99 * room / self.width(text)).clamp(0.8, 1.0);
        Self { size: size.max(LEAST_TEXT), ..self }
    }

    /// Cut short with an ellipsis if it is wider than `room`.
    pub fn fitted(&self, text: &str, room: f64) -> String {
        let mut cuts = (2..=text.chars().count().clamp(2, 200)).rev().map(|most| crate::data::shortened(text, most));
        cuts.find(|cut| self.width(cut) <= room).unwrap_or_default()
    }

    pub fn style(&self) -> TextStyle<'static> {
        let face = FontDesc::new(
            FontFamily::SansSerif,
            self.size * UNITS,
            if self.bold { FontStyle::Bold } else { FontStyle::Normal },
        );
        let face = face.transform(if self.turned { FontTransform::Rotate270 } else { FontTransform::None });
        face.color(&self.colour).pos(Pos::new(self.align, VPos::Center))
    }
}

pub struct Canvas<'a> {
    pub style: Style<'a>,
    pub svg: Svg,
    pub root: DrawingArea<Svg, Shift>,
    pub(super) size: Spot,
    pub(super) lacks_a_font: Cell<bool>,
}

pub fn units((x, y): Spot) -> (i32, i32) {
    ((x * UNITS).round() as i32, (y * UNITS).round() as i32)
}

pub fn stroke(colour: RGBColor, width: f64) -> ShapeStyle {
    colour.stroke_width((width * UNITS).round() as u32)
}

impl<'a> Canvas<'a> {
    pub fn new(style: Style<'a>) -> Self {
        let aspect = style.inches.0 / style.inches.1;
        let holding = |(width, height): Spot| f64::max(width, height * aspect);
        let legible = (style.inches.0 * MOST_PIXELS_PER_INCH).max(holding(LEAST_SHEET));
        let width = holding(style.least).min(if style.live.is_some() { f64::INFINITY } else { legible });
        let (size, whole) = ((width, width / aspect), units((width, width / aspect)));
        let svg = Svg::new((whole.0 as u32, whole.1 as u32));
        let canvas = Self { style, root: svg.clone().into_drawing_area(), svg, size, lacks_a_font: Cell::new(false) };
        if !style.is_raster {
            canvas.fill([0.0, 0.0, size.0, size.1], WHITE);
        }
        canvas
    }

    /// Such as a journal's column, where words and markers are cut down.
    pub fn is_small(&self) -> bool {
        self.style.live.is_none() && (self.size.0 < SMALL.0 || self.size.1 < SMALL.1)
    }

    pub fn is_narrow(&self) -> bool {
        self.size.0 < NARROW
    }

    /// A user's text, or `instead` where it would come out as empty boxes. A viewer of an SVG brings its own fonts.
    pub fn legible(&self, text: &str, instead: Inline) -> String {
        let text = printable(text);
        if !self.style.is_raster || fonts::can_draw(&text) {
            return text;
        }
        self.lacks_a_font.set(true);
        self.say(instead)
    }

    pub fn say(&self, text: Inline) -> String {
        self.style.words.plain(&text)
    }

    fn draw<E>(&self, element: &E)
    where
        for<'b> &'b E: PointCollection<'b, (i32, i32)>,
        E: Drawable<Svg>,
    {
        self.root.draw(element).expect("drawing to a string cannot fail");
    }

    pub fn text(&self, spot: Spot, text: &str, font: Font) {
        self.draw(&Text::new(text.to_owned(), units(spot), font.style()));
    }

    pub fn fill(&self, [left, top, right, bottom]: Area, colour: RGBColor) {
        self.draw(&Rectangle::new([units((left, top)), units((right, bottom))], colour.filled()));
    }

    pub fn outline(&self, [left, top, right, bottom]: Area, colour: RGBColor, width: f64) {
        self.draw(&Rectangle::new([units((left, top)), units((right, bottom))], stroke(colour, width)));
    }

    /// Filled, or a ring of the given width.
    pub fn circle(&self, centre: Spot, radius: f64, colour: RGBColor, ring: Option<f64>) {
        self.draw(&Circle::new(
            units(centre),
            (radius * UNITS) as i32,
            ring.map_or(colour.filled(), |width| stroke(colour, width)),
        ));
    }

    pub fn polygon(&self, corners: impl IntoIterator<Item = Spot>, colour: RGBColor) {
        self.draw(&Polygon::new(corners.into_iter().map(units).collect::<Vec<_>>(), colour));
    }

    pub fn line(&self, spots: impl IntoIterator<Item = Spot>, colour: RGBColor, width: f64) {
        self.draw(&PathElement::new(spots.into_iter().map(units).collect::<Vec<_>>(), stroke(colour, width)));
    }

    /// A polygon that lets what is under it show.
    pub fn veil(&self, corners: impl IntoIterator<Item = Spot>, colour: RGBColor, opacity: f64) {
        self.draw(&Polygon::new(corners.into_iter().map(units).collect::<Vec<_>>(), colour.mix(opacity)));
    }

    pub fn arrow(&self, from: Spot, to: Spot, colour: RGBColor, width: f64) {
        let (angle, head) = ((to.1 - from.1).atan2(to.0 - from.0), 7.0 + 3.0 * width);
        let behind = |turn: f64, by: f64| (to.0 - by * (angle + turn).cos(), to.1 - by * (angle + turn).sin());
        self.line([from, behind(0.0, 0.8 * head)], colour, width);
        self.polygon([to, behind(0.36, head), behind(-0.36, head)], colour);
    }

    pub fn dashes(&self, spots: impl IntoIterator<Item = Spot>, colour: RGBColor) {
        self.svg.set_dashed(true);
        self.line(spots, colour, 1.7);
        self.svg.set_dashed(false);
    }

    /// The caption doubles as the text for readers who cannot see the figure.
    pub fn finish(self, id: FigureId, caption: Inline) -> Figure {
        let caption = self.say(caption);
        Figure {
            id,
            svg: self.svg.finish(&caption, self.style.inches),
            inches: self.style.inches,
            caption,
            lacks_a_font: self.lacks_a_font.get(),
            plane: None,
        }
    }
}
