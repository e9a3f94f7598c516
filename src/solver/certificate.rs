//! The proof that α is optimal, worked out from the data alone.
//!
//! Any (w, b) costs at least the optimum, and any feasible α scores at most the optimum. So the gap
//! between the two bounds how wrong either can be. Each test also allows for its own rounding: a sum too
//! large to be trusted fails, whatever it happens to come to.

use super::Optimum;
use super::problem::{Problem, non_zero};
use crate::points::{dot, extent, largest_magnitude};
use crate::stages::intercept::intercept;
use crate::stages::support::{self, State, slack};

/// The largest relative duality gap of a polished answer.
pub const GAP_LIMIT: f64 = 1e-6;
/// A small gap can hide a misplaced row when C is huge, so margins are held to this as well.
const VIOLATION_LIMIT: f64 = 1e-4;
pub const BALANCE_LIMIT: f64 = 1e-10;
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
    /// ½‖w‖² + Σ C·slack.
    pub cost: f64,
    /// (cost + objective) / |objective|.
    pub relative_gap: f64,
    /// The most that the relative gap could be, allowing for rounding.
    pub gap_bound: f64,
    /// yᵀα.
    pub balance: f64,
    /// The most by which any y·f(x) breaks its condition.
    pub violation: f64,
    /// How far rounding could have moved any y·f(x).
    pub doubt: f64,
    /// f is the same at every row, as far as can be told.
    pub is_flat: bool,
}

/// β with outputs computed afresh, never carried over from a solver's running sums.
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

    pub fn beta(&self) -> &[f64] {
        &self.beta
    }

    pub fn outputs(&self) -> &[f64] {
        &self.outputs
    }
}

/// Σ |βᵢ| · size(i): times size(j), this bounds the terms of output j.
pub fn mass(problem: &Problem, beta: &[f64]) -> f64 {
    beta.iter().zip(&problem.sizes).map(|(beta, size)| beta.abs() * size).sum()
}

pub fn certify(problem: &Problem, candidate: Evaluated, standard: Standard) -> Result<Optimum, Certificate> {
    let Evaluated { beta, mut outputs, precise_w } = candidate;
    let alpha = problem.signed(&beta);
    let states = support::sort(&alpha, problem.caps);
    let b = intercept(problem.y, &states, &outputs).value;
    let margins: Vec<f64> = outputs.iter().zip(problem.y).map(|(output, y)| y * (output + b)).collect();

    let mass = mass(problem, &beta);
    let doubts = doubts(problem, mass, precise_w.as_deref());
    let worst = |violation: &dyn Fn(usize) -> f64| (0..alpha.len()).map(violation).fold(0.0, f64::max);
    let violation = worst(&|i| states[i].violation(margins[i]));
    let possible_violation =
        worst(&|i| states[i].violation(margins[i] - doubts[i]).max(states[i].violation(margins[i] + doubts[i])));

    let alpha_w = problem.is_linear().then(|| problem.rows().combine(non_zero(&beta)));
    let (alpha_w_squared, w_squared_doubt) = match &alpha_w {
        Some(w) => (dot(w, w), ROUNDING * mass * (2.0 * dot(w, w).sqrt() + ROUNDING * mass)),
        None => (dot(&beta, &outputs).max(0.0), ROUNDING * mass * mass),
    };
    let mut w = precise_w.or(alpha_w);
    let w_squared = w.as_ref().map_or(alpha_w_squared, |w| dot(w, w));
    let (total, balance): (f64, f64) = (alpha.iter().sum(), beta.iter().sum());
    let objective = 0.5 * alpha_w_squared - total;
    let cost = least_cost(problem, &states, &margins, w_squared);
    let low_margins: Vec<f64> = margins.iter().zip(&doubts).map(|(margin, doubt)| margin - doubt).collect();
    let possible_gap =
        least_cost(problem, &states, &low_margins, w_squared) + objective + w_squared_doubt + (b * balance).abs();

    let feasible = alpha.iter().zip(problem.caps).all(|(a, cap)| (0.0..=*cap).contains(a))
        && balance.abs() <= BALANCE_LIMIT * total
        && margins.iter().all(|margin| margin.is_finite());
    let (optimal, flat_within) = match standard {
        Standard::Gap => {
            (possible_gap <= GAP_LIMIT * -objective && possible_violation <= VIOLATION_LIMIT, (1e-9, 1e-14))
        }
        Standard::Violation(tol) => (possible_violation <= tol, (2.0 * tol, 1e-7)),
    };
    let (lowest, highest) = extent(outputs.iter().copied());
    let certificate = Certificate {
        standard,
        passed: feasible && optimal,
        objective,
        w_squared,
        cost,
        relative_gap: ((cost + objective) / objective).abs(),
        gap_bound: (possible_gap / objective).abs(),
        balance,
        violation,
        doubt: largest_magnitude(&doubts),
        is_flat: highest - lowest <= f64::min(flat_within.0, flat_within.1 * mass * largest_magnitude(&problem.sizes)),
    };
    if !certificate.passed {
        return Err(certificate);
    }
    if let Some(w) = &mut w {
        if certificate.is_flat && standard == Standard::Gap {
            w.fill(0.0);
        }
        let moved = dot(w, &problem.origin);
        outputs.iter_mut().for_each(|output| *output += moved);
    }
    Ok(Optimum { alpha, outputs, w, certificate, exact: None, freedom: None })
}

/// How far rounding could have moved each output.
fn doubts(problem: &Problem, mass: f64, precise_w: Option<&[f64]>) -> Vec<f64> {
    match precise_w {
        Some(w) => {
            let terms = |row: &[f64]| row.iter().zip(w).map(|(x, w)| (x * w).abs()).sum::<f64>();
            problem.rows().iter().map(|row| ROUNDING * terms(row)).collect()
        }
        None => problem.sizes.iter().map(|size| ROUNDING * size * mass).collect(),
    }
}

/// ½‖w‖² + Σ C·slack. A huge C would magnify a margin that rounding left a hair under 1, so this also
/// tries (w, b) stretched by that hair. Either is a valid bound.
fn least_cost(problem: &Problem, states: &[State], margins: &[f64], w_squared: f64) -> f64 {
    let cost = |stretch: f64| {
        let short = margins.iter().zip(problem.caps).filter(|(margin, _)| **margin * stretch < 1.0);
        0.5 * w_squared * stretch * stretch + short.map(|(margin, cap)| cap * slack(margin * stretch)).sum::<f64>()
    };
    let unbound = margins.iter().zip(states).filter(|(_, state)| **state != State::AtC);
    let nearest = unbound.fold(1.0, |nearest: f64, (margin, _)| nearest.min(*margin));
    cost(1.0).min(cost((1.0 + f64::EPSILON) / nearest.max(1e-3)))
}
