//! The six stages. They compute and never print: `lesson/` has the words.
//!
//! Every machine is one quadratic program in its multipliers α, and gives one function of a new point:
//!
//! ```text
//! minimise ½ αᵀPα + qᵀα   subject to   Aα = b   and   Gα ≤ h
//! f(x) = Σᵢ cᵢ K(xᵢ, x) + intercept
//! ```
//!
//! The machines differ only in the entries, and in how the coefficients c and the intercept are read off.

mod answer;
pub mod intercept;
pub mod machines;
mod solve;
pub mod support;

pub use answer::Answer;
pub use machines::{Constants, Goal, Svm};

use crate::math::KernelMatrix;
use crate::qp::{Failure, Plan, Qp, Run};

/// As far as the stages got.
#[derive(Debug, Clone)]
pub struct Stages {
    pub qp: Qp,
    /// `None` if the solver was not started.
    pub run: Option<Run>,
    pub outcome: Result<Answer, Failure>,
}

/// `k` is stage 1. `y` holds each row's ±1, or its target in regression. Shape (n).
pub fn run(k: KernelMatrix, svm: Svm, y: &[f64], plan: &Plan) -> Stages {
    // Stages 2 and 3.
    let qp = svm.program(k, y);
    // Stage 4.
    let (run, solved) = solve::solve(&qp, plan);
    let outcome = solved.map(|optimum| {
        // Stage 5.
        let states = support::sort(&qp, &optimum.alpha);
        // Stage 6.
        let (constants, intercept) = intercept::read_off(svm, &optimum);
        let coefficients = qp.weights(&optimum.alpha).iter().map(|weight| weight / constants.divisor.value).collect();
        Answer { optimum, states, intercept, coefficients, constants }
    });
    Stages { qp, run, outcome }
}
