//! Stage 6: the intercept b.
//!
//! Write uᵢ = Σⱼ αⱼ yⱼ K(xⱼ, xᵢ), so that f(xᵢ) = uᵢ + b. Row i lies on its margin when b = yᵢ − uᵢ.
//! A free support vector does lie there, so it gives b. Any other row only limits b from one side.

use super::support::State;

/// The intercept and the room that it had.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Intercept {
    /// The b of the model.
    pub value: f64,
    /// Where no support vector is free, every b from the first number to the second is optimal.
    pub interval: Option<(f64, f64)>,
}

/// The b that would put a row on its margin.
pub fn candidate(y: f64, output: f64) -> f64 {
    y - output
}

/// Whether a row that is not free says b ≥ its candidate. Otherwise it says b ≤ its candidate.
pub fn is_floor(y: f64, state: State) -> bool {
    (y > 0.0) == (state == State::Zero)
}

/// `outputs` holds each uᵢ. All three have shape (n).
pub fn intercept(y: &[f64], states: &[State], outputs: &[f64]) -> Intercept {
    let (mut sum, mut free) = (0.0, 0.0);
    let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
    for ((&y, &state), &output) in y.iter().zip(states).zip(outputs) {
        let b = candidate(y, output);
        if state == State::Free {
            sum += b;
            free += 1.0;
        } else if is_floor(y, state) {
            low = low.max(b);
        } else {
            high = high.min(b);
        }
    }
    if free > 0.0 {
        Intercept { value: sum / free, interval: None }
    } else {
        Intercept { value: f64::midpoint(low, high), interval: Some((low.min(high), high.max(low))) }
    }
}
