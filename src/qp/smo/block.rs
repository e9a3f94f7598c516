//! SMO on a block of unknowns, with their errors and kernel values laid out for vector instructions.

use super::scan;
use super::step::{self, Extremes, Step};
use crate::math::tiles::{Line, PANEL, Panels};
use crate::qp::Problem;
use pulp::Simd;

/// The multipliers being optimised while all others stay fixed.
pub struct Block<'a> {
    problem: &'a Problem<'a>,
    pub members: &'a [usize],
    panels: &'a Panels,
    pub beta: Vec<f64>,
    errors: Vec<Line>,
    /// For each group: the barriers to rising and to falling, which also hide the other groups.
    barriers: Vec<(Vec<Line>, Vec<Line>)>,
    /// The group whose turn it is.
    turn: usize,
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
        let closed = (vec![Line([f64::INFINITY; PANEL]); count], vec![Line([f64::NEG_INFINITY; PANEL]); count]);
        let mut block = Self {
            problem,
            members,
            panels,
            beta: members.iter().map(|&i| beta[i]).collect(),
            errors: lines(members.iter().map(|&i| errors[i]), count, 0.0),
            barriers: vec![closed; problem.totals.len()],
            turn: 0,
            diagonal: lines(members.iter().map(|&i| problem.tiles.diagonal(problem.qp.row_of[i])), count, 0.0),
            rows: Vec::with_capacity(members.len() * count),
            row_starts: vec![None; members.len()],
            least_eta: step::least_eta(members.iter().map(|&i| problem.sizes[i])),
            extremes: None,
        };
        for k in 0..members.len() {
            block.set(k, block.beta[k]);
        }
        block
    }

    /// Computes all rows at once, which is faster than one by one if most will be needed.
    pub fn compute_all_rows(&mut self, is_polished: bool) {
        let (problem, members) = (self.problem, self.members);
        let whole_row = |&i: &usize| lines(members.iter().map(|&j| problem.entry(j, i)), self.panels.lines(), 0.0);
        self.rows = match is_polished {
            // The polish will need the whole matrix anyway.
            true => members.iter().flat_map(whole_row).collect(),
            false => {
                problem.tiles.rows(&members.iter().map(|&i| problem.qp.row_of[i]).collect::<Vec<_>>(), self.panels)
            }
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
            self.problem.tiles.push_row(self.problem.qp.row_of[self.members[k]], self.panels, &mut self.rows);
            self.rows.len() - self.panels.lines()
        });
        start..start + self.panels.lines()
    }

    #[inline(always)]
    fn set(&mut self, k: usize, beta: f64) {
        self.beta[k] = beta;
        let (rise, fall) = &mut self.barriers[self.problem.group[self.members[k]]];
        (rise[k / PANEL].0[k % PANEL], fall[k / PANEL].0[k % PANEL]) =
            barriers(beta, self.problem.range(self.members[k]));
    }

    /// Adds δ·(row i − row j) to the errors, passes the turn on, and finds that group's extremes on the way.
    #[inline(always)]
    fn update_errors<S: Simd>(&mut self, simd: S, delta: f64, i: usize, j: usize) -> Extremes {
        let (row_i, row_j) = (self.row(i), self.row(j));
        self.turn = if self.turn + 1 == self.barriers.len() { 0 } else { self.turn + 1 };
        let (rows, (rise, fall)) = ((&self.rows[row_i], &self.rows[row_j]), &self.barriers[self.turn]);
        *self.extremes.insert(scan::update(simd, &mut self.errors, delta, rows, (rise, fall)))
    }

    /// The best step and the violation before it, unless no pair violates its conditions by more than `tol`.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, tol: f64) -> Option<(Step, f64)> {
        let is_worth_a_step = |extremes: &Extremes| extremes.violation() > tol && extremes.violation().is_finite();
        let mut extremes = self.extremes.filter(is_worth_a_step);
        for _ in 0..self.barriers.len() {
            if extremes.is_none() {
                extremes = Some(self.update_errors(simd, 0.0, 0, 0)).filter(is_worth_a_step);
            }
        }
        let extremes @ Extremes { lowest, lowest_at: i, .. } = extremes?;
        let row_i = self.row(i);
        let (row_i, k_ii, fall) = (&self.rows[row_i], at(&self.diagonal, i), &self.barriers[self.turn].1);
        let j = scan::best_partner(simd, (&self.errors, lowest), fall, (&self.diagonal, k_ii), row_i, self.least_eta)?;

        let eta = k_ii + at(&self.diagonal, j) - 2.0 * at(row_i, j);
        let (pair, beta) = ((self.members[i], self.members[j]), (self.beta[i], self.beta[j]));
        let step = Step::new(self.problem, pair, beta, (lowest, self.error(j)), eta, self.least_eta);
        self.set(i, step.beta_after.0);
        self.set(j, step.beta_after.1);
        self.update_errors(simd, step.delta, i, j);
        Some((step, extremes.violation()))
    }
}
