//! Stage 4: find α, and prove that it is the minimum. A solver's own word is not taken for it.

use crate::qp::{Balance, Failure, Optimum, Plan, Problem, Qp, Run, convexity, exact, overlap, routes};

/// Returns what the solver did, if it was started, and the certified optimum or the reason there is none.
pub fn solve(qp: &Qp, plan: &Plan) -> (Option<Run>, Result<Optimum, Failure>) {
    let problem = Problem::new(qp, plan.polished, plan.memory);
    // On a surface that is not a bowl, a flat spot need not be the lowest one.
    if let Err(failure) = require_feasible(qp).and_then(|()| convexity::require_convex(&problem)) {
        return (None, Err(failure));
    }
    // With no cap on α, classes that overlap let the objective fall for ever.
    if !qp.is_capped()
        && let Err(failure) = overlap::require_separable(&problem)
    {
        return (routes::watch_it_diverge(&problem, plan), Err(failure));
    }
    let (run, optimum) = routes::find_optimum(&problem, plan);
    (Some(run), optimum.map(|optimum| exact::in_fractions(optimum, &problem, plan)))
}

/// Each side must be able to reach its total.
fn require_feasible(qp: &Qp) -> Result<(), Failure> {
    for balance in &qp.balances {
        if let Balance::Side { sign, total } = *balance {
            let most: f64 = (0..qp.m()).filter(|&j| qp.sign[j] == sign).map(|j| qp.upper[j]).sum();
            if total > most * (1.0 + 1e-12) {
                return Err(Failure::Infeasible { sign });
            }
        }
    }
    Ok(())
}
