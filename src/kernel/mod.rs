//! The four kernels as a textbook writes them. `tiles.rs` computes the same values in bulk.

pub mod features;
mod microkernel;
pub mod rows;
pub mod tiles;

use crate::points::{dot, squared_distance};

/// A measure of how alike two points are, with all its constants decided.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "each field is a letter of its variant's formula")]
pub enum Kernel {
    /// x·z
    Linear,
    /// (γ x·z + coef)^degree
    Poly { gamma: f64, coef: f64, degree: u32 },
    /// exp(−γ‖x − z‖²)
    Rbf { gamma: f64 },
    /// tanh(γ x·z + coef)
    Sigmoid { gamma: f64, coef: f64 },
}

impl Kernel {
    /// K(x, z).
    pub fn value(&self, x: &[f64], z: &[f64]) -> f64 {
        match *self {
            Kernel::Linear => dot(x, z),
            Kernel::Poly { gamma, coef, degree } => (gamma * dot(x, z) + coef).powi(degree as i32),
            Kernel::Rbf { gamma } => (-gamma * squared_distance(x, z)).exp(),
            Kernel::Sigmoid { gamma, coef } => (gamma * dot(x, z) + coef).tanh(),
        }
    }

    /// γ, for the kernels that have one.
    pub fn gamma(&self) -> Option<f64> {
        match *self {
            Kernel::Linear => None,
            Kernel::Poly { gamma, .. } | Kernel::Rbf { gamma } | Kernel::Sigmoid { gamma, .. } => Some(gamma),
        }
    }

    /// Whether the problem is convex whatever the data.
    pub(crate) fn is_always_convex(&self) -> bool {
        match *self {
            Kernel::Linear | Kernel::Rbf { .. } => true,
            Kernel::Poly { coef, degree, .. } => coef >= 0.0 || degree == 1,
            Kernel::Sigmoid { .. } => false,
        }
    }
}
