//! What a textbook draws on a linear SVM in two features: w, the margin's width, the slacks and the convex hulls.

use super::Subject;
use super::canvas::{Canvas, Spot};
use super::chart::Chart;
use super::marks::{INK, Key, MUTED, Mark, Shape, class_colour, tint};
use crate::lesson::Solved;
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::to_figures;
use crate::lesson::words::{Inline, say};
use crate::math::Kernel;
use crate::math::hull::convex_hull;
use crate::qp::State;
use crate::stages::Goal;
use crate::study::diagnosis::Diagnosis;
use crate::study::prepared::Prepared;
use crate::study::view::Axes;
use plotters::style::RGBColor;

/// With more training rows, the marks would only hide one another.
pub const MOST_ROWS: usize = 100;
/// The least and most pixels that the arrow is drawn at its true length.
const ARROW: (f64, f64) = (30.0, 260.0);

type Place = (f64, f64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Overlay {
    W,
    Margin,
    Slack,
    Hulls,
}

pub fn applies(rows: &Prepared) -> bool {
    let is_two_by_two = rows.data.classes.len() == 2 && rows.x.width() == 2;
    rows.goal() == Goal::Classify
        && rows.kernel == Kernel::Linear
        && is_two_by_two
        && rows.split.train.len() <= MOST_ROWS
}

fn slack_colour() -> RGBColor {
    class_colour(7)
}

fn hull_colour() -> RGBColor {
    class_colour(2)
}

fn hull_key() -> (Mark, Inline) {
    (Mark::Patch(tint(MUTED, 0.25)), say!("figure-hulls"))
}

/// Of each training point, in the chart's units.
fn places(subject: Subject) -> Option<Vec<Place>> {
    let (Axes::Features(across, up), k) = (subject.view.axes, &subject.lesson.qp().k) else { return None };
    Some((0..k.n()).map(|i| (k.point(i)[across], k.point(i)[up])).collect())
}

/// Returns their outlines.
fn draw_hulls(canvas: &Canvas, chart: &Chart, places: &[Place], y: &[f64]) -> [Vec<Spot>; 2] {
    [(0, -1.0), (1, 1.0)].map(|(class, sign)| {
        let own = places.iter().zip(y).filter(|(_, y)| **y == sign).map(|(place, _)| *place);
        let mut corners: Vec<Spot> = convex_hull(own.collect()).into_iter().map(|place| chart.spot(place)).collect();
        corners.push(corners[0]);
        canvas.veil(corners.iter().copied(), class_colour(class), 0.22);
        canvas.line(corners.iter().copied(), class_colour(class), 1.4);
        corners
    })
}

/// Where no line parts two classes in two features: a place in both their hulls.
pub fn overlap(subject: Subject) -> Option<Place> {
    let (lesson, places) = (subject.lesson, places(subject)?);
    let is_plane = lesson.qp().k.kernel == Kernel::Linear && lesson.qp().k.x.width() == 2 && !lesson.has_pairs();
    let witness = lesson.diagnoses.iter().find_map(Diagnosis::overlap).filter(|_| is_plane)?;
    let of_one_class = witness.into_iter().filter(|&(i, _)| lesson.machine().y[i] > 0.0);
    Some(weighted_mean(of_one_class.map(|(i, weight)| (weight, places[i]))))
}

fn weighted_mean(places: impl Iterator<Item = (f64, Place)>) -> Place {
    let (total, x, y) =
        places.fold((0.0, 0.0, 0.0), |sum, (weight, (x, y))| (sum.0 + weight, sum.1 + weight * x, sum.2 + weight * y));
    (x / total, y / total)
}

pub fn overlap_keys(canvas: &Canvas) -> [Key; 2] {
    [hull_key(), (Mark::Solid(Shape::DIAMOND, hull_colour()), say!("figure-in-both"))]
        .map(|(mark, text)| (mark, canvas.say(text)))
}

pub fn draw_overlap(canvas: &Canvas, chart: &Chart, subject: Subject, in_both: Place) {
    draw_hulls(canvas, chart, &places(subject).unwrap_or_default(), &subject.lesson.machine().y);
    canvas.mark(Mark::Solid(Shape::DIAMOND, hull_colour()), &[chart.spot(in_both)], 9.0);
}

pub struct Geometry<'a> {
    solved: Solved<'a>,
    overlays: Vec<Overlay>,
    /// Of each training point, in the chart's units.
    places: Vec<Place>,
    w: Place,
}

impl<'a> Geometry<'a> {
    /// `None` where there is nothing to draw.
    pub fn new(subject: Subject<'a>, overlays: &[Overlay]) -> Option<Self> {
        let solved = subject.lesson.solved().filter(|_| subject.sight.is_some() && applies(subject.lesson.fit.rows))?;
        let Axes::Features(across, up) = subject.view.axes else { return None };
        let (w, places) = (solved.answer.w()?, places(subject)?);
        let has_slack = solved.past_the_edge() > 0;
        let is_flat = solved.answer.optimum.certificate.is_flat;
        let is_drawn = |overlay: &Overlay| match overlay {
            Overlay::Slack => has_slack && !is_flat,
            Overlay::W | Overlay::Margin => !is_flat,
            Overlay::Hulls => true,
        };
        let overlays: Vec<Overlay> = overlays.iter().copied().filter(is_drawn).collect();
        (!overlays.is_empty()).then_some(Self { solved, overlays, places, w: (w[across].value, w[up].value) })
    }

    fn has(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    /// Where a walk along w from this place reaches f = `level`.
    fn at_level(&self, (x, y): Place, level: f64) -> Place {
        let f = self.w.0 * x + self.w.1 * y + self.solved.answer.intercept.value;
        let steps = (level - f) / (self.w.0 * self.w.0 + self.w.1 * self.w.1);
        (x + steps * self.w.0, y + steps * self.w.1)
    }

    /// Each class's points, averaged with the multipliers as weights. With no slack, these are the hulls' nearest points.
    fn nearest_points(&self) -> Option<[Place; 2]> {
        let (answer, y) = (self.solved.answer, &self.solved.machine().y);
        let mean = |sign: f64| {
            weighted_mean((0..y.len()).filter(|&i| y[i] == sign).map(|i| (answer.optimum.alpha[i], self.places[i])))
        };
        (self.has(Overlay::Hulls) && self.solved.past_the_edge() == 0).then(|| [mean(-1.0), mean(1.0)])
    }

    /// Places that the axes must cover.
    pub fn reach(&self) -> Vec<Place> {
        let middle = weighted_mean(self.places.iter().map(|&place| (1.0, place)));
        let edges = [-1.0, 1.0].into_iter().filter(|_| self.has(Overlay::Margin) || self.has(Overlay::W));
        edges.map(|level| self.at_level(middle, level)).chain(self.slacks().into_iter().map(|ends| ends[1])).collect()
    }

    fn slacks(&self) -> Vec<[Place; 2]> {
        let machine = self.solved.machine();
        let past = self.solved.in_state(State::AtC).into_iter();
        let past = past.filter(|&i| self.has(Overlay::Slack) && machine.is_past_the_edge(self.solved.answer, i));
        past.map(|i| [self.places[i], self.at_level(self.places[i], machine.y[i])]).collect()
    }

    pub fn keys(&self, canvas: &Canvas) -> Vec<Key> {
        let keys = [
            self.has(Overlay::Slack).then(|| (Mark::Line(slack_colour()), say!("figure-slack"))),
            self.has(Overlay::Hulls).then(hull_key),
            self.nearest_points().map(|_| (Mark::Solid(Shape::DIAMOND, hull_colour()), say!("figure-nearest"))),
        ];
        keys.into_iter().flatten().map(|(mark, text)| (mark, canvas.say(text))).collect()
    }

    /// Draws what lies under the rows. Returns its lines, and the labels that it wants.
    pub fn draw(&self, canvas: &Canvas, chart: &Chart) -> (Vec<Vec<Spot>>, Vec<(Spot, String)>) {
        let (mut lines, mut labels) = (Vec::new(), Vec::new());
        let spots = |places: &[Place]| places.iter().map(|&place| chart.spot(place)).collect::<Vec<Spot>>();
        if self.has(Overlay::Hulls) {
            lines.extend(draw_hulls(canvas, chart, &self.places, &self.solved.machine().y));
        }
        for ends in self.slacks() {
            lines.push(spots(&ends));
            canvas.line(spots(&ends), slack_colour(), 2.6);
        }
        if let Some(ends) = self.nearest_points() {
            lines.push(spots(&ends));
            canvas.line(spots(&ends), hull_colour(), 2.6);
            canvas.mark(Mark::Solid(Shape::DIAMOND, hull_colour()), &spots(&ends), 7.5);
        }
        let mut taken = spots(&self.places);
        taken.extend(self.nearest_points().map(|[a, b]| chart.spot((a.0.midpoint(b.0), a.1.midpoint(b.1)))));
        if self.has(Overlay::Margin) {
            let [from, to] = self.clearest(chart, &taken, |foot| [self.at_level(foot, -1.0), self.at_level(foot, 1.0)]);
            let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
            canvas.arrow(middle, from, MUTED, 1.8);
            canvas.arrow(middle, to, MUTED, 1.8);
            let width = to_figures(2.0 / self.solved.length_of_w(), 3);
            labels.push((along(from, to, 0.25), math!("2 / ‖w‖ = {}", width).symbols()));
            lines.push(vec![from, to]);
            taken.extend([from, middle, to]);
        }
        if self.has(Overlay::W) {
            let pixels = self.solved.length_of_w() * (chart.area[2] - chart.area[0]) / chart.x.span();
            let is_true_length = (ARROW.0..=ARROW.1).contains(&pixels);
            let stretch = if is_true_length { 1.0 } else { 90.0 / pixels };
            let [from, to] =
                self.clearest(chart, &taken, |(x, y)| [(x, y), (x + stretch * self.w.0, y + stretch * self.w.1)]);
            canvas.arrow(from, to, INK, 2.8);
            let entries = self.solved.answer.w().into_iter().flatten();
            let entries =
                entries.map(|w| if w.exact.is_some() { self.solved.exactly(w) } else { to_figures(w.value, 3) });
            labels.push((to, canvas.say(say!("figure-w", w = Expr::tuple(entries), is_true_length))));
            lines.push(vec![from, to]);
        }
        (lines, labels)
    }

    /// Slides a segment along the boundary, to where it is in the chart and furthest from the spots that are taken.
    fn clearest(&self, chart: &Chart, taken: &[Spot], ends_from: impl Fn(Place) -> [Place; 2]) -> [Spot; 2] {
        let centre = (chart.x.range.0.midpoint(chart.x.range.1), chart.y.range.0.midpoint(chart.y.range.1));
        let (foot, reach) =
            (self.at_level(centre, 0.0), chart.x.span().max(chart.y.span()) / self.solved.length_of_w());
        let ends = |k: i32| {
            ends_from((
                foot.0 - self.w.1 * reach * f64::from(k) / 80.0,
                foot.1 + self.w.0 * reach * f64::from(k) / 80.0,
            ))
        };
        let room = |ends: &[Place; 2]| {
            let ([from, to], [left, top, right, bottom]) = (ends.map(|end| chart.spot(end)), chart.area);
            let to_frame = [from, to].map(|(x, y)| (x - left).min(right - x).min(y - top).min(bottom - y));
            let stops = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| along(from, to, share));
            let to_taken =
                stops.into_iter().flat_map(|(x, y)| taken.iter().map(move |spot| (spot.0 - x).hypot(spot.1 - y)));
            to_taken.chain(to_frame.map(|pixels| 1.5 * pixels)).fold(f64::INFINITY, f64::min)
        };
        let best = (-40..=40).map(ends).max_by(|a, b| room(a).total_cmp(&room(b)));
        best.unwrap_or(ends(0)).map(|end| chart.spot(end))
    }
}

fn along(from: Spot, to: Spot, share: f64) -> Spot {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}
