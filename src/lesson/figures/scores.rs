//! Figures of how good the predictions are: on the test rows, or on the training rows where there are none.

use super::canvas::{Canvas, Font, LEAST_TEXT, Spot};
use super::chart::{Axis, Chart};
use super::heat::{cell, centre, ink_on};
use super::marks::{INK, MUTED, Mark, PALE, Shape, class_colour, radius_for, tint};
use super::rows::{class_key, class_mark, class_name};
use super::{Figure, FigureId, Subject};
use crate::lesson::explain::probability;
use crate::lesson::expr::math;
use crate::lesson::words::{Inline, say};
use crate::math::points::spread_sample;
use crate::stages::Goal;
use crate::study::scores::Predictions;
use plotters::style::text_anchor::HPos;

const MOST_POINTS: usize = 2_000;
/// More classes than this would leave no room for the counts.
const MOST_CLASSES: usize = 12;

/// The predictions, and a subtitle that says whose they are.
fn scored<'a>(subject: Subject<'a>) -> Option<(&'a Predictions, Inline)> {
    let scored = subject.lesson.fit.scored?;
    Some((
        &scored.predictions,
        say!("figure-scored-rows", count = scored.predictions.rows.len(), is_test = scored.is_test),
    ))
}

/// The ROC curve beside the precision–recall curve.
pub fn curves(subject: Subject) -> Option<Figure> {
    let ((predictions, rows), canvas) = (scored(subject)?, Canvas::new(subject.style));
    let auc = predictions.auc().filter(|_| subject.lesson.goal() == Goal::Classify)?;
    let (counts, own) = (predictions.counts_by_threshold(), predictions.confusion(2));
    let &(negatives, positives) = counts.last()?;
    let roc = |(wrong, right): (f64, f64)| (wrong / negatives, right / positives);
    let precision = |(wrong, right): (f64, f64)| (right / positives, right / (wrong + right));
    // A threshold's precision holds for all the recall that it adds, so that curve is a staircase.
    let stairs = counts.windows(2).flat_map(|pair| [(roc(pair[0]).1, precision(pair[1]).1), precision(pair[1])]);
    let (own, chance) = ((own[0][1] as f64, own[1][1] as f64), positives / (negatives + positives));

    let here = Mark::Solid(Shape::Circle, class_colour(1));
    let legend = [
        (Mark::Line(INK), canvas.say(say!("figure-every-threshold"))),
        (here, canvas.say(say!("figure-own-threshold"))),
        (Mark::Dashes(MUTED), canvas.say(say!("figure-chance"))),
    ];
    let class = class_name(&canvas, subject.lesson.data(), 1);
    let subtitle = [rows.clone(), say!("figure-positive-class", class), say!("figure-auc", auc = format!("{auc:.3}"))];
    let [left, top, right, bottom] = canvas.frame(canvas.say(say!("figure-curves-title")), &subtitle, &legend, &[]);
    let (share, middle) = (|name: Inline| Axis::covering(canvas.say(name), [0.0, 1.0], 0.03), left.midpoint(right));
    let draw = |chart: Chart, curve: Vec<(f64, f64)>, chance: [(f64, f64); 2], own: (f64, f64)| {
        chart.draw_axes(&canvas);
        canvas.dashes(chance.map(|point| chart.spot(point)), MUTED);
        canvas.line(curve.into_iter().map(|point| chart.spot(point)), INK, 2.4);
        // A model that never names the class has no precision.
        canvas.mark(here, &Vec::from_iter(own.1.is_finite().then(|| chart.spot(own))), 7.0);
    };
    let first =
        Chart::within([left, top, middle - 8.0, bottom], share(say!("figure-false-rate")), share(say!("head-recall")));
    draw(first, counts.iter().copied().map(roc).collect(), [(0.0, 0.0), (1.0, 1.0)], roc(own));
    let second =
        Chart::within([middle + 8.0, top, right, bottom], share(say!("head-recall")), share(say!("head-precision")));
    draw(second, stairs.collect(), [(0.0, chance), (1.0, chance)], precision(own));
    Some(canvas.finish(FigureId::Curves, say!("figure-curves-caption", rows)))
}

pub fn confusion(subject: Subject) -> Option<Figure> {
    let (data, (predictions, rows), canvas) = (subject.lesson.data(), scored(subject)?, Canvas::new(subject.style));
    let classes = Some(data.classes.len()).filter(|&n| subject.lesson.goal() == Goal::Classify && n <= MOST_CLASSES)?;
    let subtitle = [rows.clone()];
    let [left, top, right, bottom] = canvas.frame(canvas.say(say!("figure-confusion-title")), &subtitle, &[], &[]);
    let label = Font { size: if canvas.is_small() { LEAST_TEXT } else { Font::LABEL.size }, ..Font::LABEL };
    let names: Vec<String> =
        (0..classes).map(|class| label.fitted(&class_name(&canvas, data, class), 0.27 * (right - left))).collect();
    let room = names.iter().map(|name| label.width(name)).fold(0.0, f64::max) + 12.0;
    let width = (right - left - room - 44.0).min(1.5 * (bottom - top));
    // Names that do not fit under their columns get a letter down the side, and go by that.
    let is_lettered = room > width / classes as f64;
    let start = left.midpoint(right) + (room + 44.0 - width) / 2.0;
    let grid = [start, top, start + width, bottom - 44.0];
    canvas.text((centre(grid).0, bottom - 9.0), &canvas.say(say!("figure-predicted-class")), label);
    let beside = start - room - if is_lettered { 30.0 } else { 10.0 };
    canvas.text((beside, centre(grid).1), &canvas.say(say!("figure-true-class")), Font { turned: true, ..label });
    for (truth, counts) in predictions.confusion(classes).iter().enumerate() {
        let all = counts.iter().sum::<usize>().max(1);
        for (given, &count) in counts.iter().enumerate() {
            let area = cell(grid, (classes, classes), truth * classes + given);
            let colour = tint(class_colour(0), count as f64 / all as f64);
            canvas.fill(area, colour);
            let font = Font { colour: ink_on(colour), ..label }.shrunk(&count.to_string(), area[2] - area[0]);
            let fits = font.width(&count.to_string()) <= area[2] - area[0] && 0.8 * font.size <= area[3] - area[1];
            canvas.text(centre(area), &if fits { count.to_string() } else { String::new() }, font);
        }
        let (x, y) = centre(cell(grid, (classes, classes), truth * (classes + 1)));
        let letter = char::from(b'A' + truth as u8).to_string();
        let beside = if is_lettered { format!("{}  {letter}", names[truth]) } else { names[truth].clone() };
        canvas.text((grid[0] - 8.0, y), &beside, Font { align: HPos::Right, ..label });
        canvas.text((x, grid[3] + 14.0), if is_lettered { &letter } else { &names[truth] }, label);
    }
    canvas.outline(grid, MUTED, 1.0);
    Some(canvas.finish(FigureId::Confusion, say!("figure-confusion-caption", rows)))
}

pub fn residuals(subject: Subject) -> Option<Figure> {
    let ((predictions, rows), canvas) =
        (scored(subject).filter(|_| subject.lesson.goal() == Goal::Regress)?, Canvas::new(subject.style));
    let (all, residual) =
        (predictions.f.len(), |at: usize| (predictions.f[at], predictions.targets[at] - predictions.f[at]));
    let points: Vec<(f64, f64)> = spread_sample(all, MOST_POINTS).into_iter().map(residual).collect();
    let notes = Vec::from_iter((points.len() < all).then(|| say!("figure-sample-of-rows", shown = points.len(), all)));
    let area = canvas.frame(canvas.say(say!("figure-residuals-title")), std::slice::from_ref(&rows), &[], &notes);
    let across = Axis::covering("f(x)", points.iter().map(|point| point.0), 0.05);
    let chart =
        Chart::within(area, across, Axis::covering("t − f(x)", points.iter().map(|point| point.1).chain([0.0]), 0.08));
    chart.draw_axes(&canvas);
    canvas.line(chart.level(0.0), MUTED, 1.2);
    let spots: Vec<Spot> = points.iter().map(|&point| chart.spot(point)).collect();
    canvas.mark(Mark::Solid(Shape::Circle, class_colour(0)), &spots, radius_for(spots.len()));
    Some(canvas.finish(FigureId::Residuals, say!("figure-residuals-caption", rows)))
}

/// The fitted curve, the rows that it was fitted to, and the share of the class +1 in each of a few bands of f.
pub fn probability(subject: Subject) -> Option<Figure> {
    let (lesson, canvas) = (subject.lesson, Canvas::new(subject.style));
    let (calibration, traced) = (lesson.fit.scored?.calibration.as_ref()?, lesson.fit.traced());
    let (sigmoid, mut rows) = (calibration.sigmoids[traced], calibration.held_out[traced].clone());
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (classes, band) = (<[usize; 2]>::from(lesson.machine().classes), Mark::Hollow(Shape::DIAMOND, INK));
    let mut legend = Vec::from(classes.map(|class| class_key(&canvas, lesson.data(), Goal::Classify, class)));
    legend
        .extend([(Mark::Line(INK), canvas.say(say!("figure-sigmoid"))), (band, canvas.say(say!("figure-band-share")))]);
    let name = class_name(&canvas, lesson.data(), classes[1]);
    let subtitle = [math!("P(y = +1) = {}", probability::formula(sigmoid)).into()];
    let notes = Vec::from_iter(subject.pair(&canvas));
    let area = canvas.frame(canvas.say(say!("figure-probability-title")), &subtitle, &legend, &notes);
    let across = Axis::covering(canvas.say(say!("figure-held-out-f")), rows.iter().map(|row| row.0).chain([0.0]), 0.05);
    let chart = Chart::within(area, across, Axis::covering(format!("P({name})"), [0.0, 1.0], 0.06));
    canvas.line(chart.level(0.5), PALE, 1.2);
    canvas.line([chart.y.range.0, chart.y.range.1].map(|p| chart.spot((0.0, p))), PALE, 1.2);
    chart.draw_axes(&canvas);
    let sample: Vec<(f64, bool)> = spread_sample(rows.len(), MOST_POINTS / 4).into_iter().map(|at| rows[at]).collect();
    for (y, class) in [false, true].into_iter().zip(classes) {
        let spots: Vec<Spot> =
            sample.iter().filter(|row| row.1 == y).map(|&(f, y)| chart.spot((f, f64::from(y)))).collect();
        canvas.mark(class_mark(class), &spots, radius_for(2 * sample.len()));
    }
    let steps = (0..=200).map(|k| chart.x.range.0 + chart.x.span() * f64::from(k) / 200.0);
    canvas.line(steps.map(|f| chart.spot((f, sigmoid.at(f)))), INK, 2.4);
    let mean = |band: &[(f64, bool)], of: fn(&(f64, bool)) -> f64| band.iter().map(of).sum::<f64>() / band.len() as f64;
    let bands = rows.chunks(rows.len().div_ceil((rows.len() / 8).clamp(1, 12)));
    let shares: Vec<Spot> =
        bands.map(|own| chart.spot((mean(own, |row| row.0), mean(own, |row| f64::from(row.1))))).collect();
    canvas.mark(band, &shares, 6.5);
    Some(canvas.finish(FigureId::Probability, say!("figure-probability-caption")))
}
