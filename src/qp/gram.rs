//! K between the unknowns, for the active-set method, in any kind of number.

use crate::math::number::Number;
use crate::math::points::{Points, dot};
use std::borrow::Cow;

/// Either K itself, or a matrix X with K = XXᵀ.
pub struct Gram<'a, T: Number> {
    values: Cow<'a, [T]>,
    width: usize,
    factored: bool,
    /// The row of `values` for each unknown.
    row_of: Vec<usize>,
    /// As `Tiles::size`, for each unknown.
    pub sizes: Vec<f64>,
}

impl<'a, T: Number> Gram<'a, T> {
    pub fn dense(values: Cow<'a, [T]>, row_of: &[usize], sizes: Vec<f64>) -> Self {
        Self { width: values.len().isqrt(), values, factored: false, row_of: row_of.to_vec(), sizes }
    }

    pub fn factored(x: Points, row_of: &[usize]) -> Self {
        let (width, sizes) = (x.width(), row_of.iter().map(|&row| dot(x.row(row), x.row(row)).sqrt()).collect());
        let values = x.into_values().into_iter().map(T::of).collect::<Vec<T>>().into();
        Self { values, width, factored: true, row_of: row_of.to_vec(), sizes }
    }

    /// The same for only these unknowns.
    pub fn select(&self, unknowns: &[usize]) -> Gram<'_, T> {
        let (row_of, sizes) = unknowns.iter().map(|&i| (self.row_of[i], self.sizes[i])).unzip();
        Gram { values: Cow::Borrowed(&self.values), width: self.width, factored: self.factored, row_of, sizes }
    }

    /// The number of unknowns.
    pub fn m(&self) -> usize {
        self.sizes.len()
    }

    fn row(&self, i: usize) -> &[T] {
        &self.values[self.row_of[i] * self.width..][..self.width]
    }

    pub fn entry(&self, i: usize, j: usize) -> T {
        if self.factored { dot(self.row(i), self.row(j)) } else { self.row(i)[self.row_of[j]].clone() }
    }

    /// Σ weight · row: that is w if factored, and K · weights at each row of K if not.
    pub fn combine(&self, weights: &[(usize, T)]) -> Vec<T> {
        let mut sum = vec![T::zero(); self.width];
        for (i, weight) in weights.iter().filter(|(_, weight)| !weight.is_zero()) {
            for (sum, value) in sum.iter_mut().zip(self.row(*i)) {
                *sum = sum.clone() + weight.clone() * value.clone();
            }
        }
        sum
    }

    /// K · weights, shape (m).
    pub fn times(&self, weights: &[(usize, T)]) -> Vec<T> {
        let sum = self.combine(weights);
        (0..self.m())
            .map(|i| if self.factored { dot(self.row(i), &sum) } else { sum[self.row_of[i]].clone() })
            .collect()
    }

    /// How many active-set steps to allow: enough to move every unknown a few times, within a few seconds.
    pub fn step_limit(&self) -> usize {
        let affordable = if T::ROUNDING < f64::EPSILON { 1e9 } else { 2e10 } / self.values.len() as f64;
        (20 * self.m() + 200).min(affordable as usize + 50)
    }
}

pub fn indexed<T: Clone>(values: &[T]) -> Vec<(usize, T)> {
    values.iter().cloned().enumerate().collect()
}
