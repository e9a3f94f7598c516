//! ν-SVC: two classes again, but ν fixes the total of the multipliers, and the margin's edges find their own place.
//!
//! ```text
//! minimise ½ Σᵢⱼ αᵢαⱼyᵢyⱼK[i,j]   subject to   Σ αᵢ = νn/2 in each class   and   0 ≤ αᵢ ≤ 1
//! ```

use super::{Constants, filled_in_order};
use crate::math::{KernelMatrix, Real};
use crate::qp::{Balance, Qp};

pub fn program(k: KernelMatrix, y: &[f64], nu: f64) -> Qp {
    let n = k.n();
    let total = nu * n as f64 / 2.0;
    Qp {
        k,
        row_of: (0..n).collect(),
        sign: y.to_vec(),
        q: vec![0.0; n],
        balances: vec![Balance::Side { sign: 1.0, total }, Balance::Side { sign: -1.0, total }],
        upper: vec![1.0; n],
        start: filled_in_order(y, total, 1.0),
    }
}

/// u + b₊ is 0 on the edge of the class +1, and u + b₋ on the other. The boundary is halfway, and the edges are ρ from
/// it. Dividing by ρ puts them at f = ±1.
pub fn constants(b_plus: Real, b_minus: Real) -> Constants {
    let rho = (b_minus.clone() - b_plus.clone()) / Real::typed(2.0);
    let halfway = (b_plus + b_minus) / Real::typed(2.0);
    Constants { divisor: rho.clone(), ..Constants::of(halfway / rho) }
}
