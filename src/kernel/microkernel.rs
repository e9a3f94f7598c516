//! The innermost loops of `tiles.rs`. Each is inlined into a copy for every instruction set that
//! pulp can choose at run time.

use super::tiles::{Line, PANEL};
use pulp::Simd;

/// Vector registers that run side by side along a line.
const STRIP: usize = 4;

#[inline(always)]
pub fn mul_add<S: Simd>(a: f64, b: f64, c: f64) -> f64 {
    // Without the instruction, a fused multiply-add is a slow library call.
    if S::IS_SCALAR { a * b + c } else { a.mul_add(b, c) }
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
    for at in 0..PANEL / (STRIP * S::F64_LANES) {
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
pub fn sparse<S: Simd>(simd: S, row: &[(usize, f64)], panel: &[Line], out: &mut Line) {
    for at in 0..PANEL / (STRIP * S::F64_LANES) {
        let mut sums = [simd.splat_f64s(0.0); STRIP];
        for &(feature, value) in row {
            let (x, z) = (simd.splat_f64s(value), strip::<S>(&panel[feature], at));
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

/// exp(t) − shift for t ≤ 0, without branches so that it vectorises. It splits t = k ln 2 + r.
#[inline(always)]
pub fn exp_minus<S: Simd>(t: f64, shift: f64) -> f64 {
    // Adding this rounds to a whole number and leaves k + 1023, the exponent of 2^k, in the low bits.
    const ROUNDER: f64 = 6_755_399_441_055_744.0 + 1023.0;
    const LN2_HIGH: f64 = 0.693_147_180_369_123_8;
    const LN2_LOW: f64 = 1.908_214_929_270_587_7e-10;
    // At −709 those bits are all zero, which makes the result exactly 0.
    let t = if t > -709.0 { t } else { -709.0 };
    let rounded = mul_add::<S>(t, std::f64::consts::LOG2_E, ROUNDER);
    let k = rounded - ROUNDER;
    let r = mul_add::<S>(k, -LN2_LOW, mul_add::<S>(k, -LN2_HIGH, t));
    let mut series = TAYLOR[10];
    for n in (0..10).rev() {
        series = mul_add::<S>(series, r, TAYLOR[n]);
    }
    let exp_r_minus_1 = mul_add::<S>(series * r, r, r);
    let power = f64::from_bits(rounded.to_bits() << 52);
    mul_add::<S>(power, exp_r_minus_1, power - shift)
}

/// Turns each x·z into (γ x·z + coef)^degree − coef^degree, without ever subtracting the two.
#[inline(always)]
pub fn power_minus_constant<S: Simd>(line: &mut Line, gamma: f64, coef: f64, degree: u32) {
    let mut t = line.0;
    for value in &mut t {
        *value *= gamma;
    }
    let (mut sum, mut constant) = (t, 1.0);
    for _ in 1..degree {
        constant *= coef;
        for k in 0..PANEL {
            sum[k] = mul_add::<S>(sum[k], t[k] + coef, t[k] * constant);
        }
    }
    line.0 = sum;
}
