//! The usual bugs. Each is made on purpose here, and is named only if it gives the numbers that were handed in.

use super::{entries, first_off, is_close};
use crate::math::points::{dot, largest_magnitude};
use crate::math::{Kernel, Point};
use crate::qp::{Qp, State};
use crate::stages::{Answer, Svm};
use crate::study::machine::Machine;
use nalgebra::{DMatrix, DVector};

/// The thresholds that programs use to tell a multiplier from 0, the commonest first.
const CUTS: [f64; 12] = [1e-5, 1e-7, 1e-4, 1e-6, 1e-8, 1e-3, 1e-2, 1e-1, 1e-9, 1e-10, 1e-12, 0.0];
/// The duality gap, relative to Σα, up to which a solver may be said to have solved a problem.
const SOLVED: f64 = 2e-3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cause {
    DistanceNotSquared,
    /// γ was used as σ, and the squared distance was divided by `factor` × σ^`power`.
    SigmaForGamma {
        factor: u8,
        power: u8,
    },
    NoMinus,
    /// The polynomial kernel without its constant.
    NoConstant,
    PlainDotProduct,
    LabelsMissing,
    /// P is this many times the right one.
    Factor(f64),
    SignOfQ,
    OnesForLabels,
    ZeroOneLabels,
    /// The same with the classes the other way round.
    OneZeroLabels,
    NoEquality,
    NoUpperBound,
    NoLowerBound,
    /// G has the wrong sign.
    LimitsTurned,
    /// Multipliers were taken for support vectors where they were above this.
    FixedCut(f64),
    BFromFirst,
    BFromEvery,
    BFromAll,
}

const OF_THE_KERNEL: [Cause; 8] = [
    Cause::DistanceNotSquared,
    Cause::SigmaForGamma { factor: 2, power: 2 },
    Cause::SigmaForGamma { factor: 1, power: 2 },
    Cause::SigmaForGamma { factor: 2, power: 1 },
    Cause::SigmaForGamma { factor: 1, power: 1 },
    Cause::NoMinus,
    Cause::NoConstant,
    Cause::PlainDotProduct,
];
const OF_P: [Cause; 6] = [
    Cause::LabelsMissing,
    Cause::Factor(0.5),
    Cause::Factor(2.0),
    Cause::Factor(-1.0),
    Cause::ZeroOneLabels,
    Cause::OneZeroLabels,
];

impl Cause {
    /// A fixed name, for JSON and for the catalogue.
    pub fn code(self) -> &'static str {
        match self {
            Cause::DistanceNotSquared => "distance-not-squared",
            Cause::SigmaForGamma { .. } => "sigma-for-gamma",
            Cause::NoMinus => "no-minus",
            Cause::NoConstant => "no-constant",
            Cause::PlainDotProduct => "plain-dot-product",
            Cause::LabelsMissing => "labels-missing",
            Cause::Factor(..0.0) => "sign-of-p",
            Cause::Factor(_) => "factor-of-a-half",
            Cause::SignOfQ => "sign-of-q",
            Cause::OnesForLabels => "ones-for-labels",
            Cause::ZeroOneLabels | Cause::OneZeroLabels => "zero-one-labels",
            Cause::NoEquality => "no-equality",
            Cause::NoUpperBound => "no-upper-bound",
            Cause::NoLowerBound => "no-lower-bound",
            Cause::LimitsTurned => "sign-of-g",
            Cause::FixedCut(_) => "fixed-cut",
            Cause::BFromFirst => "b-from-first",
            Cause::BFromEvery => "b-from-every",
            Cause::BFromAll => "b-from-all",
        }
    }

    /// The array that it is in.
    fn array(self) -> &'static str {
        match self {
            _ if OF_THE_KERNEL.contains(&self) => "K",
            _ if OF_P.contains(&self) => "P",
            Cause::SignOfQ => "q",
            Cause::OnesForLabels | Cause::NoEquality => "A",
            _ => "G",
        }
    }

    fn kernel(self, kernel: Kernel, x: Point, z: Point) -> f64 {
        match (self, kernel) {
            (Cause::DistanceNotSquared, Kernel::Rbf { gamma }) => (-gamma * x.squared_distance(z).sqrt()).exp(),
            (Cause::SigmaForGamma { factor, power }, Kernel::Rbf { gamma }) => {
                Kernel::Rbf { gamma: 1.0 / (f64::from(factor) * gamma.powi(power.into())) }.value(x, z)
            }
            (Cause::NoMinus, Kernel::Rbf { gamma }) => Kernel::Rbf { gamma: -gamma }.value(x, z),
            (Cause::NoConstant, Kernel::Poly { gamma, degree, .. }) => {
                Kernel::Poly { gamma, coef: 0.0, degree }.value(x, z)
            }
            (Cause::PlainDotProduct, _) if kernel != Kernel::Precomputed => x.dot(z),
            _ => kernel.value(x, z),
        }
    }

    /// What stands for the signs.
    pub(super) fn labels(self, qp: &Qp) -> Vec<f64> {
        let label = |&y: &f64| match self {
            Cause::OnesForLabels | Cause::LabelsMissing => 1.0,
            Cause::ZeroOneLabels => f64::from(y > 0.0),
            Cause::OneZeroLabels => f64::from(y < 0.0),
            _ => y,
        };
        qp.sign.iter().map(label).collect()
    }

    fn p(self, qp: &Qp) -> Vec<f64> {
        let labels = if self == Cause::OnesForLabels { qp.sign.clone() } else { self.labels(qp) };
        let factor = if let Cause::Factor(factor) = self { factor } else { 1.0 };
        let k = |i: usize, j: usize| self.kernel(qp.k.kernel, qp.k.point(qp.row_of[i]), qp.k.point(qp.row_of[j]));
        entries(&[qp.m(), qp.m()], |i, j| factor * labels[i] * labels[j] * k(i, j)).values
    }

    /// Whether the kernel has any room for it.
    fn can_occur(self, qp: &Qp) -> bool {
        let differs = |i: usize| self.kernel(qp.k.kernel, qp.k.point(0), qp.k.point(i)) != qp.k.entry(0, i);
        self.array() != "K" || (0..qp.k.n()).any(differs)
    }

    /// How far α is from solving the problem that has this bug: its duality gap, relative to Σα.
    fn gap(self, qp: &Qp, alpha: &[f64]) -> f64 {
        let (m, total) = (qp.m(), alpha.iter().map(|alpha| alpha.abs()).sum::<f64>());
        let a = match self {
            Cause::NoEquality => vec![0.0; m],
            Cause::LabelsMissing => qp.sign.clone(),
            _ => self.labels(qp),
        };
        let caps: Vec<f64> = match self == Cause::NoUpperBound || !qp.is_capped() {
            true => vec![2.0 * largest_magnitude(alpha); m],
            false => qp.upper.clone(),
        };
        let is_inside = (0..m).all(|j| (-1e-6 * total..=caps[j] + 1e-6 * total).contains(&alpha[j]));
        if !is_inside || (self != Cause::NoEquality && (dot(&a, alpha) - qp.b(0)).abs() > 1e-4 * total) {
            return f64::INFINITY;
        }
        let slopes =
            DMatrix::from_vec(m, m, self.p(qp)) * DVector::from_column_slice(alpha) + DVector::from_column_slice(&qp.q);
        let gap = |price: f64| -> f64 {
            let loss = |j: usize, excess: f64| alpha[j] * excess.max(0.0) + (caps[j] - alpha[j]) * (-excess).max(0.0);
            (0..m).map(|j| loss(j, slopes[j] + price * a[j]).abs()).sum()
        };
        // It is least at a price that puts some point on its edge.
        let prices = (0..m).filter(|&j| a[j] != 0.0).map(|j| -slopes[j] / a[j]).chain([0.0]);
        prices.map(gap).fold(f64::INFINITY, f64::min) / total
    }
}

pub struct Suspects<'a> {
    pub machine: &'a Machine,
    pub answer: &'a Answer,
}

impl Suspects<'_> {
    pub fn of_k(&self, theirs: &[f64]) -> Option<Cause> {
        let (k, n) = (&self.machine.qp.k, self.machine.n());
        let made = |cause: &Cause| entries(&[n, n], |i, j| cause.kernel(k.kernel, k.point(i), k.point(j))).values;
        OF_THE_KERNEL.into_iter().find(|cause| cause.can_occur(&self.machine.qp) && is_close(theirs, &made(cause)))
    }

    pub fn of_p(&self, theirs: &[f64]) -> Option<Cause> {
        let qp = &self.machine.qp;
        OF_P.into_iter().chain(OF_THE_KERNEL).find(|cause| cause.can_occur(qp) && is_close(theirs, &cause.p(qp)))
    }

    pub fn of_q(&self, theirs: &[f64]) -> Option<Cause> {
        is_close(theirs, &self.machine.qp.q.iter().map(|q| -q).collect::<Vec<_>>()).then_some(Cause::SignOfQ)
    }

    /// A bug is looked for only in an array that is unseen. Several can give the same α.
    pub fn of_alpha(&self, alpha: &[f64], is_unseen: impl Fn(&str) -> bool) -> Vec<Cause> {
        let (qp, ours) = (&self.machine.qp, &self.answer.optimum.alpha);
        let size = largest_magnitude(ours);
        let is_cut_at = |&cut: &f64| first_off(alpha, &above(ours, cut), 1e-3 * size).is_none();
        let is_exactly_zero = (0..alpha.len()).all(|j| alpha[j] == 0.0 || alpha[j] > 1e-3 * size);
        let mut causes =
            Vec::from_iter(CUTS.into_iter().find(is_cut_at).filter(|_| is_exactly_zero).map(Cause::FixedCut));
        if qp.balances.len() > 1 {
            return causes;
        }
        if largest_magnitude(alpha) <= 1e-5 * size {
            // With q = +1 nothing is gained by pushing, and with Σα = 0 nothing can push.
            let all = [Cause::SignOfQ, Cause::OnesForLabels, Cause::LimitsTurned].into_iter();
            causes.extend(all.filter(|cause| is_unseen(cause.array()) && matches!(self.machine.svm, Svm::CSvc { .. })));
            return causes;
        }
        let all = OF_THE_KERNEL.into_iter().chain(OF_P).chain([Cause::NoEquality, Cause::NoUpperBound]);
        // The gap proves nothing of a problem that is not a bowl.
        let all = all.filter(|cause| ![Cause::NoMinus, Cause::Factor(-1.0)].contains(cause) && cause.can_occur(qp));
        // A right A may still not have been handed to the solver.
        let is_open = |cause: &Cause| is_unseen(cause.array()) || *cause == Cause::NoEquality;
        let possible = all.filter(|cause| is_open(cause) && (cause.array() != "K" || is_unseen("P")));
        let mut gaps: Vec<(f64, Cause)> = possible.map(|cause| (cause.gap(qp, alpha), cause)).collect();
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let near = SOLVED.min(10.0 * gaps.first().map_or(0.0, |best| best.0) + 1e-9);
        causes.extend(gaps.into_iter().filter(|(gap, _)| *gap <= near).map(|(_, cause)| cause));
        causes.dedup_by_key(|cause| cause.code());
        causes
    }

    pub fn of_w(&self, theirs: &[f64], alpha: &[f64]) -> Option<Cause> {
        let (qp, size) = (&self.machine.qp, largest_magnitude(self.answer.optimum.w.as_ref()?));
        let w = |weights: Vec<f64>| {
            entries(&[theirs.len()], |k, _| (0..qp.k.n()).map(|i| weights[i] * qp.k.point(i)[k]).sum()).values
        };
        CUTS.into_iter()
            .find(|&cut| first_off(theirs, &w(qp.weights(&above(alpha, cut))), 1e-4 * size).is_none())
            .map(Cause::FixedCut)
    }

    /// The rule that b was taken by, and the cut too where the true support vectors would not give it.
    pub fn of_intercept(&self, b: f64, alpha: &[f64]) -> Vec<Cause> {
        let qp = &self.machine.qp;
        if qp.balances.len() > 1 {
            return Vec::new();
        }
        let outputs_of = |alpha: &[f64]| {
            let weights = qp.weights(alpha);
            entries(&[qp.k.n()], |i, _| (0..qp.k.n()).map(|j| weights[j] * qp.k.entry(j, i)).sum()).values
        };
        let (whole, states) = (outputs_of(alpha), qp.states(&self.answer.optimum.alpha));
        let gives_b = |sources: &[usize], outputs: &[f64]| {
            let mean = sources.iter().map(|&j| qp.candidate(j, outputs)).sum::<f64>() / sources.len() as f64;
            (mean - b).abs() <= (1e-3 * mean.abs().max(1.0)).min(0.05 * (b - self.answer.intercept.value).abs())
        };
        let rule = |kept: &[usize], outputs: &[f64]| {
            let rules = [(Cause::BFromEvery, kept), (Cause::BFromFirst, &kept[..kept.len().min(1)])];
            rules.into_iter().find(|(_, sources)| gives_b(sources, outputs)).map(|(rule, _)| rule)
        };
        if let Some(rule) = rule(&(0..qp.m()).filter(|&j| states[j] != State::Zero).collect::<Vec<_>>(), &whole) {
            return vec![rule];
        }
        if gives_b(&Vec::from_iter(0..qp.m()), &whole) {
            return vec![Cause::BFromAll];
        }
        for cut in CUTS {
            let kept: Vec<usize> = (0..qp.m()).filter(|&j| alpha[j] > cut).collect();
            let free: Vec<usize> = kept.iter().copied().filter(|&j| alpha[j] < qp.upper[j] - cut).collect();
            for outputs in [&outputs_of(&above(alpha, cut)), &whole] {
                let rule = rule(&kept, outputs);
                if rule.is_some() || gives_b(&free, outputs) {
                    return rule.into_iter().chain([Cause::FixedCut(cut)]).collect();
                }
            }
        }
        Vec::new()
    }
}

fn above(alpha: &[f64], cut: f64) -> Vec<f64> {
    alpha.iter().map(|&alpha| if alpha > cut { alpha } else { 0.0 }).collect()
}
