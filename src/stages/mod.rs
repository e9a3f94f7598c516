//! The six stages, one file each. They compute and never print: `explain/` has the words.
//!
//! Training a two-class SVM is this quadratic program in the multipliers α, one for each training row:
//!
//! ```text
//! minimise ½ αᵀPα + qᵀα   subject to   Aα = b   and   Gα ≤ h
//! ```
//!
//! and the model is f(x) = Σᵢ αᵢ yᵢ K(xᵢ, x) + intercept.

pub mod bounds;
pub mod intercept;
pub mod kernel;
pub mod objective;
pub mod solve;
pub mod support;

use crate::solver::{Failure, Optimum, Plan, Run};
use bounds::Bounds;
use intercept::Intercept;
use kernel::KernelMatrix;
use objective::Objective;
use support::State;

/// What the stages found for one pair of classes.
#[derive(Debug, Clone)]
pub struct Answer {
    /// Stage 4: the multipliers and their proof.
    pub optimum: Optimum,
    /// Stage 5: where each multiplier ended. Shape (n).
    pub states: Vec<State>,
    /// Stage 6.
    pub intercept: Intercept,
}

/// Runs stages 2 to 6 on stage 1's matrix. `y` holds ±1 and `caps` each row's C, both of shape (n).
pub fn run(k: KernelMatrix, y: &[f64], caps: &[f64], plan: &Plan) -> (Option<Run>, Result<Answer, Failure>) {
    let objective = Objective { k, y };
    let bounds = Bounds { caps };
    let (run, solved) = solve::solve(&objective, &bounds, plan);
    let answer = solved.map(|optimum| {
        let states = support::sort(&optimum.alpha, caps);
        let intercept = intercept::intercept(y, &states, &optimum.outputs);
        Answer { optimum, states, intercept }
    });
    (run, answer)
}

impl Answer {
    /// The positions of the rows with α > 0.
    pub fn support_vectors(&self) -> Vec<usize> {
        (0..self.states.len()).filter(|&i| self.states[i] != State::Zero).collect()
    }

    /// How many multipliers ended in `state`.
    pub fn count(&self, state: State) -> usize {
        self.states.iter().filter(|&&s| s == state).count()
    }

    /// f(xᵢ) for the training row at position `i`.
    pub fn decision(&self, i: usize) -> f64 {
        self.optimum.outputs[i] + self.intercept.value
    }
}
