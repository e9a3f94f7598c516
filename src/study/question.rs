//! A request to work one number out.

use crate::data::number::{fraction, narrowed};
use crate::error::{Error, bail, error};
use std::str::FromStr;

const FORMS: &str = "Ask for K[1,2], P[1,2], alpha[3], w, b, f[ROW] or f(5.9,3,5.1,1.8). In a shell, put it in quotes.";

/// Numbers are as the user typed them, from 1.
#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    K(usize, usize),
    P(usize, usize),
    Alpha(usize),
    W,
    B,
    /// f at the file's row with this number.
    Row(usize),
    /// f at a point in the file's units.
    Point(Vec<f64>),
}

impl Question {
    /// The stage of the trace that gives it.
    pub fn stage(&self) -> usize {
        match self {
            Question::K(..) => 1,
            Question::P(..) => 2,
            Question::Alpha(_) => 4,
            Question::W => 5,
            Question::B | Question::Row(_) | Question::Point(_) => 6,
        }
    }
}

impl std::fmt::Display for Question {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Question::K(i, j) => write!(f, "K[{i},{j}]"),
            Question::P(i, j) => write!(f, "P[{i},{j}]"),
            Question::Alpha(i) => write!(f, "alpha[{i}]"),
            Question::W => write!(f, "w"),
            Question::B => write!(f, "b"),
            Question::Row(row) => write!(f, "f[{row}]"),
            Question::Point(point) => {
                write!(f, "f({})", point.iter().map(f64::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl FromStr for Question {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let compact: String = narrowed(text).to_lowercase().split_whitespace().collect();
        let (name, rest) = compact.split_at(compact.find(['[', '(']).unwrap_or(compact.len()));
        let unknown = || error!("cannot explain '{text}'. {FORMS}");
        if let ("f", Some(inside)) = (name, rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))) {
            let value = |item: &str| {
                fraction(item)
                    .filter(|value| value.abs() <= crate::data::limits::MAGNITUDE)
                    .ok_or_else(|| error!("'{item}' in {text} is not a number. Give one number for each feature, with a 0 or 1 for each value of a text column."))
            };
            return inside.split(',').map(value).collect::<Result<_, _>>().map(Question::Point);
        }
        let inside = rest.trim_matches(['[', ']', '(', ')']).split(',').filter(|item| !item.is_empty());
        let indices: Vec<usize> = inside.map(|item| item.parse().map_err(|_| unknown())).collect::<Result<_, _>>()?;
        if indices.contains(&0) {
            bail!("'{text}' counts from 0, and svm-trace counts from 1. Add 1 to each number.");
        }
        Ok(match (name, &indices[..]) {
            ("k", &[i, j]) => Question::K(i, j),
            ("p" | "h", &[i, j]) => Question::P(i, j),
            ("alpha" | "α" | "a", &[i]) => Question::Alpha(i),
            ("w", []) => Question::W,
            ("b" | "intercept", []) => Question::B,
            ("f", &[row]) => Question::Row(row),
            _ => return Err(unknown()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn reads_back_what_is_written(i in 1..999usize, j in 1..999usize, x in -1e6..1e6f64) {
            prop_assert_eq!(format!("K[{i}, {j}]").parse(), Ok(Question::K(i, j)));
            prop_assert_eq!(format!("α[{i}]").parse(), Ok(Question::Alpha(i)));
            prop_assert_eq!(format!("f({x},{i}/{j})").parse(), Ok(Question::Point(vec![x, i as f64 / j as f64])));
        }

        #[test]
        fn a_refusal_quotes_the_query(text in "[kfwα\\[\\](),0-9/-]{0,9}") {
            prop_assert!(text.parse::<Question>().err().is_none_or(|error| error.to_string().contains(&text)));
        }
    }
}
