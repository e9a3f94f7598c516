//! The two passes over a block that each SMO step makes, in vector instructions.
//! Ties go to the first row, whatever the width of the vectors.

use super::step::Extremes;
use crate::math::panels::{Line, PANEL};
use pulp::Simd;

#[inline(always)]
fn vectors<S: Simd>(line: &Line) -> &[S::f64s] {
    S::as_simd_f64s(&line.0).0
}

/// pulp's `first_true_m64s` counts from the wrong end under AVX-512, so this builds the mask itself.
#[inline(always)]
fn first_lane(values: &[f64; PANEL], wanted: f64) -> usize {
    let mut mask = 0u64;
    for (lane, &value) in values.iter().enumerate() {
        mask |= u64::from(value == wanted) << lane;
    }
    mask.trailing_zeros() as usize % PANEL
}

/// Tracks, lane by lane, the lowest value seen and the line that it was in.
struct Lowest<S: Simd> {
    value: S::f64s,
    line: S::f64s,
}

impl<S: Simd> Lowest<S> {
    #[inline(always)]
    fn below(simd: S, limit: f64) -> Self {
        Self { value: simd.splat_f64s(limit), line: simd.splat_f64s(f64::INFINITY) }
    }

    #[inline(always)]
    fn offer(&mut self, simd: S, value: S::f64s, line: usize) {
        self.line = simd.select_f64s(simd.less_than_f64s(value, self.value), simd.splat_f64s(line as f64), self.line);
        self.value = simd.min_f64s(value, self.value);
    }

    /// The lowest value, and the first line that holds it.
    #[inline(always)]
    fn find(&self, simd: S) -> Option<(f64, usize)> {
        let value = simd.reduce_min_f64s(self.value);
        let holds_it = simd.equal_f64s(self.value, simd.splat_f64s(value));
        let line = simd.reduce_min_f64s(simd.select_f64s(holds_it, self.line, simd.splat_f64s(f64::INFINITY)));
        line.is_finite().then_some((value, line as usize))
    }
}

/// errors += δ·(rows.0 − rows.1). `barriers` are for rising and for falling.
#[inline(always)]
pub fn update<S: Simd>(
    simd: S,
    errors: &mut [Line],
    delta: f64,
    rows: (&[Line], &[Line]),
    barriers: (&[Line], &[Line]),
) -> Extremes {
    let (delta, infinity) = (simd.splat_f64s(delta), simd.splat_f64s(f64::INFINITY));
    let (mut lowest, mut highest) = (Lowest::below(simd, f64::INFINITY), simd.neg_f64s(infinity));
    for (at, line) in errors.iter_mut().enumerate() {
        let (row_i, row_j) = (vectors::<S>(&rows.0[at]), vectors::<S>(&rows.1[at]));
        let (rise, fall) = (vectors::<S>(&barriers.0[at]), vectors::<S>(&barriers.1[at]));
        let (mut low, mut high) = (infinity, simd.neg_f64s(infinity));
        for (v, error) in S::as_mut_simd_f64s(&mut line.0).0.iter_mut().enumerate() {
            *error = simd.mul_add_e_f64s(delta, simd.sub_f64s(row_i[v], row_j[v]), *error);
            low = simd.min_f64s(simd.add_f64s(*error, rise[v]), low);
            high = simd.max_f64s(simd.add_f64s(*error, fall[v]), high);
        }
        lowest.offer(simd, low, at);
        highest = simd.max_f64s(high, highest);
    }
    let (lowest, at) = lowest.find(simd).unwrap_or((f64::INFINITY, 0));
    let mut rising = errors[at].0;
    for (error, barrier) in rising.iter_mut().zip(barriers.0[at].0) {
        *error += barrier;
    }
    let lane = first_lane(&rising, lowest);
    Extremes { lowest, lowest_at: at * PANEL + lane, highest: simd.reduce_max_f64s(highest) }
}

/// The j that can fall with the largest (Eⱼ − Eᵢ)²/η, among those with Eⱼ > Eᵢ.
#[inline(always)]
pub fn best_partner<S: Simd>(
    simd: S,
    (errors, error_i): (&[Line], f64),
    fall_barrier: &[Line],
    (diagonal, k_ii): (&[Line], f64),
    row_i: &[Line],
    least_eta: f64,
) -> Option<usize> {
    let zero = simd.splat_f64s(0.0);
    // A macro, because a closure might be compiled without the vector instructions.
    macro_rules! change {
        ($at:expr, $v:expr) => {{
            let error_j = simd.add_f64s(vectors::<S>(&errors[$at])[$v], vectors::<S>(&fall_barrier[$at])[$v]);
            let slope = simd.min_f64s(simd.sub_f64s(simd.splat_f64s(error_i), error_j), zero);
            let squares = simd.add_f64s(simd.splat_f64s(k_ii), vectors::<S>(&diagonal[$at])[$v]);
            let minus_eta =
                simd.mul_add_e_f64s(simd.splat_f64s(2.0), vectors::<S>(&row_i[$at])[$v], simd.neg_f64s(squares));
            simd.div_f64s(simd.mul_f64s(slope, slope), simd.min_f64s(minus_eta, simd.splat_f64s(-least_eta)))
        }};
    }
    let mut best = Lowest::below(simd, 0.0);
    for at in 0..errors.len() {
        let mut low = zero;
        for v in 0..PANEL / S::F64_LANES {
            low = simd.min_f64s(change!(at, v), low);
        }
        best.offer(simd, low, at);
    }
    let (change, at) = best.find(simd)?;
    let mut changes = Line::default();
    for (v, changes) in S::as_mut_simd_f64s(&mut changes.0).0.iter_mut().enumerate() {
        *changes = change!(at, v);
    }
    Some(at * PANEL + first_lane(&changes.0, change))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn pair<S: Simd>(simd: S, errors: &[f64]) -> (usize, Option<usize>) {
        let mut errors: Vec<Line> = errors.as_chunks().0.iter().map(|&line| Line(line)).collect();
        let (zeros, ones) = ([Line::default(); 3], [Line([1.0; PANEL]); 3]);
        let extremes = update(simd, &mut errors, 0.0, (&zeros, &zeros), (&zeros, &zeros));
        (extremes.lowest_at, best_partner(simd, (&errors, extremes.lowest), &zeros, (&ones, 1.0), &zeros, 1e-12))
    }

    struct Pair<'a>(&'a [f64]);

    impl pulp::WithSimd for Pair<'_> {
        type Output = (usize, Option<usize>);

        fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
            pair(simd, self.0)
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        /// With K = I and no bounds in the way, the pair is the first lowest error and the first highest.
        #[test]
        fn every_vector_width_picks_the_same_pair(errors in prop::collection::vec((-30..30).prop_map(f64::from), 3 * PANEL)) {
            let (lowest, highest) = crate::math::points::extent(errors.iter().copied());
            let first = |wanted: f64| errors.iter().position(|&error| error == wanted);
            let wanted = (first(lowest).unwrap(), first(highest));
            prop_assert_eq!(pair(pulp::Scalar, &errors), wanted);
            prop_assert_eq!(pulp::Arch::new().dispatch(Pair(&errors)), wanted);
        }
    }
}
