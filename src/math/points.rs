//! A matrix of points, one to a row.

use super::Point;
use nalgebra::{DMatrix, DVector};
use num_traits::Zero;
use rayon::prelude::*;
use std::borrow::Cow;
use std::ops::{Mul, Range};

/// The most cells that are ever written out, zeros and all.
pub const MOST_CELLS: usize = 100_000_000;
/// Up to this many features, zeros cost too little to be worth leaving out.
const NARROW: usize = 64;

/// Shape (rows, features), stored row by row.
#[derive(Debug, Clone, PartialEq)]
pub struct Points {
    values: Vec<f64>,
    width: usize,
    /// `None` where every value is stored.
    sparse: Option<Places>,
}

#[derive(Debug, Clone, PartialEq)]
struct Places {
    /// Where each row's values start, and where the last row's end.
    starts: Vec<usize>,
    /// The feature of each value.
    features: Vec<u32>,
}

impl Points {
    pub(crate) fn new(values: Vec<f64>, width: usize) -> Self {
        assert!(width > 0 && values.len().is_multiple_of(width));
        Self { values, width, sparse: None }
    }

    /// From each row's (feature, value), by rising feature. It stores nothing else.
    pub(crate) fn sparse<R: Iterator<Item = (usize, f64)>>(rows: impl Iterator<Item = R>, width: usize) -> Self {
        let (mut values, mut places) = (Vec::new(), Places { starts: vec![0], features: Vec::new() });
        for row in rows {
            for (feature, value) in row {
                places.features.push(feature as u32);
                values.push(value);
            }
            places.starts.push(values.len());
        }
        Self { values, width, sparse: Some(places) }
    }

    /// The same, or with its zeros written out where few would be saved. The rows have about `stored` entries in all.
    pub(crate) fn of_entries<R: Iterator<Item = (usize, f64)>>(
        rows: impl ExactSizeIterator<Item = R>,
        width: usize,
        stored: usize,
    ) -> Self {
        let cells = rows.len() * width;
        if cells > MOST_CELLS || (width > NARROW && 3 * stored < cells) {
            return Self::sparse(rows, width);
        }
        let mut values = vec![0.0; cells];
        for (point, row) in values.chunks_mut(width).zip(rows) {
            row.for_each(|(feature, value)| point[feature] = value);
        }
        Self::new(values, width)
    }

    pub(crate) fn is_sparse(&self) -> bool {
        self.sparse.is_some()
    }

    pub(crate) fn can_be_dense(&self) -> bool {
        !self.is_sparse() || self.count() * self.width <= MOST_CELLS
    }

    /// With its zeros written out.
    pub(crate) fn dense(self) -> Self {
        if !self.is_sparse() {
            return self;
        }
        let mut values = vec![0.0; self.count() * self.width];
        for (row, point) in values.chunks_mut(self.width).zip(self.points()) {
            point.add_to(row, 1.0);
        }
        Self::new(values, self.width)
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.sparse.as_ref().map_or_else(|| self.values.len() / self.width, |places| places.starts.len() - 1)
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    fn span(&self, i: usize) -> Range<usize> {
        match &self.sparse {
            Some(places) => places.starts[i]..places.starts[i + 1],
            None => i * self.width..(i + 1) * self.width,
        }
    }

    /// Row `i`, counted from 0, as it is stored.
    #[inline(always)]
    pub fn point(&self, i: usize) -> Point<'_> {
        let features = self.sparse.as_ref().map(|places| &places.features[self.span(i)]);
        Point { values: &self.values[self.span(i)], features, width: self.width }
    }

    pub fn points(&self) -> impl Iterator<Item = Point<'_>> {
        (0..self.count()).map(|i| self.point(i))
    }

    /// Every value of row `i`.
    pub fn row(&self, i: usize) -> Cow<'_, [f64]> {
        self.point(i).dense()
    }

    /// The values that are stored, row after row.
    pub(crate) fn values(&self) -> &[f64] {
        &self.values
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    pub(crate) fn into_values(self) -> Vec<f64> {
        self.dense().values
    }

    /// Lets `change` have each row's stored values, and tells it the feature of each.
    pub(crate) fn change_rows(&mut self, mut change: impl FnMut(&mut [f64], &[u32])) {
        let all: Vec<u32> = (0..if self.is_sparse() { 0 } else { self.width as u32 }).collect();
        for i in 0..self.count() {
            let span = self.span(i);
            let features = self.sparse.as_ref().map_or(&all[..], |places| &places.features[span.clone()]);
            change(&mut self.values[span], features);
        }
    }

    pub(crate) fn append(&mut self, other: &Points) {
        assert_eq!(self.width, other.width);
        if !self.is_sparse() && !other.is_sparse() {
            return self.values.extend_from_slice(&other.values);
        }
        let (rows, stored) =
            (self.points().chain(other.points()).collect::<Vec<_>>(), self.values.len() + other.values.len());
        *self = Self::of_entries(rows.into_iter().map(Point::non_zero), self.width, stored);
    }

    pub(crate) fn select(&self, rows: &[usize]) -> Points {
        let stored = rows.iter().map(|&i| self.span(i).len()).sum();
        let mut values = Vec::with_capacity(stored);
        rows.iter().for_each(|&i| values.extend_from_slice(self.point(i).values));
        let sparse = self.sparse.as_ref().map(|all| {
            let mut places = Places { starts: vec![0], features: Vec::with_capacity(stored) };
            for &i in rows {
                places.features.extend_from_slice(&all.features[self.span(i)]);
                places.starts.push(places.features.len());
            }
            places
        });
        Points { values, width: self.width, sparse }
    }

    /// These rows without their zeros.
    pub(crate) fn listed(&self, rows: &[usize]) -> Points {
        let part = |rows: &[usize]| Self::sparse(rows.iter().map(|&i| self.point(i).non_zero()), self.width);
        let parts: Vec<Points> = rows.par_chunks(100_000 / self.width + 1).map(part).collect();
        Self::sparse(parts.iter().flat_map(Points::points).map(Point::entries), self.width)
    }

    /// Shape (features, rows): for each feature, those of the given rows in which it is not 0.
    pub(crate) fn by_feature(&self, rows: &[usize]) -> Points {
        let entries =
            || rows.iter().zip(0..).flat_map(|(&i, at)| self.point(i).non_zero().map(move |entry| (at, entry)));
        let mut starts = vec![0; self.width + 2];
        entries().for_each(|(_, (feature, _))| starts[feature + 2] += 1);
        (2..starts.len()).for_each(|feature| starts[feature] += starts[feature - 1]);
        let stored = starts.pop().unwrap_or(0);
        let (mut values, mut features) = (vec![0.0; stored], vec![0; stored]);
        // Each feature's start is kept one place late, so that counting it on leaves the next one's start there.
        entries().for_each(|(at, (feature, value))| {
            let next = &mut starts[feature + 1];
            (features[*next], values[*next]) = (at, value);
            *next += 1;
        });
        Points { values, width: rows.len(), sparse: Some(Places { starts, features }) }
    }

    /// The numbers of all the rows.
    pub(crate) fn all(&self) -> Vec<usize> {
        (0..self.count()).collect()
    }

    /// Runs through the stored values of the given rows, by feature. Returns how many zeros that leaves out of each.
    fn visit(&self, rows: &[usize], mut each: impl FnMut(usize, f64)) -> Vec<f64> {
        let mut zeros = vec![if self.is_sparse() { rows.len() as f64 } else { 0.0 }; self.width];
        for point in rows.iter().map(|&i| self.point(i)) {
            point.entries().for_each(|(feature, value)| each(feature, value));
            point.features.into_iter().flatten().for_each(|&feature| zeros[feature as usize] -= 1.0);
        }
        zeros
    }

    /// The smallest and the largest value of each column, over the given rows.
    pub(crate) fn ranges(&self, rows: &[usize]) -> (Vec<f64>, Vec<f64>) {
        let (mut low, mut high) = (vec![f64::INFINITY; self.width], vec![f64::NEG_INFINITY; self.width]);
        let mut widen = |k: usize, value: f64| (low[k], high[k]) = (low[k].min(value), high[k].max(value));
        let zeros = self.visit(rows, &mut widen);
        (0..self.width).filter(|&k| zeros[k] > 0.0).for_each(|k| widen(k, 0.0));
        (low, high)
    }

    pub(crate) fn means(&self, rows: &[usize]) -> Vec<f64> {
        // Summing offsets from the first row gives a constant column a variance of exactly 0.
        let (first, mut sums) = (self.row(rows[0]), vec![0.0; self.width]);
        let zeros = self.visit(rows, |k, value| sums[k] += value - first[k]);
        (0..self.width).map(|k| first[k] + (sums[k] - zeros[k] * first[k]) / rows.len() as f64).collect()
    }

    /// The mean and the population variance of each column, over the given rows.
    pub(crate) fn moments(&self, rows: &[usize]) -> (Vec<f64>, Vec<f64>) {
        let (means, mut sums) = (self.means(rows), vec![0.0; self.width]);
        let zeros = self.visit(rows, |k, value| sums[k] += (value - means[k]).powi(2));
        let variances = (0..self.width).map(|k| (sums[k] + zeros[k] * means[k].powi(2)) / rows.len() as f64).collect();
        (means, variances)
    }

    /// Moves the origin to this point, which must be 0 in any feature that a row leaves out.
    pub(crate) fn subtract(&mut self, origin: &[f64]) {
        self.change_rows(|values, features| {
            values.iter_mut().zip(features).for_each(|(x, &k)| *x -= origin[k as usize])
        });
    }

    /// Each column moved and stretched onto [−½, ½], which keeps lines and convex hulls as they are.
    pub(crate) fn normalised(self) -> Points {
        let ((low, high), mut x) = (self.ranges(&self.all()), self.dense());
        for row in x.values.chunks_mut(x.width) {
            for ((value, low), high) in row.iter_mut().zip(&low).zip(&high) {
                *value = if high > low { (*value - low) / (high - low) - 0.5 } else { 0.0 };
            }
        }
        x
    }
}

/// a·b in any kind of number. Four running sums keep the processor busy.
#[inline(always)]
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

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(128))]

        /// The values are whole, so every sum is exact or nearly so.
        #[test]
        fn leaving_the_zeros_out_changes_nothing(cells in prop::collection::vec(prop::sample::select(vec![0.0, 0.0, 0.0, 1.0, -2.0, 5.0]), 24)) {
            let (dense, rows) = (Points::new(cells.clone(), 6), [3, 0, 2, 1]);
            let sparse = dense.listed(&dense.all());
            prop_assert_eq!(sparse.values().len(), cells.iter().filter(|&&cell| cell != 0.0).count());
            prop_assert_eq!(sparse.select(&rows).dense(), dense.select(&rows));
            prop_assert_eq!((sparse.ranges(&rows), sparse.moments(&rows)), (dense.ranges(&rows), dense.moments(&rows)));
            let (x, z) = (&cells[..6], &cells[6..12]);
            for (a, b) in [(&sparse, &sparse), (&sparse, &dense), (&dense, &sparse)] {
                let (a, b) = (a.point(0), b.point(1));
                prop_assert_eq!((a.dot(b), a.squared_distance(b), a == b), (dot(x, z), squared_distance(x, z), x == z));
            }
            let by_feature = sparse.by_feature(&rows);
            prop_assert!((0..24).all(|at| by_feature.point(at % 6)[at / 6] == cells[6 * rows[at / 6] + at % 6]));
        }
    }
}
