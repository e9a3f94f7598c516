//! Stage 6: the intercept.
//!
//! A free support vector lies exactly on an edge, and so gives the price of its row of Aα = b: see `qp/conditions.rs`.
//! With one such row that price is the intercept. With two, each machine has its own way to read them.

use super::{Constants, Svm};
use crate::math::Real;
use crate::qp::Optimum;

/// The intercept and the room that it had.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Intercept {
    /// The b of the model.
    pub value: f64,
    /// Where no support vector is free, every b from the first number to the second is optimal.
    pub interval: Option<(f64, f64)>,
}

pub fn read_off(svm: Svm, optimum: &Optimum) -> (Constants, Intercept) {
    let price = |row: usize| {
        Real::new(optimum.prices[row].value, optimum.exact.as_ref().map(|exact| exact.prices[row].clone()))
    };
    let constants = svm.constants((0..optimum.prices.len()).map(price).collect());
    let interval = if let [only] = optimum.prices[..] { only.interval } else { None };
    // Adding 0 turns −0 into 0.
    let intercept = Intercept { value: constants.intercept.value + 0.0, interval };
    (constants, intercept)
}
