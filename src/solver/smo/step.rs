//! One step of sequential minimal optimisation. The step that `--iterations` shows on three points is
//! the one that runs inside each block of a large problem.
//!
//! With Eᵢ = (Kβ)ᵢ − yᵢ, moving δ from βⱼ to βᵢ keeps Σβ = 0 and changes the objective by
//! δ(Eᵢ − Eⱼ) + ½δ²η, where η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. So the best δ is (Eⱼ − Eᵢ)/η, cut short at the bounds.
//! The pair is chosen as in LIBSVM: i has the lowest E, and j then gives the largest fall.

use super::scan::{self, Extremes};
use crate::kernel::tiles::{Line, PANEL, Panels};
use crate::solver::problem::Problem;
use pulp::Simd;

/// What one step did. Pairs are (for i, for j).
#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// Positions among the training rows.
    pub pair: (usize, usize),
    pub errors: (f64, f64),
    pub eta: f64,
    pub beta_before: (f64, f64),
    pub beta_after: (f64, f64),
    /// The largest violation before the step.
    pub violation: f64,
    /// The change in the objective, which is negative.
    pub change: f64,
}

/// The multipliers being optimised while all others stay fixed.
pub struct Block<'a> {
    problem: &'a Problem<'a>,
    pub members: &'a [usize],
    panels: &'a Panels,
    pub beta: Vec<f64>,
    errors: Vec<Line>,
    rise_barrier: Vec<Line>,
    fall_barrier: Vec<Line>,
    diagonal: Vec<Line>,
    /// Rows of K within the block, computed when first needed.
    rows: Vec<Line>,
    row_starts: Vec<Option<usize>>,
    least_eta: f64,
    extremes: Option<Extremes>,
}

/// Added to a row's error, the first hides it from a search for the lowest unless β can rise, and the
/// second from a search for the highest unless β can fall.
#[inline(always)]
pub fn barriers(beta: f64, (low, high): (f64, f64)) -> (f64, f64) {
    (if beta < high { 0.0 } else { f64::INFINITY }, if beta > low { 0.0 } else { f64::NEG_INFINITY })
}

fn lines(values: impl Iterator<Item = f64>, count: usize, padding: f64) -> Vec<Line> {
    let mut lines = vec![Line([padding; PANEL]); count];
    values.enumerate().for_each(|(k, value)| lines[k / PANEL].0[k % PANEL] = value);
    lines
}

#[inline(always)]
fn at(lines: &[Line], k: usize) -> f64 {
    lines[k / PANEL].0[k % PANEL]
}

impl<'a> Block<'a> {
    /// `beta` and `errors` cover all the rows of the problem; `panels` holds the members.
    pub fn new(problem: &'a Problem, members: &'a [usize], panels: &'a Panels, beta: &[f64], errors: &[f64]) -> Self {
        let count = panels.lines();
        let mean_size = members.iter().map(|&i| problem.sizes[i]).sum::<f64>() / members.len() as f64;
        let mut block = Self {
            problem,
            members,
            panels,
            beta: members.iter().map(|&i| beta[i]).collect(),
            errors: lines(members.iter().map(|&i| errors[i]), count, 0.0),
            rise_barrier: vec![Line([f64::INFINITY; PANEL]); count],
            fall_barrier: vec![Line([f64::NEG_INFINITY; PANEL]); count],
            diagonal: lines(members.iter().map(|&i| problem.tiles.diagonal(i)), count, 0.0),
            rows: Vec::with_capacity(members.len() * count),
            row_starts: vec![None; members.len()],
            least_eta: (1e-14 * mean_size * mean_size).max(1e-150),
            extremes: None,
        };
        (0..members.len()).for_each(|k| block.set(k, block.beta[k]));
        block
    }

    /// Computes all rows at once, which is faster than one by one if most will be needed.
    pub fn compute_all_rows(&mut self, is_polished: bool) {
        let problem = self.problem;
        self.rows = match is_polished {
            // The polish will need the whole matrix anyway.
            true => problem
                .matrix()
                .chunks(problem.n())
                .flat_map(|row| lines(row.iter().copied(), self.panels.lines(), 0.0))
                .collect(),
            false => problem.tiles.rows(self.members, self.panels),
        };
        self.row_starts = (0..self.members.len()).map(|k| Some(k * self.panels.lines())).collect();
    }

    pub fn rows_computed(&self) -> usize {
        self.rows.len() / self.panels.lines()
    }

    pub fn error(&self, k: usize) -> f64 {
        at(&self.errors, k)
    }

    fn row(&mut self, k: usize) -> std::ops::Range<usize> {
        let start = *self.row_starts[k].get_or_insert_with(|| {
            self.problem.tiles.push_row(self.members[k], self.panels, &mut self.rows);
            self.rows.len() - self.panels.lines()
        });
        start..start + self.panels.lines()
    }

    #[inline(always)]
    fn set(&mut self, k: usize, beta: f64) {
        self.beta[k] = beta;
        (self.rise_barrier[k / PANEL].0[k % PANEL], self.fall_barrier[k / PANEL].0[k % PANEL]) =
            barriers(beta, self.problem.range(self.members[k]));
    }

    /// Adds δ·(row i − row j) to the errors, and finds their extremes on the way.
    #[inline(always)]
    fn update_errors<S: Simd>(&mut self, simd: S, delta: f64, i: usize, j: usize) -> Extremes {
        let (row_i, row_j) = (self.row(i), self.row(j));
        let (rows, barriers) =
            ((&self.rows[row_i], &self.rows[row_j]), (&self.rise_barrier[..], &self.fall_barrier[..]));
        *self.extremes.insert(scan::update(simd, &mut self.errors, delta, rows, barriers))
    }

    /// Takes the best step, unless no pair violates the optimality conditions by more than `tol`.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, tol: f64) -> Option<Step> {
        let Extremes { lowest, lowest_at: i, highest } = match self.extremes {
            Some(extremes) => extremes,
            None => self.update_errors(simd, 0.0, 0, 0),
        };
        let violation = highest - lowest;
        if violation <= tol || !violation.is_finite() {
            return None;
        }
        let row_i = self.row(i);
        let (row_i, k_ii) = (&self.rows[row_i], at(&self.diagonal, i));
        let j = scan::best_partner(
            simd,
            (&self.errors, lowest),
            &self.fall_barrier,
            (&self.diagonal, k_ii),
            row_i,
            self.least_eta,
        )?;

        let errors = (lowest, self.error(j));
        let eta = k_ii + at(&self.diagonal, j) - 2.0 * at(row_i, j);
        let pair = (self.members[i], self.members[j]);
        let (ceiling, floor) = (self.problem.range(pair.0).1, self.problem.range(pair.1).0);
        let before = (self.beta[i], self.beta[j]);
        let rooms = (ceiling - before.0, before.1 - floor);
        let delta = ((errors.1 - errors.0) / eta.max(self.least_eta)).min(rooms.0).min(rooms.1);
        let after = (
            if delta == rooms.0 { ceiling } else { (before.0 + delta).min(ceiling) },
            if delta == rooms.1 { floor } else { (before.1 - delta).max(floor) },
        );
        self.set(i, after.0);
        self.set(j, after.1);
        self.update_errors(simd, delta, i, j);
        let change = delta * (errors.0 - errors.1 + 0.5 * delta * eta);
        Some(Step { pair, errors, eta, beta_before: before, beta_after: after, violation, change })
    }
}
