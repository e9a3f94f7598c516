//! Judges α.

use super::typed::ROUNDING;
use super::{Fault, Judge, Mark, Slip, Typed};
use crate::math::Real;
use crate::math::points::largest_magnitude;
use crate::qp::{Problem, State, polish};

/// How far a program's objective may be above the least, relative to it. Solvers stop at about a hundredth of this.
const NEAR: f64 = 2e-4;
/// How far a program may break a constraint, relative to its multipliers.
const SOLVER_SLACK: f64 = 1e-6;

impl Judge<'_> {
    pub(super) fn alpha(&self, typed: &Typed) -> Mark {
        let (qp, optimum) = (&self.machine.qp, &self.answer.optimum);
        let (alpha, problem) = (typed.held_to(&optimum.alpha), Problem::precise(qp));
        let (values, largest) = (&alpha.values, largest_magnitude(&alpha.values));
        let is_optimal = |values: &[f64]| {
            let limits: Vec<(f64, f64)> =
                values.iter().zip(&alpha.leeway).map(|(value, leeway)| (value - leeway, value + leeway)).collect();
            polish::has_optimum_within(&problem, optimum, &limits)
        };
        let slack = largest * if self.is_by_program { SOLVER_SLACK } else { ROUNDING };
        let states = self.states_of(&alpha);
        if let Some(unknown) = (0..qp.m()).find(|&j| values[j] < -slack) {
            let unsigned = problem.signed(values);
            let is_near = || {
                self.is_by_program
                    && unsigned.iter().all(|&value| value >= -slack)
                    && self.excess(&problem, &alpha, &unsigned).1 <= NEAR
            };
            let is_signed = is_optimal(&unsigned) || is_near();
            let slip = is_signed.then_some(Slip::LabelsInAlpha).or(self.if_right(&states, Slip::NeedlessSupportVector));
            return Mark::Wrong(Fault::Negative { unknown, value: values[unknown] }, slip);
        }
        if is_optimal(values) {
            return Mark::Right;
        }
        let scaled = alpha.multiple_of(&optimum.alpha).map(Slip::ScaledAlpha);
        if let Some(unknown) = (0..qp.m()).find(|&j| values[j] - alpha.leeway[j] > qp.upper[j] + slack) {
            return Mark::Wrong(
                Fault::AboveCap { unknown, value: values[unknown] },
                self.if_right(&states, Slip::ForgotCap).or(scaled),
            );
        }
        for row in 0..qp.balances.len() {
            let members = || (0..qp.m()).filter(|&j| qp.a(row, j) != 0.0 && (values[j] != 0.0 || self.is_by_program));
            let sum: f64 = members().map(|j| qp.a(row, j) * values[j]).sum();
            if (sum - qp.b(row)).abs() > members().map(|j| alpha.leeway[j] + slack).sum() {
                return Mark::Wrong(Fault::Unbalanced { row, sum: sum + 0.0 }, scaled);
            }
        }
        if self.is_by_program {
            let (objective, share) = self.excess(&problem, &alpha, values);
            let distance = ((objective - optimum.certificate.objective) / optimum.certificate.objective).abs();
            return if share <= NEAR {
                Mark::Near(distance)
            } else {
                Mark::Wrong(Fault::FarFromOptimum { objective, share: distance }, scaled)
            };
        }
        let fault = self.first_out_of_place(&problem, values, &states);
        let missed = match fault {
            Fault::Misplaced { point, state: State::Zero, .. } if qp.m() == qp.k.n() && optimum.alpha[point] > 0.0 => {
                Some(Slip::MissedSupportVector)
            }
            _ => None,
        };
        Mark::Wrong(fault, scaled.or(missed))
    }

    fn states_of(&self, alpha: &Typed) -> Vec<State> {
        let state = |j: usize| {
            if alpha.values[j] > 0.0 {
                State::of(alpha.values[j] + alpha.leeway[j], self.machine.qp.upper[j])
            } else {
                State::Zero
            }
        };
        (0..alpha.values.len()).map(state).collect()
    }

    /// The slip, if solving again with the multipliers in these states would give the optimum.
    fn if_right(&self, states: &[State], slip: Slip) -> Option<Slip> {
        let (qp, optimum) = (&self.machine.qp, &self.answer.optimum);
        let (right, excesses) = (qp.states(&optimum.alpha), qp.excesses(&optimum.outputs, &optimum.prices));
        let is_on_edge = |j: usize| excesses[j].abs() <= 1e-9 * optimum.certificate.unit;
        (0..qp.m()).all(|j| states[j] == right[j] || (states[j] == State::Free && is_on_edge(j))).then_some(slip)
    }

    /// The objective at the nearest allowed α, and the share by which it is too high, after what its digits explain.
    fn excess(&self, problem: &Problem, typed: &Typed, values: &[f64]) -> (f64, f64) {
        let (beta, least) = (problem.feasible(values), self.answer.optimum.certificate.objective);
        let objective = problem.objective(&beta, &problem.outputs(&beta));
        let free = (0..values.len()).filter(|&j| State::of(values[j], problem.qp.upper[j]) == State::Free);
        let rounding: f64 = free.map(|j| 0.5 * (typed.leeway[j] * problem.sizes[j]).powi(2)).sum();
        // The part of the objective that no α can change is no measure of how near one is.
        let size = (least - 0.5 * problem.square_offset()).abs().min(least.abs());
        (objective, (objective - least - rounding.min(NEAR * size)) / size)
    }

    fn first_out_of_place(&self, problem: &Problem, values: &[f64], states: &[State]) -> Fault {
        let (qp, beta) = (problem.qp, problem.signed(values));
        let offset = problem.offset(&beta);
        let outputs: Vec<f64> = problem.outputs(&beta).iter().map(|output| output + offset).collect();
        // As on paper, each price comes from the first free support vector.
        let price = |(row, otherwise): (usize, crate::qp::Price)| {
            let free = (0..qp.m()).find(|&j| states[j] == State::Free && qp.a(row, j) != 0.0);
            self.given_b()
                .filter(|_| qp.balances.len() == 1)
                .or(free.map(|j| qp.candidate(j, &outputs)))
                .unwrap_or(otherwise.value)
        };
        let mut prices: Vec<f64> = qp.prices(states, &outputs).into_iter().enumerate().map(price).collect();
        if self.machine.svm.constants(prices.iter().map(|&price| Real::new(price, None)).collect()).divisor.value <= 0.0
        {
            prices = self.answer.optimum.prices.iter().map(|price| price.value).collect();
        }
        self.misplaced(states, &outputs, &prices)
    }
}
