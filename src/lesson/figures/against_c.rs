//! The multipliers and the margin's width, against C.

use super::canvas::Canvas;
use super::chart::{Axis, Chart, Ticks};
use super::marks::{INK, MUTED, Mark, Shape, class_colour};
use super::rows::class_key;
use super::{Figure, FigureId, Style};
use crate::lesson::words::say;
use crate::stages::Goal;
use crate::study::path::{self, Stop};
use crate::study::prepared::Prepared;

/// From one C to another, with a line at the run's `own`.
pub fn figure(rows: &Prepared, (low, high): (f64, f64), own: Option<f64>, style: Style) -> Option<Figure> {
    let stops = path::applies(rows).then(|| path::between(rows, low, high)).filter(|stops| stops.len() > 1)?;
    let canvas = Canvas::new(style);
    let class_line =
        |class: usize| (Mark::Line(class_colour(class)), class_key(&canvas, rows.data, Goal::Classify, class).1);
    let mut legend = vec![class_line(0), class_line(1)];
    legend.extend(own.map(|_| (Mark::Dashes(MUTED), canvas.say(say!("figure-own-c")))));
    let note = stops.iter().any(|stop| !stop.is_unique).then(|| say!("figure-path-jumps"));
    let subtitle = [say!("figure-path-subtitle")];
    let [left, top, right, bottom] =
        canvas.frame(canvas.say(say!("figure-path-title")), &subtitle, &legend, note.as_slice());
    let across = Axis::covering("C", [low.log10(), high.log10()], 0.0).with(Ticks::Powers);
    let middle = left.midpoint(right);

    let cap = |stop: &Stop, row: usize| stop.c * rows.caps[rows.data.labels[row]] / own_c(rows);
    let shares =
        Chart::within([left, top, middle - 8.0, bottom], across.clone(), Axis::covering("α / C", [0.0, 1.0], 0.04));
    for (i, &row) in rows.split.train.iter().enumerate() {
        let spot = |stop: &Stop| shares.spot((stop.c.log10(), stop.alpha[i] / cap(stop, row)));
        let colour = class_colour(rows.data.labels[row]);
        // Where many α are optimal, a line from one choice to the next would be a path that means nothing.
        for stretch in stops.split(|stop| !stop.is_unique).filter(|stretch| stretch.len() > 1) {
            canvas.line(stretch.iter().map(spot), colour, 1.8);
        }
        let choices: Vec<_> = stops.iter().filter(|stop| !stop.is_unique).map(spot).collect();
        canvas.mark(Mark::Solid(Shape::Circle, colour), &choices, 2.0);
    }

    let finite = || stops.iter().filter(|stop| stop.width.is_finite());
    let heights = finite().map(|stop| stop.width).chain([0.0]);
    let heights = Axis::covering(canvas.say(say!("math-margin-width")), heights, 0.04);
    let widths = Chart::within([middle + 8.0, top, right, bottom], across, heights);
    canvas.line(finite().map(|stop| widths.spot((stop.c.log10(), stop.width))), INK, 2.4);

    for chart in [shares, widths] {
        chart.draw_axes(&canvas);
        if let Some(c) = own {
            canvas.dashes([chart.y.range.0, chart.y.range.1].map(|height| chart.spot((c.log10(), height))), MUTED);
        }
    }
    Some(canvas.finish(FigureId::Path, say!("figure-path-caption")))
}

/// The C that the classes' caps are multiples of.
fn own_c(rows: &Prepared) -> f64 {
    if let crate::study::params::Margin::Soft { c } = rows.params.margin { c } else { 1.0 }
}
