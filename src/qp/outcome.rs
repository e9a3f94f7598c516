//! What a solve gives back: the optimum or the reason for having none, and what the solvers did on the way.

use super::certificate::Certificate;
use super::{Price, clarabel, exact, smo};

/// Multipliers that passed the certificate.
#[derive(Debug, Clone)]
pub struct Optimum {
    /// Exactly 0 and exactly the cap at the bounds. One for each unknown.
    pub alpha: Vec<f64>,
    /// uᵢ = Σⱼ signⱼ αⱼ K(xⱼ, xᵢ). For C-SVC that is f(xᵢ) without the intercept. One for each training row.
    pub outputs: Vec<f64>,
    /// Σⱼ signⱼ αⱼ xⱼ, for the linear kernel. Shape (features).
    pub w: Option<Vec<f64>>,
    /// One for each row of Aα = b. With a single row, it is the intercept.
    pub prices: Vec<Price>,
    /// The proof.
    pub certificate: Certificate,
    /// The same answer in fractions, where they are proved and short.
    pub exact: Option<exact::Exact>,
    /// If α is not the only optimum: (position, change in α) along which it stays optimal.
    pub freedom: Option<Vec<(usize, f64)>>,
}

/// Why there is no answer.
#[derive(Debug, Clone)]
pub enum Failure {
    /// The multipliers with this sign cannot add up to their total, even all at their caps.
    Infeasible { sign: f64 },
    /// K is not a matrix of dot products, so the objective need not be a bowl.
    NotConvex { eigenvalue: f64, rows_tested: usize },
    /// Too many rows to test a kernel that need not be convex.
    ConvexityUnknown,
    /// No caps, and these two unknowns have equal rows and opposite signs.
    Conflict(usize, usize),
    /// No caps, and these (unknown, weight) pairs average to the same point on both sides.
    Overlap(Vec<(usize, f64)>),
    /// K is beyond the range of floating point.
    Overflow,
    /// q is 0, and αᵀPα can be brought down to this, which is too near 0 to leave f any shape.
    Vanishes(f64),
    /// The best attempt, which still failed.
    Unproved(Certificate),
}

/// What the last solver did and said, before any polish.
#[derive(Debug, Clone)]
pub struct Run {
    pub iterations: usize,
    pub raw_alpha: Vec<f64>,
    pub report: Report,
    pub path: Vec<Iterate>,
    /// Everything that was tried, this run among it, in order.
    pub attempts: Vec<Attempt>,
}

#[derive(Debug, Clone)]
pub enum Report {
    Clarabel(clarabel::Report),
    Smo(smo::Report),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Attempt {
    pub method: Method,
    pub status: Status,
    pub iterations: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Clarabel,
    Smo,
    /// The interior-point method of `low_rank.rs`, which only finds SMO a start.
    Estimate,
    Descent,
    /// The polish, where it had to do more than supply the last digits.
    ActiveSet,
}

/// A method's own word on how it ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Optimal,
    /// It believes that the objective falls for ever.
    DualInfeasible,
    Stopped,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Method::Clarabel => "clarabel",
            Method::Smo => "smo",
            Method::Estimate => "interior-point",
            Method::Descent => "coordinate-descent",
            Method::ActiveSet => "active-set",
        }
    }
}

impl Status {
    pub fn of(is_optimal: bool) -> Self {
        if is_optimal { Status::Optimal } else { Status::Stopped }
    }

    /// As cvxopt would put it.
    pub fn name(self) -> &'static str {
        match self {
            Status::Optimal => "optimal",
            Status::DualInfeasible => "dual infeasible",
            Status::Stopped => "stopped",
        }
    }
}

impl Run {
    pub fn attempt(&self) -> Attempt {
        let (method, status) = match &self.report {
            Report::Clarabel(report) => (Method::Clarabel, report.status),
            Report::Smo(report) => (Method::Smo, report.status),
        };
        Attempt { method, status, iterations: self.iterations }
    }

    /// Whether the solver's answer was no use, and the active-set method had to find the optimum.
    pub fn was_rescued(&self) -> bool {
        self.attempts.last().is_some_and(|last| last.method == Method::ActiveSet)
    }
}

/// One point on a solver's path.
#[derive(Debug, Clone)]
pub struct Iterate {
    pub number: usize,
    pub objective: f64,
    /// Clarabel: the distance between its two objectives. SMO: the largest violation.
    pub gap: f64,
    /// Clarabel only: its dual objective, and its primal and dual residuals.
    pub dual: Option<(f64, f64, f64)>,
    /// α and the prices, under `Record::Multipliers`.
    pub model: Option<(Vec<f64>, Vec<f64>)>,
}
