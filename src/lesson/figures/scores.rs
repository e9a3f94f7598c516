//! Figures of how good the predictions are: on the test rows, or on the training rows where there are none.

use super::canvas::{Canvas, Font, Spot};
use super::chart::{Axis, Chart};
use super::heat::{cell, centre, ink_on};
use super::marks::{INK, MUTED, Mark, Shape, class_colour, radius_for, tint};
use super::scene::class_name;
use super::{Figure, FigureId, Subject};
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
    let subtitle = [rows, say!("figure-positive-class", class), say!("figure-auc", auc = format!("{auc:.3}"))];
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
    Some(canvas.finish(FigureId::Curves, say!("figure-curves-caption")))
}

pub fn confusion(subject: Subject) -> Option<Figure> {
    let (data, (predictions, rows), canvas) = (subject.lesson.data(), scored(subject)?, Canvas::new(subject.style));
    let classes = Some(data.classes.len()).filter(|&n| subject.lesson.goal() == Goal::Classify && n <= MOST_CLASSES)?;
    let subtitle = [rows, say!("figure-confusion-key")];
    let [left, top, right, bottom] = canvas.frame(canvas.say(say!("figure-confusion-title")), &subtitle, &[], &[]);
    let names: Vec<String> =
        (0..classes).map(|class| Font::LABEL.fitted(&class_name(&canvas, data, class), 160.0)).collect();
    let room = names.iter().map(|name| Font::LABEL.width(name)).fold(0.0, f64::max) + 12.0;
    let side = (bottom - top - room - 20.0).min(right - left - room);
    let start = left.midpoint(right) + (room - side) / 2.0;
    let grid = [start, top + 10.0, start + side, top + 10.0 + side];
    for (truth, counts) in predictions.confusion(classes).iter().enumerate() {
        let all = counts.iter().sum::<usize>().max(1);
        for (given, &count) in counts.iter().enumerate() {
            let area = cell(grid, (classes, classes), truth * classes + given);
            let colour = tint(class_colour(0), count as f64 / all as f64);
            canvas.fill(area, colour);
            canvas.text(centre(area), &count.to_string(), Font { colour: ink_on(colour), ..Font::LABEL });
        }
        let (x, y) = centre(cell(grid, (classes, classes), truth * (classes + 1)));
        let font = Font { align: HPos::Right, ..Font::LABEL };
        canvas.text((grid[0] - 8.0, y), &names[truth], font);
        if room <= side / classes as f64 {
            canvas.text((x, grid[3] + 18.0), &names[truth], Font::LABEL);
        } else {
            canvas.text((x, grid[3] + 8.0), &names[truth], Font { turned: true, ..font });
        }
    }
    canvas.outline(grid, MUTED, 1.0);
    Some(canvas.finish(FigureId::Confusion, say!("figure-confusion-caption")))
}

pub fn residuals(subject: Subject) -> Option<Figure> {
    let ((predictions, rows), canvas) =
        (scored(subject).filter(|_| subject.lesson.goal() == Goal::Regress)?, Canvas::new(subject.style));
    let (all, residual) =
        (predictions.f.len(), |at: usize| (predictions.f[at], predictions.targets[at] - predictions.f[at]));
    let points: Vec<(f64, f64)> = spread_sample(all, MOST_POINTS).into_iter().map(residual).collect();
    let notes = Vec::from_iter((points.len() < all).then(|| say!("figure-sample-of-rows", shown = points.len(), all)));
    let area = canvas.frame(canvas.say(say!("figure-residuals-title")), &[rows], &[], &notes);
    let across = Axis::covering("f(x)", points.iter().map(|point| point.0), 0.05);
    let chart =
        Chart::within(area, across, Axis::covering("t − f(x)", points.iter().map(|point| point.1).chain([0.0]), 0.08));
    chart.draw_axes(&canvas);
    canvas.line(chart.level(0.0), MUTED, 1.2);
    let spots: Vec<Spot> = points.iter().map(|&point| chart.spot(point)).collect();
    canvas.mark(Mark::Solid(Shape::Circle, class_colour(0)), &spots, radius_for(spots.len()));
    Some(canvas.finish(FigureId::Residuals, say!("figure-residuals-caption")))
}
