//! Vectors and matrices, as NumPy would print them or as tables.

use super::document::{Block, Table};
use super::expr::Expr;
use super::words::Inline;
use crate::math::points::{extent, largest_magnitude};

/// Room for a listing inside an 80-column terminal.
const LISTING_WIDTH: usize = 76;
const WHOLE_VECTOR: usize = 100;
pub const WHOLE_ROWS: usize = 50;
const WHOLE_MATRIX: usize = 8;

/// As Python prints it: 1.5e-07.
pub fn python(value: f64, places: usize) -> String {
    let text = format!("{value:.places$e}");
    text.split_once('e')
        .and_then(|(digits, power)| Some(format!("{digits}e{:+03}", power.parse::<i32>().ok()?)))
        .unwrap_or(text)
}

/// One format for all the values, as NumPy chooses it: eight decimals, or fewer if none needs them.
pub fn alike(values: &[f64]) -> Vec<String> {
    let (smallest, largest) = extent(values.iter().map(|value| value.abs()).filter(|&value| value > 0.0));
    let is_exact = |places: i32| {
        values
            .iter()
            .map(|value| value * 10f64.powi(places))
            .all(|value| (value - value.round()).abs() <= 1e-13 * value.abs())
    };
    let places = (0..=4).find(|&places| is_exact(places)).unwrap_or(8) as usize;
    let is_extreme = largest >= if places == 0 { 1e12 } else { 1e8 } || smallest < 1e-4;
    values
        .iter()
        .map(|&value| if is_extreme { python(value + 0.0, 8) } else { format!("{:.places$}", value + 0.0) })
        .collect()
}

/// The positions to show out of `count`: all up to `whole`, or else the ends with `None` for the gap.
pub fn ends(count: usize, whole: usize, (head, tail): (usize, usize)) -> Vec<Option<usize>> {
    if count <= whole {
        (0..count).map(Some).collect()
    } else {
        (0..head).map(Some).chain([None]).chain((count - tail..count).map(Some)).collect()
    }
}

/// Puts each formatted value in its place, and `gap` in the others.
fn in_place(shown: &[Option<usize>], values: &mut impl Iterator<Item = String>, gap: &str) -> Vec<String> {
    shown.iter().map(|place| place.and_then(|_| values.next()).unwrap_or(gap.into())).collect()
}

/// Items in brackets after `lead`, padded alike and wrapped. Later lines start with `indent`.
fn bracketed(lead: &str, items: &[String], width: usize, indent: &str) -> String {
    let (mut text, mut used) = (format!("{lead}["), lead.chars().count() + 1);
    for (k, item) in items.iter().enumerate() {
        let item = if item == "..." { item.clone() } else { format!("{item:>width$}") };
        if used + item.len() + 3 > LISTING_WIDTH {
            text += &format!("\n{indent}");
            used = indent.len();
        } else if k > 0 {
            text.push(' ');
            used += 1;
        }
        text += &item;
        used += item.len();
    }
    text + "]"
}

fn widest(items: &[String]) -> usize {
    items.iter().map(String::len).max().unwrap_or(0)
}

/// `name: [a b c]`, for items that `format` makes from the positions shown.
pub fn listing(name: &str, count: usize, full: bool, format: impl Fn(&[usize]) -> Vec<String>) -> Block {
    let shown = ends(count, if full { count } else { WHOLE_VECTOR }, (3, 3));
    let items = format(&shown.iter().flatten().copied().collect::<Vec<_>>());
    let width = widest(&items);
    let items = in_place(&shown, &mut items.into_iter(), "...");
    let is_one_line = !bracketed(&format!("{name}: "), &items, width, " ").contains('\n');
    let text = format!("{}{}", if is_one_line { " " } else { "\n" }, bracketed("", &items, width, " "));
    Block::Listing { name: name.into(), text }
}

pub fn vector(name: &str, values: &[f64], full: bool) -> Block {
    listing(name, values.len(), full, |shown| alike(&shown.iter().map(|&k| values[k]).collect::<Vec<_>>()))
}

/// `name: [[a b] [c d]]`, a row to a line.
pub fn rows(name: &str, rows: &[crate::math::Point], full: bool) -> Block {
    let width = rows.first().map_or(0, |row| row.width);
    let down = ends(rows.len(), if full { rows.len() } else { WHOLE_ROWS }, (3, 3));
    let across = ends(width, if full { width } else { 8 }, (2, 2));
    let values: Vec<f64> =
        down.iter().flatten().flat_map(|&i| across.iter().flatten().map(move |&k| rows[i][k])).collect();
    let items = alike(&values);
    let (width, mut items) = (widest(&items), items.into_iter());
    let lines: Vec<String> = down
        .iter()
        .map(|row| row.map_or(" ...".into(), |_| bracketed(" ", &in_place(&across, &mut items, "..."), width, "  ")))
        .collect();
    Block::Listing { name: name.into(), text: format!("\n[{}]", lines.join("\n").trim_start()) }
}

/// With the minus sign of print, not the hyphen of code.
pub fn cell(number: String) -> Inline {
    Inline::Number(number.strip_prefix('-').map_or_else(|| number.clone(), |rest| format!("−{rest}")))
}

/// The given rows and columns of a matrix, numbered from 1.
pub fn matrix_part(
    name: Expr,
    down: &[Option<usize>],
    across: &[Option<usize>],
    entry: impl Fn(usize, usize) -> f64,
) -> Table {
    let values: Vec<f64> = down
        .iter()
        .flatten()
        .flat_map(|&i| across.iter().flatten().map(move |&j| (i, j)))
        .map(|(i, j)| entry(i, j))
        .collect();
    // Beside entries near 1, a power of ten for the tiny ones would only hide the pattern.
    let is_near_one = (0.01..1e4).contains(&largest_magnitude(&values));
    let mut items = alike(&values);
    if is_near_one && items[0].contains('e') {
        items = values.iter().map(|value| format!("{:.8}", (value * 1e8).round() / 1e8 + 0.0)).collect();
    }
    let mut items = items.into_iter();
    let number = |place: &Option<usize>| place.map_or(Table::gap(), |k| (k + 1).into());
    let mut table = Table::new(1, [name.into()].into_iter().chain(across.iter().map(number)));
    for row in down {
        match row {
            Some(_) => table
                .push(None, [number(row)].into_iter().chain(in_place(across, &mut items, "…").into_iter().map(cell))),
            None => table.push_gap(),
        }
    }
    table
}

/// All of a small matrix's rows or columns, and the first three and the last of a large one.
pub fn corners(count: usize, full: bool) -> Vec<Option<usize>> {
    ends(count, if full { count } else { WHOLE_MATRIX }, (3, 1))
}
