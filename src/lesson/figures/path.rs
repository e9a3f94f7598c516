//! The solver's path: its convergence, and a frame for each iterate.

use super::by_point::{multipliers, point_axis, shown, visible_caps};
use super::canvas::{Canvas, Spot};
use super::chart::{Axis, Chart, Ticks};
use super::marks::{INK, Key, MUTED, Mark, Shape, class_colour};
use super::scene::Scene;
use super::{Figure, FigureId, Subject};
use crate::lesson::numbers::{short, tiny};
use crate::lesson::words::{Inline, say};
use crate::math::points::{extent, largest_magnitude, spread_sample};
use crate::qp::{Iterate, Run};
use crate::study::model::Model;
use rayon::prelude::*;

const MOST_FRAMES: usize = 24;

fn method(run: &Run) -> Inline {
    Inline::Choice(run.attempt().method.name())
}

pub fn convergence(subject: Subject, run: &Run) -> Figure {
    let (canvas, method) = (Canvas::new(subject.style), method(run));
    let series = |value: fn(&Iterate) -> Option<f64>| -> Vec<(f64, f64)> {
        run.path
            .iter()
            .filter_map(|iterate| Some((iterate.number as f64, value(iterate).filter(|value| value.is_finite())?)))
            .collect()
    };
    let (primal, dual) = (series(|iterate| Some(iterate.objective)), series(|iterate| Some(iterate.dual?.0)));
    let gaps = series(|iterate| Some(iterate.gap.log10()));
    let (objective, gap) = (canvas.say(say!("fact-objective")), canvas.say(say!("figure-gap", method)));
    let named = [
        (Mark::Solid(Shape::Circle, class_colour(5)), objective.clone(), &primal),
        (Mark::Hollow(Shape::UP, class_colour(2)), canvas.say(say!("figure-dual-objective")), &dual),
        (Mark::Solid(Shape::SQUARE, INK), gap.clone(), &gaps),
    ];
    let legend: Vec<Key> =
        named.iter().filter(|(.., points)| !points.is_empty()).map(|(mark, name, _)| (*mark, name.clone())).collect();
    let subtitle = say!("figure-convergence-subtitle", method, count = run.iterations);
    let (title, notes) = (canvas.say(say!("figure-convergence-title")), Vec::from_iter(subject.pair(&canvas)));
    let [left, top, right, bottom] = canvas.frame(title, std::slice::from_ref(&subtitle), &legend, &notes);
    let steps =
        Axis::covering(canvas.say(say!("head-step")), [0.0, run.iterations.max(1) as f64], 0.04).with(Ticks::Whole);
    let (lowest, highest) = extent(gaps.iter().map(|point| point.1));
    let middle = left.midpoint(right);
    let heights = Axis::covering(objective, primal.iter().chain(&dual).map(|point| point.1), 0.06);
    let objectives = Chart::within([left, top, middle - 8.0, bottom], steps.clone(), heights);
    let powers = Axis::covering(gap, [lowest.floor() - 0.2, highest.ceil() + 0.2], 0.0).with(Ticks::Powers);
    let closing = Chart::within([middle + 8.0, top, right, bottom], steps, powers);
    objectives.draw_axes(&canvas);
    closing.draw_axes(&canvas);
    for ((mark, _, points), chart) in named.into_iter().zip([&objectives, &objectives, &closing]) {
        let spots: Vec<Spot> = points.iter().map(|&point| chart.spot(point)).collect();
        canvas.line(spots.iter().copied(), MUTED, 1.4);
        canvas.mark(mark, &spots, if spots.len() > 25 { 3.0 } else { 4.5 });
    }
    canvas.finish(FigureId::Convergence, say!("figure-convergence-caption", subtitle))
}

/// The model and the multipliers at each iterate that was recorded, up to `MOST_FRAMES` of them.
pub fn frames(subject: Subject) -> Vec<Figure> {
    let Some(run) = &subject.lesson.machine().run else { return Vec::new() };
    let Some((last, earlier)) = run.path.split_last() else { return Vec::new() };
    let chosen: Vec<&Iterate> =
        spread_sample(earlier.len(), MOST_FRAMES - 1).into_iter().map(|k| &earlier[k]).chain([last]).collect();
    chosen.into_par_iter().filter_map(|iterate| frame(subject, run, iterate)).collect()
}

/// `step` is a place along the recorded path.
pub fn frame_at(subject: Subject, step: usize) -> Option<Figure> {
    let run = subject.lesson.machine().run.as_ref()?;
    frame(subject, run, run.path.get(step)?)
}

fn frame(subject: Subject, run: &Run, iterate: &Iterate) -> Option<Figure> {
    let (rows, machine, canvas) = (subject.lesson.fit.rows, subject.lesson.machine(), Canvas::new(subject.style));
    let (alpha, prices) = iterate.model.as_ref()?;
    let (decision, tube) = machine.decision_at(alpha, prices)?;
    let sight = subject.view.outline(rows, &Model::of(rows, &[decision], tube));
    let scene = Scene::new(rows.data, &rows.params, subject.view, Some(&sight), &canvas.style);
    let (method, number) = (method(run), iterate.number);
    let subtitle = [
        say!("figure-frame", method, number, count = run.iterations),
        Inline::Sentences(vec![say!("fact-objective"), short(iterate.objective).into()]),
        Inline::Sentences(vec![say!("figure-gap", method), tiny(iterate.gap).into()]),
    ];
    let (legend, axes) = ([scene.class_keys(&canvas), scene.line_keys(&canvas)].concat(), scene.axes(&canvas));
    let notes = Vec::from_iter(subject.pair(&canvas));
    let [left, top, right, bottom] = canvas.frame(subject.title(&canvas), &subtitle, &legend, &notes);
    let split = left + 0.62 * (right - left);
    let chart = scene.chart(axes, [left, top, split, bottom], false);
    scene.draw_model(&canvas, &chart);
    chart.draw_axes(&canvas);
    scene.draw_training_rows(&canvas, &chart, scene.radius(), &[]);

    // Every frame has the same axis, so that the bars can be compared.
    let reached =
        run.path.iter().filter_map(|iterate| iterate.model.as_ref()).flat_map(|(alpha, _)| multipliers(machine, alpha));
    let (alpha, caps) = (multipliers(machine, alpha), visible_caps(machine, largest_magnitude(&run.raw_alpha)));
    let heights = Axis::covering(
        subject.lesson.multiplier_name().symbols(),
        reached.chain(caps.iter().copied()).chain([0.0]),
        0.04,
    );
    let bars = Chart::within([split + 6.0, top, right, bottom], point_axis(&canvas, alpha.len()), heights);
    let mut points = shown(machine);
    let width = (0.7 * (bars.area[2] - bars.area[0]) / points.len() as f64).min(24.0);
    // Bars of one colour in a row make a smaller file.
    points.sort_by_key(|&i| rows.data.labels[machine.members[i]]);
    for i in points {
        let ends = [0.0, alpha[i]].map(|height| bars.spot(((i + 1) as f64, height)));
        canvas.line(ends, class_colour(rows.data.labels[machine.members[i]]), width);
    }
    canvas.line(bars.level(0.0), MUTED, 1.0);
    for cap in caps {
        canvas.dashes(bars.level(cap), MUTED);
    }
    bars.draw_axes(&canvas);
    Some(canvas.finish(FigureId::Iterates, say!("figure-frame-caption", method, number)))
}
