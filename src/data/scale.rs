//! Scaling, fitted on the training rows alone so that the test rows stay unseen.

use crate::params::Scale;
use crate::points::{Points, largest_magnitude};
use std::borrow::Cow;

#[derive(Debug, Clone)]
pub enum Scaler {
    None,
    Unit,
    /// x becomes (x − centre) / spread, column by column.
    Columns {
        centre: Vec<f64>,
        spread: Vec<f64>,
    },
}

impl Scaler {
    pub fn fit(scale: Scale, x: &Points, train: &[usize]) -> Self {
        let training = || if train.len() == x.count() { Cow::Borrowed(x) } else { Cow::Owned(x.select(train)) };
        let (centre, spread): (Vec<f64>, Vec<f64>) = match scale {
            Scale::None => return Scaler::None,
            Scale::Unit => return Scaler::Unit,
            Scale::Standard => {
                let (mean, variance) = training().moments();
                (mean, variance.into_iter().map(f64::sqrt).collect())
            }
            Scale::Minmax => {
                let (low, high) = training().ranges();
                low.iter().zip(high).map(|(low, high)| (low.midpoint(high), (high - low) / 2.0)).unzip()
            }
        };
        // A constant column becomes 0.
        Scaler::Columns {
            centre,
            spread: spread.into_iter().map(|spread| if spread > 0.0 { spread } else { 1.0 }).collect(),
        }
    }

    pub fn apply<'a>(&self, x: &'a Points) -> Cow<'a, Points> {
        let mut scaled = Cow::Borrowed(x);
        match self {
            Scaler::None => {}
            Scaler::Unit => scaled.to_mut().rows_mut().for_each(to_unit_length),
            Scaler::Columns { centre, spread } => {
                for row in scaled.to_mut().rows_mut() {
                    row.iter_mut()
                        .zip(centre)
                        .zip(spread)
                        .for_each(|((value, centre), spread)| *value = (*value - centre) / spread);
                }
            }
        }
        scaled
    }

    /// The same f(x) = w·x + b in the units of the file, where scaling was column by column.
    pub fn unscale(&self, w: &[f64], b: f64) -> Option<(Vec<f64>, f64)> {
        let Scaler::Columns { centre, spread } = self else { return None };
        let w: Vec<f64> = w.iter().zip(spread).map(|(w, spread)| w / spread).collect();
        let b = b - crate::points::dot(&w, centre);
        Some((w, b))
    }
}

/// A row of zeros has no direction, and stays.
fn to_unit_length(row: &mut [f64]) {
    let largest = largest_magnitude(row);
    if largest > 0.0 {
        let length = largest * row.iter().map(|value| (value / largest).powi(2)).sum::<f64>().sqrt();
        row.iter_mut().for_each(|value| *value /= length);
    }
}
