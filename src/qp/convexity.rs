//! Whether the objective is a bowl. Some kernels do not promise that.

use super::{DENSE_ROWS, Failure, Problem};
use crate::math::Kernel;
use crate::math::points::{centre, spread_sample};
use faer::{MatRef, Side};

/// A downward curve among some of the rows is one of the whole problem, and far cheaper to find.
const FIRST_SAMPLE: usize = 300;
/// How far an entry may be off, relative to the largest, in a K that was saved with six digits.
const SAVED_ROUNDING: f64 = 2e-6;

pub fn require_convex(problem: &Problem) -> Result<(), Failure> {
    if !problem.is_representable() {
        return Err(Failure::Overflow);
    }
    if problem.tiles.kernel.is_always_convex() {
        return Ok(());
    }
    let n = problem.rows().count();
    test(problem, &spread_sample(n, FIRST_SAMPLE))?;
    match n {
        ..=FIRST_SAMPLE => Ok(()),
        n if n <= DENSE_ROWS => test(problem, &spread_sample(n, n)),
        _ => Err(Failure::ConvexityUnknown),
    }
}

fn test(problem: &Problem, rows: &[usize]) -> Result<(), Failure> {
    let (n, mut matrix) = (rows.len(), problem.tiles.square(rows));
    let mut rounding = 16.0 * f64::EPSILON * n as f64 * matrix.amax();
    if problem.tiles.kernel != Kernel::Precomputed {
        // Only directions with Σβ = 0 matter. Centring K leaves their eigenvalues, and one zero.
        centre(&mut matrix);
    } else if matrix.iter().any(|entry| entry.fract() != 0.0) {
        rounding = SAVED_ROUNDING * (n as f64).sqrt() * matrix.amax();
    }
    let eigenvalue = if n <= FIRST_SAMPLE {
        matrix.symmetric_eigenvalues().min()
    } else {
        // At this size faer's blocked routines are several times faster than nalgebra's.
        let eigenvalues =
            MatRef::from_column_major_slice(matrix.as_slice(), n, n).self_adjoint_eigenvalues(Side::Lower);
        eigenvalues.map_err(|_| Failure::ConvexityUnknown)?.into_iter().fold(0.0, f64::min)
    };
    if eigenvalue < -rounding { Err(Failure::NotConvex { eigenvalue, rows_tested: n }) } else { Ok(()) }
}
