//! A number that keeps its exact value for as long as everything that went into it had one.

use super::number::{Fraction, Number, as_typed};
use std::ops::{Add, Div, Mul, Neg, Sub};

#[derive(Debug, Clone, PartialEq)]
pub struct Real {
    pub value: f64,
    pub exact: Option<Fraction>,
}

impl Real {
    pub fn new(value: f64, exact: Option<Fraction>) -> Self {
        Self { value: exact.as_ref().map_or(value, Number::approximate), exact }
    }

    pub fn exactly(exact: Fraction) -> Self {
        Self { value: exact.approximate(), exact: Some(exact) }
    }

    /// A number that a user typed, such as a setting, with the fraction that they meant by it.
    pub fn typed(value: f64) -> Self {
        Self { value, exact: as_typed(value, value) }
    }

    pub fn abs(self) -> Self {
        if self.value < 0.0 { -self } else { self }
    }

    /// 0 for a decimal that is only the rounding left by numbers of this size.
    pub fn without_noise(self, size: f64) -> Self {
        if self.exact.is_none() && self.value.abs() <= 1e-9 * size { Self::new(0.0, None) } else { self }
    }

    /// The number itself, or 0 if it is negative.
    pub fn positive_part(self) -> Self {
        if self.value > 0.0 { self } else { Self { value: 0.0, exact: self.exact.map(|_| Fraction::default()) } }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Real {
            type Output = Real;

            fn $method(self, other: Real) -> Real {
                let value = self.value.$method(other.value);
                // A division by 0 has no fraction.
                Real::new(value, self.exact.zip(other.exact).filter(|_| value.is_finite()).map(|(a, b)| a.$method(b)))
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl Neg for Real {
    type Output = Real;

    fn neg(self) -> Real {
        Real { value: 0.0 - self.value, exact: self.exact.map(Neg::neg) }
    }
}

impl std::iter::Sum for Real {
    fn sum<I: Iterator<Item = Real>>(terms: I) -> Real {
        terms.fold(Real::typed(0.0), Add::add)
    }
}
