//! The main plot, and the same picture before there is a model.

use super::canvas::{Area, Canvas, Spot, units};
use super::chart::{Axis, Chart};
use super::decision::Panels;
use super::geometry::{self, Geometry};
use super::marks::{Key, MUTED, Mark, Shape, class_colour};
use super::regions;
use super::rows::class_key;
use super::scene::Scene;
use super::standing::Standings;
use super::svg::UNITS;
use super::{Figure, FigureId, Plane, Subject, Viewpoint, labels};
use crate::lesson::expr::math;
use crate::lesson::numbers::{percent, to_figures};
use crate::lesson::words::{Inline, say};
use crate::qp::State;
use crate::stages::Goal;
use crate::study::scores::Score;
use crate::study::view::{Axes, Shown};

/// Up to this many rows, each carries its number and α.
const LABELLED: usize = 20;
/// More rows than this would bury the boundary, so it is drawn again over them.
const CROWDED: usize = 300;

/// The rows and the model on the view's plane, with all that is drawn over them.
struct Picture<'a> {
    subject: Subject<'a>,
    scene: Scene<'a>,
    axes: (Axis, Axis),
    geometry: Option<Geometry<'a>>,
    /// A place in both classes' hulls.
    overlap: Option<(f64, f64)>,
    /// With w = 0 the contours of f would be rounding noise.
    is_flat: bool,
    has_slack: bool,
}

pub fn draw(subject: Subject, geometry: Option<Geometry>) -> Figure {
    let (canvas, standings, goal) = (Canvas::new(subject.style), Standings::of(subject), subject.lesson.goal());
    let (has_geometry, subtitle) = (geometry.is_some(), subtitle(subject));
    let is_alone = subject.style.viewpoint == Some(Viewpoint::Decision) && !has_geometry;
    let panels =
        (goal != Goal::Regress && (is_alone || plane_misleads(subject))).then(|| Panels::new(subject, &canvas));
    let panels = panels.flatten().map(|panels| if is_alone { panels.alone() } else { panels });
    let picture = (!is_alone || panels.is_none()).then(|| Picture::new(subject, &canvas, geometry, &standings));

    let mut legend = row_keys(subject, &canvas);
    if picture.is_none() && panels.as_ref().is_some_and(|panels| panels.name_the_classes(&canvas)) {
        legend.retain(|key| !matches!(key.0, Mark::Solid(..)));
    }
    let others = picture
        .iter()
        .flat_map(|picture| picture.line_keys(&canvas))
        .chain(panels.iter().flat_map(|panels| panels.keys(&canvas)));
    for key in others
        .chain(standings.keys(subject, &canvas))
        .chain(picture.iter().flat_map(|picture| picture.extra_keys(&canvas)))
    {
        legend.extend((!legend.contains(&key)).then_some(key));
    }
    let (shown, all) = (subject.view.shown.len(), subject.lesson.data().len());
    let mut notes = Vec::from_iter((shown < all).then(|| say!("figure-sample", shown, all)));
    notes.extend(picture.iter().flat_map(|picture| picture.footnotes(&canvas, panels.is_some())));
    notes.extend(panels.as_ref().and_then(Panels::note));
    let [left, top, right, bottom] = canvas.frame(subject.title(&canvas), &subtitle, &legend, &notes);

    let share = match (&picture, &panels) {
        (Some(_), Some(_)) => 0.52,
        (Some(_), None) => 1.0,
        (None, _) => 0.0,
    };
    let split = left + share * (right - left);
    let drawn = picture.map(|picture| picture.draw(&canvas, [left, top, split, bottom], &standings));
    let (chart, mut placed) = drawn.map_or((None, Vec::new()), |(chart, placed)| (Some(chart), placed));
    placed.extend(panels.iter().flat_map(|panels| panels.draw(&canvas, [split, top, right, bottom], &standings)));
    for (shown, spot) in placed.into_iter().filter(|_| subject.style.is_interactive) {
        add_target(&canvas, subject, &shown, spot);
    }
    let facts = Inline::List(subtitle);
    let figure = match subject.sight {
        Some(_) if has_geometry => canvas.finish(FigureId::Boundary, say!("figure-geometry-caption", facts)),
        Some(_) => canvas.finish(FigureId::Boundary, say!("figure-boundary-caption", goal, facts)),
        None => canvas.finish(FigureId::Data, say!("figure-data-caption", facts)),
    };
    let plane =
        |chart: Chart| Plane { area: chart.area.map(|edge| edge * UNITS), ranges: [chart.x.range, chart.y.range] };
    Figure { plane: chart.map(plane), ..figure }
}

/// Whether the PCA plane, which nobody asked for, misplaces more than a twentieth of the rows.
fn plane_misleads(subject: Subject) -> bool {
    let is_by_default = subject.style.viewpoint.is_none() && subject.style.live.is_none();
    let misplaced = subject.sight.filter(|_| !is_flat(subject)).map_or(0, |sight| sight.misplaced);
    is_by_default && matches!(subject.view.axes, Axes::Components(..)) && 20 * misplaced > subject.view.shown.len()
}

fn is_flat(subject: Subject) -> bool {
    let mut answers = subject.lesson.fit.machines.iter().map(|machine| machine.answer());
    subject.lesson.goal() != Goal::Regress
        && answers.all(|answer| answer.is_some_and(|answer| answer.optimum.certificate.is_flat))
}

fn row_keys(subject: Subject, canvas: &Canvas) -> Vec<Key> {
    let (data, goal) = (subject.lesson.data(), subject.lesson.goal());
    let test = (Mark::Hollow(Shape::Circle, MUTED), canvas.say(say!("head-test-row")));
    let classes = (0..data.classes.len().max(1)).map(|class| class_key(canvas, data, goal, class));
    classes.chain((!subject.lesson.fit.rows.split.test.is_empty()).then_some(test)).collect()
}

impl<'a> Picture<'a> {
    fn new(subject: Subject<'a>, canvas: &Canvas, geometry: Option<Geometry<'a>>, standings: &Standings) -> Self {
        let (rows, view, is_flat, overlap) =
            (subject.lesson.fit.rows, subject.view, is_flat(subject), geometry::overlap(subject));
        let scene = Scene::new(rows.data, &rows.params, view, subject.sight.filter(|_| !is_flat), &canvas.style);
        let scene = match (&geometry, overlap) {
            (Some(geometry), _) => scene.drawn_to_scale(geometry.reach()),
            (None, Some(_)) => scene.with_every_row(),
            (None, None) => scene,
        };
        let is_past_the_edge = |shown: &Shown| standings.0[shown.row].is_past_the_edge;
        let has_slack =
            rows.goal() == Goal::Regress && view.shown.len() <= CROWDED && view.shown.iter().any(is_past_the_edge);
        Self { subject, axes: scene.axes(canvas), scene, geometry, overlap, is_flat, has_slack }
    }

    fn line_keys(&self, canvas: &Canvas) -> Vec<Key> {
        [self.scene.class_keys(canvas), self.scene.line_keys(canvas)].concat()
    }

    fn extra_keys(&self, canvas: &Canvas) -> Vec<Key> {
        let mut keys = Vec::from_iter(
            self.has_slack.then(|| (Mark::Line(class_colour(1)), canvas.say(say!("figure-outside-tube")))),
        );
        keys.extend(self.geometry.iter().flat_map(|geometry| geometry.keys(canvas)));
        keys.extend(self.overlap.into_iter().flat_map(|_| geometry::overlap_keys(canvas)));
        keys.extend(self.subject.rival.map(|_| (Mark::Line(class_colour(3)), canvas.say(say!("figure-yours")))));
        keys
    }

    fn shows_a_rivals_margin(&self) -> bool {
        self.subject.rival.is_some() && self.subject.lesson.goal() == Goal::Classify && !self.scene.has_a_curve()
    }

    fn footnotes(&self, canvas: &Canvas, has_panels: bool) -> Vec<Inline> {
        let (Subject { lesson, view, sight, .. }, (x, y)) = (self.subject, &self.axes);
        let regions = sight.filter(|_| lesson.goal() != Goal::Regress);
        let slice = regions.filter(|_| !self.is_flat && lesson.fit.rows.x.width() > 2).map(|sight| {
            let (misplaced, shown, is_pca) =
                (sight.misplaced, view.shown.len(), matches!(view.axes, Axes::Components(..)));
            match (has_panels, canvas.is_small()) {
                (true, _) => say!("figure-both-views", misplaced, shown),
                (false, true) => say!("figure-slice-brief", misplaced, shown),
                (false, false) => say!("figure-slice", is_pca, misplaced, shown),
            }
        });
        let count = self.scene.cut_off(&self.axes);
        let notes = [
            sight.filter(|_| self.is_flat).map(|_| say!("figure-flat")),
            slice,
            regions
                .filter(|_| regions::is_too_fine(lesson.fit.rows.kernel, (x.span(), y.span())))
                .map(|_| say!("figure-too-fine")),
            self.shows_a_rivals_margin().then(|| say!("figure-your-margin")),
            self.geometry.as_ref().and(self.subject.scaled_note()),
            (count > 0).then(|| say!("figure-cut-off", count)),
        ];
        notes.into_iter().flatten().collect()
    }

    fn draw(&self, canvas: &Canvas, area: Area, standings: &Standings) -> (Chart, Vec<(Shown, Spot)>) {
        let (subject, scene) = (self.subject, &self.scene);
        let chart = scene.chart(self.axes.clone(), area, false);
        let mut lines = scene.draw_model(canvas, &chart);
        for segment in scene.slack_segments(&chart, |shown| self.has_slack && standings.0[shown.row].is_past_the_edge) {
            canvas.line(segment.iter().copied(), class_colour(1), 1.8);
            lines.light.push(segment);
        }
        if let Some(witness) = self.overlap {
            geometry::draw_overlap(canvas, &chart, subject, witness);
        }
        let (strokes, mut texts) =
            self.geometry.as_ref().map(|geometry| geometry.draw(canvas, &chart)).unwrap_or_default();
        lines.light.extend(strokes);
        for line in subject.rival.map(|rival| scene.lines_of(canvas, &chart, rival)).unwrap_or_default() {
            canvas.line(line.iter().copied(), class_colour(3), 3.2);
            lines.light.push(line);
        }
        let (rival, is_line) =
            (subject.rival.filter(|_| self.shows_a_rivals_margin()), subject.view.axes == Axes::Line);
        for edge in rival.into_iter().flat_map(|rival| regions::margin_edges(&chart, &rival.flat, is_line)) {
            canvas.dashes(edge.iter().copied(), class_colour(3));
            lines.light.push(edge);
        }
        chart.draw_axes(canvas);
        let placed = scene.place_rows(canvas, &chart);
        standings.draw(canvas, subject, &placed, scene.radius());
        if subject.view.shown.len() <= if canvas.is_small() { LABELLED / 2 } else { LABELLED } {
            texts.extend(placed.iter().map(|(shown, spot)| (*spot, label(subject, shown.row))));
        } else if placed.len() > CROWDED {
            lines.draw_heavy(canvas);
        }
        if !texts.is_empty() {
            labels::place(canvas, chart.area, &texts, &[&lines.heavy[..], &lines.light].concat());
        }
        if subject.style.live.is_some() {
            canvas.svg.ghost(lines.heavy.into_iter().map(|line| line.into_iter().map(units).collect()));
        }
        (chart, placed)
    }
}

/// The row's number, and its multiplier if it is a support vector.
fn label(subject: Subject, row: usize) -> String {
    let (lesson, number) = (subject.lesson, subject.lesson.data().numbers[row]);
    let position = lesson.machine().members.iter().position(|&member| member == row);
    let support = lesson.solved().zip(position).filter(|(solved, i)| solved.answer.states[*i] != State::Zero);
    let Some((solved, i)) = support.filter(|_| subject.sight.is_some() && !lesson.has_pairs()) else {
        return number.to_string();
    };
    let weight = solved.machine().weight(solved.answer, i).value;
    let is_near_cap = weight.abs() > 0.99 * lesson.qp().upper[i] && weight.abs() < lesson.qp().upper[i];
    let value = match (&solved.answer.optimum.exact, solved.tolerance()) {
        (None, None) if !is_near_cap => {
            to_figures(if lesson.goal() == Goal::Regress { weight } else { weight.abs() }, 3)
        }
        _ => solved.multiplier(i),
    };
    math!("{}: {} = {}", number, lesson.multiplier_name(), value).symbols()
}

/// An invisible disc that the page's script ties to the row's entries in the tables.
fn add_target(canvas: &Canvas, subject: Subject, shown: &Shown, spot: Spot) {
    let ((x, y), data) = (units(spot), subject.lesson.data());
    let class = data.classes.get(data.labels[shown.row]).map(|class| format!("({class})").into());
    let row = say!("figure-target", is_test = shown.is_test, label = label(subject, shown.row));
    let text = canvas.say(Inline::sentences([Some(row), class]));
    let disc =
        maud::html! { circle data-point=(shown.row) cx=(x) cy=(y) r="110" fill="transparent" { title { (text) } } };
    canvas.svg.element(&disc.into_string());
}

fn subtitle(subject: Subject) -> Vec<Inline> {
    let lesson = subject.lesson;
    let training = say!("figure-training-rows", count = lesson.fit.rows.split.train.len());
    let result = match (lesson.fit.test(), lesson.diagnoses.iter().find(|diagnosis| diagnosis.is_fatal())) {
        (_, Some(diagnosis)) => say!("diagnosis-title", is_fatal = true, code = diagnosis.code().to_string()),
        _ if subject.sight.is_none() && lesson.data().is_kernel() => return vec![training],
        _ if subject.sight.is_none() => {
            return vec![training, say!("figure-features", count = lesson.data().features.len())];
        }
        (None, _) => training,
        (Some(test), _) => match test.score() {
            Score::Accuracy(share) | Score::Rating(share) => {
                say!("figure-accuracy", share = percent(share), right = test.right(), all = test.rows.len())
            }
            Score::Rmse(rmse) => say!("figure-rmse", rmse = to_figures(rmse, 3), all = test.rows.len()),
            Score::Outside(_) => say!("figure-outliers", count = test.outliers(), all = test.rows.len()),
        },
    };
    vec![result, subject.kernel(), subject.settings()]
}
