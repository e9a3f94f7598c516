//! One step of SMO, which both solvers take.
//!
//! The *error* Eᵢ = (Kβ)ᵢ − targetᵢ is the objective's slope in βᵢ. Moving δ from βⱼ to βᵢ keeps their sum, and changes
//! the objective by δ(Eᵢ − Eⱼ) + ½δ²η, where η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. So the best δ is (Eⱼ − Eᵢ)/η, cut short at the bounds.

use crate::qp::{Problem, Qp, State};

/// What one step did. Pairs are (for i, for j).
#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// Positions among the unknowns.
    pub pair: (usize, usize),
    pub errors: (f64, f64),
    pub eta: f64,
    pub beta_before: (f64, f64),
    pub beta_after: (f64, f64),
    pub delta: f64,
}

impl Step {
    /// An η below `least_eta` counts as that much, so that a flat direction is followed to a bound.
    #[inline(always)]
    pub fn new(
        problem: &Problem,
        pair: (usize, usize),
        beta: (f64, f64),
        errors: (f64, f64),
        eta: f64,
        least_eta: f64,
    ) -> Self {
        let (ceiling, floor) = (problem.range(pair.0).1, problem.range(pair.1).0);
        let rooms = (ceiling - beta.0, beta.1 - floor);
        let delta = ((errors.1 - errors.0) / eta.max(least_eta)).min(rooms.0).min(rooms.1);
        // A multiplier that reaches its bound is put exactly on it.
        let beta_after = (
            if delta == rooms.0 { ceiling } else { (beta.0 + delta).min(ceiling) },
            if delta == rooms.1 { floor } else { (beta.1 - delta).max(floor) },
        );
        Self { pair, errors, eta, beta_before: beta, beta_after, delta }
    }

    /// For a pair that someone else chose. The one with the lower error is the one to rise.
    pub fn given(
        problem: &Problem,
        pair: (usize, usize),
        beta: (f64, f64),
        errors: (f64, f64),
        eta: f64,
        least_eta: f64,
    ) -> Self {
        if errors.0 <= errors.1 {
            return Self::new(problem, pair, beta, errors, eta, least_eta);
        }
        let turned = Self::new(problem, (pair.1, pair.0), (beta.1, beta.0), (errors.1, errors.0), eta, least_eta);
        let beta_after = (turned.beta_after.1, turned.beta_after.0);
        Self { pair, errors, eta, beta_before: beta, beta_after, delta: -turned.delta }
    }

    /// Platt's update of b: the values that would put point i and point j on their edges after the step, and the one
    /// that is taken. That is a free multiplier's, or else their mean.
    pub fn intercepts(&self, qp: &Qp) -> [f64; 3] {
        let ((i, j), k) = (self.pair, |a: usize, b: usize| qp.k.entry(qp.row_of[a], qp.row_of[b]));
        let from_i = 0.0 - self.errors.0 - self.delta * (k(i, i) - k(i, j));
        let from_j = 0.0 - self.errors.1 - self.delta * (k(i, j) - k(j, j));
        let taken = match self.ends_free(qp) {
            (true, _) => from_i,
            (false, true) => from_j,
            (false, false) => from_i.midpoint(from_j),
        };
        [from_i, from_j, taken]
    }

    pub fn ends_free(&self, qp: &Qp) -> (bool, bool) {
        let is_free = |beta: f64, k: usize| State::of(beta.abs(), qp.upper[k]) == State::Free;
        (is_free(self.beta_after.0, self.pair.0), is_free(self.beta_after.1, self.pair.1))
    }

    /// The change in the objective, which is negative.
    pub fn change(&self) -> f64 {
        self.delta * (self.errors.0 - self.errors.1 + 0.5 * self.delta * self.eta)
    }
}

/// An η that is only rounding, among unknowns of these sizes.
pub fn least_eta(sizes: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = sizes.len() as f64;
    (1e-14 * (sizes.sum::<f64>() / count).powi(2)).max(1e-150)
}

/// Among the unknowns of one group: the lowest error of those whose β can rise, and the highest of those whose β can
/// fall. At the optimum the first is not below the second.
#[derive(Debug, Clone, Copy)]
pub struct Extremes {
    pub lowest: f64,
    pub lowest_at: usize,
    pub highest: f64,
}

impl Extremes {
    pub const NONE: Self = Self { lowest: f64::INFINITY, lowest_at: 0, highest: f64::NEG_INFINITY };

    pub fn violation(&self) -> f64 {
        self.highest - self.lowest
    }
}

/// The largest violation in any group, and the one at which to stop.
pub fn progress(problem: &Problem, tol: f64, groups: &[Extremes]) -> (f64, f64) {
    let prices: Vec<f64> =
        groups.iter().map(|group| -crate::qp::conditions::middle(group.lowest, group.highest)).collect();
    // The certificate measures the unit a little differently, where the answer itself sets it.
    let margin = if problem.is_homogeneous() { 0.99 } else { 1.0 };
    (groups.iter().map(Extremes::violation).fold(f64::NEG_INFINITY, f64::max), margin * tol * problem.unit(&prices))
}
