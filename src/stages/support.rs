//! Stage 5: the support vectors are the rows with α > 0. No other row appears in f.

/// Where a multiplier ended, and so where its row lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// α = 0 and y·f(x) ≥ 1: on its own side of the margin.
    Zero,
    /// 0 < α < C and y·f(x) = 1: exactly on the margin.
    Free,
    /// α = C and y·f(x) ≤ 1: inside the margin, or on the wrong side.
    AtC,
}

/// Stage 4 puts multipliers exactly on their bounds, so no threshold is needed here.
pub fn sort(alpha: &[f64], caps: &[f64]) -> Vec<State> {
    let state = |(&alpha, &cap): (&f64, &f64)| {
        if alpha <= 0.0 {
            State::Zero
        } else if alpha >= cap {
            State::AtC
        } else {
            State::Free
        }
    };
    alpha.iter().zip(caps).map(state).collect()
}

/// How far a row falls short of its margin, given y·f(x).
pub fn slack(margin: f64) -> f64 {
    (1.0 - margin).max(0.0)
}

impl State {
    /// By how much y·f(x) breaks this state's optimality (KKT) condition.
    pub fn violation(self, margin: f64) -> f64 {
        match self {
            State::Zero => slack(margin),
            State::Free => (margin - 1.0).abs(),
            State::AtC => (margin - 1.0).max(0.0),
        }
    }
}
