//! Finding α. Solvers propose, `polish` sharpens, and only `certificate` decides.
//!
//! The code here works in βᵢ = yᵢαᵢ, in which the problem reads
//!
//! ```text
//! minimise ½ βᵀKβ − yᵀβ   subject to   Σβ = 0,   βᵢ between 0 and yᵢCᵢ
//! ```

mod active_set;
mod basis;
pub mod certificate;
pub mod clarabel;
mod convexity;
pub mod exact;
mod gram;
mod low_rank;
mod overlap;
pub mod polish;
mod problem;
mod routes;
pub mod smo;
mod uniqueness;

pub use convexity::require_convex;
pub use exact::in_fractions;
pub use overlap::require_separable;
pub use problem::Problem;
pub use routes::{find_optimum, watch_it_diverge};

use crate::params::Solver;
use crate::progress::Progress;
use certificate::Certificate;

/// How to go about one solve.
#[derive(Debug, Clone)]
pub struct Plan {
    pub solver: Solver,
    pub tol: f64,
    /// The data is small enough to polish the answer to full precision.
    pub polished: bool,
    /// The rows are still the decimals that the user typed, so fractions make sense.
    pub as_typed: bool,
    /// Multipliers of a nearly equal problem, for SMO to start from. Shape (n).
    pub start: Option<Vec<f64>>,
    /// How many pairs of classes share the time.
    pub pairs: usize,
    pub record: Record,
    pub progress: Progress,
}

/// How much of the solver's path to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Default)]
pub enum Record {
    #[default]
    Nothing,
    /// Objectives, gaps and SMO's steps, which cost nothing to keep.
    Scalars,
    /// α as well. Clarabel has to be run again for each iterate.
    Multipliers,
}

/// Multipliers that passed the certificate.
#[derive(Debug, Clone)]
pub struct Optimum {
    /// Exactly 0 and exactly C at the bounds. Shape (n).
    pub alpha: Vec<f64>,
    /// uᵢ = Σⱼ αⱼ yⱼ K(xⱼ, xᵢ), which is f(xᵢ) without the intercept. Shape (n).
    pub outputs: Vec<f64>,
    /// For the linear kernel. Shape (features).
    pub w: Option<Vec<f64>>,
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
    /// P curves downwards in a direction that keeps yᵀα = 0.
    NotConvex { eigenvalue: f64, rows_tested: usize },
    /// Too many rows to test a kernel that need not be convex.
    ConvexityUnknown,
    /// A hard margin, and the rows at these two positions are equal but for their labels.
    Conflict(usize, usize),
    /// A hard margin, and these (position, weight) pairs average to the same point in both classes.
    Overlap(Vec<(usize, f64)>),
    /// K is beyond the range of floating point.
    Overflow,
    /// The best attempt, which still failed.
    Unproved(Certificate),
}

/// What the solver did and said, before any polish.
#[derive(Debug, Clone)]
pub struct Run {
    pub iterations: usize,
    pub raw_alpha: Vec<f64>,
    pub report: Report,
    pub path: Vec<Iterate>,
    /// The solver's answer was no use, and the polish found the optimum from α = 0.
    pub rescued: bool,
}

#[derive(Debug, Clone)]
pub enum Report {
    Clarabel(clarabel::Report),
    Smo(smo::Report),
}

impl Run {
    pub fn solver_name(&self) -> &'static str {
        match self.report {
            Report::Clarabel(_) => "clarabel",
            Report::Smo(_) => "smo",
        }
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
    /// α and the intercept, under `Record::Multipliers`.
    pub model: Option<(Vec<f64>, f64)>,
}
