//! Stage 3: the bounds 0 ≤ αᵢ ≤ C, written as Gα ≤ h.
//!
//! The first n rows say −αᵢ ≤ 0. A soft margin adds n more that say αᵢ ≤ C.

#[derive(Debug, Clone, Copy)]
pub struct Bounds<'a> {
    /// Each row's C: the same for all unless classes are weighted, and ∞ for a hard margin. Shape (n).
    pub caps: &'a [f64],
}

impl Bounds<'_> {
    pub fn is_hard(&self) -> bool {
        self.caps[0].is_infinite()
    }

    /// The number of inequalities, m.
    pub fn count(&self) -> usize {
        self.caps.len() * if self.is_hard() { 1 } else { 2 }
    }

    /// G, shape (m, n): minus the identity, on top of the identity.
    pub fn g(&self, row: usize, column: usize) -> f64 {
        if row == column {
            -1.0
        } else if row == self.caps.len() + column {
            1.0
        } else {
            0.0
        }
    }

    /// h, shape (m, 1): n zeros, then each row's C.
    pub fn h(&self, row: usize) -> f64 {
        row.checked_sub(self.caps.len()).map_or(0.0, |i| self.caps[i])
    }
}
