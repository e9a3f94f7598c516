//! Colours and markers. Classes differ in shape as well as colour, so figures survive greyscale.

use super::canvas::{Canvas, Spot};
use plotters::style::{RGBColor, WHITE};

pub const INK: RGBColor = RGBColor(0x1a, 0x1a, 0x1a);
pub const MUTED: RGBColor = RGBColor(0x55, 0x55, 0x55);
pub const FAINT: RGBColor = RGBColor(0x8c, 0x8c, 0x8c);
pub const PALE: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);

/// From the colour-blind-safe schemes of Okabe and Ito, and of Paul Tol.
const PALETTE: [u32; 10] =
    [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x332288, 0x56b4e9, 0x882255, 0x999933, 0x444444];

pub fn class_colour(class: usize) -> RGBColor {
    let [_, r, g, b] = PALETTE[class % PALETTE.len()].to_be_bytes();
    RGBColor(r, g, b)
}

/// `strength` of the colour on white.
pub fn tint(colour: RGBColor, strength: f64) -> RGBColor {
    let mix = |channel: u8| (255.0 - strength * f64::from(255 - channel)).round() as u8;
    RGBColor(mix(colour.0), mix(colour.1), mix(colour.2))
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Circle,
    /// Corners, how far the first is turned from straight up (in turns), and how far every other one is pulled in.
    Polygon(usize, f64, f64),
}

impl Shape {
    pub const UP: Shape = Shape::Polygon(3, 0.0, 1.0);
    pub const DOWN: Shape = Shape::Polygon(3, 0.5, 1.0);
    pub const DIAMOND: Shape = Shape::Polygon(4, 0.0, 1.0);
    pub const SQUARE: Shape = Shape::Polygon(4, 0.125, 1.0);

    /// Eleven shapes against ten colours, so that no two of the first hundred classes look the same.
    pub fn of_class(class: usize) -> Shape {
        use Shape::Polygon;
        let others = [
            Shape::DIAMOND,
            Shape::DOWN,
            Polygon(10, 0.0, 0.5),
            Polygon(3, 0.25, 1.0),
            Polygon(8, 0.0, 0.45),
            Polygon(3, 0.75, 1.0),
            Polygon(5, 0.0, 1.0),
            Polygon(8, 0.125, 0.45),
        ];
        [Shape::Circle, Shape::UP, Shape::SQUARE].into_iter().chain(others).cycle().nth(class).unwrap_or(Shape::Circle)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark {
    Solid(Shape, RGBColor),
    Hollow(Shape, RGBColor),
    /// Around a free support vector.
    HeavyRing,
    /// Around a support vector at C.
    LightRing,
    Cross,
    Arrow(RGBColor),
    Line(RGBColor),
    Dashes(RGBColor),
    Patch(RGBColor),
}

/// One entry of a legend.
pub type Key = (Mark, String);

/// Markers shrink as they get more numerous.
pub fn radius_for(count: usize) -> f64 {
    (11.0 / (count.max(1) as f64).powf(0.17)).clamp(3.2, 6.5)
}

impl Canvas<'_> {
    fn shapes(&self, shape: Shape, spots: &[Spot], radius: f64, colour: RGBColor) {
        for &(x, y) in spots {
            let Shape::Polygon(corners, turn, inset) = shape else {
                self.circle((x, y), radius, colour, None);
                continue;
            };
            // Pointed shapes need a longer reach to look as large as a circle.
            let reach = radius * if corners == 3 || inset < 1.0 { 1.42 } else { 1.22 };
            let corner = |k: usize| {
                let (angle, reach) = (
                    std::f64::consts::TAU * (turn + k as f64 / corners as f64),
                    if k % 2 == 1 { reach * inset } else { reach },
                );
                (x + reach * angle.sin(), y - reach * angle.cos())
            };
            self.polygon((0..corners).map(corner), colour);
        }
    }

    pub fn mark(&self, mark: Mark, spots: &[Spot], radius: f64) {
        let each = |draw: &dyn Fn(f64, f64)| spots.iter().for_each(|&(x, y)| draw(x, y));
        let shrink = if self.is_small() { 0.68 } else { 1.0 };
        let (radius, half) = (shrink * radius, shrink * 12.0);
        let weight = (radius / 5.0).min(1.0);
        match mark {
            Mark::Solid(shape, colour) => self.shapes(shape, spots, radius, colour),
            Mark::Hollow(shape, colour) => {
                self.shapes(shape, spots, radius * 1.08, colour);
                self.shapes(shape, spots, radius * if shape == Shape::Circle { 0.68 } else { 0.55 }, WHITE);
            }
            Mark::HeavyRing => each(&|x, y| self.circle((x, y), 2.05 * radius, INK, Some(2.3 * weight * weight))),
            Mark::LightRing => each(&|x, y| self.circle((x, y), 2.05 * radius, FAINT, Some(1.1 * weight))),
            Mark::Cross => each(&|x, y| {
                let arm = 1.35 * radius;
                [arm, -arm]
                    .into_iter()
                    .for_each(|rise| self.line([(x - arm, y - rise), (x + arm, y + rise)], INK, 1.7 * weight));
            }),
            Mark::Line(colour) => each(&|x, y| self.line([(x - half, y), (x + half, y)], colour, 2.4)),
            Mark::Dashes(colour) => each(&|x, y| {
                self.line([(x - half, y), (x - half / 4.0, y)], colour, 1.7);
                self.line([(x + half / 4.0, y), (x + half, y)], colour, 1.7);
            }),
            Mark::Arrow(colour) => each(&|x, y| self.arrow((x - half, y), (x + half, y), colour, 1.4)),
            Mark::Patch(colour) => {
                each(&|x, y| self.fill([x - 0.75 * half, y - 0.7 * half, x + 0.75 * half, y + 0.7 * half], colour))
            }
        }
    }
}
