//! Stage 1: the kernel matrix, `K[i,j] = K(xᵢ, xⱼ)`.

use crate::kernel::Kernel;
use crate::points::Points;

/// Shape (n, n). Entries are worked out when asked for, so n can be large.
#[derive(Debug, Clone, Copy)]
pub struct KernelMatrix<'a> {
    pub kernel: Kernel,
    /// All the scaled rows.
    pub x: &'a Points,
    /// Which of them this pair of classes trains on. Shape (n).
    pub members: &'a [usize],
}

impl<'a> KernelMatrix<'a> {
    pub fn n(&self) -> usize {
        self.members.len()
    }

    /// xᵢ, the training row at position `i`.
    pub fn point(&self, i: usize) -> &'a [f64] {
        self.x.row(self.members[i])
    }

    pub fn entry(&self, i: usize, j: usize) -> f64 {
        self.kernel.value(self.point(i), self.point(j))
    }
}
