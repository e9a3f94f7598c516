//! Hands the problem to Clarabel, and reads its result back in the textbook's terms.
//!
//! Clarabel solves: minimise ½ xᵀPx + qᵀx subject to Ax + s = b, with s in a cone. So Aα = b becomes
//! rows whose s must be 0, and Gα ≤ h becomes rows whose s must not be negative.

use super::problem::Problem;
use super::{Event, Iterate, Plan, Record, Run, Status};
use crate::math::Kernel;
use crate::math::points::{centre, dot, extent, largest_magnitude};
use clarabel::algebra::CscMatrix;
use clarabel::solver::{
    DefaultInfo, DefaultSettings, DefaultSolution, DefaultSolver, IPSolver, SolverStatus, SupportedConeT,
};
use rayon::prelude::*;
use std::sync::mpsc;

const MOST_ITERATIONS: u32 = 100;
/// Clarabel cuts its factorisation into this many parts on any machine, so the digits are the same.
const PARTS: u32 = 4;
/// Above this, a dense factorisation is slow enough to be worth saving.
const COSTLY_ROWS: usize = 300;

/// Which of three equivalent problems Clarabel is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// P as printed.
    Textbook,
    /// K less its row and column means, for a K that is nearly constant or not itself convex.
    Centred,
    /// w = Σ βᵢxᵢ as extra unknowns, so that P is never formed.
    Factored,
}

/// The fields of cvxopt's result, in the units of the printed problem.
#[derive(Debug, Clone)]
pub struct Report {
    pub form: Form,
    /// Clarabel's unknown is α / unit.
    pub unit: f64,
    pub status: Status,
    /// The multiplier of each row of Aα = b.
    pub y: Vec<f64>,
    pub gap: f64,
    pub primal_objective: f64,
    pub dual_objective: f64,
    pub primal_infeasibility: f64,
    pub dual_infeasibility: f64,
    pub primal_slack: f64,
    pub dual_slack: f64,
}

/// A unit that brings the larger multipliers near 1. Clarabel's tolerances are absolute below that.
pub fn first_unit(problem: &Problem) -> f64 {
    let (cap, pull) = (largest_magnitude(&problem.qp.upper), largest_magnitude(&problem.qp.q));
    // Multipliers grow until they have moved the outputs by about q, and the narrowest feature may have to do that.
    let spread = match problem.is_factored() {
        true => {
            let x = problem.rows().to_dense();
            x.moments(&x.all()).1.into_iter().filter(|&variance| variance > 0.0).fold(1e100, f64::min)
        }
        false => dot(&problem.sizes, &problem.sizes) / problem.m() as f64,
    };
    let is_set_by_caps = problem.totals.iter().any(|&total| total != 0.0) || (cap <= 1e3 && problem.is_factored());
    let guess = if is_set_by_caps { cap } else { cap.min(pull / spread.max(1e-100)) };
    if (1e-3..=1e3).contains(&guess) { 1.0 } else { round_unit(guess) }
}

/// Units to try after a run that failed. Its multipliers, even if wrong, may tell their size better than a guess.
pub fn other_units(problem: &Problem, failed: &Run) -> Vec<f64> {
    let cap = largest_magnitude(&problem.qp.upper);
    let seen =
        (failed.attempt().status != Status::DualInfeasible).then(|| largest_magnitude(&failed.raw_alpha).min(cap));
    seen.into_iter().chain([cap]).filter(|size| size.is_normal()).map(round_unit).collect()
}

fn round_unit(size: f64) -> f64 {
    10f64.powi(size.log10().round().clamp(-150.0, 150.0) as i32)
}

fn form(problem: &Problem) -> Form {
    if problem.is_factored() {
        return Form::Factored;
    }
    let (lowest, highest) = extent(problem.matrix().iter().copied());
    let nearly_constant = highest - lowest < 1e-2 * (highest + problem.tiles.shift).abs();
    let moved = problem.origin.iter().any(|&value| value != 0.0);
    if nearly_constant || moved || !problem.tiles.kernel.is_always_convex() { Form::Centred } else { Form::Textbook }
}

/// Returns Clarabel's own result, and its β with each multiplier that has settled put on its bound.
pub fn solve(problem: &Problem, unit: f64, plan: &Plan) -> Option<(Run, Vec<f64>)> {
    let input = Input::new(problem, unit);
    let (solution, mut path) = input.solve(MOST_ITERATIONS, plan)?;
    if plan.record == Record::Multipliers {
        // Clarabel shows its iterates to nobody, but stopping it after k steps gives iterate k.
        path.par_iter_mut().for_each(|iterate| {
            iterate.model = input.solve(iterate.number as u32, plan).map(|(solution, _)| input.model(&solution));
        });
    }
    let (raw_alpha, prices) = input.model(&solution);
    let report = super::Report::Clarabel(input.report(&solution, &raw_alpha, &prices));
    let run = Run { iterations: solution.iterations as usize, raw_alpha, report, path, attempts: Vec::new() };
    let settled = problem.signed(&settle(problem, &run.raw_alpha, &solution.z[input.equalities..]));
    Some((run, settled))
}

/// At the optimum, either a bound's slack or its multiplier z is 0. The smaller one is taken to be.
pub fn settle(problem: &Problem, alpha: &[f64], z: &[f64]) -> Vec<f64> {
    let (n, largest) = (problem.m(), largest_magnitude(alpha) / excess_scale(problem, z));
    let settled = |i: usize| {
        let (cap, at_zero) = (problem.qp.upper[i], z[i] * largest / alpha[i].max(0.0));
        let at_cap = z.get(n + i).map_or(0.0, |z| z * largest / (cap - alpha[i]).max(0.0));
        if !alpha[i].is_finite() || at_zero > at_cap.max(1.0) {
            0.0
        } else if at_cap > 1.0 {
            cap
        } else {
            alpha[i].clamp(0.0, cap)
        }
    };
    (0..n).map(settled).collect()
}

/// The size of an excess that clearly holds its multiplier on a bound.
fn excess_scale(problem: &Problem, z: &[f64]) -> f64 {
    if problem.is_homogeneous() { z.iter().sum::<f64>() / z.len() as f64 } else { problem.unit(&[]) }
}

struct Input<'a> {
    problem: &'a Problem<'a>,
    form: Form,
    unit: f64,
    p: CscMatrix,
    q: Vec<f64>,
    a: CscMatrix,
    b: Vec<f64>,
    equalities: usize,
    /// What centring took from each row of K.
    means: Vec<f64>,
}

/// A sparse matrix from its columns, each a list of (row, value) by rising row.
fn from_columns<C: Iterator<Item = (usize, f64)>>(height: usize, columns: impl Iterator<Item = C>) -> CscMatrix {
    let (mut starts, mut entries) = (vec![0], (Vec::new(), Vec::new()));
    for column in columns {
        entries.extend(column);
        starts.push(entries.0.len());
    }
    CscMatrix::new(height, starts.len() - 1, starts, entries.0, entries.1)
}

impl<'a> Input<'a> {
    /// With α = unit · x and the objective divided by the unit, P grows by the unit and h shrinks by it.
    fn new(problem: &'a Problem<'a>, unit: f64) -> Self {
        let (qp, m, form) = (problem.qp, problem.m(), form(problem));
        let extra = if form == Form::Factored { problem.rows().width() } else { 0 };
        let (mut q, mut means) = (qp.q.clone(), Vec::new());
        let p = if form == Form::Factored {
            from_columns(m + extra, (0..m + extra).map(|j| (j >= m).then_some((j, 1.0)).into_iter()))
        } else {
            let mut k = problem.matrix();
            if form == Form::Centred {
                means = centre(&mut k).as_slice().to_vec();
                // Where Σβ is not 0, part of what centring took from P lives on in q.
                for (j, q) in q.iter_mut().enumerate() {
                    *q += qp.sign[j] * problem.total() * means[qp.row_of[j]];
                }
            } else {
                k.add_scalar_mut(problem.tiles.shift);
            }
            let entry = &|i: usize, j: usize| unit * qp.sign[i] * qp.sign[j] * k[(qp.row_of[i], qp.row_of[j])];
            from_columns(m, (0..m).map(|j| (0..=j).map(move |i| (i, entry(i, j)))))
        };
        q.resize(m + extra, 0.0);
        let (balances, equalities) = (qp.balances.len(), qp.balances.len() + extra);
        let mut b: Vec<f64> = (0..balances).map(|row| qp.b(row) / unit).collect();
        b.resize(equalities, 0.0);
        b.extend((0..qp.limits()).map(|row| qp.h(row) / unit));
        let column = |j: usize| {
            if j >= m {
                return vec![(balances + j - m, -1.0)].into_iter();
            }
            let mut entries = vec![(problem.group[j], qp.a(problem.group[j], j))];
            let features = problem.rows().point(qp.row_of[j]).non_zero().take_while(|&(k, _)| k < extra);
            entries.extend(features.map(|(k, x)| (balances + k, unit.sqrt() * qp.sign[j] * x)));
            entries.extend((j..qp.limits()).step_by(m).map(|row| (equalities + row, qp.g(row, j))));
            entries.into_iter()
        };
        let a = from_columns(b.len(), (0..m + extra).map(column));
        Self { problem, form, unit, p, q, a, b, equalities, means }
    }

    fn overall_mean(&self) -> f64 {
        self.means.iter().sum::<f64>() / self.means.len().max(1) as f64
    }

    /// The way back for the objective: what the printed one exceeds Clarabel's by, in the printed units.
    fn objective_offset(&self) -> f64 {
        let shifted = if self.form == Form::Textbook { 0.0 } else { self.problem.square_offset() };
        0.5 * (shifted - self.overall_mean() * self.problem.total().powi(2))
    }

    fn solve(&self, max_iter: u32, plan: &Plan) -> Option<(DefaultSolution<f64>, Vec<Iterate>)> {
        let cones = [
            SupportedConeT::ZeroConeT(self.equalities),
            SupportedConeT::NonnegativeConeT(self.b.len() - self.equalities),
        ];
        // Presolve would drop the rows of a huge C, and z would no longer line up with G.
        let mut settings = DefaultSettings {
            verbose: false,
            max_iter,
            max_threads: PARTS,
            presolve_enable: false,
            ..Default::default()
        };
        if self.problem.qp.is_capped() {
            // With caps there is always a minimum, so any sign that there is none would be a false alarm.
            (settings.tol_infeas_abs, settings.tol_infeas_rel) = (0.0, 0.0);
        }
        if self.form != Form::Factored {
            // The polish supplies the last digits, at a fraction of what refining every step would cost.
            settings.iterative_refinement_enable = false;
            // An RBF matrix has the same diagonal all along, so there is nothing to even out.
            settings.equilibrate_enable = !matches!(self.problem.tiles.kernel, Kernel::Rbf { .. });
            if self.q.len() > COSTLY_ROWS {
                // Near enough for the polish to take over. Each further digit would cost another factorisation.
                (settings.tol_gap_rel, settings.tol_feas) = (1e-4, 1e-6);
            }
            settings.direct_solve_method = if self.q.len() < 150 { "qdldl" } else { "faer" }.into();
        }
        let mut solver = DefaultSolver::new(&self.p, &self.q, &self.a, &self.b, &cones, settings).ok()?;
        let (sender, path) = mpsc::channel();
        let (unit, offset, listener) = (self.unit, self.objective_offset(), plan.listener.clone());
        solver.set_termination_callback(move |info: &DefaultInfo<f64>| {
            listener.tell(Event::Clarabel { iteration: info.iterations as usize, gap: info.gap_rel });
            let iterate = Iterate {
                number: info.iterations as usize,
                objective: info.cost_primal * unit + offset,
                gap: info.gap_abs * unit,
                dual: Some((info.cost_dual * unit + offset, info.res_primal, info.res_dual)),
                model: None,
            };
            sender.send(iterate).is_err()
        });
        solver.solve();
        Some((solver.solution, path.try_iter().collect()))
    }

    /// α and the prices of the printed problem. Moving the origin, in feature space or the data's, changed only the prices.
    fn model(&self, solution: &DefaultSolution<f64>) -> (Vec<f64>, Vec<f64>) {
        let problem = self.problem;
        let alpha: Vec<f64> = solution.x[..problem.m()].iter().map(|x| x * self.unit).collect();
        let beta = problem.signed(&alpha);
        let centred = dot(&problem.by_row(&beta), &self.means) - self.overall_mean() * problem.total();
        let offset = if self.form == Form::Textbook { 0.0 } else { problem.offset(&beta) + centred };
        (alpha, (0..problem.totals.len()).map(|row| self.orientation(row) * solution.z[row] - offset).collect())
    }

    /// −1 for a row of A that is −sign, whose multiplier is then minus its price.
    fn orientation(&self, row: usize) -> f64 {
        if let super::Balance::Side { sign, .. } = self.problem.qp.balances[row] { sign } else { 1.0 }
    }

    fn report(&self, solution: &DefaultSolution<f64>, alpha: &[f64], prices: &[f64]) -> Report {
        let (problem, qp, m) = (self.problem, self.problem.qp, self.problem.m());
        let s: Vec<f64> = solution.s[self.equalities..].iter().map(|s| s * self.unit).collect();
        let z = &solution.z[self.equalities..];
        let h: Vec<f64> = (0..qp.limits()).map(|row| qp.h(row)).collect();
        let beta = problem.signed(alpha);
        let imbalances = problem.imbalances(&beta);
        let drift =
            if self.form == Form::Textbook { problem.tiles.shift * imbalances.iter().sum::<f64>() } else { 0.0 };
        let (offset, errors) = (problem.offset(&beta) + drift, problem.errors(&problem.outputs(&beta)));
        let length = |values: &[f64]| dot(values, values).sqrt();
        let off_bounds: Vec<f64> =
            (0..h.len()).map(|row| qp.g(row, row % m) * alpha[row % m] + s[row] - h[row]).collect();
        let off_stationary: Vec<f64> = (0..m)
            .map(|j| qp.sign[j] * (errors[j] + offset + prices[problem.group[j]]) - z[j] + z.get(m + j).unwrap_or(&0.0))
            .collect();
        let off_balance = length(&imbalances) / length(&problem.totals).max(1.0);
        Report {
            form: self.form,
            unit: self.unit,
            status: match solution.status {
                SolverStatus::Solved | SolverStatus::AlmostSolved => Status::Optimal,
                SolverStatus::DualInfeasible | SolverStatus::AlmostDualInfeasible => Status::DualInfeasible,
                _ => Status::Stopped,
            },
            y: prices.iter().enumerate().map(|(row, price)| self.orientation(row) * price).collect(),
            gap: dot(&s, z),
            primal_objective: solution.obj_val * self.unit + self.objective_offset(),
            dual_objective: solution.obj_val_dual * self.unit + self.objective_offset(),
            primal_infeasibility: off_balance.max(length(&off_bounds) / length(&h).max(1.0)),
            dual_infeasibility: length(&off_stationary) / length(&qp.q).max(1.0),
            primal_slack: extent(s).0,
            dual_slack: extent(z.iter().copied()).0,
        }
    }
}
