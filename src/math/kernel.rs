//! The kernels as a textbook writes them. `tiles.rs` computes the same values in bulk.

use super::Point;
use super::points::Points;
use std::sync::Arc;

/// A function that stands for a dot product of two points, with all its constants decided.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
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
    /// Given as numbers. A point is its row of K, followed by its own place in that row.
    Precomputed,
}

impl Kernel {
    /// K(x, z).
    pub fn value<'a>(&self, x: impl Into<Point<'a>>, z: impl Into<Point<'a>>) -> f64 {
        let (x, z) = (x.into(), z.into());
        match *self {
            Kernel::Linear => x.dot(z),
            Kernel::Poly { gamma, coef, degree } => (gamma * x.dot(z) + coef).powi(degree as i32),
            Kernel::Rbf { gamma } => (-gamma * x.squared_distance(z)).exp(),
            Kernel::Sigmoid { gamma, coef } => (gamma * x.dot(z) + coef).tanh(),
            Kernel::Precomputed => z[own_place(x)],
        }
    }

    /// For a precomputed kernel: the column of K that belongs to this training point.
    pub(crate) fn column_of(&self, point: Point) -> Option<usize> {
        (*self == Kernel::Precomputed).then(|| own_place(point))
    }

    /// γ, for the kernels that have one.
    pub fn gamma(&self) -> Option<f64> {
        match *self {
            Kernel::Linear | Kernel::Precomputed => None,
            Kernel::Poly { gamma, .. } | Kernel::Rbf { gamma } | Kernel::Sigmoid { gamma, .. } => Some(gamma),
        }
    }

    /// Whether the problem is convex whatever the data.
    pub(crate) fn is_always_convex(&self) -> bool {
        match *self {
            Kernel::Linear | Kernel::Rbf { .. } => true,
            Kernel::Poly { coef, degree, .. } => coef >= 0.0 || degree == 1,
            Kernel::Sigmoid { .. } | Kernel::Precomputed => false,
        }
    }
}

/// The column of a precomputed K that belongs to this training point.
pub(super) fn own_place(point: Point) -> usize {
    point[point.width - 1] as usize
}

/// K[i,j] = K(xᵢ, xⱼ), shape (n, n). Entries are worked out when asked for, so n can be large.
#[derive(Debug, Clone)]
pub struct KernelMatrix {
    pub kernel: Kernel,
    /// All the scaled rows.
    pub x: Arc<Points>,
    /// Which of them are the training points. Shape (n).
    pub members: Vec<usize>,
}

impl KernelMatrix {
    pub fn n(&self) -> usize {
        self.members.len()
    }

    /// xᵢ, the training row at position `i`.
    pub fn point(&self, i: usize) -> Point<'_> {
        self.x.point(self.members[i])
    }

    pub fn entry(&self, i: usize, j: usize) -> f64 {
        self.kernel.value(self.point(i), self.point(j))
    }
}
