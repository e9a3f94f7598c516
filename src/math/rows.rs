//! Chosen rows of the data, with their non-zero entries listed too where the data is mostly zeros.

use crate::math::points::{Points, dot, spread_sample};
use rayon::prelude::*;
use std::sync::Arc;

/// A matrix X, shape (count, width).
#[derive(Debug, Clone)]
pub struct Rows {
    points: Arc<Points>,
    chosen: Vec<usize>,
    sparse: Option<SparseRows>,
}

impl Rows {
    pub fn of(points: Arc<Points>, chosen: Vec<usize>) -> Self {
        Self { sparse: SparseRows::of(&points, &chosen), points, chosen }
    }

    pub fn owning(points: Points) -> Self {
        let all = points.all();
        Self::of(points.into(), all)
    }

    pub fn count(&self) -> usize {
        self.chosen.len()
    }

    pub fn width(&self) -> usize {
        self.points.width()
    }

    #[inline(always)]
    pub fn row(&self, i: usize) -> &[f64] {
        self.points.row(self.chosen[i])
    }

    pub fn iter(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.count()).map(|i| self.row(i))
    }

    pub fn to_points(&self) -> Points {
        self.points.select(&self.chosen)
    }

    pub fn sparse(&self) -> Option<&SparseRows> {
        self.sparse.as_ref()
    }

    /// Σ weight · xᵢ, shape (width).
    pub fn combine(&self, weights: impl IntoIterator<Item = (usize, f64)>) -> Vec<f64> {
        let mut w = vec![0.0; self.width()];
        for (i, weight) in weights {
            match &self.sparse {
                Some(rows) => rows.row(i).iter().for_each(|&(k, value)| w[k] += weight * value),
                None => w.iter_mut().zip(self.row(i)).for_each(|(w, value)| *w += weight * value),
            }
        }
        w
    }

    /// w·xᵢ
    #[inline]
    pub fn dot(&self, i: usize, w: &[f64]) -> f64 {
        match &self.sparse {
            Some(rows) => rows.row(i).iter().fold(0.0, |sum, &(k, value)| sum + w[k] * value),
            None => dot(self.row(i), w),
        }
    }

    /// Xw, shape (count).
    pub fn times(&self, w: &[f64]) -> Vec<f64> {
        (0..self.count()).map(|i| self.dot(i, w)).collect()
    }
}

#[derive(Debug, Clone)]
pub struct SparseRows {
    starts: Vec<usize>,
    entries: Vec<(usize, f64)>,
}

impl SparseRows {
    /// `None` where, going by a sample, skipping the zeros would cost more than it saves.
    fn of(x: &Points, chosen: &[usize]) -> Option<Self> {
        let sample = spread_sample(chosen.len(), 8 + 2_000 / x.width());
        let filled = sample.iter().flat_map(|&k| x.row(chosen[k])).filter(|&&value| value != 0.0).count();
        if x.width() < 8 || filled * 3 >= sample.len() * x.width() {
            return None;
        }
        let parts: Vec<Self> = chosen.par_chunks(100_000 / x.width() + 1).map(|rows| Self::list(x, rows)).collect();
        let mut all =
            Self { starts: vec![0], entries: Vec::with_capacity(parts.iter().map(|part| part.entries.len()).sum()) };
        for part in parts {
            let before = all.entries.len();
            all.starts.extend(part.starts[1..].iter().map(|start| before + start));
            all.entries.extend(part.entries);
        }
        Some(all)
    }

    fn list(x: &Points, rows: &[usize]) -> Self {
        let mut listed = Self { starts: vec![0], entries: Vec::new() };
        let mut scratch = vec![(0, 0.0); x.width() + 1];
        for &i in rows {
            // Every entry is written and only the non-zeros are kept, so there is no branch to mispredict.
            let mut next = 0;
            for (feature, &value) in x.row(i).iter().enumerate() {
                scratch[next] = (feature, value);
                next += usize::from(value.to_bits() << 1 != 0);
            }
            listed.entries.extend_from_slice(&scratch[..next]);
            listed.starts.push(listed.entries.len());
        }
        listed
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
