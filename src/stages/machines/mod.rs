//! Each machine is a file that fills in the `Qp` of stages 2 and 3. For stage 6, a single price is the intercept, and a
//! machine with two says how to read them.

mod c_svc;
mod nu_svc;
mod nu_svr;
mod one_class;
mod svr;

use crate::math::{KernelMatrix, Real};
use crate::qp::Qp;

/// A machine with its settings.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Svm {
    /// C for the class −1 and for the class +1; ∞ for a hard margin.
    CSvc {
        caps: (f64, f64),
    },
    NuSvc {
        nu: f64,
    },
    Svr {
        c: f64,
        epsilon: f64,
    },
    NuSvr {
        c: f64,
        nu: f64,
    },
    OneClass {
        nu: f64,
    },
}

/// What f is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Its sign tells two classes apart.
    Classify,
    /// It comes near each target.
    Regress,
    /// It is negative for outliers.
    Enclose,
}

impl Goal {
    /// How many there are for so many rows. Regression has α and α* for each.
    pub fn multipliers(self, rows: usize) -> usize {
        if self == Goal::Regress { 2 * rows } else { rows }
    }
}

/// With u(x) = Σⱼ signⱼ αⱼ K(xⱼ, x), the model is f(x) = u(x) / divisor + intercept.
#[derive(Debug, Clone)]
pub struct Constants {
    pub intercept: Real,
    pub divisor: Real,
    /// In regression, the ε on each side of f that costs nothing.
    pub tube: Real,
}

impl Constants {
    fn of(intercept: Real) -> Self {
        Self { intercept, divisor: Real::typed(1.0), tube: Real::typed(0.0) }
    }
}

impl Svm {
    pub fn program(self, k: KernelMatrix, y: &[f64]) -> Qp {
        match self {
            Svm::CSvc { caps } => c_svc::program(k, y, caps),
            Svm::NuSvc { nu } => nu_svc::program(k, y, nu),
            Svm::Svr { c, epsilon } => svr::program(k, y, c, epsilon),
            Svm::NuSvr { c, nu } => nu_svr::program(k, y, c, nu),
            Svm::OneClass { nu } => one_class::program(k, nu),
        }
    }

    /// `prices` has one entry for each row of Aα = b.
    pub fn constants(self, prices: Vec<Real>) -> Constants {
        let (first, last) = (prices[0].clone(), prices[prices.len() - 1].clone());
        match self {
            Svm::CSvc { .. } | Svm::OneClass { .. } => Constants::of(first),
            Svm::NuSvc { .. } => nu_svc::constants(first, last),
            Svm::Svr { epsilon, .. } => Constants { tube: Real::typed(epsilon), ..Constants::of(first) },
            Svm::NuSvr { .. } => nu_svr::constants(first, last),
        }
    }

    pub fn goal(self) -> Goal {
        match self {
            Svm::CSvc { .. } | Svm::NuSvc { .. } => Goal::Classify,
            Svm::Svr { .. } | Svm::NuSvr { .. } => Goal::Regress,
            Svm::OneClass { .. } => Goal::Enclose,
        }
    }

    pub fn nu(self) -> Option<f64> {
        match self {
            Svm::NuSvc { nu } | Svm::NuSvr { nu, .. } | Svm::OneClass { nu } => Some(nu),
            Svm::CSvc { .. } | Svm::Svr { .. } => None,
        }
    }
}

/// Multipliers that add up to `total` on each side: the first few at the cap, then what is left, then zeros.
fn filled_in_order(sign: &[f64], total: f64, cap: f64) -> Vec<f64> {
    let mut earlier = [0.0, 0.0];
    let mut alpha = Vec::with_capacity(sign.len());
    for &sign in sign {
        let count = &mut earlier[usize::from(sign > 0.0)];
        let left = total - *count * cap;
        // What only rounding keeps off a bound is put on it.
        alpha.push(if left < 1e-14 * total {
            0.0
        } else if left > cap - 1e-14 * total {
            cap
        } else {
            left
        });
        *count += 1.0;
    }
    alpha
}
