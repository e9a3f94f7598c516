//! A quadratic program, and what solves it. Solvers propose, `polish` sharpens, and only `certificate` decides.
//!
//! ```text
//! minimise ½ αᵀPα + qᵀα   subject to   Aα = b   and   Gα ≤ h
//! ```
//!
//! Nothing here knows of classes or targets. Each machine in `stages/machines/` fills in a `Qp`.

mod active_set;
mod basis;
pub mod certificate;
pub mod clarabel;
pub mod conditions;
pub mod convexity;
mod descent;
pub mod exact;
mod gram;
mod low_rank;
mod outcome;
pub mod overlap;
mod plan;
pub mod polish;
mod problem;
pub mod routes;
pub mod smo;
mod uniqueness;

pub use conditions::{Price, State};
pub use outcome::{Attempt, Failure, Iterate, Method, Optimum, Report, Run, Status};
pub use plan::{DENSE_ROWS, Event, Listener, POLISHED_ROWS, Plan, Record, Solver};
pub use problem::Problem;

use crate::math::KernelMatrix;

/// The problem that is printed, and that every solver reads. It has m unknowns for the n rows of K.
#[derive(Debug, Clone)]
pub struct Qp {
    /// Shape (n, n).
    pub k: KernelMatrix,
    /// The row of K that each unknown belongs to. Shape (m).
    pub row_of: Vec<usize>,
    /// ±1. Shape (m).
    pub sign: Vec<f64>,
    /// Shape (m).
    pub q: Vec<f64>,
    /// The rows of Aα = b. Each unknown takes part in exactly one.
    pub balances: Vec<Balance>,
    /// The most that each unknown may be; ∞ for all of them or for none. The least is 0. Shape (m).
    pub upper: Vec<f64>,
    /// An α that meets every constraint. Shape (m).
    pub start: Vec<f64>,
}

/// One row of Aα = b.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Balance {
    /// Σ sign · α over all the unknowns is this.
    Signed(f64),
    /// Σ α over the unknowns with this sign is the total.
    Side { sign: f64, total: f64 },
}

impl Qp {
    /// The number of unknowns.
    pub fn m(&self) -> usize {
        self.sign.len()
    }

    /// P, shape (m, m): K with its sign flipped wherever the two unknowns' signs differ.
    pub fn p(&self, i: usize, j: usize) -> f64 {
        self.sign[i] * self.sign[j] * self.k.entry(self.row_of[i], self.row_of[j])
    }

    /// A, shape (balances, m).
    pub fn a(&self, row: usize, j: usize) -> f64 {
        match self.balances[row] {
            Balance::Signed(_) => self.sign[j],
            Balance::Side { sign, .. } => f64::from(self.sign[j] == sign),
        }
    }

    /// b, shape (balances, 1).
    pub fn b(&self, row: usize) -> f64 {
        let (Balance::Signed(total) | Balance::Side { total, .. }) = self.balances[row];
        total
    }

    pub fn is_capped(&self) -> bool {
        self.upper[0].is_finite()
    }

    /// The number of rows of G: m that say −αᵢ ≤ 0, and m more that say αᵢ ≤ its cap.
    pub fn limits(&self) -> usize {
        if self.is_capped() { 2 * self.m() } else { self.m() }
    }

    /// G, shape (limits, m): minus the identity, on top of the identity.
    pub fn g(&self, row: usize, j: usize) -> f64 {
        f64::from(row == self.m() + j) - f64::from(row == j)
    }

    /// h, shape (limits, 1): m zeros, then the caps.
    pub fn h(&self, row: usize) -> f64 {
        row.checked_sub(self.m()).map_or(0.0, |j| self.upper[j])
    }

    /// The row of Aα = b that an unknown takes part in.
    pub fn balance_of(&self, j: usize) -> usize {
        (0..self.balances.len()).find(|&row| self.a(row, j) != 0.0).expect("each unknown is in a balance")
    }

    /// Σ sign · α for each row of K. Shape (n).
    pub fn weights(&self, alpha: &[f64]) -> Vec<f64> {
        let mut weights = vec![0.0; self.k.n()];
        for j in 0..self.m() {
            weights[self.row_of[j]] += self.sign[j] * alpha[j];
        }
        weights
    }
}
