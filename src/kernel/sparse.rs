//! The non-zero entries of each row, for data that is mostly zeros.

use crate::points::Points;

#[derive(Debug, Clone)]
pub struct SparseRows {
    starts: Vec<usize>,
    entries: Vec<(usize, f64)>,
}

impl SparseRows {
    /// `None` where skipping the zeros would cost more than it saves.
    pub fn of(x: &Points) -> Option<Self> {
        let non_zero = x.values().iter().filter(|&&value| value != 0.0).count();
        if x.width() < 8 || non_zero * 3 > x.values().len() {
            return None;
        }
        // Every entry is written and only the non-zeros are kept, so there is no branch to mispredict.
        let mut entries = vec![(0, 0.0); non_zero + 1];
        let mut starts = vec![0];
        let mut next = 0;
        for row in x.rows() {
            for (feature, &value) in row.iter().enumerate() {
                entries[next] = (feature, value);
                next += usize::from(value != 0.0);
            }
            starts.push(next);
        }
        Some(Self { starts, entries })
    }

    /// (feature, value) pairs, by rising feature.
    #[inline(always)]
    pub fn row(&self, i: usize) -> &[(usize, f64)] {
        &self.entries[self.starts[i]..self.starts[i + 1]]
    }

    pub fn mean_length(&self) -> f64 {
        self.entries.len() as f64 / (self.starts.len() - 1) as f64
    }
}
