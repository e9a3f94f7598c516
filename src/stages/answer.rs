//! What the stages found. Each number comes as a `Real`, which is a fraction too where one was proved.

use super::Constants;
use super::intercept::Intercept;
use crate::math::Real;
use crate::math::number::Fraction;
use crate::qp::exact::Exact;
use crate::qp::{Optimum, State};

/// What the stages found for one machine.
#[derive(Debug, Clone)]
pub struct Answer {
    /// Stage 4: the multipliers and their proof.
    pub optimum: Optimum,
    /// Stage 5: where each training row's coefficient ended. Shape (n).
    pub states: Vec<State>,
    /// Stage 6.
    pub intercept: Intercept,
    /// f(x) = Σᵢ cᵢ K(xᵢ, x) + intercept. Shape (n).
    pub coefficients: Vec<f64>,
    /// The intercept again, as a fraction where there is one, with ρ and ε. The lesson prints these.
    pub(crate) constants: Constants,
}

impl Answer {
    /// The positions of the rows that appear in f.
    pub fn support_vectors(&self) -> Vec<usize> {
        (0..self.states.len()).filter(|&i| self.states[i] != State::Zero).collect()
    }

    /// How many rows ended in `state`.
    pub fn count(&self, state: State) -> usize {
        self.states.iter().filter(|&&s| s == state).count()
    }

    /// f(xᵢ) for the training row at position `i`.
    pub fn decision(&self, i: usize) -> f64 {
        self.optimum.outputs[i] / self.constants.divisor.value + self.intercept.value
    }

    /// The w of f(x) = w·x + intercept, for the linear kernel.
    pub(crate) fn w(&self) -> Option<Vec<Real>> {
        let entry = |(k, &value): (usize, &f64)| {
            let exact = self.optimum.exact.as_ref().and_then(|exact| Some(exact.w.as_ref()?[k].clone()));
            Real::new(value, exact) / self.constants.divisor.clone()
        };
        Some(self.optimum.w.as_ref()?.iter().enumerate().map(entry).collect())
    }

    fn real(&self, value: f64, exact: impl FnOnce(&Exact) -> Fraction) -> Real {
        Real::new(value, self.optimum.exact.as_ref().map(exact))
    }

    /// A number that was typed. It is worth a fraction only beside an answer in fractions.
    pub(crate) fn given(&self, value: f64) -> Real {
        if self.optimum.exact.is_some() { Real::typed(value) } else { Real::new(value, None) }
    }

    /// For unknown `j`.
    pub(crate) fn alpha(&self, j: usize) -> Real {
        self.real(self.optimum.alpha[j], |exact| exact.alpha[j].clone())
    }

    /// Σⱼ signⱼ αⱼ K(xⱼ, xᵢ), for the training row at position `i`.
    pub(crate) fn output(&self, i: usize) -> Real {
        self.real(self.optimum.outputs[i], |exact| exact.outputs[i].clone())
    }

    /// For one row of Aα = b.
    pub(crate) fn price(&self, row: usize) -> Real {
        self.real(self.optimum.prices[row].value, |exact| exact.prices[row].clone())
    }

    pub(crate) fn objective(&self) -> Real {
        self.real(self.optimum.certificate.objective, |exact| exact.objective.clone())
    }

    pub(crate) fn f(&self, i: usize) -> Real {
        self.output(i) / self.constants.divisor.clone() + self.constants.intercept.clone()
    }
}
