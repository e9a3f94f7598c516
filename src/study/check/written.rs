//! Lists of numbers as a student writes them: `(1/4, 0, 0.25)`, `w1 = -1, w2 = 2`, `2/sqrt(5)`, `√2/2` or `\frac{1}{2}`.
//!
//! There are no sums, because NumPy prints a list as `[1 -2]`.

use crate::data::number::{fraction, narrowed};
use unicode_normalization::UnicodeNormalization;

const MOST_NESTING: usize = 8;
#[rustfmt::skip]
const SPELLINGS: [(&str, &str); 21] = [
    ("\\left", ""), ("\\right", ""), ("np.", ""), ("math.", ""), ("$", ""), ("\\sqrt", "√"), ("sqrt", "√"), ("根号", "√"),
    ("\\frac", "⁄"), ("\\dfrac", "⁄"), ("\\tfrac", "⁄"), ("\\cdot", "*"), ("**", "^"), ("×", "*"), ("·", "*"), ("÷", "/"),
    ("−", "-"), ("–", "-"), ("、", ","), ("^t", ""), ("ᵀ", ""),
];

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub value: f64,
    /// Its digits, if it is one plain number and no formula.
    pub digits: Option<String>,
    /// The number in its name, as in `α4 =`.
    pub number: Option<usize>,
}

/// `Err` holds the text from where it could not be read.
pub fn list(text: &str) -> Result<Vec<Item>, String> {
    let text = SPELLINGS.iter().fold(narrowed(text).to_lowercase(), |text, (from, to)| text.replace(from, to));
    let (mut rest, mut items) = (text.as_str(), Vec::new());
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ",;)]}".contains(c));
        let last = items.iter().filter_map(|item: &Item| item.number).max();
        // Names out of order are left unread, since the values are taken in order.
        let named = name(rest).filter(|(number, _)| number.is_none() || *number > last);
        let number = named.and_then(|(number, _)| number);
        rest = named.map_or(rest, |(_, after)| after);
        let mut reader = Reader { rest, depth: 0 };
        match reader.product().filter(|value| value.is_finite() && reader.is_at_a_break()) {
            Some(value) => {
                let written = rest[..rest.len() - reader.rest.len()].replace(' ', "");
                items.push(Item { value, digits: written.parse::<f64>().is_ok().then_some(written), number });
                rest = reader.rest;
                // In 2/√5 ≈ 0.89, the first form is the answer.
                if rest.trim_start().starts_with(['=', '≈']) && !rest.contains([',', ';']) {
                    return Ok(items);
                }
            }
            None if rest.is_empty() => return Ok(items),
            None => {
                let unread = || rest.split([',', ';']).next().unwrap_or(rest).trim().to_string();
                rest = rest.strip_prefix(['(', '[', '{']).ok_or_else(unread)?;
            }
        }
    }
}

/// The number in a name such as `w =`, `α2 =`, `K[1,2] =` or `f(0, 1) =`, and the text after it.
fn name(text: &str) -> Option<(Option<usize>, &str)> {
    let (name, after) = text.split_once(['=', '≈']).filter(|_| text.starts_with(char::is_alphabetic))?;
    let word_end = name.find(|c: char| !c.is_alphanumeric() && !"_*".contains(c)).unwrap_or(name.len());
    let brackets = name[word_end..].trim();
    let is_one_group = brackets.starts_with(['(', '[']) && brackets.find([')', ']']) == Some(brackets.len() - 1);
    let number: String = name.nfkc().filter(char::is_ascii_digit).collect();
    (brackets.is_empty() || is_one_group).then(|| (number.parse().ok(), after.trim_start()))
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl Reader<'_> {
    fn is_at_a_break(&self) -> bool {
        self.rest.chars().next().is_none_or(|next| next.is_whitespace() || ",;)]}=≈".contains(next))
    }

    fn takes(&mut self, marks: &[char]) -> bool {
        let after = self.rest.trim_start().strip_prefix(marks);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn product(&mut self) -> Option<f64> {
        let mut value = self.power()?;
        loop {
            if self.takes(&['/']) {
                value /= self.power()?;
            } else if self.takes(&['*']) || self.rest.trim_start().starts_with('√') {
                value *= self.power()?;
            } else {
                return Some(value);
            }
        }
    }

    fn sign(&mut self) -> f64 {
        if !self.takes(&['+']) && self.takes(&['-']) { -1.0 } else { 1.0 }
    }

    fn power(&mut self) -> Option<f64> {
        let (sign, base) = (self.sign(), self.atom()?);
        Some(sign * if self.takes(&['^']) { base.powf(self.sign() * self.atom()?) } else { base })
    }

    fn atom(&mut self) -> Option<f64> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MOST_NESTING)?;
        let value = if self.takes(&['√']) {
            self.atom()?.sqrt()
        } else if self.takes(&['⁄']) {
            self.atom()? / self.atom()?
        } else if self.takes(&['(', '{']) {
            self.product().filter(|_| self.takes(&[')', '}']))?
        } else {
            self.number()?
        };
        self.depth -= 1;
        Some(value)
    }

    fn number(&mut self) -> Option<f64> {
        let text = self.rest.trim_start();
        let first = text.chars().next()?;
        let (value, length) = match first {
            '0'..='9' | '.' => fast_float2::parse_partial(text).ok()?,
            // Such as ½.
            '¼'..='¾' | '⅐'..='⅞' => {
                (fraction(&first.nfkc().collect::<String>().replace('⁄', "/"))?, first.len_utf8())
            }
            _ => return None,
        };
        self.rest = &text[length..];
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn values(text: &str) -> Result<Vec<f64>, String> {
        Ok(list(text)?.into_iter().map(|item| (item.value * 1e9).round() / 1e9).collect())
    }

    #[test]
    fn one_number_in_many_forms() {
        for text in [
            "√2/2",
            "1/sqrt(2)",
            "SQRT(1/2)",
            "0.5*2^.5",
            "2**-0.5",
            "(√2) / 2",
            "½√2",
            r"$\frac{\sqrt{2}}{2}$",
            "2 / (2√2)",
            "margin = 1/√2 ≈ 0.71",
            "1/np.sqrt(2)",
            "７.０７１０６７８１e-1",
        ] {
            assert_eq!(values(text), Ok(vec![(0.5_f64.sqrt() * 1e9).round() / 1e9]), "{text}");
        }
        for text in [
            "(1, −1/2)",
            "[ 1. -0.5]",
            "(1 -1/2)",
            "w = (1; - 1/2)",
            "w1=1, w₂ = -½",
            "[[1], [1/-2]]",
            "(1, -1/2)^T",
            "E₂=1, E4=-0.5",
            "K[4,4] = 1, K[4,5] = -1/2",
            "f(-1,-1) = 1; f(x) = -1/2",
        ] {
            assert_eq!(values(text), Ok(vec![1.0, -0.5]), "{text}");
        }
        for (text, fault) in
            [("1-2", "1-2"), ("1, 1/0", "1/0"), ("w2=1, w1=2", "w1=2"), ("√-1", "√-1"), ("1½", "1½"), ("inf", "inf")]
        {
            assert_eq!(values(text), Err(fault.into()));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn surds_are_read_back(parts in prop::collection::vec((-9..9_i32, 1..30_u32, 1..9_u32), 1..5)) {
            let text: Vec<String> = parts.iter().map(|(a, b, c)| format!("{a}√{b}/{c}")).collect();
            let read = list(&text.join(", ")).unwrap();
            prop_assert_eq!(read.len(), parts.len());
            for (item, &(a, b, c)) in read.iter().zip(&parts) {
                prop_assert!((item.value - f64::from(a) * f64::from(b).sqrt() / f64::from(c)).abs() < 1e-12);
            }
        }

        #[test]
        fn any_text_gives_numbers_or_its_fault(text in "[-0-9.,e/()\\[{}√^*= ½wα₁]{0,14}") {
            match list(&text) {
                Ok(items) => prop_assert!(items.iter().all(|item| item.value.is_finite())),
                Err(fault) => prop_assert!(text.replace("**", "^").contains(&fault)),
            }
        }
    }
}
