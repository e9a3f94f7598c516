//! A lesson whose machine has an answer. Its numbers come as fractions where those are known, and never with more
//! digits than are right.

use super::Lesson;
use super::expr::{Expr, math};
use super::numbers::{fraction, precise, rounded, short, signed, to_places};
use super::words::{Inline, say};
use crate::math::Real;
use crate::qp::State;
use crate::qp::certificate::Standard;
use crate::qp::exact::is_readable;
use crate::stages::{Answer, Goal};

#[derive(Clone, Copy)]
pub struct Solved<'a> {
    lesson: Lesson<'a>,
    pub answer: &'a Answer,
}

impl<'a> std::ops::Deref for Solved<'a> {
    type Target = Lesson<'a>;

    fn deref(&self) -> &Lesson<'a> {
        &self.lesson
    }
}

fn fraction_or(value: &Real, decimal: impl FnOnce(f64) -> Expr) -> Expr {
    value.exact.as_ref().filter(|exact| is_readable(exact)).map_or_else(|| decimal(value.value), fraction)
}

/// The decimal places that an error of this size leaves right.
fn places_for(error: f64) -> i32 {
    (-error.max(1e-300).log10() + 1e-9).floor() as i32
}

impl<'a> Solved<'a> {
    pub(super) fn new(lesson: Lesson<'a>, answer: &'a Answer) -> Self {
        Self { lesson, answer }
    }

    /// SMO's tolerance, if the answer was left at that and not polished.
    pub(super) fn tolerance(&self) -> Option<f64> {
        let proof = &self.answer.optimum.certificate;
        if let Standard::Violation(tol) = proof.standard { Some(tol * proof.unit) } else { None }
    }

    /// The decimal places of an output or a price that are right. They can be off by a few times the tolerance.
    fn places(&self, divisor: f64) -> i32 {
        let unit = self.answer.optimum.certificate.unit / divisor;
        self.tolerance().map_or(places_for(1e-6 * unit.min(1.0)), |tol| places_for(10.0 * tol / divisor))
    }

    pub(super) fn places_of_f(&self) -> i32 {
        self.places(self.answer.constants.divisor.value)
    }

    /// A value of f, or anything measured in its units.
    pub(super) fn level(&self, value: Real) -> Expr {
        fraction_or(&value, |value| to_places(value, self.places_of_f()))
    }

    /// The same, before any division by ρ.
    pub(super) fn raw_level(&self, value: Real) -> Expr {
        fraction_or(&value, |value| to_places(value, self.places(1.0)))
    }

    pub(super) fn decimal_level(&self, value: f64) -> Expr {
        self.level(Real::new(value, None))
    }

    /// A number made from w. Unpolished, it is as right beside `size` as f is beside 1.
    pub(super) fn beside(&self, value: Real, size: f64) -> Expr {
        let relative = self.tolerance().map(|tol| 10.0 * tol / self.answer.optimum.certificate.unit);
        fraction_or(&value, |value| relative.map_or(short(value), |share| to_places(value, places_for(share * size))))
    }

    pub(super) fn exactly(&self, value: Real) -> Expr {
        fraction_or(&value, short)
    }

    /// Unpolished, a free multiplier is known only roughly: many values come as near the optimum.
    pub(super) fn rough(&self, multiplier: f64, cap: f64) -> f64 {
        match self.tolerance() {
            Some(_) if State::of(multiplier.abs(), cap) == State::Free => {
                let rounded: f64 = format!("{multiplier:.0e}").parse().unwrap_or(multiplier);
                // It must not pass for one at its cap.
                if rounded.abs() < cap { rounded } else { 0.9 * cap.copysign(multiplier) }
            }
            _ => multiplier,
        }
    }

    /// One that is just under its cap gets the digits that show it.
    fn decimal_multiplier(&self, multiplier: f64, cap: f64) -> Expr {
        let value = self.rough(multiplier, cap);
        let tells_apart = |places: &usize| rounded(value.abs(), *places) != rounded(cap, *places);
        rounded(value, (6..=16).find(tells_apart).unwrap_or(6))
    }

    /// For unknown `j`.
    pub(super) fn alpha(&self, j: usize) -> Expr {
        fraction_or(&self.answer.alpha(j), |alpha| self.decimal_multiplier(alpha, self.qp().upper[j]))
    }

    /// The one number that stands for a row: its α, or α − α* in regression.
    pub(super) fn multiplier(&self, i: usize) -> Expr {
        if self.goal() != Goal::Regress {
            return self.alpha(i);
        }
        fraction_or(&self.machine().weight(self.answer, i), |weight| {
            self.decimal_multiplier(weight, self.qp().upper[i])
        })
    }

    pub(super) fn b(&self) -> Expr {
        self.level(self.answer.constants.intercept.clone())
    }

    /// The decimal places of the objective that its duality gap proves.
    pub(super) fn places_of_objective(&self) -> i32 {
        let proof = &self.answer.optimum.certificate;
        places_for(2.0 * proof.gap_bound * proof.objective.abs())
    }

    pub(super) fn objective(&self) -> Expr {
        let places = self.places_of_objective();
        fraction_or(&self.answer.objective(), |value| {
            if self.tolerance().is_some() { to_places(value, places) } else { short(value) }
        })
    }

    pub(super) fn w(&self) -> Option<Vec<Expr>> {
        let w = self.answer.w()?;
        let size = w.iter().map(|entry| entry.value.abs()).fold(0.0, f64::max);
        Some(w.into_iter().map(|entry| self.beside(entry, size)).collect())
    }

    pub(super) fn place(&self, i: usize) -> Expr {
        self.level(self.machine().place(self.answer, i))
    }

    pub(super) fn in_state(&self, state: State) -> Vec<usize> {
        (0..self.n()).filter(|&i| self.answer.states[i] == state).collect()
    }

    /// How many training rows are past the edge.
    pub(super) fn past_the_edge(&self) -> usize {
        self.in_state(State::AtC).into_iter().filter(|&i| self.machine().is_past_the_edge(self.answer, i)).count()
    }
}

/// The symbols and rules that differ between classifying, regression and one-class.
impl Lesson<'_> {
    pub(super) fn state_name(&self, state: State) -> Inline {
        match state {
            State::Zero => say!("state-zero"),
            State::Free => say!("state-free"),
            State::AtC => say!("state-at-cap", cap = self.cap().into_number()),
        }
    }

    /// What stands for a row in a table.
    pub(super) fn multiplier_name(&self) -> Expr {
        if self.goal() == Goal::Regress { math!("c") } else { math!("α") }
    }

    pub(super) fn place_name(&self) -> Expr {
        match self.goal() {
            Goal::Classify => math!("y·f(x)"),
            Goal::Regress => math!("t − f(x)"),
            Goal::Enclose => math!("f(x)"),
        }
    }

    /// The heading of the labels or targets, if there are any.
    pub(super) fn y_name(&self) -> Option<Inline> {
        match self.goal() {
            Goal::Classify => Some(math!("y").into()),
            Goal::Regress => Some(math!("t").into()),
            Goal::Enclose => None,
        }
    }

    pub(super) fn y(&self, i: usize) -> Expr {
        if self.goal() == Goal::Regress { precise(self.machine().y[i]) } else { signed(self.machine().y[i]) }
    }

    /// What a state says about the multiplier, and what it then demands of the point's place.
    pub(super) fn state_rule(&self, state: State) -> (Expr, Expr) {
        let (size, place, edge, [clear, past]) = match self.goal() {
            Goal::Classify => (math!("α"), self.place_name(), math!("1"), [math!("≥"), math!("≤")]),
            Goal::Regress => (math!("|c|"), math!("|t − f(x)|"), math!("ε"), [math!("≤"), math!("≥")]),
            Goal::Enclose => (math!("α"), self.place_name(), math!("0"), [math!("≥"), math!("≤")]),
        };
        match state {
            State::Zero => (math!("{} = 0", self.multiplier_name()), math!("{} {} {}", place, clear, edge)),
            State::Free if !self.qp().is_capped() => (math!("α > 0"), math!("{} = {}", place, edge)),
            State::Free => (math!("0 < {} < {}", size, self.cap()), math!("{} = {}", place, edge)),
            State::AtC => (math!("{} = {}", size, self.cap()), math!("{} {} {}", place, past, edge)),
        }
    }

    /// The price of a row of Aα = b: the intercept, or one of its two parts.
    pub(super) fn price_name(&self, row: usize) -> Expr {
        match (self.qp().balances.len(), row) {
            (1, _) => math!("b"),
            (_, 0) => math!("b₊"),
            _ => math!("b₋"),
        }
    }
}

impl From<State> for Inline {
    fn from(state: State) -> Self {
        Inline::Choice(match state {
            State::Zero => "clear",
            State::Free => "free",
            State::AtC => "capped",
        })
    }
}
