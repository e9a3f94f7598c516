//! One step of SMO as it is written on paper, from numbers that may be a student's own.

use super::Item;
use crate::math::points::Points;
use crate::math::{Kernel, KernelMatrix};
use crate::qp::smo::Step;
use crate::qp::{Problem, Qp};
use crate::stages::Svm;

pub struct Working {
    step: Step,
    /// With b, as Platt has them.
    errors: [f64; 2],
    /// After the step.
    alpha: Vec<f64>,
    b: f64,
}

/// The linear SVM with C = 1.
pub fn program(x: &[[f64; 2]], y: &[f64]) -> Qp {
    let k =
        KernelMatrix { kernel: Kernel::Linear, x: Points::new(x.concat(), 2).into(), members: (0..y.len()).collect() };
    Svm::CSvc { caps: (1.0, 1.0) }.program(k, y)
}

impl Working {
    /// From α = 0 and b = 0.
    pub fn of(problem: &Problem, pairs: [(usize, usize); 2]) -> [Self; 2] {
        Self::following(problem, pairs, &mut |_, worked_out| worked_out)
    }

    /// `written` is told each number that follows from the earlier ones, and gives the one to go on with.
    pub fn following(
        problem: &Problem,
        pairs: [(usize, usize); 2],
        written: &mut dyn FnMut(Item, Vec<f64>) -> Vec<f64>,
    ) -> [Self; 2] {
        let qp = problem.qp;
        let (mut alpha, mut b) = (vec![0.0; qp.m()], 0.0);
        [0, 1].map(|number| {
            let ((i, j), beta) = (pairs[number], problem.signed(&alpha));
            let error = |k: usize| (0..qp.m()).map(|l| beta[l] * qp.k.entry(l, k)).sum::<f64>() + b - qp.sign[k];
            let errors = written(Item::Errors(number), vec![error(i), error(j)]);
            let eta = written(Item::Eta(number), vec![qp.k.entry(i, i) + qp.k.entry(j, j) - 2.0 * qp.k.entry(i, j)])[0];
            let step = Step::given(problem, (i, j), (beta[i], beta[j]), (errors[0] - b, errors[1] - b), eta, 1e-12);
            (alpha[i], alpha[j]) = (qp.sign[i] * step.beta_after.0 + 0.0, qp.sign[j] * step.beta_after.1 + 0.0);
            alpha = written(Item::AlphaAfter(number), alpha.clone());
            let beta_after = (qp.sign[i] * alpha[i], qp.sign[j] * alpha[j]);
            let step = Step { beta_after, delta: beta_after.0 - beta[i], ..step };
            b = written(Item::BAfter(number), vec![step.intercepts(qp)[2]])[0];
            Self { step, errors: [errors[0], errors[1]], alpha: alpha.clone(), b }
        })
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.alpha.iter().chain(&self.errors).copied().chain([self.b, self.unclipped()])
    }

    fn unclipped(&self) -> f64 {
        (self.errors[1] - self.errors[0]) / self.step.eta
    }

    pub fn moves(&self) -> bool {
        self.step.delta.abs() > 1e-9
    }

    pub fn is_clipped(&self) -> bool {
        (self.unclipped() - self.step.delta).abs() > 1e-9
    }

    /// How many of the pair end between their limits.
    pub fn ends_free(&self, qp: &Qp) -> usize {
        let is_free = |k: usize| self.alpha[k] > 1e-9 && self.alpha[k] < qp.upper[k] - 1e-9;
        usize::from(is_free(self.step.pair.0)) + usize::from(is_free(self.step.pair.1))
    }
}
