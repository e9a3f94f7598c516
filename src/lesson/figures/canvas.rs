//! A sheet to draw on, and what every figure has: a title, a legend and a footnote around its plot.

use super::marks::{INK, Key, MUTED};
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
const EDGE: f64 = 22.0;
const LEGEND_LINE: f64 = 26.0;
const MOST_LEGEND_LINES: usize = 4;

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
    size: Spot,
    lacks_a_font: Cell<bool>,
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
        let width = style.least.0.max(style.least.1 * aspect);
        let (size, whole) = ((width, width / aspect), units((width, width / aspect)));
        let svg = Svg::new((whole.0 as u32, whole.1 as u32));
        let canvas = Self { style, root: svg.clone().into_drawing_area(), svg, size, lacks_a_font: Cell::new(false) };
        if !style.is_raster {
            canvas.fill([0.0, 0.0, size.0, size.1], WHITE);
        }
        canvas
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

    /// Draws everything around the plot, and returns the area that is left for it.
    pub fn frame(&self, title: String, subtitle: &[Inline], legend: &[Key], footnotes: &[Inline]) -> Area {
        let joined =
            |parts: &[Inline]| parts.iter().map(|part| self.style.words.plain(part)).collect::<Vec<_>>().join("  ·  ");
        let (bold, plain) =
            (Font { size: 24.0, bold: true, ..Font::SMALL }, Font { size: 17.0, colour: MUTED, ..Font::SMALL });
        // The live page has the title elsewhere, and needs the room.
        let (heading, top) = match (self.style.live, self.size.0 < NARROW) {
            (None, _) => (vec![(title, 30.0, bold), (joined(subtitle), 63.0, plain)], 88.0),
            (Some(_), false) => (vec![(joined(subtitle), 22.0, plain)], 42.0),
            (Some(_), true) => {
                (vec![(joined(&subtitle[..1]), 18.0, plain), (joined(&subtitle[1..]), 42.0, plain)], 60.0)
            }
        };
        let room = self.size.0 - 2.0 * EDGE;
        for (text, y, font) in heading {
            let font = Font { size: font.size * (0.99 * room / font.width(&text)).clamp(0.8, 1.0), ..font };
            self.text((EDGE, y), &font.fitted(&text, room), font);
        }
        let mut bottom = self.size.1 - 8.0;
        let font = Font { size: 14.0, colour: MUTED, ..Font::LABEL };
        for note in footnotes.iter().cloned().chain(self.lacks_a_font.get().then(super::font_advice)).rev() {
            self.text((self.size.0 / 2.0, bottom - 10.0), &font.fitted(&self.say(note), room), font);
            bottom -= 20.0;
        }
        // A live plot must not change size when its legend gains a line.
        let lines = if self.size.0 < NARROW { 4.0 } else { 2.0 };
        let lowest = self.size.1 - self.style.live.map_or(0.0, |_| 11.0 + lines * LEGEND_LINE);
        [EDGE, top, self.size.0 - EDGE, self.legend(legend, bottom - 3.0).min(lowest) - 6.0]
    }

    /// Flows the entries into centred lines above `bottom`, and returns their top.
    fn legend(&self, entries: &[Key], bottom: f64) -> f64 {
        let (font, room) = (Font::SMALL, self.size.0 - 2.0 * EDGE);
        let entries: Vec<Key> = entries.iter().map(|(mark, text)| (*mark, font.fitted(text, 290.0))).collect();
        let width = |(_, text): &Key| 50.0 + font.width(text);
        // Lines of about equal length look better than a full one and a stub.
        let total: f64 = entries.iter().map(width).sum();
        let goal = total / (total / (0.92 * room)).ceil();
        let mut lines: Vec<Vec<&Key>> = Vec::new();
        for entry in &entries {
            let used = |line: &Vec<&Key>| line.iter().copied().map(width).sum::<f64>();
            match lines
                .last_mut()
                .filter(|line| used(line) + width(entry) <= room && used(line) + width(entry) / 3.0 < goal)
            {
                Some(line) => line.push(entry),
                None => lines.push(vec![entry]),
            }
        }
        // The last line explains the rings and crosses, so a long list of classes is cut before it.
        if lines.len() > MOST_LEGEND_LINES {
            lines.drain(MOST_LEGEND_LINES - 2..lines.len() - 2);
            self.text((self.size.0 - EDGE, bottom - 2.5 * LEGEND_LINE), "…", font);
        }
        let top = bottom - LEGEND_LINE * lines.len() as f64;
        for (at, line) in lines.iter().enumerate() {
            let (mut x, y) = (
                (self.size.0 - line.iter().copied().map(width).sum::<f64>()) / 2.0 + 20.0,
                top + (at as f64 + 0.5) * LEGEND_LINE,
            );
            for entry in line {
                self.mark(entry.0, &[(x, y)], 5.0);
                self.text((x + 18.0, y), &entry.1, font);
                x += width(entry);
            }
        }
        top
    }

    /// The caption doubles as the text for readers who cannot see the figure.
    pub fn finish(self, id: FigureId, caption: Inline) -> Figure {
        let caption = self.say(caption);
        Figure {
            id,
            svg: self.svg.finish(&caption, self.style.inches),
            caption,
            lacks_a_font: self.lacks_a_font.get(),
            plane: None,
        }
    }
}
