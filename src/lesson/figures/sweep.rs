//! A sweep at a glance: a small plot for each setting, or a heat map where there are many. Where one setting varies,
//! its errors are drawn against it.

use super::canvas::{Area, Canvas, Font, LEAST_TEXT, Spot};
use super::chart::{Axis, Chart, Ticks};
use super::heat::{cell, centre, colour_bar, ink_on, paint, shade};
use super::marks::{FAINT, INK, Mark, Shape, class_colour};
use super::scene::Scene;
use super::{Figure, FigureId, Style};
use crate::data::Dataset;
use crate::error::Setting;
use crate::lesson::explain::sweep::{described, kind_of_score, name, score};
use crate::lesson::numbers::{rounded, short};
use crate::lesson::words::{Inline, say};
use crate::math::points::extent;
use crate::stages::Goal;
use crate::study::scores::Score;
use crate::study::sweep::{Cell, Sweep};
use plotters::style::text_anchor::HPos;

/// The least width and height of a panel with its heading.
const LEAST_PANEL: Spot = (130.0, 90.0);
/// The share of the height that the curve takes, where panels go under it.
const CURVE_SHARE: f64 = 0.52;
const TRAINING: Mark = Mark::Hollow(Shape::DIAMOND, FAINT);
const VALIDATED: Mark = Mark::Solid(Shape::DIAMOND, INK);

pub fn figure(sweep: &Sweep, data: &Dataset, data_name: &str, style: Style) -> Figure {
    let (canvas, kind) = (Canvas::new(style), kind_of_score(sweep));
    let title =
        style.title.map_or_else(|| canvas.say(say!("figure-sweep-title", name = data_name.to_string())), String::from);
    let title = canvas.legible(&title, say!("sweep-title"));
    let best = sweep.best().map_or(say!("figure-sweep-none"), |at| {
        say!("figure-sweep-best", settings = described(&sweep.cells[at], &sweep.settings()))
    });
    let single = match sweep.varied()[..] {
        [only] if only != Setting::Kernel && sweep.best().is_some() => Some(only),
        _ => None,
    };
    let curve_keys = [(TRAINING, say!("head-training")), (VALIDATED, say!("figure-sweep-cross-validated"))];
    let mut legend = Vec::from_iter(
        single.into_iter().flat_map(|_| curve_keys.clone()).map(|(mark, text)| (mark, canvas.say(text))),
    );
    let fits = || sweep.cells.iter().filter_map(|cell| cell.fit.as_ref().ok());
    let (count, columns) = (sweep.cells.len(), panel_columns(sweep, single.is_some()));
    let height = (canvas.size.1 - 170.0) * if single.is_some() { 1.0 - CURVE_SHARE } else { 1.0 };
    let has_room =
        canvas.size.0 / columns as f64 >= LEAST_PANEL.0 && height / count.div_ceil(columns) as f64 >= LEAST_PANEL.1;

    if count > 1 && (!has_room || fits().any(|fit| fit.sight.is_none())) {
        if let Some(setting) = single {
            curve(&canvas, sweep, setting, canvas.frame(title, std::slice::from_ref(&best), &legend, &[]));
            return canvas.finish(FigureId::Sweep, say!("figure-sweep-curve-caption", name = name(setting), best));
        }
        let what = say!("figure-sweep-validated", kind);
        heat_map(&canvas, sweep, canvas.frame(title, &[what.clone(), best.clone()], &[], &[]));
        return canvas.finish(FigureId::Sweep, say!("figure-sweep-map-caption", what, best));
    }
    let first =
        Scene::new(data, &sweep.cells[0].params, &sweep.view, fits().find_map(|fit| fit.sight.as_ref()), &canvas.style);
    legend.extend([first.class_keys(&canvas), first.line_keys(&canvas)].concat());
    legend.push((Mark::HeavyRing, canvas.say(say!("figure-support"))));
    let note = match sweep.cells[0].params.svm.goal() {
        Goal::Regress => (data.features.len() > 1).then(|| say!("figure-sweep-predicted")),
        Goal::Classify | Goal::Enclose => (data.features.len() > 2).then(|| say!("figure-sweep-slices")),
    };
    let mut area = canvas.frame(title, &[say!("figure-sweep-scores", kind), best.clone()], &legend, note.as_slice());
    if let Some(setting) = single {
        let split = area[1] + CURVE_SHARE * (area[3] - area[1]);
        curve(&canvas, sweep, setting, [area[0], area[1], area[2], split]);
        area[1] = split + 4.0;
    }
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

fn panel_columns(sweep: &Sweep, has_a_curve: bool) -> usize {
    let count = sweep.cells.len();
    let is_one_line = sweep.columns == count || sweep.columns == 1 || sweep.columns > 6 || count / sweep.columns > 5;
    match is_one_line {
        _ if has_a_curve => count.div_ceil(count.div_ceil(6)),
        true if count > 3 => (count as f64).sqrt().ceil() as usize,
        true => count,
        false => sweep.columns,
    }
}

/// The training and the validated error against the one setting that varies.
fn curve(canvas: &Canvas, sweep: &Sweep, setting: Setting, area: Area) {
    let error = |score: Score| {
        if matches!(score, Score::Accuracy(_) | Score::Rating(_)) { 1.0 - score.value() } else { score.value() }
    };
    let (least, most) = extent(sweep.cells.iter().filter_map(|cell| cell.value(setting)));
    let is_logarithmic = setting != Setting::Degree && least > 0.0 && most >= 20.0 * least;
    let x = |cell: &Cell| cell.value(setting).map_or(0.0, |value| if is_logarithmic { value.log10() } else { value });
    let mut cells: Vec<&Cell> = sweep.cells.iter().collect();
    cells.sort_by(|a, b| x(a).total_cmp(&x(b)));
    let training = |cell: &&Cell| Some((x(cell), error(cell.fit.as_ref().ok()?.training)));
    let validated = |cell: &&Cell| Some((x(cell), error(cell.validated?)));
    let bar = |cell: &&Cell| {
        validated(cell).zip(cell.spread).map(|((x, y), spread)| [(x, (y - spread).max(0.0)), (x, y + spread)])
    };

    let ticks = match setting {
        Setting::Degree => Ticks::Whole,
        _ if is_logarithmic => Ticks::Powers,
        _ => Ticks::Numbers,
    };
    let across = Axis::covering(canvas.say(name(setting).into()), cells.iter().map(|cell| x(cell)), 0.05).with(ticks);
    let points = cells
        .iter()
        .flat_map(|cell| [training(cell), validated(cell)])
        .flatten()
        .chain(cells.iter().filter_map(bar).flatten());
    let title = canvas.say(say!("figure-sweep-error", kind = kind_of_score(sweep)));
    let chart = Chart::within(area, across, Axis::covering(title, points.map(|point| point.1).chain([0.0]), 0.07));
    chart.draw_axes(canvas);
    for ends in cells.iter().filter_map(bar) {
        canvas.line(ends.map(|end| chart.spot(end)), INK, 1.0);
    }
    for (mark, colour, points) in [
        (TRAINING, FAINT, cells.iter().map(training).collect::<Vec<_>>()),
        (VALIDATED, INK, cells.iter().map(validated).collect()),
    ] {
        // The line breaks at a setting with no answer.
        for run in points.split(Option::is_none) {
            let spots: Vec<Spot> = run.iter().flatten().map(|&point| chart.spot(point)).collect();
            canvas.line(spots.iter().copied(), colour, 2.0);
            canvas.mark(mark, &spots, if cells.len() > 30 { 3.0 } else { 5.0 });
        }
    }
    if let Some((x, y)) = sweep.best().and_then(|at| validated(&&sweep.cells[at])).map(|point| chart.spot(point)) {
        canvas.outline([x - 9.0, y - 9.0, x + 9.0, y + 9.0], class_colour(2), 2.2);
    }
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
    let (room, font) = (right - left - 10.0, Font { size: LEAST_TEXT, bold: is_best, ..Font::SMALL });
    let shown = if sweep.cells.len() > 1 { sweep.varied() } else { sweep.settings() };
    let heading = |cell: &Cell| canvas.say(described(cell, &shown));
    let widest = sweep.cells.iter().map(|cell| Font { bold: true, ..font }.width(&heading(cell))).fold(0.0, f64::max);
    let is_stacked = widest + 125.0 > room;
    canvas.text((left + 5.0, top + 10.0), &font.fitted(&heading(each), room), font);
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
    scene.draw_training_rows(canvas, &chart, radius, each.fit.as_ref().map_or(&[], |fit| &fit.support_rows));
    canvas.outline(panel, if is_best { INK } else { FAINT }, if is_best { 3.5 } else { 1.0 });
}

/// The setting that changes fastest goes across, and the others that change go down.
fn heat_map(canvas: &Canvas, sweep: &Sweep, area: Area) {
    let (all, mut down) = (&sweep.cells, sweep.varied());
    let across =
        down.extract_if(.., |&mut setting| sweep.columns > 1 && all[1].value(setting) != all[0].value(setting)).next();
    let row_label = |at: usize| match down[..] {
        [only] if only != Setting::Kernel => {
            all[at].value(only).map_or(String::new(), |value| rounded(value, 4).symbols())
        }
        _ => canvas.say(described(&all[at], &down)),
    };
    let column_label = |at: usize| {
        across.and_then(|across| all[at].value(across)).map_or(String::new(), |value| short(value).symbols())
    };
    let font = Font { size: LEAST_TEXT, ..Font::LABEL };
    let widest = |label: &dyn Fn(usize) -> String| (0..all.len()).map(|at| font.width(&label(at))).fold(0.0, f64::max);
    let beside = widest(&row_label).min(0.4 * (area[2] - area[0]));
    let grid = [area[0] + 30.0 + beside, area[1], area[2] - 104.0, area[3] - 46.0];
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
        if at < size.0 && at % ((widest(&column_label) + 8.0) / width).ceil().max(1.0) as usize == 0 {
            canvas.text((x, grid[3] + 15.0), &column_label(at), font);
        }
        if at % (size.0 * (18.0 / height).ceil().max(1.0) as usize) == 0 {
            canvas.text((grid[0] - 8.0, y), &font.fitted(&row_label(at), beside), Font { align: HPos::Right, ..font });
        }
    }
    if let Some(best) = sweep.best() {
        canvas.outline(cell(grid, size, best), INK, 3.5);
    }
    let title = |setting: Option<Setting>| canvas.say(setting.map_or(Inline::EMPTY, |setting| name(setting).into()));
    canvas.text((centre(grid).0, grid[3] + 36.0), &title(across), Font::LABEL);
    let only = down.first().copied().filter(|&only| down.len() == 1 && only != Setting::Kernel);
    canvas.text(
        (area[0] + 8.0, centre(grid).1),
        &title(only),
        Font { turned: only == Some(Setting::Degree), ..Font::LABEL },
    );
}
