//! The numbers of a hand solution, and how much rounding their digits allow.

use super::written;
use crate::data::shortened;
use crate::error::{Result, Setting, bail, error};
use crate::math::points::{dot, largest_magnitude};
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

/// What even an exact entry may differ by, relative to its neighbours: our own rounding.
pub const ROUNDING: f64 = 1e-9;

/// Numbers as typed, each with how far its rounding lets it be from the true value.
#[derive(Debug, Clone)]
pub struct Typed {
    pub values: Vec<f64>,
    pub leeway: Vec<f64>,
    /// The numbers in their names, if each has one.
    pub numbers: Option<Vec<usize>>,
    /// The most decimal places or significant figures in any of them, not counting zeros at the end.
    most_digits: i32,
}

impl Typed {
    /// Fractions and roots are exact, and so are whole numbers unless decimals stand beside them. A decimal is good to half
    /// its last digit, and is taken to have as many digits as its neighbours: at least two, so 0.3 is not 1/4.
    pub fn parse(setting: Setting, text: &str) -> Result<Self> {
        let unreadable = |item: String| error!(setting => "has '{}', which is not a number. Write decimals, fractions or roots with commas between, as in 1/4,0.25,2/sqrt(5).", shortened(&item, 40));
        let items = written::list(text).map_err(unreadable)?;
        if let Some(item) = items.iter().find(|item| item.value.abs() >= 1e60) {
            bail!(setting => "has {:e}, which is too large. Keep it below 1e60.", item.value);
        }
        let values: Vec<f64> = items.iter().map(|item| item.value).collect();
        let digits: Vec<Option<(i32, i32)>> = items.iter().map(|item| decimal_digits(item.digits.as_ref()?)).collect();
        let most_places = digits.iter().flatten().map(|digits| digits.0).max().map(|places| places.max(2));
        let most_figures = digits.iter().flatten().map(|digits| digits.1).max().unwrap_or(0).max(2);
        let leeway = (0..items.len()).map(|k| {
            let places = match (digits[k], most_places) {
                (Some((places, figures)), Some(most)) if figures > 0 => {
                    places.max(most.min(places + most_figures - figures))
                }
                (_, Some(most)) if items[k].digits.is_some() => most,
                _ => return ROUNDING * largest_magnitude(&values),
            };
            0.5 * 10f64.powi(-places) + ROUNDING * largest_magnitude(&values)
        });
        let trimmed = |item: &written::Item| {
            let text = item.digits.as_ref()?;
            let (digits, power) = text.split_once('e').unwrap_or((text, "0"));
            let (places, figures) = decimal_digits(&format!("{}e{power}", digits.trim_end_matches('0')))?;
            Some(if power == "0" && figures > 3 { places.max(figures) } else { figures })
        };
        let (most_digits, numbers) =
            (items.iter().filter_map(trimmed).max().unwrap_or(0), items.iter().map(|item| item.number).collect());
        Ok(Self { leeway: leeway.collect(), most_digits, numbers, values })
    }

    /// Numbers from an array, which may have been kept in single precision.
    pub fn of_a_program(values: Vec<f64>) -> Self {
        Self {
            leeway: vec![2e-7 * largest_magnitude(&values); values.len()],
            values,
            numbers: None,
            most_digits: i32::MAX,
        }
    }

    /// Nobody works to six digits by hand, or in decimals for more than twenty points.
    pub fn is_by_program(&self) -> bool {
        self.most_digits >= 6 || (self.most_digits > 0 && self.values.len() > 20)
    }

    /// Regression's α − α*, as every α and then every α*.
    pub fn split_by_sign(&self) -> Self {
        let values = [1.0, -1.0].iter().flat_map(|sign| self.values.iter().map(move |value| (sign * value).max(0.0)));
        Self { values: values.collect(), leeway: self.leeway.repeat(2), numbers: None, ..*self }
    }

    /// So many entries, of which these are the ones with the given numbers, from 1. The others are 0.
    pub fn spread(&self, numbers: &[usize], count: usize) -> Self {
        let mut all = Self { values: vec![0.0; count], leeway: vec![0.0; count], numbers: None, ..*self };
        for (k, number) in numbers.iter().enumerate() {
            (all.values[number - 1], all.leeway[number - 1]) = (self.values[k], self.leeway[k]);
        }
        all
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

/// The numbers of some points, in order: `3, 1`, `x1 and x3` or `{1, 3}`.
pub fn points(text: &str) -> Result<Vec<usize>> {
    let text: String = text.nfkc().collect::<String>().to_lowercase();
    let bare = ["points", "point", "and", "和", "点"].iter().fold(text.clone(), |text, word| text.replace(word, " "));
    let items = bare.split(|c: char| c.is_whitespace() || ",;、&()[]{}".contains(c)).filter(|item| !item.is_empty());
    let numbers: Option<BTreeSet<usize>> =
        items.map(|item| item.trim_start_matches(['x', 'p', '_', '#']).parse().ok()).collect();
    numbers.filter(|numbers| !numbers.is_empty()).map(Vec::from_iter).ok_or_else(
        || error!(Setting::Support => "is '{}'. Give the numbers of the points, as in 1,3.", shortened(&text, 40)),
    )
}

/// (decimal places, significant figures) of a rounded decimal.
fn decimal_digits(item: &str) -> Option<(i32, i32)> {
    let (digits, power) = item.split_once('e').unwrap_or((item, "0"));
    let places = digits.split_once('.')?.1.len() as i32 - power.parse::<i16>().map_or(0, i32::from);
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
