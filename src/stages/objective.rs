//! Stage 2: what to minimise, ½ αᵀPα + qᵀα, and the balance between the classes, Aα = b.

use super::kernel::KernelMatrix;

#[derive(Debug, Clone, Copy)]
pub struct Objective<'a> {
    pub k: KernelMatrix<'a>,
    /// The labels, ±1. Shape (n).
    pub y: &'a [f64],
}

impl Objective<'_> {
    /// Every entry of q, shape (n, 1). It makes qᵀα = −Σα.
    pub const Q: f64 = -1.0;

    /// The only entry of b, shape (1, 1). This is not the intercept.
    pub const B: f64 = 0.0;

    /// P, shape (n, n): K with its sign flipped wherever the two labels differ.
    pub fn p(&self, i: usize, j: usize) -> f64 {
        self.y[i] * self.y[j] * self.k.entry(i, j)
    }

    /// A, shape (1, n): the labels, so that Aα = b says Σ yᵢαᵢ = 0.
    pub fn a(&self, j: usize) -> f64 {
        self.y[j]
    }
}
