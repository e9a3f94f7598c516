//! The numbers of a hand solution, and how much rounding their digits allow.

use crate::data::number::{fraction, narrowed};
use crate::error::{Result, Setting, error};
use crate::math::points::{dot, largest_magnitude};

/// What even an exact entry may differ by, relative to its neighbours: our own rounding.
pub const ROUNDING: f64 = 1e-9;

/// Numbers as typed, each with how far its rounding lets it be from the true value.
#[derive(Debug, Clone)]
pub struct Typed {
    pub values: Vec<f64>,
    pub leeway: Vec<f64>,
    /// The most decimal places or significant figures in any of them, not counting zeros at the end.
    most_digits: i32,
}

impl Typed {
    /// Fractions are exact, and so are whole numbers unless decimals stand beside them. A decimal is good to half
    /// its last digit, and is taken to have as many digits as its neighbours: at least two, so 0.3 is not 1/4.
    pub fn parse(setting: Setting, text: &str) -> Result<Self> {
        let text = narrowed(text);
        let is_separator = |c: char| c.is_whitespace() || "()[],;、".contains(c);
        let items: Vec<&str> = text.split(is_separator).filter(|item| !item.is_empty()).collect();
        let value = |item: &&str| match fraction(item) {
            Some(value) if value.abs() < 1e60 => Ok(value),
            Some(_) => Err(error!(setting => "has '{item}', which is too large. Keep it below 1e60.")),
            None => Err(
                error!(setting => "has '{item}', which is not a number. Write decimals or fractions with commas between, as in 1/4,0,0.25."),
            ),
        };
        let values: Vec<f64> = items.iter().map(value).collect::<Result<_>>()?;
        let digits: Vec<Option<(i32, i32)>> = items.iter().map(|item| decimal_digits(item)).collect();
        let most_places = digits.iter().flatten().map(|digits| digits.0).max().map(|places| places.max(2));
        let most_figures = digits.iter().flatten().map(|digits| digits.1).max().unwrap_or(0).max(2);
        let leeway = (0..items.len()).map(|k| {
            let places = match (digits[k], most_places) {
                (Some((places, figures)), Some(most)) if figures > 0 => {
                    places.max(most.min(places + most_figures - figures))
                }
                (_, Some(most)) if !items[k].contains('/') => most,
                _ => return ROUNDING * largest_magnitude(&values),
            };
            0.5 * 10f64.powi(-places) + ROUNDING * largest_magnitude(&values)
        });
        let trimmed = |item: &&str| {
            let (digits, power) = item.split_once(['e', 'E']).unwrap_or((item, "0"));
            let (places, figures) = decimal_digits(&format!("{}e{power}", digits.trim_end_matches('0')))?;
            Some(if power == "0" && figures > 3 { places.max(figures) } else { figures })
        };
        Ok(Self { leeway: leeway.collect(), most_digits: items.iter().filter_map(trimmed).max().unwrap_or(0), values })
    }

    /// Nobody works to six digits by hand, or in decimals for more than twenty points.
    pub fn is_by_program(&self) -> bool {
        self.most_digits >= 6 || (self.most_digits > 0 && self.values.len() > 20)
    }

    /// Regression's α − α*, as every α and then every α*.
    pub fn split_by_sign(&self) -> Self {
        let values = [1.0, -1.0].iter().flat_map(|sign| self.values.iter().map(move |value| (sign * value).max(0.0)));
        Self { values: values.collect(), leeway: self.leeway.repeat(2), ..*self }
    }

    /// Too few digits prove nothing: 0.00 is not an answer of 0.002. So no entry may be off by a tenth of the largest.
    pub fn held_to(&self, truth: &[f64]) -> Self {
        let most = Some(0.1 * largest_magnitude(truth)).filter(|&most| most > 0.0).unwrap_or(f64::INFINITY);
        Self { leeway: self.leeway.iter().map(|leeway| leeway.min(most)).collect(), ..self.clone() }
    }

    pub fn matches(&self, truth: impl IntoIterator<Item = f64>) -> bool {
        self.values
            .iter()
            .zip(&self.leeway)
            .zip(truth)
            .all(|((value, leeway), truth)| (value - truth).abs() <= *leeway + f64::MIN_POSITIVE)
    }

    /// The factor by which these numbers are a multiple of `truth`, if they are one.
    pub fn multiple_of(&self, truth: &[f64]) -> Option<f64> {
        let factor = dot(&self.values, truth) / dot(truth, truth);
        let leeway = 2.0 * largest_magnitude(&self.leeway);
        let is_parallel = self.values.iter().zip(truth).all(|(value, truth)| (value - factor * truth).abs() <= leeway);
        // A factor very near 1 is a slip in the arithmetic, not in the method.
        (factor.is_normal() && is_parallel && (factor - 1.0).abs() > 0.05).then_some(factor)
    }
}

/// (decimal places, significant figures) of a rounded decimal.
fn decimal_digits(item: &str) -> Option<(i32, i32)> {
    let (digits, power) = item.split_once(['e', 'E']).unwrap_or((item, "0"));
    let places = digits.split_once('.').filter(|_| !item.contains('/'))?.1.len() as i32
        - power.parse::<i16>().map_or(0, i32::from);
    Some((places, digits.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count() as i32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn rounded_decimals_match_what_they_were_rounded_from(truth in prop::collection::vec(-50.0..50.0f64, 1..6), places in 2..9usize) {
            for write in [|value: f64, places: usize| format!("{value:.places$}"), |value, places| format!("{value:.places$e}")] {
                let text: Vec<String> = truth.iter().map(|&value| write(value, places)).collect();
                let typed = Typed::parse(Setting::W, &text.join(",")).unwrap();
                prop_assert!(typed.matches(truth.iter().copied()));
                prop_assert!(!typed.matches(truth.iter().map(|value| value + 0.2)));
            }
        }
    }
}
