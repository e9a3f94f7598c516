//! Figures with a marker for each training point: its α, the b that it would give, and its place.

use super::canvas::{Canvas, Spot};
use super::chart::{self, Axis, Chart, Ticks};
use super::marks::{FAINT, INK, Key, MUTED, Mark, PALE, Shape, class_colour, radius_for, tint};
use super::rows::class_key;
use super::{Figure, FigureId, Subject, labels};
use crate::lesson::Solved;
use crate::lesson::expr::math;
use crate::lesson::numbers::to_figures;
use crate::lesson::words::{Inline, say};
use crate::math::Real;
use crate::math::points::{largest_magnitude, spread_sample};
use crate::qp::State;
use crate::stages::Goal;
use crate::stages::support;
use crate::study::machine::Machine;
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

/// The positions to draw.
pub fn shown(machine: &Machine) -> Vec<usize> {
    spread_sample(machine.n(), MOST_POINTS)
}

/// Says so if the points are a sample, or those of one pair.
pub fn footnotes(subject: Subject, canvas: &Canvas, shown: usize) -> Vec<Inline> {
    let all = subject.lesson.n();
    (shown < all).then(|| say!("figure-sample-of-points", shown, all)).into_iter().chain(subject.pair(canvas)).collect()
}

pub fn point_axis(canvas: &Canvas, n: usize) -> Axis {
    Axis::covering(canvas.say(say!("figure-point-axis")), [0.5, n as f64 + 0.5], 0.015).with(Ticks::Whole)
}

/// One number for each row: its α, or α − α* in regression.
pub fn multipliers(machine: &Machine, alpha: &[f64]) -> Vec<f64> {
    if machine.goal() == Goal::Regress { machine.qp.weights(alpha) } else { alpha.to_vec() }
}

/// The distinct caps that are near enough to the multipliers to be worth drawing.
pub fn visible_caps(machine: &Machine, largest: f64) -> Vec<f64> {
    let signed = |(&cap, &sign): (&f64, &f64)| if machine.goal() == Goal::Regress { cap * sign } else { cap };
    let mut caps: Vec<f64> =
        machine.qp.upper.iter().zip(&machine.qp.sign).map(signed).filter(|cap| cap.abs() <= 2.0 * largest).collect();
    caps.sort_by(f64::total_cmp);
    caps.dedup();
    caps
}

pub fn alpha(subject: Subject, solved: Solved) -> Figure {
    let (machine, answer, canvas) = (solved.machine(), solved.answer, Canvas::new(subject.style));
    let (alpha, points) = (multipliers(machine, &answer.optimum.alpha), shown(machine));
    let caps = visible_caps(machine, largest_magnitude(&alpha));
    let key = |&(state, mark): &(State, Mark)| {
        (mark, format!("{} ({})", canvas.say(solved.state_name(state)), answer.count(state)))
    };
    let mut legend: Vec<Key> = STATES.iter().filter(|(state, _)| answer.count(*state) > 0).map(key).collect();
    legend.extend(caps.first().map(|_| (Mark::Dashes(MUTED), canvas.say(say!("figure-cap")))));
    let subtitle = say!("figure-alpha-subtitle", count = answer.support_vectors().len(), n = alpha.len());
    let title = canvas.say(say!("figure-alpha-title", goal = solved.goal()));
    let area =
        canvas.frame(title, std::slice::from_ref(&subtitle), &legend, &footnotes(subject, &canvas, points.len()));
    let heights =
        Axis::covering(solved.multiplier_name().symbols(), alpha.iter().chain(&caps).copied().chain([0.0]), 0.08);
    let chart = Chart::within(area, point_axis(&canvas, alpha.len()), heights);
    let spot = |i: usize, alpha: f64| chart.spot(((i + 1) as f64, alpha));
    let mut lines: Vec<Vec<Spot>> =
        points.iter().filter(|&&i| alpha[i] != 0.0).map(|&i| vec![spot(i, 0.0), spot(i, alpha[i])]).collect();
    for stem in &lines {
        canvas.line(stem.iter().copied(), if points.len() > 100 { PALE } else { FAINT }, 1.2);
    }
    for &cap in &caps {
        canvas.dashes(chart.level(cap), MUTED);
        lines.push(chart.level(cap).to_vec());
    }
    chart.draw_axes(&canvas);
    let in_state = |state: State| points.iter().copied().filter(move |&i| answer.states[i] == state);
    for (state, mark) in STATES {
        canvas.mark(mark, &in_state(state).map(|i| spot(i, alpha[i])).collect::<Vec<_>>(), radius_for(points.len()));
    }
    if points.len() <= LABELLED {
        let texts = in_state(State::Free).map(|i| (spot(i, alpha[i]), solved.multiplier(i).symbols()));
        labels::place(&canvas, chart.area, &texts.collect::<Vec<_>>(), &lines);
    }
    canvas.finish(FigureId::Alpha, say!("figure-alpha-caption", subtitle))
}

pub fn intercept(subject: Subject, solved: Solved) -> Figure {
    let (qp, optimum, canvas) = (solved.qp(), &solved.answer.optimum, Canvas::new(subject.style));
    let (points, states) = (shown(solved.machine()), qp.states(&optimum.alpha));
    let unknowns: Vec<usize> = points.iter().flat_map(|&i| (i..qp.m()).step_by(solved.n())).collect();
    let kinds = [
        (Mark::Hollow(Shape::UP, MUTED), say!("intercept-says-limit", is_floor = true)),
        (Mark::Hollow(Shape::DOWN, PURPLE), say!("intercept-says-limit", is_floor = false)),
        (STATES[2].1, say!("figure-free-gives")),
    ];
    let kind = |j: usize| if states[j] == State::Free { 2 } else { usize::from(!states[j].is_floor(qp.sign[j])) };
    let present = (0..kinds.len()).filter(|&k| unknowns.iter().any(|&j| kind(j) == k));
    let mut legend: Vec<Key> = present.map(|k| (kinds[k].0, canvas.say(kinds[k].1.clone()))).collect();
    let colours = [INK, class_colour(1)];
    let price =
        |row: usize| math!("{} = {}", solved.price_name(row), solved.raw_level(solved.answer.price(row))).symbols();
    legend.extend((0..qp.balances.len()).map(|row| (Mark::Line(colours[row]), price(row))));
    let intervals: Vec<(f64, f64)> = optimum.prices.iter().filter_map(|price| price.interval).collect();
    legend.extend(intervals.first().map(|_| (Mark::Patch(tint(GREEN, 0.25)), canvas.say(say!("figure-all-optimal")))));
    let notes = footnotes(subject, &canvas, points.len());
    let area =
        canvas.frame(canvas.say(say!("figure-intercept-title")), &[say!("figure-intercept-subtitle")], &legend, &notes);
    let (value, room) = (|j: usize| qp.candidate(j, &optimum.outputs), 0.25 * optimum.certificate.unit);
    let around = optimum.prices.iter().flat_map(|price| [price.value - room, price.value + room]);
    let heights = Axis::covering(
        canvas.say(say!("figure-intercept-axis")),
        unknowns.iter().map(|&j| value(j)).chain(around),
        0.08,
    );
    let chart = Chart::within(area, point_axis(&canvas, solved.n()), heights);
    for (low, high) in intervals {
        canvas.fill([chart.area[0], chart.level(high)[0].1, chart.area[2], chart.level(low)[0].1], tint(GREEN, 0.25));
    }
    for (price, colour) in optimum.prices.iter().zip(colours) {
        canvas.line(chart.level(price.value), colour, 2.0);
    }
    chart.draw_axes(&canvas);
    for (k, (mark, _)) in kinds.into_iter().enumerate() {
        let spots: Vec<Spot> = unknowns
            .iter()
            .filter(|&&j| kind(j) == k)
            .map(|&j| chart.spot(((qp.row_of[j] + 1) as f64, value(j))))
            .collect();
        canvas.mark(mark, &spots, radius_for(unknowns.len()) * if k == 2 { 1.3 } else { 1.0 });
    }
    canvas.finish(FigureId::Intercept, say!("figure-intercept-caption"))
}

/// Each point on its loss, and below it the same points spread out so that none hides another.
pub fn margins(subject: Subject, solved: Solved) -> Figure {
    let (machine, answer, canvas) = (solved.machine(), solved.answer, Canvas::new(subject.style));
    let (points, goal, tube) = (shown(machine), solved.goal(), answer.constants.tube.value);
    let places: Vec<f64> = points.iter().map(|&i| machine.place(answer, i).value).collect();
    let slack = |place: f64| support::slack(goal, Real::new(place, None), answer).value;
    let (wrong, inside, far) = (tint(class_colour(7), 0.2), tint(FAINT, 0.16), f64::INFINITY);
    let (zones, corners, loss) = match goal {
        Goal::Classify => (
            vec![(-far, 0.0, wrong, say!("figure-wrong-side")), (0.0, 1.0, inside, say!("figure-in-margin"))],
            vec![-0.4, 1.0, 1.6],
            math!("1 − y·f(x)"),
        ),
        Goal::Regress => (
            vec![(-tube, tube, inside, say!("figure-tube"))],
            vec![-1.4 * tube, -tube, tube, 1.4 * tube],
            math!("|t − f(x)| − ε"),
        ),
        Goal::Enclose => (
            vec![(-far, 0.0, wrong, say!("figure-outlier"))],
            vec![-0.2 * largest_magnitude(&places), 0.0],
            math!("−f(x)"),
        ),
    };
    let classes = match goal {
        Goal::Classify => vec![machine.classes.0, machine.classes.1],
        Goal::Regress | Goal::Enclose => (0..solved.data().classes.len().max(1)).collect(),
    };
    let mut legend: Vec<Key> = classes.iter().map(|&class| class_key(&canvas, solved.data(), goal, class)).collect();
    legend.push((Mark::Line(INK), canvas.say(math!("{} = max(0, {})", say!("head-slack"), loss).into())));
    legend.extend(zones.iter().map(|(.., colour, name)| (Mark::Patch(*colour), canvas.say(name.clone()))));
    let total: f64 = solved.in_state(State::AtC).into_iter().map(|i| machine.slack(answer, i).value).sum();
    let subtitle =
        say!("figure-margins-subtitle", count = solved.past_the_edge(), n = solved.n(), total = to_figures(total, 3));
    let (title, notes) = (canvas.say(say!("figure-margins-title", goal)), footnotes(subject, &canvas, points.len()));
    let [left, top, right, bottom] = canvas.frame(title, &[subtitle], &legend, &notes);
    let across = Axis::covering(solved.place_name().symbols(), places.iter().chain(&corners).copied(), 0.04);
    let (split, highest) = (top + 0.55 * (bottom - top), slack(across.range.0).max(slack(across.range.1)));
    let heights = Axis::covering(canvas.say(say!("head-slack")), [-0.04 * highest, highest], 0.0);
    let inner = chart::inside([left, top, right, bottom], &heights);
    let hinge = Chart::new(
        [inner[0], top, inner[2], split],
        Axis { title: String::new(), ..across.clone() }.with(Ticks::None),
        heights,
    );
    let spread = Axis::covering(canvas.say(say!("head-points")), [0.0, solved.n() as f64 - 1.0], 0.1).with(Ticks::None);
    let strip = Chart::new([inner[0], split + 12.0, inner[2], inner[3]], across.clone(), spread);
    for chart in [&hinge, &strip] {
        for &(from, to, colour, _) in &zones {
            canvas.fill([chart.spot((from, 0.0)).0, chart.area[1], chart.spot((to, 0.0)).0, chart.area[3]], colour);
        }
        chart.draw_axes(&canvas);
    }
    let bends = [across.range.0].into_iter().chain(corners).chain([across.range.1]);
    canvas.line(bends.map(|place| hinge.spot((place, slack(place)))), INK, 2.4);
    for (class, (mark, _)) in classes.into_iter().zip(legend) {
        let own = points.iter().zip(&places).filter(|(i, _)| solved.data().labels[machine.members[**i]] == class);
        let spots: Vec<Spot> =
            own.flat_map(|(&i, &place)| [hinge.spot((place, slack(place))), strip.spot((place, i as f64))]).collect();
        canvas.mark(mark, &spots, radius_for(2 * points.len()));
    }
    canvas.finish(FigureId::Margins, say!("figure-margins-caption", place = solved.place_name()))
}
