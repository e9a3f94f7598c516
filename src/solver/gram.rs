//! K for the active-set method, in any of three kinds of number.

use crate::points::{Points, dot};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use qd::Quad;
use std::borrow::Cow;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// f64 for speed, double-double for badly scaled data, fractions for proof.
pub trait Number:
    Clone
    + PartialOrd
    + Zero
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// The relative error of one operation.
    const ROUNDING: f64;
    /// Exactly the given finite value.
    fn of(value: f64) -> Self;
    fn approximate(&self) -> f64;
}

impl Number for f64 {
    const ROUNDING: f64 = f64::EPSILON;
    fn of(value: f64) -> Self {
        value
    }
    fn approximate(&self) -> f64 {
        *self
    }
}

impl Number for Quad {
    const ROUNDING: f64 = 2.0 * f64::EPSILON * f64::EPSILON;
    fn of(value: f64) -> Self {
        Quad(value, 0.0)
    }
    fn approximate(&self) -> f64 {
        self.0 + self.1
    }
}

impl Number for BigRational {
    const ROUNDING: f64 = 0.0;
    fn of(value: f64) -> Self {
        BigRational::from_float(value).unwrap_or_default()
    }
    fn approximate(&self) -> f64 {
        self.to_f64().unwrap_or(f64::NAN)
    }
}

/// Either K itself, or a matrix X with K = XXᵀ.
pub struct Gram<'a, T: Number> {
    values: Cow<'a, [T]>,
    width: usize,
    factored: bool,
    /// As `Tiles::size`.
    pub sizes: Vec<f64>,
}

impl<'a, T: Number> Gram<'a, T> {
    pub fn dense(values: Cow<'a, [T]>, sizes: Vec<f64>) -> Self {
        Self { values, width: sizes.len(), factored: false, sizes }
    }

    pub fn factored(x: &Points) -> Self {
        let values = x.values().iter().map(|&value| T::of(value)).collect();
        Self { values, width: x.width(), factored: true, sizes: x.rows().map(|row| dot(row, row).sqrt()).collect() }
    }

    /// The same for only these rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        let columns = if self.factored { (0..self.width).collect() } else { rows.to_vec() };
        let values = rows.iter().flat_map(|&i| columns.iter().map(move |&j| self.row(i)[j].clone())).collect();
        let sizes = rows.iter().map(|&i| self.sizes[i]).collect();
        Self { values, width: columns.len(), factored: self.factored, sizes }
    }

    pub fn n(&self) -> usize {
        self.sizes.len()
    }

    fn row(&self, i: usize) -> &[T] {
        &self.values[i * self.width..][..self.width]
    }

    pub fn entry(&self, i: usize, j: usize) -> T {
        if self.factored { dot(self.row(i), self.row(j)) } else { self.row(i)[j].clone() }
    }

    /// Σ weight · row: that is w if factored, and K · weights if not.
    pub fn combine(&self, weights: &[(usize, T)]) -> Vec<T> {
        let mut sum = vec![T::zero(); self.width];
        for (i, weight) in weights.iter().filter(|(_, weight)| !weight.is_zero()) {
            for (sum, value) in sum.iter_mut().zip(self.row(*i)) {
                *sum = sum.clone() + weight.clone() * value.clone();
            }
        }
        sum
    }

    /// K · weights, shape (n).
    pub fn times(&self, weights: &[(usize, T)]) -> Vec<T> {
        let sum = self.combine(weights);
        if self.factored { (0..self.n()).map(|i| dot(self.row(i), &sum)).collect() } else { sum }
    }

    /// How many active-set steps to allow: enough to move every row a few times, within a few seconds.
    pub fn step_limit(&self) -> usize {
        let affordable = if T::ROUNDING < f64::EPSILON { 1e9 } else { 2e10 } / self.values.len() as f64;
        (20 * self.n() + 200).min(affordable as usize + 50)
    }
}

pub fn indexed<T: Clone>(values: &[T]) -> Vec<(usize, T)> {
    values.iter().cloned().enumerate().collect()
}
