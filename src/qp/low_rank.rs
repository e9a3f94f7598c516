//! A starting point for SMO when K = XXᵀ for an X with few columns: the linear kernel, or a polynomial
//! kernel on few features. There SMO's steps shrink as C grows, but Newton's do not.
//!
//! This is Mehrotra's interior-point method. Eliminating α from each Newton step leaves a system with one
//! unknown for each column and one for each price, so an iteration costs rows × columns².

use super::clarabel::settle;
use super::problem::Problem;
use super::{Attempt, Event, Method, Plan, Status};
use crate::math::features::FeatureMap;
use crate::math::points::{dot, largest_magnitude};
use crate::math::rows::Rows;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, Mat, MatMut, MatRef, Par};
use rayon::prelude::*;

const MOST_COLUMNS: usize = 2_000;
/// φ(X) is stored whole.
const MOST_MAPPED_CELLS: usize = 30_000_000;
const MOST_ITERATIONS: usize = 150;
const USUAL_ITERATIONS: f64 = 30.0;
/// The rows are summed in this many parts, on any number of threads.
const PARTS: usize = 8;

pub struct LowRank {
    map: Option<FeatureMap>,
    work: f64,
}

impl LowRank {
    pub fn of(problem: &Problem) -> Option<Self> {
        let (n, tiles) = (problem.m(), &problem.tiles);
        let map = FeatureMap::of(tiles.kernel, tiles.x.width(), MOST_COLUMNS.min(MOST_MAPPED_CELLS / n));
        let columns = if problem.is_linear() { tiles.x.width() } else { map.as_ref()?.width() };
        let filled = (tiles.x.is_sparse() && map.is_none()).then(|| tiles.x.filled());
        // A scattered multiplication costs about as much as twelve in a matrix product.
        let each_row = filled.map_or(0.6 * (columns * columns) as f64, |filled| 12.0 * filled * filled)
            + 40.0 * filled.unwrap_or(columns as f64);
        let work = USUAL_ITERATIONS * (n as f64 * (each_row + 600.0) + (columns as f64).powi(3) / 2.0);
        (problem.qp.is_capped() && columns <= MOST_COLUMNS.min(n)).then_some(Self { map, work })
    }

    /// About how many multiplications `estimate` takes.
    pub fn work(&self) -> f64 {
        self.work
    }

    /// A feasible β near the optimum.
    pub fn estimate(&self, problem: &Problem, plan: &Plan) -> (Vec<f64>, Attempt) {
        let mapped = self.map.as_ref().map(|map| Rows::owning(map.apply(&problem.rows().to_dense())));
        let rows = mapped.as_ref().unwrap_or(problem.rows());
        let mut point = Point::start(problem, rows);
        let mut iterations = 0;
        while iterations < MOST_ITERATIONS && point.improve().is_some() {
            iterations += 1;
            plan.listener.tell(Event::Estimate { iteration: iterations });
        }
        let attempt = Attempt { method: Method::Estimate, status: Status::of(point.has_converged()), iterations };
        let mut beta = problem.signed(&settle(problem, &point.alpha, &[point.surplus, point.slack].concat()));
        problem.rebalance(&mut beta);
        (beta, attempt)
    }
}

/// The optimality conditions are: w = Σβx, Σβ = total, excess = surplus − slack,
/// α·surplus = 0 and (C − α)·slack = 0. Each iteration asks the last two for a smaller value than before.
struct Point<'a> {
    problem: &'a Problem<'a>,
    rows: &'a Rows,
    alpha: Vec<f64>,
    /// C − α, kept apart so that it does not round to 0.
    room: Vec<f64>,
    surplus: Vec<f64>,
    slack: Vec<f64>,
    /// w, then the prices.
    model: Vec<f64>,
}

struct Direction {
    alpha: Vec<f64>,
    surplus: Vec<f64>,
    slack: Vec<f64>,
    model: Vec<f64>,
}

impl<'a> Point<'a> {
    fn start(problem: &'a Problem, rows: &'a Rows) -> Self {
        let half: Vec<f64> = problem.qp.upper.iter().map(|cap| cap / 2.0).collect();
        let ones = vec![if problem.is_homogeneous() { 1.0 } else { largest_magnitude(&problem.qp.q) }; problem.m()];
        Self {
            problem,
            rows,
            alpha: half.clone(),
            room: half,
            surplus: ones.clone(),
            slack: ones,
            model: vec![0.0; rows.width() + problem.totals.len()],
        }
    }

    fn gap(&self) -> f64 {
        dot(&self.alpha, &self.surplus) + dot(&self.room, &self.slack)
    }

    fn has_converged(&self) -> bool {
        self.gap() <= 1e-11 * self.alpha.iter().sum::<f64>() * self.problem.unit(&self.model[self.rows.width()..])
    }

    /// One predictor and corrector. `None` once converged, or when rounding allows no more.
    fn improve(&mut self) -> Option<()> {
        let (n, gap) = (self.alpha.len(), self.gap());
        if self.has_converged() {
            return None;
        }
        let ease: Vec<f64> =
            (0..n).map(|i| 1.0 / (self.surplus[i] / self.alpha[i] + self.slack[i] / self.room[i])).collect();
        let factor = factor(self.normal_matrix(&ease))?;
        let shortfall: Vec<f64> =
            self.margins(&self.model).iter().zip(&self.problem.qp.q).map(|(margin, q)| -q - margin).collect();

        let predictor = self.direction(&factor, &ease, &shortfall, &vec![(0.0, 0.0); n]);
        let length = self.longest_step(&predictor).min(1.0);
        let gap_after = |i: usize| {
            let step = length * predictor.alpha[i];
            (self.alpha[i] + step) * (self.surplus[i] + length * predictor.surplus[i])
                + (self.room[i] - step) * (self.slack[i] + length * predictor.slack[i])
        };
        let goal = ((0..n).map(gap_after).sum::<f64>() / gap).powi(3) * gap / (2 * n) as f64;
        let second_order = |i: usize| {
            (
                goal - length * predictor.alpha[i] * predictor.surplus[i],
                goal + length * predictor.alpha[i] * predictor.slack[i],
            )
        };
        let step = self.direction(&factor, &ease, &shortfall, &(0..n).map(second_order).collect::<Vec<_>>());

        let length = (0.995 * self.longest_step(&step)).min(1.0);
        if length < 1e-8 || !step.model.iter().all(|value| value.is_finite()) {
            return None;
        }
        let advance = |values: &mut [f64], changes: &[f64], by: f64| {
            values.iter_mut().zip(changes).for_each(|(v, c)| *v += by * c)
        };
        advance(&mut self.alpha, &step.alpha, length);
        advance(&mut self.room, &step.alpha, -length);
        advance(&mut self.surplus, &step.surplus, length);
        advance(&mut self.slack, &step.slack, length);
        advance(&mut self.model, &step.model, length);
        Some(())
    }

    /// sign · (w·x + price) for each unknown.
    fn margins(&self, model: &[f64]) -> Vec<f64> {
        let ((w, prices), qp) = (model.split_at(self.rows.width()), self.problem.qp);
        let outputs = self.rows.times(w);
        (0..qp.m()).map(|i| qp.sign[i] * (outputs[qp.row_of[i]] + prices[self.problem.group[i]])).collect()
    }

    /// Newton's step towards α·surplus = goals.0 and (C − α)·slack = goals.1.
    fn direction(&self, factor: &Mat<f64>, ease: &[f64], shortfall: &[f64], goals: &[(f64, f64)]) -> Direction {
        let (n, sign) = (self.alpha.len(), &self.problem.qp.sign);
        let pull: Vec<f64> =
            (0..n).map(|i| shortfall[i] + goals[i].0 / self.alpha[i] - goals[i].1 / self.room[i]).collect();
        let beta: Vec<f64> = (0..n).map(|i| sign[i] * (self.alpha[i] + ease[i] * pull[i])).collect();
        let mut model = self.rows.combine(self.problem.by_row(&beta).into_iter().enumerate());
        model.iter_mut().zip(&self.model).for_each(|(value, w)| *value -= w);
        model.extend(self.problem.imbalances(&beta));
        let unknowns = MatMut::from_column_major_slice_mut(&mut model, factor.nrows(), 1);
        llt::solve::solve_in_place(factor.as_ref(), unknowns, Par::Seq, MemStack::new(&mut []));
        let margins = self.margins(&model);
        let alpha: Vec<f64> = (0..n).map(|i| ease[i] * (pull[i] - margins[i])).collect();
        let surplus =
            (0..n).map(|i| (goals[i].0 - self.surplus[i] * alpha[i]) / self.alpha[i] - self.surplus[i]).collect();
        let slack = (0..n).map(|i| (goals[i].1 + self.slack[i] * alpha[i]) / self.room[i] - self.slack[i]).collect();
        Direction { alpha, surplus, slack, model }
    }

    /// How far the step can go before something that must stay positive reaches 0.
    fn longest_step(&self, step: &Direction) -> f64 {
        let fastest_fall = |values: &[f64], changes: &[f64], sign: f64| {
            values
                .iter()
                .zip(changes)
                .map(|(value, change)| -sign * change / value)
                .fold(0.0, |a, b| if b > a { b } else { a })
        };
        let bounds = fastest_fall(&self.alpha, &step.alpha, 1.0).max(fastest_fall(&self.room, &step.alpha, -1.0));
        1.0 / bounds.max(fastest_fall(&self.surplus, &step.surplus, 1.0)).max(fastest_fall(
            &self.slack,
            &step.slack,
            1.0,
        ))
    }

    /// The lower triangle of I + Σ easeᵢ · x̃ᵢx̃ᵢᵀ, where x̃ is x with a 1 added for its price, and I leaves those out.
    fn normal_matrix(&self, ease: &[f64]) -> Mat<f64> {
        let parts = if self.rows.is_sparse() { 2 } else { PARTS };
        let length = ease.len().div_ceil(parts);
        let parts: Vec<Mat<f64>> =
            ease.par_chunks(length).enumerate().map(|(k, ease)| self.outer_products(k * length, ease)).collect();
        let mut sum = parts
            .into_iter()
            .reduce(|mut sum, part| {
                sum += part;
                sum
            })
            .expect("there are rows");
        for k in 0..self.rows.width() {
            sum[(k, k)] += 1.0;
        }
        sum
    }

    fn outer_products(&self, first: usize, ease: &[f64]) -> Mat<f64> {
        let size = self.model.len();
        let (mut sum, row_of) = (Mat::zeros(size, size), &self.problem.qp.row_of);
        let own_price = |i: usize| self.rows.width() + self.problem.group[i];
        if self.rows.is_sparse() {
            for (i, &ease) in (first..).zip(ease) {
                let row = self.rows.point(row_of[i]);
                for (at, (k, x)) in row.entries().enumerate() {
                    let column = sum.col_as_slice_mut(k);
                    let rest = crate::math::Point {
                        values: &row.values[at..],
                        features: row.features.map(|all| &all[at..]),
                        ..row
                    };
                    rest.add_to(column, ease * x);
                    column[own_price(i)] += ease * x;
                }
                sum[(own_price(i), own_price(i))] += ease;
            }
            return sum;
        }
        let mut scaled = Vec::new();
        for (start, ease) in (first..).step_by(256).zip(ease.chunks(256)) {
            scaled.clear();
            for (i, root) in (start..).zip(ease.iter().map(|ease| ease.sqrt())) {
                scaled.extend(self.rows.point(row_of[i]).values.iter().map(|x| root * x));
                scaled.extend((self.rows.width()..size).map(|k| if k == own_price(i) { root } else { 0.0 }));
            }
            let (x, whole) = (MatRef::from_column_major_slice(&scaled, size, ease.len()), BlockStructure::Rectangular);
            triangular::matmul(
                sum.as_mut(),
                BlockStructure::TriangularLower,
                Accum::Add,
                x,
                whole,
                x.transpose(),
                whole,
                1.0,
                Par::Seq,
            );
        }
        sum
    }
}

fn factor(mut matrix: Mat<f64>) -> Option<Mat<f64>> {
    // Columns that depend on each other, as one-hot ones do, would otherwise round to a negative pivot.
    (0..matrix.nrows()).for_each(|k| matrix[(k, k)] *= 1.0 + 1e-14);
    let mut scratch =
        MemBuffer::new(llt::factor::cholesky_in_place_scratch::<f64>(matrix.nrows(), Par::Seq, Default::default()));
    llt::factor::cholesky_in_place(
        matrix.as_mut(),
        Default::default(),
        Par::Seq,
        MemStack::new(&mut scratch),
        Default::default(),
    )
    .ok()?;
    Some(matrix)
}
