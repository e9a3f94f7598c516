//! A matrix of points, one to a row.

use nalgebra::{DMatrix, DVector};
use num_traits::Zero;
use std::ops::Mul;

/// Shape (rows, features), stored row by row.
#[derive(Debug, Clone, PartialEq)]
pub struct Points {
    values: Vec<f64>,
    width: usize,
}

impl Points {
    pub(crate) fn new(values: Vec<f64>, width: usize) -> Self {
        assert!(width > 0 && values.len().is_multiple_of(width));
        Self { values, width }
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Row `i`, counted from 0.
    pub fn row(&self, i: usize) -> &[f64] {
        &self.values[i * self.width..][..self.width]
    }

    /// Every row in order.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.width)
    }

    pub(crate) fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f64> {
        self.values.chunks_exact_mut(self.width)
    }

    pub(crate) fn values(&self) -> &[f64] {
        &self.values
    }

    pub(crate) fn into_values(self) -> Vec<f64> {
        self.values
    }

    pub(crate) fn append(&mut self, other: &Points) {
        assert_eq!(self.width, other.width);
        self.values.extend_from_slice(&other.values);
    }

    pub(crate) fn select(&self, rows: &[usize]) -> Points {
        let mut values = Vec::with_capacity(rows.len() * self.width);
        rows.iter().for_each(|&i| values.extend_from_slice(self.row(i)));
        Points::new(values, self.width)
    }

    /// The numbers of all the rows.
    pub(crate) fn all(&self) -> Vec<usize> {
        (0..self.count()).collect()
    }

    /// The smallest and the largest value of each column, over the given rows.
    pub(crate) fn ranges(&self, rows: &[usize]) -> (Vec<f64>, Vec<f64>) {
        let mut low = vec![f64::INFINITY; self.width];
        let mut high = vec![f64::NEG_INFINITY; self.width];
        for &i in rows {
            for ((low, high), &value) in low.iter_mut().zip(&mut high).zip(self.row(i)) {
                *low = if value < *low { value } else { *low };
                *high = if value > *high { value } else { *high };
            }
        }
        (low, high)
    }

    pub(crate) fn means(&self, rows: &[usize]) -> Vec<f64> {
        // Summing offsets from the first row gives a constant column a variance of exactly 0.
        let first = self.row(rows[0]);
        let mut sums = vec![0.0; self.width];
        for &i in rows {
            for ((sum, value), first) in sums.iter_mut().zip(self.row(i)).zip(first) {
                *sum += value - first;
            }
        }
        sums.iter().zip(first).map(|(sum, first)| first + sum / rows.len() as f64).collect()
    }

    /// The mean and the population variance of each column, over the given rows.
    pub(crate) fn moments(&self, rows: &[usize]) -> (Vec<f64>, Vec<f64>) {
        let means = self.means(rows);
        let mut sums = vec![0.0; self.width];
        for &i in rows {
            for ((sum, value), mean) in sums.iter_mut().zip(self.row(i)).zip(&means) {
                *sum += (value - mean).powi(2);
            }
        }
        (means, sums.iter().map(|sum| sum / rows.len() as f64).collect())
    }

    /// Moves the origin to this point.
    pub(crate) fn subtract(&mut self, origin: &[f64]) {
        for row in self.rows_mut() {
            for (value, origin) in row.iter_mut().zip(origin) {
                *value -= origin;
            }
        }
    }

    /// Each column moved and stretched onto [−½, ½], which keeps lines and convex hulls as they are.
    pub(crate) fn normalised(mut self) -> Points {
        let (low, high) = self.ranges(&self.all());
        for row in self.rows_mut() {
            for ((value, low), high) in row.iter_mut().zip(&low).zip(&high) {
                *value = if high > low { (*value - low) / (high - low) - 0.5 } else { 0.0 };
            }
        }
        self
    }
}

/// a·b in any kind of number. Four running sums keep the processor busy.
#[inline]
pub fn dot<T: Clone + Zero + Mul<Output = T>>(a: &[T], b: &[T]) -> T {
    let length = a.len().min(b.len());
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a[..length].as_chunks::<4>(), b[..length].as_chunks::<4>());
    let mut sums = [T::zero(), T::zero(), T::zero(), T::zero()];
    for (a, b) in a_fours.iter().zip(b_fours) {
        for k in 0..4 {
            sums[k] = sums[k].clone() + a[k].clone() * b[k].clone();
        }
    }
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a.clone() * b.clone());
    sums.into_iter().chain(rest).fold(T::zero(), |sum, term| sum + term)
}

pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// Subtracts the row and column means of a symmetric matrix, and returns them. For a kernel matrix, this moves the
/// origin of the feature space to the middle of the points.
pub fn centre(matrix: &mut DMatrix<f64>) -> DVector<f64> {
    let means = matrix.row_mean_tr();
    let overall = means.mean();
    for (mut column, own) in matrix.column_iter_mut().zip(&means) {
        column.zip_apply(&means, |entry, mean| *entry += overall - (own + mean));
    }
    means
}

/// The smallest and largest of some values; (∞, −∞) if there are none.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), v| (low.min(v), high.max(v)))
}

pub fn largest_magnitude(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |largest, value| value.abs().max(largest))
}

/// At most `most` positions out of `count`, evenly spread and in order.
pub fn spread_sample(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most);
    (0..taken).map(|k| k * count / taken).collect()
}
