//! Which solver to try, and what to try next when its answer fails the certificate.

use super::certificate::{Certificate, Standard, certify};
use super::low_rank::LowRank;
use super::problem::Problem;
use super::smo::{self, Smo};
use super::{Failure, Optimum, Plan, Record, Run, clarabel, polish};
use crate::limits::POLISHED_ROWS;
use crate::params::Solver;
use crate::points::largest_magnitude;

/// On small data SMO hands over to the polish after this much work for each entry of K, converged or not.
const WORK_BEFORE_POLISH: f64 = 2e3;

type Attempt = (Run, Result<Optimum, Certificate>);

pub fn find_optimum(problem: &Problem, plan: &Plan) -> (Run, Result<Optimum, Failure>) {
    let (mut run, mut result) = match plan.solver {
        Solver::Clarabel => by_clarabel(problem, plan),
        Solver::Auto if plan.polished => by_clarabel(problem, plan),
        Solver::Smo if plan.polished => by_polished_smo(problem, plan),
        Solver::Smo | Solver::Auto => at_scale(problem, plan),
    };
    if plan.polished {
        if result.is_err()
            && let Ok(optimum) = polish::from_zero(problem)
        {
            (run.rescued, result) = (true, Ok(optimum));
        }
        result = result.map(|optimum| polish::settle_ties(problem, optimum));
    }
    (run, result.map_err(Failure::Unproved))
}

/// What Clarabel says about a problem that is known to have no minimum.
pub fn watch_it_diverge(problem: &Problem, plan: &Plan) -> Option<Run> {
    let plan = Plan { record: Record::Nothing, ..plan.clone() };
    let wanted = plan.polished && plan.solver != Solver::Smo;
    wanted.then(|| clarabel::solve(problem, clarabel::first_unit(problem), &plan))?.map(|(run, _)| run)
}

fn by_clarabel(problem: &Problem, plan: &Plan) -> Attempt {
    let attempt =
        |unit: f64| clarabel::solve(problem, unit, plan).map(|(run, beta)| (run, polish::polish(problem, beta)));
    let unit = clarabel::first_unit(problem);
    let Some(first) = attempt(unit) else { return by_polished_smo(problem, plan) };
    // The multipliers just found, even if wrong, tell their size better than the first guess did.
    let better_unit = clarabel::round_unit(largest_magnitude(&first.0.raw_alpha).min(largest_magnitude(problem.caps)));
    if first.1.is_ok() || better_unit == unit {
        return first;
    }
    attempt(better_unit).filter(|second| second.1.is_ok()).unwrap_or(first)
}

fn start(problem: &Problem, plan: &Plan) -> Option<Vec<f64>> {
    let alpha: Vec<f64> = plan.start.as_ref()?.iter().zip(problem.caps).map(|(alpha, cap)| alpha.min(*cap)).collect();
    let mut beta = problem.signed(&alpha);
    problem.rebalance(&mut beta);
    Some(beta)
}

fn by_polished_smo(problem: &Problem, plan: &Plan) -> Attempt {
    let mut smo = Smo::new(problem, plan, start(problem, plan));
    let beta = smo.run(WORK_BEFORE_POLISH * (problem.n() as f64).powi(2)).beta().to_vec();
    (smo.finish(), polish::polish(problem, beta))
}

/// SMO to `--tol`. Where K has low rank SMO can crawl, and an interior-point estimate gets it most of the way.
fn at_scale(problem: &Problem, plan: &Plan) -> Attempt {
    let standard = Standard::Violation(plan.tol);
    let mut smo = Smo::new(problem, plan, start(problem, plan));
    if let Some(low_rank) = LowRank::of(problem).filter(|_| plan.solver == Solver::Auto) {
        // Give SMO a share of what the estimate would cost: on easy data it is done by then.
        if let Some(optimum) =
            smo.try_within(low_rank.work() / 2.0).and_then(|found| certify(problem, found, standard).ok())
        {
            return (smo.finish(), Ok(optimum));
        }
        let estimate = low_rank.estimate(problem, plan);
        smo = Smo::new(problem, plan, Some(estimate.clone()));
        if problem.is_linear() {
            let result = certify(problem, smo.run(4.0 * low_rank.work()), standard);
            let mut run = smo.finish();
            let result = result.or_else(|_| polish::polish(problem, estimate).inspect(|_| run.rescued = true));
            return if result.is_ok() { (run, result) } else { by_clarabel(problem, plan) };
        }
    }
    let result = certify(problem, smo.run(smo::work_limit(problem.n(), plan.pairs)), standard);
    if result.is_err() && plan.solver == Solver::Auto && (problem.is_factored() || problem.n() <= POLISHED_ROWS) {
        return by_clarabel(problem, plan);
    }
    (smo.finish(), result)
}
