//! The optimality (KKT) conditions.
//!
//! Each row of Aα = b has a *price*. With uᵢ = Σⱼ signⱼ αⱼ K(xⱼ, xᵢ), the *excess* of unknown i is
//! signᵢ (uᵢ + price) + qᵢ: how fast the objective would rise with αᵢ, once the balance is paid for. At the minimum
//! it is 0 unless a bound holds αᵢ back. For C-SVC the price is the intercept, and the excess is y·f(x) − 1.

use super::Qp;

/// Where a multiplier ended, and so where its row lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// α = 0: clear of the margin's edge, or on it.
    Zero,
    /// Between its bounds: exactly on the edge.
    Free,
    /// At its cap, which is C or 1: past the edge, or on it.
    AtC,
}

impl State {
    /// Multipliers are put exactly on their bounds, so no threshold is needed.
    pub(crate) fn of(alpha: f64, cap: f64) -> Self {
        if alpha <= 0.0 {
            State::Zero
        } else if alpha >= cap {
            State::AtC
        } else {
            State::Free
        }
    }

    /// By how much an excess breaks this state's condition.
    pub(crate) fn breach(self, excess: f64) -> f64 {
        match self {
            State::Zero => (-excess).max(0.0),
            State::Free => excess.abs(),
            State::AtC => excess.max(0.0),
        }
    }

    /// By how much y·f(x) breaks this state's condition, for a classifier.
    pub fn violation(self, margin: f64) -> f64 {
        self.breach(margin - 1.0)
    }

    /// Whether an unknown that is not free says price ≥ its candidate. Otherwise it says price ≤ its candidate.
    pub(crate) fn is_floor(self, sign: f64) -> bool {
        (sign > 0.0) == (self == State::Zero)
    }
}

/// The price of one row of Aα = b, and the room that it had.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Price {
    /// The one that is used.
    pub value: f64,
    /// Where no unknown is free, every value from the first number to the second is optimal.
    pub interval: Option<(f64, f64)>,
}

/// The middle of an interval, or its only end.
pub fn middle(low: f64, high: f64) -> f64 {
    match (low.is_finite(), high.is_finite()) {
        (true, false) => low,
        (false, true) => high,
        _ => low.midpoint(high),
    }
}

impl Qp {
    pub fn states(&self, alpha: &[f64]) -> Vec<State> {
        alpha.iter().zip(&self.upper).map(|(&alpha, &cap)| State::of(alpha, cap)).collect()
    }

    /// The price at which unknown j has no excess. `outputs` holds u for each row.
    pub fn candidate(&self, j: usize, outputs: &[f64]) -> f64 {
        -self.sign[j] * self.q[j] - outputs[self.row_of[j]]
    }

    /// A free unknown has no excess, so it gives its balance's price. Any other only limits it from one side.
    pub fn prices(&self, states: &[State], outputs: &[f64]) -> Vec<Price> {
        let price = |row: usize| {
            let (mut sum, mut free) = (0.0, 0.0);
            let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
            for j in (0..self.m()).filter(|&j| self.a(row, j) != 0.0) {
                let candidate = self.candidate(j, outputs);
                if states[j] == State::Free {
                    sum += candidate;
                    free += 1.0;
                } else if states[j].is_floor(self.sign[j]) {
                    low = low.max(candidate);
                } else {
                    high = high.min(candidate);
                }
            }
            if free > 0.0 {
                Price { value: sum / free, interval: None }
            } else {
                Price { value: middle(low, high), interval: Some((low.min(high), high.max(low))) }
            }
        };
        (0..self.balances.len()).map(price).collect()
    }

    /// Shape (m).
    pub fn excesses(&self, outputs: &[f64], prices: &[Price]) -> Vec<f64> {
        let excess = |j: usize| self.sign[j] * (outputs[self.row_of[j]] + prices[self.balance_of(j)].value) + self.q[j];
        (0..self.m()).map(excess).collect()
    }
}
