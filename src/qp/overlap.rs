//! Whether a problem without caps has a minimum. It has none when the convex hulls of its two sides share a point.

use super::Failure;
use super::active_set::{End, Program};
use super::gram::Gram;
use super::problem::{Problem, non_zero};
use crate::math::features::FeatureMap;
use crate::math::points::{Points, largest_magnitude};
use crate::math::{Kernel, conflicts};

/// The two averages must agree to this share of each feature's range.
const SAME_POINT: f64 = 1e-11;

/// Fails only with evidence. Passing proves nothing: the certificate does that.
pub fn require_separable(problem: &Problem) -> Result<(), Failure> {
    let (k, sign) = (&problem.qp.k, &problem.qp.sign);
    if let Some(&(i, j)) = conflicts(&k.x, &k.members, |i| sign[i] > 0.0).first() {
        return Err(Failure::Conflict(i, j));
    }
    let Some(features) = well_scaled_features(problem) else { return Ok(()) };
    let gram = Gram::factored(features, &problem.qp.row_of);
    let found = Program::of(problem, &gram).minimise(vec![0.0; problem.m()]);
    // Multipliers that run off along a ray, or have grown vast, are weights for the shared point.
    let mut weights: Vec<(usize, f64)> = match found.end {
        End::Ray(direction) => direction,
        End::Minimum | End::GaveUp => non_zero(&found.beta).collect(),
    };
    let half = weights.iter().map(|(i, beta)| beta * sign[*i]).sum::<f64>() / 2.0;
    for (_, beta) in &mut weights {
        *beta /= half;
    }
    weights.retain(|(i, beta)| beta * sign[*i] > 1e-13);
    weights.sort_by_key(|&(i, _)| i);
    if weights.is_empty() || largest_magnitude(&gram.combine(&weights)) > SAME_POINT {
        return Ok(());
    }
    Err(Failure::Overlap(weights.into_iter().map(|(i, beta)| (i, beta.abs())).collect()))
}

/// Features that are separable exactly when the kernel's own are, where there are few enough to list.
fn well_scaled_features(problem: &Problem) -> Option<Points> {
    let x = problem.rows().can_be_dense().then(|| problem.rows().to_dense())?;
    let most = (20_000_000 / problem.m()).min(1_000);
    let features = match problem.tiles.kernel {
        // With more features than rows, the points are nearly always separable, and the search is costly.
        Kernel::Linear if x.width() > x.count().max(1_000) => return None,
        Kernel::Linear => return Some(x.normalised()),
        // With a constant, the kernel reaches every polynomial of its degree, whatever the origin and units.
        Kernel::Poly { coef, degree, .. } if coef != 0.0 => {
            FeatureMap::of(Kernel::Poly { gamma: 1.0, coef: 1.0, degree }, x.width(), most)?.apply(&x.normalised())
        }
        kernel if problem.is_representable() => FeatureMap::of(kernel, x.width(), most)?.apply(&x),
        _ => return None,
    };
    Some(features.normalised())
}
