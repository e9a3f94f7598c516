//! The innermost loops of `tiles.rs`. Each is inlined into a copy for every instruction set that
//! pulp can choose at run time.

use super::panels::{Line, PANEL};
use pulp::Simd;

/// Vector registers that run side by side along a line.
const STRIP: usize = 4;

/// An array with one expression for each vector of a strip. Working on all four at once keeps the
/// processor busy, and a closure might be compiled without the vector instructions.
macro_rules! across {
    ($v:ident => $each:expr) => {
        [
            {
                let $v = 0;
                $each
            },
            {
                let $v = 1;
                $each
            },
            {
                let $v = 2;
                $each
            },
            {
                let $v = 3;
                $each
            },
        ]
    };
}

#[inline(always)]
fn strips<S: Simd>() -> std::ops::Range<usize> {
    0..PANEL / (STRIP * S::F64_LANES)
}

#[inline(always)]
fn strip<S: Simd>(line: &Line, at: usize) -> &[S::f64s; STRIP] {
    &S::as_simd_f64s(&line.0).0.as_chunks().0[at]
}

#[inline(always)]
fn strip_mut<S: Simd>(line: &mut Line, at: usize) -> &mut [S::f64s; STRIP] {
    &mut S::as_mut_simd_f64s(&mut line.0).0.as_chunks_mut().0[at]
}

/// For `ROWS` rows against each point of a panel: ‖x − z‖² if `DISTANCE`, else x·z.
#[inline(always)]
pub fn dense<S: Simd, const ROWS: usize, const DISTANCE: bool>(
    simd: S,
    rows: [&[f64]; ROWS],
    panel: &[Line],
    out: &mut [Line],
) {
    assert!(rows.iter().all(|row| row.len() == panel.len()));
    for at in strips::<S>() {
        let mut sums = [[simd.splat_f64s(0.0); STRIP]; ROWS];
        for (feature, line) in panel.iter().enumerate() {
            let z = strip::<S>(line, at);
            for r in 0..ROWS {
                let x = simd.splat_f64s(rows[r][feature]);
                for v in 0..STRIP {
                    sums[r][v] = if DISTANCE {
                        let difference = simd.sub_f64s(x, z[v]);
                        simd.mul_add_e_f64s(difference, difference, sums[r][v])
                    } else {
                        simd.mul_add_e_f64s(x, z[v], sums[r][v])
                    };
                }
            }
        }
        for r in 0..ROWS {
            *strip_mut::<S>(&mut out[r], at) = sums[r];
        }
    }
}

/// x·z for one sparse row against each point of a panel.
#[inline(always)]
pub fn sparse<S: Simd>(simd: S, (features, values): (&[u32], &[f64]), panel: &[Line], out: &mut Line) {
    for at in strips::<S>() {
        let mut sums = [simd.splat_f64s(0.0); STRIP];
        for (&feature, &value) in features.iter().zip(values) {
            let (x, z) = (simd.splat_f64s(value), strip::<S>(&panel[feature as usize], at));
            for v in 0..STRIP {
                sums[v] = simd.mul_add_e_f64s(x, z[v], sums[v]);
            }
        }
        *strip_mut::<S>(out, at) = sums;
    }
}

/// 1/2!, 1/3!, … 1/12!: enough of Taylor's series for 16 digits on |r| ≤ ln(2)/2.
const TAYLOR: [f64; 11] = {
    let (mut terms, mut k) = ([0.5; 11], 1);
    while k < terms.len() {
        terms[k] = terms[k - 1] / (k + 2) as f64;
        k += 1;
    }
    terms
};

/// Turns each x·z into ‖x − z‖², given ‖x‖² and each ‖z‖².
#[inline(always)]
pub fn product_to_distance<S: Simd>(simd: S, line: &mut Line, norm: f64, norms: &Line) {
    for at in strips::<S>() {
        let (values, norms) = (strip_mut::<S>(line, at), strip::<S>(norms, at));
        *values = across!(v => simd.mul_add_e_f64s(simd.splat_f64s(-2.0), values[v], simd.add_f64s(simd.splat_f64s(norm), norms[v])));
    }
}

/// Turns each ‖x − z‖² into exp(t) − shift, where t = −γ‖x − z‖². It splits t = k ln 2 + r.
#[inline(always)]
pub fn exp_minus<S: Simd>(simd: S, line: &mut Line, gamma: f64, shift: f64) {
    // Adding this rounds to a whole number and leaves k + 1023, the exponent of 2^k, in the low bits.
    let rounder = simd.splat_f64s(6_755_399_441_055_744.0 + 1023.0);
    // At −709 those bits are all zero, which makes the result exactly 0.
    let floor = simd.splat_f64s(-709.0);
    let (ln2_high, ln2_low) =
        (simd.splat_f64s(-0.693_147_180_369_123_8), simd.splat_f64s(-1.908_214_929_270_587_7e-10));
    for at in strips::<S>() {
        let values = strip_mut::<S>(line, at);
        let t = across!(v => simd.max_f64s(simd.mul_f64s(values[v], simd.splat_f64s(-gamma)), floor));
        let rounded = across!(v => simd.mul_add_e_f64s(t[v], simd.splat_f64s(std::f64::consts::LOG2_E), rounder));
        let k = across!(v => simd.sub_f64s(rounded[v], rounder));
        let r = across!(v => simd.mul_add_e_f64s(k[v], ln2_low, simd.mul_add_e_f64s(k[v], ln2_high, t[v])));
        let square = across!(v => simd.mul_f64s(r[v], r[v]));
        // The even and the odd terms are summed apart, which halves the chain of waiting.
        let (mut even, mut odd) = ([simd.splat_f64s(TAYLOR[10]); STRIP], [simd.splat_f64s(TAYLOR[9]); STRIP]);
        for n in [8, 6, 4, 2, 0] {
            even = across!(v => simd.mul_add_e_f64s(even[v], square[v], simd.splat_f64s(TAYLOR[n])));
            if n > 0 {
                odd = across!(v => simd.mul_add_e_f64s(odd[v], square[v], simd.splat_f64s(TAYLOR[n - 1])));
            }
        }
        let exp_r_minus_1 =
            across!(v => simd.mul_add_e_f64s(simd.mul_add_e_f64s(odd[v], r[v], even[v]), square[v], r[v]));
        let mut power = rounded;
        for bits in bytemuck::cast_slice_mut::<S::f64s, u64>(&mut power) {
            *bits <<= 52;
        }
        *values = across!(v => simd.mul_add_e_f64s(power[v], exp_r_minus_1[v], simd.sub_f64s(power[v], simd.splat_f64s(shift))));
    }
}

/// Turns each x·z into (γ x·z + coef)^degree − coef^degree, without ever subtracting the two.
#[inline(always)]
pub fn power_minus_constant<S: Simd>(simd: S, line: &mut Line, gamma: f64, coef: f64, degree: u32) {
    for at in strips::<S>() {
        let values = strip_mut::<S>(line, at);
        let t = across!(v => simd.mul_f64s(values[v], simd.splat_f64s(gamma)));
        let base = across!(v => simd.add_f64s(t[v], simd.splat_f64s(coef)));
        let (mut sum, mut constant) = (t, 1.0);
        for _ in 1..degree {
            constant *= coef;
            sum = across!(v => simd.mul_add_e_f64s(sum[v], base[v], simd.mul_f64s(t[v], simd.splat_f64s(constant))));
        }
        *values = sum;
    }
}

/// sum += weight · line
#[inline(always)]
pub fn add_multiple<S: Simd>(simd: S, sum: &mut Line, weight: f64, line: &Line) {
    for at in strips::<S>() {
        let (sum, line) = (strip_mut::<S>(sum, at), strip::<S>(line, at));
        *sum = across!(v => simd.mul_add_e_f64s(simd.splat_f64s(weight), line[v], sum[v]));
    }
}
