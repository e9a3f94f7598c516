//! Rows and a model on the plane of a `View`. The main plot, the frames and the sweep's panels share this.

use super::Style;
use super::canvas::{Area, Canvas, Spot};
use super::chart::{self, Axis, Chart, Ticks};
use super::marks::{INK, Key, MUTED, Mark, Shape, class_colour, radius_for, tint};
use super::regions::{self, Lines};
use crate::data::scale::Scale;
use crate::data::{Dataset, shortened};
use crate::lesson::expr::math;
use crate::lesson::numbers::{percent, signed};
use crate::lesson::words::say;
use crate::stages::Goal;
use crate::study::params::Params;
use crate::study::view::{Axes, Shown, Sight, View};

/// Axes in units this much alike get the same scale, so that right angles look right.
const EQUAL_SCALE_RATIO: f64 = 5.0;
const CURVE_POINTS: usize = 400;

/// What goes up the page.
#[derive(Clone, Copy, PartialEq)]
enum Height {
    /// The plane's second axis.
    Plane,
    /// With one feature and no single f: the class.
    Class,
    /// With one feature: f(x).
    F,
    /// In regression: the target, over the only feature or the first component.
    Target,
    /// In regression with more features: f, over the target.
    Predicted,
}

pub struct Scene<'a> {
    data: &'a Dataset,
    params: &'a Params,
    view: &'a View,
    /// `None` where there is no model to draw.
    sight: Option<&'a Sight>,
    height: Height,
    /// Where each of the view's rows goes, in the chart's units.
    places: Vec<(f64, f64)>,
    /// The model as a line, unless it is drawn as regions.
    curve: Vec<(f64, f64)>,
    /// Set where lengths and right angles must be true, with any more places that the axes must cover.
    pub to_scale: Option<Vec<(f64, f64)>>,
}

pub fn class_name(canvas: &Canvas, data: &Dataset, class: usize) -> String {
    shortened(&canvas.legible(&data.classes[class], say!("figure-class", number = class + 1)), 24)
}

pub fn class_mark(class: usize) -> Mark {
    Mark::Solid(Shape::of_class(class), class_colour(class))
}

/// The legend's entry for a class, with its sign where it is one of a classifier's two.
pub fn class_key(canvas: &Canvas, data: &Dataset, goal: Goal, class: usize) -> Key {
    let sign = signed(class as f64 - 0.5).symbols();
    let text = match &data.classes[..] {
        [] => canvas.say(say!("figure-training-row")),
        [low, high] if goal == Goal::Classify && low == "-1" && high == "1" => format!("y = {sign}"),
        [_, _] if goal == Goal::Classify => format!("{} ({sign})", class_name(canvas, data, class)),
        _ => class_name(canvas, data, class),
    };
    (class_mark(class), text)
}

impl<'a> Scene<'a> {
    pub fn new(data: &'a Dataset, params: &'a Params, view: &'a View, sight: Option<&'a Sight>, style: &Style) -> Self {
        let single = sight.filter(|sight| sight.flat.pairs.len() == 1);
        let height = match (params.svm.goal(), view.axes == Axes::Line, single) {
            (Goal::Regress, false, Some(_)) => Height::Predicted,
            (Goal::Regress, ..) => Height::Target,
            (_, true, Some(_)) => Height::F,
            (_, true, None) => Height::Class,
            (_, false, _) => Height::Plane,
        };
        let f_at = |xs: &[f64]| {
            let flat = &single.expect("there is one f").flat;
            let points = flat.lift(xs.iter().map(|&x| (x, 0.0)));
            flat.values(&points, &points.all()).into_values()
        };
        let each = |value: &dyn Fn(&Shown) -> f64| view.shown.iter().map(value).collect::<Vec<f64>>();
        let targets = || each(&|shown| data.amounts[shown.row]);
        let xs = if height == Height::Predicted { targets() } else { each(&|shown| shown.at.0) };
        let ys = match height {
            Height::Plane => each(&|shown| shown.at.1),
            Height::Class => each(&|shown| data.labels[shown.row] as f64),
            Height::F => f_at(&xs),
            Height::Target => targets(),
            Height::Predicted => {
                single.and_then(|sight| Some(sight.predictions.as_ref()?.f.clone())).unwrap_or_default()
            }
        };
        let mut curve = Vec::new();
        if single.is_some() && height != Height::Plane {
            let own = || Axis::covering("", xs.iter().copied(), 0.08).range;
            let (left, right) = style.live.and_then(|live| live.ranges).map_or_else(own, |ranges| ranges[0]);
            let steps: Vec<f64> =
                (0..=CURVE_POINTS).map(|k| left + (right - left) * k as f64 / CURVE_POINTS as f64).collect();
            curve = steps
                .iter()
                .copied()
                .zip(if height == Height::Predicted { steps.clone() } else { f_at(&steps) })
                .collect();
        }
        Self { data, params, view, sight, height, places: xs.into_iter().zip(ys).collect(), curve, to_scale: None }
    }

    fn goal(&self) -> Goal {
        self.params.svm.goal()
    }

    fn tube(&self) -> f64 {
        self.sight.map_or(0.0, |sight| sight.tube)
    }

    /// Made before the frame is drawn, because a name that cannot be drawn adds a footnote to it.
    pub fn axes(&self, canvas: &Canvas) -> (Axis, Axis) {
        let feature = |k: usize| {
            let name = canvas.legible(&self.data.features[k], say!("feature", number = k + 1));
            if self.params.scale == Scale::None { name } else { canvas.say(say!("figure-scaled", name)) }
        };
        let component = |number: usize, share: f64| {
            canvas.say(say!("figure-component", is_kernel = self.data.is_kernel(), number, share = percent(share)))
        };
        let target = || canvas.legible(self.data.target_name().unwrap_or("t"), math!("t").into());
        let (across, up) = match self.view.axes {
            Axes::Line => (feature(0), String::new()),
            Axes::Features(a, b) => (feature(a), feature(b)),
            Axes::Components(a, b) => (component(1, a), component(2, b)),
        };
        let (across, up) = match self.height {
            Height::Plane => (across, up),
            Height::Class => (across, if self.data.classes.is_empty() { up } else { canvas.say(say!("head-class")) }),
            Height::F => (across, "f(x)".into()),
            Height::Target => (across, target()),
            Height::Predicted => {
                (canvas.say(say!("figure-actual", target = target())), canvas.say(say!("figure-predicted")))
            }
        };
        let padding = match (self.places.len() <= 30 && self.height == Height::Plane, canvas.style.live) {
            (true, Some(_)) => 0.3,
            (true, None) => 0.16,
            (false, _) => 0.08,
        };
        let edges = self.curve.iter().flat_map(|point| [point.1 - self.tube(), point.1 + self.tube()]);
        let places = || self.places.iter().chain(self.to_scale.iter().flatten());
        let heights = places().map(|place| place.1).chain(edges);
        let y = match (self.height, self.goal()) {
            (Height::Class, _) => {
                Axis::covering(up, [-0.6, self.data.classes.len().max(1) as f64 - 0.4], 0.0).with(Ticks::None)
            }
            (Height::F, Goal::Classify) => Axis::covering(up, heights.chain([-1.3, 1.3]), padding),
            (Height::F, _) => Axis::covering(up, heights.chain([0.0]), padding),
            _ => Axis::covering(up, heights, if self.curve.is_empty() { padding } else { 0.04 }),
        };
        let x = Axis::covering(across, places().map(|place| place.0), padding);
        match (canvas.style.live.and_then(|live| live.ranges), self.height) {
            (Some([across, up]), Height::Plane | Height::Target) => {
                (Axis { range: across, ..x }, Axis { range: up, ..y })
            }
            (Some([across, _]), _) => (Axis { range: across, ..x }, y),
            (None, _) => (x, y),
        }
    }

    /// A chart that fills `area`, with room for its ticks unless it is bare.
    pub fn chart(&self, (mut x, mut y): (Axis, Axis), area: Area, is_bare: bool) -> Chart {
        let inside = if is_bare { area } else { chart::inside(area, &y) };
        let is_alike = (1.0 / EQUAL_SCALE_RATIO..=EQUAL_SCALE_RATIO).contains(&(x.span() / y.span()));
        let is_plane = self.height == Height::Plane && matches!(self.view.axes, Axes::Features(..));
        if is_plane && (is_alike || self.to_scale.is_some()) {
            let [left, top, right, bottom] = inside;
            let per_pixel = (x.span() / (right - left)).max(y.span() / (bottom - top));
            for (axis, pixels) in [(&mut x, right - left), (&mut y, bottom - top)] {
                let middle = axis.range.0.midpoint(axis.range.1);
                axis.range = (middle - per_pixel * pixels / 2.0, middle + per_pixel * pixels / 2.0);
            }
        }
        Chart::new(inside, x, y)
    }

    pub fn class_keys(&self, canvas: &Canvas) -> Vec<Key> {
        (0..self.data.classes.len().max(1)).map(|class| class_key(canvas, self.data, self.goal(), class)).collect()
    }

    /// The legend's entries for the model's lines, if it has any.
    pub fn line_keys(&self, canvas: &Canvas) -> Vec<Key> {
        let solid = match self.height {
            Height::Plane => "f(x) = 0",
            Height::Predicted => "f(x) = t",
            _ => "f(x)",
        };
        let second = match self.goal() {
            Goal::Classify => (Mark::Dashes(MUTED), "f(x) = ±1".into()),
            Goal::Regress => (Mark::Patch(tube_colour()), canvas.say(say!("figure-tube"))),
            Goal::Enclose => (Mark::Patch(regions::inside_colour()), canvas.say(say!("figure-inside"))),
        };
        let has_lines = self.sight.is_some_and(|sight| sight.flat.pairs.len() == 1);
        if has_lines { vec![(Mark::Line(INK), solid.into()), second] } else { Vec::new() }
    }

    pub fn has_a_curve(&self) -> bool {
        !self.curve.is_empty()
    }

    pub fn draw_model(&self, canvas: &Canvas, chart: &Chart) -> Lines {
        let Some(Sight { flat, .. }) = self.sight else { return Lines::default() };
        if !self.has_a_curve() {
            return regions::draw(canvas, chart, flat, self.goal(), self.view.axes == Axes::Line);
        }
        let raised = |by: f64| self.curve.iter().map(|&(x, y)| chart.spot((x, y + by))).collect::<Vec<Spot>>();
        let mut lines = Lines { heavy: vec![raised(0.0)], light: Vec::new() };
        let shade = |level: f64, edge: f64, colour| {
            let y = chart.level(level)[0].1;
            canvas.fill([chart.area[0], y.min(edge), chart.area[2], y.max(edge)], colour);
        };
        match self.goal() {
            Goal::Regress => {
                lines.light = vec![raised(self.tube()), raised(-self.tube())];
                canvas.polygon(lines.light[0].iter().chain(lines.light[1].iter().rev()).copied(), tube_colour());
                for edge in &lines.light {
                    canvas.dashes(edge.iter().copied(), class_colour(4));
                }
            }
            Goal::Enclose => shade(0.0, chart.area[1], regions::inside_colour()),
            Goal::Classify => {
                for (sign, class, edge) in
                    [(-1.0, flat.pairs[0].0, chart.area[3]), (1.0, flat.pairs[0].1, chart.area[1])]
                {
                    shade(0.0, edge, tint(class_colour(class), 0.07));
                    shade(sign, edge, tint(class_colour(class), 0.17));
                    canvas.dashes(chart.level(sign), class_colour(class));
                    lines.light.push(chart.level(sign).to_vec());
                }
            }
        }
        if self.goal() != Goal::Regress {
            canvas.line(chart.level(0.0), MUTED, 1.2);
            lines.light.push(chart.level(0.0).to_vec());
        }
        lines.draw_heavy(canvas);
        lines
    }

    /// Another model's boundary, or its curve, on this scene's chart.
    pub fn lines_of(&self, canvas: &Canvas, chart: &Chart, other: &Sight) -> Vec<Vec<Spot>> {
        match self.height {
            Height::Plane | Height::Class => regions::boundary(chart, &other.flat, self.view.axes == Axes::Line),
            Height::F | Height::Target => {
                let curve = Scene::new(self.data, self.params, self.view, Some(other), &canvas.style).curve;
                let runs = curve.split(|point| !(chart.y.range.0..=chart.y.range.1).contains(&point.1));
                runs.map(|run| run.iter().map(|&point| chart.spot(point)).collect()).collect()
            }
            Height::Predicted => Vec::new(),
        }
    }

    /// In regression: from each row that passes a test to the nearer edge of the tube.
    pub fn slack_segments(&self, chart: &Chart, test: impl Fn(&Shown) -> bool) -> Vec<Vec<Spot>> {
        let Some(predictions) = self.sight.and_then(|sight| sight.predictions.as_ref()) else { return Vec::new() };
        let segment = |at: usize| {
            let ((x, y), f) = (self.places[at], predictions.f[at]);
            let middle = if self.height == Height::Predicted { x } else { f };
            vec![chart.spot((x, y)), chart.spot((x, middle + self.tube().copysign(y - middle)))]
        };
        (0..self.places.len()).filter(|&at| test(&self.view.shown[at])).map(segment).collect()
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
        // The fewer go on top.
        let has_more_test_rows = 2 * self.view.shown.iter().filter(|shown| shown.is_test).count() > self.places.len();
        for is_test in
            [has_more_test_rows, !has_more_test_rows].into_iter().filter(|&is_test| with_test_rows || !is_test)
        {
            for class in 0..self.data.classes.len().max(1) {
                let mark =
                    if is_test { Mark::Hollow(Shape::of_class(class), class_colour(class)) } else { class_mark(class) };
                canvas.mark(
                    mark,
                    &self.spots(chart, |shown| shown.is_test == is_test && self.data.labels[shown.row] == class),
                    radius,
                );
            }
        }
    }
}

fn tube_colour() -> plotters::style::RGBColor {
    tint(class_colour(4), 0.2)
}
