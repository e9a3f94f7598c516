//! One-class: the plane in feature space that keeps all but a share ν of the points furthest from the origin.
//!
//! ```text
//! minimise ½ Σᵢⱼ αᵢαⱼK[i,j]   subject to   Σᵢ αᵢ = νn   and   0 ≤ αᵢ ≤ 1
//! ```

use super::filled_in_order;
use crate::math::KernelMatrix;
use crate::qp::{Balance, Qp};

pub fn program(k: KernelMatrix, nu: f64) -> Qp {
    let n = k.n();
    let (sign, total) = (vec![1.0; n], nu * n as f64);
    Qp {
        k,
        row_of: (0..n).collect(),
        q: vec![0.0; n],
        balances: vec![Balance::Signed(total)],
        upper: vec![1.0; n],
        start: filled_in_order(&sign, total, 1.0),
        sign,
    }
}
