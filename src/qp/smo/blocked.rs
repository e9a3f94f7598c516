//! SMO for many rows. It goes in rounds: take the rows that most violate the optimality conditions, run SMO on that
//! block alone, then update everyone's errors in kernel tiles. Rows that have settled on a bound are set aside
//! (*shrinking*) and caught up later.

use super::block::{Block, barriers};
use super::choose::those;
use super::log::Log;
use super::pace::Pace;
use super::step::{self, Extremes};
use crate::math::panels::Panels;
use crate::qp::certificate::{Evaluated, VANISHING, mass};
use crate::qp::problem::FEW_ROWS;
use crate::qp::{Event, Plan, Problem, Run};
use pulp::{Arch, Simd, WithSimd};

/// Rows optimised together. Their kernel values take 8 MB at most.
pub(super) const BLOCK: usize = 1_024;
/// The share of its work that a run may spend on an objective that is already lost in rounding.
const PATIENCE: f64 = 0.02;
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

pub struct Blocked<'a> {
    pub(super) problem: &'a Problem<'a>,
    plan: &'a Plan,
    beta: Vec<f64>,
    /// Out of date for rows that are set aside.
    errors: Vec<f64>,
    pub(super) barriers: Vec<(f64, f64)>,
    work: f64,
    work_limit: f64,
    has_head_start: bool,
    pace: Pace,
    log: Log<'a>,
}

/// The rows of some unknowns, packed for the kernel tiles. Unknowns that share a row share its place.
struct Packed {
    panels: Panels,
    places: Vec<usize>,
}

impl Packed {
    fn of(problem: &Problem, unknowns: &[usize]) -> Self {
        let (mut rows, mut place_of) = (Vec::new(), vec![None; problem.rows().count()]);
        let mut place = |row: usize| {
            *place_of[row].get_or_insert_with(|| {
                rows.push(row);
                rows.len() - 1
            })
        };
        let places = unknowns.iter().map(|&i| place(problem.qp.row_of[i])).collect();
        Self { panels: problem.tiles.panels(&rows), places }
    }
}

impl<'a> Blocked<'a> {
    /// `start` is a β to begin from, in place of the problem's own.
    pub fn new(problem: &'a Problem, plan: &'a Plan, start: Option<Vec<f64>>) -> Self {
        let has_head_start = start.is_some();
        let beta = start.unwrap_or_else(|| problem.signed(&problem.qp.start));
        let outputs = problem.outputs(&beta);
        Self {
            problem,
            plan,
            errors: problem.errors(&outputs),
            barriers: (0..problem.m()).map(|i| barriers(beta[i], problem.range(i))).collect(),
            work: 0.0,
            work_limit: 0.0,
            has_head_start,
            pace: Pace::new(problem, plan),
            log: Log::new(problem, plan, &beta, &outputs),
            beta,
        }
    }

    /// Runs until converged, or until `work` multiplications are spent.
    pub fn run(&mut self, work: f64) -> Evaluated {
        self.converge(work).unwrap_or_else(|| self.evaluate())
    }

    /// The same, but `None` unless it converged.
    pub fn converge(&mut self, work: f64) -> Option<Evaluated> {
        self.work_limit = work;
        let all: Vec<usize> = (0..self.problem.m()).collect();
        let mut evaluations = 0;
        while evaluations < 5 {
            let (violation, goal) = self.progress(&all);
            if violation <= goal {
                // Running sums gather rounding, so only errors computed afresh can end the run.
                let evaluated = self.evaluate();
                let (violation, goal) = self.progress(&all);
                if violation <= goal {
                    return Some(evaluated);
                }
                evaluations += 1;
            } else if self.work >= work || !violation.is_finite() || self.has_vanished(work) {
                break;
            } else if self.problem.is_homogeneous() {
                // The goal moves with the answer, so it is looked at again on the way.
                self.work_limit = work.min(self.work + PATIENCE * work);
                self.descend(&all, goal.max(violation / 100.0));
            } else {
                self.descend(&all, goal);
            }
        }
        None
    }

    pub fn finish(self) -> Run {
        let progress = self.progress(&(0..self.problem.m()).collect::<Vec<_>>());
        self.log.finish(&self.beta, progress)
    }

    /// Where q is 0 the objective may be heading for 0, and then no goal is ever met.
    fn has_vanished(&self, work_limit: f64) -> bool {
        let least = if self.work < PATIENCE * work_limit { 1e-13 } else { VANISHING / 4.0 };
        self.problem.is_homogeneous() && self.log.objective.abs() <= least * mass(self.problem, &self.beta).powi(2)
    }

    fn evaluate(&mut self) -> Evaluated {
        let evaluated = Evaluated::new(self.problem, self.beta.clone(), None);
        self.errors = self.problem.errors(evaluated.outputs());
        self.log.objective = self.problem.objective(&self.beta, evaluated.outputs());
        evaluated
    }

    /// The error if β can rise and +∞ if not, then the error if β can fall and −∞ if not.
    pub(super) fn movable_errors(&self, i: usize) -> (f64, f64) {
        (self.errors[i] + self.barriers[i].0, self.errors[i] + self.barriers[i].1)
    }

    /// For each group.
    fn extremes(&self, rows: &[usize]) -> Vec<Extremes> {
        let of_group = |group: usize| {
            let mut found = Extremes::NONE;
            for &i in rows.iter().filter(|&&i| self.problem.group[i] == group) {
                let (rise, fall) = self.movable_errors(i);
                found.lowest = if rise < found.lowest { rise } else { found.lowest };
                found.highest = if fall > found.highest { fall } else { found.highest };
            }
            found
        };
        (0..self.problem.totals.len()).map(of_group).collect()
    }

    fn progress(&self, rows: &[usize]) -> (f64, f64) {
        step::progress(self.problem, self.plan.tol, &self.extremes(rows))
    }

    /// Optimises `rows` while the others stay fixed. Their errors are up to date before and after.
    fn descend(&mut self, rows: &[usize], tol: f64) {
        let (mut packed, mut block) = (None, Vec::new());
        let mut may_shrink = self.has_head_start || self.log.count > 0;
        while self.work < self.work_limit {
            let groups = self.extremes(rows);
            let (violation, goal) = step::progress(self.problem, self.plan.tol, &groups);
            if violation <= tol || !violation.is_finite() {
                return;
            }
            self.plan.listener.tell(Event::Smo { step: self.log.count, violation, goal });
            self.work += 100.0 * rows.len() as f64;
            if self.pace.is_hopeless(self.work, self.log.count, violation * self.plan.tol / goal) {
                self.work = f64::INFINITY;
                return;
            }
            // A row on a bound, with an error beyond all those that it could pair with, has settled for now.
            let is_unsettled = |i: usize| {
                let ((rise, fall), others) = (self.movable_errors(i), &groups[self.problem.group[i]]);
                (rise <= others.highest) | (fall >= others.lowest)
            };
            let (active, steps) = (those(rows, is_unsettled), self.log.count);
            let is_worth_shrinking = (active.len() as f64) < SHRINK_AT * rows.len() as f64 && rows.len() > 128;
            if may_shrink && is_worth_shrinking && (!self.plan.polished || rows.len() > BLOCK) {
                let settled = those(rows, |i| !is_unsettled(i));
                let before: Vec<f64> = active.iter().map(|&i| self.beta[i]).collect();
                self.descend(&active, tol.max(violation * SHRUNK_GOAL));
                self.catch_up(&settled, &mut None, &self.changes(&active, &before));
            } else if rows.len() <= BLOCK {
                self.solve_block(rows, tol, if self.plan.polished { 20_000 } else { STEPS_PER_ROW * rows.len() });
            } else {
                self.log.in_blocks = true;
                block = self.choose_block(&active, &block);
                let changes = self.solve_block(&block, tol.max(BLOCK_GOAL * violation), STEPS_PER_ROW * BLOCK);
                let errors: Vec<f64> = block.iter().map(|&i| self.errors[i]).collect();
                self.catch_up(rows, &mut packed, &changes);
                for (&i, error) in block.iter().zip(errors) {
                    self.errors[i] = error;
                }
            }
            if self.log.count == steps {
                // Rounding has left no step that helps.
                self.work = self.work.max(self.work_limit);
            }
            may_shrink = true;
        }
    }

    /// Runs SMO on `members` alone, and returns the changes in β.
    fn solve_block(&mut self, members: &[usize], tol: f64, most_steps: usize) -> Vec<(usize, f64)> {
        let problem = self.problem;
        let mut block = Block::new(problem, members, &self.beta, &self.errors);
        if problem.tiles.cost() > COSTLY {
            if problem.rows().count() <= FEW_ROWS {
                self.work += problem.prepare(members.iter().map(|&i| problem.qp.row_of[i]));
            }
            block.compute_all_rows();
        }
        let (before, steps) = (block.beta.clone(), self.log.count);
        Arch::new().dispatch(Steps { log: &mut self.log, beta: &self.beta, block: &mut block, tol, most_steps });
        self.work += STEP_COST * (members.len() * (self.log.count - steps)) as f64 + block.work() as f64;
        for (k, &i) in members.iter().enumerate() {
            self.beta[i] = block.beta[k];
            self.barriers[i] = barriers(block.beta[k], problem.range(i));
            self.errors[i] = block.error(k);
        }
        self.changes(members, &before)
    }

    /// (row of K, change in its weight) for each of these unknowns that has moved.
    fn changes(&self, unknowns: &[usize], before: &[f64]) -> Vec<(usize, f64)> {
        let changes =
            unknowns.iter().zip(before).map(|(&i, before)| (self.problem.qp.row_of[i], self.beta[i] - before));
        changes.filter(|&(_, change)| change != 0.0).collect()
    }

    /// Brings the errors of `unknowns` up to date with changes in β. `packed` keeps their packed form for next time.
    fn catch_up(&mut self, unknowns: &[usize], packed: &mut Option<Packed>, changes: &[(usize, f64)]) {
        let (problem, row_of) = (self.problem, &self.problem.qp.row_of);
        if problem.is_linear() {
            let w = problem.rows().combine(changes.iter().copied());
            for &i in unknowns {
                self.errors[i] += problem.rows().dot(row_of[i], &w);
            }
            self.work += (unknowns.len() * 8 * problem.tiles.cost()) as f64;
            return;
        }
        if unknowns.len() == problem.m() || problem.keeps_rows() {
            // Where most of the first block has moved, most rows will. In order, half of K is copied from the other half.
            let is_first = self.log.count <= STEPS_PER_ROW * BLOCK && !self.has_head_start;
            if is_first && 5 * changes.len() > 4 * BLOCK && problem.tiles.cost() > COSTLY {
                self.work += problem.prepare(0..problem.rows().count());
            }
            let (shifts, work) = problem.sum(changes);
            self.work += work;
            for &i in unknowns {
                self.errors[i] += shifts[row_of[i]];
            }
            return;
        }
        let Packed { panels, places } = packed.get_or_insert_with(|| Packed::of(problem, unknowns));
        let shifts = problem.tiles.sum(changes, panels);
        self.work += shifts.len() as f64 * (changes.len() * problem.tiles.cost()) as f64;
        for (&i, &place) in unknowns.iter().zip(&*places) {
            self.errors[i] += shifts[place];
        }
    }
}

/// The inner loop, compiled once for each instruction set.
struct Steps<'a, 'b, 'c> {
    log: &'a mut Log<'b>,
    /// As it was when the block began.
    beta: &'a [f64],
    block: &'a mut Block<'c>,
    tol: f64,
    most_steps: usize,
}

impl WithSimd for Steps<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { log, beta, block, tol, most_steps } = self;
        for _ in 0..most_steps {
            let Some((step, violation)) = block.step(simd, tol) else { return };
            log.note(step, violation, || {
                let mut before = beta.to_vec();
                for (&i, &value) in block.members.iter().zip(&block.beta) {
                    before[i] = value;
                }
                (before[step.pair.0], before[step.pair.1]) = step.beta_before;
                before
            });
        }
    }
}
