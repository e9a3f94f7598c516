//! The quadratic program in the form that the solvers share.

use crate::kernel::Kernel;
use crate::kernel::rows::Rows;
use crate::kernel::tiles::{Panels, Tiles};
use crate::points::dot;
use crate::stages::bounds::Bounds;
use crate::stages::kernel::KernelMatrix;
use crate::stages::objective::Objective;
use std::sync::OnceLock;

pub struct Problem<'a> {
    pub tiles: Tiles<'a>,
    pub y: &'a [f64],
    pub caps: &'a [f64],
    /// `Tiles::size` of each row.
    pub sizes: Vec<f64>,
    /// For the linear kernel, the point that was subtracted from every row. Moving the origin changes only b.
    pub origin: Vec<f64>,
    panels: OnceLock<Panels>,
    matrix: OnceLock<Vec<f64>>,
}

impl<'a> Problem<'a> {
    pub fn new(objective: &Objective<'a>, bounds: &Bounds<'a>, precise: bool) -> Self {
        let k = objective.k;
        let origin = if k.kernel == Kernel::Linear { nearby_origin(k) } else { Vec::new() };
        let x = if origin.iter().all(|&value| value == 0.0) {
            Rows::of(k.x, k.members)
        } else {
            let mut moved = k.x.select(k.members);
            moved.rows_mut().for_each(|row| row.iter_mut().zip(&origin).for_each(|(value, origin)| *value -= origin));
            Rows::owning(moved)
        };
        let tiles = Tiles::new(k.kernel, x, precise);
        let sizes = (0..k.n()).map(|i| tiles.size(i)).collect();
        Self {
            tiles,
            y: objective.y,
            caps: bounds.caps,
            sizes,
            origin,
            panels: OnceLock::new(),
            matrix: OnceLock::new(),
        }
    }

    pub fn n(&self) -> usize {
        self.y.len()
    }

    pub fn is_linear(&self) -> bool {
        self.tiles.kernel == Kernel::Linear
    }

    /// Whether K = XXᵀ for an X that is smaller than K, and so the better one to work with.
    pub fn is_factored(&self) -> bool {
        self.is_linear() && self.rows().width() < self.n()
    }

    pub fn is_hard(&self) -> bool {
        self.caps[0].is_infinite()
    }

    /// Whether products of kernel values stay finite, with room to spare.
    pub fn is_representable(&self) -> bool {
        self.sizes.iter().all(|&size| size < 1e60) && self.tiles.shift.abs() < 1e120
    }

    /// The least and the most that βᵢ may be.
    pub fn range(&self, i: usize) -> (f64, f64) {
        if self.y[i] > 0.0 { (0.0, self.caps[i]) } else { (-self.caps[i], 0.0) }
    }

    /// β from α, or α from β.
    pub fn signed(&self, values: &[f64]) -> Vec<f64> {
        // Adding 0 turns −0 into 0.
        values.iter().zip(self.y).map(|(value, y)| value * y + 0.0).collect()
    }

    pub fn rows(&self) -> &Rows<'a> {
        &self.tiles.x
    }

    pub fn panels(&self) -> &Panels {
        self.panels.get_or_init(|| self.tiles.panels(&(0..self.n()).collect::<Vec<_>>()))
    }

    /// K − shift in full, shape (n, n). Only for small problems.
    pub fn matrix(&self) -> &[f64] {
        self.matrix.get_or_init(|| square_matrix(&self.tiles, &(0..self.n()).collect::<Vec<_>>()))
    }

    /// (K − shift)β, shape (n).
    pub fn outputs(&self, beta: &[f64]) -> Vec<f64> {
        if self.is_linear() {
            self.rows().times(&self.rows().combine(non_zero(beta)))
        } else if let Some(matrix) = self.matrix.get() {
            matrix.chunks(self.n()).map(|row| dot(row, beta)).collect()
        } else {
            self.tiles.sum(&non_zero(beta).collect::<Vec<_>>(), self.panels())
        }
    }

    /// Restores Σβ = 0 after multipliers were rounded to their bounds, moving free ones first.
    pub fn rebalance(&self, beta: &mut [f64]) {
        let mut excess: f64 = beta.iter().sum();
        let rounding = 8.0 * f64::EPSILON * beta.iter().map(|b| b.abs()).sum::<f64>();
        for move_any in [false, true] {
            for (i, value) in beta.iter_mut().enumerate() {
                let (low, high) = self.range(i);
                if excess.abs() > rounding && (move_any || (low < *value && *value < high)) {
                    let moved = (*value - excess).clamp(low, high);
                    excess += moved - *value;
                    *value = moved;
                }
            }
        }
    }
}

/// Columns whose range includes 0 stay put, which keeps sparse data sparse. The others lose their first value:
/// unlike the mean, that leaves whole numbers whole.
fn nearby_origin(k: KernelMatrix) -> Vec<f64> {
    let is_far = |feature: usize, first: f64| (0..k.n()).all(|i| k.point(i)[feature] * first.signum() > 0.0);
    k.point(0).iter().enumerate().map(|(feature, &first)| if is_far(feature, first) { first } else { 0.0 }).collect()
}

pub fn square_matrix(tiles: &Tiles, rows: &[usize]) -> Vec<f64> {
    let panels = tiles.panels(rows);
    let lines = tiles.rows(rows, &panels);
    lines.chunks(panels.lines()).flat_map(|row| row.iter().flat_map(|line| line.0).take(rows.len())).collect()
}

/// Subtracts the row and column means of a symmetric matrix, and returns them. In feature space
/// this moves the origin to the middle of the points.
pub fn centre(matrix: &mut [f64], n: usize) -> Vec<f64> {
    let means: Vec<f64> = matrix.chunks(n).map(|row| row.iter().sum::<f64>() / n as f64).collect();
    let overall = means.iter().sum::<f64>() / n as f64;
    for (row, row_mean) in matrix.chunks_mut(n).zip(&means) {
        row.iter_mut().zip(&means).for_each(|(entry, mean)| *entry += overall - (row_mean + mean));
    }
    means
}

pub fn non_zero(values: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    values.iter().copied().enumerate().filter(|&(_, value)| value != 0.0)
}
