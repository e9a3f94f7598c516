//! Rows and a model on the plane of a `View`. The main plot, the frames and the sweep's panels share this.

use super::Style;
use super::canvas::{Area, Canvas, Spot};
use super::chart::{self, Axis, Chart, Ticks};
use super::marks::{INK, Key, MUTED, Mark, class_colour, radius_for, tint};
use super::regions::{self, Lines};
use super::rows::{self, class_key};
use crate::data::Dataset;
use crate::lesson::expr::math;
use crate::lesson::numbers::percent;
use crate::lesson::words::{Inline, say};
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
    /// Which of them the axes leave out, so as not to squeeze the others.
    is_stray: Vec<bool>,
    /// The user has set where an axis ends.
    has_limits: bool,
    /// The model as a line, unless it is drawn as regions.
    curve: Vec<(f64, f64)>,
    /// Set where lengths and right angles must be true, with any more places that the axes must cover.
    to_scale: Option<Vec<(f64, f64)>>,
}

/// The title of each of the view's axes, and the units of its ticks.
pub fn plane_axes(canvas: &Canvas, data: &Dataset, view: &View) -> [(String, Option<(f64, f64)>); 2] {
    let feature = |k: usize| {
        let name = canvas.legible(&data.features[k], say!("feature", number = k + 1));
        if view.is_scaled_by_row { canvas.say(say!("figure-scaled", name)) } else { name }
    };
    let component = |number: usize, share: f64| {
        let kind = Inline::Choice(if canvas.is_small() {
            "brief"
        } else if data.is_kernel() {
            "kernel"
        } else {
            "plain"
        });
        canvas.say(say!("figure-component", kind, number, share = percent(share)))
    };
    let [across, up] = match view.axes {
        Axes::Line => [feature(0), String::new()],
        Axes::Features(a, b) => [feature(a), feature(b)],
        Axes::Components(a, b) => [component(1, a), component(2, b)],
    };
    [(across, view.units[0]), (up, view.units[1])]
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
        let has_limits = style.axes.iter().any(|axis| axis.limits.is_some());
        let strays =
            |values: &[f64]| if has_limits || style.live.is_some() { Vec::new() } else { rows::strays(values) };
        let (across, up) =
            (strays(&xs), if matches!(height, Height::Class | Height::F) { Vec::new() } else { strays(&ys) });
        let is_stray: Vec<bool> =
            (0..xs.len()).map(|at| [&across, &up].iter().any(|axis| axis.get(at) == Some(&true))).collect();
        let mut curve = Vec::new();
        if single.is_some() && height != Height::Plane {
            let usual = xs.iter().zip(&is_stray).filter(|(_, is_stray)| !**is_stray).map(|(x, _)| *x);
            let units = view.units[0].filter(|_| height != Height::Predicted);
            let own = || Axis { units, ..Axis::covering("", usual, 0.08) }.chosen(style.axes[0]).range;
            let (left, right) = style.live.and_then(|live| live.ranges).map_or_else(own, |ranges| ranges[0]);
            let steps: Vec<f64> =
                (0..=CURVE_POINTS).map(|k| left + (right - left) * k as f64 / CURVE_POINTS as f64).collect();
            curve = steps
                .iter()
                .copied()
                .zip(if height == Height::Predicted { steps.clone() } else { f_at(&steps) })
                .collect();
        }
        let places = xs.into_iter().zip(ys).collect();
        Self { data, params, view, sight, height, places, is_stray, has_limits, curve, to_scale: None }
    }

    /// For a picture that joins the rows up, and so needs them all.
    pub fn with_every_row(self) -> Self {
        Self { is_stray: vec![false; self.places.len()], ..self }
    }

    /// `reach` are more places that the axes must cover.
    pub fn drawn_to_scale(self, reach: Vec<(f64, f64)>) -> Self {
        Self { to_scale: Some(reach), ..self.with_every_row() }
    }

    fn goal(&self) -> Goal {
        self.params.svm.goal()
    }

    fn tube(&self) -> f64 {
        self.sight.map_or(0.0, |sight| sight.tube)
    }

    /// Made before the frame is drawn, because a name that cannot be drawn adds a footnote to it.
    pub fn axes(&self, canvas: &Canvas) -> (Axis, Axis) {
        let target = || canvas.legible(self.data.target_name().unwrap_or("t"), math!("t").into());
        let [(across, across_units), (up, up_units)] = plane_axes(canvas, self.data, self.view);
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
        let usual =
            || self.places.iter().zip(&self.is_stray).filter(|(_, is_stray)| !**is_stray).map(|(place, _)| place);
        let places = || usual().chain(self.to_scale.iter().flatten());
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
        let x =
            Axis { units: across_units.filter(|_| self.height != Height::Predicted), ..x }.chosen(canvas.style.axes[0]);
        let y = Axis { units: up_units.filter(|_| self.height == Height::Plane), ..y }.chosen(canvas.style.axes[1]);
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
        let is_alike =
            x.units.is_none() && (1.0 / EQUAL_SCALE_RATIO..=EQUAL_SCALE_RATIO).contains(&(x.span() / y.span()));
        let is_plane = self.height == Height::Plane && matches!(self.view.axes, Axes::Features(..));
        if is_plane && !self.has_limits && (is_alike || self.to_scale.is_some()) {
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
        let classes = (0..self.data.classes.len().max(1)).map(|class| class_key(canvas, self.data, self.goal(), class));
        classes.chain(self.is_stray.contains(&true).then(|| rows::stray_key(canvas))).collect()
    }

    /// How many rows the user's limits leave out.
    pub fn cut_off(&self, (x, y): &(Axis, Axis)) -> usize {
        let chart = Chart::new([0.0, 0.0, 1.0, 1.0], x.clone(), y.clone());
        self.places.iter().filter(|&&place| self.has_limits && !chart.covers(place)).count()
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
        let raised = |by: f64| self.curve.iter().map(|&(x, y)| (x, y + by)).collect::<Vec<_>>();
        let level = |f: f64| chart.clipped(&[(chart.x.range.0, f), (chart.x.range.1, f)]).concat();
        let mut lines = Lines { heavy: chart.clipped(&self.curve), light: Vec::new() };
        let shade = |level: f64, edge: f64, colour| {
            let y = chart.level(level)[0].1;
            canvas.fill([chart.area[0], y.min(edge), chart.area[2], y.max(edge)], colour);
        };
        match self.goal() {
            Goal::Regress => {
                let (above, below) = (raised(self.tube()), raised(-self.tube()));
                canvas.polygon(above.iter().chain(below.iter().rev()).map(|&place| chart.spot(place)), tube_colour());
                lines.light = [chart.clipped(&above), chart.clipped(&below)].concat();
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
                    canvas.dashes(level(sign), class_colour(class));
                    lines.light.push(level(sign));
                }
            }
        }
        if self.goal() != Goal::Regress {
            canvas.line(level(0.0), MUTED, 1.2);
            lines.light.push(level(0.0));
        }
        lines.draw_heavy(canvas);
        lines
    }

    /// Another model's boundary, or its curve, on this scene's chart.
    pub fn lines_of(&self, canvas: &Canvas, chart: &Chart, other: &Sight) -> Vec<Vec<Spot>> {
        match self.height {
            Height::Plane | Height::Class => regions::boundary(chart, &other.flat, self.view.axes == Axes::Line),
            Height::F | Height::Target => {
                chart.clipped(&Scene::new(self.data, self.params, self.view, Some(other), &canvas.style).curve)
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
        (0..self.places.len())
            .filter(|&at| test(&self.view.shown[at]) && self.is_drawn(chart, at))
            .map(segment)
            .collect()
    }

    /// On the live page a row that has left the axes is held at their edge, where it can be dragged back.
    fn is_drawn(&self, chart: &Chart, at: usize) -> bool {
        chart.covers(self.places[at]) || !(self.has_limits || self.is_stray[at])
    }

    /// The rows inside the axes. Any strays are pointed to.
    pub fn place_rows(&self, canvas: &Canvas, chart: &Chart) -> Vec<(Shown, Spot)> {
        let mut placed = Vec::new();
        for (at, (&shown, &place)) in self.view.shown.iter().zip(&self.places).enumerate() {
            if self.is_drawn(chart, at) {
                placed.push((shown, chart.spot(place)));
            } else if self.is_stray[at] {
                rows::point_to(canvas, chart, place, self.data.labels[shown.row]);
            }
        }
        placed
    }

    pub fn radius(&self) -> f64 {
        radius_for(self.places.len())
    }

    /// The support vectors among them get a ring.
    pub fn draw_training_rows(&self, canvas: &Canvas, chart: &Chart, radius: f64, support: &[usize]) {
        let mut placed = self.place_rows(canvas, chart);
        placed.retain(|(shown, _)| !shown.is_test);
        let ringed = placed.iter().filter(|(shown, _)| support.binary_search(&shown.row).is_ok());
        canvas.mark(Mark::HeavyRing, &ringed.map(|(_, spot)| *spot).collect::<Vec<_>>(), radius);
        rows::draw(canvas, self.data, &placed, radius);
    }
}

fn tube_colour() -> plotters::style::RGBColor {
    tint(class_colour(4), 0.2)
}
