//! Sharpens a solver's answer to full precision, so that every solver prints the same digits.

use super::active_set::Program;
use super::certificate::{Certificate, Evaluated, Standard, certify, mass};
use super::gram::{Gram, Number, indexed};
use super::problem::Problem;
use super::{Optimum, uniqueness};
use crate::points::largest_magnitude;
use qd::Quad;

/// Where f64 would leave margins less sure than this, a linear problem is finished in double-double.
const DOUBT: f64 = 1e-10;

fn gram<'a>(problem: &'a Problem) -> Gram<'a, f64> {
    if problem.is_factored() {
        Gram::factored(&problem.rows().to_points())
    } else {
        Gram::dense(problem.matrix().into(), problem.sizes.clone())
    }
}

/// Polishes and certifies β, which must be within its bounds.
pub fn polish(problem: &Problem, mut beta: Vec<f64>) -> Result<Optimum, Certificate> {
    problem.rebalance(&mut beta);
    let (mut beta, _) = Program::of(problem, &gram(problem)).minimise(beta);
    let mut precise_w = None;
    let doubt = f64::EPSILON * mass(problem, &beta) * largest_magnitude(&problem.sizes);
    if problem.is_linear() && doubt > DOUBT && doubt.is_finite() {
        let gram = Gram::<Quad>::factored(&problem.rows().to_points());
        let (precise, _) = Program::of(problem, &gram).minimise(beta.iter().map(|&beta| Quad::of(beta)).collect());
        precise_w = Some(gram.combine(&indexed(&precise)).iter().map(Number::approximate).collect());
        beta = precise.iter().map(Number::approximate).collect();
    }
    for (i, beta) in beta.iter_mut().enumerate() {
        *beta = beta.clamp(problem.range(i).0, problem.range(i).1);
    }
    certify(problem, Evaluated::new(problem, beta, precise_w), Standard::Gap)
}

/// The optimum that the active-set method reaches with no solver's help.
pub fn from_zero(problem: &Problem) -> Result<Optimum, Certificate> {
    polish(problem, vec![0.0; problem.n()])
}

/// Where many α are optimal each solver finds its own. This swaps it for one that depends on the data alone.
pub fn settle_ties(problem: &Problem, found: Optimum) -> Optimum {
    let freedom = |optimum: &Optimum| match problem.is_linear() {
        true => uniqueness::freedom(problem, &Gram::factored(&problem.rows().to_points().normalised()), optimum),
        false => uniqueness::freedom(problem, &gram(problem), optimum),
    };
    let Some(direction) = freedom(&found) else { return found };
    match from_zero(problem) {
        Ok(corner) => Optimum { freedom: freedom(&corner), ..corner },
        Err(_) => Optimum { freedom: Some(direction), ..found },
    }
}

/// Whether some optimal α lies within the given (least, most) for each multiplier.
pub fn has_optimum_within(problem: &Problem, optimum: &Optimum, limits: &[(f64, f64)]) -> bool {
    if limits.iter().zip(&optimum.alpha).all(|((least, most), alpha)| (least..=most).contains(&alpha)) {
        return true;
    }
    let range = |i: usize| {
        let (least, most) = (limits[i].0.max(0.0), limits[i].1.min(problem.caps[i]));
        if problem.y[i] > 0.0 { (least, most) } else { (-most, -least) }
    };
    let ranges: Vec<(f64, f64)> = (0..problem.n()).map(range).collect();
    let (low, high) = ranges.iter().fold((0.0, 0.0), |sum, range| (sum.0 + range.0, sum.1 + range.1));
    if optimum.freedom.is_none() || ranges.iter().any(|(low, high)| low > high) || low > 0.0 || high < 0.0 {
        return false;
    }
    // Find the best α inside the limits, and see whether it gives the same f as the optimum.
    let share = if high > low { -low / (high - low) } else { 0.0 };
    let start = ranges.iter().map(|(low, high)| low + share * (high - low)).collect();
    let gram = gram(problem);
    let (best, _) = Program::new(&gram, problem.y, range, f64::of).minimise(start);
    let change: Vec<f64> = best.iter().zip(problem.signed(&optimum.alpha)).map(|(best, ours)| best - ours).collect();
    let total: f64 = optimum.alpha.iter().sum();
    let noise = 1e-9 * mass(problem, &best) * largest_magnitude(&problem.sizes);
    problem.signed(&change).iter().sum::<f64>().abs() <= 1e-9 * total
        && largest_magnitude(&problem.outputs(&change)) <= noise
}
