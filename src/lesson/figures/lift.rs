//! Why a kernel works: the points as given, beside the same points lifted until something flat parts them.

use super::canvas::{Area, Canvas, Font, Spot};
use super::chart::{Axis, Chart};
use super::marks::{FAINT, INK, MUTED, Mark, PALE, class_colour, radius_for, tint};
use super::rows::class_mark;
use super::scene::Scene;
use super::{Figure, FigureId, Subject, regions};
use crate::lesson::numbers::product;
use crate::lesson::words::say;
use crate::stages::Goal;
use crate::study::lift::Lift;
use crate::study::view::{Axes, Sight};
use plotters::style::text_anchor::HPos;

/// With more rows than this, the lifted points are a blur.
const MOST_ROWS: usize = 300;
/// Lines across the lifted surface in each direction, and steps along each.
const MESH: (usize, usize) = (10, 40);
/// How far the box is turned, and how steeply it is looked down on, in radians.
const VIEW: (f64, f64) = (0.42, 0.2);

type Place = (f64, f64);

struct Lifted<'a> {
    subject: Subject<'a>,
    sight: &'a Sight,
    lift: Lift,
    /// Each training row's place, and its class.
    rows: Vec<(Place, usize)>,
}

pub fn figure(subject: Subject) -> Option<Figure> {
    let (solved, view, rows) = (subject.lesson.solved()?, subject.view, subject.lesson.fit.rows);
    let sight = subject
        .sight
        .filter(|_| !solved.has_pairs() && solved.n() <= MOST_ROWS && solved.machine().replay.is_none())?;
    let mut lift = Lift::of(solved.machine(), solved.answer)?;
    if view.axes == Axes::Features(1, 0) {
        lift.slopes.reverse();
    }
    let (canvas, is_line) = (Canvas::new(subject.style), view.axes == Axes::Line);
    let height = match &lift.product {
        Some(factors) => product(factors, rows.x.width()).symbols(),
        None => canvas.say(say!("figure-lift-height", is_all = lift.slopes.iter().all(|&slope| slope == 0.0))),
    };
    let training = view.shown.iter().filter(|shown| !shown.is_test);
    let lifted =
        Lifted { subject, sight, lift, rows: training.map(|shown| (shown.at, rows.data.labels[shown.row])).collect() };

    let scene =
        Scene::new(rows.data, &rows.params, view, Some(sight).filter(|_| !is_line), &canvas.style).with_every_row();
    let (mut legend, axes) = (scene.class_keys(&canvas), scene.axes(&canvas));
    legend.push((Mark::Line(INK), "f(x) = 0".into()));
    let subtitle = [say!("figure-lift-subtitle", is_line), subject.kernel()];
    let [left, top, right, bottom] =
        canvas.frame(canvas.say(say!("figure-lift-title")), &subtitle, &legend, &Vec::from_iter(subject.scaled_note()));
    let middle = left + 0.44 * (right - left);
    let (given, above) = ([left, top, middle - 10.0, bottom], [middle + 10.0, top, right, bottom]);
    if is_line {
        lifted.on_a_line(&canvas, given, axes.0.clone());
        lifted.in_a_plane(&canvas, above, axes.0, height);
    } else {
        let side = (given[3] - given[1] - (given[2] - given[0]) - 60.0).max(0.0) / 2.0;
        let chart = scene.chart(axes.clone(), [given[0], given[1] + side, given[2], given[3] - side], false);
        scene.draw_model(&canvas, &chart);
        chart.draw_axes(&canvas);
        scene.draw_training_rows(&canvas, &chart, scene.radius(), &[]);
        lifted.in_a_box(&canvas, above, axes, &height);
    }
    Some(canvas.finish(FigureId::Lift, say!("figure-lift-caption", is_line)))
}

fn steps(axis: &Axis, count: usize) -> impl Iterator<Item = f64> + Clone + use<> {
    let (start, span) = (axis.range.0, axis.span());
    (0..=count).map(move |k| start + span * k as f64 / count as f64)
}

impl Lifted<'_> {
    /// The height at which a place would have this f.
    fn level(&self, (x, y): Place, f: f64) -> f64 {
        self.lift.height(&[x, y][..self.lift.slopes.len()], f)
    }

    /// The heights that these places are lifted to.
    fn heights(&self, places: impl Iterator<Item = Place> + Clone) -> Vec<f64> {
        let points = self.sight.flat.lift(places.clone());
        places
            .zip(self.sight.flat.values(&points, &points.all()).into_values())
            .map(|(place, f)| self.level(place, f))
            .collect()
    }

    fn own_heights(&self) -> Vec<f64> {
        self.heights(self.rows.iter().map(|row| row.0))
    }

    fn draw_rows(&self, canvas: &Canvas, spot: impl Fn(usize) -> Option<Spot>) {
        for (at, &(_, class)) in self.rows.iter().enumerate() {
            canvas.mark(class_mark(class), spot(at).as_slice(), radius_for(self.subject.view.shown.len()));
        }
    }

    fn on_a_line(&self, canvas: &Canvas, [left, top, right, bottom]: Area, across: Axis) {
        let (middle, flat) =
            (top.midpoint(bottom), Axis::covering("", [-1.0, 1.0], 0.0).with(super::chart::Ticks::None));
        let chart = Chart::within([left - 30.0, middle - 70.0, right, middle + 70.0], across, flat);
        regions::draw(canvas, &chart, &self.sight.flat, Goal::Classify, true);
        chart.draw_axes(canvas);
        self.draw_rows(canvas, |at| Some(chart.spot((self.rows[at].0.0, 0.0))));
    }

    fn in_a_plane(&self, canvas: &Canvas, area: Area, across: Axis, title: String) {
        let xs = steps(&across, 200);
        let (curve, own) = (self.heights(xs.clone().map(|x| (x, 0.0))), self.own_heights());
        let chart = Chart::within(area, across, Axis::covering(title, curve.iter().copied(), 0.05));
        let line = |f: f64| xs.clone().map(|x| (x, self.level((x, 0.0), f))).collect::<Vec<Place>>();
        for (class, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let far = if sign * self.lift.steepness > 0.0 { chart.y.range.1 } else { chart.y.range.0 };
            let corners = line(0.0).into_iter().chain([(chart.x.range.1, far), (chart.x.range.0, far)]);
            canvas.polygon(corners.map(|place| chart.spot(place)), tint(class_colour(class), 0.1));
        }
        let visible =
            |f: f64| line(f).into_iter().filter(|place| (chart.y.range.0..=chart.y.range.1).contains(&place.1));
        canvas.line(xs.clone().zip(curve).map(|place| chart.spot(place)), FAINT, 1.4);
        for (class, sign) in [-1.0, 1.0].into_iter().enumerate() {
            canvas.dashes(visible(sign).map(|place| chart.spot(place)), class_colour(class));
        }
        canvas.line(visible(0.0).map(|place| chart.spot(place)), INK, 2.4);
        chart.draw_axes(canvas);
        self.draw_rows(canvas, |at| Some(chart.spot((self.rows[at].0.0, own[at]))));
    }

    fn in_a_box(&self, canvas: &Canvas, [left, top, right, bottom]: Area, (x, y): (Axis, Axis), title: &str) {
        let corners = [(x.range.0, y.range.0), (x.range.1, y.range.0), (x.range.1, y.range.1), (x.range.0, y.range.1)];
        let across = steps(&y, MESH.0).map(|at| steps(&x, MESH.1).map(|x| (x, at)).collect::<Vec<Place>>());
        let mesh = across.chain(steps(&x, MESH.0).map(|at| steps(&y, MESH.1).map(|y| (at, y)).collect()));
        let mesh: Vec<(Vec<f64>, Vec<Place>)> = mesh.map(|line| (self.heights(line.iter().copied()), line)).collect();
        let (own, plane) = (self.own_heights(), corners.map(|corner| self.level(corner, 0.0)));
        let z = Axis::covering("", mesh.iter().flat_map(|line| &line.0).chain(&own).chain(&plane).copied(), 0.04);

        let share = |value: f64, axis: &Axis| (value - axis.range.0) / axis.span() - 0.5;
        let (size, tall) = (0.68 * (right - left), 0.72 * (bottom - top));
        let spot = |place: Place, height: f64| {
            let (p, q) = (share(place.0, &x), share(place.1, &y));
            let (aside, away) = (p * VIEW.0.cos() - q * VIEW.0.sin(), p * VIEW.0.sin() + q * VIEW.0.cos());
            let up = tall * share(height, &z) + size * away * VIEW.1.sin();
            (left.midpoint(right) + 12.0 + size * aside, top.midpoint(bottom) - 12.0 - up)
        };
        let floor = corners.map(|corner| spot(corner, z.range.0));
        canvas.polygon(floor, tint(PALE, 0.45));
        canvas.arrow(floor[0], floor[1], MUTED, 1.3);
        canvas.arrow(floor[0], floor[3], MUTED, 1.3);
        let summit = spot(corners[3], z.range.1);
        canvas.arrow(floor[3], summit, MUTED, 1.3);
        let (font, room) = (Font::LABEL, 0.45 * (right - left));
        canvas.text(
            (floor[0].0.midpoint(floor[1].0), floor[0].1.midpoint(floor[1].1) + 24.0),
            &font.fitted(&x.title, room),
            font,
        );
        let beside = (floor[0].0.midpoint(floor[3].0) - 8.0, floor[0].1.midpoint(floor[3].1) + 16.0);
        canvas.text(beside, &font.fitted(&y.title, room / 2.0), Font { align: HPos::Right, ..font });
        canvas.text((summit.0 - 14.0, summit.1 - 16.0), title, Font { align: HPos::Left, ..font });
        for (heights, line) in &mesh {
            canvas.line(line.iter().zip(heights).map(|(&place, &height)| spot(place, height)), tint(FAINT, 0.45), 0.8);
        }

        // What is below the plane is drawn first, so that it is seen through it.
        for is_above in [false, true] {
            let is_now = |at: &usize| (own[*at] > self.level(self.rows[*at].0, 0.0)) == is_above;
            for at in (0..own.len()).filter(is_now) {
                let (place, class) = self.rows[at];
                canvas.line(
                    [spot(place, self.level(place, 0.0)), spot(place, own[at])],
                    tint(class_colour(class), 0.6),
                    1.1,
                );
            }
            self.draw_rows(canvas, |at| is_now(&at).then(|| spot(self.rows[at].0, own[at])));
            if !is_above {
                let outline = [0, 1, 2, 3, 0].map(|k| spot(corners[k], plane[k]));
                canvas.veil(outline, MUTED, 0.2);
                canvas.line(outline, INK, 2.0);
            }
        }
    }
}
