//! The three kinds of number that the solvers work in, and the way back from a float to what was typed.

use num_bigint::BigInt;
pub use num_rational::BigRational as Fraction;
use num_traits::{ToPrimitive, Zero};
use qd::Quad;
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

impl Number for Fraction {
    const ROUNDING: f64 = 0.0;
    fn of(value: f64) -> Self {
        Fraction::from_float(value).unwrap_or_default()
    }
    fn approximate(&self) -> f64 {
        self.to_f64().unwrap_or(f64::NAN)
    }
}

/// `value` rounded to so many significant digits, exactly.
pub fn to_digits(value: f64, figures: usize) -> Fraction {
    let text = format!("{value:.*e}", figures - 1);
    let (digits, exponent) = text.split_once('e').expect("scientific notation");
    let digits: BigInt = digits.replace('.', "").parse().expect("digits");
    Fraction::from(digits) * Fraction::of(10.0).pow(exponent.parse::<i32>().expect("an exponent") + 1 - figures as i32)
}

fn decimal_within(value: f64, figures: usize, noise: f64) -> Option<Fraction> {
    let rounded: f64 = format!("{value:.*e}", figures - 1).parse().ok()?;
    let is_modest = value == 0.0 || (1e-12..1e15).contains(&value.abs());
    (is_modest && (rounded - value).abs() <= noise).then(|| to_digits(value, figures))
}

/// The decimal that stood in a file, if it had at most 13 digits. Any such survives the trip through f64.
pub fn as_written(value: f64) -> Option<Fraction> {
    decimal_within(value, 13, 0.0)
}

/// The short decimal or simple fraction that a setting was, after a step or two of arithmetic on numbers up to `size`.
pub fn as_typed(value: f64, size: f64) -> Option<Fraction> {
    let noise = 4.0 * f64::EPSILON * size.max(value.abs());
    let over = |bottom: u32| {
        let top = (value * f64::from(bottom)).round();
        ((top / f64::from(bottom) - value).abs() <= noise).then(|| Fraction::of(top) / Fraction::of(bottom.into()))
    };
    let simple = || (1..=1_000).find_map(over).filter(|_| noise < 1e-9);
    (1..=9).find_map(|figures| decimal_within(value, figures, noise)).or_else(simple).or_else(|| as_written(value))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_difference_of_typed_numbers_is_recovered(a in -9_999..9_999i32, b in 1..9i32, c in 1..10i32) {
            let (first, second) = (f64::from(a) / 100.0, f64::from(b) / f64::from(c));
            let exact = Fraction::new(a.into(), 100.into()) - Fraction::new(b.into(), c.into());
            prop_assert_eq!(as_typed(first - second, first.abs().max(second)), Some(exact));
            prop_assert_eq!(as_written(1.0 / 3.0 + first), None);
        }
    }
}
