//! A sweep at a glance: a small plot for each setting, or a heat map where there are many.

use super::canvas::{Area, Canvas, Font};
use super::heat::{cell, centre, colour_bar, ink_on, paint, shade};
use super::marks::{FAINT, INK, Mark};
use super::scene::Scene;
use super::{Figure, FigureId, Style};
use crate::data::Dataset;
use crate::lesson::explain::sweep::{kind_of_score, score, settings, stated};
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::{rounded, short};
use crate::lesson::words::say;
use crate::math::points::extent;
use crate::stages::Goal;
use crate::study::sweep::{Cell, Sweep};
use plotters::style::text_anchor::HPos;

fn settings_of(cell: &Cell) -> Vec<(Expr, f64)> {
    settings(&cell.params, Some(cell.kernel))
}

pub fn figure(sweep: &Sweep, data: &Dataset, name: &str, style: Style) -> Figure {
    let (canvas, kind) = (Canvas::new(style), kind_of_score(sweep));
    let title =
        style.title.map_or_else(|| canvas.say(say!("figure-sweep-title", name = name.to_string())), String::from);
    let title = canvas.legible(&title, say!("sweep-title"));
    let best = sweep.best().map_or(say!("figure-sweep-none"), |at| {
        say!("figure-sweep-best", settings = stated(&settings_of(&sweep.cells[at])))
    });
    let fits = || sweep.cells.iter().filter_map(|cell| cell.fit.as_ref().ok());
    if fits().any(|fit| fit.sight.is_none()) {
        let what = say!("figure-sweep-validated", kind);
        heat_map(&canvas, sweep, canvas.frame(title, &[what.clone(), best.clone()], &[], &[]));
        return canvas.finish(FigureId::Sweep, say!("figure-sweep-map-caption", what, best));
    }
    let first =
        Scene::new(data, &sweep.cells[0].params, &sweep.view, fits().find_map(|fit| fit.sight.as_ref()), &canvas.style);
    let legend = [
        first.class_keys(&canvas),
        first.line_keys(&canvas),
        vec![(Mark::HeavyRing, canvas.say(say!("figure-support")))],
    ]
    .concat();
    let note = match sweep.cells[0].params.svm.goal() {
        Goal::Regress => (data.features.len() > 1).then(|| say!("figure-sweep-predicted")),
        Goal::Classify | Goal::Enclose => (data.features.len() > 2).then(|| say!("figure-sweep-slices")),
    };
    let area = canvas.frame(title, &[say!("figure-sweep-scores", kind), best.clone()], &legend, note.as_slice());
    let count = sweep.cells.len();
    let is_one_line = sweep.columns == count || sweep.columns == 1 || sweep.columns > 6 || count / sweep.columns > 5;
    let columns = match is_one_line {
        true if count > 3 => (count as f64).sqrt().ceil() as usize,
        true => count,
        false => sweep.columns,
    };
    for (at, each) in sweep.cells.iter().enumerate() {
        panel(
            &canvas,
            (sweep, data),
            each,
            cell(area, (columns, count.div_ceil(columns)), at),
            Some(at) == sweep.best(),
        );
    }
    canvas.finish(FigureId::Sweep, say!("figure-sweep-caption", best))
}

fn panel(
    canvas: &Canvas,
    (sweep, data): (&Sweep, &Dataset),
    each: &Cell,
    [left, top, right, bottom]: Area,
    is_best: bool,
) {
    let scores = match &each.fit {
        Ok(fit) => format!(
            "{} / {}",
            canvas.say(score(fit.training)),
            each.validated.map_or("–".into(), |each| canvas.say(score(each)))
        ),
        Err(code) => code.to_string(),
    };
    let (settings, room) = (stated(&settings_of(each)).symbols(), right - left - 10.0);
    let font = Font { size: 14.0, bold: is_best, ..Font::SMALL };
    let widest = sweep
        .cells
        .iter()
        .map(|cell| Font { bold: true, ..font }.width(&stated(&settings_of(cell)).symbols()))
        .fold(0.0, f64::max);
    let is_stacked = widest + 125.0 > room;
    canvas.text((left + 5.0, top + 10.0), &font.fitted(&settings, room), font);
    canvas.text(
        (right - 5.0, top + if is_stacked { 26.0 } else { 10.0 }),
        &font.fitted(&scores, room),
        Font { align: HPos::Right, ..font },
    );
    let panel = [left + 5.0, top + if is_stacked { 36.0 } else { 21.0 }, right - 5.0, bottom - 6.0];
    let has_shape =
        |fit: &&crate::study::sweep::Summary| fit.margin.is_finite() || each.params.svm.goal() == Goal::Regress;
    let scene = Scene::new(
        data,
        &each.params,
        &sweep.view,
        each.fit.as_ref().ok().filter(has_shape).and_then(|fit| fit.sight.as_ref()),
        &canvas.style,
    );
    let chart = scene.chart(scene.axes(canvas), panel, true);
    scene.draw_model(canvas, &chart);
    let radius = scene.radius() * (room / 700.0).sqrt().min(1.0);
    let is_support = |row: usize| each.fit.as_ref().is_ok_and(|fit| fit.support_rows.binary_search(&row).is_ok());
    canvas.mark(Mark::HeavyRing, &scene.spots(&chart, |shown| is_support(shown.row)), radius);
    scene.draw_rows(canvas, &chart, radius, false);
    canvas.outline(panel, if is_best { INK } else { FAINT }, if is_best { 3.5 } else { 1.0 });
}

/// The setting that changes fastest goes across, and the others that change go down.
fn heat_map(canvas: &Canvas, sweep: &Sweep, area: Area) {
    let all: Vec<Vec<(Expr, f64)>> = sweep.cells.iter().map(settings_of).collect();
    let across = (0..all[0].len()).find(|&k| all[1][k].1 != all[0][k].1).unwrap_or(0);
    let down: Vec<usize> =
        (0..all[0].len()).filter(|&k| k != across && all.iter().any(|own| own[k].1 != all[0][k].1)).collect();
    let row_label = |at: usize| down.iter().map(|&k| rounded(all[at][k].1, 4).symbols()).collect::<Vec<_>>().join(", ");
    let column_label = |at: usize| short(all[at][across].1).symbols();
    let font = Font { size: 14.0, ..Font::LABEL };
    let widest = |label: &dyn Fn(usize) -> String| (0..all.len()).map(|at| font.width(&label(at))).fold(0.0, f64::max);
    let grid = [area[0] + 50.0 + widest(&row_label), area[1], area[2] - 110.0, area[3] - 56.0];
    let size = (sweep.columns, sweep.cells.len() / sweep.columns);
    let (low, high) = extent(sweep.cells.iter().filter_map(|cell| Some(cell.validated?.value())));
    let level = |value: f64| if high > low { (value - low) / (high - low) } else { 1.0 };
    paint(
        canvas,
        grid,
        size.0,
        &sweep.cells.iter().map(|cell| cell.validated.map_or(2.0, |each| level(each.value()))).collect::<Vec<_>>(),
        shade,
    );
    let any = sweep.cells.iter().find_map(|cell| cell.validated);
    colour_bar(canvas, grid, |level| {
        any.map_or(String::new(), |any| canvas.say(score(any.with(low + level * (high - low)))))
    });
    let first = cell(grid, size, 0);
    let (width, height) = (first[2] - first[0], first[3] - first[1]);
    for (at, each) in sweep.cells.iter().enumerate() {
        let (x, y) = centre(cell(grid, size, at));
        if let Some(validated) = each.validated.filter(|_| width > 50.0 && height > 18.0) {
            canvas.text(
                (x, y),
                &canvas.say(score(validated)),
                Font { colour: ink_on(shade(level(validated.value()))), ..font },
            );
        }
        if at < size.0 && at % ((widest(&column_label) + 8.0) / width).ceil() as usize == 0 {
            canvas.text((x, grid[3] + 15.0), &column_label(at), font);
        }
        if at % (size.0 * (18.0 / height).ceil() as usize) == 0 {
            canvas.text((grid[0] - 8.0, y), &row_label(at), Font { align: HPos::Right, ..font });
        }
    }
    if let Some(best) = sweep.best() {
        canvas.outline(cell(grid, size, best), INK, 3.5);
    }
    canvas.text((centre(grid).0, grid[3] + 42.0), &all[0][across].0.symbols(), Font::LABEL);
    let names = Expr::joined(down.iter().map(|&k| all[0][k].0.clone()), &math!(", "));
    canvas.text((area[0] + 10.0, centre(grid).1), &names.symbols(), Font { turned: down.len() > 1, ..Font::LABEL });
}
