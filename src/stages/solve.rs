//! Stage 4: find α, and prove that it is the minimum. A solver's own word is not taken for it.

use super::bounds::Bounds;
use super::objective::Objective;
use crate::solver::{self, Failure, Optimum, Plan, Problem, Run};

/// Returns what the solver did, if it was started, and the certified optimum or the reason there is none.
pub fn solve(objective: &Objective, bounds: &Bounds, plan: &Plan) -> (Option<Run>, Result<Optimum, Failure>) {
    let problem = Problem::new(objective, bounds, plan.polished);
    // On a surface that is not a bowl, a flat spot need not be the lowest one.
    if let Err(failure) = solver::require_convex(&problem) {
        return (None, Err(failure));
    }
    // With no cap on α, classes that overlap let the objective fall for ever.
    if bounds.is_hard()
        && let Err(failure) = solver::require_separable(&problem, objective.k)
    {
        return (solver::watch_it_diverge(&problem, plan), Err(failure));
    }
    let (run, optimum) = solver::find_optimum(&problem, plan);
    (Some(run), optimum.map(|optimum| solver::in_fractions(optimum, objective, bounds, plan)))
}
