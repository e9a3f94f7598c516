//! Squared paper, for a student to draw on.

use super::canvas::Canvas;
use super::chart::{self, Axis, Chart};
use super::marks::{FAINT, PALE};
use super::{Figure, FigureId, Style};
use crate::lesson::words::say;

const INCHES: (f64, f64) = (3.0, 2.9);

/// With square cells, and room around these points.
pub fn figure(points: &[[f64; 2]], style: Style) -> Figure {
    let canvas = Canvas::new(Style { inches: INCHES, ..style });
    let covering = |k: usize| Axis::covering(format!("x[{}]", k + 1), points.iter().map(|point| point[k]), 0.0);
    let span = covering(0).span().max(covering(1).span());
    let unit = 10f64.powi((span / 2.5).log10().floor() as i32);
    let step = [1.0, 2.0, 5.0].map(|factor| factor * unit).into_iter().find(|step| span <= 14.0 * step).unwrap_or(unit);
    let cells = (span / step).ceil() + 2.0;
    let [x, y] = [0, 1].map(|k| {
        let start = (covering(k).range.0.midpoint(covering(k).range.1) / step - cells / 2.0).round() * step;
        Axis { range: (start, start + cells * step), ..covering(k) }
    });
    let [left, top, right, bottom] = chart::inside([0.0, 8.0, canvas.size.0, canvas.size.1], &y);
    let side = (right - left).min(bottom - top);
    let chart = Chart::new([left, top, left + side, top + side], x, y);
    for k in (0..=cells as usize).map(|k| k as f64 * step) {
        let (x, y, colour) =
            (chart.x.range.0 + k, chart.y.range.0 + k, |at: f64| if at.abs() < step / 2.0 { FAINT } else { PALE });
        canvas.line([chart.y.range.0, chart.y.range.1].map(|y| chart.spot((x, y))), colour(x), 1.2);
        canvas.line(chart.level(y), colour(y), 1.2);
    }
    chart.draw_axes(&canvas);
    canvas.finish(FigureId::Grid, say!("figure-grid-caption"))
}
