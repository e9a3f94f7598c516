//! How single numbers are written.

use super::expr::{Atom, Expr, math};
use super::words::Inline;
use crate::math::Real;
use crate::math::number::{Fraction, as_typed};
use crate::qp::exact::is_readable;
use num_traits::Signed;

fn trimmed(text: &str) -> String {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.into()
}

fn with_sign(is_negative: bool, size: Atom) -> Expr {
    let size = Expr(vec![size]);
    if is_negative { size.negated() } else { size }
}

fn scientific(value: f64, places: usize, trim: fn(&str) -> String) -> Expr {
    let text = format!("{:.places$e}", value.abs());
    match text.split_once('e').and_then(|(digits, power)| Some((digits, power.parse().ok()?))) {
        Some((digits, power)) => with_sign(value < 0.0, Atom::Scientific(trim(digits), power)),
        None => with_sign(value < 0.0, Atom::Symbol('∞')),
    }
}

/// At most `places` decimals, or a power of ten where that would hide the digits.
pub fn rounded(value: f64, places: usize) -> Expr {
    if value != 0.0 && !(1e-4..1e9).contains(&value.abs()) {
        return scientific(value, places.saturating_sub(1), trimmed);
    }
    let extra = if value != 0.0 && value.abs() < 0.01 { 2 } else { 0 };
    with_sign(value < 0.0, Atom::Decimal(trimmed(&format!("{:.*}", places + extra, value.abs()))))
}

pub fn short(value: f64) -> Expr {
    rounded(value, 6)
}

pub fn precise(value: f64) -> Expr {
    rounded(value, 8)
}

/// For a quantity in which anything past so many decimal places is not to be trusted.
pub fn to_places(value: f64, places: i32) -> Expr {
    let unit = 10f64.powi(places);
    short(if (value * unit).abs() < 1e15 { (value * unit).round() / unit } else { value })
}

/// For a quantity of size about 1.
pub fn beside_one(value: f64) -> Expr {
    to_places(value, 6)
}

pub fn to_figures(value: f64, figures: usize) -> Expr {
    short(format!("{value:.*e}", figures - 1).parse().unwrap_or(value))
}

/// Two digits, for errors and gaps.
pub fn tiny(value: f64) -> Expr {
    if value == 0.0 { short(value) } else { scientific(value, 1, str::to_string) }
}

pub fn fraction(value: &Fraction) -> Expr {
    let top = value.numer().abs().to_string();
    with_sign(
        value.is_negative(),
        if value.is_integer() { Atom::Decimal(top) } else { Atom::Ratio(top, value.denom().to_string()) },
    )
}

/// For a number made from the data: a decimal if a short one is exact, or else its fraction if that is known.
pub fn as_data(number: Real) -> Expr {
    let is_short_decimal = |exact: &Fraction| {
        (exact * Fraction::from_integer(1_000_000.into())).is_integer() && (1e-4..1e9).contains(&number.value.abs())
    };
    match number.exact.as_ref().filter(|exact| is_readable(exact) && !is_short_decimal(exact)) {
        Some(exact) => fraction(exact),
        None => short(number.value),
    }
}

/// For a number of modest size that is known to be a simple fraction, or that a student typed.
pub fn exactly(value: f64) -> Expr {
    as_typed(value, 100.0).map_or_else(|| short(value), |exact| fraction(&exact))
}

pub fn signed(y: f64) -> Expr {
    if y > 0.0 { math!("+1") } else { math!("−1") }
}

pub fn percent(share: f64) -> Inline {
    Inline::Number(format!("{:.1}%", 100.0 * share))
}

/// With the zeros that were trimmed put back, so that a column of decimals lines up.
pub fn in_column(mut number: Expr, places: i32) -> Inline {
    if let Some(Atom::Decimal(digits)) = number.0.last_mut()
        && let Some(point) = digits.find('.')
    {
        *digits += &"0".repeat((places.clamp(0, 6) as usize).saturating_sub(digits.len() - point - 1));
    }
    number.into_number()
}

pub fn coordinates<'a>(point: impl Into<crate::math::Point<'a>>) -> Expr {
    Expr::tuple(point.into().dense().iter().map(|&value| precise(value)))
}

/// The symbol to a power, which is left out for 1.
pub fn power(base: Expr, exponent: usize) -> Expr {
    if exponent == 1 { base } else { math!("{}^{}", base, exponent) }
}

/// x[1]² x[2] for the features [0, 0, 1]. Subscripts are for points. The only feature of one needs no number.
pub fn product(factors: &[usize], features: usize) -> Expr {
    let variable =
        |same: &[usize]| power(if features == 1 { math!("x") } else { math!("x[{}]", same[0] + 1) }, same.len());
    Expr::joined(factors.chunk_by(|a, b| a == b).map(variable), &math!(" "))
}
