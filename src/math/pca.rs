//! The two directions in which the rows vary most.

use super::Kernel;
use super::points::{Points, centre, dot};
use super::rows::Rows;
use super::tiles::Tiles;
use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use nalgebra::{DMatrix, DVector, SymmetricEigen};

/// With more features than this, the search is first narrowed to a few promising directions.
const DIRECT_WIDTH: usize = 64;
const NARROWED_WIDTH: usize = 6;
const NARROWING_ROUNDS: usize = 6;

pub struct Component {
    /// Of length 1. Shape (features).
    pub direction: Vec<f64>,
    /// Of the total variance.
    pub share: f64,
}

/// a · b, by the faster library for matrices this thin.
fn product(a: MatRef<f64>, b: &DMatrix<f64>) -> DMatrix<f64> {
    let mut result = DMatrix::zeros(a.nrows(), b.ncols());
    let target = MatMut::from_column_major_slice_mut(result.as_mut_slice(), a.nrows(), b.ncols());
    matmul(
        target,
        Accum::Replace,
        a,
        MatRef::from_column_major_slice(b.as_slice(), b.nrows(), b.ncols()),
        1.0,
        Par::Seq,
    );
    result
}

/// `centred` has at least two columns, each with mean 0.
pub fn components(centred: &Points) -> [Component; 2] {
    let width = centred.width();
    let x = MatRef::from_row_major_slice(centred.values(), centred.count(), width);
    let total = dot(centred.values(), centred.values()).max(f64::MIN_POSITIVE);
    let mut basis = DMatrix::identity(width, width.min(DIRECT_WIDTH));
    if width > DIRECT_WIDTH {
        basis = DMatrix::from_fn(width, NARROWED_WIDTH, |k, j| (((k + 1) * (j + 1)) as f64).powi(2).sin());
        for _ in 0..NARROWING_ROUNDS {
            basis = (product(x.transpose(), &product(x, &basis)) / total).qr().q();
        }
    }
    // Divided so that the eigenvalues are shares, whatever the units.
    let scores = product(x, &basis) / total.sqrt();
    let size = basis.ncols();
    let eigen = SymmetricEigen::try_new(scores.transpose() * &scores, f64::EPSILON, 10_000);
    let (values, vectors) = eigen.map_or_else(
        || (scores.map(|v| v * v).row_sum_tr(), DMatrix::identity(size, size)),
        |eigen| (eigen.eigenvalues, eigen.eigenvectors),
    );
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    [order[0], order[1]].map(|k| Component::facing_forward(&basis * vectors.column(k), values[k].max(0.0)))
}

impl Component {
    /// Either sign would do; fixing one keeps the picture from flipping between runs.
    fn facing_forward(direction: DVector<f64>, share: f64) -> Self {
        let sign = direction[direction.iamax()].signum();
        Self { direction: direction.iter().map(|value| value * sign).collect(), share }
    }
}

/// The same for rows that are mostly zeros and not centred, by way of their dot products.
pub fn sparse_components(x: Points) -> [Component; 2] {
    let (all, tiles) = (x.all(), Tiles::new(Kernel::Linear, Rows::as_they_are(x), false));
    // The weights add up to 0, which does the centring.
    kernel_components(tiles.square(&all)).map(|Component { direction, share }| {
        Component::facing_forward(tiles.x.combine(direction.into_iter().enumerate()).into(), share)
    })
}

/// The same in a kernel's feature space, from K alone. Each direction is then Σ weight · φ(xᵢ), and `direction` holds
/// those weights, shape (n).
pub fn kernel_components(mut k: DMatrix<f64>) -> [Component; 2] {
    centre(&mut k);
    let (n, total) = (k.nrows(), k.trace());
    // The rows of a symmetric matrix vary most along its own leading eigenvectors.
    components(&Points::new(k.as_slice().to_vec(), n)).map(|Component { direction, .. }| {
        let direction = DVector::from_vec(direction);
        let eigenvalue = (&k * &direction).dot(&direction);
        let is_real = eigenvalue > 1e-12 * total.abs() && total > 0.0;
        let weights = if is_real { direction / eigenvalue.sqrt() } else { direction * 0.0 };
        Component { direction: weights.as_slice().to_vec(), share: if is_real { eigenvalue / total } else { 0.0 } }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_linear_kernel_gives_ordinary_components() {
        // (±3, 5) and (0, 5 ± 1). The first weights make (1, 0) or its opposite: ±1/6 on the first two points.
        let x = DMatrix::from_row_slice(4, 2, &[3.0, 5.0, -3.0, 5.0, 0.0, 6.0, 0.0, 4.0]);
        let [first, second] = kernel_components(&x * x.transpose());
        assert!((first.share - 0.9).abs() < 1e-9 && (second.share - 0.1).abs() < 1e-9);
        assert!(((first.direction[0] - first.direction[1]).abs() - 1.0 / 3.0).abs() < 1e-9);
    }

    #[test]
    fn finds_the_long_axes_among_few_or_many_features() {
        for width in [3, 200] {
            // ±3 along the last feature and ±1 along the first: variances in the ratio 9 to 1.
            let point = |k: usize, value: f64| (0..width).map(move |j| if j == k { value } else { 0.0 });
            let rows = [point(width - 1, 3.0), point(width - 1, -3.0), point(0, 1.0), point(0, -1.0)];
            let [first, second] = components(&Points::new(rows.into_iter().flatten().collect(), width));
            assert!((first.share - 0.9).abs() < 1e-9 && (second.share - 0.1).abs() < 1e-9);
            assert!((first.direction[width - 1] - 1.0).abs() < 1e-9 && (second.direction[0] - 1.0).abs() < 1e-9);
        }
    }
}
