//! ε-SVR: the flattest f that comes within ε of each target t, with each unit beyond that at the price C.
//!
//! Each row has two multipliers: αᵢ pulls f up to it, and αᵢ* pulls f down. With cᵢ = αᵢ − αᵢ*:
//!
//! ```text
//! minimise ½ Σᵢⱼ cᵢcⱼK[i,j] + Σᵢ (ε − tᵢ) αᵢ + Σᵢ (ε + tᵢ) αᵢ*   subject to   Σᵢ cᵢ = 0   and   0 ≤ αᵢ, αᵢ* ≤ C
//! ```

use crate::math::KernelMatrix;
use crate::qp::{Balance, Qp};

pub fn program(k: KernelMatrix, targets: &[f64], c: f64, epsilon: f64) -> Qp {
    let n = k.n();
    Qp {
        k,
        row_of: (0..n).chain(0..n).collect(),
        sign: [vec![1.0; n], vec![-1.0; n]].concat(),
        q: targets.iter().map(|t| epsilon - t).chain(targets.iter().map(|t| epsilon + t)).collect(),
        balances: vec![Balance::Signed(0.0)],
        upper: vec![c; 2 * n],
        start: vec![0.0; 2 * n],
    }
}
