//! The proof that α is optimal, worked out from the data alone.
//!
//! Any w with any prices costs at least the optimum, and any feasible α scores at most the optimum. So the gap
//! between the two bounds how wrong either can be. Each test also allows for its own rounding: a sum too
//! large to be trusted fails, whatever it happens to come to.

use super::{Optimum, Price, Problem, State};
use crate::math::points::{dot, extent, largest_magnitude};

/// The largest relative duality gap of a polished answer.
pub const GAP_LIMIT: f64 = 1e-6;
/// A small gap can hide a misplaced row when the caps are huge, so each excess is held to this as well.
const VIOLATION_LIMIT: f64 = 1e-4;
const BALANCE_LIMIT: f64 = 1e-10;
/// Where q is 0, an αᵀPα below this share of its terms is lost in their rounding.
pub const VANISHING: f64 = 1e-9;
/// Rounding error of a sum, relative to the sizes of its terms.
const ROUNDING: f64 = 2.0 * f64::EPSILON;

/// The bar that an answer has to clear.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standard {
    /// A relative duality gap of at most 1e-6.
    Gap,
    /// No row breaks its optimality condition by more than this.
    Violation(f64),
}

/// The evidence for or against one α.
#[derive(Debug, Clone, Copy)]
pub struct Certificate {
    /// The bar.
    pub standard: Standard,
    /// Whether α cleared it.
    pub passed: bool,
    /// ½ αᵀPα + qᵀα.
    pub objective: f64,
    /// ‖w‖² = αᵀPα.
    pub w_squared: f64,
    /// What the model costs. For C-SVC that is ½‖w‖² + Σ C·slack.
    pub cost: f64,
    /// (cost + objective) / |objective|.
    pub relative_gap: f64,
    /// The most that the relative gap could be, allowing for rounding.
    pub gap_bound: f64,
    /// Aα − b, in the row where it is largest.
    pub balance: f64,
    /// The most by which any row breaks its optimality condition.
    pub violation: f64,
    /// How far rounding could have moved any row.
    pub doubt: f64,
    /// What the limit on `violation` is measured in. It is 1 for C-SVC.
    pub unit: f64,
    /// f is the same at every row, as far as can be told.
    pub is_flat: bool,
    /// ‖w‖² as a share of the terms that it is summed from.
    pub(crate) relative_size: f64,
    /// q is 0, and a feasible α has brought ‖w‖² too near 0 to be resolved.
    pub(crate) vanishes: bool,
}

/// β (α with signs: see `problem.rs`), with outputs computed afresh, never carried over from a solver's running sums.
pub struct Evaluated {
    beta: Vec<f64>,
    outputs: Vec<f64>,
    /// For the linear kernel: w summed at higher precision, before β was rounded.
    precise_w: Option<Vec<f64>>,
}

impl Evaluated {
    pub fn new(problem: &Problem, beta: Vec<f64>, precise_w: Option<Vec<f64>>) -> Self {
        let outputs = precise_w.as_ref().map_or_else(|| problem.outputs(&beta), |w| problem.rows().times(w));
        Self { beta, outputs, precise_w }
    }

    pub fn outputs(&self) -> &[f64] {
        &self.outputs
    }
}

/// Σ |βᵢ| · size(i): times size(j), this bounds the terms of output j.
pub fn mass(problem: &Problem, beta: &[f64]) -> f64 {
    beta.iter().zip(&problem.sizes).map(|(beta, size)| beta.abs() * size).sum()
}

/// Tests the optimality conditions and the duality gap, allowing for their own rounding.
pub fn certify(problem: &Problem, candidate: Evaluated, standard: Standard) -> Result<Optimum, Certificate> {
    let Evaluated { beta, mut outputs, precise_w } = candidate;
    let (qp, alpha, mass) = (problem.qp, problem.signed(&beta), mass(problem, &beta));
    let states = qp.states(&alpha);
    let prices = qp.prices(&states, &outputs);
    let price_values: Vec<f64> = prices.iter().map(|price| price.value).collect();
    let (excesses, doubts) = (qp.excesses(&outputs, &prices), doubts(problem, mass, precise_w.as_deref()));
    let worst = |breach: &dyn Fn(usize) -> f64| (0..qp.m()).map(breach).fold(0.0, f64::max);
    let violation = worst(&|i| states[i].breach(excesses[i]));
    let possible_violation =
        worst(&|i| states[i].breach(excesses[i] - doubts[i]).max(states[i].breach(excesses[i] + doubts[i])));

    let alpha_w = problem.is_linear().then(|| problem.w(&beta));
    let (alpha_w_squared, w_squared_doubt) = match &alpha_w {
        Some(w) => (dot(w, w), ROUNDING * mass * (2.0 * dot(w, w).sqrt() + ROUNDING * mass)),
        None => (dot(&problem.by_row(&beta), &outputs), ROUNDING * mass * mass),
    };
    let mut w = precise_w.or(alpha_w);
    let w_squared = w.as_ref().map_or(alpha_w_squared, |w| dot(w, w));
    let imbalances = problem.imbalances(&beta);
    let objective = 0.5 * alpha_w_squared + dot(&alpha, &qp.q);
    let cost = least_cost(problem, &states, &excesses, &prices, w_squared);
    let low_excesses: Vec<f64> = excesses.iter().zip(&doubts).map(|(excess, doubt)| excess - doubt).collect();
    let unpaid: f64 = imbalances.iter().zip(&price_values).map(|(imbalance, price)| (imbalance * price).abs()).sum();
    let possible_gap =
        least_cost(problem, &states, &low_excesses, &prices, w_squared) + objective + w_squared_doubt + unpaid;

    // From here on, in the terms of the printed problem.
    let (gap, restored) = (cost + objective, problem.square_offset());
    let (objective, w_squared) = (objective + 0.5 * restored, w_squared + restored);
    let scale = objective.abs().max(1e-7 * alpha.iter().zip(&qp.q).map(|(alpha, q)| (alpha * q).abs()).sum::<f64>());
    let (total, unit) = (alpha.iter().sum::<f64>(), problem.unit(&price_values));
    let feasible = alpha.iter().zip(&qp.upper).all(|(alpha, cap)| (0.0..=*cap).contains(alpha))
        && largest_magnitude(&imbalances) <= BALANCE_LIMIT * total
        && excesses.iter().all(|excess| excess.is_finite());
    // At α = 0 there is no objective to measure a gap against, and no rounding but that of q.
    let is_close =
        possible_gap <= GAP_LIMIT * scale || (total == 0.0 && violation <= ROUNDING * largest_magnitude(&qp.q));
    let (optimal, flat_within) = match standard {
        Standard::Gap => (is_close && possible_violation <= VIOLATION_LIMIT * unit, (1e-9, 1e-14)),
        Standard::Violation(tol) => (possible_violation <= tol * unit, (2.0 * tol, 1e-7)),
    };
    let (lowest, highest) = extent(outputs.iter().copied());
    let flatness = f64::min(flat_within.0 * unit, flat_within.1 * mass * largest_magnitude(&problem.sizes));
    let relative_size = if w_squared == 0.0 { 0.0 } else { w_squared.abs() / (mass * mass + restored.abs()) };
    let certificate = Certificate {
        standard,
        passed: feasible && optimal && unit > 0.0,
        objective,
        w_squared: w_squared.max(0.0),
        cost: gap - objective,
        relative_gap: if gap == 0.0 { 0.0 } else { gap.abs() / scale },
        gap_bound: possible_gap.abs() / scale,
        balance: imbalances.iter().copied().fold(0.0, |a, b| if b.abs() > f64::abs(a) { b } else { a }),
        violation,
        doubt: largest_magnitude(&doubts),
        unit,
        is_flat: !problem.is_homogeneous() && highest - lowest <= flatness,
        relative_size,
        vanishes: problem.is_homogeneous() && feasible && relative_size <= VANISHING,
    };
    if !certificate.passed {
        return Err(certificate);
    }
    if let Some(w) = w.as_mut().filter(|_| certificate.is_flat && standard == Standard::Gap) {
        w.fill(0.0);
    }
    // The solvers worked with K shifted or the origin moved. Undoing that gives the outputs and prices that are printed.
    let offset = w.as_ref().map_or_else(|| problem.offset(&beta), |w| dot(w, &problem.origin));
    for output in &mut outputs {
        *output += offset;
    }
    let prices = qp.prices(&states, &outputs);
    Ok(Optimum { alpha, outputs, w, prices, certificate, exact: None, freedom: None })
}

/// Whether an answer with one multiplier in twenty at its cap would be too unsure for this tolerance.
pub fn drowns_in_rounding(problem: &Problem, tol: f64) -> bool {
    ROUNDING * largest_magnitude(&problem.sizes) * mass(problem, &problem.qp.upper) / 20.0 > tol
        && problem.qp.is_capped()
}

/// How far rounding could have moved each excess.
fn doubts(problem: &Problem, mass: f64, precise_w: Option<&[f64]>) -> Vec<f64> {
    let terms = |j: usize| match precise_w {
        Some(w) => problem.rows().point(problem.qp.row_of[j]).entries().map(|(k, x)| (x * w[k]).abs()).sum::<f64>(),
        None => problem.sizes[j] * mass,
    };
    (0..problem.m()).map(|j| ROUNDING * (terms(j) + problem.target[j].abs())).collect()
}

/// ½‖w‖² + Σ price · total + Σ cap · shortfall. A huge cap would magnify an excess that rounding left a hair under 0,
/// so where q is negative this also tries w and the prices stretched by that hair. Either is a valid bound.
fn least_cost(problem: &Problem, states: &[State], excesses: &[f64], prices: &[Price], w_squared: f64) -> f64 {
    let (q, caps) = (&problem.qp.q, &problem.qp.upper);
    let paid: f64 = prices.iter().zip(&problem.totals).map(|(price, total)| price.value * total).sum();
    let cost = |stretch: f64| {
        let shortfall = |j: usize| -excesses[j] * stretch + q[j] * (stretch - 1.0);
        let penalty: f64 = (0..q.len()).filter(|&j| shortfall(j) > 0.0).map(|j| caps[j] * shortfall(j)).sum();
        0.5 * w_squared * stretch * stretch + paid * stretch + penalty
    };
    if problem.total() != 0.0 || q.iter().any(|&q| q >= 0.0) {
        return cost(1.0);
    }
    let unbound = (0..q.len()).filter(|&j| states[j] != State::AtC);
    let nearest = unbound.fold(1.0, |nearest: f64, j| nearest.min(1.0 - excesses[j] / q[j]));
    cost(1.0).min(cost((1.0 + 2.0 * f64::EPSILON) / nearest.max(1e-3)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::points::Points;
    use crate::math::{Kernel, KernelMatrix};
    use crate::qp::{Balance, Qp};

    /// By hand: the points (3, 3), (4, 3) and (1, 1) have α = (1/4, 0, 1/4), or (cap, 0, cap) under a lower cap.
    fn verdicts(alpha: [f64; 3], cap: f64) -> [bool; 2] {
        let x = Points::new(vec![3.0, 3.0, 4.0, 3.0, 1.0, 1.0], 2).into();
        let qp = Qp {
            k: KernelMatrix { kernel: Kernel::Linear, x, members: vec![0, 1, 2] },
            row_of: vec![0, 1, 2],
            sign: vec![1.0, 1.0, -1.0],
            q: vec![-1.0; 3],
            balances: vec![Balance::Signed(0.0)],
            upper: vec![cap; 3],
            start: vec![0.0; 3],
        };
        let problem = Problem::precise(&qp);
        let candidate = || Evaluated::new(&problem, problem.signed(&alpha), None);
        [Standard::Gap, Standard::Violation(1e-3)].map(|standard| certify(&problem, candidate(), standard).is_ok())
    }

    #[test]
    fn only_the_optimum_passes() {
        assert_eq!(verdicts([0.25, 0.0, 0.25], f64::INFINITY), [true; 2]);
        assert_eq!(verdicts([0.1, 0.0, 0.1], 0.1), [true; 2]);
        assert_eq!(verdicts([0.2501, 0.0, 0.2501], 1.0), [false, true], "nearly right");
        let wrong = [
            ([0.255, 0.0, 0.255], 1.0, "too large"),
            ([0.0, 0.0, 0.0], 1.0, "never moved"),
            ([0.0, 2.0 / 13.0, 2.0 / 13.0], 1.0, "a support vector left out"),
            ([1.5, -1.0, 0.5], f64::INFINITY, "negative, with every point on the margin"),
            ([0.25, 0.0, 0.25], 0.1, "above the cap"),
            ([0.25, 0.0, 0.3], 1.0, "out of balance, in a point that the moved origin does not hide"),
            ([0.3, 0.0, 0.25], 1.0, "out of balance, in the point at the moved origin"),
            ([f64::NAN, 0.0, 0.25], 1.0, "not a number"),
        ];
        for (alpha, cap, what) in wrong {
            assert_eq!(verdicts(alpha, cap), [false; 2], "{what}");
        }
    }
}
