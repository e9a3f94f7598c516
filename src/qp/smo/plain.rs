//! SMO as a textbook gives it, with LIBSVM's choice of pair. `step.rs` has the formulas.

use super::log::Log;
use super::step::{self, Extremes, Step};
use crate::qp::{Plan, Problem, Run};

/// The polish takes over from here, converged or not.
const MOST_STEPS: usize = 50_000;

/// `start` is a β to begin from, in place of the problem's own.
pub fn solve(problem: &Problem, plan: &Plan, start: Option<Vec<f64>>) -> Run {
    let mut beta = start.unwrap_or_else(|| problem.signed(plan.script.alpha.as_ref().unwrap_or(&problem.qp.start)));
    let outputs = problem.outputs(&beta);
    let mut errors = problem.errors(&outputs);
    let mut log = Log::new(problem, plan, &beta, &outputs);
    let least_eta = step::least_eta(problem.sizes.iter().copied());
    loop {
        let groups: Vec<Extremes> =
            (0..problem.totals.len()).map(|group| extremes(problem, group, &beta, &errors)).collect();
        let (violation, goal) = step::progress(problem, plan.tol, &groups);
        let may_go_on = violation > goal && log.count < MOST_STEPS;
        let worst = groups.iter().find(|group| may_go_on && group.violation() == violation);
        let step = match plan.script.pairs.get(log.count) {
            Some(&(i, j)) => Some(Step::given(
                problem,
                (i, j),
                (beta[i], beta[j]),
                (errors[i], errors[j]),
                eta(problem, i, j),
                least_eta,
            )),
            None => worst.and_then(|group| best_step(problem, group.lowest_at, &beta, &errors, least_eta)),
        };
        let Some(step) = step else {
            return log.finish(&beta, (violation, goal));
        };
        log.note(step, violation, || beta.clone());

        let (i, j) = step.pair;
        (beta[i], beta[j]) = step.beta_after;
        for (k, error) in errors.iter_mut().enumerate() {
            *error += step.delta * (problem.entry(k, i) - problem.entry(k, j));
        }
    }
}

fn extremes(problem: &Problem, group: usize, beta: &[f64], errors: &[f64]) -> Extremes {
    let mut found = Extremes::NONE;
    for k in (0..problem.m()).filter(|&k| problem.group[k] == group) {
        let (low, high) = problem.range(k);
        if beta[k] < high && errors[k] < found.lowest {
            (found.lowest, found.lowest_at) = (errors[k], k);
        }
        if beta[k] > low && errors[k] > found.highest {
            found.highest = errors[k];
        }
    }
    found
}

/// βᵢ is to rise. Its partner is the one that can fall and promises the largest drop in the objective.
fn best_step(problem: &Problem, i: usize, beta: &[f64], errors: &[f64], least_eta: f64) -> Option<Step> {
    let (mut best, mut largest_drop) = (None, 0.0);
    for j in (0..problem.m()).filter(|&j| problem.group[j] == problem.group[i]) {
        let eta = eta(problem, i, j);
        let drop = (errors[j] - errors[i]).powi(2) / (2.0 * eta.max(least_eta));
        if beta[j] > problem.range(j).0 && errors[j] > errors[i] && drop > largest_drop {
            best = Some(Step::new(problem, (i, j), (beta[i], beta[j]), (errors[i], errors[j]), eta, least_eta));
            largest_drop = drop;
        }
    }
    best
}

fn eta(problem: &Problem, i: usize, j: usize) -> f64 {
    let diagonal = |k: usize| problem.tiles.diagonal(problem.qp.row_of[k]);
    diagonal(i) + diagonal(j) - 2.0 * problem.entry(j, i)
}
