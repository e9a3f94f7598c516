//! A sweep at a glance: a small plot for each setting, or a heat map where there are many.

use super::canvas::{Area, Canvas, Font};
use super::heat::{cell, centre, colour_bar, ink_on, paint, shade};
use super::marks::{FAINT, INK, MUTED, Mark};
use super::scene::Scene;
use super::{Figure, Style};
use crate::explain::numbers::{percent, rounded};
use crate::explain::sweep::{c_of, settings_of};
use crate::points::extent;
use crate::sweep::Sweep;
use crate::trace::Trace;
use crate::view::{Axes, View};
use plotters::style::text_anchor::HPos;

/// `trace` supplies the scaled rows, which are the same for every setting.
pub fn figure(sweep: &Sweep, (trace, view): (&Trace, &View), name: &str, style: &Style) -> Figure {
    let canvas = Canvas::new(style);
    let title = canvas.legible(&style.title.clone().unwrap_or(format!("Sweep: {name}")), || "Sweep".into());
    let best = sweep.best().map_or("No setting has an answer".into(), |at| {
        format!("The best, framed, is {}", settings_of(&sweep.cells[at]))
    });
    if sweep.cells.iter().any(|cell| cell.fit.as_ref().is_ok_and(|fit| fit.model.is_none())) {
        let area = canvas.frame(&title, &format!("Cross-validated accuracy  ·  {best}"), &[], "");
        heat_map(&canvas, sweep, area);
        return canvas.finish("sweep", format!("Cross-validated accuracy for each setting. {best}."));
    }
    let bare = Scene::new(trace, view, None);
    let mut legend = bare.keys(&canvas).0;
    if trace.data.classes.len() == 2 {
        legend.extend([
            (Mark::Line(INK), if view.axes == Axes::Line { "f(x)" } else { "f(x) = 0" }.into()),
            (Mark::Dashes(MUTED), "f(x) = ±1".into()),
        ]);
    }
    let note =
        if trace.x.width() > 2 { "Each panel is a flat slice; the accuracies come from all the features." } else { "" };
    let area = canvas.frame(&title, &format!("Accuracy in training / cross-validated  ·  {best}"), &legend, note);
    let count = sweep.cells.len();
    let is_one_line = sweep.columns == count || sweep.columns == 1 || sweep.columns > 6 || count / sweep.columns > 5;
    let columns = if is_one_line && count > 3 {
        (count as f64).sqrt().ceil() as usize
    } else if is_one_line {
        count
    } else {
        sweep.columns
    };
    for (at, each) in sweep.cells.iter().enumerate() {
        let [left, top, right, bottom] = cell(area, (columns, count.div_ceil(columns)), at);
        let scores = match &each.fit {
            Ok(fit) => {
                format!("{} / {}", percent(fit.training_accuracy), each.validated.map_or("none".into(), percent))
            }
            Err(code) => code.to_string(),
        };
        let (settings, room) = (settings_of(each), right - left - 10.0);
        let font = Font { size: 14.0, bold: Some(at) == sweep.best(), ..Font::SMALL };
        let is_stacked = font.width(&settings) + font.width(&scores) + 10.0 > room;
        canvas.text((left + 5.0, top + 10.0), &font.fitted(&settings, room), font);
        canvas.text(
            (right - 5.0, top + if is_stacked { 26.0 } else { 10.0 }),
            &font.fitted(&scores, room),
            Font { align: HPos::Right, ..font },
        );
        let panel = [left + 5.0, top + if is_stacked || columns > 3 { 36.0 } else { 21.0 }, right - 5.0, bottom - 6.0];
        let scene = Scene::new(
            trace,
            view,
            each.fit.as_ref().ok().filter(|fit| fit.margin.is_finite()).and_then(|fit| fit.model.as_ref()),
        );
        let chart = scene.chart(scene.axes(&canvas), panel, true);
        scene.draw_model(&canvas, &chart);
        scene.draw_rows(&canvas, &chart, scene.radius() * (room / 700.0).sqrt().min(1.0), false);
        canvas.outline(panel, if font.bold { INK } else { FAINT }, if font.bold { 3.5 } else { 1.0 });
    }
    canvas.finish(
        "sweep",
        format!("The boundary for each setting, with its training and cross-validated accuracy. {best}."),
    )
}

fn heat_map(canvas: &Canvas, sweep: &Sweep, area: Area) {
    let grid = [area[0] + 110.0, area[1], area[2] - 110.0, area[3] - 56.0];
    let size = (sweep.columns, sweep.cells.len() / sweep.columns);
    let (low, high) = extent(sweep.cells.iter().filter_map(|cell| cell.validated));
    let level = |accuracy: f64| if high > low { (accuracy - low) / (high - low) } else { 1.0 };
    paint(
        canvas,
        grid,
        size.0,
        &sweep.cells.iter().map(|cell| cell.validated.map_or(2.0, level)).collect::<Vec<_>>(),
        shade,
    );
    colour_bar(canvas, grid, |level| if low <= high { percent(low + level * (high - low)) } else { String::new() });
    let (font, first) = (Font { size: 14.0, ..Font::LABEL }, cell(grid, size, 0));
    let (width, height) = (first[2] - first[0], first[3] - first[1]);
    let widest_c = sweep.cells.iter().map(|cell| font.width(&c_of(cell))).fold(0.0, f64::max);
    for (at, each) in sweep.cells.iter().enumerate() {
        let (x, y) = centre(cell(grid, size, at));
        if let Some(accuracy) = each.validated.filter(|_| width > 50.0 && height > 18.0) {
            canvas.text((x, y), &percent(accuracy), Font { colour: ink_on(shade(level(accuracy))), ..font });
        }
        if at < size.0 && at % ((widest_c + 8.0) / width).ceil() as usize == 0 {
            canvas.text((x, grid[3] + 15.0), &c_of(each), font);
        }
        if let Some(gamma) = each.kernel.gamma().filter(|_| at % (size.0 * (18.0 / height).ceil() as usize) == 0) {
            canvas.text((grid[0] - 8.0, y), &rounded(gamma, 4), Font { align: HPos::Right, ..font });
        }
    }
    sweep.best().into_iter().for_each(|at| canvas.outline(cell(grid, size, at), INK, 3.5));
    canvas.text((centre(grid).0, grid[3] + 42.0), "C", Font::LABEL);
    sweep.cells[0]
        .kernel
        .gamma()
        .into_iter()
        .for_each(|_| canvas.text((area[0] + 10.0, centre(grid).1), "γ", Font::LABEL));
}
