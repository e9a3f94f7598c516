//! Whether the objective is a bowl on the plane yᵀα = 0. Some kernels do not promise that.

use super::Failure;
use super::problem::{Problem, centre, square_matrix};
use crate::limits;
use crate::points::{largest_magnitude, spread_sample};
use faer::{MatRef, Side};

/// A downward curve among some of the rows is one of the whole problem, and far cheaper to find.
const FIRST_SAMPLE: usize = 300;

pub fn require_convex(problem: &Problem) -> Result<(), Failure> {
    if !problem.is_representable() {
        return Err(Failure::Overflow);
    }
    if problem.tiles.kernel.is_always_convex() {
        return Ok(());
    }
    test(problem, &spread_sample(problem.n(), FIRST_SAMPLE))?;
    match problem.n() {
        ..=FIRST_SAMPLE => Ok(()),
        n if n <= limits::DENSE_ROWS => test(problem, &spread_sample(n, n)),
        _ => Err(Failure::ConvexityUnknown),
    }
}

/// Centring K leaves the eigenvalues of P on yᵀα = 0, and one zero.
fn test(problem: &Problem, rows: &[usize]) -> Result<(), Failure> {
    let n = rows.len();
    let mut matrix = square_matrix(&problem.tiles, rows);
    let rounding = 16.0 * f64::EPSILON * n as f64 * largest_magnitude(&matrix);
    centre(&mut matrix, n);
    let eigenvalues = MatRef::from_row_major_slice(&matrix, n, n).self_adjoint_eigenvalues(Side::Lower);
    let eigenvalue = eigenvalues.map_err(|_| Failure::ConvexityUnknown)?.into_iter().fold(0.0, f64::min);
    if eigenvalue < -rounding { Err(Failure::NotConvex { eigenvalue, rows_tested: n }) } else { Ok(()) }
}
