//! What a model says across a chart: tinted regions, the boundary, and the margin's edges.

use super::canvas::{Canvas, Spot};
use super::chart::Chart;
use super::contour::{Corner, edges, outlines, simplified};
use super::marks::{INK, MUTED, class_colour, tint};
use crate::math::Kernel;
use crate::math::points::Points;
use crate::stages::Goal;
use crate::study::decisions::{Decisions, winner};
use plotters::style::RGBColor;
use rayon::prelude::*;

/// Multiplications to spend on one chart's grid, and the least and most pixels between its nodes.
const BUDGET: f64 = 1.5e8;
const SPACING: (f64, f64) = (5.0, 9.0);
/// A textbook polynomial's boundary can cross itself, and a coarser grid would round the crossing off.
const CROSSING_SPACING: f64 = 1.5;
/// Values of f to hold at once, which matters with thousands of pairs.
const MOST_VALUES: f64 = 8e6;

struct Grid<'a> {
    chart: &'a Chart,
    size: (usize, usize),
    /// Shape (nodes, pairs).
    f: Points,
}

impl<'a> Grid<'a> {
    /// `flat` comes from `Decisions::on_plane`.
    fn new(chart: &'a Chart, flat: &Decisions, is_line: bool) -> Self {
        let (width, height) = (chart.area[2] - chart.area[0], chart.area[3] - chart.area[1]);
        let finest =
            if flat.is_small_polynomial() { CROSSING_SPACING * (700.0 / width).clamp(1.0, 2.0) } else { SPACING.0 };
        let spacing = (width * height * flat.cost() as f64 / BUDGET).sqrt().clamp(finest, SPACING.1);
        let spacing = spacing.max((width * height * flat.pairs.len() as f64 / MOST_VALUES).sqrt());
        let size = ((width / spacing) as usize + 2, if is_line { 2 } else { (height / spacing) as usize + 2 });
        let along =
            |range: (f64, f64), k: usize, count: usize| range.0 + (range.1 - range.0) * k as f64 / (count - 1) as f64;
        let node = |k: usize| {
            (
                along(chart.x.range, k % size.0, size.0),
                if is_line { 0.0 } else { along(chart.y.range, k / size.0, size.1) },
            )
        };
        let points = flat.lift((0..size.0 * size.1).map(node));
        Self { chart, size, f: flat.values(&points, &points.all()) }
    }

    fn spots(&self, points: &[(f64, f64)]) -> Vec<Spot> {
        let [left, top, right, bottom] = self.chart.area;
        let spot = |(column, row): (f64, f64)| {
            (
                left + (right - left) * column / (self.size.0 - 1) as f64,
                bottom - (bottom - top) * row / (self.size.1 - 1) as f64,
            )
        };
        simplified(points).into_iter().map(spot).collect()
    }

    fn fill(&self, canvas: &Canvas, loops: &[Vec<Corner>], colour: RGBColor) {
        loops.iter().for_each(|corners| {
            canvas.polygon(self.spots(&corners.iter().map(|corner| corner.at).collect::<Vec<_>>()), colour)
        });
    }

    fn lines(&self, loops: &[Vec<Corner>]) -> Vec<Vec<Spot>> {
        loops.iter().flat_map(|corners| edges(corners)).map(|line| self.spots(&line)).collect()
    }

    /// Where sign · f > level.
    fn beyond(&self, sign: f64, level: f64) -> Vec<Vec<Corner>> {
        let excess = |node: usize| sign * self.f.values()[node] - level;
        outlines(self.size, &(0..self.f.count()).map(|node| excess(node) > 0.0).collect::<Vec<_>>(), |a, b| {
            excess(a) / (excess(a) - excess(b))
        })
    }
}

/// Whether an RBF kernel's bumps can slip between the nodes of a grid that covers these spans.
pub fn is_too_fine(kernel: Kernel, spans: (f64, f64)) -> bool {
    matches!(kernel, Kernel::Rbf { gamma } if gamma.sqrt() * spans.0.max(spans.1) > 150.0)
}

/// The lines that were drawn, so that labels can keep off them.
#[derive(Default)]
pub struct Lines {
    pub heavy: Vec<Vec<Spot>>,
    pub light: Vec<Vec<Spot>>,
}

impl Lines {
    pub fn draw_heavy(&self, canvas: &Canvas) {
        self.heavy.iter().for_each(|line| canvas.line(line.iter().copied(), INK, 2.4));
    }
}

pub fn inside_colour() -> RGBColor {
    tint(class_colour(2), 0.16)
}

/// Where one pair's f is 0.
pub fn boundary(chart: &Chart, flat: &Decisions, is_line: bool) -> Vec<Vec<Spot>> {
    let grid = Grid::new(chart, flat, is_line);
    grid.lines(&grid.beyond(1.0, 0.0))
}

/// Where it is ±1.
pub fn margin_edges(chart: &Chart, flat: &Decisions, is_line: bool) -> Vec<Vec<Spot>> {
    let grid = Grid::new(chart, flat, is_line);
    [-1.0, 1.0].into_iter().flat_map(|sign| grid.lines(&grid.beyond(sign, 1.0))).collect()
}

pub fn draw(canvas: &Canvas, chart: &Chart, flat: &Decisions, goal: Goal, is_line: bool) -> Lines {
    let grid = Grid::new(chart, flat, is_line);
    let &[(negative, positive)] = &flat.pairs[..] else {
        return Lines { heavy: Vec::new(), light: by_vote(canvas, &grid, flat) };
    };
    if goal == Goal::Enclose {
        let inside = grid.beyond(1.0, 0.0);
        grid.fill(canvas, &inside, inside_colour());
        let lines = Lines { heavy: grid.lines(&inside), light: Vec::new() };
        lines.draw_heavy(canvas);
        return lines;
    }
    let sides = [(-1.0, class_colour(negative)), (1.0, class_colour(positive))];
    let levels = [(0.0, 0.07), (1.0, 0.17)].map(|(level, strength)| {
        sides.map(|(sign, colour)| {
            let loops = grid.beyond(sign, level);
            grid.fill(canvas, &loops, tint(colour, strength));
            grid.lines(&loops)
        })
    });
    let [[_, boundary], edges] = levels;
    for (lines, (_, colour)) in edges.iter().zip(sides) {
        lines.iter().for_each(|line| canvas.dashes(line.iter().copied(), colour));
    }
    let lines = Lines { heavy: boundary, light: edges.concat() };
    lines.draw_heavy(canvas);
    lines
}

fn by_vote(canvas: &Canvas, grid: &Grid, flat: &Decisions) -> Vec<Vec<Spot>> {
    let winners: Vec<usize> = (0..grid.f.count())
        .into_par_iter()
        .with_min_len(512)
        .map(|node| winner(flat.votes(&grid.f.row(node)).into_iter()))
        .collect();
    // The winner changes where some pair's f passes 0: the pair of the two winners if it does, or else any other.
    let crossing = |a: usize, b: usize| {
        let (from, to) = (grid.f.row(a), grid.f.row(b));
        let involved = |pair: &usize| {
            [flat.pairs[*pair].0, flat.pairs[*pair].1]
                .iter()
                .filter(|&&class| class == winners[a] || class == winners[b])
                .count()
        };
        let flipped = (0..from.len()).filter(|&pair| (from[pair] >= 0.0) != (to[pair] >= 0.0)).max_by_key(involved);
        flipped.map_or(0.5, |pair| from[pair] / (from[pair] - to[pair]))
    };
    let mut lines = Vec::new();
    for class in 0..=winners.iter().copied().max().unwrap_or(0) {
        let loops = outlines(grid.size, &winners.iter().map(|&winner| winner == class).collect::<Vec<_>>(), crossing);
        grid.fill(canvas, &loops, tint(class_colour(class), 0.16));
        lines.extend(grid.lines(&loops));
    }
    lines.iter().for_each(|line| canvas.line(line.iter().copied(), MUTED, 1.5));
    lines
}
