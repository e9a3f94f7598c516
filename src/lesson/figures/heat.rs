//! Matrices as pictures: K by itself, and P, A and G side by side.

use super::by_point::footnotes;
use super::canvas::{Area, Canvas, Font, LEAST_TEXT};
use super::marks::{INK, MUTED, Mark, PALE, Shape, class_colour, tint};
use super::rows::class_name;
use super::{Figure, FigureId, Subject};
use crate::lesson::numbers::{rounded, to_figures};
use crate::lesson::words::say;
use crate::math::points::{extent, largest_magnitude};
use crate::stages::Goal;
use crate::study::machine::Machine;
use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

const MOST_ROWS: usize = 80;
const SHADES: usize = 48;
/// Up to this many rows, each cell shows its number.
const NUMBERED: usize = 8;

/// Dark to light, in even steps of brightness. `level` runs from 0 to 1.
pub fn shade(level: f64) -> RGBColor {
    let colour = colorous::VIRIDIS.eval_continuous(level);
    RGBColor(colour.r, colour.g, colour.b)
}

/// Black or white, whichever reads better on this colour.
pub fn ink_on(colour: RGBColor) -> RGBColor {
    if 0.3 * f64::from(colour.0) + 0.6 * f64::from(colour.1) + 0.1 * f64::from(colour.2) > 130.0 { INK } else { WHITE }
}

/// Negative entries are dark and positive ones light, so the sign shows in greyscale too. `level` runs from 0 to 1.
fn signed_shade(level: f64) -> RGBColor {
    if level < 0.5 {
        tint(RGBColor(0x3b, 0x1f, 0x7a), 1.0 - 2.0 * level)
    } else {
        tint(RGBColor(0xf5, 0xb0, 0x2e), 2.0 * level - 1.0)
    }
}

/// Cell k of a matrix with this many columns and rows.
pub fn cell(area: Area, (columns, rows): (usize, usize), k: usize) -> Area {
    let (width, height) = ((area[2] - area[0]) / columns as f64, (area[3] - area[1]) / rows as f64);
    let (left, top) = (area[0] + width * (k % columns) as f64, area[1] + height * (k / columns) as f64);
    [left, top, left + width, top + height]
}

pub fn centre(area: Area) -> (f64, f64) {
    (area[0].midpoint(area[2]), area[1].midpoint(area[3]))
}

/// Paints `levels` (0 to 1, row by row) one shade at a time, which keeps the file small.
pub fn paint(canvas: &Canvas, area: Area, columns: usize, levels: &[f64], colour: fn(f64) -> RGBColor) {
    let steps: Vec<usize> = levels.iter().map(|level| (level * SHADES as f64).round() as usize).collect();
    for step in 0..=SHADES {
        for k in (0..steps.len()).filter(|&k| steps[k] == step) {
            // Cells overlap by a hair, or smoothing would show white seams.
            let [left, top, right, bottom] = cell(area, (columns, steps.len() / columns), k);
            canvas.fill(
                [left, top, (right + 0.6).min(area[2]), (bottom + 0.6).min(area[3])],
                colour(step as f64 / SHADES as f64),
            );
        }
    }
    canvas.outline(area, MUTED, 1.0);
}

/// A key to `shade` beside `area`, labelled at the bottom, middle and top.
pub fn colour_bar(canvas: &Canvas, area: Area, label: impl Fn(f64) -> String) {
    let bar = [area[2] + 24.0, area[1], area[2] + 46.0, area[3]];
    paint(canvas, bar, 1, &(0..=SHADES).rev().map(|step| step as f64 / SHADES as f64).collect::<Vec<_>>(), shade);
    for (level, y) in [(0.0, bar[3] - 7.0), (0.5, centre(bar).1), (1.0, bar[1] + 7.0)] {
        canvas.text((bar[2] + 8.0, y), &label(level), Font::SMALL);
    }
}

/// Positions of the rows shown, by rising label or target.
fn sorted(machine: &Machine, most: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..machine.n()).collect();
    order.sort_by(|&i, &j| machine.y[i].total_cmp(&machine.y[j]));
    // The last row is always shown, so that a rare class is.
    let taken = order.len().min(most);
    (0..taken).map(|k| order[k * (order.len() - 1) / (taken - 1)]).collect()
}

fn square(order: &[usize], entry: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    order
        .iter()
        .flat_map(|&i| order.iter().map(move |&j| (i, j)))
        .map(|(i, j)| entry(i, j).clamp(-1e150, 1e150))
        .collect()
}

pub fn kernel(subject: Subject) -> Figure {
    let (machine, canvas) = (subject.lesson.machine(), Canvas::new(subject.style));
    let order = sorted(machine, MOST_ROWS);
    let (entries, n) = (square(&order, |i, j| machine.qp.k.entry(i, j)), order.len());
    let (low, high) = extent(entries.iter().copied());
    let classes = [machine.classes.0, machine.classes.1];
    let names = (machine.goal() == Goal::Classify)
        .then(|| classes.map(|class| class_name(&canvas, subject.lesson.data(), class)));
    let subtitle = [say!("figure-order", goal = machine.goal()), say!("figure-lighter"), subject.kernel()];
    let area = canvas.frame(canvas.say(say!("figure-kernel-title")), &subtitle, &[], &footnotes(subject, &canvas, n));
    let side = (area[3] - area[1] - 66.0).min(area[2] - area[0] - 200.0).max(20.0);
    let (left, top) = (centre(area).0 - side / 2.0 - 30.0, area[1] + 58.0);
    let grid = [left, top, left + side, top + side];
    let levels: Vec<f64> =
        entries.iter().map(|entry| if high > low { (entry - low) / (high - low) } else { 0.5 }).collect();
    paint(&canvas, grid, n, &levels, shade);
    let digits = (2.0 - (high - low).max(1e-9).log10()).clamp(2.0, 8.0) as usize;
    colour_bar(&canvas, grid, |level| rounded(low + level * (high - low), digits).symbols());

    if let Some(names) = names {
        let split = side * order.iter().filter(|&&i| machine.y[i] < 0.0).count() as f64 / n as f64;
        canvas.line([(left + split, top), (left + split, top + side)], WHITE, 2.5);
        canvas.line([(left, top + split), (left + side, top + split)], WHITE, 2.5);
        let gap = if n <= NUMBERED { 24.0 } else { 5.0 };
        for (name, class, from, to) in
            [(&names[0], machine.classes.0, 0.0, split), (&names[1], machine.classes.1, split, side)]
        {
            canvas.fill([left + from, top - gap - 6.0, left + to, top - gap], class_colour(class));
            canvas.fill([left - gap - 6.0, top + from, left - gap, top + to], class_colour(class));
            // Each name starts at its own end of the side, so a small class cannot collide with a large one.
            let (name, is_first) = (Font::LABEL.fitted(name, side / 2.0 - 8.0), from == 0.0);
            let (along, start, end) =
                if is_first { (0.0, HPos::Left, HPos::Right) } else { (side, HPos::Right, HPos::Left) };
            canvas.text((left + along, top - gap - 20.0), &name, Font { align: start, ..Font::LABEL });
            canvas.text((left - gap - 20.0, top + along), &name, Font { align: end, turned: true, ..Font::LABEL });
        }
    }
    if n <= NUMBERED {
        let font = Font { size: 15.0, ..Font::LABEL };
        for (at, &i) in order.iter().enumerate() {
            let middle = side * (at as f64 + 0.5) / n as f64;
            [(left + middle, top - 12.0), (left - 12.0, top + middle)]
                .into_iter()
                .for_each(|spot| canvas.text(spot, &(i + 1).to_string(), font));
        }
        let room = side / n as f64 - 4.0;
        let fits = |entry: &f64| Font { size: LEAST_TEXT, ..font }.width(&rounded(*entry, digits).symbols()) <= room;
        for (at, (entry, &level)) in entries.iter().zip(&levels).enumerate().filter(|_| entries.iter().all(fits)) {
            let text = rounded(*entry, digits).symbols();
            let font = Font { colour: ink_on(shade(level)), ..Font::LABEL }.shrunk(&text, room);
            canvas.text(centre(cell(grid, (n, n), at)), &text, font);
        }
    }
    canvas.finish(FigureId::Kernel, say!("figure-kernel-caption"))
}

pub fn blocks(subject: Subject) -> Figure {
    let (machine, qp, canvas) = (subject.lesson.machine(), subject.lesson.qp(), Canvas::new(subject.style));
    let rows = sorted(machine, MOST_ROWS * machine.n() / qp.m());
    let order: Vec<usize> =
        (0..qp.m()).step_by(machine.n()).flat_map(|half| rows.iter().map(move |i| half + i)).collect();
    let limits: Vec<usize> =
        (0..qp.limits()).step_by(qp.m()).flat_map(|half| order.iter().map(move |j| half + j)).collect();
    let (n, all, count, balances) = (order.len(), qp.m(), qp.limits(), qp.balances.len());
    let p = square(&order, |i, j| qp.p(i, j));
    let legend = [
        (Mark::Patch(signed_shade(0.0)), canvas.say(say!("figure-negative"))),
        (Mark::Patch(signed_shade(1.0)), canvas.say(say!("figure-positive"))),
        (Mark::Hollow(Shape::SQUARE, PALE), "0".into()),
    ];
    let subtitle = [
        say!("figure-order", goal = machine.goal()),
        say!("figure-blocks-reach", largest = to_figures(largest_magnitude(&p), 3)),
    ];
    let area = canvas.frame(
        canvas.say(say!("figure-blocks-title")),
        &subtitle,
        &legend,
        &footnotes(subject, &canvas, rows.len()),
    );
    let tall = (count / all) as f64;
    let side = (area[3] - area[1] - 116.0).min((area[2] - area[0] - 90.0) / 2.0).max(20.0);
    let g_width = ((side + 76.0) / tall).min(side);
    let (left, top) = (centre(area).0 - (side + 80.0 + g_width) / 2.0, area[1] + 30.0);
    let matrices = [
        (format!("P: ({all}, {all})"), [left, top, left + side, top + side], p),
        (
            format!("A: ({balances}, {all})"),
            [left, top + side + 50.0, left + side, top + side + 76.0],
            (0..balances).flat_map(|row| order.iter().map(move |&j| qp.a(row, j))).collect(),
        ),
        (
            format!("G: ({count}, {all})"),
            [left + side + 80.0, top, left + side + 80.0 + g_width, top + g_width * tall],
            limits.iter().flat_map(|&row| order.iter().map(move |&j| qp.g(row, j))).collect(),
        ),
    ];
    for (name, grid, entries) in matrices {
        let largest = largest_magnitude(&entries).max(f64::MIN_POSITIVE);
        // Zeros are left unpainted: their level is past the last shade.
        let levels: Vec<f64> =
            entries.iter().map(|&entry| if entry == 0.0 { 2.0 } else { 0.5 + 0.5 * entry / largest }).collect();
        paint(&canvas, grid, n, &levels, signed_shade);
        canvas.text((grid[0], grid[1] - 17.0), &name, Font { align: HPos::Left, bold: true, ..Font::LABEL });
    }
    canvas.finish(FigureId::Blocks, say!("figure-blocks-caption"))
}
