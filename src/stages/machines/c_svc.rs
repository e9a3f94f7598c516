//! C-SVC: the widest margin between two classes, with each unit of slack at the price C.
//!
//! ```text
//! minimise ½ Σᵢⱼ αᵢαⱼyᵢyⱼK[i,j] − Σᵢ αᵢ   subject to   Σᵢ yᵢαᵢ = 0   and   0 ≤ αᵢ ≤ C
//! ```

use crate::math::KernelMatrix;
use crate::qp::{Balance, Qp};

/// `caps` holds C for the class −1 and for the class +1.
pub fn program(k: KernelMatrix, y: &[f64], caps: (f64, f64)) -> Qp {
    let n = k.n();
    Qp {
        k,
        row_of: (0..n).collect(),
        sign: y.to_vec(),
        q: vec![-1.0; n],
        balances: vec![Balance::Signed(0.0)],
        upper: y.iter().map(|&y| if y > 0.0 { caps.1 } else { caps.0 }).collect(),
        start: vec![0.0; n],
    }
}
