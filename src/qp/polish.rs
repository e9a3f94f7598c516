//! Sharpens a solver's answer to full precision, so that every solver prints the same digits.

use super::active_set::Program;
use super::certificate::{Certificate, Evaluated, Standard, certify, mass};
use super::gram::{Gram, indexed};
use super::smo::HAND_SIZED;
use super::{Optimum, Problem, uniqueness};
use crate::math::number::Number;
use crate::math::points::{dot, largest_magnitude};
use qd::Quad;

/// Where f64 would leave outputs less sure than this, a linear problem is finished in double-double.
const DOUBT: f64 = 1e-10;

pub(super) fn gram<'a>(problem: &'a Problem) -> Gram<'a, f64> {
    if problem.is_factored() {
        Gram::factored(problem.rows().to_dense(), &problem.qp.row_of)
    } else {
        Gram::by_row(problem.rows().count(), problem, &problem.qp.row_of, problem.sizes.clone())
    }
}

/// Polishes and certifies β, which must be within its bounds. Also returns how many steps that took.
pub fn polish(problem: &Problem, mut beta: Vec<f64>) -> (Result<Optimum, Certificate>, usize) {
    problem.rebalance(&mut beta);
    if !problem.is_factored() {
        problem.prepare(super::problem::non_zero(&beta).map(|(i, _)| problem.qp.row_of[i]));
    }
    let found = Program::of(problem, &gram(problem)).minimise(beta);
    let (mut beta, mut steps, mut precise_w) = (found.beta, found.steps, None);
    let doubt = f64::EPSILON * mass(problem, &beta) * largest_magnitude(&problem.sizes);
    let is_modest = problem.rows().count() * problem.rows().width() <= 20_000_000;
    if problem.is_linear() && doubt > DOUBT && doubt.is_finite() && is_modest {
        let gram = Gram::<Quad>::factored(problem.rows().to_dense(), &problem.qp.row_of);
        let precise = Program::of(problem, &gram).minimise(beta.iter().map(|&beta| Quad::of(beta)).collect());
        precise_w = Some(gram.combine(&indexed(&precise.beta)).iter().map(Number::approximate).collect());
        beta = precise.beta.iter().map(Number::approximate).collect();
        steps += precise.steps;
    }
    for (i, beta) in beta.iter_mut().enumerate() {
        *beta = beta.clamp(problem.range(i).0, problem.range(i).1);
    }
    (certify(problem, Evaluated::new(problem, beta, precise_w), Standard::Gap), steps)
}

/// The optimum that the active-set method reaches with no solver's help.
pub fn from_the_start(problem: &Problem) -> (Result<Optimum, Certificate>, usize) {
    polish(problem, problem.signed(&problem.qp.start))
}

/// Where many α are optimal each solver finds its own. This swaps it for one that depends on the data alone.
pub fn settle_ties(problem: &Problem, found: Optimum) -> Optimum {
    let Some(direction) = uniqueness::freedom(problem, &found) else { return found };
    let corner =
        if problem.m() <= 2 * HAND_SIZED { from_the_start(problem) } else { polish(problem, corner(problem, &found)) };
    match corner.0 {
        Ok(corner) => Optimum { freedom: uniqueness::freedom(problem, &corner), ..corner },
        Err(_) => Optimum { freedom: Some(direction), ..found },
    }
}

/// Solves for the tied unknowns again, from as near to 0 as their totals allow. The others are the same in every optimum.
fn corner(problem: &Problem, found: &Optimum) -> Vec<f64> {
    let (tied, mut beta) = (uniqueness::movable(problem, found), problem.signed(&found.alpha));
    let (gram, groups) = (gram(problem).select(&tied), tied.iter().map(|&i| problem.group[i]).collect::<Vec<_>>());
    let own: Vec<f64> = tied.iter().map(|&i| beta[i]).collect();
    let mut totals = vec![0.0; groups.iter().max().map_or(0, |last| last + 1)];
    for (&group, beta) in groups.iter().zip(&own) {
        totals[group] += beta;
    }
    let mut left = totals.clone();
    let share = |&i: &usize| {
        let ((low, high), left) = (problem.range(i), &mut left[problem.group[i]]);
        let share = left.clamp(low, high);
        *left -= share;
        share
    };
    let start = tied.iter().map(share).collect();
    // With their present outputs as targets, the optima are the same.
    let program =
        Program { gram: &gram, groups: &groups, totals, target: gram.times(&indexed(&own)), ranges: Vec::new() };
    for (&i, value) in tied.iter().zip(program.within(|k| problem.range(tied[k])).minimise(start).beta) {
        beta[i] = value.clamp(problem.range(i).0, problem.range(i).1);
    }
    beta
}

/// Whether some optimal α lies within the given (least, most) for each multiplier.
pub fn has_optimum_within(problem: &Problem, optimum: &Optimum, limits: &[(f64, f64)]) -> bool {
    if limits.iter().zip(&optimum.alpha).all(|((least, most), alpha)| (least..=most).contains(&alpha)) {
        return true;
    }
    let range = |i: usize| {
        let (least, most) = (limits[i].0.max(0.0), limits[i].1.min(problem.qp.upper[i]));
        if problem.qp.sign[i] > 0.0 { (least, most) } else { (-most, -least) }
    };
    let (lows, highs): (Vec<f64>, Vec<f64>) = (0..problem.m()).map(range).unzip();
    let (under, over) = (problem.imbalances(&lows), problem.imbalances(&highs));
    let can_balance = under.iter().zip(&over).all(|(&under, &over)| under <= 0.0 && over >= 0.0);
    if optimum.freedom.is_none() || lows.iter().zip(&highs).any(|(low, high)| low > high) || !can_balance {
        return false;
    }
    // Find the best α inside the limits, and see whether it gives the same f as the optimum.
    let share =
        |group: usize| if over[group] > under[group] { -under[group] / (over[group] - under[group]) } else { 0.0 };
    let start = (0..problem.m()).map(|i| lows[i] + share(problem.group[i]) * (highs[i] - lows[i])).collect();
    let gram = gram(problem);
    let best = Program::of(problem, &gram).within(range).minimise(start).beta;
    let change: Vec<f64> = best.iter().zip(problem.signed(&optimum.alpha)).map(|(best, ours)| best - ours).collect();
    let reach = optimum.alpha.iter().sum::<f64>() * largest_magnitude(&problem.target);
    let noise = 1e-9 * mass(problem, &best) * largest_magnitude(&problem.sizes);
    dot(&change, &problem.target).abs() <= 1e-9 * reach && largest_magnitude(&problem.outputs(&change)) <= noise
}
