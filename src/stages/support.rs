//! Stage 5: the support vectors are the rows whose coefficient is not 0. No other row appears in f.

use super::{Answer, Goal};
use crate::math::Real;
use crate::qp::{Qp, State};

/// Each row's state. In regression a row has two multipliers, and their difference decides. Shape (n).
pub fn sort(qp: &Qp, alpha: &[f64]) -> Vec<State> {
    qp.weights(alpha).iter().zip(&qp.upper).map(|(weight, &cap)| State::of(weight.abs(), cap)).collect()
}

/// Where a row lies, given its y and its f: y·f(x), the residual t − f(x), or f(x) itself.
pub fn place(goal: Goal, y: Real, f: Real) -> Real {
    match goal {
        Goal::Classify => y * f,
        Goal::Regress => y - f,
        Goal::Enclose => f,
    }
}

/// How far a place is past the edge of the margin, the tube or the region. It is negative on the safe side.
pub fn overshoot(goal: Goal, place: Real, answer: &Answer) -> Real {
    match goal {
        Goal::Classify => answer.given(1.0) - place,
        Goal::Regress => place.abs() - answer.constants.tube.clone(),
        Goal::Enclose => -place,
    }
}

/// What a row is charged for.
pub fn slack(goal: Goal, place: Real, answer: &Answer) -> Real {
    overshoot(goal, place, answer).positive_part()
}
