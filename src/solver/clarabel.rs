//! Hands the problem to Clarabel, and reads its result back in the textbook's terms.
//!
//! Clarabel solves: minimise ½ xᵀPx + qᵀx subject to Ax + s = b, with s in a cone. So Aα = b becomes a
//! row whose s must be 0, and Gα ≤ h becomes rows whose s must not be negative.

use super::problem::{Problem, centre, non_zero};
use super::{Iterate, Plan, Record, Run};
use crate::kernel::Kernel;
use crate::points::{dot, extent, largest_magnitude};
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
    /// w = Σ αᵢyᵢxᵢ as extra unknowns, so that P is never formed.
    Factored,
}

/// The fields of cvxopt's result, in the units of the printed problem.
#[derive(Debug, Clone)]
pub struct Report {
    pub form: Form,
    /// Clarabel's unknown is α / unit.
    pub unit: f64,
    pub status: SolverStatus,
    /// The multiplier of yᵀα = 0, which is the intercept.
    pub y: f64,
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
    let spread = dot(&problem.sizes, &problem.sizes) / problem.n() as f64;
    let cap = largest_magnitude(problem.caps);
    let guess = if cap <= 1e3 && form(problem) == Form::Factored { cap } else { cap.min(1.0 / spread.max(1e-100)) };
    if (1e-3..=1e3).contains(&guess) { 1.0 } else { round_unit(guess) }
}

pub fn round_unit(size: f64) -> f64 {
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
    let (raw_alpha, intercept) = input.model(&solution);
    let report = super::Report::Clarabel(input.report(&solution, &raw_alpha, intercept));
    let run = Run { iterations: solution.iterations as usize, raw_alpha, report, path, rescued: false };
    let settled = problem.signed(&settle(problem, &run.raw_alpha, &solution.z[input.equalities..]));
    Some((run, settled))
}

/// At the optimum, either a bound's slack or its multiplier z is 0. The smaller one is taken to be.
pub fn settle(problem: &Problem, alpha: &[f64], z: &[f64]) -> Vec<f64> {
    let (n, largest) = (problem.n(), largest_magnitude(alpha));
    let settled = |i: usize| {
        let (cap, at_zero) = (problem.caps[i], z[i] * largest / alpha[i].max(0.0));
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
        let (n, y, form) = (problem.n(), problem.y, form(problem));
        let extra = if form == Form::Factored { problem.tiles.x.width() } else { 0 };
        let mut means = Vec::new();
        let p = if form == Form::Factored {
            from_columns(n + extra, (0..n + extra).map(|j| (j >= n).then_some((j, 1.0)).into_iter()))
        } else {
            let mut k = problem.matrix().to_vec();
            match form {
                Form::Centred => means = centre(&mut k, n),
                _ => k.iter_mut().for_each(|entry| *entry += problem.tiles.shift),
            }
            let k = &k;
            from_columns(n, (0..n).map(|j| (0..=j).map(move |i| (i, unit * y[i] * y[j] * k[j * n + i]))))
        };
        let equalities = 1 + extra;
        let mut b = vec![0.0; equalities + n];
        b.extend(problem.caps.iter().filter(|cap| cap.is_finite()).map(|cap| cap / unit));
        let column = |j: usize| {
            if j >= n {
                return vec![(1 + j - n, -1.0)].into_iter();
            }
            let mut entries = vec![(0, y[j])];
            entries.extend(non_zero(&problem.tiles.x.row(j)[..extra]).map(|(k, x)| (1 + k, unit.sqrt() * y[j] * x)));
            entries.push((equalities + j, -1.0));
            entries.extend((!problem.is_hard()).then_some((equalities + n + j, 1.0)));
            entries.into_iter()
        };
        let a = from_columns(b.len(), (0..n + extra).map(column));
        let q = [vec![-1.0; n], vec![0.0; extra]].concat();
        Self { problem, form, unit, p, q, a, b, equalities, means }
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
        let (unit, progress) = (self.unit, plan.progress.clone());
        solver.set_termination_callback(move |info: &DefaultInfo<f64>| {
            progress.say(|| format!("Clarabel iteration {}, relative gap {:.1e}", info.iterations, info.gap_rel));
            let iterate = Iterate {
                number: info.iterations as usize,
                objective: info.cost_primal * unit,
                gap: info.gap_abs * unit,
                dual: Some((info.cost_dual * unit, info.res_primal, info.res_dual)),
                model: None,
            };
            sender.send(iterate).is_err()
        });
        solver.solve();
        Some((solver.solution, path.try_iter().collect()))
    }

    /// α and the intercept. Moving the origin, in feature space or the data's, changed only the intercept.
    fn model(&self, solution: &DefaultSolution<f64>) -> (Vec<f64>, f64) {
        let alpha: Vec<f64> = solution.x[..self.problem.n()].iter().map(|x| x * self.unit).collect();
        let beta = self.problem.signed(&alpha);
        let intercept = solution.z[0] - dot(&beta, &self.means) - self.moved(&beta);
        (alpha, intercept)
    }

    fn moved(&self, beta: &[f64]) -> f64 {
        if self.problem.is_linear() {
            dot(&self.problem.rows().combine(non_zero(beta)), &self.problem.origin)
        } else {
            0.0
        }
    }

    fn report(&self, solution: &DefaultSolution<f64>, alpha: &[f64], intercept: f64) -> Report {
        let (problem, n) = (self.problem, self.problem.n());
        let s: Vec<f64> = solution.s[self.equalities..].iter().map(|s| s * self.unit).collect();
        let z = &solution.z[self.equalities..];
        let h: Vec<f64> = self.b[self.equalities..].iter().map(|h| h * self.unit).collect();
        let beta = problem.signed(alpha);
        let balance: f64 = beta.iter().sum();
        let offset = intercept
            + self.moved(&beta)
            + if self.form == Form::Textbook { problem.tiles.shift * balance } else { 0.0 };
        let outputs = problem.outputs(&beta);
        let length = |values: Vec<f64>| dot(&values, &values).sqrt();
        let off_bounds = (0..h.len()).map(|row| if row < n { -alpha[row] } else { alpha[row - n] } + s[row] - h[row]);
        let off_stationary =
            (0..n).map(|i| problem.y[i] * (outputs[i] + offset) - 1.0 - z[i] + z.get(n + i).unwrap_or(&0.0));
        Report {
            form: self.form,
            unit: self.unit,
            status: solution.status,
            y: intercept,
            gap: dot(&s, z),
            primal_objective: solution.obj_val * self.unit,
            dual_objective: solution.obj_val_dual * self.unit,
            primal_infeasibility: balance.abs().max(length(off_bounds.collect()) / length(h.clone()).max(1.0)),
            dual_infeasibility: length(off_stationary.collect()) / (n as f64).sqrt(),
            primal_slack: extent(s).0,
            dual_slack: extent(z.iter().copied()).0,
        }
    }
}
