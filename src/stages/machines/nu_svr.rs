//! ν-SVR: regression in which ν fixes the total of the multipliers, and the tube finds its own width.
//!
//! ```text
//! minimise ½ Σᵢⱼ cᵢcⱼK[i,j] − Σᵢ tᵢcᵢ   subject to   Σᵢ αᵢ = Σᵢ αᵢ* = Cνn/2   and   0 ≤ αᵢ, αᵢ* ≤ C
//! ```

use super::{Constants, filled_in_order, svr};
use crate::math::{KernelMatrix, Real};
use crate::qp::{Balance, Qp};

pub fn program(k: KernelMatrix, targets: &[f64], c: f64, nu: f64) -> Qp {
    let total = c * nu * k.n() as f64 / 2.0;
    let without_tube = svr::program(k, targets, c, 0.0);
    Qp {
        balances: vec![Balance::Side { sign: 1.0, total }, Balance::Side { sign: -1.0, total }],
        start: filled_in_order(&without_tube.sign, total, c),
        ..without_tube
    }
}

/// u + b₊ is the tube's upper edge and u + b₋ its lower. They can cross only at ν = 1, where ε = 0 is as good.
pub fn constants(b_plus: Real, b_minus: Real) -> Constants {
    let tube = ((b_plus.clone() - b_minus.clone()) / Real::typed(2.0)).positive_part();
    Constants { tube, ..Constants::of((b_plus + b_minus) / Real::typed(2.0)) }
}
