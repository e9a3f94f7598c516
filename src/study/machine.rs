//! One SVM: its rows, what the stages found, and the f(x) that it predicts with.

use super::decisions::Decision;
use super::params::{InterceptRule, Params};
use crate::math::{KernelMatrix, Real};
use crate::qp::{Failure, Plan, Qp, Run};
use crate::stages::{self, Answer, Goal, Stages, Svm, support};

/// The SVM for one pair of classes, or the only one where there are no classes to tell apart.
#[derive(Debug, Clone)]
pub struct Machine {
    /// The places among the dataset's classes of the class with y = −1 and the class with y = +1.
    /// For the other machines it is (0, 1).
    pub classes: (usize, usize),
    /// The dataset's rows that it trains on, from 0. Shape (n).
    pub members: Vec<usize>,
    /// ±1, the targets in regression, or all +1 for one-class. Shape (n).
    pub y: Vec<f64>,
    pub(crate) svm: Svm,
    pub(crate) qp: Qp,
    pub(crate) run: Option<Run>,
    pub(crate) outcome: Result<Answer, Failure>,
    pub(crate) replay: Option<Replay>,
}

/// The recipe of many tutorials: keep the raw α above a fixed cut, and take b from the first one kept.
#[derive(Debug, Clone)]
pub struct Replay {
    /// Positions of the rows that it counts as support vectors.
    pub kept: Vec<usize>,
    pub decision: Decision,
}

impl Machine {
    pub(crate) fn fit(
        k: KernelMatrix,
        svm: Svm,
        classes: (usize, usize),
        y: Vec<f64>,
        params: &Params,
        plan: &Plan,
    ) -> Self {
        let members = k.members.clone();
        let Stages { qp, run, outcome } = stages::run(k, svm, &y, plan);
        let machine = Self { classes, members, y, svm, qp, run, outcome, replay: None };
        Self { replay: params.is_a_replay().then(|| machine.replayed(params)).flatten(), ..machine }
    }

    fn replayed(&self, params: &Params) -> Option<Replay> {
        let (run, answer) = (self.run.as_ref()?, self.answer()?);
        let (mut kept, mut decision) = (answer.support_vectors(), self.optimal_decision(answer));
        if let Some(cut) = params.sv_threshold {
            let alpha: Vec<f64> = run.raw_alpha.iter().map(|&alpha| if alpha > cut { alpha } else { 0.0 }).collect();
            kept = (0..alpha.len()).filter(|&i| alpha[i] > 0.0).collect();
            decision = self.decision_of(&self.qp.weights(&alpha), answer.intercept.value);
        }
        if let (InterceptRule::First, Some(&first)) = (params.intercept, kept.first()) {
            let k = &self.qp.k;
            let terms =
                decision.weights.iter().map(|&(row, weight)| weight * k.kernel.value(k.x.point(row), k.point(first)));
            decision.intercept = self.y[first] - terms.sum::<f64>();
        }
        Some(Replay { kept, decision })
    }

    /// The certified answer, or `None` where the trace's diagnoses say why there is none.
    pub fn answer(&self) -> Option<&Answer> {
        self.outcome.as_ref().ok()
    }

    pub(crate) fn goal(&self) -> Goal {
        self.svm.goal()
    }

    /// The number of training rows.
    pub(crate) fn n(&self) -> usize {
        self.y.len()
    }

    /// The f that it predicts with.
    pub(crate) fn decision(&self) -> Option<Decision> {
        let replayed = self.replay.as_ref().map(|replay| replay.decision.clone());
        replayed.or_else(|| Some(self.optimal_decision(self.answer()?)))
    }

    pub(crate) fn optimal_decision(&self, answer: &Answer) -> Decision {
        let w = answer.optimum.w.as_ref().map(|w| w.iter().map(|w| w / answer.constants.divisor.value).collect());
        Decision { w, ..self.decision_of(&answer.coefficients, answer.intercept.value) }
    }

    /// The f that a solver's iterate would give, and its tube. `None` while ρ is not yet positive.
    pub(crate) fn decision_at(&self, alpha: &[f64], prices: &[f64]) -> Option<(Decision, f64)> {
        let constants = self.svm.constants(prices.iter().map(|&price| Real::new(price, None)).collect());
        let (divisor, intercept) = (constants.divisor.value, constants.intercept.value);
        let coefficients: Vec<f64> = self.qp.weights(alpha).iter().map(|weight| weight / divisor).collect();
        let is_usable = divisor > 0.0 && coefficients.iter().chain([&intercept]).all(|value| value.is_finite());
        is_usable.then(|| (self.decision_of(&coefficients, intercept), constants.tube.value))
    }

    fn decision_of(&self, coefficients: &[f64], intercept: f64) -> Decision {
        let weights =
            self.members.iter().copied().zip(coefficients.iter().copied()).filter(|&(_, weight)| weight != 0.0);
        Decision { classes: self.classes, weights: weights.collect(), w: None, intercept }
    }

    /// The multipliers of some of its rows, which must come in the same order.
    pub(crate) fn alpha_of(&self, rows: &[usize]) -> Option<Vec<f64>> {
        let mut own = self.members.iter().enumerate();
        let positions: Vec<usize> =
            rows.iter().map(|row| Some(own.find(|(_, member)| *member == row)?.0)).collect::<Option<_>>()?;
        let halves = self.answer()?.optimum.alpha.chunks(self.n());
        Some(halves.flat_map(|alpha| positions.iter().map(|&i| alpha[i])).collect())
    }

    /// y·f(x), the residual or f(x), for the training row at position `i`.
    pub(crate) fn place(&self, answer: &Answer, i: usize) -> Real {
        support::place(self.goal(), answer.given(self.y[i]), answer.f(i))
    }

    pub(crate) fn overshoot(&self, answer: &Answer, i: usize) -> Real {
        support::overshoot(self.goal(), self.place(answer, i), answer)
    }

    pub(crate) fn slack(&self, answer: &Answer, i: usize) -> Real {
        support::slack(self.goal(), self.place(answer, i), answer)
    }

    /// Whether a row is past the edge by more than the answer's own doubt. Only one at its cap can be.
    pub(crate) fn is_past_the_edge(&self, answer: &Answer, i: usize) -> bool {
        let proof = &answer.optimum.certificate;
        let doubt = if answer.optimum.exact.is_some() { 0.0 } else { 2.0 * (proof.violation + proof.doubt) };
        answer.states[i] == crate::qp::State::AtC
            && self.overshoot(answer, i).value > doubt / answer.constants.divisor.value
    }

    /// The signed multiplier of the row at position `i`: α·y, or α − α*.
    pub(crate) fn weight(&self, answer: &Answer, i: usize) -> Real {
        (i..self.qp.m())
            .step_by(self.n())
            .map(|j| if self.qp.sign[j] > 0.0 { answer.alpha(j) } else { -answer.alpha(j) })
            .sum()
    }

    /// K[i,j].
    pub(crate) fn k(&self, answer: &Answer, i: usize, j: usize) -> Real {
        Real::new(self.qp.k.entry(i, j), answer.optimum.exact.as_ref().map(|exact| exact.k[i * self.n() + j].clone()))
    }

    /// P[i,j].
    pub(crate) fn p(&self, answer: &Answer, i: usize, j: usize) -> Real {
        answer.given(self.qp.sign[i] * self.qp.sign[j]) * self.k(answer, self.qp.row_of[i], self.qp.row_of[j])
    }

    /// q for unknown `j`. Fractions are recovered from what was typed, so regression's two parts are taken one by one.
    pub(crate) fn q(&self, answer: &Answer, j: usize) -> Real {
        match self.svm {
            Svm::Svr { epsilon, .. } => {
                answer.given(epsilon) - answer.given(self.qp.sign[j] * self.y[self.qp.row_of[j]])
            }
            _ => answer.given(self.qp.q[j]),
        }
    }

    /// What the output and the price add up to where unknown `j` is on its edge.
    pub(crate) fn edge(&self, answer: &Answer, j: usize) -> Real {
        if self.qp.sign[j] > 0.0 { -self.q(answer, j) } else { self.q(answer, j) }
    }

    /// The price that would put unknown `j` on its edge.
    pub(crate) fn candidate(&self, answer: &Answer, j: usize) -> Real {
        self.edge(answer, j) - answer.output(self.qp.row_of[j])
    }
}

/// The dataset's rows that are a support vector of any machine, in order.
pub fn support_rows(machines: &[Machine]) -> Vec<usize> {
    let of_one = |machine: &Machine| {
        machine
            .answer()
            .map(Answer::support_vectors)
            .into_iter()
            .flatten()
            .map(|i| machine.members[i])
            .collect::<Vec<_>>()
    };
    let mut rows: Vec<usize> = machines.iter().flat_map(of_one).collect();
    rows.sort_unstable();
    rows.dedup();
    rows
}
