//! Judges w and b.

use super::typed::ROUNDING;
use super::{Fault, Judge, Mark, Slip, Typed};
use crate::math::Real;
use crate::math::points::{dot, extent, squared_distance};
use crate::qp::State;
use crate::stages::Svm;

/// How far a program's f may be off, where the margin's edges are at ±1. Solvers stop at about a tenth of this.
pub(super) const NEAR: f64 = 0.01;

impl Judge<'_> {
    fn near(&self) -> f64 {
        NEAR * self.answer.optimum.certificate.unit / self.answer.constants.divisor.value.min(1.0)
    }

    /// How far f, less its intercept, is from the optimum's at each row, going by the given w or α.
    fn drift(&self) -> Vec<f64> {
        let (k, divisor) = (&self.machine.qp.k, self.answer.constants.divisor.value);
        let weights = self.solution.alpha.as_ref().map(|alpha| self.machine.qp.weights(&alpha.values));
        let output = |i: usize| match (&self.solution.w, &weights) {
            (Some(w), _) => k.point(i).times(&w.values),
            (None, Some(weights)) => {
                (0..k.n()).filter(|&j| weights[j] != 0.0).map(|j| weights[j] * k.entry(j, i)).sum::<f64>() / divisor
            }
            (None, None) => self.answer.optimum.outputs[i] / divisor,
        };
        (0..k.n()).map(|i| output(i) - self.answer.optimum.outputs[i] / divisor).collect()
    }

    pub(super) fn w(&self, typed: &Typed) -> Mark {
        let truth: Vec<f64> = self.answer.w().unwrap_or_default().iter().map(|w| w.value).collect();
        let w = typed.held_to(&truth);
        if w.matches(truth.iter().copied()) {
            return Mark::Right;
        }
        let (lowest, highest) = extent(self.drift());
        let is_near = (highest - lowest) / 2.0 <= self.near()
            && squared_distance(&w.values, &truth) <= 1e-3 * dot(&truth, &truth);
        if self.is_by_program && is_near {
            return Mark::Near((highest - lowest) / 2.0);
        }
        let slip = w.multiple_of(&truth).and_then(|factor| match &self.solution.b {
            Some(b) if self.is_right_b(b.values[0] / factor, b.leeway[0] / factor.abs()) => {
                Some(Slip::ScaledW { factor, with_b: true })
            }
            Some(b) if !self.is_right_b(b.values[0], b.leeway[0]) => None,
            _ => Some(Slip::ScaledW { factor, with_b: false }),
        });
        if self.solution.alpha.is_none() && matches!(self.machine.svm, Svm::CSvc { .. }) {
            return Mark::Wrong(self.costlier(&w.values), slip);
        }
        let feature = (0..truth.len()).find(|&k| (w.values[k] - truth[k]).abs() > w.leeway[k]).unwrap_or(0);
        Mark::Wrong(
            Fault::NotFromAlpha { feature, value: w.values[feature], off: (w.values[feature] - truth[feature]).abs() },
            slip,
        )
    }

    /// What is wrong with a w in the terms of C-SVC's own problem.
    fn costlier(&self, w: &[f64]) -> Fault {
        let (qp, y) = (&self.machine.qp, &self.machine.y);
        let outputs: Vec<f64> = (0..y.len()).map(|i| qp.k.point(i).times(w)).collect();
        let margins = |b: f64| outputs.iter().zip(y).map(move |(output, y)| y * (output + b));
        let price = |i: usize| if qp.is_capped() { qp.upper[i] } else { 1.0 };
        let penalty =
            |b: f64| margins(b).enumerate().map(|(i, margin)| price(i) * (1.0 - margin).max(0.0)).sum::<f64>();
        // Without a b, the solution gets the best one for its w. The penalty is least at one of the candidates.
        let best =
            || (0..y.len()).map(|i| qp.candidate(i, &outputs)).min_by(|&a, &b| penalty(a).total_cmp(&penalty(b)));
        let b = self.given_b().or_else(best).unwrap_or(0.0);
        let margin = extent(margins(b)).0;
        let point = margins(b).position(|each| each == margin).unwrap_or(0);
        if !qp.is_capped() && margin < 1.0 - ROUNDING {
            Fault::InsideMargin { point, margin }
        } else {
            Fault::Costlier { cost: 0.5 * dot(w, w) + penalty(b), point, margin }
        }
    }

    /// The least and the most that b can be at an optimum.
    fn room_for_b(&self) -> (f64, f64) {
        let prices = &self.answer.optimum.prices;
        let ends = |row: usize| {
            let price = prices[row.min(prices.len() - 1)];
            let (low, high) = price.interval.unwrap_or((price.value, price.value));
            [low, high].map(|end| Real::new(end.clamp(-1e100, 1e100), None))
        };
        let corners = ends(0).into_iter().flat_map(|first| ends(1).map(|second| vec![first.clone(), second]));
        extent(
            corners
                .map(|corner| self.machine.svm.constants(corner).intercept.value)
                .chain([self.answer.intercept.value]),
        )
    }

    fn is_right_b(&self, value: f64, leeway: f64) -> bool {
        let (low, high) = self.room_for_b();
        (value - value.clamp(low, high)).abs() <= leeway + ROUNDING
    }

    pub(super) fn b(&self, b: &Typed) -> Mark {
        let (qp, optimum, value) = (&self.machine.qp, &self.answer.optimum, b.values[0]);
        if self.is_right_b(value, b.leeway[0]) {
            return Mark::Right;
        }
        if self.is_by_program {
            // A program's b goes with its own α or w, so it is f as a whole that must be near.
            let ((lowest, highest), (low, high)) = (extent(self.drift()), self.room_for_b());
            let own = value + lowest.midpoint(highest);
            let off = (own - own.clamp(low, high)).abs().min((value - value.clamp(low, high)).abs());
            if off <= self.near() {
                return Mark::Near(off);
            }
        }
        let states = qp.states(&optimum.alpha);
        let can_be_mended = qp.balances.len() == 1 && states.contains(&State::Free);
        let is_source =
            |j: usize| can_be_mended && (value - qp.candidate(j, &optimum.outputs)).abs() <= b.leeway[0] + ROUNDING;
        let source = |state: State| {
            (0..qp.m())
                .find(|&j| self.answer.states[qp.row_of[j]] == state && is_source(j))
                .map(|j| Slip::BFrom(qp.row_of[j]))
        };
        let flipped = self.is_right_b(-value, b.leeway[0]).then_some(Slip::FlippedB);
        let shift = (value - self.answer.intercept.value) * self.answer.constants.divisor.value;
        let prices: Vec<f64> = optimum.prices.iter().map(|price| price.value + shift).collect();
        Mark::Wrong(
            self.misplaced(&states, &optimum.outputs, &prices),
            source(State::AtC).or(flipped).or(source(State::Zero)),
        )
    }
}
