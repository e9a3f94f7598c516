//! One two-class SVM: its rows, what the stages found, and the f(x) that it predicts with.

use crate::model::Decision;
use crate::params::{InterceptRule, Params};
use crate::solver::{Failure, Plan, Run};
use crate::stages::intercept::candidate;
use crate::stages::kernel::KernelMatrix;
use crate::stages::{self, Answer};

/// The SVM for one pair of classes.
#[derive(Debug, Clone)]
pub struct Machine {
    /// The places among the dataset's classes of the class with y = −1 and the class with y = +1.
    pub classes: (usize, usize),
    /// The dataset's rows that it trains on, from 0. Shape (n).
    pub members: Vec<usize>,
    /// ±1. Shape (n).
    pub y: Vec<f64>,
    pub(crate) caps: Vec<f64>,
    pub(crate) run: Option<Run>,
    pub(crate) outcome: Result<Answer, Failure>,
    /// Under `--intercept first` or `--sv-threshold`.
    pub(crate) replay: Option<Replay>,
    pub(crate) decision: Option<Decision>,
}

/// The recipe of many tutorials: keep the raw α above a fixed cut, and take b from the first one kept.
#[derive(Debug, Clone)]
pub struct Replay {
    /// Positions of the rows that it counts as support vectors.
    pub kept: Vec<usize>,
}

impl Machine {
    /// `class_caps` holds C for the negative class and for the positive one.
    pub(crate) fn fit(
        k: KernelMatrix,
        labels: &[usize],
        classes: (usize, usize),
        class_caps: (f64, f64),
        params: &Params,
        plan: &Plan,
    ) -> Self {
        let sign_and_cap =
            |&row: &usize| if labels[row] == classes.1 { (1.0, class_caps.1) } else { (-1.0, class_caps.0) };
        let (y, caps): (Vec<f64>, Vec<f64>) = k.members.iter().map(sign_and_cap).unzip();
        let (run, outcome) = stages::run(k, &y, &caps, plan);
        let mut machine =
            Self { classes, members: k.members.to_vec(), y, caps, run, outcome, replay: None, decision: None };
        if let (Some(run), Ok(answer)) = (&machine.run, &machine.outcome) {
            let mut decision = machine.decision_of(&answer.optimum.alpha, answer.intercept.value);
            decision.w.clone_from(&answer.optimum.w);
            let mut kept = answer.support_vectors();
            if let Some(cut) = params.sv_threshold {
                let alpha: Vec<f64> =
                    run.raw_alpha.iter().map(|&alpha| if alpha > cut { alpha } else { 0.0 }).collect();
                kept = (0..alpha.len()).filter(|&i| alpha[i] > 0.0).collect();
                decision = machine.decision_of(&alpha, answer.intercept.value);
            }
            if let (InterceptRule::First, Some(&first)) = (params.intercept, kept.first()) {
                let terms =
                    decision.weights.iter().map(|&(row, weight)| weight * k.kernel.value(k.x.row(row), k.point(first)));
                decision.intercept = candidate(machine.y[first], terms.sum());
            }
            machine.replay =
                (params.sv_threshold.is_some() || params.intercept == InterceptRule::First).then_some(Replay { kept });
            machine.decision = Some(decision);
        }
        machine
    }

    /// The certified answer, or `None` where the trace's diagnoses say why there is none.
    pub fn answer(&self) -> Option<&Answer> {
        self.outcome.as_ref().ok()
    }

    /// The multipliers of some of its rows, which must come in the same order.
    pub(crate) fn alpha_of(&self, rows: &[usize]) -> Option<Vec<f64>> {
        let mut own = self.members.iter().zip(&self.answer()?.optimum.alpha);
        rows.iter().map(|row| own.find(|(member, _)| *member == row).map(|(_, &alpha)| alpha)).collect()
    }

    /// The f(x) that any multipliers would give.
    pub(crate) fn decision_of(&self, alpha: &[f64], intercept: f64) -> Decision {
        let weights = (0..alpha.len()).filter(|&i| alpha[i] != 0.0).map(|i| (self.members[i], alpha[i] * self.y[i]));
        Decision { classes: self.classes, weights: weights.collect(), w: None, intercept }
    }

    /// y·f(x) for the training row at position `i`.
    pub(crate) fn margin(&self, answer: &Answer, i: usize) -> f64 {
        self.y[i] * answer.decision(i)
    }

    /// How many training rows the certified answer puts on their own side.
    pub(crate) fn rows_right(&self, answer: &Answer) -> usize {
        (0..self.y.len()).filter(|&i| (answer.decision(i) >= 0.0) == (self.y[i] > 0.0)).count()
    }
}
