//! Which solver to try, and what to try next when its answer fails the certificate.

use super::certificate::{Certificate, Standard, certify, drowns_in_rounding};
use super::low_rank::LowRank;
use super::smo::{self, Blocked};
use super::{
    Attempt, Failure, Method, Optimum, POLISHED_ROWS, Plan, Problem, Record, Run, Solver, Status, clarabel, descent,
    polish,
};

/// On small data SMO hands over to the polish after this much work for each entry of P, converged or not.
const WORK_BEFORE_POLISH: f64 = 2e3;
/// An estimate that takes no more work than this is tried, however poor its chances.
const WORTH_A_TRY: f64 = 2e10;
/// A solver whose objective is further than this from the optimum, relative to it, did not find it.
const NEAR: f64 = 1e-3;

type Outcome = (Run, Result<Optimum, Certificate>);

pub fn find_optimum(problem: &Problem, plan: &Plan) -> (Run, Result<Optimum, Failure>) {
    let mut route = Route { problem, plan, attempts: Vec::new() };
    let (mut run, mut result) = match plan.solver {
        Solver::Clarabel => route.by_clarabel(),
        Solver::Auto if plan.prefers_clarabel => route.by_clarabel(),
        Solver::Smo | Solver::Auto if plan.polished => route.by_polished_smo(),
        Solver::Smo | Solver::Auto => route.at_scale(),
    };
    if plan.polished {
        if result.is_err() {
            let (second, steps) = polish::from_the_start(problem);
            route.note(Method::ActiveSet, second.is_ok(), steps);
            result = second.or(result);
        }
        if result.is_err() && plan.solver == Solver::Auto && !plan.prefers_clarabel && problem.m() <= POLISHED_ROWS {
            (run, result) = route.by_clarabel();
        }
        result = result.map(|optimum| polish::settle_ties(problem, optimum));
    }
    let failure =
        |proof: Certificate| if proof.vanishes { Failure::Vanishes(proof.w_squared) } else { Failure::Unproved(proof) };
    (Run { attempts: route.attempts, ..run }, result.map_err(failure))
}

/// What Clarabel says about a problem that is known to have no minimum.
pub fn watch_it_diverge(problem: &Problem, plan: &Plan) -> Option<Run> {
    let plan = Plan { record: Record::Nothing, ..plan.clone() };
    let wanted = plan.polished && plan.solver != Solver::Smo;
    let (run, _) = wanted.then(|| clarabel::solve(problem, clarabel::first_unit(problem), &plan))??;
    Some(Run { attempts: vec![run.attempt()], ..run })
}

struct Route<'a> {
    problem: &'a Problem<'a>,
    plan: &'a Plan,
    attempts: Vec<Attempt>,
}

impl Route<'_> {
    fn note(&mut self, method: Method, is_optimal: bool, iterations: usize) {
        self.attempts.push(Attempt { method, status: Status::of(is_optimal), iterations });
    }

    fn ran(&mut self, run: Run) -> Run {
        self.attempts.push(run.attempt());
        run
    }

    /// Polishes a solver's β. Where the solver was not even near, the polish counts as an attempt of its own.
    fn polished(&mut self, run: Run, beta: Vec<f64>) -> Outcome {
        let (result, steps) = polish::polish(self.problem, beta);
        if let Ok(optimum) = &result {
            let raw = self.problem.signed(&run.raw_alpha);
            let (reached, least) =
                (self.problem.objective(&raw, &self.problem.outputs(&raw)), optimum.certificate.objective);
            let is_near = (reached - least).abs() <= NEAR * least.abs() || (least == 0.0 && reached.abs() <= 1e-6);
            if run.attempt().status != Status::Optimal || !is_near {
                self.note(Method::ActiveSet, true, steps);
            }
        }
        (run, result)
    }

    fn by_clarabel(&mut self) -> Outcome {
        let (mut unit, mut tried) = (clarabel::first_unit(self.problem), Vec::new());
        loop {
            let Some((run, beta)) = clarabel::solve(self.problem, unit, self.plan) else {
                return self.by_polished_smo();
            };
            let run = self.ran(run);
            tried.push(unit);
            let next = clarabel::other_units(self.problem, &run).into_iter().find(|unit| !tried.contains(unit));
            let next = next.filter(|_| tried.len() < 3);
            if next.is_none() || run.attempt().status == Status::Optimal {
                let outcome = self.polished(run, beta);
                if outcome.1.is_ok() || next.is_none() {
                    return outcome;
                }
            }
            unit = next.unwrap_or(unit);
        }
    }

    fn start(&self) -> Option<Vec<f64>> {
        self.plan.start.as_ref().map(|alpha| self.problem.feasible(alpha))
    }

    /// The same, or for the linear kernel a better one.
    fn head_start(&mut self) -> Option<Vec<f64>> {
        let (problem, plan) = (self.problem, self.plan);
        let is_worth_it = problem.is_linear() && problem.qp.is_capped() && (problem.is_factored() || !plan.polished);
        if !is_worth_it || plan.solver != Solver::Auto {
            return self.start();
        }
        let start = self.start().unwrap_or_else(|| problem.signed(&problem.qp.start));
        let (estimate, attempt) = descent::estimate(problem, plan, start);
        self.attempts.push(attempt);
        Some(estimate)
    }

    fn by_polished_smo(&mut self) -> Outcome {
        let (problem, plan) = (self.problem, self.plan);
        let run = if problem.m() <= smo::HAND_SIZED && plan.solver != Solver::Auto {
            smo::plain::solve(problem, plan, self.start())
        } else {
            let mut smo = Blocked::new(problem, plan, self.head_start());
            smo.converge(WORK_BEFORE_POLISH * (problem.m() as f64).powi(2));
            smo.finish()
        };
        let (beta, run) = (problem.signed(&run.raw_alpha), self.ran(run));
        self.polished(run, beta)
    }

    /// SMO to its tolerance.
    fn at_scale(&mut self) -> Outcome {
        let (problem, plan) = (self.problem, self.plan);
        let mut smo = Blocked::new(problem, plan, self.head_start());
        if let Some(low_rank) = LowRank::of(problem).filter(|_| plan.solver == Solver::Auto) {
            let (run, result) = self.with_an_estimate(smo, &low_rank);
            if is_settled(&result) || (smo::is_stiff(problem) && !problem.is_linear()) {
                return (run, result);
            }
            if problem.is_linear() {
                return self.by_clarabel();
            }
            smo = Blocked::new(problem, plan, Some(problem.feasible(&run.raw_alpha)));
        }
        let (run, result) = self.finished(smo, smo::work_limit(problem.m(), plan.problems));
        let suits_clarabel = problem.is_factored() || problem.m() <= POLISHED_ROWS;
        if !is_settled(&result) && plan.solver == Solver::Auto && suits_clarabel {
            return self.by_clarabel();
        }
        (run, result)
    }

    fn finished(&mut self, mut smo: Blocked, work: f64) -> Outcome {
        let result = certify(self.problem, smo.run(work), Standard::Violation(self.plan.tol));
        (self.ran(smo.finish()), result)
    }

    /// Where K has low rank SMO can crawl, and an interior-point estimate gets it most of the way.
    fn with_an_estimate(&mut self, mut smo: Blocked, low_rank: &LowRank) -> Outcome {
        let (problem, plan) = (self.problem, self.plan);
        // Give SMO a share of what the estimate would cost: on easy data it is done by then.
        let early = smo.converge(low_rank.work() / 2.0);
        let is_in_vain = !problem.is_linear() && low_rank.work() > WORTH_A_TRY && drowns_in_rounding(problem, plan.tol);
        let early = early.or_else(|| is_in_vain.then(|| smo.run(smo::work_limit(problem.m(), plan.problems))));
        let run = self.ran(smo.finish());
        match early.map(|found| certify(problem, found, Standard::Violation(plan.tol))) {
            Some(result) if result.is_ok() || is_in_vain => return (run, result),
            _ => {}
        }
        let (estimate, attempt) = low_rank.estimate(problem, plan);
        self.attempts.push(attempt);
        let (run, result) = self.finished(Blocked::new(problem, plan, Some(estimate.clone())), low_rank.work());
        if is_settled(&result) {
            return (run, result);
        }
        let (polished, steps) = polish::polish(problem, estimate);
        self.note(Method::ActiveSet, polished.is_ok(), steps);
        (run, polished)
    }
}

/// Whether another route could not change the outcome.
fn is_settled(result: &Result<Optimum, Certificate>) -> bool {
    result.as_ref().err().is_none_or(|proof| proof.vanishes && proof.relative_size < 1e-18)
}
