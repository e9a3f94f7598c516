//! The main plot, and the same picture before there is a model.

use super::canvas::{Canvas, Spot, units};
use super::geometry::{self, Geometry};
use super::marks::{MUTED, Mark, Shape, class_colour};
use super::regions;
use super::scene::Scene;
use super::svg::UNITS;
use super::{Figure, FigureId, Plane, Subject, labels};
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

/// What the model makes of one of the dataset's rows.
#[derive(Clone, Copy, Default)]
struct Standing {
    is_free: bool,
    /// With many pairs a row can be in several states, so every support vector counts as this.
    is_capped: bool,
    is_past_the_edge: bool,
    /// Misclassified, or an outlier.
    is_crossed: bool,
}

pub fn draw(subject: Subject, geometry: Option<Geometry>) -> Figure {
    let (lesson, view, canvas) = (subject.lesson, subject.view, Canvas::new(subject.style));
    let (rows, goal, is_solved) = (lesson.fit.rows, lesson.goal(), subject.sight.is_some());
    // With w = 0 the contours of f would be rounding noise.
    let is_flat = goal != Goal::Regress
        && lesson
            .fit
            .machines
            .iter()
            .all(|machine| machine.answer().is_some_and(|answer| answer.optimum.certificate.is_flat));
    let mut scene = Scene::new(rows.data, &rows.params, view, subject.sight.filter(|_| !is_flat), &canvas.style);
    scene.to_scale = geometry.as_ref().map(Geometry::reach);
    let (standings, has_test_rows) = (standings(subject), !rows.split.test.is_empty());
    let ring = |state: State| match lesson.qp().is_capped() && !lesson.has_pairs() {
        true => say!("figure-support-with", rule = lesson.state_rule(state).0),
        false => say!("figure-support"),
    };
    let cross = if goal == Goal::Enclose {
        say!("figure-outlier")
    } else {
        say!("figure-misclassified", is_test = has_test_rows)
    };
    type Applies = fn(Standing) -> bool;
    let overlays: [(Mark, Inline, Applies); 3] = [
        (Mark::LightRing, ring(State::AtC), |standing| standing.is_capped),
        (Mark::HeavyRing, ring(State::Free), |standing| standing.is_free),
        (Mark::Cross, cross, |standing| standing.is_crossed),
    ];
    let has_any = |test: Applies| view.shown.iter().any(|shown| test(standings[shown.row]));
    let has_slack =
        goal == Goal::Regress && view.shown.len() <= CROWDED && has_any(|standing| standing.is_past_the_edge);
    let mut legend = scene.class_keys(&canvas);
    legend.extend(has_test_rows.then(|| (Mark::Hollow(Shape::Circle, MUTED), canvas.say(say!("head-test-row")))));
    legend.extend(scene.line_keys(&canvas));
    legend.extend(
        overlays.iter().filter(|overlay| has_any(overlay.2)).map(|(mark, text, _)| (*mark, canvas.say(text.clone()))),
    );
    legend.extend(has_slack.then(|| (Mark::Line(class_colour(1)), canvas.say(say!("figure-outside-tube")))));
    legend.extend(geometry.iter().flat_map(|geometry| geometry.keys(&canvas)));
    let overlap = geometry::overlap(subject);
    legend.extend(overlap.into_iter().flat_map(|_| geometry::overlap_keys(&canvas)));
    legend.extend(subject.rival.map(|_| (Mark::Line(class_colour(3)), canvas.say(say!("figure-yours")))));

    let (axes, subtitle) = (scene.axes(&canvas), subtitle(subject));
    let mut notes = footnotes(subject, is_flat);
    let is_too_fine =
        is_solved && goal != Goal::Regress && regions::is_too_fine(rows.kernel, (axes.0.span(), axes.1.span()));
    notes.extend(is_too_fine.then(|| say!("figure-too-fine")));
    let rival_margin = subject.rival.filter(|_| goal == Goal::Classify && !scene.has_a_curve());
    notes.extend(rival_margin.map(|_| say!("figure-your-margin")));
    let area = canvas.frame(subject.title(&canvas), &subtitle, &legend, &notes);
    let chart = scene.chart(axes, area, false);
    let mut lines = scene.draw_model(&canvas, &chart);
    for segment in scene.slack_segments(&chart, |shown| has_slack && standings[shown.row].is_past_the_edge) {
        canvas.line(segment.iter().copied(), class_colour(1), 1.8);
        lines.light.push(segment);
    }
    let outline = lines.heavy.clone();
    if let Some(witness) = overlap {
        geometry::draw_overlap(&canvas, &chart, subject, witness);
    }
    let (strokes, mut texts) = geometry.as_ref().map(|geometry| geometry.draw(&canvas, &chart)).unwrap_or_default();
    lines.light.extend(strokes);
    for line in subject.rival.map(|rival| scene.lines_of(&canvas, &chart, rival)).unwrap_or_default() {
        canvas.line(line.iter().copied(), class_colour(3), 3.2);
        lines.light.push(line);
    }
    let is_line = view.axes == Axes::Line;
    for edge in rival_margin.into_iter().flat_map(|rival| regions::margin_edges(&chart, &rival.flat, is_line)) {
        canvas.dashes(edge.iter().copied(), class_colour(3));
        lines.light.push(edge);
    }
    chart.draw_axes(&canvas);
    let overlay = |at: usize| {
        canvas.mark(overlays[at].0, &scene.spots(&chart, |shown| overlays[at].2(standings[shown.row])), scene.radius())
    };
    overlay(0);
    overlay(1);
    scene.draw_rows(&canvas, &chart, scene.radius(), true);
    overlay(2);
    let spots = scene.spots(&chart, |_| true);
    if spots.len() <= LABELLED {
        texts.extend(spots.iter().copied().zip(view.shown.iter().map(|shown| label(subject, shown.row))));
    } else if spots.len() > CROWDED {
        lines.draw_heavy(&canvas);
    }
    if !texts.is_empty() {
        labels::place(&canvas, chart.area, &texts, &[lines.heavy, lines.light].concat());
    }
    if subject.style.is_interactive {
        for (shown, spot) in view.shown.iter().zip(spots) {
            add_target(&canvas, subject, shown, spot);
        }
    }
    if subject.style.live.is_some() {
        canvas.svg.ghost(outline.into_iter().map(|line| line.into_iter().map(units).collect()));
    }
    let facts = Inline::List(subtitle);
    let figure = match is_solved {
        true if geometry.is_some() => canvas.finish(FigureId::Boundary, say!("figure-geometry-caption", facts)),
        true => canvas.finish(FigureId::Boundary, say!("figure-boundary-caption", goal, facts)),
        false => canvas.finish(FigureId::Data, say!("figure-data-caption", facts)),
    };
    Figure {
        plane: Some(Plane { area: chart.area.map(|edge| edge * UNITS), ranges: [chart.x.range, chart.y.range] }),
        ..figure
    }
}

fn standings(subject: Subject) -> Vec<Standing> {
    let (lesson, mut standings) = (subject.lesson, vec![Standing::default(); subject.lesson.data().len()]);
    let Some(predictions) = subject.sight.and_then(|sight| sight.predictions.as_ref()) else { return standings };
    let mut is_shown = vec![false; standings.len()];
    for shown in &subject.view.shown {
        is_shown[shown.row] = true;
    }
    for (machine, answer) in lesson.fit.machines.iter().filter_map(|machine| Some((machine, machine.answer()?))) {
        for i in answer.support_vectors().into_iter().filter(|&i| is_shown[machine.members[i]]) {
            let is_free = answer.states[i] == State::Free && !lesson.has_pairs();
            let is_past_the_edge = lesson.goal() != Goal::Classify && machine.is_past_the_edge(answer, i);
            standings[machine.members[i]] =
                Standing { is_free, is_capped: !is_free, is_past_the_edge, is_crossed: false };
        }
    }
    for (at, shown) in subject.view.shown.iter().enumerate() {
        standings[shown.row].is_crossed = match lesson.goal() {
            Goal::Classify => (shown.is_test || lesson.fit.rows.split.test.is_empty()) && predictions.is_wrong(at),
            Goal::Enclose if shown.is_test => predictions.classes[at] == 0,
            Goal::Enclose => standings[shown.row].is_past_the_edge,
            Goal::Regress => false,
        };
    }
    standings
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

fn footnotes(subject: Subject, is_flat: bool) -> Vec<Inline> {
    let (view, lesson) = (subject.view, subject.lesson);
    let (shown, all) = (view.shown.len(), lesson.data().len());
    let slice = subject.sight.filter(|_| !is_flat && lesson.fit.rows.x.width() > 2 && lesson.goal() != Goal::Regress);
    let notes = [
        (shown < all).then(|| say!("figure-sample", shown, all)),
        subject.sight.filter(|_| is_flat).map(|_| say!("figure-flat")),
        slice.map(|sight| {
            say!("figure-slice", is_pca = matches!(view.axes, Axes::Components(..)), misplaced = sight.misplaced, shown)
        }),
    ];
    notes.into_iter().flatten().collect()
}
