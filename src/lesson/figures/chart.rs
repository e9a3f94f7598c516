//! A pair of axes, drawn by plotters, and the mapping from data to the sheet.

use super::Chosen;
use super::canvas::{Area, Canvas, Font, Spot, stroke, units};
use super::marks::MUTED;
use super::svg::UNITS;
use crate::lesson::numbers::rounded;
use crate::lesson::words::printable;
use crate::math::points::extent;
use plotters::coord::CoordTranslate;
use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

const TICK_FONT: Font = Font { size: 15.0, ..Font::LABEL };
const MOST_TICKS: usize = 10;
const BELOW: f64 = 47.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Ticks {
    Numbers,
    Whole,
    /// The values are powers of ten.
    Powers,
    None,
}

#[derive(Clone)]
pub struct Axis {
    pub title: String,
    pub range: (f64, f64),
    pub ticks: Ticks,
    /// For a scaled feature, its centre and spread. The ticks then show the file's own units.
    pub units: Option<(f64, f64)>,
}

impl Axis {
    /// Covers the values with a share `padding` to spare at each end. The range is always finite and has a length.
    pub fn covering(title: impl Into<String>, values: impl IntoIterator<Item = f64>, padding: f64) -> Self {
        let (low, high) = extent(values.into_iter().filter(|value| value.abs() < 1e150));
        let (low, high) = if low <= high { (low, high) } else { (0.0, 0.0) };
        let size = low.abs().max(high.abs());
        let spare = if high - low > 1e-11 * size && high - low > 1e-150 {
            padding * (high - low)
        } else if size > 1e-150 {
            size / 2.0
        } else {
            1.0
        };
        Self { title: title.into(), range: (low - spare, high + spare), ticks: Ticks::Numbers, units: None }
    }

    /// With any label and limits that were asked for.
    pub fn chosen(self, Chosen { label, limits }: Chosen) -> Self {
        let range = limits.map_or(self.range, |limits| scaled_limits(limits, self.units));
        Self { title: label.map_or(self.title, printable), range, ..self }
    }

    /// As its ticks show it.
    fn printed(&self) -> Self {
        let (centre, spread) = self.units.unwrap_or((0.0, 1.0));
        let ends = [self.range.0, self.range.1].map(|end| centre + spread * end);
        Self::covering(self.title.clone(), ends, 0.0).with(self.ticks)
    }

    pub fn with(self, ticks: Ticks) -> Self {
        Self { ticks, ..self }
    }

    pub fn span(&self) -> f64 {
        self.range.1 - self.range.0
    }

    /// plotters cannot place ticks in a very short range, so it is given multiples of this power of ten.
    fn unit(&self) -> f64 {
        10f64.powi(self.span().log10().floor() as i32)
    }

    fn scaled(&self) -> std::ops::Range<f64> {
        self.range.0 / self.unit()..self.range.1 / self.unit()
    }

    /// How many ticks to ask for, and their labels.
    fn labels(&self, most: usize) -> (usize, Vec<(f64, String)>) {
        let most = match self.ticks {
            Ticks::None => return (0, Vec::new()),
            Ticks::Numbers => most,
            Ticks::Whole | Ticks::Powers => most.min(self.span().floor() as usize + 1),
        };
        let points = RangedCoordf64::from(self.scaled()).key_points(most);
        let step = points.windows(2).next().map_or(1.0, |pair| pair[1] - pair[0]) * self.unit();
        let place = (step * 1.001).log10().floor();
        let label = |point: f64| match (point * self.unit() / step).round() * step {
            value if self.ticks != Ticks::Numbers && (value - value.round()).abs() > 1e-6 => String::new(),
            value if self.ticks == Ticks::Powers && self.range.0 > -4.5 && self.range.1 < 4.5 => {
                rounded(10f64.powf(value.round()), 6).symbols()
            }
            value if self.ticks == Ticks::Powers => format!("1e{}", typeset(value.round() + 0.0)),
            0.0 => "0".into(),
            value if (-5.0..6.0).contains(&place) => typeset(format!("{value:.*}", (-place).max(0.0) as usize)),
            value => {
                typeset(format!("{value:.*e}", ((value.abs() * 1.000_001).log10().floor() - place).max(0.0) as usize))
            }
        };
        (
            most,
            points
                .iter()
                .map(|&point| {
                    (point, if points.len() > 1 { label(point) } else { rounded(point * self.unit(), 6).symbols() })
                })
                .collect(),
        )
    }
}

/// From the file's units to the chart's.
pub fn scaled_limits((low, high): (f64, f64), units: Option<(f64, f64)>) -> (f64, f64) {
    let (centre, spread) = units.unwrap_or((0.0, 1.0));
    Axis::covering("", [low, high].map(|end| (end - centre) / spread), 0.0).range
}

/// With the minus sign of print, not the hyphen of code.
fn typeset(number: impl ToString) -> String {
    let number = number.to_string();
    number.strip_prefix('-').map_or_else(|| number.clone(), |rest| format!("−{rest}"))
}

fn widest(labels: &[(f64, String)]) -> f64 {
    labels.iter().map(|(_, label)| TICK_FONT.width(label)).fold(0.0, f64::max)
}

pub struct Chart {
    /// Inside the axes.
    pub area: Area,
    pub x: Axis,
    pub y: Axis,
    mapping: Cartesian2d<RangedCoordf64, RangedCoordf64>,
}

/// The part of `area` that is left inside the axes.
pub fn inside(area: Area, y: &Axis) -> Area {
    let (left, bottom) =
        (area[0] + 34.0 + widest(&y.printed().labels(ticks_up(area[3] - area[1] - BELOW)).1), area[3] - BELOW);
    // On the smallest sheets the axes must still have a length.
    [left, area[1], (area[2] - 12.0).max(left + 8.0), bottom.max(area[1] + 8.0)]
}

fn ticks_up(height: f64) -> usize {
    ((height / 40.0) as usize).clamp(if height < 90.0 { 3 } else { 4 }, MOST_TICKS)
}

impl Chart {
    /// `area` is the part inside the axes.
    pub fn new(area: Area, x: Axis, y: Axis) -> Self {
        let (from, to) = (units((area[0], area[1])), units((area[2], area[3])));
        let mapping = Cartesian2d::new(x.scaled(), y.scaled(), (from.0..to.0, to.1..from.1));
        Self { area, x, y, mapping }
    }

    /// With its ticks and titles inside `area` too.
    pub fn within(area: Area, x: Axis, y: Axis) -> Self {
        Self::new(inside(area, &y), x, y)
    }

    /// Where a point of the data lies on the sheet. Anything beyond the axes is held at their edge.
    pub fn spot(&self, (x, y): (f64, f64)) -> Spot {
        let held = |value: f64, axis: &Axis| value.clamp(axis.range.0, axis.range.1) / axis.unit();
        let (x, y) = self.mapping.translate(&(held(x, &self.x), held(y, &self.y)));
        (f64::from(x) / UNITS, f64::from(y) / UNITS)
    }

    pub fn covers(&self, (x, y): (f64, f64)) -> bool {
        (self.x.range.0..=self.x.range.1).contains(&x) && (self.y.range.0..=self.y.range.1).contains(&y)
    }

    /// The stretches of a line that are inside the axes.
    pub fn clipped(&self, line: &[(f64, f64)]) -> Vec<Vec<Spot>> {
        let runs = line.split(|&place| !self.covers(place)).filter(|run| run.len() > 1);
        runs.map(|run| run.iter().map(|&place| self.spot(place)).collect()).collect()
    }

    /// The two ends of a horizontal line at this height.
    pub fn level(&self, y: f64) -> [Spot; 2] {
        [self.spot((self.x.range.0, y)), self.spot((self.x.range.1, y))]
    }

    pub fn draw_axes(&self, canvas: &Canvas) {
        Self::new(self.area, self.x.printed(), self.y.printed()).draw_printed_axes(canvas);
    }

    fn draw_printed_axes(&self, canvas: &Canvas) {
        let [left, top, right, bottom] = self.area;
        let fitting = (2..=MOST_TICKS).rev().map(|most| self.x.labels(most)).find(|(_, labels)| {
            labels.len() as f64 * (widest(labels) + if canvas.is_small() { 12.0 } else { 22.0 }) <= right - left
        });
        let ((x_count, mut x_labels), (y_count, y_labels)) =
            (fitting.unwrap_or_default(), self.y.labels(ticks_up(bottom - top)));
        // A long label at the very end would run off the sheet.
        x_labels.retain(|(point, label)| {
            self.spot((point * self.x.unit(), 0.0)).0 + TICK_FONT.width(label) / 2.0 < (right + 30.0).min(canvas.size.0)
        });
        let label_at = |labels: &[(f64, String)], point: f64| {
            labels.iter().find(|label| label.0 == point).map_or(String::new(), |label| label.1.clone())
        };
        let beside = widest(&y_labels) + 12.0;
        let size = units((right - left + beside, bottom - top + BELOW));
        let area = canvas.root.clone().shrink(units((left - beside, top)), size);
        let mut builder = ChartBuilder::on(&area);
        builder.x_label_area_size(BELOW * UNITS).y_label_area_size(beside * UNITS);
        let drawn = builder.build_cartesian_2d(self.x.scaled(), self.y.scaled()).and_then(|mut chart| {
            chart
                .configure_mesh()
                .disable_mesh()
                .max_light_lines(0)
                .x_labels(x_count)
                .y_labels(y_count)
                .x_label_formatter(&|&point| label_at(&x_labels, point))
                .y_label_formatter(&|&point| label_at(&y_labels, point))
                .label_style(TICK_FONT.style())
                .axis_style(stroke(MUTED, 1.2))
                .set_all_tick_mark_size(5.0 * UNITS)
                .draw()
        });
        drawn.expect("drawing to a string cannot fail");
        let title = |text: &str, spot: Spot, room: f64, turned: bool| {
            let font =
                Font { turned, size: if canvas.is_small() { 15.0 } else { 17.0 }, ..Font::LABEL }.shrunk(text, room);
            canvas.text(spot, &font.fitted(text, room), font);
        };
        title(&self.x.title, (left.midpoint(right), bottom + 37.0), right - left + 24.0, false);
        title(&self.y.title, (left - beside - 13.0, top.midpoint(bottom)), bottom - top + 12.0, true);
    }
}
