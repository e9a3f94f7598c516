//! Sequential minimal optimisation, from three rows to a hundred thousand.
//!
//! A small problem is one block, and this is plain SMO. A large one goes in rounds: take the rows that
//! most violate the optimality conditions, run SMO on that block alone, then update everyone's errors in
//! kernel tiles. Rows that have settled on a bound are set aside (*shrinking*) and caught up later.

mod choose;
mod log;
mod scan;
mod step;

pub use log::Logged;

use super::certificate::Evaluated;
use super::problem::{Problem, non_zero};
use super::{Iterate, Plan, Record, Run};
use crate::kernel::tiles::Panels;
use crate::points::dot;
use crate::stages::{intercept, support};
use choose::those;
use log::Log;
use pulp::{Arch, Simd, WithSimd};
use step::Block;

/// Rows optimised together. Their kernel values, 8 MB at most, are the only ones ever stored.
const BLOCK: usize = 1_024;
/// A block is left once its violation is this share of the whole problem's. More would be undone by the next.
const BLOCK_GOAL: f64 = 0.2;
/// Likewise for the rows that remain after shrinking, before the others are looked at again.
const SHRUNK_GOAL: f64 = 0.03;
/// Rows are set aside when no more than this share would remain.
const SHRINK_AT: f64 = 0.7;
const STEPS_PER_ROW: usize = 8;
/// Kernel values that cost more than this are computed for a whole block at once.
const COSTLY: usize = 100;
/// What a step costs for each row of its block, in multiplications.
const STEP_COST: f64 = 20.0;

/// The work, in multiplications, after which SMO gives up on one of `pairs` pairs of classes.
pub fn work_limit(rows: usize, pairs: usize) -> f64 {
    5e11 / (pairs as f64).sqrt() + 1e3 * (rows as f64).powi(2)
}

#[derive(Debug, Clone)]
pub struct Report {
    pub objective: f64,
    /// The largest Eⱼ − Eᵢ over the pairs that can move.
    pub violation: f64,
    pub converged: bool,
    /// It began from an interior-point estimate, not from α = 0.
    pub warm_start: bool,
    /// It worked on blocks of rows, not on all at once.
    pub in_blocks: bool,
    pub steps: Vec<Logged>,
}

pub struct Smo<'a> {
    problem: &'a Problem<'a>,
    plan: &'a Plan,
    beta: Vec<f64>,
    /// Eᵢ = (Kβ)ᵢ − yᵢ. Out of date for rows that are set aside.
    errors: Vec<f64>,
    barriers: Vec<(f64, f64)>,
    objective: f64,
    steps: usize,
    work: f64,
    work_limit: f64,
    warm_start: bool,
    in_blocks: bool,
    log: Log,
}

impl<'a> Smo<'a> {
    pub fn new(problem: &'a Problem, plan: &'a Plan, start: Option<Vec<f64>>) -> Self {
        let mut smo = Self {
            problem,
            plan,
            beta: vec![0.0; problem.n()],
            errors: problem.y.iter().map(|y| -y).collect(),
            barriers: (0..problem.n()).map(|i| step::barriers(0.0, problem.range(i))).collect(),
            objective: 0.0,
            steps: 0,
            work: 0.0,
            work_limit: 0.0,
            warm_start: start.is_some(),
            in_blocks: false,
            log: Log::default(),
        };
        if let Some(beta) = start {
            beta.into_iter().enumerate().for_each(|(i, beta)| smo.set(i, beta));
            smo.evaluate();
        }
        smo
    }

    /// Runs until converged, or until `work` multiplications are spent.
    pub fn run(&mut self, work: f64) -> Evaluated {
        self.try_within(work).unwrap_or_else(|| self.evaluate())
    }

    /// The same, but `None` unless it converged.
    pub fn try_within(&mut self, work: f64) -> Option<Evaluated> {
        self.work_limit = work;
        let all: Vec<usize> = (0..self.problem.n()).collect();
        // Running sums gather rounding, so only errors computed afresh can end the run.
        for _ in 0..5 {
            self.descend(&all, self.plan.tol);
            if self.work >= self.work_limit && self.violation(&all) > self.plan.tol {
                break;
            }
            let evaluated = self.evaluate();
            if self.violation(&all) <= self.plan.tol {
                return Some(evaluated);
            }
        }
        None
    }

    pub fn finish(mut self) -> Run {
        let violation = self.violation(&(0..self.problem.n()).collect::<Vec<_>>());
        self.note_iterate(violation, None);
        let report = Report {
            objective: self.objective,
            violation,
            converged: violation <= self.plan.tol,
            warm_start: self.warm_start,
            in_blocks: self.in_blocks,
            steps: self.log.steps.into(),
        };
        let raw_alpha = self.problem.signed(&self.beta);
        Run {
            iterations: self.steps,
            raw_alpha,
            report: super::Report::Smo(report),
            path: self.log.path,
            rescued: false,
        }
    }

    fn evaluate(&mut self) -> Evaluated {
        let evaluated = Evaluated::new(self.problem, self.beta.clone(), None);
        self.errors = evaluated.outputs().iter().zip(self.problem.y).map(|(output, y)| output - y).collect();
        self.objective = 0.5 * dot(&self.beta, evaluated.outputs()) - dot(&self.beta, self.problem.y);
        evaluated
    }

    fn set(&mut self, i: usize, beta: f64) {
        self.beta[i] = beta;
        self.barriers[i] = step::barriers(beta, self.problem.range(i));
    }

    /// The error if β can rise and +∞ if not, then the error if β can fall and −∞ if not.
    fn movable_errors(&self, i: usize) -> (f64, f64) {
        (self.errors[i] + self.barriers[i].0, self.errors[i] + self.barriers[i].1)
    }

    /// The lowest error that can rise and the highest that can fall. At the optimum they have crossed.
    fn extremes(&self, rows: &[usize]) -> (f64, f64) {
        rows.iter().map(|&i| self.movable_errors(i)).fold(
            (f64::INFINITY, f64::NEG_INFINITY),
            |(lowest, highest), (rise, fall)| {
                (if rise < lowest { rise } else { lowest }, if fall > highest { fall } else { highest })
            },
        )
    }

    fn violation(&self, rows: &[usize]) -> f64 {
        let (lowest, highest) = self.extremes(rows);
        highest - lowest
    }

    /// Optimises `rows` while the others stay fixed. Their errors are up to date before and after.
    fn descend(&mut self, rows: &[usize], tol: f64) {
        let mut panels = None;
        let mut block = Vec::new();
        let mut may_shrink = self.warm_start;
        while self.work < self.work_limit {
            let (lowest, highest) = self.extremes(rows);
            let violation = highest - lowest;
            if violation <= tol || !violation.is_finite() {
                return;
            }
            self.plan
                .progress
                .say(|| format!("SMO step {}, violation {violation:.1e}, goal {:e}", self.steps, self.plan.tol));
            self.work += 100.0 * rows.len() as f64;
            // A row on a bound, with an error beyond all those that it could pair with, has settled for now.
            let is_unsettled = |i: usize| (self.movable_errors(i).0 <= highest) | (self.movable_errors(i).1 >= lowest);
            let active = those(rows, is_unsettled);
            let steps = self.steps;
            if may_shrink
                && !self.plan.polished
                && (active.len() as f64) < SHRINK_AT * rows.len() as f64
                && rows.len() > 128
            {
                let settled = those(rows, |i| !is_unsettled(i));
                let before: Vec<f64> = active.iter().map(|&i| self.beta[i]).collect();
                self.descend(&active, tol.max(violation * SHRUNK_GOAL));
                self.catch_up(&settled, &mut None, &self.changes(&active, &before));
            } else if rows.len() <= BLOCK {
                self.solve_block(rows, tol, if self.plan.polished { 20_000 } else { STEPS_PER_ROW * rows.len() });
            } else {
                self.in_blocks = true;
                block = self.choose_block(&active, &block);
                let changes = self.solve_block(&block, tol.max(BLOCK_GOAL * violation), STEPS_PER_ROW * BLOCK);
                let errors: Vec<f64> = block.iter().map(|&i| self.errors[i]).collect();
                self.catch_up(rows, &mut panels, &changes);
                block.iter().zip(errors).for_each(|(&i, error)| self.errors[i] = error);
            }
            if self.steps == steps {
                // Rounding has left no step that helps.
                self.work = self.work.max(self.work_limit);
            }
            may_shrink = true;
        }
    }

    /// Runs SMO on `members` alone, and returns the changes in β.
    fn solve_block(&mut self, members: &[usize], tol: f64, most_steps: usize) -> Vec<(usize, f64)> {
        let problem = self.problem;
        let own_panels = (members.len() < problem.n()).then(|| problem.tiles.panels(members));
        let panels = own_panels.as_ref().unwrap_or_else(|| problem.panels());
        let mut block = Block::new(problem, members, panels, &self.beta, &self.errors);
        if problem.tiles.cost() > COSTLY {
            block.compute_all_rows(self.plan.polished);
        }
        let before = block.beta.clone();
        let steps = self.steps;
        Arch::new().dispatch(Steps { smo: self, block: &mut block, tol, most_steps });
        self.work += members.len() as f64
            * (STEP_COST * (self.steps - steps) as f64 + (block.rows_computed() * problem.tiles.cost()) as f64);
        for (k, &i) in members.iter().enumerate() {
            self.set(i, block.beta[k]);
            self.errors[i] = block.error(k);
        }
        self.changes(members, &before)
    }

    fn changes(&self, rows: &[usize], before: &[f64]) -> Vec<(usize, f64)> {
        rows.iter()
            .zip(before)
            .map(|(&i, before)| (i, self.beta[i] - before))
            .filter(|&(_, change)| change != 0.0)
            .collect()
    }

    /// Brings the errors of `rows` up to date with changes in β. `panels` keeps their packed form for next time.
    fn catch_up(&mut self, rows: &[usize], panels: &mut Option<Panels>, changes: &[(usize, f64)]) {
        let problem = self.problem;
        let (shifts, cost) = if problem.is_linear() {
            let w = problem.rows().combine(changes.iter().copied());
            (rows.iter().map(|&i| problem.rows().dot(i, &w)).collect(), 8)
        } else {
            let panels = if rows.len() == problem.n() {
                problem.panels()
            } else {
                panels.get_or_insert_with(|| problem.tiles.panels(rows))
            };
            (problem.tiles.sum(changes, panels), changes.len())
        };
        self.work += (rows.len() * cost * problem.tiles.cost()) as f64;
        rows.iter().zip(shifts).for_each(|(&i, shift): (_, f64)| self.errors[i] += shift);
    }

    /// Adds the present point to the path. `stepped` is the running block, and the step that it has just taken.
    fn note_iterate(&mut self, violation: f64, stepped: Option<(&Block, &step::Step)>) {
        if self.plan.record == Record::Nothing {
            return;
        }
        let model = (self.plan.record == Record::Multipliers).then(|| {
            let (problem, mut beta) = (self.problem, self.beta.clone());
            if let Some((block, step)) = stepped {
                block.members.iter().zip(&block.beta).for_each(|(&i, &value)| beta[i] = value);
                (beta[step.pair.0], beta[step.pair.1]) = step.beta_before;
            }
            let alpha = problem.signed(&beta);
            let b =
                intercept::intercept(problem.y, &support::sort(&alpha, problem.caps), &problem.outputs(&beta)).value;
            (alpha, b - dot(&problem.rows().combine(non_zero(&beta)), &problem.origin))
        });
        self.log.path.push(Iterate {
            number: self.steps,
            objective: self.objective,
            gap: violation.max(0.0),
            dual: None,
            model,
        });
    }
}

/// The inner loop, compiled once for each instruction set.
struct Steps<'a, 'b, 'c> {
    smo: &'a mut Smo<'b>,
    block: &'a mut Block<'c>,
    tol: f64,
    most_steps: usize,
}

impl WithSimd for Steps<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { smo, block, tol, most_steps } = self;
        let recording = smo.plan.record != Record::Nothing;
        for _ in 0..most_steps {
            let Some(step) = block.step(simd, tol) else { return };
            if recording && smo.log.wants_iterate(smo.steps) {
                smo.note_iterate(step.violation, Some((block, &step)));
            }
            smo.steps += 1;
            smo.objective += step.change;
            if recording {
                smo.log.push(Logged { number: smo.steps, step, objective: smo.objective });
            }
        }
    }
}
