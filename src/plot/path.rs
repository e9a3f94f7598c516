//! The solver's path: its convergence, and a frame for each iterate.

use super::by_point::{point_axis, shown, visible_caps};
use super::canvas::{Canvas, Spot};
use super::chart::{Axis, Chart, Ticks};
use super::marks::{INK, Key, MUTED, Mark, Shape, class_colour};
use super::scene::Scene;
use super::{Figure, Subject};
use crate::data::counted;
use crate::explain::numbers::{short, tiny};
use crate::model::Model;
use crate::points::{extent, largest_magnitude, spread_sample};
use crate::solver::{Iterate, Report, Run};
use rayon::prelude::*;

const MOST_FRAMES: usize = 24;

/// The solver's name, what it calls one move, and what its `gap` measures.
fn words(run: &Run) -> (&'static str, &'static str, &'static str) {
    match run.report {
        Report::Clarabel(_) => ("Clarabel", "iteration", "gap"),
        Report::Smo(_) => ("SMO", "step", "largest violation"),
    }
}

pub fn convergence(subject: Subject, run: &Run) -> Figure {
    let (canvas, (solver, unit, gap)) = (Canvas::new(subject.style), words(run));
    let series = |value: fn(&Iterate) -> Option<f64>| -> Vec<(f64, f64)> {
        run.path
            .iter()
            .filter_map(|iterate| Some((iterate.number as f64, value(iterate).filter(|value| value.is_finite())?)))
            .collect()
    };
    let (primal, dual) = (series(|iterate| Some(iterate.objective)), series(|iterate| Some(iterate.dual?.0)));
    let gaps = series(|iterate| Some(iterate.gap.log10()));
    let marks = [
        Mark::Solid(Shape::Circle, class_colour(5)),
        Mark::Hollow(Shape::UP, class_colour(2)),
        Mark::Solid(Shape::SQUARE, INK),
    ];
    let named = [
        (marks[0], "objective", &primal),
        (marks[1], "dual objective, a floor under it", &dual),
        (marks[2], gap, &gaps),
    ];
    let legend: Vec<Key> = named
        .iter()
        .filter(|(.., points)| !points.is_empty())
        .map(|(mark, name, _)| (*mark, name.to_string()))
        .collect();
    let subtitle = format!("{solver} took {}", counted(run.iterations, unit));
    let [left, top, right, bottom] = canvas.frame("The solver's convergence", &subtitle, &legend, "");
    let steps = Axis::covering(unit, [0.0, run.iterations.max(1) as f64], 0.04).with(Ticks::Whole);
    let (lowest, highest) = extent(gaps.iter().map(|point| point.1));
    let middle = left.midpoint(right);
    let objectives = Chart::within(
        [left, top, middle - 8.0, bottom],
        steps.clone(),
        Axis::covering("objective", primal.iter().chain(&dual).map(|point| point.1), 0.06),
    );
    let closing = Chart::within(
        [middle + 8.0, top, right, bottom],
        steps,
        Axis::covering(gap, [lowest.floor() - 0.2, highest.ceil() + 0.2], 0.0).with(Ticks::Powers),
    );
    [&objectives, &closing].into_iter().for_each(|chart| chart.draw_axes(&canvas));
    for ((mark, _, points), chart) in named.into_iter().zip([&objectives, &objectives, &closing]) {
        let spots: Vec<Spot> = points.iter().map(|&point| chart.spot(point)).collect();
        canvas.line(spots.iter().copied(), MUTED, 1.4);
        canvas.mark(mark, &spots, if spots.len() > 25 { 3.0 } else { 4.5 });
    }
    canvas.finish("convergence", format!("The objective and the {gap} along the way. {subtitle}."))
}

/// The boundary and the multipliers at each iterate that was recorded, up to `MOST_FRAMES` of them.
pub fn frames(subject: Subject) -> Vec<Figure> {
    let Some(run) = &subject.lesson.machine.run else { return Vec::new() };
    let Some((last, earlier)) = run.path.split_last() else { return Vec::new() };
    let chosen: Vec<&Iterate> =
        spread_sample(earlier.len(), MOST_FRAMES - 1).into_iter().map(|k| &earlier[k]).chain([last]).collect();
    chosen.into_par_iter().filter_map(|iterate| frame(subject, run, iterate)).collect()
}

fn frame(subject: Subject, run: &Run, iterate: &Iterate) -> Option<Figure> {
    let (trace, machine, canvas) = (subject.trace(), subject.lesson.machine, Canvas::new(subject.style));
    let (alpha, intercept) =
        iterate.model.as_ref().filter(|(alpha, b)| b.is_finite() && alpha.iter().all(|alpha| alpha.is_finite()))?;
    let model = Model::new(trace.kernel, &trace.x, &[&machine.decision_of(alpha, *intercept)]);
    let scene = Scene::new(trace, subject.view, Some(&model));
    let (solver, unit, gap) = words(run);
    let subtitle = format!(
        "{solver} {unit} {} of {}  ·  objective {}  ·  {gap} {}",
        iterate.number,
        run.iterations,
        short(iterate.objective),
        tiny(iterate.gap)
    );
    let ((classes, lines), axes) = (scene.keys(&canvas), scene.axes(&canvas));
    let [left, top, right, bottom] = canvas.frame(&subject.title(&canvas), &subtitle, &[classes, lines].concat(), "");
    let split = left + 0.62 * (right - left);
    let chart = scene.chart(axes, [left, top, split, bottom], false);
    scene.draw_model(&canvas, &chart);
    chart.draw_axes(&canvas);
    scene.draw_rows(&canvas, &chart, scene.radius(), false);

    // Every frame has the same axis, so that the bars can be compared.
    let largest = largest_magnitude(&run.raw_alpha);
    let reached =
        run.path.iter().filter_map(|iterate| iterate.model.as_ref()).flat_map(|(alpha, _)| alpha.iter().copied());
    let caps = visible_caps(machine, largest);
    let bars = Chart::within(
        [split + 6.0, top, right, bottom],
        point_axis(alpha.len()),
        Axis::covering("α", reached.chain(caps.iter().copied()).chain([0.0]), 0.04),
    );
    let points = shown(machine).0;
    let width = (0.7 * (bars.area[2] - bars.area[0]) / points.len() as f64).min(24.0);
    for (sign, class) in [(-1.0, machine.classes.0), (1.0, machine.classes.1)] {
        let own = points.iter().filter(|&&i| machine.y[i] == sign);
        own.for_each(|&i| {
            canvas.line([0.0, alpha[i]].map(|height| bars.spot(((i + 1) as f64, height))), class_colour(class), width)
        });
    }
    canvas.line(bars.level(0.0), MUTED, 1.0);
    caps.iter().for_each(|&cap| canvas.dashes(bars.level(cap), MUTED));
    bars.draw_axes(&canvas);
    Some(canvas.finish("iterate", format!("The boundary and the multipliers at {unit} {}.", iterate.number)))
}
