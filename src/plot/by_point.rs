//! Figures with a marker for each training point: its α, the b that it would give, and its y·f(x).

use super::canvas::{Canvas, Spot};
use super::chart::{Axis, Chart, Ticks};
use super::marks::{FAINT, INK, Key, MUTED, Mark, PALE, Shape, class_colour, radius_for, tint};
use super::scene::class_key;
use super::{Figure, Subject, labels};
use crate::explain::numbers::short;
use crate::explain::{Solved, state_name};
use crate::machine::Machine;
use crate::points::{largest_magnitude, spread_sample};
use crate::stages::intercept::{candidate, is_floor};
use crate::stages::support::{State, slack};
use plotters::style::RGBColor;

const MOST_POINTS: usize = 500;
const LABELLED: usize = 20;
const GREEN: RGBColor = RGBColor(0x00, 0x9e, 0x73);
const PURPLE: RGBColor = RGBColor(0x33, 0x22, 0x88);
const STATES: [(State, Mark); 3] = [
    (State::Zero, Mark::Hollow(Shape::Circle, FAINT)),
    (State::AtC, Mark::Solid(Shape::SQUARE, PURPLE)),
    (State::Free, Mark::Solid(Shape::Circle, GREEN)),
];

/// The positions to draw, and a footnote if those are not all.
pub fn shown(machine: &Machine) -> (Vec<usize>, String) {
    let (n, sample) = (machine.y.len(), spread_sample(machine.y.len(), MOST_POINTS));
    let note = if sample.len() < n {
        format!("Shows an even sample of {} of the {n} training points.", sample.len())
    } else {
        String::new()
    };
    (sample, note)
}

pub fn point_axis(n: usize) -> Axis {
    Axis::covering("training point i", [0.5, n as f64 + 0.5], 0.015).with(Ticks::Whole)
}

/// The distinct caps that are near enough to the multipliers to be worth drawing.
pub fn visible_caps(machine: &Machine, largest_alpha: f64) -> Vec<f64> {
    let mut caps: Vec<f64> = machine.caps.iter().copied().filter(|&cap| cap <= 2.0 * largest_alpha).collect();
    caps.sort_by(f64::total_cmp);
    caps.dedup();
    caps
}

pub fn alpha(subject: Subject, solved: Solved) -> Figure {
    let (machine, answer, canvas) = (solved.machine, solved.answer, Canvas::new(subject.style));
    let (alpha, (points, note)) = (&answer.optimum.alpha, shown(machine));
    let caps = visible_caps(machine, largest_magnitude(alpha));
    let present = STATES.iter().filter(|(state, _)| answer.count(*state) > 0);
    let mut legend: Vec<Key> =
        present.map(|&(state, mark)| (mark, format!("{} ({})", state_name(state), answer.count(state)))).collect();
    legend.extend(caps.first().map(|_| (Mark::Dashes(MUTED), "C".into())));
    let subtitle =
        format!("{} of {} points have α > 0 and are support vectors", answer.support_vectors().len(), alpha.len());
    let area = canvas.frame("Multipliers α", &subtitle, &legend, &note);
    let chart = Chart::within(
        area,
        point_axis(alpha.len()),
        Axis::covering("α", alpha.iter().chain(&caps).copied().chain([0.0]), 0.08),
    );
    let spot = |i: usize, alpha: f64| chart.spot(((i + 1) as f64, alpha));
    let mut lines: Vec<Vec<Spot>> =
        points.iter().filter(|&&i| alpha[i] > 0.0).map(|&i| vec![spot(i, 0.0), spot(i, alpha[i])]).collect();
    lines.iter().for_each(|stem| canvas.line(stem.iter().copied(), if points.len() > 100 { PALE } else { FAINT }, 1.2));
    caps.iter().for_each(|&cap| canvas.dashes(chart.level(cap), MUTED));
    lines.extend(caps.iter().map(|&cap| chart.level(cap).to_vec()));
    chart.draw_axes(&canvas);
    for (state, mark) in STATES {
        let spots: Vec<Spot> =
            points.iter().filter(|&&i| answer.states[i] == state).map(|&i| spot(i, alpha[i])).collect();
        canvas.mark(mark, &spots, radius_for(points.len()));
    }
    if points.len() <= LABELLED {
        let texts =
            points.iter().filter(|&&i| answer.states[i] == State::Free).map(|&i| (spot(i, alpha[i]), solved.alpha(i)));
        labels::place(&canvas, chart.area, &texts.collect::<Vec<_>>(), &lines);
    }
    canvas.finish("alpha", format!("The multiplier of each training point. {subtitle}."))
}

pub fn intercept(subject: Subject, solved: Solved) -> Figure {
    let (machine, answer, canvas) = (solved.machine, solved.answer, Canvas::new(subject.style));
    let ((points, note), b) = (shown(machine), answer.intercept);
    let kinds = [
        (Mark::Hollow(Shape::UP, MUTED), "only a floor"),
        (Mark::Hollow(Shape::DOWN, PURPLE), "only a ceiling"),
        (STATES[2].1, "free: gives b"),
    ];
    let kind = |i: usize| {
        if answer.states[i] == State::Free { 2 } else { usize::from(!is_floor(machine.y[i], answer.states[i])) }
    };
    let present = (0..kinds.len()).filter(|&k| points.iter().any(|&i| kind(i) == k));
    let mut legend: Vec<Key> = present.map(|k| (kinds[k].0, kinds[k].1.into())).collect();
    legend.push((Mark::Line(INK), format!("b = {}", solved.b())));
    legend.extend(b.interval.map(|_| (Mark::Patch(tint(GREEN, 0.25)), "every b here is optimal".into())));
    let subtitle = "The b that would put each point on the margin's edge";
    let area = canvas.frame("Candidates for the intercept", subtitle, &legend, &note);
    let value = |i: usize| candidate(machine.y[i], answer.optimum.outputs[i]);
    let heights = points.iter().map(|&i| value(i)).chain([b.value - 0.25, b.value + 0.25]);
    let chart = Chart::within(area, point_axis(machine.y.len()), Axis::covering("b from this point", heights, 0.08));
    if let Some((low, high)) = b.interval {
        canvas.fill([chart.area[0], chart.level(high)[0].1, chart.area[2], chart.level(low)[0].1], tint(GREEN, 0.25));
    }
    canvas.line(chart.level(b.value), INK, 2.0);
    chart.draw_axes(&canvas);
    for (k, (mark, _)) in kinds.into_iter().enumerate() {
        let spots: Vec<Spot> =
            points.iter().filter(|&&i| kind(i) == k).map(|&i| chart.spot(((i + 1) as f64, value(i)))).collect();
        canvas.mark(mark, &spots, radius_for(points.len()) * if k == 2 { 1.3 } else { 1.0 });
    }
    canvas.finish("intercept", format!("{subtitle}. Only the free support vectors have to agree."))
}

/// Each point on the hinge loss, and below it the same points spread out so that none hides another.
pub fn margins(subject: Subject, solved: Solved) -> Figure {
    let (machine, answer, canvas) = (solved.machine, solved.answer, Canvas::new(subject.style));
    let ((points, note), margin) = (shown(machine), |i: usize| machine.margin(answer, i));
    let classes = [
        (-1.0, class_key(&canvas, solved.trace, machine.classes.0)),
        (1.0, class_key(&canvas, solved.trace, machine.classes.1)),
    ];
    let zones = [
        (f64::NEG_INFINITY, 0.0, tint(class_colour(7), 0.2), "wrong side"),
        (0.0, 1.0, tint(FAINT, 0.16), "inside the margin"),
    ];
    let mut legend: Vec<Key> = classes.iter().map(|(_, key)| key.clone()).collect();
    legend.push((Mark::Line(INK), "slack = max(0, 1 − y·f(x))".into()));
    legend.extend(zones.map(|(.., colour, name)| (Mark::Patch(colour), name.into())));
    let total: f64 = (0..machine.y.len()).map(|i| slack(margin(i))).sum();
    let subtitle = format!(
        "{} of {} training points are on the right side; all the slack adds up to {}",
        machine.rows_right(answer),
        machine.y.len(),
        short((total * 100.0).round() / 100.0)
    );
    let [left, top, right, bottom] =
        canvas.frame("Where each point lies: y·f(x) and the hinge loss", &subtitle, &legend, &note);
    let across = Axis::covering("y·f(x)", points.iter().map(|&i| margin(i)).chain([-0.4, 1.6]), 0.04);
    let split = top + 0.55 * (bottom - top);
    let heights = Axis::covering("slack", [-0.04 * slack(across.range.0), slack(across.range.0)], 0.0);
    let inner = super::chart::inside([left, top, right, bottom], &heights);
    let hinge = Chart::new(
        [inner[0], top, inner[2], split],
        Axis { title: String::new(), ..across.clone() }.with(Ticks::None),
        heights,
    );
    let strip = Chart::new(
        [inner[0], split + 12.0, inner[2], inner[3]],
        across.clone(),
        Axis::covering("points", [0.0, machine.y.len() as f64 - 1.0], 0.1).with(Ticks::None),
    );
    for chart in [&hinge, &strip] {
        zones.iter().for_each(|&(from, to, colour, _)| {
            canvas.fill([chart.spot((from, 0.0)).0, chart.area[1], chart.spot((to, 0.0)).0, chart.area[3]], colour)
        });
        chart.draw_axes(&canvas);
    }
    canvas.line([across.range.0, 1.0, across.range.1].map(|margin| hinge.spot((margin, slack(margin)))), INK, 2.4);
    for (sign, (mark, _)) in classes {
        let own = points.iter().filter(|&&i| machine.y[i] == sign);
        let spots: Vec<Spot> =
            own.flat_map(|&i| [hinge.spot((margin(i), slack(margin(i)))), strip.spot((margin(i), i as f64))]).collect();
        canvas.mark(mark, &spots, radius_for(2 * points.len()));
    }
    canvas.finish("margins", "Each training point's y·f(x), and the slack that it costs. Unlike a flat picture, this is true in any number of dimensions.".into())
}
