//! A `Qp` in the form that the solvers share, and the way back from it. With βᵢ = signᵢ αᵢ it reads
//!
//! ```text
//! minimise ½ βᵀKβ − targetᵀβ   subject to   Σβ = total in each group,   βᵢ between 0 and signᵢ · capᵢ
//! ```
//!
//! Σβ is fixed, so taking a constant off K leaves the minimum where it is. So does moving the origin of a linear
//! problem whose Σβ is 0. Both keep digits that would otherwise cancel, and both only add a constant to every output.

use super::{Balance, Qp};
use crate::math::panels::{Line, Panels, flat};
use crate::math::points::{dot, extent};
use crate::math::rows::Rows;
use crate::math::store::Store;
use crate::math::tiles::Tiles;
use crate::math::{Kernel, KernelMatrix};
use nalgebra::DMatrix;
use std::sync::OnceLock;

/// Kernel values that cost more multiplications than this are quicker read back than computed again.
const WORTH_KEEPING: usize = 200;
/// So are any, where K is this small.
pub const FEW_ROWS: usize = 1_024;

pub struct Problem<'a> {
    pub qp: &'a Qp,
    /// The rows of K, less its shift.
    pub tiles: Tiles,
    /// −sign · q: the output that puts each unknown on its edge, which for C-SVC is y. Shape (m).
    pub target: Vec<f64>,
    /// The balance that each unknown is in. Shape (m).
    pub group: Vec<usize>,
    /// Σβ in each group.
    pub totals: Vec<f64>,
    /// `Tiles::size` of each unknown's row. Shape (m).
    pub sizes: Vec<f64>,
    /// For the linear kernel, the point that was subtracted from every row.
    pub origin: Vec<f64>,
    /// Half the range of the targets, or `None` where q is 0.
    spread: Option<f64>,
    panels: OnceLock<Panels>,
    store: Store,
    /// Whether sums over K go through the store.
    keeps_rows: bool,
}

impl<'a> Problem<'a> {
    /// For a polished answer, or a look at one.
    pub fn precise(qp: &'a Qp) -> Self {
        Self::new(qp, true, usize::MAX)
    }

    /// `memory` is how many bytes of K may be kept.
    pub fn new(qp: &'a Qp, precise: bool, memory: usize) -> Self {
        let total = |balance: &Balance| match *balance {
            Balance::Signed(total) => total,
            Balance::Side { sign, total } => sign * total,
        };
        let (k, totals): (_, Vec<f64>) = (&qp.k, qp.balances.iter().map(total).collect());
        let may_move = k.kernel == Kernel::Linear && totals.iter().sum::<f64>() == 0.0;
        let origin = if may_move { nearby_origin(k) } else { Vec::new() };
        let x = if origin.iter().all(|&value| value == 0.0) {
            Rows::of(k.x.clone(), k.members.clone())
        } else {
            let mut moved = k.x.select(&k.members);
            moved.subtract(&origin);
            Rows::owning(moved)
        };
        let tiles = Tiles::new(k.kernel, x, precise);
        let target: Vec<f64> = qp.q.iter().zip(&qp.sign).map(|(q, sign)| -sign * q).collect();
        let (lowest, highest) = extent(target.iter().copied());
        Self {
            qp,
            sizes: qp.row_of.iter().map(|&row| tiles.size(row)).collect(),
            keeps_rows: k.n() <= FEW_ROWS || tiles.cost() > WORTH_KEEPING,
            tiles,
            spread: target.iter().any(|&target| target != 0.0).then_some((highest - lowest) / 2.0),
            target,
            group: (0..qp.m()).map(|j| qp.balance_of(j)).collect(),
            totals,
            origin,
            panels: OnceLock::new(),
            store: Store::new(k.n(), memory),
        }
    }

    pub fn m(&self) -> usize {
        self.qp.m()
    }

    pub fn rows(&self) -> &Rows {
        &self.tiles.x
    }

    pub fn is_linear(&self) -> bool {
        self.tiles.kernel == Kernel::Linear
    }

    /// Whether K = XXᵀ for an X that is smaller than K, and so the better one to work with.
    pub fn is_factored(&self) -> bool {
        self.is_linear() && self.rows().width() < self.rows().count() && self.rows().can_be_dense()
    }

    /// Whether q is 0, so that nothing but the answer itself sets a scale.
    pub fn is_homogeneous(&self) -> bool {
        self.spread.is_none()
    }

    /// Whether products of kernel values stay finite, with room to spare.
    pub fn is_representable(&self) -> bool {
        self.sizes.iter().all(|&size| size < 1e60) && self.tiles.shift.abs() < 1e120
    }

    /// Σβ over all the groups.
    pub fn total(&self) -> f64 {
        self.totals.iter().sum()
    }

    /// The least and the most that βᵢ may be.
    pub fn range(&self, i: usize) -> (f64, f64) {
        if self.qp.sign[i] > 0.0 { (0.0, self.qp.upper[i]) } else { (-self.qp.upper[i], 0.0) }
    }

    /// β from α, or α from β.
    pub fn signed(&self, values: &[f64]) -> Vec<f64> {
        // Adding 0 turns −0 into 0.
        values.iter().zip(&self.qp.sign).map(|(value, sign)| value * sign + 0.0).collect()
    }

    /// What a tolerance is measured in: 1, as in LIBSVM, unless the outputs that matter are smaller or vast.
    pub fn unit(&self, prices: &[f64]) -> f64 {
        let own_scale = || {
            let reach: f64 = self.totals.iter().map(|total| total.abs()).sum();
            ((self.tiles.shift * self.total().powi(2) - dot(prices, &self.totals)) / reach).abs()
        };
        match self.spread.unwrap_or_else(own_scale) {
            0.0 if !self.is_homogeneous() => 1.0,
            size if size < 1.0 => size,
            size => (size / 1e6).max(1.0),
        }
    }

    /// The way back for outputs: what the printed problem's exceed ours by. Its prices are that much lower.
    pub fn offset(&self, beta: &[f64]) -> f64 {
        let moved = if self.origin.is_empty() { 0.0 } else { dot(&self.w(beta), &self.origin) };
        moved + self.tiles.shift * self.total()
    }

    /// The way back for βᵀKβ: what the printed problem's exceeds ours by.
    pub fn square_offset(&self) -> f64 {
        self.tiles.shift * self.total().powi(2)
    }

    /// The printed problem's objective, given `outputs(beta)`.
    pub fn objective(&self, beta: &[f64], outputs: &[f64]) -> f64 {
        0.5 * (dot(&self.by_row(beta), outputs) + self.square_offset()) - dot(beta, &self.target)
    }

    pub fn panels(&self) -> &Panels {
        self.panels.get_or_init(|| self.tiles.panels(&(0..self.rows().count()).collect::<Vec<_>>()))
    }

    /// One row of K − shift, which is kept. Shape (n).
    pub fn row(&self, row: usize) -> &[Line] {
        self.store.get(row).unwrap_or_else(|| self.store.row(&self.tiles, self.panels(), row))
    }

    /// The entry of K − shift for two unknowns, from the row of the second.
    pub fn entry(&self, i: usize, j: usize) -> f64 {
        flat(self.row(self.qp.row_of[j]))[self.qp.row_of[i]]
    }

    /// K − shift in full, shape (n, n). Only for small problems.
    pub fn matrix(&self) -> DMatrix<f64> {
        self.tiles.square(&(0..self.rows().count()).collect::<Vec<_>>())
    }

    pub fn kept_row(&self, row: usize) -> Option<&[Line]> {
        self.store.get(row)
    }

    pub fn keeps_rows(&self) -> bool {
        self.keeps_rows
    }

    /// Computes these rows of K together, if all of K can be kept. Returns the work that took.
    pub fn prepare(&self, rows: impl Iterator<Item = usize>) -> f64 {
        let can_keep = self.keeps_rows && self.store.has_room_for_all();
        self.work_of(if can_keep { self.store.keep(&self.tiles, self.panels(), rows) } else { 0 })
    }

    /// In multiplications.
    fn work_of(&self, rows: usize) -> f64 {
        rows as f64 * self.rows().count() as f64 * self.tiles.cost() as f64
    }

    /// Σ weight · (row of K − shift), shape (n), and the work that it took.
    pub fn sum(&self, weights: &[(usize, f64)]) -> (Vec<f64>, f64) {
        if !self.keeps_rows {
            return (self.tiles.sum(weights, self.panels()), self.work_of(weights.len()));
        }
        let (sums, computed) = self.store.sum(&self.tiles, self.panels(), weights);
        let reading = 16.0 * weights.len() as f64 * sums.len() as f64;
        (sums, self.work_of(computed) + reading)
    }

    /// β added up for each row. Shape (n).
    pub fn by_row(&self, beta: &[f64]) -> Vec<f64> {
        self.qp.weights(&self.signed(beta))
    }

    /// Σ βᵢxᵢ, shape (features).
    pub fn w(&self, beta: &[f64]) -> Vec<f64> {
        self.rows().combine(non_zero(&self.by_row(beta)))
    }

    /// (K − shift)β at each row, shape (n).
    pub fn outputs(&self, beta: &[f64]) -> Vec<f64> {
        if self.is_linear() {
            return self.rows().times(&self.w(beta));
        }
        let weights = self.by_row(beta);
        if weights.iter().all(|&weight| weight == 0.0) {
            return weights;
        }
        self.sum(&non_zero(&weights).collect::<Vec<_>>()).0
    }

    /// The objective's slope in each βᵢ, which SMO calls its error. Shape (m).
    pub fn errors(&self, outputs: &[f64]) -> Vec<f64> {
        self.qp.row_of.iter().zip(&self.target).map(|(&row, target)| outputs[row] - target).collect()
    }

    /// By how much Σβ in each group is above its total.
    pub fn imbalances(&self, beta: &[f64]) -> Vec<f64> {
        let sum = |group: usize| {
            beta.iter().zip(&self.group).map(|(&beta, &own)| if own == group { beta } else { 0.0 }).sum::<f64>()
        };
        self.totals.iter().enumerate().map(|(group, total)| sum(group) - total).collect()
    }

    /// Restores the totals after multipliers were rounded to their bounds, moving free ones first.
    pub fn rebalance(&self, beta: &mut [f64]) {
        let mut imbalances = self.imbalances(beta);
        let rounding = 8.0 * f64::EPSILON * beta.iter().map(|b| b.abs()).sum::<f64>();
        for move_any in [false, true] {
            for (i, value) in beta.iter_mut().enumerate() {
                let ((low, high), excess) = (self.range(i), &mut imbalances[self.group[i]]);
                if excess.abs() > rounding && (move_any || (low < *value && *value < high)) {
                    let moved = (*value - *excess).clamp(low, high);
                    *excess += moved - *value;
                    *value = moved;
                }
            }
        }
    }

    /// The nearest thing to `alpha` that meets the constraints, as β.
    pub fn feasible(&self, alpha: &[f64]) -> Vec<f64> {
        let held: Vec<f64> = alpha.iter().zip(&self.qp.upper).map(|(alpha, &cap)| alpha.clamp(0.0, cap)).collect();
        let mut beta = self.signed(&held);
        self.rebalance(&mut beta);
        beta
    }
}

/// Columns whose range includes 0 stay put, which keeps sparse data sparse. The others lose their first value:
/// unlike the mean, that leaves whole numbers whole.
fn nearby_origin(k: &KernelMatrix) -> Vec<f64> {
    let is_far = |feature: usize, first: f64| (0..k.n()).all(|i| k.point(i)[feature] * first.signum() > 0.0);
    let mut origin = vec![0.0; k.x.width()];
    for (feature, first) in k.point(0).non_zero().filter(|&(feature, first)| is_far(feature, first)) {
        origin[feature] = first;
    }
    origin
}

pub fn non_zero(values: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    values.iter().copied().enumerate().filter(|&(_, value)| value != 0.0)
}
