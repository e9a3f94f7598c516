//! SMO on a block of unknowns, with their errors and kernel values laid out for vector instructions.

use super::scan;
use super::step::{self, Extremes, Step};
use crate::math::panels::{Line, PANEL, Panels, flat, flat_mut};
use crate::qp::Problem;
use pulp::Simd;
use std::borrow::Cow;
use std::cell::OnceCell;

/// What it costs to pick one value out of a kept row, in multiplications.
const READING: usize = 40;

/// The multipliers being optimised while all others stay fixed.
pub struct Block<'a> {
    problem: &'a Problem<'a>,
    pub members: &'a [usize],
    /// The row of K for each member.
    places: Vec<usize>,
    /// The members are the rows of K, in order.
    is_whole: bool,
    panels: OnceCell<Panels>,
    pub beta: Vec<f64>,
    errors: Vec<Line>,
    /// For each group: the barriers to rising and to falling, which also hide the other groups.
    barriers: Vec<(Vec<Line>, Vec<Line>)>,
    /// The group whose turn it is.
    turn: usize,
    diagonal: Vec<Line>,
    /// Rows of K within the block, computed when first needed.
    rows: Vec<OnceCell<Cow<'a, [Line]>>>,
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
    flat_mut(&mut lines).iter_mut().zip(values).for_each(|(place, value)| *place = value);
    lines
}

#[inline(always)]
fn at(lines: &[Line], k: usize) -> f64 {
    lines[k / PANEL].0[k % PANEL]
}

#[inline(always)]
fn fetched<'a>(row: &'a OnceCell<Cow<[Line]>>) -> &'a [Line] {
    row.get().expect("the row was just fetched")
}

impl<'a> Block<'a> {
    /// `beta` and `errors` cover all the rows of the problem.
    pub fn new(problem: &'a Problem, members: &'a [usize], beta: &[f64], errors: &[f64]) -> Self {
        let (count, places) =
            (members.len().div_ceil(PANEL), members.iter().map(|&i| problem.qp.row_of[i]).collect::<Vec<_>>());
        let closed = (vec![Line([f64::INFINITY; PANEL]); count], vec![Line([f64::NEG_INFINITY; PANEL]); count]);
        let mut block = Self {
            problem,
            members,
            is_whole: places.iter().copied().eq(0..problem.rows().count()),
            places,
            panels: OnceCell::new(),
            beta: members.iter().map(|&i| beta[i]).collect(),
            errors: lines(members.iter().map(|&i| errors[i]), count, 0.0),
            barriers: vec![closed; problem.totals.len()],
            turn: 0,
            diagonal: lines(members.iter().map(|&i| problem.tiles.diagonal(problem.qp.row_of[i])), count, 0.0),
            rows: vec![OnceCell::new(); members.len()],
            least_eta: step::least_eta(members.iter().map(|&i| problem.sizes[i])),
            extremes: None,
        };
        for k in 0..members.len() {
            block.set(k, block.beta[k]);
        }
        block
    }

    fn panels(&self) -> &Panels {
        if self.is_whole {
            self.problem.panels()
        } else {
            self.panels.get_or_init(|| self.problem.tiles.panels(&self.places))
        }
    }

    /// Computes all the rows that are not kept, which is faster than one by one if most will be needed.
    pub fn compute_all_rows(&self) {
        let missing: Vec<usize> =
            (0..self.rows.len()).filter(|&k| self.problem.kept_row(self.places[k]).is_none()).collect();
        if !missing.is_empty() {
            let centres: Vec<usize> = missing.iter().map(|&k| self.places[k]).collect();
            for (k, row) in missing.into_iter().zip(self.problem.tiles.rows(&centres, self.panels())) {
                self.rows[k].get_or_init(|| row.into());
            }
        }
    }

    /// What its rows of K have cost, in multiplications.
    pub fn work(&self) -> usize {
        let cost = |k: usize| {
            if self.problem.kept_row(self.places[k]).is_some() { READING } else { self.problem.tiles.cost() }
        };
        (0..self.rows.len()).filter(|&k| self.rows[k].get().is_some()).map(|k| cost(k) * self.rows.len()).sum()
    }

    pub fn error(&self, k: usize) -> f64 {
        at(&self.errors, k)
    }

    #[inline(always)]
    fn fetch(&self, k: usize) {
        self.rows[k].get_or_init(|| self.new_row(self.places[k]));
    }

    fn new_row(&self, place: usize) -> Cow<'a, [Line]> {
        let problem = self.problem;
        let is_small = problem.rows().count() <= crate::qp::problem::FEW_ROWS;
        match if is_small { Some(problem.row(place)) } else { problem.kept_row(place) } {
            Some(row) if self.is_whole => row.into(),
            Some(row) => lines(self.places.iter().map(|&place| flat(row)[place]), self.errors.len(), 0.0).into(),
            None => problem.tiles.row(place, self.panels()).into(),
        }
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
        self.fetch(i);
        self.fetch(j);
        self.turn = if self.turn + 1 == self.barriers.len() { 0 } else { self.turn + 1 };
        let (rows, (rise, fall)) = ((fetched(&self.rows[i]), fetched(&self.rows[j])), &self.barriers[self.turn]);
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
        self.fetch(i);
        let (row_i, k_ii, fall) = (fetched(&self.rows[i]), at(&self.diagonal, i), &self.barriers[self.turn].1);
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
