//! K between the unknowns, for the active-set method, in any kind of number.

use super::Problem;
use crate::math::number::Number;
use crate::math::panels::flat;
use crate::math::points::{Points, dot};
use std::borrow::Cow;

/// Either K itself, or a matrix X with K = XXᵀ.
pub struct Gram<'a, T: Number> {
    values: Values<'a, T>,
    /// Of K or X.
    shape: (usize, usize),
    factored: bool,
    /// The row of `values` for each unknown.
    row_of: Vec<usize>,
    /// As `Tiles::size`, for each unknown.
    pub sizes: Vec<f64>,
}

enum Values<'a, T: Number> {
    Whole(Cow<'a, [T]>),
    /// Few rows of K are ever needed, so each is asked for then.
    ByRow(&'a dyn RowsOfK<T>),
}

pub trait RowsOfK<T> {
    fn values(&self, row: usize) -> &[T];
}

impl RowsOfK<f64> for Problem<'_> {
    fn values(&self, row: usize) -> &[f64] {
        flat(self.row(row))
    }
}

impl<'a, T: Number> Gram<'a, T> {
    pub fn dense(values: Cow<'a, [T]>, row_of: &[usize], sizes: Vec<f64>) -> Self {
        let n = values.len().isqrt();
        Self { shape: (n, n), values: Values::Whole(values), factored: false, row_of: row_of.to_vec(), sizes }
    }

    pub fn by_row(n: usize, rows: &'a dyn RowsOfK<T>, row_of: &[usize], sizes: Vec<f64>) -> Self {
        Self { shape: (n, n), values: Values::ByRow(rows), factored: false, row_of: row_of.to_vec(), sizes }
    }

    pub fn factored(x: Points, row_of: &[usize]) -> Self {
        let (shape, sizes) = ((x.count(), x.width()), row_of.iter().map(|&row| x.point(row).square().sqrt()).collect());
        let values = Values::Whole(x.into_values().into_iter().map(T::of).collect::<Vec<T>>().into());
        Self { values, shape, factored: true, row_of: row_of.to_vec(), sizes }
    }

    /// The same for only these unknowns.
    pub fn select(self, unknowns: &[usize]) -> Self {
        let (row_of, sizes) = unknowns.iter().map(|&i| (self.row_of[i], self.sizes[i])).unzip();
        Self { row_of, sizes, ..self }
    }

    /// The number of unknowns.
    pub fn m(&self) -> usize {
        self.sizes.len()
    }

    fn row(&self, i: usize) -> &[T] {
        match &self.values {
            Values::Whole(values) => &values[self.row_of[i] * self.shape.1..][..self.shape.1],
            Values::ByRow(rows) => &rows.values(self.row_of[i])[..self.shape.1],
        }
    }

    /// The entries of one unknown with some others.
    pub fn entries(&self, i: usize, others: impl Iterator<Item = usize>) -> Vec<T> {
        let row = self.row(i);
        others.map(|j| if self.factored { dot(row, self.row(j)) } else { row[self.row_of[j]].clone() }).collect()
    }

    /// Σ weight · row: that is w if factored, and K · weights at each row of K if not.
    pub fn combine(&self, weights: &[(usize, T)]) -> Vec<T> {
        let mut sum = vec![T::zero(); self.shape.1];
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
        let affordable = if T::ROUNDING < f64::EPSILON { 1e9 } else { 2e10 } / (self.shape.0 * self.shape.1) as f64;
        (20 * self.m() + 200).min(affordable as usize + 50)
    }
}

pub fn indexed<T: Clone>(values: &[T]) -> Vec<(usize, T)> {
    values.iter().cloned().enumerate().collect()
}
