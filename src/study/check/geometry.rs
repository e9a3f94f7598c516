//! Judges the support vectors and the margin's width.

use super::{Fault, Judge, Mark, Slip, Typed};
use crate::qp::{Problem, polish};

impl Judge<'_> {
    /// `named` are the points' numbers as they were given, from 1.
    pub(super) fn support(&self, named: &[usize]) -> Mark {
        let (qp, optimum, truth) = (&self.machine.qp, &self.answer.optimum, self.answer.support_vectors());
        let is_named = |i: usize| named.contains(&(i + 1));
        // Some books count every point on an edge, whatever its multiplier.
        let is_on_edge = |i: usize| self.machine.overshoot(self.answer, i).value.abs() <= 1e-9;
        let extra = (0..qp.k.n()).find(|&i| is_named(i) && !truth.contains(&i) && !is_on_edge(i));
        let missed = truth.iter().copied().find(|&i| !is_named(i));
        let total: f64 = optimum.alpha.iter().sum();
        let limits: Vec<(f64, f64)> = qp.row_of.iter().map(|&i| (0.0, if is_named(i) { total } else { 0.0 })).collect();
        let missed = missed.filter(|_| !polish::has_optimum_within(&Problem::precise(qp), optimum, &limits));
        let slip = (named == truth).then_some(Slip::CountedFromZero);
        match (named.contains(&0), missed, extra) {
            (true, ..) => Mark::Wrong(Fault::PointZero, slip),
            (_, Some(point), _) => Mark::Wrong(Fault::SupportMissed(point), slip),
            (_, _, Some(point)) => Mark::Wrong(Fault::NoSupport(point), slip),
            _ => Mark::Right,
        }
    }

    pub(super) fn margin(&self, typed: &Typed) -> Mark {
        let length = self.answer.optimum.certificate.w_squared.sqrt() / self.answer.constants.divisor.value;
        let is = |value: f64| value.is_finite() && typed.held_to(&[value]).matches([value]);
        let off = (typed.values[0] * length / 2.0 - 1.0).abs();
        let slips = [(1.0 / length, Slip::HalfWidth), (2.0 / length.powi(2), Slip::NoRoot)];
        match slips.into_iter().find(|(value, _)| is(*value)) {
            _ if is(2.0 / length) => Mark::Right,
            _ if typed.is_by_program() && off <= super::model::NEAR => Mark::Near(off),
            slip => Mark::Wrong(Fault::Width(typed.values[0]), slip.map(|(_, slip)| slip)),
        }
    }
}
