//! Chosen rows of the data, without their zeros where the data is mostly zeros.

use super::Point;
use super::points::{MOST_CELLS, Points, spread_sample};
use std::sync::Arc;

/// A matrix X, shape (count, width).
#[derive(Debug, Clone)]
pub struct Rows {
    points: Arc<Points>,
    chosen: Vec<usize>,
}

impl Rows {
    pub fn of(points: Arc<Points>, chosen: Vec<usize>) -> Self {
        let width = points.width();
        let sample = spread_sample(chosen.len(), 8 + 2_000 / width);
        let filled: usize = sample.iter().map(|&k| points.point(chosen[k]).non_zero().count()).sum();
        match !points.is_sparse() && width >= 8 && filled * 3 < sample.len() * width {
            true => Self::as_they_are(points.listed(&chosen)),
            false => Self { points, chosen },
        }
    }

    pub fn owning(points: Points) -> Self {
        let all = points.all();
        Self::of(points.into(), all)
    }

    pub fn as_they_are(points: Points) -> Self {
        Self { chosen: points.all(), points: points.into() }
    }

    pub fn count(&self) -> usize {
        self.chosen.len()
    }

    pub fn width(&self) -> usize {
        self.points.width()
    }

    #[inline(always)]
    pub fn point(&self, i: usize) -> Point<'_> {
        self.points.point(self.chosen[i])
    }

    pub fn iter(&self) -> impl Iterator<Item = Point<'_>> {
        (0..self.count()).map(|i| self.point(i))
    }

    pub fn is_sparse(&self) -> bool {
        self.points.is_sparse()
    }

    /// How many values a row of the data stores, as a mean.
    pub fn filled(&self) -> f64 {
        self.points.values().len() as f64 / self.points.count().max(1) as f64
    }

    pub fn can_be_dense(&self) -> bool {
        !self.is_sparse() || self.count() * self.width() <= MOST_CELLS
    }

    pub fn to_dense(&self) -> Points {
        self.points.select(&self.chosen).dense()
    }

    /// As `Points::by_feature`.
    pub fn by_feature(&self, rows: &[usize]) -> Points {
        self.points.by_feature(&rows.iter().map(|&i| self.chosen[i]).collect::<Vec<_>>())
    }

    /// Σ weight · xᵢ, shape (width).
    pub fn combine(&self, weights: impl IntoIterator<Item = (usize, f64)>) -> Vec<f64> {
        let mut w = vec![0.0; self.width()];
        for (i, weight) in weights {
            self.point(i).add_to(&mut w, weight);
        }
        w
    }

    /// w·xᵢ
    #[inline]
    pub fn dot(&self, i: usize, w: &[f64]) -> f64 {
        self.point(i).times(w)
    }

    /// Xw, shape (count).
    pub fn times(&self, w: &[f64]) -> Vec<f64> {
        (0..self.count()).map(|i| self.dot(i, w)).collect()
    }
}
