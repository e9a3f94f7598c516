//! Rows and a model on the plane of a `View`. The main plot, the frames and the sweep's panels share this.

use super::canvas::{Area, Canvas, Spot};
use super::chart::{self, Axis, Chart, Ticks};
use super::marks::{INK, Key, MUTED, Mark, Shape, class_colour, radius_for, tint};
use super::regions::{self, Lines};
use crate::explain::numbers::{percent, signed};
use crate::model::Model;
use crate::params::Scale;
use crate::trace::Trace;
use crate::view::{Axes, Shown, View};

/// Axes in units this much alike get the same scale, so that right angles look right.
const EQUAL_SCALE_RATIO: f64 = 5.0;
const CURVE_POINTS: usize = 400;

pub struct Scene<'a> {
    pub trace: &'a Trace<'a>,
    pub view: &'a View,
    /// The model on the view's plane, if there is one to draw.
    flat: Option<Model>,
    /// Where each of the view's rows goes, in the chart's units.
    places: Vec<(f64, f64)>,
    /// With one feature and two classes: f(x) over x.
    curve: Vec<(f64, f64)>,
}

pub fn class_name(canvas: &Canvas, trace: &Trace, class: usize) -> String {
    canvas.legible(&trace.data.classes[class], || format!("class {}", class + 1))
}

/// The legend's entry for a class, with its sign where there are only two.
pub fn class_key(canvas: &Canvas, trace: &Trace, class: usize) -> Key {
    let name = crate::data::shortened(&class_name(canvas, trace, class), 24);
    let sign = signed(class as f64 - 0.5);
    let is_sign = trace.data.classes == ["-1", "1"];
    let text = if trace.data.classes.len() > 2 {
        name
    } else if is_sign {
        format!("y = {sign}")
    } else {
        format!("{name} ({sign})")
    };
    (Mark::Solid(Shape::of_class(class), class_colour(class)), text)
}

impl<'a> Scene<'a> {
    pub fn new(trace: &'a Trace<'a>, view: &'a View, model: Option<&Model>) -> Self {
        let flat = model.map(|model| view.flatten(model));
        let mut places: Vec<(f64, f64)> = view.shown.iter().map(|shown| shown.at).collect();
        let mut curve = Vec::new();
        if view.axes == Axes::Line {
            places.iter_mut().zip(&view.shown).for_each(|(place, shown)| place.1 = trace.data.labels[shown.row] as f64);
            if let Some(flat) = flat.as_ref().filter(|flat| flat.pairs.len() == 1) {
                let across = Axis::covering("", places.iter().map(|place| place.0), 0.08);
                curve = (0..=CURVE_POINTS)
                    .map(|k| (across.range.0 + across.span() * k as f64 / CURVE_POINTS as f64, 0.0))
                    .collect();
                for points in [&mut places, &mut curve] {
                    let (lifted, all) = flat.lift(points.iter().map(|point| (point.0, 0.0)));
                    points.iter_mut().zip(flat.decisions(&lifted, &all).values()).for_each(|(point, &f)| point.1 = f);
                }
            }
        }
        Self { trace, view, flat, places, curve }
    }

    /// Made before the frame is drawn, because a name that cannot be drawn adds a footnote to it.
    pub fn axes(&self, canvas: &Canvas) -> (Axis, Axis) {
        let scaled = if self.trace.params.scale == Scale::None { "" } else { " (scaled)" };
        let feature = |k: usize| {
            format!("{}{scaled}", canvas.legible(&self.trace.data.features[k], || format!("feature {}", k + 1)))
        };
        let titles = match self.view.axes {
            Axes::Line => (feature(0), if self.curve.is_empty() { "class" } else { "f(x)" }.into()),
            Axes::Features(a, b) => (feature(a), feature(b)),
            Axes::Components(a, b) => {
                (format!("Principal component 1 ({})", percent(a)), format!("Principal component 2 ({})", percent(b)))
            }
        };
        let padding = if self.places.len() <= 30 && self.view.axes != Axes::Line { 0.16 } else { 0.08 };
        let (x, heights) = (
            Axis::covering(titles.0, self.places.iter().map(|place| place.0), padding),
            self.places.iter().map(|place| place.1),
        );
        let y = match self.view.axes {
            Axes::Line if self.curve.is_empty() => {
                Axis::covering(titles.1, [-0.6, self.trace.data.classes.len() as f64 - 0.4], 0.0).with(Ticks::None)
            }
            Axes::Line => Axis::covering(
                titles.1,
                heights.chain(self.curve.iter().map(|point| point.1)).chain([-1.3, 1.3]),
                padding,
            ),
            _ => Axis::covering(titles.1, heights, padding),
        };
        (x, y)
    }

    /// A chart that fills `area`, with room for its ticks unless it is bare.
    pub fn chart(&self, (mut x, mut y): (Axis, Axis), area: Area, is_bare: bool) -> Chart {
        let inside = |y: &Axis| if is_bare { area } else { chart::inside(area, y) };
        let ratio = x.span() / y.span();
        if matches!(self.view.axes, Axes::Features(..))
            && (1.0 / EQUAL_SCALE_RATIO..=EQUAL_SCALE_RATIO).contains(&ratio)
        {
            let [left, top, right, bottom] = inside(&y);
            let per_pixel = (x.span() / (right - left)).max(y.span() / (bottom - top));
            for (axis, pixels) in [(&mut x, right - left), (&mut y, bottom - top)] {
                let middle = axis.range.0.midpoint(axis.range.1);
                axis.range = (middle - per_pixel * pixels / 2.0, middle + per_pixel * pixels / 2.0);
            }
            return Chart::new([left, top, right, bottom], x, y);
        }
        Chart::new(inside(&y), x, y)
    }

    /// The legend's entries for the classes, and for the lines if there are any.
    pub fn keys(&self, canvas: &Canvas) -> (Vec<Key>, Vec<Key>) {
        let classes = (0..self.trace.data.classes.len()).map(|class| class_key(canvas, self.trace, class)).collect();
        let solid = if self.curve.is_empty() { "f(x) = 0" } else { "f(x)" };
        let is_pair = self.flat.as_ref().is_some_and(|flat| flat.pairs.len() == 1);
        (
            classes,
            if is_pair {
                vec![(Mark::Line(INK), solid.into()), (Mark::Dashes(MUTED), "f(x) = ±1".into())]
            } else {
                Vec::new()
            },
        )
    }

    pub fn draw_model(&self, canvas: &Canvas, chart: &Chart) -> Lines {
        let Some(flat) = &self.flat else { return Lines::default() };
        if self.curve.is_empty() {
            return regions::draw(canvas, chart, flat, self.view.axes == Axes::Line);
        }
        let curve = self.curve.iter().map(|&point| chart.spot(point)).collect();
        let mut lines = Lines { heavy: vec![curve], light: vec![chart.level(0.0).to_vec()] };
        for (sign, class, edge) in [(-1.0, flat.pairs[0].0, chart.area[3]), (1.0, flat.pairs[0].1, chart.area[1])] {
            for (level, strength) in [(0.0, 0.07), (sign, 0.17)] {
                let y = chart.level(level)[0].1;
                canvas.fill(
                    [chart.area[0], y.min(edge), chart.area[2], y.max(edge)],
                    tint(class_colour(class), strength),
                );
            }
            canvas.dashes(chart.level(sign), class_colour(class));
            lines.light.push(chart.level(sign).to_vec());
        }
        canvas.line(chart.level(0.0), MUTED, 1.2);
        lines.draw_heavy(canvas);
        lines
    }

    /// The spots of the rows that pass a test.
    pub fn spots(&self, chart: &Chart, test: impl Fn(&Shown) -> bool) -> Vec<Spot> {
        self.view
            .shown
            .iter()
            .zip(&self.places)
            .filter(|(shown, _)| test(shown))
            .map(|(_, &place)| chart.spot(place))
            .collect()
    }

    pub fn radius(&self) -> f64 {
        radius_for(self.places.len())
    }

    pub fn draw_rows(&self, canvas: &Canvas, chart: &Chart, radius: f64, with_test_rows: bool) {
        for is_test in [false, true].into_iter().filter(|&is_test| with_test_rows || !is_test) {
            for class in 0..self.trace.data.classes.len() {
                let mark =
                    if is_test { Mark::Hollow } else { Mark::Solid }(Shape::of_class(class), class_colour(class));
                canvas.mark(
                    mark,
                    &self.spots(chart, |shown| shown.is_test == is_test && self.trace.data.labels[shown.row] == class),
                    radius,
                );
            }
        }
    }
}
